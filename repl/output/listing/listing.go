// Package listing declares the columns of a row type once, for its table, CSV export and import, and sorting.
package listing

import (
	"fmt"
	"strconv"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/files/csvio"
	"heist/repl/output/render"
)

// A Listing is the columns of row type T, in order.
type Listing[T any] []Column[T]

// A Column is in the table if it has formatCell, and in the CSV if it has key and formatCSVCell.
type Column[T any] struct {
	heading    render.Column
	formatCell func(T) string
	getStyle   func(T) render.Style

	key           string
	formatCSVCell func(T) string
	importField   csvio.Field[T]
}

// NewTextColumn returns a left-aligned column that never wraps.
func NewTextColumn[T any](title string, format func(T) string) Column[T] {
	return Column[T]{heading: render.Column{Title: title}, formatCell: format}
}

// NewRightAlignedColumn returns a right-aligned column.
func NewRightAlignedColumn[T any](title string, format func(T) string) Column[T] {
	return NewTextColumn(title, format).withKind(render.NumberColumn)
}

// NewWrappingColumn returns a column that wraps on a narrow terminal.
func NewWrappingColumn[T any](title string, format func(T) string) Column[T] {
	return NewTextColumn(title, format).withKind(render.WrappingColumn)
}

// NewBarColumn returns a column of bars, in which maxValue has maxWidth terminal columns.
func NewBarColumn[T any](getValue func(T) int64, maxValue int64, maxWidth int) Column[T] {
	return NewTextColumn("", func(row T) string { return render.FormatBar(getValue(row), maxValue, maxWidth) }).
		withKind(render.BarColumn)
}

// NewNameColumn returns a wrapping column whose CSV cells are escaped, so that a spreadsheet reads them as text.
func NewNameColumn[T any](title string, getName func(T) domain.Name) Column[T] {
	column := NewWrappingColumn(title, func(row T) string { return string(getName(row)) })
	column.formatCSVCell = func(row T) string { return csvio.EscapeFormula(string(getName(row))) }
	return column
}

// NewCountColumn returns a column of integers, with thousands separators in the table only.
func NewCountColumn[T any, N ~int | ~int64](title string, getNumber func(T) N) Column[T] {
	column := NewRightAlignedColumn(title, func(row T) string { return text.FormatInteger(getNumber(row)) })
	column.formatCSVCell = func(row T) string { return FormatInteger(getNumber(row)) }
	return column
}

// NewIntegerColumn returns a column of integers without separators, for values that users enter in commands.
func NewIntegerColumn[T any, N ~int | ~int64](title string, getNumber func(T) N) Column[T] {
	return NewRightAlignedColumn(title, func(row T) string { return FormatInteger(getNumber(row)) })
}

// NewStringerColumn returns a right-aligned column of values formatted by their String method.
func NewStringerColumn[T any, V fmt.Stringer](title string, getValue func(T) V) Column[T] {
	return NewRightAlignedColumn(title, func(row T) string { return getValue(row).String() })
}

// NewMoneyColumn returns a column of cents. Its CSV cells are dollars with two decimals and no symbol.
func NewMoneyColumn[T any, C interface {
	~int64
	String() string
}](title string, getCents func(T) C) Column[T] {
	column := NewStringerColumn(title, getCents)
	column.formatCSVCell = func(row T) string { return strconv.FormatFloat(float64(getCents(row))/100, 'f', 2, 64) }
	return column
}

// FormatInteger formats n without separators.
func FormatInteger[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// FormatOptionalInteger formats *n without separators, or returns "" if n is nil.
func FormatOptionalInteger[N ~int | ~int64](n *N) string {
	if n == nil {
		return ""
	}
	return FormatInteger(*n)
}

func (c Column[T]) withKind(kind render.ColumnKind) Column[T] {
	c.heading.Kind = kind
	return c
}

// WithLowPriority lets the table omit the column on a narrow terminal.
func (c Column[T]) WithLowPriority() Column[T] {
	c.heading.IsOptional = true
	return c
}

// WithStyle applies getStyle to the column's table cells.
func (c Column[T]) WithStyle(getStyle func(T) render.Style) Column[T] {
	c.getStyle = getStyle
	return c
}

// WithKey sets the column's CSV header and its name for sorting.
func (c Column[T]) WithKey(key string) Column[T] {
	if c.key = key; c.formatCSVCell == nil {
		c.formatCSVCell = c.formatCell
	}
	return c
}

// WithCSVFormat sets a format for CSV cells that differs from the table's.
func (c Column[T]) WithCSVFormat(formatCSVCell func(T) string) Column[T] {
	c.formatCSVCell = formatCSVCell
	return c
}

// ExcludeFromCSV removes a column that has a key from the CSV.
func (c Column[T]) ExcludeFromCSV() Column[T] { return c.WithCSVFormat(nil) }

// ExcludeFromTable removes the column from the table.
func (c Column[T]) ExcludeFromTable() Column[T] {
	c.formatCell = nil
	return c
}

// NewCSVColumn returns a column that is only in the CSV.
func NewCSVColumn[T any](key string, formatCSVCell func(T) string) Column[T] {
	return Column[T]{key: key, formatCSVCell: formatCSVCell}
}

// WithParser returns c with an import field that stores the result of parse in *getField(row). headerAliases are the
// headers accepted besides the column's key, in lower case and with letters only.
func WithParser[T, V any](
	c Column[T], getField func(*T) *V, parse func(string) (V, error), headerAliases ...string,
) Column[T] {
	c.importField = csvio.Field[T]{
		Spellings: append([]string{c.key}, headerAliases...),
		IsNumeric: c.heading.Kind == render.NumberColumn,
		Set: func(record *T, cell string) (err error) {
			*getField(record), err = parse(cell)
			return err
		},
	}
	return c
}

// WithRowStyle applies getStyle to the table cells of every column.
func (l Listing[T]) WithRowStyle(getStyle func(T) render.Style) Listing[T] {
	styledColumns := make(Listing[T], len(l))
	for i, column := range l {
		styledColumns[i] = column.WithStyle(getStyle)
	}
	return styledColumns
}

// MapColumns returns the table columns of l for rows of type Outer, from which getInner extracts a T.
func MapColumns[Outer, T any](l Listing[T], getInner func(Outer) T) Listing[Outer] {
	outerColumns := make(Listing[Outer], len(l))
	for i, column := range l {
		formatCell := func(row Outer) string { return column.formatCell(getInner(row)) }
		outerColumns[i] = Column[Outer]{heading: column.heading, formatCell: formatCell}
	}
	return outerColumns
}
