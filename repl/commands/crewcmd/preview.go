package crewcmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

// newCrewPreview returns a preview of the crew that would result from applying change to the arguments.
func (c jobCommands) newCrewPreview(change db.CrewChange) func(context.Context, *render.Writer, lexer.Tokens) error {
	return func(ctx context.Context, w *render.Writer, args lexer.Tokens) error {
		job, err := c.loadChangedJob(ctx, change, args)
		if errors.Is(err, db.ErrNoJob) { // a preview displays only validation errors
			return domain.NewValidationError("%w; %s", err, noJobHint)
		}
		if err == nil {
			writeCrewPreview(w, job)
		}
		return err
	}
}

// writeCrewPreview writes a row for each system, then the crew's evaluation. As w.Width decreases, it omits the names,
// then the bars, then the systems' rows, so that the evaluation is always visible.
func writeCrewPreview(w *render.Writer, job db.Job) {
	evaluation := job.EvaluateCrew()
	summary := formatEvaluation(evaluation)
	if render.MeasureWidth(summary) > w.Width {
		summary = fmt.Sprintf("Cut %s; odds %s; take %s",
			evaluation.RemainingCut, evaluation.Odds, evaluation.ExpectedTake)
	}
	if render.MeasureWidth(summary) <= w.Width {
		for _, specialty := range crew.Specialties {
			w.WriteStrings(formatSystemPreview(w, job, specialty), "\n")
		}
	}
	w.WriteParagraph(render.Bold, summary)
}

// formatSystemPreview returns the crew's skill in specialty, the odds that its system holds, and the members' names.
func formatSystemPreview(w *render.Writer, job db.Job, specialty crew.Specialty) string {
	const maxBarWidth, textWidth = 16, len("  guards 100  holds >99.9%")
	system := specialty.GetTargetSystem()
	outcomes := job.Recon.NewDistribution(crew.NewFullScoreRange()).CountOutcomes(job.Crew)
	barWidth := max(0, min(maxBarWidth, w.Width-textWidth))
	row := FormatSkillBar(w, system, job.Crew.SumSkills()[system], barWidth) +
		fmt.Sprintf("holds %6s", outcomes.ComputeStandingOdds(system))
	var names []string
	for _, member := range job.Crew {
		if member.Specialty == specialty {
			names = append(names, string(member.Name))
		}
	}
	if rowWithNames := row + "  " + strings.Join(names, ", "); names != nil &&
		render.MeasureWidth(rowWithNames) <= w.Width {
		return rowWithNames
	}
	return row
}
