package spreeview

import (
	"fmt"
	"slices"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/repl/app"
	"heist/repl/output/listing"
	"heist/repl/output/render"
)

// FormatShareText returns the text for posting s, which must be finished. Its last row is the share line, and no
// other row can be parsed as a command or as the start of a share line.
func FormatShareText(s db.Spree) string {
	squares := ""
	for _, night := range s.Run.Nights {
		squares += getQualitySquare(spree.NewQuality(s.Run.Par, night.Cost))
	}
	return fmt.Sprintf("Heist spree %s\nGrade %s, %s%s\n%s\n%s",
		s.Run.Code, s.Run.Grade, s.Run.Grade.GetTitle(), formatPracticeSuffix(s.Ranked), squares, s.NewShare())
}

func getQualitySquare(quality spree.Quality) string {
	switch quality {
	case spree.QualityBest:
		return "🟩"
	case spree.QualityGood:
		return "🟨"
	case spree.QualityMistake:
		return "🟧"
	}
	return "🟥"
}

// A Comparison holds two players' finished sprees of one code. The current player's spree is first, and is omitted if
// that player has not finished the code.
type Comparison []db.Spree

// FindFirstDifference returns the first night on which the moves differ, or 0.
func (c Comparison) FindFirstDifference() int {
	for i, turn := range c[0].Turns {
		if turn.Move != c[len(c)-1].Turns[i].Move {
			return turn.Night
		}
	}
	return 0
}

// FindLargestDifference returns the night on which the costs of the moves differ most, or 0 if they never differ.
func (c Comparison) FindLargestDifference() (night int) {
	var maxDifference crew.Cents
	for i, review := range c[0].Run.Nights {
		difference := review.Cost - c[len(c)-1].Run.Nights[i].Cost
		if difference = max(difference, -difference); difference > maxDifference {
			night, maxDifference = review.Night, difference
		}
	}
	return night
}

// WriteComparison writes the nights and the results of comparison in adjacent columns, and the nights that differ.
func WriteComparison(w *render.Writer, comparison Comparison) {
	w.WriteParagraph(render.Bold, "Spree "+string(comparison[0].Run.Code))
	writeComparedNights(w, comparison)
	w.WriteNewline()
	writeComparedResults(w, comparison)
	if len(comparison) == 1 {
		w.WriteLine("You have not finished this code, so there is nothing to set beside it.")
		return
	}
	firstNight, largestNight := comparison.FindFirstDifference(), comparison.FindLargestDifference()
	switch {
	case firstNight == 0:
		w.WriteLine("You made the same move on every night.")
	case largestNight == 0:
		w.WriteLinef("Your moves first differed on night %d, at no difference in cost.", firstNight)
	default:
		ownCosts, _ := roundNights(comparison[0].Run)
		otherCosts, _ := roundNights(comparison[1].Run)
		w.WriteLinef("Your moves first differed on night %d. The widest gap was on night %d: "+
			"your move cost %s, and theirs %s.",
			firstNight, largestNight, ownCosts[largestNight-1], otherCosts[largestNight-1])
	}
}

// A comparisonLayout selects the columns of each player's nights.
type comparisonLayout struct {
	formatMove             func(spree.Move) string
	hasOutcome, hasQuality bool
}

// writeComparedNights writes the nights of comparison in the most detailed layout that fits w. Both players have the
// same columns.
func writeComparedNights(w *render.Writer, comparison Comparison) {
	var writeTable func(*render.Writer)
	for _, layout := range []comparisonLayout{
		{formatMove: spree.Move.String, hasOutcome: true, hasQuality: true},
		{formatMove: formatCompactMove, hasOutcome: true, hasQuality: true},
		{formatMove: formatCompactMove, hasQuality: true},
		{formatMove: formatCompactMove},
	} {
		columns := listing.Listing[spree.Turn]{
			listing.NewIntegerColumn("Night", func(turn spree.Turn) int { return turn.Night }),
		}
		for _, s := range comparison {
			columns = slices.Concat(columns, layout.buildColumns(s))
		}
		writeTable = func(w *render.Writer) { columns.WriteRows(w, comparison[0].Turns...) }
		if unboundedRows := new(render.Writer).RenderLines(writeTable); canFitWidth(w, measureMaxWidth(unboundedRows)) {
			break
		}
	}
	writeTable(w)
}

// buildColumns returns the columns of s. Only the Night of each row is read.
func (l comparisonLayout) buildColumns(s db.Spree) listing.Listing[spree.Turn] {
	costs, _ := roundNights(s.Run)
	getQuality := func(row spree.Turn) spree.Quality {
		return spree.NewQuality(s.Run.Par, s.Run.Nights[row.Night-1].Cost)
	}
	getStyle := func(row spree.Turn) render.Style { return getQualityStyle(getQuality(row)) }
	columns := listing.Listing[spree.Turn]{
		listing.NewTextColumn(formatPlayerHeading(s), func(row spree.Turn) string {
			return l.formatMove(s.Turns[row.Night-1].Move)
		}),
	}
	if l.hasOutcome {
		columns = append(columns, listing.NewTextColumn("Job", func(row spree.Turn) string {
			if outcome := s.Turns[row.Night-1].Outcome; outcome != nil {
				return app.FormatOutcome(outcome.Success)
			}
			return ""
		}))
	}
	if l.hasQuality {
		formatQuality := func(row spree.Turn) string { return string(getQuality(row)) }
		columns = append(columns, listing.NewTextColumn("Quality", formatQuality).WithStyle(getStyle))
	}
	getCost := func(row spree.Turn) Dollars { return costs[row.Night-1] }
	return append(columns, listing.NewStringerColumn("Cost", getCost).WithStyle(getStyle))
}

// formatPlayerHeading returns the name of the player of s, truncated to the width of a column of moves.
func formatPlayerHeading(s db.Spree) string {
	const maxWidth = 10
	name := string(s.Run.Player)
	if render.MeasureWidth(name) <= maxWidth {
		return name
	}
	return render.WrapText(name, maxWidth-1)[0] + "…"
}

func writeComparedResults(w *render.Writer, comparison Comparison) {
	columns, rows := []render.Column{{}}, [][]string{{"Grade"}, {"Title"}, {"Luck"}, {"Kept"}, {"Run"}}
	for _, s := range comparison {
		columns = append(columns, render.Column{Title: formatPlayerHeading(s), Kind: render.NumberColumn})
		grade, totals := s.Run.Grade, roundResult(s.Run.Result)
		runID := fmt.Sprint(s.Run.ID, formatPracticeSuffix(s.Run.Ranked))
		cells := []string{grade.String(), grade.GetTitle(), totals.Luck.FormatSigned(), totals.Kept.String(), runID}
		for i, cell := range cells {
			rows[i] = append(rows[i], cell)
		}
	}
	table := render.NewTable(w, columns)
	for _, row := range rows {
		table.AddRow(row...)
	}
	table.Close()
}

func formatPracticeSuffix(isRanked bool) string {
	if isRanked {
		return ""
	}
	return " (practice)"
}
