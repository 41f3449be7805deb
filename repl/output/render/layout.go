package render

import "slices"

const (
	columnGap       = 2
	minWrappedWidth = 12
	minBarWidth     = 6
)

// columnPlacement is where a column's cells are written.
type columnPlacement int

const (
	inRow    columnPlacement = iota
	belowRow                 // on a line under the row
	omitted
)

// A tableLayout assigns a width and a placement to each column.
type tableLayout struct {
	widths      []int
	placements  []columnPlacement
	isCompacted bool // the columns do not fit at their content widths
}

// computeLayout fits columns into maxWidth, where 0 is no limit, with the fewest changes. First bars shrink
// and text wraps; then optional columns are omitted; then the widest columns move below their row.
func computeLayout(columns []Column, contentWidths, wordWidths []int, maxWidth int) tableLayout {
	l := tableLayout{widths: slices.Clone(contentWidths), placements: make([]columnPlacement, len(columns))}
	if l.isCompacted = maxWidth > 0 && l.computeRowWidth(contentWidths) > maxWidth; !l.isCompacted {
		return l
	}
	minWidths := slices.Clone(contentWidths)
	for i, column := range columns {
		switch {
		case column.Kind == BarColumn:
			minWidths[i] = min(contentWidths[i], minBarWidth)
		case column.Kind == WrappingColumn && wordWidths[i] > maxWidth: // the word is split in any layout
			minWidths[i] = minWrappedWidth
		case column.Kind == WrappingColumn:
			minWidths[i] = min(contentWidths[i], max(minWrappedWidth, wordWidths[i], contentWidths[i]/3))
		}
	}
	for _, column := range slices.Backward(columns) {
		if !column.IsOptional || l.computeRowWidth(minWidths) <= maxWidth {
			continue
		}
		for i := range columns {
			if columns[i] == column {
				l.placements[i] = omitted
			}
		}
	}
	primaryIndex := slices.IndexFunc(columns, func(column Column) bool { return column.Kind == WrappingColumn })
	for l.computeRowWidth(minWidths) > maxWidth {
		index := l.findWidestColumn(minWidths, func(i int) bool { return i > 0 && i != primaryIndex })
		if index < 0 {
			index = l.findWidestColumn(minWidths, func(i int) bool { return i > 0 })
		}
		if index < 0 {
			minWidths[0] = min(minWidths[0], maxWidth)
			break
		}
		l.placements[index] = belowRow
	}
	canShrink := func(i int) bool { return l.widths[i] > minWidths[i] }
	for l.computeRowWidth(l.widths) > maxWidth {
		index := l.findWidestColumn(l.widths, func(i int) bool { return canShrink(i) && columns[i].Kind == BarColumn })
		if index < 0 {
			index = l.findWidestColumn(l.widths, canShrink)
		}
		l.widths[index]--
	}
	return l
}

// computeRowWidth returns the width of the inRow columns at widths, with their gaps.
func (l tableLayout) computeRowWidth(widths []int) int {
	rowWidth := -columnGap
	for i, width := range widths {
		if l.placements[i] == inRow {
			rowWidth += width + columnGap
		}
	}
	return rowWidth
}

// findWidestColumn returns the index of the widest inRow column for which isEligible is true, or -1.
func (l tableLayout) findWidestColumn(widths []int, isEligible func(index int) bool) int {
	widestIndex := -1
	for i, width := range widths {
		if l.placements[i] == inRow && isEligible(i) && (widestIndex < 0 || width > widths[widestIndex]) {
			widestIndex = i
		}
	}
	return widestIndex
}
