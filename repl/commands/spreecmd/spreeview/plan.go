package spreeview

import (
	"fmt"
	"strings"

	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/output/render"
)

// A formattedNight is a planned night with its odds and expected take as text. Both are empty if the night waits.
type formattedNight struct {
	spree.PlannedNight
	odds, expectedTake string
}

// formatPlannedNights returns the nights of evaluation, rounded so that their expected takes sum to its total.
func formatPlannedNights(evaluation spree.PlanEvaluation) []formattedNight {
	nights, amounts := make([]formattedNight, len(evaluation.Nights)), make([]crew.Cents, len(evaluation.Nights))
	for i, night := range evaluation.Nights {
		nights[i].PlannedNight, amounts[i] = night, night.Expected
	}
	for i, amount := range apportionDollars(RoundToDollars(evaluation.Expected), amounts...) {
		if !nights[i].IsWait() {
			nights[i].odds, nights[i].expectedTake = nights[i].Odds.String(), amount.String()
		}
	}
	return nights
}

// WritePlan writes each remaining night of evaluation with its conflicts, and the total.
func WritePlan(w *render.Writer, evaluation spree.PlanEvaluation) {
	conflictsTitle := ""
	if summarizeConflicts(evaluation) != "" {
		conflictsTitle = "Conflicts"
	}
	table := render.NewTable(w, []render.Column{
		{Title: "Night", Kind: render.NumberColumn},
		{Title: "Plan"},
		{Title: "Odds", Kind: render.NumberColumn},
		{Title: "Expected", Kind: render.NumberColumn},
		{Title: conflictsTitle, Kind: render.WrappingColumn},
	})
	for _, night := range formatPlannedNights(evaluation) {
		move := "none"
		if night.IsPlanned {
			move = night.Move.String()
		}
		conflicts := w.ApplyStyle(render.Warning, describeConflicts(night.Conflicts))
		table.AddRow(fmt.Sprint(night.Night), move, night.odds, night.expectedTake, conflicts)
	}
	table.Close()
	w.WriteLinef("The plan expects %s from tonight on, after the risk of jail and bail.",
		w.ApplyStyle(render.Bold, FormatMoney(evaluation.Expected)))
}

// describeConflicts formats conflicts as in "3 and 6 are resting; 9 is away".
func describeConflicts(conflicts []spree.Conflict) string {
	descriptions := make([]string, len(conflicts))
	for i, conflict := range conflicts {
		indexes, verb := strings.Fields(conflict.Operatives.FormatIndexes()), "is"
		if len(indexes) > 1 {
			verb = "are"
		}
		descriptions[i] = fmt.Sprintf("%s %s %s", text.JoinSeries(indexes, "and"), verb, conflict.Reason)
		if conflict.Reason == spree.ConflictNoJobLeft {
			descriptions[i] = "no job is left"
		}
	}
	return strings.Join(descriptions, "; ")
}

// summarizeConflicts returns the conflicts of every night of evaluation, or "" if there are none.
func summarizeConflicts(evaluation spree.PlanEvaluation) string {
	var sentences []string
	for _, night := range evaluation.Nights {
		if len(night.Conflicts) > 0 {
			sentences = append(sentences, fmt.Sprintf("Night %d: %s.", night.Night, describeConflicts(night.Conflicts)))
		}
	}
	if sentences == nil {
		return ""
	}
	return "! " + strings.Join(sentences, " ")
}

// WriteOptions writes options, the best moves of night, and marks the members whom the plan needs the next night. If
// night is after tonight, each move is prefixed with night, as in 5B 3 6 9.
func WriteOptions(w *render.Writer, tonight, night int, options []spree.JobCandidate) {
	if len(options) == 0 {
		w.WriteLinef("No job is possible on night %d.", night)
		return
	}
	var bailTitle, neededTitle, nightPrefix string
	for _, option := range options {
		if option.Bail > 0 {
			bailTitle = "Bail"
		}
		if option.NeededNextNight != 0 {
			neededTitle = "Needed next"
		}
	}
	if night > tonight {
		nightPrefix = fmt.Sprint(night)
	}
	table := render.NewTable(w, []render.Column{
		{Title: fmt.Sprint("Night ", night, " alone")},
		{Title: "Odds", Kind: render.NumberColumn},
		{Title: "You keep", Kind: render.NumberColumn, IsOptional: true},
		{Title: bailTitle, Kind: render.NumberColumn, IsOptional: true},
		{Title: "Expected", Kind: render.NumberColumn},
		{Title: neededTitle},
	})
	for _, option := range options {
		bail := ""
		if option.Bail > 0 {
			bail = FormatMoney(option.Bail)
		}
		table.AddRow(nightPrefix+option.Move.String(), option.Odds.String(), FormatMoney(option.Take),
			bail, FormatMoney(option.Expected), w.ApplyStyle(render.Warning, option.NeededNextNight.FormatIndexes()))
	}
	table.Close()
}
