package teamcmd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/team"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
)

var runColumns = listing.Listing[db.SimulationSummary]{
	listing.NewIntegerColumn("", func(run db.SimulationSummary) domain.Seed { return run.Seed }).WithKey("seed"),
	listing.NewNameColumn("", func(run db.SimulationSummary) domain.Name { return run.Team }).WithKey("team"),
	listing.NewIntegerColumn("", func(run db.SimulationSummary) team.Skill { return run.Skill }).WithKey("skill"),
	listing.NewIntegerColumn("", func(run db.SimulationSummary) team.Difficulty { return run.Difficulty }).
		WithKey("difficulty"),
	listing.NewIntegerColumn("", func(run db.SimulationSummary) team.TrialCount { return run.TrialCount }).
		WithKey("trials"),
	listing.NewIntegerColumn("", func(run db.SimulationSummary) int64 { return run.SuccessCount }).WithKey("successes"),
}

func formatRunOutcome(run db.SimulationSummary) string {
	return "won " + text.FormatInteger(run.SuccessCount) + " of " + text.FormatInteger(run.TrialCount) +
		", skill " + text.FormatInteger(run.Skill) + " vs " + text.FormatInteger(run.Difficulty)
}

// writeTrials writes a line for each of the first run.Shown trials. There can be billions, so it reuses one buffer
// and precomputes the suffix for each luck value.
func writeTrials(w *render.Writer, run *db.Simulation, reportProgress domain.ProgressFunc) {
	var suffixes [team.LuckValueCount]string
	for i, trial := range run.Attempt.ListTrials() {
		outcome := "failure"
		if trial.Success {
			outcome = "success"
		}
		suffixes[i] = fmt.Sprintf(": team skill %d, bank difficulty %d: %s\n",
			run.Skill, trial.Difficulty, w.ApplyStyle(render.GetOutcomeStyle(trial.Success), outcome))
	}
	const label = "Trial "
	longestLine := label + listing.FormatInteger(run.ShownCount) + strings.TrimSuffix(suffixes[len(suffixes)-1], "\n")
	shouldWrap := w.Width > 0 && render.MeasureWidth(longestLine) > w.Width
	prefix := append(make([]byte, 0, 128), label...)
	var trialNumber int64
	for luck := range run.ShownCount.GenerateLuck(run.Seed) {
		trialNumber++
		if trialNumber%10 == 0 || trialNumber == 1 {
			prefix = strconv.AppendInt(prefix[:len(label)], trialNumber, 10)
		} else {
			prefix[len(prefix)-1]++
		}
		line := append(prefix, suffixes[luck-team.MinLuck]...)
		if shouldWrap {
			line = []byte(strings.Join(render.WrapText(string(line[:len(line)-1]), w.Width), "\n") + "\n")
		}
		if _, err := w.Write(line); err != nil {
			return
		}
		if trialNumber%(1<<16) == 0 && w.Width == 0 { // on a terminal the lines already show the progress
			reportProgress(trialNumber, int64(run.ShownCount))
		}
	}
}

type simulationJSON struct {
	*db.Simulation
	FailureCount int64       `json:"failures"`
	Odds         domain.Odds `json:"odds"`
}

// newTotalsResult returns the part of a simulation's output that follows the individual trials.
func newTotalsResult(run *db.Simulation) output.Result {
	trialCount := int64(run.TrialCount)
	failureCount := trialCount - run.SuccessCount
	result := output.Result{
		Data: simulationJSON{Simulation: run, FailureCount: failureCount, Odds: run.ComputeOdds()},
		Text: func(w *render.Writer) {
			if run.TrialCount > maxListedTrialCount {
				writeLuckChart(w, run)
			}
			w.WriteLinef("Successful runs: %s (%s)",
				text.FormatInteger(run.SuccessCount), domain.Odds{WinCount: run.SuccessCount, OutcomeCount: trialCount})
			w.WriteLinef("Failed runs: %s (%s)",
				text.FormatInteger(failureCount), domain.Odds{WinCount: failureCount, OutcomeCount: trialCount})
			writeExactOdds(w, run.Attempt, run.WithCourage)
			w.WriteLinef("This is run %d, with seed %d.", run.ID, run.Seed)
		},
	}
	if run.MemberCount > 1 {
		result.Hint = "Next: `advise` says who is worth their share."
	}
	return result
}

func writeExactOdds(w *render.Writer, attempt team.Attempt, withCourage bool) {
	odds := attempt.ComputeOdds()
	w.WriteLinef("Exact odds: %s (%d/%d), for skill %s against difficulty %s",
		odds, odds.WinCount, odds.OutcomeCount, formatSkill(attempt.Skill, withCourage),
		text.FormatInteger(attempt.Difficulty))
}

func writeLuckChart(w *render.Writer, run *db.Simulation) {
	const barWidth = 40
	getCount := func(trial team.Trial) int64 { return run.Luck[trial.Luck-team.MinLuck] }
	getStyle := func(trial team.Trial) render.Style { return render.GetOutcomeStyle(trial.Success) }
	trials := run.Attempt.ListTrials()
	listing.Listing[team.Trial]{
		listing.NewRightAlignedColumn("Luck", formatLuck),
		listing.NewCountColumn("Trials", getCount),
		listing.NewTextColumn("Result", func(trial team.Trial) string { return app.FormatOutcome(trial.Success) }),
		listing.NewBarColumn(getCount, slices.Max(run.Luck[:]), barWidth),
	}.WithRowStyle(getStyle).WriteRows(w, trials[:]...)
}

func formatLuck(trial team.Trial) string {
	if trial.Luck == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", trial.Luck)
}
