package listing

import (
	"slices"
	"strings"

	"heist/domain"
	"heist/repl/files/csvio"
	"heist/repl/output/render"
)

// WriteTable writes rows as a table, and returns their count. It writes nothing if there are none.
func (l Listing[T]) WriteTable(writer *render.Writer, rows domain.Rows[T]) (rowCount int64) {
	tableColumns := slices.DeleteFunc(slices.Clone(l), func(c Column[T]) bool { return c.formatCell == nil })
	headings := make([]render.Column, len(tableColumns))
	for i, column := range tableColumns {
		headings[i] = column.heading
	}
	table, cells := render.NewTable(writer, headings), make([]string, len(tableColumns))
	defer table.Close()
	writer.RecordError(rows(func(row T) bool {
		for i := range tableColumns {
			if cells[i] = tableColumns[i].formatCell(row); tableColumns[i].getStyle != nil {
				cells[i] = writer.ApplyStyle(tableColumns[i].getStyle(row), cells[i])
			}
		}
		rowCount++
		return table.AddRow(cells...)
	}))
	return rowCount
}

// WriteRows writes in-memory rows as a table, as WriteTable does.
func (l Listing[T]) WriteRows(writer *render.Writer, rows ...T) {
	l.WriteTable(writer, domain.NewRows(rows))
}

// GetSortKeys returns the keys of the columns that have one.
func (l Listing[T]) GetSortKeys() (keys []string) {
	for _, column := range l {
		if column.key != "" {
			keys = append(keys, column.key)
		}
	}
	return keys
}

func (c *Column[T]) isInCSV() bool { return c.key != "" && c.formatCSVCell != nil }

// GetCSVHeader returns the first row of the CSV.
func (l Listing[T]) GetCSVHeader() (header []string) {
	for _, column := range l {
		if column.isInCSV() {
			header = append(header, column.key)
		}
	}
	return header
}

// AppendCSVCells appends the CSV cells of row to cells.
func (l Listing[T]) AppendCSVCells(cells []string, row T) []string {
	for i := range l {
		if l[i].isInCSV() {
			cells = append(cells, l[i].formatCSVCell(row))
		}
	}
	return cells
}

// A CSVTable is the header and rows of a CSV export. The cells of a row are overwritten by the next row.
type CSVTable struct {
	Header []string
	Rows   domain.Rows[[]string]
}

// BuildCSVTable returns rows as a CSVTable.
func (l Listing[T]) BuildCSVTable(rows domain.Rows[T]) CSVTable {
	var cells []string
	return CSVTable{l.GetCSVHeader(), rows.MapRows(func(row T) []string {
		cells = l.AppendCSVCells(cells[:0], row)
		return cells
	})}
}

// BuildImportLayout returns the columns that have a parser. It is not a method, since that would instantiate the CSV
// reader for every row type.
func BuildImportLayout[T any](l Listing[T]) (layout csvio.Layout[T]) {
	for _, column := range l {
		if column.importField.Set != nil {
			layout = append(layout, column.importField)
		}
	}
	return layout
}

// FormatRow returns the CSV columns of row on one line: the first value, then the others with their keys.
func (l Listing[T]) FormatRow(row T) string {
	var parts []string
	for _, column := range l {
		switch {
		case !column.isInCSV():
		case parts == nil:
			parts = append(parts, column.formatCell(row))
		default:
			parts = append(parts, column.key+" "+column.formatCell(row))
		}
	}
	return parts[0] + ": " + strings.Join(parts[1:], ", ")
}

// FormatDifferences returns the key and both values of each CSV column that differs between before and after.
func (l Listing[T]) FormatDifferences(before, after T) string {
	var parts []string
	for _, column := range l {
		if column.isInCSV() && column.formatCell(before) != column.formatCell(after) {
			parts = append(parts, column.key+" "+column.formatCell(before)+" -> "+column.formatCell(after))
		}
	}
	return strings.Join(parts, ", ")
}
