package spreecmd

import (
	"context"
	"errors"
	"fmt"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// moveCommands evaluate and play tonight's move.
type moveCommands struct {
	sprees  db.Sprees
	ui      app.UI
	tracker *spreeTracker
	reviews reviewCommands
}

func (c moveCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "spree try", Args: "TARGET WHO...", Action: shell.NewAction(c.tryMove),
		Complete: c.tracker.newCompleter(completeJob), Preview: c.tracker.newPreview(previewJob),
		Summary: "Weigh a move without making it",
		Detail: "TARGET is A or B, and each WHO an index or a name. " +
			"It gives tonight's odds, your expected take after bail, and each member's risk of jail.",
		Examples: []string{"spree try b 3 6 9"},
	}, {
		Name: "spree rob", Args: "TARGET WHO...", Action: shell.NewFlagAction(c.robTarget),
		Complete: c.tracker.newCompleter(completeJob), Preview: c.tracker.newPreview(previewJob),
		Summary: "Rob one of tonight's targets",
		Detail: "Taking a jailed operative pays their bail, win or lose. " +
			"A move is refused if another shell has played since you saw the board.",
		Examples: []string{"spree rob a 2 5 8"},
	}, {
		Name: "spree wait", Action: shell.NewFlagAction(c.skipNight), Preview: c.tracker.newPreview(previewWait),
		Summary:  "Rob nothing tonight",
		Examples: []string{"spree wait"},
	}, {
		Name: "spree end", Action: shell.NewFlagAction(c.endSpree),
		Summary:  "Wait out the remaining nights, after asking",
		Detail:   "The spree is graded and recorded like any other.",
		Examples: []string{"spree end --yes"},
	}, {
		Name: "spree hint", Action: shell.NewFlagAction(c.showHint),
		Summary:  "Show the perfect move, and make the spree practice",
		Detail:   "At a terminal, it asks first if the spree is still ranked.",
		Examples: []string{"spree hint"},
	}}
}

// loadJob calls loadDisplayedSpree with night, and parses args as a job in that spree. It prompts for one if args is
// empty.
func (c moveCommands) loadJob(ctx context.Context, args lexer.Tokens, night nightNumber) (db.Spree, spree.Move, error) {
	s, err := c.tracker.loadDisplayedSpree(ctx, night)
	if err != nil {
		return s, spree.Move{}, err
	}
	move, err := shell.Prompt[spree.Move]{
		Text:     "Enter a target and a crew",
		Help:     "A move is A or B, and then the index or name of each operative who goes.",
		Complete: c.tracker.newCompleter(completeJob),
		ParseTokens: func(answer lexer.Tokens) (spree.Move, error) {
			return parseCurrentNightJob(s, splitArguments(answer))
		},
		Preview: func(_ context.Context, w *render.Writer, answer lexer.Tokens) error {
			return previewJob(w, s, splitArguments(answer))
		},
	}.ParseOrAsk(ctx, c.ui, args)
	return s, move, err
}

func (c moveCommands) tryMove(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	s, move, err := c.loadJob(ctx, args, 0)
	if err != nil {
		return output.Result{}, err
	}
	c.tracker.recordDisplayedVersion(s)
	projection, err := s.Week.ProjectMove(s.Position, move)
	return output.Result{
		Data: projection,
		Text: func(w *render.Writer) { spreeview.WriteProjection(w, s, projection) },
		Hint: "Next: `spree rob " + formatInput(move) + "` goes ahead.",
	}, err
}

type moveFlags struct {
	Night nightNumber `placeholder:"N" help:"Refuse unless it is still this night"`
}

func (c moveCommands) robTarget(ctx context.Context, args lexer.Tokens, flags moveFlags) (output.Result, error) {
	s, move, err := c.loadJob(ctx, args, flags.Night)
	if err != nil {
		return output.Result{}, err
	}
	return c.playMove(ctx, s, move)
}

func (c moveCommands) skipNight(ctx context.Context, _ lexer.Tokens, flags moveFlags) (output.Result, error) {
	s, err := c.tracker.loadDisplayedSpree(ctx, flags.Night)
	if err != nil {
		return output.Result{}, err
	}
	return c.playMove(ctx, s, spree.Move{})
}

// jobJSON holds the keys that a night with a job adds to a move's result.
type jobJSON struct {
	*crew.Outcome
	Kept   *struct{}  `json:"kept_cents,omitempty"` // Kept shadows Outcome.Kept; the spree's total uses this key.
	Jailed spree.Set  `json:"jailed"`
	Bail   crew.Cents `json:"bail_cents"`
	Money  crew.Cents `json:"money_cents"`
}

func (c moveCommands) playMove(ctx context.Context, s db.Spree, move spree.Move) (output.Result, error) {
	night := s.Position.Night
	s, err := c.tracker.playMoves(ctx, s, move)
	if errors.Is(err, db.ErrConflict) {
		err = errStaleBoard
	}
	if err != nil {
		return output.Result{}, err
	}
	data := output.Object{
		{Key: "night", Value: night}, {Key: "kept_cents", Value: s.Kept}, {Key: "finished", Value: s.Run != nil},
	}
	if turn := s.Turns[night-1]; turn.Outcome != nil {
		job := jobJSON{Outcome: turn.Outcome, Jailed: turn.Jailed, Bail: turn.Bail, Money: turn.Money}
		data = append(data, output.Field{Value: job})
	}
	feedback := c.reviews.describeLastMove(s)
	writeNight := func(w *render.Writer) {
		spreeview.WriteNight(w, s, night, func() {})
		spreeview.WriteFeedback(w, feedback)
	}
	if s.Run == nil {
		hint := fmt.Sprintf("Next: `spree` shows night %d.", s.Position.Night)
		return output.Result{Data: data, Text: writeNight, Hint: hint}, nil
	}
	result := c.reviews.newFinalResult(ctx, s).PrependText(func(w *render.Writer) {
		writeNight(w)
		w.WriteNewline()
	})
	result.Data = append(data, output.Field{Key: "review", Value: result.Data})
	return result, nil
}

func (c moveCommands) endSpree(ctx context.Context, _ lexer.Tokens, flags app.YesFlag) (output.Result, error) {
	s, err := c.tracker.loadOpenSpree(ctx)
	if err != nil {
		return output.Result{}, err
	}
	if s, err = c.skipRemainingNights(ctx, s, flags); s.Run == nil {
		message := output.NewTextRenderer("The spree goes on.")
		return output.Result{Data: map[string]bool{"finished": false}, Text: message}, err
	}
	result := c.reviews.newFinalResult(ctx, s)
	result.Data = output.Object{{Key: "finished", Value: true}, {Value: result.Data}}
	return result, nil
}

// skipRemainingNights plays a wait on every remaining night of s, after confirmation, and returns the updated spree.
func (c moveCommands) skipRemainingNights(ctx context.Context, s db.Spree, flags app.YesFlag) (db.Spree, error) {
	_, err := c.ui.ConfirmAndApply(ctx, flags, app.Confirmation{
		FormatQuestion: func() string {
			return fmt.Sprintf("Wait out %s of spree %s, and be graded for it?",
				text.FormatCount(spree.NightCount-len(s.Turns), "night"), s.Week.Code)
		},
		Apply: func() error {
			finishedSpree, err := c.tracker.playMoves(ctx, s, make([]spree.Move, spree.NightCount-len(s.Turns))...)
			if err == nil {
				s = finishedSpree
			}
			return err
		},
		Reload: func() (err error) {
			s, err = c.tracker.loadOpenSpree(ctx)
			return err
		},
	})
	return s, err
}

func (c moveCommands) showHint(ctx context.Context, _ lexer.Tokens, flags app.YesFlag) (output.Result, error) {
	s, err := c.tracker.loadOpenSpree(ctx)
	if err != nil {
		return output.Result{}, err
	}
	result, _, err := c.requestHint(ctx, s, flags)
	return result, err
}

// requestHint marks s as practice, after confirmation in interactive mode. It returns the best move and the updated
// spree.
func (c moveCommands) requestHint(ctx context.Context, s db.Spree, flags app.YesFlag) (output.Result, db.Spree, error) {
	if s.Ranked {
		flags.Yes = flags.Yes || !c.ui.IsInteractive()
		isConfirmed, err := c.ui.ConfirmAndApply(ctx, flags, app.Confirmation{
			FormatQuestion: func() string { return "A hint makes this spree practice, and off the boards. Take it?" },
			Apply:          func() error { return c.sprees.MarkAsPractice(ctx, s) },
			Reload: func() (err error) {
				s, err = c.tracker.loadOpenSpree(ctx)
				return err
			},
		})
		if !isConfirmed {
			message := output.NewTextRenderer("No hint was taken.")
			return output.Result{Data: map[string]bool{"ranked": true}, Text: message}, s, err
		}
		s.Ranked = false
	}
	c.tracker.recordDisplayedVersion(s)
	solver, night := c.tracker.getSolver(s.Week), s.Position.Night
	bestMove, positionValue := solver.FindBestMove(s.Position), solver.ComputePositionValue(s.Position)
	return output.Result{
		Data: output.Object{
			{Key: "target", Value: bestMove.Target}, {Key: "crew", Value: s.Week.GetCrew(bestMove.Crew)},
			{Key: "value_cents", Value: positionValue}, {Key: "night", Value: night}, {Key: "ranked", Value: false},
		},
		Text: func(w *render.Writer) {
			w.WriteLinef("The perfect move on night %d is %s.", night, spreeview.DescribeMove(s.Week, night, bestMove))
			w.WriteLinef("Perfect play from here can expect %s more. With a hint, this spree is practice.",
				spreeview.FormatMoney(positionValue))
		},
	}, s, nil
}
