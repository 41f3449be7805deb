package csvio

import (
	"reflect"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
)

// parseRow parses r into record, and returns all validation errors.
func (t *table[T]) parseRow(r row, record *T) (parseErrors []error) {
	if err := t.checkCellStructure(r); err != nil {
		return []error{err}
	}
	if r.getCell(t.columns[0].index) == "" && !t.hasNumbers(r) {
		return []error{domain.NewValidationError(
			"%s has no %s and no figures; if it is a row of units or a remark, remove it",
			text.QuoteInput(r.text), t.columns[0].Spellings[0])}
	}
	return t.parseCells(r, record)
}

func (t *table[T]) parseCells(r row, record *T) (parseErrors []error) {
	for _, column := range t.columns {
		if err := column.parseCell(record, r.getCell(column.index), t.delimiter); err != nil {
			parseErrors = append(parseErrors, err)
		}
	}
	return parseErrors
}

func (f *Field[T]) parseCell(record *T, cell string, delimiter rune) error {
	if cell == "" {
		return domain.NewValidationError("%s is missing", f.Spellings[0])
	}
	if !f.IsNumeric {
		return f.Set(record, cell)
	}
	if delimiter == ';' && hasAmbiguousComma(cell) && f.Set(record, strings.Replace(cell, ",", "", 1)) == nil {
		return domain.NewValidationError("%s %s is ambiguous where the comma may be decimal; write it without one",
			f.Spellings[0], text.QuoteInput(cell))
	}
	if isAccountingZero(cell) && f.Set(record, "0") == nil {
		return nil
	}
	if roundedCell, isRounded := roundFloatError(cell); isRounded && f.Set(record, roundedCell) == nil {
		return nil
	}
	return f.Set(record, cell)
}

// checkCellStructure rejects a row whose division into cells is malformed or ambiguous.
func (t *table[T]) checkCellStructure(r row) error {
	switch {
	case r.isTooLong():
		return domain.ErrLineTooLong
	case r.cells == nil:
		return domain.NewValidationError(`a cell starts with a quote but does not end with one; write out a ditto ` +
			`mark's value, or quote the cell whole and double the quotes inside ("")`)
	case len(r.cells) == 1 && len(t.columns) > 1:
		return domain.NewValidationError(
			"%s is one cell, where the header has %d with %q between them; complete the row or remove it",
			text.QuoteInput(r.text), t.headingCount, t.delimiter)
	}
	if lineNumber, ok := t.findEnclosedRecord(r); ok {
		return domain.NewValidationError(`a quoted cell takes in line %d, which reads as a row of its own; `+
			`if the quotes are ditto marks, write out their values`, lineNumber)
	}
	if number, ok := t.findSplitNumber(r); ok {
		return domain.NewValidationError("%s could be two cells, or one number with a comma in it; "+
			"write the number without a comma or in quotes, or give column %d a heading",
			text.QuoteInput(number), t.headingCount+1)
	}
	if slices.ContainsFunc(r.cells[min(len(t.header.cells), len(r.cells)):], hasText) {
		return domain.NewValidationError(
			"the row has more cells than the header's %d; put quotes around a value that has %q in it",
			len(t.header.cells), t.delimiter)
	}
	return nil
}

// findSplitNumber finds a number with an unquoted comma, such as 0,75 or 1,000, that may have shifted a cell past
// the last heading. That is possible only if joining two cells gives a valid record that differs from the one in r.
func (t *table[T]) findSplitNumber(r row) (number string, found bool) {
	if t.delimiter != ',' || r.getCell(t.headingCount) == "" {
		return "", false
	}
	for i := range t.headingCount {
		leftCell, rightCell := r.cells[i], r.cells[i+1]
		if !domain.ResemblesNumber(leftCell) || strings.ContainsAny(leftCell, ".,%") || rightCell == "" ||
			!isDigit(rune(rightCell[0])) {
			continue
		}
		number = leftCell + "," + rightCell
		joinedRow := row{cells: slices.Concat(r.cells[:i], []string{number}, r.cells[i+2:])}
		var joinedRecord, separateRecord T
		if strings.Contains(r.text, number) && t.parseCells(joinedRow, &joinedRecord) == nil &&
			(t.parseCells(r, &separateRecord) != nil || !reflect.DeepEqual(joinedRecord, separateRecord)) {
			return number, true
		}
	}
	return "", false
}

// isEmptyRecord reports whether r is well formed and has no text in any column that the layout reads. Spreadsheets
// save such rows where a formula or a checkbox fills another column.
func (t *table[T]) isEmptyRecord(r row) bool {
	return !slices.ContainsFunc(t.columns, func(c *column[T]) bool { return r.getCell(c.index) != "" }) &&
		t.checkCellStructure(r) == nil
}

// findEnclosedRecord returns the line number of a record that two unintended quotes have enclosed in a cell of r.
// In a valid multi-line cell, at most the first or the last line resembles a record.
func (t *table[T]) findEnclosedRecord(r row) (lineNumber int, found bool) {
	firstLine, remainingLines, isMultiline := strings.Cut(r.text, "\n")
	if !isMultiline {
		return 0, false
	}
	lineNumber = r.line
	for line := range strings.Lines(remainingLines) {
		lineNumber++
		line, isInner := strings.CutSuffix(line, "\n")
		if (t.resemblesRecord(line) || t.resemblesRecord(strings.TrimSuffix(line, `"`))) &&
			(isInner || t.resemblesRecord(firstLine)) {
			return lineNumber, true
		}
	}
	return 0, false
}

// resemblesRecord reports whether line parses as a record with quotes as literal text. A complete row with a ditto
// mark matches even if its values are invalid.
func (t *table[T]) resemblesRecord(line string) bool {
	delimiter := string(t.delimiter)
	if strings.Count(line, delimiter) < len(t.columns)-1 {
		return false
	}
	r := row{cells: strings.Split(line, delimiter)}
	isDitto := func(cell string) bool { return strings.TrimSpace(cell) == `"` }
	if len(r.cells) >= t.headingCount && slices.ContainsFunc(r.cells, isDitto) {
		return true
	}
	return t.parseRow(r, new(T)) == nil
}

// hasNumbers reports whether r is a record, valid or not, as opposed to a title or other text.
func (t *table[T]) hasNumbers(r row) bool {
	for _, column := range t.columns {
		if column.IsNumeric && domain.ResemblesNumber(r.getCell(column.index)) {
			return true
		}
	}
	return r.cells == nil || r.isTooLong() || strings.Contains(r.text, "\n")
}
