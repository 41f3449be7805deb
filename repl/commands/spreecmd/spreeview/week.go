package spreeview

import (
	"fmt"
	"slices"
	"strings"

	"heist/db"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output/render"
)

// A weekTable is the part of the board that has one row for each night.
type weekTable struct {
	spree      db.Spree
	evaluation spree.PlanEvaluation
	level      detailLevel
	rows       []string // the heading, and then each night from tonight; all are of equal width
}

// A detailLevel selects the columns of a weekTable. Each level is narrower than the one before.
type detailLevel int

const (
	fullDetail        detailLevel = iota
	compactMoves                  // moves are formatted as "B369" instead of "B 3 6 9"
	withoutProjection             // the heat, odds and expected take are omitted
	withoutPlan                   // the plan is listed under the table
)

// A weekCell is one night's value in the column that has heading.
type weekCell struct{ heading, format, value string }

// The formats of a weekCell set its alignment and the gap before it. Their arguments are a width and an ASCII string.
const (
	leftAligned           = "  %-*s"
	rightAligned          = "  %*s"
	narrowGapLeftAligned  = " %-*s"
	narrowGapRightAligned = " %*s"
)

const jackpotMarker = "*"

// newWeekTable lays out the week of s at the highest level of detail that fits w.
func newWeekTable(w *render.Writer, s db.Spree, evaluation spree.PlanEvaluation) weekTable {
	for t := (weekTable{spree: s, evaluation: evaluation}); ; t.level++ {
		if t.rows = t.formatRows(); canFitWidth(w, len(t.rows[0])) || t.level == withoutPlan {
			return t
		}
	}
}

func (t weekTable) formatRows() []string {
	var nightCells [][]weekCell
	for _, night := range formatPlannedNights(t.evaluation) {
		nightCells = append(nightCells, t.listCells(night))
	}
	rows := make([]string, 1+len(nightCells))
	for i, column := range nightCells[0] {
		width := len(column.heading)
		for _, cells := range nightCells {
			width = max(width, len(cells[i].value))
		}
		rows[0] += fmt.Sprintf(column.format, width, column.heading)
		for j, cells := range nightCells {
			rows[1+j] += fmt.Sprintf(column.format, width, cells[i].value)
		}
	}
	return rows
}

func (t weekTable) listCells(night formattedNight) []weekCell {
	week, tonight := t.spree.Week, t.spree.Position
	label := fmt.Sprint(night.Night)
	if night.Night == tonight.Night {
		label = ">" + label
	}
	cells := slices.Concat(
		[]weekCell{{"", "%*s", label}},
		listTargetCells(week.GetTarget(night.Night, spree.TargetA), narrowGapRightAligned),
		listTargetCells(week.GetTarget(night.Night, spree.TargetB), rightAligned),
	)
	away, move := week.Nights[night.Night-1].Away.FormatIndexes(), formatPlannedMove(night.PlannedNight)
	if t.level >= compactMoves {
		away, move = removeSpaces(away), removeSpaces(move)
	}
	if week.Rules.DaysOffCount > 0 {
		cells = append(cells, weekCell{"Away", leftAligned, away})
	}
	if week.Rules.HeatPerJob > 0 && t.level < withoutProjection {
		heat := week.ProjectPosition(tonight, t.spree.Plan, night.Night).Heat
		cells = append(cells, weekCell{"Heat", rightAligned, fmt.Sprint("+", heat)})
	}
	if t.level < withoutPlan {
		cells = append(cells, weekCell{"Plan", leftAligned, move})
	}
	if t.level < withoutProjection {
		cells = append(cells, weekCell{"Odds", rightAligned, night.odds})
		cells = append(cells, weekCell{"Expected", rightAligned, night.expectedTake})
	}
	return cells
}

func listTargetCells(target spree.Target, cashFormat string) []weekCell {
	cash := weekCell{string(target.Label), cashFormat, "$" + text.FormatInteger(target.Cash/1000) + "k"}
	if target.IsJackpot {
		cash.value = jackpotMarker + cash.value
	}
	if scores := target.Scores; scores != nil {
		value := fmt.Sprintf("a%-2d v%-2d g%-2d", scores.Alarm, scores.Vault, scores.Guards)
		return []weekCell{cash, {"scores", narrowGapLeftAligned, value}}
	}
	return []weekCell{
		cash,
		{"range", narrowGapRightAligned, fmt.Sprintf("%d-%d", target.Low, target.High)},
		{"order", narrowGapLeftAligned, orderAbbreviator.Replace(target.FormatOrder())},
	}
}

// orderAbbreviator converts "vault > alarm = guards" to "v>a=g".
var orderAbbreviator = strings.NewReplacer("alarm", "a", "vault", "v", "guards", "g", " ", "")

// formatPlannedMove returns the planned move of night, followed by "!" if it has a conflict, or "" if there is none.
func formatPlannedMove(night spree.PlannedNight) string {
	switch {
	case !night.IsPlanned:
		return ""
	case len(night.Conflicts) > 0:
		return night.Move.String() + "!"
	}
	return night.Move.String()
}

func (t weekTable) writeNights(w *render.Writer) {
	writeRow := func(style render.Style, row string) { w.WriteParagraph(style, strings.TrimRight(row, " ")) }
	writeRow(render.Bold, t.rows[0])
	for _, turn := range t.spree.Turns {
		writeRow(render.Dim, formatPlayedNight(t.spree.Week, turn, len(t.rows[0])))
	}
	writeRow(render.Accent, t.rows[1])
	for _, row := range t.rows[2:] {
		writeRow(render.Plain, row)
	}
}

// formatPlayedNight returns the row of a night that has been played, with its money aligned to width.
func formatPlayedNight(week spree.Week, turn spree.Turn, width int) string {
	if turn.Outcome == nil {
		return fmt.Sprintf(" %d waited", turn.Night)
	}
	outcome, money := app.FormatOutcome(turn.Outcome.Success), "  "+FormatMoney(turn.Money)
	targetName := week.GetTarget(turn.Night, turn.Move.Target).Name
	row := fmt.Sprintf(" %d %s at %s with %s", turn.Night, outcome, targetName, turn.Move.Crew.FormatIndexes())
	if len(row+money) > width {
		row = fmt.Sprintf(" %d %s with %s", turn.Night, outcome, turn.Move)
	}
	return row + padLeft(money, width-len(row))
}

// writeTotal writes the expected total of the plan, if there is a plan, and its moves if the Plan column is omitted.
func (t weekTable) writeTotal(w *render.Writer) {
	var plannedMoves []string
	for _, night := range t.evaluation.Nights {
		if night.IsPlanned {
			plannedMoves = append(plannedMoves, fmt.Sprint(night.Night, removeSpaces(formatPlannedMove(night))))
		}
	}
	if plannedMoves == nil {
		return
	}
	if t.level == withoutPlan {
		w.WriteLinef("Plan: %s; expects %s", strings.Join(plannedMoves, " "), FormatMoney(t.evaluation.Expected))
		return
	}
	width, total := len(t.rows[0]), "The plan expects  "+FormatMoney(t.evaluation.Expected)
	const note = "   Expected allows for earlier jail and bail.  "
	if t.evaluation.IsAffectedByJail && !t.spree.Week.Rules.AreScoresVisible && len(note+total) <= width {
		w.WriteStrings(w.ApplyStyle(render.Dim, note))
		width -= len(note)
	}
	w.WriteStrings(padLeft(w.ApplyStyle(render.Bold, total), width), "\n")
}

func removeSpaces(cell string) string { return strings.ReplaceAll(cell, " ", "") }
