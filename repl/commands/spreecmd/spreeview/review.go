package spreeview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/output/render"
)

// A Review is a finished spree whose nights are annotated, with the expected grade of greedy play on its deal.
type Review struct {
	db.Spree
	GreedyGrade spree.Grade
}

// FindWorstNight returns the first night with the highest cost.
func (r Review) FindWorstNight() spree.NightReview {
	return slices.MaxFunc(r.Run.Nights, func(a, b spree.NightReview) int { return cmp.Compare(a.Cost, b.Cost) })
}

// WriteReview writes the nights, the grade and the lesson of the worst night.
func WriteReview(w *render.Writer, review Review) {
	run, worstNight := review.Run, review.FindWorstNight()
	costs, _ := roundNights(run)
	newLayout := func(separator string) func(*render.Writer) {
		return func(w *render.Writer) {
			w.WriteParagraph(render.Bold, "Review of "+DescribeRun(run.SpreeSummary))
			writeNightReviews(w, run)
			w.WriteStrings(separator)
			WriteGrade(w, run.SpreeSummary)
			w.WriteLinef("Greedy play (the most each night) expects %s; this spree %s.",
				review.GreedyGrade, describeMargin(run.Grade-review.GreedyGrade))
			w.WriteStrings(separator)
			if worstNight.Quality == spree.QualityBest {
				w.WriteLine("Every move counts as best. Whatever the banks did, there is nothing to correct.")
			} else {
				lesson := DescribeQuality(review.Week, worstNight, costs[worstNight.Night-1])
				w.WriteLinef("%s%s", lesson, describeRepetitions(run.Nights, worstNight))
			}
		}
	}
	const hintAndPromptRows = 3
	w.WriteFirstFittingLayout(hintAndPromptRows, newLayout("\n"), newLayout(""))
}

// describeRepetitions returns a sentence that names the other nights with the same Lesson.Reason as worstNight, or ""
// if there are none.
func describeRepetitions(nights []spree.NightReview, worstNight spree.NightReview) string {
	var nightNumbers []string
	for _, night := range nights {
		if night.Night != worstNight.Night && night.Lesson.Reason == worstNight.Lesson.Reason {
			nightNumbers = append(nightNumbers, strconv.Itoa(night.Night))
		}
	}
	switch len(nightNumbers) {
	case 0:
		return ""
	case 1:
		return " Your move on night " + nightNumbers[0] + " had the same fault."
	}
	return " Your moves on nights " + text.JoinSeries(nightNumbers, "and") + " had the same fault."
}

func describeMargin(margin spree.Grade) string {
	switch {
	case margin > 0:
		return "beat it by " + margin.String()
	case margin < 0:
		return "trails it by " + (-margin).String()
	}
	return "equals it"
}

// roundNights returns the cost and luck of each night of run, rounded so that they sum to the totals of roundResult.
func roundNights(run *db.SpreeRun) (costs, lucks []Dollars) {
	var exactCosts, exactLucks []crew.Cents
	for _, night := range run.Nights {
		exactCosts, exactLucks = append(exactCosts, night.Cost), append(exactLucks, night.Luck)
	}
	totals := roundResult(run.Result)
	return apportionDollars(totals.Cost, exactCosts...), apportionDollars(totals.Luck, exactLucks...)
}

// formatMoveCell formats move for a table with two move columns. The format is compact if w is narrow.
func formatMoveCell(w *render.Writer, move spree.Move) string {
	const minWidthForSpacedMoves = 72
	if canFitWidth(w, minWidthForSpacedMoves) {
		return move.String()
	}
	return formatCompactMove(move)
}

// getQualityStyle returns the style in which quality is displayed.
func getQualityStyle(quality spree.Quality) render.Style {
	switch quality {
	case spree.QualityBest:
		return render.Success
	case spree.QualityMistake:
		return render.Warning
	case spree.QualityBlunder:
		return render.Failure
	}
	return render.Plain
}

func writeNightReviews(w *render.Writer, run *db.SpreeRun) {
	costs, lucks := roundNights(run)
	table := render.NewTable(w, []render.Column{
		{Title: "Night", Kind: render.NumberColumn},
		{Title: "Move"},
		{Title: "Quality"},
		{Title: "Better"},
		{Title: "Cost", Kind: render.NumberColumn},
		{Title: "Luck", Kind: render.NumberColumn, IsOptional: true},
		{Title: "Kept", Kind: render.NumberColumn, IsOptional: true},
	})
	for i, night := range run.Nights {
		quality, betterMove := w.ApplyStyle(getQualityStyle(night.Quality), string(night.Quality)), ""
		if night.Quality != spree.QualityBest {
			betterMove = formatMoveCell(w, night.Best.Move)
		}
		table.AddRow(fmt.Sprint(night.Night), formatMoveCell(w, night.Played.Move), quality, betterMove,
			costs[i].String(), lucks[i].formatWithSignStyle(w), FormatMoney(night.Money))
	}
	table.Close()
}

// WriteGrade writes the result of run, and reveals none of its moves or banks.
func WriteGrade(w *render.Writer, run db.SpreeSummary) {
	totals := roundResult(run.Result)
	table := render.NewTable(w, []render.Column{{}, {Kind: render.NumberColumn}, {IsOptional: true}})
	addRow := func(name, amount, note string) { table.AddRow(name, amount, w.ApplyStyle(render.Dim, note)) }
	addRow("Par", totals.Par.String(), "what perfect play could expect from this deal")
	addRow("Costs", (-totals.Cost).String(), "what the moves gave up, however they turned out")
	addRow("Luck", totals.Luck.formatWithSignStyle(w), "what the banks did, beyond what could be expected")
	addRow("Kept", totals.Kept.String(), "")
	table.Close()

	line := w.ApplyStyle(render.Bold, fmt.Sprintf("Grade %s: %s.", run.Grade, run.Grade.GetTitle()))
	if rankIndex := run.Grade.GetRankIndex(); rankIndex > 0 {
		nextRank := spree.Ranks[rankIndex-1]
		line += fmt.Sprintf(" A %s needs %g.", nextRank.Title, nextRank.MinGrade.ToFloat())
	}
	w.WriteLine(line)
}

// DescribeRun returns the code, player, run number and ranked status of run.
func DescribeRun(run db.SpreeSummary) string {
	status := "practice"
	if run.Ranked {
		status = "ranked"
	}
	return fmt.Sprintf("spree %s by %s (run %d, %s)", run.Code, run.Player.FormatQuoted(), run.ID, status)
}

// WriteFeedback writes the assessment of a retry's move after the result of its night, unless feedback is empty.
func WriteFeedback(w *render.Writer, feedback string) {
	if feedback != "" {
		w.WriteNewline()
		w.WriteLine(feedback)
	}
}
