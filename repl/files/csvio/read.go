package csvio

import (
	"context"
	"io"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/files"
)

// Read parses source in constant memory, and calls visit with each entry and its line number, in order, until it
// returns false. It returns notes about skipped lines, each a phrase to print after the file's name. One invalid row
// fails the whole file, so after an error the caller must discard the entries.
func (l Layout[T]) Read(
	ctx context.Context, source *files.Text, progress domain.ProgressFunc, visit func(entry T, line int) bool,
) (notes []string, err error) {
	filePrefix, err := io.ReadAll(io.LimitReader(source.NewReader(), maxRowBytes))
	if err != nil {
		return nil, err
	}
	firstTable, titleLines, err := l.findTable(string(filePrefix))
	if err != nil {
		return nil, err
	}
	r := &tableReader[T]{table: firstTable, layout: l, source: source, visit: visit}
	if err := r.checkRowCount(ctx); err != nil {
		return nil, err
	}
	if err := r.readBody(ctx, progress); err != nil {
		return nil, err
	}
	return slices.Concat(
		titleLines.FormatNotes("above the header"),
		r.skippedText.FormatNotes("outside the table"),
		r.skippedTotals.FormatNotes("of totals"),
	), nil
}

// A tableReader reads the rows under the first header, which may form several tables.
type tableReader[T any] struct {
	*table[T] // the current table
	// deferredRows are the rows whose classification depends on whether the table ends after them.
	deferredRows []deferredRow

	layout     Layout[T]
	source     *files.Text
	visit      func(entry T, line int) bool
	isStopped  bool
	entry      T // reused, so that no row allocates one
	entryCount int

	skippedText, skippedTotals files.SkippedLines
	lineErrors                 domain.LineErrors
}

type deferredRow struct {
	row
	isOutsideMarkup bool
}

// scanBody calls visit with each row under the current header, which must be the file's first, until visit returns an
// error, r.isStopped is set or r.lineErrors is full.
func (r *tableReader[T]) scanBody(ctx context.Context, visit func(row) error) error {
	body := r.source.NewReader()
	if _, err := io.CopyN(io.Discard, body, int64(r.header.endOffset)); err != nil {
		return err
	}
	for bodyRow, err := range scanRows(body, r.delimiter, r.header.line+strings.Count(r.header.text, "\n")+1) {
		if err != nil {
			return err
		}
		if err := visit(bodyRow); err != nil {
			return err
		}
		if ctx.Err() != nil || r.isStopped || r.lineErrors.IsFull() {
			break
		}
	}
	return ctx.Err()
}

// checkRowCount rejects a file with too many records before any value is parsed.
func (r *tableReader[T]) checkRowCount(ctx context.Context) error {
	if r.source.LineCount-r.header.line <= domain.MaxRecords+1 {
		return nil
	}
	rowCount := 0
	return r.scanBody(ctx, func(bodyRow row) error {
		if !r.isMarkup(bodyRow) && !r.isEmptyRecord(bodyRow) && r.getAggregateKind(bodyRow) == aggregateNone {
			rowCount++
		}
		if rowCount > domain.MaxRecords {
			return domain.ErrTooManyRecords
		}
		return nil
	})
}

func (r *tableReader[T]) readBody(ctx context.Context, progress domain.ProgressFunc) error {
	rowCount := 0
	err := r.scanBody(ctx, func(bodyRow row) error {
		if rowCount++; rowCount%4096 == 0 {
			progress(int64(bodyRow.line), int64(r.source.LineCount))
		}
		return r.processRow(bodyRow)
	})
	if err != nil {
		return err
	}
	r.endTable(false)
	if r.entryCount > domain.MaxRecords {
		return domain.ErrTooManyRecords
	}
	return r.lineErrors.Err()
}

// isMarkup reports whether bodyRow is a Markdown delimiter row, a code fence or a repeat of the header.
func (r *tableReader[T]) isMarkup(bodyRow row) bool {
	return isDelimiterRow(bodyRow) || files.IsCodeFence(bodyRow.text) || slices.Equal(bodyRow.cells, r.header.cells)
}

// isDelimiterRow reports whether r is the delimiter row under a Markdown header, as in |---|--:|.
func isDelimiterRow(r row) bool {
	// This runs for every row, and strings.Trim would build its character set each time.
	isContent := func(c rune) bool { return c != '-' && c != ':' && c != '+' && c != '=' && c != '|' && c != ' ' }
	return !strings.ContainsFunc(r.text, isContent) && strings.Contains(r.text, "-")
}

// removeEmphasis removes Markdown's markers for bold, italics and code from around whole cells.
func removeEmphasis(cells []string) {
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		for _, marker := range []string{"**", "*", "`"} {
			innerText, hasPrefix := strings.CutPrefix(cell, marker)
			if hasPrefix && len(innerText) > len(marker) && strings.HasSuffix(innerText, marker) {
				cell = strings.TrimSuffix(innerText, marker)
			}
		}
		cells[i] = cell
	}
}

// processRow classifies bodyRow. An error stops the read.
func (r *tableReader[T]) processRow(bodyRow row) error {
	if r.hasDelimiterRow && r.delimiter == '|' {
		removeEmphasis(bodyRow.cells)
	}
	if r.getAggregateKind(bodyRow) == aggregateNone && r.parseRow(bodyRow, &r.entry) == nil {
		entry := r.entry
		r.flushDeferredRows(len(r.deferredRows))
		r.emitEntry(entry, bodyRow)
		return nil
	}
	switch {
	case isDelimiterRow(bodyRow):
		r.hasDelimiterRow = true
	case files.IsCodeFence(bodyRow.text):
		r.hasClosingFence = true
	case slices.Equal(bodyRow.cells, r.header.cells):
		return r.startTable(r.layout.newTable(r.header, r.delimiter))
	case r.hasNumbers(bodyRow):
		r.deferRow(bodyRow)
	default:
		if nextTable := r.layout.newTable(bodyRow, r.delimiter); nextTable.hasRecognizedHeader() {
			return r.startTable(nextTable)
		}
		if !r.isEmptyRecord(bodyRow) {
			r.deferRow(bodyRow)
		}
	}
	return nil
}

func (r *tableReader[T]) startTable(nextTable *table[T]) error {
	if nextTable.missingNames != nil {
		return domain.NewValidationError(
			"line %d: another table starts here, with no %s column; save each table as a file of its own",
			nextTable.header.line, text.JoinSeries(nextTable.missingNames, "or"))
	}
	r.endTable(true)
	r.table = nextTable
	return r.layout.checkHeader(nextTable)
}

func (r *tableReader[T]) emitEntry(entry T, sourceRow row) {
	r.accumulateRow(sourceRow)
	r.entryCount++
	r.isStopped = r.isStopped || r.entryCount > domain.MaxRecords || !r.visit(entry, sourceRow.line)
}

func (r *tableReader[T]) deferRow(bodyRow row) {
	bodyRow.cells = slices.Clone(bodyRow.cells)
	r.deferredRows = append(r.deferredRows,
		deferredRow{bodyRow, r.hasClosingFence || r.hasDelimiterRow && len(bodyRow.cells) == 1})
	if len(r.deferredRows) > maxTitleLines {
		r.flushDeferredRows(1)
	}
}

// flushDeferredRows treats the first rowCount deferred rows as records, valid or not.
func (r *tableReader[T]) flushDeferredRows(rowCount int) {
	for _, pendingRow := range r.deferredRows[:rowCount] {
		r.flushRow(pendingRow.row)
	}
	r.deferredRows = r.deferredRows[rowCount:]
}

func (r *tableReader[T]) flushRow(pendingRow row) {
	parseErrors := r.parseRow(pendingRow, &r.entry)
	if parseErrors == nil {
		r.emitEntry(r.entry, pendingRow)
		return
	}
	r.accumulateRow(pendingRow) // so that a correct total is not reported too
	for _, err := range parseErrors {
		r.lineErrors.Add(pendingRow.line, err)
	}
}

// endTable resolves the deferred rows, which are records, then totals, then text. Text is skipped only where it can
// be the next table's title, or is outside the markup.
func (r *tableReader[T]) endTable(hasNextTable bool) {
	endIndex := len(r.deferredRows)
	for ; endIndex > 0; endIndex-- {
		lastRow := r.deferredRows[endIndex-1]
		if !hasNextTable && !lastRow.isOutsideMarkup || r.hasNumbers(lastRow.row) {
			break
		}
	}
	for _, pendingRow := range r.deferredRows[endIndex:] {
		r.skippedText.Add(pendingRow.text)
	}
	r.deferredRows = r.deferredRows[:endIndex]
	for endIndex > 0 && r.getAggregateKind(r.deferredRows[endIndex-1].row) != aggregateNone {
		endIndex--
	}
	r.flushDeferredRows(endIndex)
	for _, pendingRow := range r.deferredRows {
		r.flushLabeledRow(pendingRow.row)
	}
	r.deferredRows = nil
}

// flushLabeledRow skips a row that is labeled as an aggregate, if its numbers match the rows above it.
func (r *tableReader[T]) flushLabeledRow(labeledRow row) {
	switch parseErrors := r.parseRow(labeledRow, &r.entry); {
	case r.isAggregateRow(labeledRow):
		r.skippedTotals.Add(labeledRow.text)
		r.hasTotalRow = true
	case parseErrors != nil && r.getAggregateKind(labeledRow).isSumOrMean():
		r.lineErrors.Add(labeledRow.line, domain.NewValidationError(
			"%s is neither a total that agrees with the rows above nor a valid row: %w",
			text.QuoteInput(labeledRow.text), parseErrors[0]))
	default:
		r.flushRow(labeledRow)
	}
}
