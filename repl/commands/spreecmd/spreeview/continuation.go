package spreeview

import (
	"fmt"
	"slices"

	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/output/render"
)

// A continuation is a move followed by perfect play to the end of the week.
type continuation struct {
	title     string
	steps     []spree.ContinuationStep
	amounts   []Dollars // the expected take of each step
	remainder Dollars   // the part of total that is due to the less likely outcomes
	total     Dollars
}

// newContinuation returns the continuation of evaluation, whose move is made on night. The steps are rounded
// independently where possible, so that equal steps display equal amounts in adjacent columns.
func newContinuation(title string, night int, evaluation spree.MoveEvaluation, total Dollars) continuation {
	c := continuation{title: title, remainder: total, total: total}
	c.steps = append([]spree.ContinuationStep{{
		Night: night, Move: evaluation.Move, Odds: evaluation.Odds,
		TonightValue: evaluation.TonightValue, LikelyJailed: evaluation.LikelyJailed,
	}}, evaluation.Continuation...)
	var exactAmounts []crew.Cents
	exactRemainder := evaluation.ComputeTotalValue()
	for _, step := range c.steps {
		c.amounts = append(c.amounts, RoundToDollars(step.TonightValue))
		exactAmounts = append(exactAmounts, step.TonightValue)
		exactRemainder -= step.TonightValue
	}
	if RoundToDollars(exactRemainder) == 0 { // without a remainder row, apportion the rounding error among the steps
		c.amounts = apportionDollars(total, exactAmounts...)
	}
	for _, amount := range c.amounts {
		c.remainder -= amount
	}
	return c
}

// listContinuations returns the continuation of the played move of night, and of the best move if that is better. Their
// totals differ by cost.
func listContinuations(night spree.NightReview, cost Dollars) []continuation {
	totals := apportionDollars(cost, night.Best.ComputeTotalValue(), -night.Played.ComputeTotalValue())
	played := newContinuation("Played", night.Night, night.Played, -totals[1])
	if night.Cost == 0 {
		return []continuation{played}
	}
	return []continuation{played, newContinuation("Best", night.Night, night.Best, totals[0])}
}

// WriteNightAnalysis writes the lesson of one night of review, and the continuations of its played and best moves in
// adjacent columns.
func WriteNightAnalysis(w *render.Writer, review Review, nightNumber int) {
	costs, _ := roundNights(review.Run)
	night, cost := review.Run.Nights[nightNumber-1], costs[nightNumber-1]
	w.WriteLine(DescribeQuality(review.Week, night, cost))
	w.WriteNewline()

	continuations := listContinuations(night, cost)
	columns, remainderRow, totalRow := []render.Column{{Title: "Night"}}, []string{"Other"}, []string{"Total"}
	for _, c := range continuations {
		columns = append(columns,
			render.Column{Title: c.title},
			render.Column{Title: "Odds", Kind: render.NumberColumn, IsOptional: true},
			render.Column{Title: "Expected", Kind: render.NumberColumn})
		remainderRow = append(remainderRow, "", "", c.remainder.String())
		totalRow = append(totalRow, "", "", c.total.String())
	}
	table := render.NewTable(w, columns)
	for i, step := range continuations[0].steps {
		table.AddRow(formatSteps(w, continuations, i, step.Night == night.Lesson.Later.Night)...)
	}
	notes := "Later nights show perfect play after each job's likeliest outcome."
	if slices.ContainsFunc(continuations, func(c continuation) bool { return c.remainder != 0 }) {
		table.AddRow(remainderRow...)
		notes += " The row Other is what the other outcomes change."
	}
	table.AddRow(totalRow...)
	table.Close()

	if nightNumber < spree.NightCount {
		for _, c := range continuations {
			notes += c.describeLikelyJailings()
		}
		w.WriteParagraph(render.Dim, notes)
	}
}

// formatSteps returns the cells of the table row for the step at index of each of continuations.
func formatSteps(w *render.Writer, continuations []continuation, index int, isBold bool) []string {
	cells := []string{fmt.Sprint(continuations[0].steps[index].Night)}
	for _, c := range continuations {
		step, odds := c.steps[index], ""
		if !step.IsWait() {
			odds = step.Odds.String()
		}
		cells = append(cells, formatMoveCell(w, step.Move), odds, c.amounts[index].String())
	}
	if isBold {
		for i, cell := range cells {
			cells[i] = w.ApplyStyle(render.Bold, cell)
		}
	}
	return cells
}

// describeLikelyJailings returns a sentence that lists the jailings that c assumes, or "" if there are none.
func (c continuation) describeLikelyJailings() string {
	var jailings []string
	for _, step := range c.steps {
		if step.LikelyJailed != 0 && step.Night < spree.NightCount {
			jailings = append(jailings, fmt.Sprint(step.LikelyJailed.FormatIndexes(), " on night ", step.Night))
		}
	}
	if jailings == nil {
		return ""
	}
	return fmt.Sprintf(" Under %s, that jails %s.", c.title, text.JoinSeries(jailings, "and"))
}
