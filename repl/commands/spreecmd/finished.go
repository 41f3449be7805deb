package spreecmd

import (
	"context"

	"heist/db"
	"heist/domain"
	"heist/domain/spree"
	"heist/repl/app"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

// A runLoader loads finished sprees, and guards against revealing a code that the current player could play ranked.
type runLoader struct {
	sprees    db.Sprees
	runs      db.Runs
	selection *db.Selection
	guard     app.SpoilerGuard
}

// loadFinishedSpree returns the spree whose run number is args, or the current player's latest if args is empty.
func (l runLoader) loadFinishedSpree(ctx context.Context, args lexer.Tokens) (db.Spree, error) {
	if len(args) > 0 {
		run, err := app.FindRun(ctx, l.runs, args.String())
		if err != nil {
			return db.Spree{}, err
		}
		if run.Game != spree.Game {
			return db.Spree{},
				domain.NewValidationError("run %d is not a spree; `history --game spree` lists those", run.ID)
		}
		return l.sprees.Get(ctx, run)
	}
	player := l.selection.Player
	runs, err := l.runs.List(ctx, db.RunFilter{Game: spree.Game, Player: player, Limit: 1})
	if err != nil {
		return db.Spree{}, err
	}
	if len(runs) == 0 {
		return db.Spree{}, domain.NewValidationError("player %s has not finished a spree; `play spree` plays one",
			player.FormatQuoted())
	}
	return l.sprees.Get(ctx, runs[0])
}

// previewFinishedSpree validates args as loadFinishedSpree does. It writes no output, which could be a spoiler.
func (l runLoader) previewFinishedSpree(ctx context.Context, _ *render.Writer, args lexer.Tokens) error {
	_, err := l.loadFinishedSpree(ctx, args)
	return err
}

// revealFinishedSpree calls loadFinishedSpree, and then confirmReveal for the spree's code.
func (l runLoader) revealFinishedSpree(ctx context.Context, args lexer.Tokens) (db.Spree, error) {
	s, err := l.loadFinishedSpree(ctx, args)
	if err != nil {
		return s, err
	}
	return s, l.confirmReveal(ctx, s.Week.Code)
}

// confirmReveal calls app.SpoilerGuard.ConfirmReveal for code. It must be called before the moves, banks or best moves
// of code are displayed, and outside any database snapshot.
func (l runLoader) confirmReveal(ctx context.Context, code spree.Code) error {
	return l.guard.ConfirmReveal(ctx, app.Spoiler{
		Subject: "spree " + string(code),
		CanPlayRanked: func(player domain.Name) (bool,
			error) {
			return l.sprees.CanFinishRankedSpree(ctx, player, code)
		},
		MarkRevealed: func(player domain.Name) error { return l.sprees.MarkCodeRevealed(ctx, player, code) },
	})
}
