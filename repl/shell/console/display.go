package console

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
)

const (
	clearScreen     = "\x1b[H\x1b[2J"
	eraseBelow      = "\x1b[J"
	eraseRow        = "\x1b[2K"
	cursorUp        = "\x1b[A"
	resetStyle      = "\x1b[0m"
	disableAutowrap = "\x1b[?7l"
	enableAutowrap  = "\x1b[?7h"
)

// A display draws views. readline's own drawing loops forever when the prompt ends at the terminal's edge,
// and misplaces the cursor after a prompt that wraps, a wide character, or a line taller than the screen.
//
// The width of some emoji varies between terminals. The display therefore breaks rows itself, with autowrap
// disabled, so that its row count is always correct.
type display struct {
	terminal *os.File // used only to query the size
	writer   io.Writer

	builder      frameBuilder
	currentFrame frame // the frame on the screen; the zero value if none is drawn
	buffer       bytes.Buffer
}

func (d *display) hasFrameOfSize(width, height int) bool {
	return width == d.currentFrame.width && height == d.currentFrame.height
}

// drawView updates the rows that differ from v, on a terminal of width columns and height rows.
func (d *display) drawView(v editorView, width, height int) {
	if !d.hasFrameOfSize(width, height) {
		d.eraseFrame(width)
	}
	previousFrame, nextFrame := d.currentFrame, d.builder.buildFrame(v, width, height)
	rowIndex := previousFrame.cursorRowIndex
	moveToRow := func(targetIndex int) {
		// Unlike the sequence for cursor down, a line feed scrolls at the bottom of the screen.
		d.buffer.WriteString(strings.Repeat("\n", max(0, targetIndex-rowIndex)))
		if targetIndex < rowIndex {
			fmt.Fprintf(&d.buffer, "\x1b[%dA", rowIndex-targetIndex)
		}
		d.buffer.WriteByte('\r')
		rowIndex = targetIndex
	}
	for i, row := range nextFrame.rows {
		if i >= len(previousFrame.rows) || row.text != previousFrame.rows[i].text {
			moveToRow(i)
			d.buffer.WriteString(eraseRow + disableAutowrap + row.text + enableAutowrap)
		}
	}
	if len(nextFrame.rows) < len(previousFrame.rows) {
		moveToRow(len(nextFrame.rows))
		d.buffer.WriteString(eraseBelow)
	}
	d.currentFrame = nextFrame
	if d.buffer.Len() == 0 && nextFrame.cursorRowIndex == rowIndex &&
		nextFrame.cursorGlyphIndex == previousFrame.cursorGlyphIndex {
		return
	}
	moveToRow(nextFrame.cursorRowIndex)
	cursorColumn := 0
	for _, g := range nextFrame.rows[nextFrame.cursorRowIndex].glyphs[:nextFrame.cursorGlyphIndex] {
		cursorColumn += g.makePrintable(width).width
	}
	if cursorColumn > 0 {
		fmt.Fprintf(&d.buffer, "\x1b[%dC", cursorColumn)
	}
	d.write("")
}

// printFinalLine replaces the frame with v's prompt and line, then suffix and a newline.
// The terminal wraps this text itself, so that it can be copied as one line.
func (d *display) printFinalLine(v editorView, suffix string) {
	width, _ := GetSize(d.terminal)
	d.eraseFrame(width)
	glyphs, _ := v.splitInput()
	d.write(formatGlyphs(glyphs[:len(glyphs)-1], width) + suffix + "\n")
}

// printChoices replaces the frame with a list of choices.
func (d *display) printChoices(choices []string) {
	width, _ := GetSize(d.terminal)
	d.eraseFrame(width)
	d.write(strings.Join(formatChoices(choices, width), "\n") + "\n")
}

func (d *display) clearScreen() {
	d.currentFrame = frame{}
	d.write(clearScreen)
}

// eraseFrame buffers the codes that erase the current frame from a terminal that now has width columns.
// Most terminals reflow their text when they are resized, so one frame row may occupy multiple screen rows.
func (d *display) eraseFrame(width int) {
	rowsAboveCursor := 0
	if f := d.currentFrame; f.rows != nil {
		for _, row := range f.rows[:f.cursorRowIndex] {
			rowsAboveCursor += len(wrapGlyphs(row.glyphs, width))
		}
		rowsAboveCursor += len(wrapGlyphs(f.rows[f.cursorRowIndex].glyphs[:f.cursorGlyphIndex+1], width)) - 1
		// Wine 8 repaints the rows under the cursor only from the column where eraseBelow starts.
		if f.cursorRowIndex < len(f.rows)-1 {
			d.buffer.WriteString("\n\r")
			rowsAboveCursor++
		}
	}
	d.currentFrame = frame{}
	// Erase row by row, because tmux copies the screen to its scrollback when it is erased from the top.
	d.buffer.WriteString(eraseBelow + strings.Repeat(eraseRow+cursorUp, rowsAboveCursor) + eraseRow + "\r")
}

// write writes the buffer and then text. It ignores errors: a disconnected terminal also fails the next read.
func (d *display) write(text string) {
	d.buffer.WriteString(text)
	_, _ = d.buffer.WriteTo(d.writer)
	d.buffer.Reset()
}
