package crewcmd

import (
	"context"
	"fmt"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/text"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

type crewFlags struct {
	Explain bool `help:"Show the counting behind the odds"`
}

// pickNewCrew is the db.CrewChange that picks operatives in place of the current crew.
func pickNewCrew(_ crew.Crew, operatives ...crew.Operative) (crew.Crew, error) {
	return crew.Crew{}.PickOperatives(operatives...)
}

// loadChangedJob returns the open job, after applying change to any operatives that args names. It saves nothing.
func (c jobCommands) loadChangedJob(ctx context.Context, change db.CrewChange, args lexer.Tokens) (db.Job, error) {
	job, err := c.loadJob(ctx)
	if err != nil || len(args) == 0 {
		return job, err
	}
	operatives, err := c.roster.ResolveEntries(ctx, args)
	if err != nil {
		return db.Job{}, err
	}
	job.Crew, err = change(job.Crew, operatives...)
	return job, err
}

func (c jobCommands) showCrew(ctx context.Context, args lexer.Tokens, flags crewFlags) (output.Result, error) {
	job, err := c.loadChangedJob(ctx, pickNewCrew, args)
	if err != nil {
		return output.Result{}, err
	}
	result := newCrewResult(job)
	result.IsPageable = true
	if len(args) > 0 {
		result.Hint = "Nobody was picked; `pick` does that."
	}
	if flags.Explain {
		explanation, evaluation := job.Recon.ExplainOdds(job.Crew), job.EvaluateCrew()
		result.Data = output.Object{{Value: evaluation}, {Key: "explanation", Value: explanation}}
		result.Text = func(w *render.Writer) {
			writeCrew(w, evaluation)
			w.WriteNewline()
			writeExplanation(w, job.Recon, explanation, evaluation)
		}
	}
	return result, nil
}

func newCrewResult(job db.Job) output.Result {
	evaluation := job.EvaluateCrew()
	return output.Result{
		Data: evaluation,
		Text: func(w *render.Writer) { writeCrew(w, evaluation) },
		Hint: getJobHint(job),
	}
}

func writeCrew(w *render.Writer, evaluation crew.Evaluation) {
	if len(evaluation.Crew) == 0 {
		w.WriteLine("Nobody is in the crew.")
	}
	operativeColumns.WriteRows(w, evaluation.Crew...)
	writeEvaluation(w, evaluation)
}

func formatEvaluation(evaluation crew.Evaluation) string {
	return fmt.Sprintf("Your cut: %s. Odds: %s. Expected take: %s.",
		evaluation.RemainingCut, evaluation.Odds, evaluation.ExpectedTake)
}

func writeEvaluation(w *render.Writer, evaluation crew.Evaluation) {
	w.WriteLine(formatEvaluation(evaluation))
	var missingSkills []string
	for _, specialty := range evaluation.MissingSpecialties {
		missingSkills = append(missingSkills, specialty.FormatRequiredSkill())
	}
	if missingSkills != nil {
		w.WriteLinef("To have a chance, the crew needs %s.", text.JoinSeries(missingSkills, "and"))
	}
}

func writeExplanation(
	w *render.Writer, recon crew.Recon, explanation crew.OddsExplanation, evaluation crew.Evaluation,
) {
	w.WriteLinef("Each score is from 0 to %d, and the report says %s.", crew.MaxScore, recon.FormatOrder())
	w.WriteLinef("That leaves %s banks, all equally likely. Of those:", text.FormatInteger(explanation.BankCount))
	verb := "have"
	for _, stage := range explanation.Stages {
		w.WriteLinef("  %s %s the %s within the crew's skill of %d",
			text.FormatInteger(stage.RemainingCount), verb, stage.System, stage.Skill)
		verb = "also have"
	}
	odds := evaluation.Odds
	w.WriteLinef("Odds: %s / %s = %s", text.FormatInteger(odds.WinCount), text.FormatInteger(odds.OutcomeCount), odds)
	w.WriteLinef("Expected take: odds x your %s x the mean cash of $%s = %s",
		evaluation.RemainingCut, text.FormatInteger(crew.MeanCash), evaluation.ExpectedTake)
}
