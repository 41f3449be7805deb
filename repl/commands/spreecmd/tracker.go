package spreecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/domain/spree"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

var errStaleBoard = errors.New("the spree has advanced since you saw its board; no changes were saved")

// A spreeTracker loads and advances the current player's sprees. It stores the version of each player's spree that this
// process displayed last, so that a move on a night that was not displayed can be rejected.
type spreeTracker struct {
	store           *db.Store
	selection       *db.Selection
	now             app.Clock
	displayedSprees []displayedSpree // ordered from oldest to newest.
	solver          *spree.Solver    // the last result of getSolver, or nil
}

// A spreeVersion identifies one night of one spree, in one generation of the database file.
type spreeVersion struct {
	generation int
	id         db.SpreeID
	night      int
}

type displayedSpree struct {
	spreeVersion
	player domain.Name // the name at display time, which is stale after a rename.
}

func (t *spreeTracker) getVersion(s db.Spree) spreeVersion {
	return spreeVersion{generation: t.store.GetGeneration(), id: s.ID, night: s.Position.Night}
}

// loadOpenSpree returns the current player's open spree, or db.ErrNoSpree.
func (t *spreeTracker) loadOpenSpree(ctx context.Context) (db.Spree, error) {
	return t.store.Sprees.GetOpenSpree(ctx, t.selection.Player)
}

// openSpree returns the result of start, which must open a spree. If the current player already has an open spree, it
// fails before start can deal or prompt. start may still return db.ErrSpreeOpen, if another process opens one first.
func (t *spreeTracker) openSpree(ctx context.Context, start func() (db.Spree, error)) (db.Spree, error) {
	s, err := t.loadOpenSpree(ctx)
	if errors.Is(err, db.ErrNoSpree) {
		s, err = start()
	} else if err == nil {
		err = db.ErrSpreeOpen
	}
	if errors.Is(err, db.ErrSpreeOpen) {
		err = fmt.Errorf("your spree %s is still open, at night %d; `play spree` goes on with it, "+
			"and `spree end` waits it out", s.Week.Code, s.Position.Night)
	}
	return s, err
}

// recordDisplayedVersion records that s was displayed to the current player at s.Position.Night.
func (t *spreeTracker) recordDisplayedVersion(s db.Spree) {
	t.displayedSprees = slices.DeleteFunc(t.displayedSprees, func(entry displayedSpree) bool {
		return entry.id == s.ID && entry.generation == t.store.GetGeneration() || entry.player == t.selection.Player
	})
	t.displayedSprees = append(t.displayedSprees, displayedSpree{t.getVersion(s), t.selection.Player})
}

// newBoardResult returns the board of s, and records s as displayed.
func (t *spreeTracker) newBoardResult(s db.Spree) output.Result {
	t.recordDisplayedVersion(s)
	return output.Result{
		Data: newBoardJSON(s),
		Text: func(w *render.Writer) { spreeview.WriteBoard(w, s) },
		Hint: "Next: `spree options` lists moves, `spree plan` plans the week, `spree rob` plays tonight.",
	}
}

// findDisplayedVersion returns the version of an open spree that was last displayed to the current player, even if the
// player has since been renamed.
func (t *spreeTracker) findDisplayedVersion(ctx context.Context) (version spreeVersion, found bool, err error) {
	for _, entry := range slices.Backward(t.displayedSprees) {
		isOwned := entry.player == t.selection.Player
		if !isOwned && entry.generation == t.store.GetGeneration() {
			if isOwned, err = t.store.Sprees.IsOwnedBy(ctx, entry.id, t.selection.Player); err != nil {
				return version, false, err
			}
		}
		if isOwned {
			return entry.spreeVersion, entry.night <= spree.NightCount, nil
		}
	}
	return version, false, nil
}

// loadDisplayedSpree returns the open spree, or errStaleBoard if it is not at expectedNight. If expectedNight is 0, the
// spree must match the last displayed version, if one is recorded.
func (t *spreeTracker) loadDisplayedSpree(ctx context.Context, expectedNight nightNumber) (db.Spree, error) {
	s, err := t.loadOpenSpree(ctx)
	if err != nil {
		return s, err
	}
	if expectedNight != 0 {
		if int(expectedNight) != s.Position.Night {
			return s, errStaleBoard
		}
		return s, nil
	}
	version, found, err := t.findDisplayedVersion(ctx)
	if found && version != t.getVersion(s) {
		return s, errStaleBoard
	}
	return s, err
}

// playMoves appends moves and any forced waits to s, and saves them. It returns db.ErrConflict if another process has
// played since s was loaded.
func (t *spreeTracker) playMoves(ctx context.Context, s db.Spree, moves ...spree.Move) (db.Spree, error) {
	moves = s.Week.AppendForcedWaits(s.Position, moves...)
	var solver *spree.Solver
	if len(s.Turns)+len(moves) == spree.NightCount {
		solver = t.getSolver(s.Week)
	}
	s, err := t.store.Sprees.PlayMoves(ctx, s, moves, solver, t.now())
	if err == nil {
		t.recordDisplayedVersion(s)
	}
	return s, err
}

// getSolver returns a solver for week, reusing t.solver if it has the same week. A preview must not call it.
func (t *spreeTracker) getSolver(week spree.Week) *spree.Solver {
	if t.solver == nil || !t.solver.HasWeek(week) {
		t.solver = spree.NewSolver(week)
	}
	return t.solver
}

// newCompleter returns a completer that applies complete to the current player's open spree.
func (t *spreeTracker) newCompleter(complete argumentCompleter) shell.Completer {
	return func(ctx context.Context, line string) ([]string, bool) {
		s, err := t.loadOpenSpree(ctx)
		if err != nil {
			return nil, false
		}
		return completeLastArgument(ctx, s, line, complete), false
	}
}

// newPreview returns a command's preview that applies preview to the current player's open spree. preview returns a
// validation error if the arguments are invalid.
func (t *spreeTracker) newPreview(preview func(*render.Writer, db.Spree, []string) error) shell.Preview {
	return shell.NewPreview(func(ctx context.Context, w *render.Writer, args lexer.Tokens) error {
		s, err := t.loadOpenSpree(ctx)
		if err != nil {
			return err
		}
		return preview(w, s, splitArguments(args))
	})
}
