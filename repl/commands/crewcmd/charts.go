package crewcmd

import (
	"fmt"
	"strconv"
	"strings"

	"heist/domain/crew"
	"heist/repl/output/listing"
	"heist/repl/output/render"
)

// FormatSkillBar returns the name of system and skill, followed by a bar that is padded to barWidth columns. A
// barWidth of 0 omits the bar. The result ends in a space.
func FormatSkillBar(w *render.Writer, system crew.System, skill crew.Skill, barWidth int) string {
	row := fmt.Sprintf("  %-6s %3d ", system, skill)
	if barWidth == 0 {
		return row
	}
	bar := render.FormatFractionalBar(int64(skill), crew.MaxScore, barWidth)
	return row + w.ApplyStyle(render.Accent, bar) + strings.Repeat(" ", barWidth+1-render.MeasureWidth(bar))
}

// WriteSystemResults writes a table of each system's revealed score and the crew's skill against it. If w is a wide
// enough terminal, each row also draws the skill against the score.
func WriteSystemResults(w *render.Writer, outcome crew.Outcome) {
	getSkill := func(system crew.System) int {
		return outcome.Bank.GetScore(system) - outcome.FinalBank.GetScore(system)
	}
	columns := listing.Listing[crew.System]{
		listing.NewTextColumn("System", crew.System.GetTitle),
		listing.NewIntegerColumn("Score", outcome.Bank.GetScore),
		listing.NewCountColumn("Crew", getSkill),
		listing.NewTextColumn("Result", func(system crew.System) string {
			if outcome.FinalBank.HasPositiveScore(system) {
				return "held by " + strconv.Itoa(outcome.FinalBank.GetScore(system))
			}
			return "down"
		}),
	}
	const legend, tableWidth, maxGaugeWidth = "█ crew  │ score", 35, 34
	gaugeWidth := min(maxGaugeWidth, w.Width-tableWidth)
	if gaugeWidth >= render.MeasureWidth(legend) && render.CanDrawCharts() {
		bank := outcome.Bank
		scale := max(crew.MaxScore, bank.AlarmScore, bank.VaultScore, bank.SecurityGuardScore)
		columns = append(columns, listing.NewTextColumn(legend, func(system crew.System) string {
			return formatGauge(getSkill(system), bank.GetScore(system), scale, gaugeWidth)
		}))
	}
	columns.WithRowStyle(func(system crew.System) render.Style {
		return render.GetOutcomeStyle(!outcome.FinalBank.HasPositiveScore(system))
	}).WriteRows(w, crew.Systems[:]...)
}

// formatGauge draws skill as a bar of at most width columns, which represent scale, with a marker at score. Any
// shortfall is shaded, and occupies at least one column.
func formatGauge(skill, score, scale, width int) string {
	computeLength := func(value int) int { return (min(value, scale)*(width-1) + scale - 1) / scale }
	skillLength, scoreLength := computeLength(skill), computeLength(score)
	if skill >= score {
		return strings.Repeat("█", scoreLength) + "│" + strings.Repeat("█", skillLength-scoreLength)
	}
	skillLength = min(skillLength, scoreLength-1)
	return strings.Repeat("█", skillLength) + strings.Repeat("░", scoreLength-skillLength) + "│"
}
