package crewcmd

import (
	"context"
	"errors"
	"fmt"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

type heistFlags struct {
	Solo bool `help:"Go ahead even if nobody is in the crew"`
}

func (c jobCommands) runOpenJob(ctx context.Context, _ lexer.Tokens, flags heistFlags) (output.Result, error) {
	return app.RetryOnConflict(func() (output.Result, error) {
		job, err := c.loadJob(ctx)
		if err != nil {
			return output.Result{}, err
		}
		if len(job.Crew) == 0 && !flags.Solo {
			return output.Result{}, errors.New("nobody is in the crew; `pick` someone, or go alone with `heist --solo`")
		}
		return c.runJob(ctx, job)
	})
}

// runJob fails with db.ErrConflict if the stored crew differs from job.Crew.
func (c jobCommands) runJob(ctx context.Context, job db.Job) (output.Result, error) {
	run, err := c.jobs.RunHeist(ctx, job, c.selection.Player, c.now())
	return newHeistResult(run), err
}

func newHeistResult(run *db.HeistRun) output.Result {
	return output.Result{
		Data: run,
		Text: func(w *render.Writer) { writeHeist(w, run) },
		Hint: "Next: `recon` cases another bank; `scores` and `stats` show how you are doing.",
	}
}

func writeHeist(w *render.Writer, run *db.HeistRun) {
	if len(run.Turns) == 0 {
		w.WriteLine("You go in alone.")
	}
	for _, turn := range run.Turns {
		WriteAction(w, turn)
	}
	w.WriteNewline()
	WriteOutcomeMessage(w, run.Outcome)
	if run.Success {
		writeTakes(w, run.Outcome)
	}
	w.WriteNewline()
	WriteSystemResults(w, run.Outcome)
	suffix := ""
	if run.Practice {
		suffix = ", as practice"
	}
	w.WriteLinef("You ran odds of %s. This is run %d, for player %s%s.", run.Odds, run.ID, run.Player.FormatQuoted(),
		suffix)
}

// systemPhrases holds the story text for each crew.System.
var systemPhrases = [...]struct{ menuDescription, verb, noun string }{
	crew.Alarm:  {menuDescription: "Disables alarms", verb: "hacking", noun: "the alarm system"},
	crew.Vault:  {menuDescription: "cracks vault", verb: "cracking", noun: "the vault"},
	crew.Guards: {menuDescription: "Disarms guards", verb: "disarming", noun: "the security guards"},
}

// WriteAction writes the game's required messages for the action of turn.
func WriteAction(w *render.Writer, turn crew.Turn) {
	phrases := systemPhrases[turn.Specialty.GetTargetSystem()]
	w.WriteLinef("%s is %s %s. Decreased security %d points", turn.Name, phrases.verb, phrases.noun, turn.Skill)
	if turn.IsSystemDisabled() {
		w.WriteLinef("%s has disabled %s!", turn.Name, phrases.noun)
	}
}

// WriteOutcomeMessage writes the game's required message for the success or failure of outcome.
func WriteOutcomeMessage(w *render.Writer, outcome crew.Outcome) {
	if outcome.Success {
		cash := crew.ConvertDollars(outcome.Bank.CashOnHand)
		w.WriteParagraph(render.Success, fmt.Sprintf("The heist was a success! The bank had %s.", cash))
	} else {
		w.WriteParagraph(render.Failure, "The heist was a failure. The bank is still secure.")
	}
}

func writeTakes(w *render.Writer, outcome crew.Outcome) {
	type takeRow struct {
		crew.Take
		cut crew.Cut
	}
	var rows []takeRow
	for i, take := range outcome.Takes {
		rows = append(rows, takeRow{take, outcome.Crew[i].Cut})
	}
	rows = append(rows, takeRow{crew.Take{Name: "You", Cents: outcome.Kept}, outcome.Crew.ComputeRemainingCut()})
	listing.Listing[takeRow]{
		listing.NewNameColumn("Name", func(row takeRow) domain.Name { return row.Name }),
		listing.NewStringerColumn("Cut", func(row takeRow) crew.Cut { return row.cut }),
		listing.NewMoneyColumn("Take", func(row takeRow) crew.Cents { return row.Cents }),
	}.WriteRows(w, rows...)
}
