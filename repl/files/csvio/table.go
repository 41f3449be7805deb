// Package csvio reads and writes CSV, including spreadsheet dialects and manually edited files.
package csvio

import (
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/files"
)

const (
	// maxTitleLines bounds the number of text lines above a header.
	maxTitleLines = 50
	delimiters    = ",;\t|"
)

// A Field is one column of a record.
type Field[T any] struct {
	// Spellings are the accepted headings, normalized by text.ExtractLetters, in order of precedence. The first is the
	// field's name.
	Spellings []string
	// Set parses a trimmed cell that is not empty. It may be called on a temporary record.
	Set func(record *T, cell string) error
	// IsNumeric marks a number, which a spreadsheet may have summed or reformatted.
	IsNumeric bool
}

// A Layout is the fields of one kind of record. The first is the record's name.
type Layout[T any] []Field[T]

// formatHeader returns the names of the fields, separated by commas.
func (l Layout[T]) formatHeader() string {
	names := make([]string, len(l))
	for i, field := range l {
		names[i] = field.Spellings[0]
	}
	return strings.Join(names, ",")
}

// A table maps the fields of a layout to the columns under one header, and accumulates their totals.
type table[T any] struct {
	header           row
	delimiter        rune
	columns          []*column[T] // in the order of the layout
	missingNames     []string     // the fields that have no column
	duplicateHeading string       // a field's heading that appears twice
	headingCount     int          // the number of columns up to the last with a heading

	rowCount                                      int // the number of accumulated rows
	hasTotalRow, hasDelimiterRow, hasClosingFence bool
}

// A column is a field and its cell index in a table's rows.
type column[T any] struct {
	Field[T]
	index  int
	totals [len(decimalMarks)]columnTotals // one for each way to read a number
}

// findTable returns the table of the first row of filePrefix that names every field, with any delimiter, and the lines
// above that row. The header's endOffset is relative to filePrefix.
func (l Layout[T]) findTable(filePrefix string) (_ *table[T], titleLines files.SkippedLines, _ error) {
	bestMatch, otherFormat := &table[T]{}, ""
	candidateDelimiters, offset, lineNumber := delimiters, 0, 0
	for line := range strings.Lines(filePrefix) {
		startOffset := offset
		offset, lineNumber = offset+len(line), lineNumber+1
		if delimiter, ok := parseSepDirective(line); ok {
			candidateDelimiters = delimiter + delimiters
			continue
		}
		if strings.Trim(line, delimiters+" \n") == "" || files.IsCodeFence(line) {
			continue
		}
		if titleLines.Count == 0 && files.IsJSON(filePrefix[startOffset:]) {
			return nil, titleLines, l.newNotCSVError("JSON")
		}
		candidateText := filePrefix[startOffset:min(len(filePrefix), startOffset+domain.MaxLineBytes)]
		for _, delimiter := range candidateDelimiters {
			for firstRow := range scanRows(strings.NewReader(candidateText), delimiter, lineNumber) {
				firstRow.endOffset += startOffset
				if candidate := l.newTable(firstRow, delimiter); len(candidate.columns) > len(bestMatch.columns) {
					bestMatch = candidate
				}
				break
			}
			if len(bestMatch.columns) == len(l) {
				return bestMatch, titleLines, l.checkHeader(bestMatch)
			}
		}
		if otherFormat == "" {
			otherFormat = l.detectOtherTableFormat(line)
		}
		if titleLines.Add(line); titleLines.Count == maxTitleLines {
			break
		}
	}
	if otherFormat != "" && !bestMatch.hasRecognizedHeader() {
		return nil, titleLines, l.newNotCSVError(otherFormat)
	}
	return nil, titleLines, l.checkHeader(bestMatch)
}

// parseSepDirective returns the delimiter that line declares, if it is an Excel directive such as sep=|.
func parseSepDirective(line string) (string, bool) {
	const prefix = "sep="
	line = strings.TrimPrefix(line, `"`)
	if len(line) <= len(prefix) || !strings.EqualFold(line[:len(prefix)], prefix) {
		return "", false
	}
	delimiter := line[len(prefix) : len(prefix)+1]
	return delimiter, strings.Contains(delimiters+":^~#*/!", delimiter)
}

// newTable returns an empty table that maps each field of the layout to the cell of header that names it.
func (l Layout[T]) newTable(header row, delimiter rune) *table[T] {
	header.cells = slices.Clone(header.cells)
	t := &table[T]{header: header, delimiter: delimiter}
	spellings := make([]string, len(header.cells))
	for i, cell := range header.cells {
		spellings[i] = text.ExtractLetters(trimParenthetical(cell))
		if hasText(cell) {
			t.headingCount = i + 1
		}
	}
	for _, field := range l {
		index := -1
		for i := 0; i < len(field.Spellings) && index < 0; i++ {
			index = slices.Index(spellings, field.Spellings[i])
		}
		if index < 0 {
			t.missingNames = append(t.missingNames, field.Spellings[0])
			continue
		}
		t.columns = append(t.columns, &column[T]{Field: field, index: index})
		if slices.Contains(spellings[index+1:], spellings[index]) {
			t.duplicateHeading = header.getCell(index)
		}
	}
	return t
}

// trimParenthetical removes a parenthesized suffix from label, as in "Skill (1 to 100)".
func trimParenthetical(label string) string {
	label, _, _ = strings.Cut(label, "(")
	return label
}

// hasRecognizedHeader reports whether t.header names at least two fields, and is therefore classified as a header.
func (t *table[T]) hasRecognizedHeader() bool { return len(t.columns) >= 2 }

// checkHeader rejects a table whose header does not name every field once.
func (l Layout[T]) checkHeader(t *table[T]) error {
	switch {
	case t.columns == nil:
		return domain.NewValidationError("no header row; put %s above the data, with commas, semicolons or tabs",
			l.formatHeader())
	case t.missingNames != nil:
		return domain.NewValidationError("line %d: the header has no %s column; add or rename one so that it has %s",
			t.header.line, text.JoinSeries(t.missingNames, "or"), l.formatHeader())
	case t.duplicateHeading != "":
		return domain.NewValidationError("line %d: two columns are headed %s; rename or remove one",
			t.header.line, text.QuoteInput(t.duplicateHeading))
	}
	return nil
}

// detectOtherTableFormat returns a description of the non-CSV table that line starts, or "".
func (l Layout[T]) detectOtherTableFormat(line string) string {
	line = line[:min(len(line), domain.MaxLineBytes)]
	switch {
	case strings.Contains(strings.ToLower(line), "<table"):
		return "an HTML or XML table"
	case !strings.ContainsAny(line, delimiters) &&
		l.newTable(row{cells: strings.Fields(line)}, ' ').missingNames == nil:
		return "a table lined up with spaces, as heist lists one"
	}
	return ""
}

func (l Layout[T]) newNotCSVError(formatName string) error {
	return domain.NewValidationError(
		"this is %s, not CSV; write it with `export FILE`, or save it with commas under the header %s",
		formatName, l.formatHeader())
}
