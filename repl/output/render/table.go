package render

import (
	"slices"
	"strings"
)

// A ColumnKind determines how a column's cells are aligned and narrowed.
type ColumnKind int

// The column kinds.
const (
	TextColumn     ColumnKind = iota // left-aligned, and never wrapped
	NumberColumn                     // right-aligned
	WrappingColumn                   // left-aligned, and wrapped on a narrow terminal
	BarColumn                        // results of FormatBar, which shrink on a narrow terminal
)

// A Column describes one column of a Table.
type Column struct {
	Title      string
	Kind       ColumnKind
	IsOptional bool // omitted on a narrow terminal, together with every equal Column
}

// batchRowCount is the number of rows that a Table holds in memory.
const batchRowCount = 500

// A Table aligns a stream of rows in constant memory. Cells may contain SGR codes.
// It has no heading if no column has a title.
//
// At a terminal, each batch of rows is written immediately, so a later batch may widen a column.
// For a file or pipe, all rows are measured first, and are stored on disk if they exceed one batch.
type Table struct {
	writer        *Writer
	columns       []Column
	contentWidths []int // the width of each column's widest cell
	wordWidths    []int // the width of each column's widest word
	batch         []string
	spill         spillFile
	needsHeading  bool
	layout        tableLayout
	lineBuffer    []byte
}

// NewTable starts a table on w. The caller must call Close.
func NewTable(w *Writer, columns []Column) *Table {
	t := &Table{
		writer: w, columns: columns,
		contentWidths: make([]int, len(columns)), wordWidths: make([]int, len(columns)),
	}
	t.measureCells(t.formatTitles())
	t.needsHeading = slices.Max(t.contentWidths) > 0
	return t
}

// AddRow adds one cell per column, and reports whether all writes so far have succeeded.
func (t *Table) AddRow(cells ...string) bool {
	t.measureCells(cells)
	if t.batch = append(t.batch, cells...); len(t.batch) < batchRowCount*len(cells) {
		return true
	}
	if t.writer.Width == 0 && t.spill.writeBatch(t.batch) {
		t.batch = t.batch[:0]
		return true
	}
	return t.flushRows()
}

// Close writes the remaining rows. A table without rows has no heading.
func (t *Table) Close() {
	t.flushRows()
	t.spill.close()
}

func (t *Table) formatTitles() []string {
	titles := make([]string, len(t.columns))
	for i, column := range t.columns {
		titles[i] = t.writer.ApplyStyle(Bold, column.Title)
	}
	return titles
}

func (t *Table) measureCells(cells []string) {
	for i, cell := range cells {
		if len(cell) > t.contentWidths[i] { // a cell's width never exceeds its length in bytes
			t.contentWidths[i] = max(t.contentWidths[i], MeasureWidth(cell))
		}
		if t.writer.Width > 0 && t.columns[i].Kind == WrappingColumn {
			for word := range strings.SplitSeq(cell, " ") {
				t.wordWidths[i] = max(t.wordWidths[i], MeasureWidth(word))
			}
		}
	}
}

// flushRows writes the spilled and buffered rows, and reports whether it succeeded.
func (t *Table) flushRows() bool {
	t.layout = computeLayout(t.columns, t.contentWidths, t.wordWidths, t.writer.Width)
	t.writer.RecordError(t.spill.drainBatches(t.writeBatch))
	isWritable := t.writeBatch(t.batch)
	t.batch = t.batch[:0]
	return isWritable
}

func (t *Table) writeBatch(cells []string) bool {
	if t.needsHeading && len(cells) > 0 {
		t.needsHeading = false
		t.writeRow(t.formatTitles(), true)
	}
	for row := range slices.Chunk(cells, len(t.columns)) {
		t.writeRow(row, false)
	}
	return t.writer.WriteStrings("")
}

// writeRow writes cells, on several lines if the layout wraps or moves any of them.
func (t *Table) writeRow(cells []string, isHeading bool) {
	if !t.layout.isCompacted {
		t.writeLine(cells)
		return
	}
	var lines [][]string
	var movedCells []string
	for i, cell := range cells {
		column, cellLines := t.columns[i], []string{cell}
		if t.layout.placements[i] == belowRow && cell != "" && !isHeading {
			movedCells = append(movedCells, strings.TrimPrefix(column.Title+": ", ": ")+cell)
		}
		switch {
		case t.layout.placements[i] != inRow:
			continue
		case column.Kind == BarColumn:
			cellLines[0] = scaleBar(cell, t.contentWidths[i], t.layout.widths[i])
		case column.Kind == WrappingColumn:
			cellLines = WrapText(cell, t.layout.widths[i])
		}
		for lineIndex, cellLine := range cellLines {
			if lineIndex == len(lines) {
				lines = append(lines, make([]string, len(cells)))
			}
			lines[lineIndex][i] = cellLine
		}
	}
	for _, line := range lines {
		t.writeLine(line)
	}
	if movedCells != nil {
		t.writer.WriteLine("  " + strings.Join(movedCells, "; "))
	}
}

// scaleBar rescales the bar in cell from a column of oldWidth to one of newWidth, preserving its style.
func scaleBar(cell string, oldWidth, newWidth int) string {
	barWidth := MeasureWidth(cell)
	scaledBar := FormatBar(int64(barWidth), int64(oldWidth), newWidth)
	return strings.Replace(cell, strings.Repeat(fullBlock, barWidth), scaledBar, 1)
}

// writeLine writes the inRow cells with their padding, and no trailing spaces.
func (t *Table) writeLine(cells []string) {
	line, pendingSpaces := t.lineBuffer[:0], 0
	for i, cell := range cells {
		if t.layout.placements[i] != inRow {
			continue
		}
		padding := t.layout.widths[i] - MeasureWidth(cell)
		if t.columns[i].Kind == NumberColumn {
			pendingSpaces, padding = pendingSpaces+padding, 0
		}
		if cell != "" {
			for range pendingSpaces {
				line = append(line, ' ')
			}
			line, pendingSpaces = append(line, cell...), 0
		}
		pendingSpaces += padding + columnGap
	}
	t.lineBuffer = append(line, '\n')
	_, _ = t.writer.Write(t.lineBuffer) // t.writer.Err reports the error
}
