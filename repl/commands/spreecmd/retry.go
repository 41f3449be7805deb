package spreecmd

import (
	"context"
	"fmt"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// parseRetry parses args, which must not be empty, as NIGHT [RUN], and returns the finished spree and the night.
func (c reviewCommands) parseRetry(ctx context.Context, args lexer.Tokens) (db.Spree, int, error) {
	night, err := nightRange.Parse(args[0].Text)
	if err != nil {
		return db.Spree{}, 0, err
	}
	s, err := c.runs.loadFinishedSpree(ctx, args[1:])
	if err == nil && !hasAlternativeMove(s, int(night)) {
		err = domain.NewValidationError("night %d of run %d cannot be retried: no job was left", night, s.Run.ID)
	}
	return s, int(night), err
}

// hasAlternativeMove reports whether night of s had a legal move other than a wait. It returns false after the job
// limit is reached.
func hasAlternativeMove(s db.Spree, night int) bool {
	return !s.Week.Rules.IsJobLimitReached(s.Week.ReplayTurns(s.Turns[:night-1]))
}

// previewRetry validates args and writes no output.
func (c reviewCommands) previewRetry(ctx context.Context, _ *render.Writer, args lexer.Tokens) (err error) {
	if len(args) > 0 {
		_, _, err = c.parseRetry(ctx, args)
	}
	return err
}

func (c reviewCommands) retryNight(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	s, err := c.tracker.openSpree(ctx, func() (db.Spree, error) { return c.startRetry(ctx, args) })
	if err != nil {
		return output.Result{}, err
	}
	result := c.tracker.newBoardResult(s)
	result.Hint = "Next: `play spree` goes on from here, and says after each move how good it was."
	return result, nil
}

func (c reviewCommands) startRetry(ctx context.Context, args lexer.Tokens) (db.Spree, error) {
	if len(args) == 0 {
		prompt := shell.Prompt[nightNumber]{Text: "Enter the night to retry", Parse: nightRange.Parse}
		night, err := prompt.Ask(ctx, c.ui)
		if err != nil {
			return db.Spree{}, err
		}
		args = lexer.NewLiteralTokens(fmt.Sprint(night))
	}
	sourceSpree, night, err := c.parseRetry(ctx, args)
	if err != nil {
		return db.Spree{}, err
	}
	if err := c.runs.confirmReveal(ctx, sourceSpree.Week.Code); err != nil {
		return db.Spree{}, err
	}
	return c.sprees.StartRetry(ctx, c.selection.Player, sourceSpree, night)
}

// describeLastMove returns the quality and lesson of the last move that the player chose in s. It returns the empty
// string unless s is a retry that is being played at a terminal.
func (c reviewCommands) describeLastMove(s db.Spree) string {
	if !s.IsRetry || !c.ui.IsInteractive() {
		return ""
	}
	for i, turn := range slices.Backward(s.Turns) {
		if hasAlternativeMove(s, turn.Night) {
			night := c.tracker.getSolver(s.Week).ExplainMove(s.Week.ReplayTurns(s.Turns[:i]), turn.Move)
			return spreeview.DescribeQuality(s.Week, night, spreeview.RoundToDollars(night.Cost))
		}
	}
	return ""
}
