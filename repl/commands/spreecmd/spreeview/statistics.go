package spreeview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/output/listing"
	"heist/repl/output/render"
)

// WriteStanding writes a player's totals over their ranked sprees.
func WriteStanding(w *render.Writer, standing db.SpreeStanding) {
	if standing.SpreeCount == 0 {
		w.WriteLine("Ranked sprees: none yet")
		return
	}
	w.WriteLinef("Ranked sprees: %s; mean grade %s (%s), best %s",
		text.FormatInteger(standing.SpreeCount), standing.Mean, standing.Mean.GetTitle(), standing.Best)
	w.WriteLinef("In those: kept %s, luck %s; daily streak %s",
		FormatMoney(standing.Kept), RoundToDollars(standing.Luck).FormatSigned(), text.FormatInteger(standing.Streak))
}

// WriteStatistics charts statistics and recentGrades, which are oldest first. The two tables are side by side if w is a
// terminal that is wide enough.
func WriteStatistics(w *render.Writer, statistics spree.Statistics, recentGrades []spree.Grade) {
	if len(recentGrades) > 1 {
		writeGradeTrend(w, recentGrades)
	}
	w.WriteLinef("Nights with a best move: %s of %s (%s)",
		text.FormatInteger(statistics.BestNightCount), text.FormatInteger(statistics.NightCount),
		domain.Odds{WinCount: statistics.BestNightCount, OutcomeCount: statistics.NightCount})
	w.WriteNewline()

	titleRows := w.RenderLines(func(w *render.Writer) { writeTitleChart(w, statistics.Titles) })
	variantRows := w.RenderLines(func(w *render.Writer) { writeVariantChart(w, statistics.Variants) })
	const gapWidth = 4
	leftWidth := measureMaxWidth(titleRows) + gapWidth
	rows := slices.Concat(titleRows, []string{""}, variantRows)
	if leftWidth+measureMaxWidth(variantRows) <= w.Width {
		rows = make([]string, max(len(titleRows), len(variantRows)))
		copy(rows, titleRows)
		for i, row := range variantRows {
			rows[i] = padRight(rows[i], leftWidth) + row
		}
	}
	w.WriteStrings(strings.Join(rows, "\n"), "\n")
}

func measureMaxWidth(rows []string) (width int) {
	for _, row := range rows {
		width = max(width, render.MeasureWidth(row))
	}
	return width
}

func writeGradeTrend(w *render.Writer, grades []spree.Grade) {
	values, formattedGrades := make([]float64, len(grades)), make([]string, len(grades))
	for i, grade := range grades {
		values[i], formattedGrades[i] = grade.ToFloat(), grade.String()
	}
	trend := strings.Join(formattedGrades, ", ")
	if render.CanDrawCharts() {
		trend = fmt.Sprintf("%s latest %s, range %s-%s", w.ApplyStyle(render.Accent, render.FormatSparkline(values)),
			grades[len(grades)-1], slices.Min(grades), slices.Max(grades))
	}
	w.WriteLinef("Last %d grades: %s", len(grades), trend)
}

const maxBarWidth = 12

func writeTitleChart(w *render.Writer, titles []spree.TitleCount) {
	getCount := func(row spree.TitleCount) int64 { return row.SpreeCount }
	var maxCount int64
	for _, row := range titles {
		maxCount = max(maxCount, row.SpreeCount)
	}
	listing.Listing[spree.TitleCount]{
		listing.NewTextColumn("Title", func(row spree.TitleCount) string { return row.Title }),
		listing.NewCountColumn("Sprees", getCount),
		listing.NewBarColumn(getCount, maxCount, maxBarWidth),
	}.WriteRows(w, titles...)
}

func writeVariantChart(w *render.Writer, variants []spree.VariantMean) {
	type row = spree.VariantMean
	listing.Listing[row]{
		listing.NewTextColumn("Variant", func(r row) string { return cmp.Or(string(r.Variant), "plain code") }),
		listing.NewCountColumn("Sprees", func(r row) int64 { return r.SpreeCount }),
		listing.NewStringerColumn("Mean", func(r row) spree.Grade { return r.MeanGrade }),
		listing.NewBarColumn(func(r row) int64 { return int64(r.MeanGrade) }, int64(spree.PerfectGrade), maxBarWidth),
	}.WriteRows(w, variants...)
}
