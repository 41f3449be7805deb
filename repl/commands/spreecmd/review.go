package spreecmd

import (
	"context"
	"fmt"

	"heist/db"
	"heist/domain/spree"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// reviewCommands show finished sprees, and reopen them for practice.
type reviewCommands struct {
	sprees    db.Sprees
	selection *db.Selection
	now       app.Clock
	ui        app.UI
	tracker   *spreeTracker
	runs      runLoader
}

func (c reviewCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "spree review", Args: "[RUN]", Action: shell.NewFlagAction(c.showReview),
		Preview: shell.NewPreview(c.runs.previewFinishedSpree),
		Summary: "Say how much of a finished spree was skill, and how much luck",
		Detail: "RUN defaults to your last finished spree. A night's cost is how much less your move could expect, " +
			"to the end of the week, than the best one. The grade is the share of par that the costs leave.",
		Examples: []string{"spree review", "spree review --night 3"},
	}, {
		Name: "spree retry", Args: "NIGHT [RUN]", Action: shell.NewAction(c.retryNight),
		Preview: shell.NewPreview(c.previewRetry),
		Summary: "Practice a finished spree again from one night",
		Detail: "RUN defaults to your last finished spree. The earlier moves are already made. " +
			"At a terminal, you are told after each move how good it was.",
		Examples: []string{"spree retry 3"},
	}}
}

type reviewFlags struct {
	Night nightNumber `placeholder:"N" help:"Compare this night's move with the best, to the end of the week"`
}

func (c reviewCommands) showReview(ctx context.Context, args lexer.Tokens, flags reviewFlags) (output.Result, error) {
	s, err := c.runs.revealFinishedSpree(ctx, args)
	if err != nil {
		return output.Result{}, err
	}
	review, runArg := c.annotateSpree(s), ""
	if len(args) > 0 {
		runArg = fmt.Sprint(" ", s.Run.ID)
	}
	result := newReviewResult(review)
	if night := int(flags.Night); night > 0 {
		result.Text = func(w *render.Writer) { spreeview.WriteNightAnalysis(w, review, night) }
		if review.Run.Nights[night-1].Quality != spree.QualityBest {
			result.Hint = fmt.Sprintf("Next: `spree retry %d%s` plays on from that night, for practice.", night, runArg)
		}
	} else if worstNight := review.FindWorstNight(); worstNight.Quality != spree.QualityBest {
		result.Hint = fmt.Sprintf("Next: `spree review%s --night %d` shows why.", runArg, worstNight.Night)
	}
	return result, nil
}

func (c reviewCommands) replayRun(ctx context.Context, header db.RunHeader, _ bool) (output.Result, error) {
	s, err := c.sprees.Get(ctx, header)
	if err != nil {
		return output.Result{}, err
	}
	if err := c.runs.confirmReveal(ctx, s.Week.Code); err != nil {
		return output.Result{}, err
	}
	result := newReviewResult(c.annotateSpree(s)).PrependText(func(w *render.Writer) {
		for _, turn := range s.Turns {
			spreeview.WriteNight(w, s, turn.Night, func() {})
			w.WriteNewline()
		}
	})
	result.Data = output.Object{{Value: result.Data}, {Key: "turns", Value: s.Turns}}
	result.IsPageable = true
	return result, nil
}

// newFinalResult returns the review of the newly finished spree s, with a hint that suggests the next commands.
func (c reviewCommands) newFinalResult(ctx context.Context, s db.Spree) output.Result {
	review := c.annotateSpree(s)
	result := newReviewResult(review)
	result.Hint = "Next: `spree share`, or `play spree WORD`."
	if worstNight := review.FindWorstNight(); worstNight.Quality != spree.QualityBest {
		result.Hint = fmt.Sprintf("Next: `spree review --night %d`, `spree retry %[1]d` or `spree share`.",
			worstNight.Night)
	}
	if s.OnTime && s.Week.Code == spree.NewDay(c.now()).FormatDailyCode() && c.ui.AreHintsEnabled() {
		// The spree is already saved, so an error here only omits the streak.
		if standing, err := c.sprees.GetStanding(ctx, c.selection.Player, c.now()); err == nil {
			result.Hint += fmt.Sprintf(" Come back tomorrow for day %d of your streak.", standing.Streak+1)
		}
	}
	return result
}

// annotateSpree adds the solver's explanations to the stored results of s, which must be finished.
func (c reviewCommands) annotateSpree(s db.Spree) spreeview.Review {
	solver := c.tracker.getSolver(s.Week)
	s.Run = &db.SpreeRun{SpreeSummary: s.Run.SpreeSummary, Nights: solver.AnnotateNights(s.Turns, s.Run.Nights)}
	return spreeview.Review{Spree: s, GreedyGrade: solver.ComputeGreedyGrade()}
}

type reviewJSON struct {
	*db.SpreeRun
	Title       string      `json:"title"`
	GreedyGrade spree.Grade `json:"greedy_grade"`
	OnTime      bool        `json:"on_time"`
}

func newReviewResult(review spreeview.Review) output.Result {
	return output.Result{
		Data: reviewJSON{
			SpreeRun: review.Run, Title: review.Run.Grade.GetTitle(),
			GreedyGrade: review.GreedyGrade, OnTime: review.OnTime,
		},
		Text: func(w *render.Writer) { spreeview.WriteReview(w, review) },
	}
}
