package console

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// editorView is the state of the editor that is shown on the screen.
type editorView struct {
	prompt       Prompt
	header       []string
	line         []rune
	cursorIndex  int // an index into line
	searchStatus string
	choices      []string // completions, listed under the line when a header would scroll them off the screen
	preview      []string
}

// splitInput returns the glyphs of the prompt, the line and a final space, and the glyph index of the cursor.
func (v editorView) splitInput() (glyphs []glyph, cursorIndex int) {
	line := string(v.line)
	if v.prompt.Highlight != nil {
		line = v.prompt.Highlight(line)
	}
	glyphs = appendGlyphs(make([]glyph, 0, len(v.prompt.Text)+len(v.line)+2), v.prompt.Text)
	lineStart := len(glyphs)
	glyphs = appendGlyphs(glyphs, line)
	return append(glyphs, glyph{text: " ", width: 1}), lineStart + findGlyphIndex(glyphs[lineStart:], v.cursorIndex)
}

// A frameRow is one row of the screen.
type frameRow struct {
	glyphs []glyph
	text   string // starts and ends in the default style, so that the row can be redrawn alone
}

// A frame is a view laid out for one terminal size. It is never taller than the terminal,
// because the cursor cannot return to a row that has scrolled off the screen.
type frame struct {
	width, height    int
	rows             []frameRow
	cursorRowIndex   int
	cursorGlyphIndex int // an index into that row's glyphs
}

// A frameBuilder lays out frames. It reuses the rows of a header or preview that has not changed, so that
// the cost of a keystroke does not depend on their size.
type frameBuilder struct {
	headerCache, footerCache rowCache
	scrollOffset             int // the number of input rows hidden above the screen
}

// buildFrame lays out v for a terminal of width columns and height rows. It allocates rows in priority order: the
// search status or completions, the input, the preview, and the header.
func (b *frameBuilder) buildFrame(v editorView, width, height int) frame {
	glyphs, cursorIndex := v.splitInput()
	inputRows := wrapGlyphs(glyphs, width)
	footerLines, maxFooterRows := v.preview, min(MaxPreviewRows, max(0, height-len(inputRows)))
	switch {
	case v.searchStatus != "":
		footerLines, maxFooterRows = []string{v.searchStatus}, height/2
	case len(v.choices) > 0:
		footerLines, maxFooterRows = formatChoices(v.choices, width), height/2
	}
	footer := b.footerCache.layOutLines(footerLines, width)
	footer = footer[:min(len(footer), maxFooterRows)]

	cursorRowIndex := 0
	for ; cursorIndex >= len(inputRows[cursorRowIndex]); cursorRowIndex++ {
		cursorIndex -= len(inputRows[cursorRowIndex])
	}
	inputHeight := min(len(inputRows), height-len(footer))
	b.scrollOffset = max(cursorRowIndex-inputHeight+1, min(b.scrollOffset, cursorRowIndex, len(inputRows)-inputHeight))
	input := formatRows(inputRows[:b.scrollOffset+inputHeight], b.scrollOffset, width)

	header := b.headerCache.layOutLines(v.header, width)
	header = header[max(0, len(header)+len(input)+len(footer)-height):]
	return frame{
		width: width, height: height, rows: slices.Concat(header, input, footer),
		cursorRowIndex: len(header) + cursorRowIndex - b.scrollOffset, cursorGlyphIndex: cursorIndex,
	}
}

// formatRows formats glyphRows, the consecutive rows of one line, omitting the first hiddenCount rows.
func formatRows(glyphRows [][]glyph, hiddenCount, width int) (rows []frameRow) {
	style := ""
	for i, glyphs := range glyphRows {
		initialStyle := style
		if style = findActiveStyle(glyphs, style); i < hiddenCount {
			continue
		}
		text := initialStyle + formatGlyphs(glyphs, width)
		if style != "" {
			text += resetStyle
		}
		rows = append(rows, frameRow{glyphs: glyphs, text: text})
	}
	return rows
}

// A rowCache holds the latest result of layOutLines.
type rowCache struct {
	lines []string
	width int
	rows  []frameRow
}

func (c *rowCache) layOutLines(lines []string, width int) []frameRow {
	if width == c.width && slices.Equal(lines, c.lines) {
		return c.rows
	}
	*c = rowCache{lines: slices.Clone(lines), width: width}
	for _, line := range lines {
		// Only some terminals reflow trailing spaces.
		glyphs := appendGlyphs(nil, strings.TrimRight(line, " "))
		c.rows = append(c.rows, formatRows(wrapGlyphs(glyphs, width), 0, width)...)
	}
	return c.rows
}

// formatChoices arranges choices in columns, on lines that fit width where possible.
func formatChoices(choices []string, width int) (lines []string) {
	const columnGap = 2
	columnWidth := columnGap
	for _, choice := range choices {
		columnWidth = max(columnWidth, uniseg.StringWidth(choice)+columnGap)
	}
	for row := range slices.Chunk(choices, max(1, width/columnWidth)) {
		var line strings.Builder
		for _, choice := range row[:len(row)-1] {
			line.WriteString(choice + strings.Repeat(" ", columnWidth-uniseg.StringWidth(choice)))
		}
		lines = append(lines, line.String()+row[len(row)-1])
	}
	return lines
}
