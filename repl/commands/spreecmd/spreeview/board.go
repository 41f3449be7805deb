package spreeview

import (
	"fmt"
	"slices"
	"strings"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/output/render"
	"heist/repl/shell"
)

// A priority orders the sections of a board. On a terminal that is too short, the lowest is omitted first.
type priority int

const (
	legendPriority priority = iota
	bailPriority
	rulePriority
	usagePriority
	totalPriority
	requiredPriority
)

// A section is a group of board rows that are displayed or omitted together.
type section struct {
	priority priority
	write    func(*render.Writer)
}

func newTextSection(sectionPriority priority, style render.Style, content string) section {
	return section{sectionPriority, func(w *render.Writer) {
		if content != "" {
			w.WriteParagraph(style, content)
		}
	}}
}

// WriteBoard writes the week, plan and operatives of s, which must be open.
func WriteBoard(w *render.Writer, s db.Spree) {
	for _, boardSection := range append(listBoardSections(w, s), newLegendSection(s)) {
		boardSection.write(w)
	}
}

// WritePinnedBoard writes the header of a move prompt: the board of s, then panel, or a legend if panel is nil, then
// usage. It omits sections as needed to reserve terminal rows for the prompt, and for either its preview or the
// unreadRowCount rows above the board.
func WritePinnedBoard(w *render.Writer, s db.Spree, panel func(*render.Writer), usage string, unreadRowCount int) {
	panelSection := section{requiredPriority, panel}
	if panel == nil {
		panelSection = newLegendSection(s)
	}
	sections := append(listBoardSections(w, s), panelSection, newTextSection(usagePriority, render.Dim, usage))
	var layouts []func(*render.Writer)
	for minPriority := range requiredPriority + 1 {
		layouts = append(layouts, func(w *render.Writer) {
			for _, boardSection := range sections {
				if boardSection.priority >= minPriority {
					boardSection.write(w)
				}
			}
		})
	}
	w.WriteFirstFittingLayout(1+max(shell.MaxPreviewRows, unreadRowCount), layouts...)
}

func listBoardSections(w *render.Writer, s db.Spree) []section {
	evaluation, statuses := s.Week.EvaluatePlan(s.Position, s.Plan), listBoardStatuses(s.Week, s.Position)
	table := newWeekTable(w, s, evaluation)
	return []section{
		{requiredPriority, func(w *render.Writer) { writeBoardHeader(w, s) }},
		newTextSection(rulePriority, render.Warning, formatRule(s.Week.Rules)),
		{requiredPriority, table.writeNights},
		{totalPriority, table.writeTotal},
		newTextSection(totalPriority, render.Warning, summarizeConflicts(evaluation)),
		{requiredPriority, func(w *render.Writer) { writeOperatives(w, statuses) }},
		newTextSection(bailPriority, render.Plain, formatBails(statuses)),
	}
}

// listBoardStatuses returns week.ListStatuses(position), but reports an operative who is both jailed and away as
// jailed, with the bail of a later night. The jailed state persists after tonight, and the week's table already lists
// the operatives who are away.
func listBoardStatuses(week spree.Week, position spree.Position) []spree.OperativeStatus {
	statuses := week.ListStatuses(position)
	for i, status := range statuses {
		if status.State == spree.Away && position.Jailed.Has(status.Index) {
			statuses[i].State, statuses[i].Bail = spree.Jailed, week.Rules.ComputeBail(status.Operative)
		}
	}
	return statuses
}

func formatRule(rules spree.Rules) string {
	if rules.JackpotNightCount > 0 {
		return strings.TrimSuffix(rules.Summary, ".") + "; the amounts marked " + jackpotMarker + " include that."
	}
	return rules.Summary
}

func newLegendSection(s db.Spree) section {
	legend := "The hidden scores are in the range shown; v>a>g means vault > alarm > guards."
	switch rules := s.Week.Rules; {
	case rules.AreScoresVisible:
		legend = "a60 v45 g30 means that the alarm needs skill 60, the vault 45, the guards 30."
	case rules.HeatPerJob > 0:
		legend = "Add the heat to the range of scores; v>a>g means vault > alarm > guards."
	}
	return newTextSection(legendPriority, render.Dim, legend)
}

// writeBoardHeader writes the code and the counters of s, on as many rows as the terminal's width requires.
func writeBoardHeader(w *render.Writer, s db.Spree) {
	fields := []string{
		string(s.Week.Code) + formatPracticeSuffix(s.Ranked),
		fmt.Sprintf("Night %d of %d", s.Position.Night, spree.NightCount),
		"Kept " + FormatMoney(s.Kept),
	}
	if s.Week.Rules.HeatPerJob > 0 {
		fields = append(fields, fmt.Sprintf("Heat +%d", s.Position.Heat))
	}
	if remainingJobCount, isLimited := s.Week.Rules.CountJobsLeft(s.Position); isLimited {
		fields = append(fields, text.FormatCount(remainingJobCount, "job")+" left")
	}
	const separator = "   "
	row := fields[0]
	for _, field := range fields[1:] {
		if canFitWidth(w, len(row+separator+field)) {
			row += separator + field
			continue
		}
		w.WriteParagraph(render.Bold, row)
		row = field
	}
	w.WriteParagraph(render.Bold, row)
}

// canFitWidth reports whether a row of width columns fits within w.Width.
func canFitWidth(w *render.Writer, width int) bool { return w.Width == 0 || width <= w.Width }

var (
	stateLabels = map[spree.State]string{spree.Resting: "rests", spree.Jailed: "jail", spree.Away: "away"}
	stateStyles = map[spree.State]render.Style{
		spree.Resting: render.Dim, spree.Jailed: render.Failure, spree.Away: render.Dim,
	}
)

// writeOperatives writes statuses in one column block per specialty. It omits the names if they exceed w.Width.
func writeOperatives(w *render.Writer, statuses []spree.OperativeStatus) {
	const namedBlockWidth, unnamedBlockWidth, gapWidth = 25, 14, 2
	hasNames := canFitWidth(w, 3*namedBlockWidth+2*gapWidth)
	blockWidth := unnamedBlockWidth
	if hasNames {
		blockWidth = namedBlockWidth
	}
	var blocks [][]string
	for specialists := range slices.Chunk(statuses, len(crew.Specialties)) {
		heading := fmt.Sprint("vs ", specialists[0].Specialty.GetTargetSystem())
		if hasNames {
			heading = fmt.Sprintf("%-9s skill cut", heading)
		}
		block := []string{w.ApplyStyle(render.Bold, heading)}
		for _, o := range specialists {
			name := ""
			if hasNames {
				name = fmt.Sprintf("%-10s ", o.Name)
			}
			row := fmt.Sprintf("%d %s%2d %3s %s", o.Index, name, o.Skill, o.Cut, stateLabels[o.State])
			block = append(block, w.ApplyStyle(stateStyles[o.State], strings.TrimSpace(row)))
		}
		blocks = append(blocks, block)
	}
	blocksPerRow := len(blocks)
	if w.Width > 0 {
		blocksPerRow = max(1, (w.Width+gapWidth)/(blockWidth+gapWidth))
	}
	for group := range slices.Chunk(blocks, blocksPerRow) {
		for i := range group[0] {
			row := ""
			for _, block := range group {
				row += padRight(block[i], blockWidth+gapWidth)
			}
			w.WriteStrings(strings.TrimRight(row, " "), "\n")
		}
	}
}

// formatBails returns the bail of each operative who can be bailed out, or "" if there is none.
func formatBails(statuses []spree.OperativeStatus) string {
	var bails []string
	for _, status := range statuses {
		if status.Bail > 0 {
			bails = append(bails, fmt.Sprintf("%s for %d", FormatMoney(status.Bail), status.Index))
		}
	}
	if bails == nil {
		return ""
	}
	return "Bail: " + strings.Join(bails, ", ") + "."
}

func padRight(cell string, width int) string {
	return cell + strings.Repeat(" ", max(0, width-render.MeasureWidth(cell)))
}

func padLeft(cell string, width int) string {
	return strings.Repeat(" ", max(0, width-render.MeasureWidth(cell))) + cell
}
