package termtest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A Screen emulates a terminal, for the control sequences that heist writes; any other sequence panics.
// Like tmux, it measures each code point separately and reflows its text when it is resized.
type Screen struct {
	Width, Height int

	rows           []screenRow // the scrollback, then the visible rows
	cursorRow      int         // an index into rows
	cursorColumn   int         // equals Width while a wrap is pending
	style          Style
	isWrapDisabled bool
	unparsed       string // an incomplete sequence or character
}

// A Cell is one column of a row. Text is empty in the second column of a wide character.
type Cell struct {
	Text string
	Style
}

// A Style is the graphic rendition of a cell.
type Style struct {
	IsBold, IsDim bool
	Color         string // the SGR parameters of the foreground color, or "" for the default
}

type screenRow struct {
	cells     []Cell
	isWrapped bool // the text continues on the next row
}

// NewScreen returns an empty screen of width columns and height rows.
func NewScreen(width, height int) *Screen {
	return &Screen{Width: width, Height: height, rows: make([]screenRow, 1)}
}

var controlSequence = regexp.MustCompile(`^\x1b\[([?\d;]*)([a-zA-Z]?)`)

// Interpret applies a program's output, which may end in the middle of a character or control sequence.
func (s *Screen) Interpret(output string) {
	for s.unparsed += output; s.unparsed != "\x1b" && utf8.FullRuneInString(s.unparsed); {
		character, length := utf8.DecodeRuneInString(s.unparsed)
		switch character {
		case '\x1b':
			match := controlSequence.FindStringSubmatch(s.unparsed)
			if match == nil {
				panic(fmt.Sprintf("unsupported escape sequence %.10q", s.unparsed))
			}
			if match[2] == "" {
				return
			}
			s.applySequence(match[1], match[2][0])
			length = len(match[0])
		case '\r':
			s.cursorColumn = 0
		case '\n':
			s.moveCursorDown()
		case '\b':
			s.cursorColumn = max(0, min(s.cursorColumn, s.Width-1)-1)
		case '\a':
		default:
			s.writeCell(Cell{Text: s.unparsed[:length], Style: s.style})
		}
		s.unparsed = s.unparsed[length:]
	}
}

func (s *Screen) getTopRow() int { return max(0, len(s.rows)-s.Height) }

func (s *Screen) applySequence(parameters string, command byte) {
	numericParameter, _ := strconv.Atoi(parameters) // 0 if omitted
	row := &s.rows[s.cursorRow]
	switch {
	case command == 'A':
		s.cursorRow = max(s.getTopRow(), s.cursorRow-max(1, numericParameter))
	case command == 'C':
		s.cursorColumn = min(s.Width-1, s.cursorColumn+max(1, numericParameter))
	case command == 'H' && parameters == "":
		s.cursorRow, s.cursorColumn = s.getTopRow(), 0
	case command == 'K' && numericParameter == 2:
		*row = screenRow{}
	case command == 'J' && numericParameter == 2:
		clear(s.rows[s.getTopRow():])
	case (command == 'K' || command == 'J') && numericParameter == 0:
		*row = screenRow{cells: row.cells[:min(s.cursorColumn, len(row.cells))]}
		if command == 'J' {
			clear(s.rows[s.cursorRow+1:])
		}
	case command == 'm':
		s.applyStyle(parameters)
	case parameters == "?7":
		s.isWrapDisabled = command == 'l'
	case command != 'h' && command != 'l':
		panic(fmt.Sprintf("unsupported control sequence CSI %s%c", parameters, command))
	}
}

func (s *Screen) applyStyle(parameters string) {
	switch firstParameter, remainingParameters, _ := strings.Cut(parameters, ";"); firstParameter {
	case "", "0":
		s.style = Style{}
	case "1", "2":
		s.style.IsBold, s.style.IsDim = firstParameter == "1", firstParameter == "2"
		if remainingParameters != "" {
			s.applyStyle(remainingParameters)
		}
	default:
		s.style.Color = parameters
	}
}

func (s *Screen) moveCursorDown() {
	if s.cursorRow++; s.cursorRow == len(s.rows) {
		s.rows = append(s.rows, screenRow{})
	}
}

// writeCell writes one character at the cursor, and returns the position where it was written.
func (s *Screen) writeCell(cell Cell) (rowIndex, columnIndex int) {
	width := 1
	if len(cell.Text) > 1 {
		firstRune, _ := utf8.DecodeRuneInString(cell.Text)
		width = uniseg.StringWidth(string(firstRune))
	}
	if width == 0 {
		s.rows[s.cursorRow].cells[s.cursorColumn-1].Text += cell.Text
		return s.cursorRow, s.cursorColumn - 1
	}
	if width > s.Width {
		cell.Text, width = "?", 1
	}
	switch {
	case s.cursorColumn+width <= s.Width:
	case s.isWrapDisabled:
		s.cursorColumn = s.Width - width
	default:
		s.rows[s.cursorRow].isWrapped, s.cursorColumn = true, 0
		s.moveCursorDown()
	}
	row := &s.rows[s.cursorRow]
	row.padTo(s.cursorColumn + width)
	copy(row.cells[s.cursorColumn:s.cursorColumn+width], []Cell{cell, {Style: cell.Style}})
	s.cursorColumn += width
	return s.cursorRow, s.cursorColumn - width
}

func (r *screenRow) padTo(cellCount int) {
	for len(r.cells) < cellCount {
		r.cells = append(r.cells, Cell{Text: " "})
	}
}

// Resize reflows the text to width. The cursor stays on its character, unless that scrolls off the screen.
func (s *Screen) Resize(width, height int) {
	resizedScreen := NewScreen(width, height)
	var cursorRow, cursorColumn int
	s.rows[s.cursorRow].padTo(s.cursorColumn + 1)
	for rowIndex, row := range s.rows {
		for columnIndex, cell := range row.cells {
			if cell.Text == "" {
				continue
			}
			newRow, newColumn := resizedScreen.writeCell(cell)
			if rowIndex == s.cursorRow && columnIndex <= s.cursorColumn {
				cursorRow, cursorColumn = newRow, newColumn
			}
		}
		if !row.isWrapped && rowIndex < len(s.rows)-1 {
			resizedScreen.Interpret("\r\n")
		}
	}
	s.Width, s.Height, s.rows = width, height, resizedScreen.rows
	s.cursorRow, s.cursorColumn = max(s.getTopRow(), cursorRow), cursorColumn
}

// GetCursor returns the cursor's position among the visible rows.
func (s *Screen) GetCursor() (rowIndex, columnIndex int) {
	return s.cursorRow - s.getTopRow(), s.cursorColumn
}

// GetVisibleCells returns the rows that have not scrolled off the screen.
func (s *Screen) GetVisibleCells() [][]Cell {
	var rows [][]Cell
	for _, row := range s.rows[s.getTopRow():] {
		rows = append(rows, row.cells)
	}
	return rows
}

// CursorMark precedes the character under the cursor in a snapshot.
const CursorMark = "‸"

// FormatSnapshot returns the scrollback and the visible rows, with a CursorMark.
func (s *Screen) FormatSnapshot() string {
	rows := slices.Clone(s.rows)
	row := &rows[s.cursorRow]
	row.cells = slices.Clone(row.cells)
	row.padTo(s.cursorColumn)
	row.cells = slices.Insert(row.cells, s.cursorColumn, Cell{Text: CursorMark})
	return formatRows(rows)
}

// FormatVisibleText returns the text of the visible rows.
func (s *Screen) FormatVisibleText() string { return formatRows(s.rows[s.getTopRow():]) }

// formatRows returns the text of rows, without trailing spaces and trailing empty rows.
func formatRows(rows []screenRow) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		var line strings.Builder
		for _, cell := range row.cells {
			line.WriteString(cell.Text)
		}
		lines[i] = strings.TrimRight(line.String(), " ")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// FormatExpectedSnapshot returns the snapshot of a screen of width columns on which text was printed,
// with the cursor at text's CursorMark.
func FormatExpectedSnapshot(text string, width int) string {
	text = strings.NewReplacer(CursorMark+"\n", CursorMark+" \r\n", "\n", "\r\n").Replace(text)
	beforeCursor, afterCursor, _ := strings.Cut(text+" ", CursorMark)
	s := NewScreen(width, 1)
	s.Interpret(beforeCursor)
	_, length := utf8.DecodeRuneInString(afterCursor)
	cursorRow, cursorColumn := s.writeCell(Cell{Text: afterCursor[:length]})
	s.Interpret(afterCursor[length:])
	s.cursorRow, s.cursorColumn = cursorRow, cursorColumn
	return s.FormatSnapshot()
}
