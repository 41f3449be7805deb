package app

import (
	"context"
	"fmt"

	"heist/db"
	"heist/domain"
	"heist/repl/shell"
)

// A Spoiler is output that shows what a game hides, such as the banks of a seed or of a spree's code.
type Spoiler struct {
	Subject string // what is revealed, such as "spree friday"
	// CanPlayRanked reports whether player could still finish a ranked run on the subject.
	CanPlayRanked func(player domain.Name) (bool, error)
	// MarkRevealed makes player's open and later runs on the subject practice.
	MarkRevealed func(player domain.Name) error
}

// A SpoilerGuard prevents a ranked run on a subject that the selected player has been shown.
type SpoilerGuard struct {
	store     *db.Store
	selection *db.Selection
	ui        UI
}

// ConfirmReveal must be called before spoiler is displayed, and outside any snapshot. If spoiler.CanPlayRanked is true
// for the selected player, it calls spoiler.MarkRevealed: after confirmation at a terminal, and otherwise with a note.
func (g SpoilerGuard) ConfirmReveal(ctx context.Context, spoiler Spoiler) error {
	player := g.selection.Player
	canPlayRanked, err := spoiler.CanPlayRanked(player)
	if err != nil || !canPlayRanked {
		return err
	}
	if g.ui.IsInteractive() {
		isConfirmed, err := g.ui.Confirm(ctx,
			fmt.Sprintf("This gives away %s, which then becomes practice for you. Show it?", spoiler.Subject))
		if err != nil {
			return err
		}
		if !isConfirmed {
			return shell.ErrPromptExited
		}
	}
	err = spoiler.MarkRevealed(player)
	if err != nil && g.store.IsReadOnly() { // a read-only database must stay readable, and cannot save a run
		return nil
	}
	if err == nil && !g.ui.IsInteractive() {
		g.ui.WriteNotef("this gives away %s, so it is now practice for %s", spoiler.Subject,
			player.FormatQuoted())
	}
	return err
}
