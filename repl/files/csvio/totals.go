package csvio

import (
	"math"
	"slices"
	"strings"
)

// An aggregateKind is the aggregate function that a row's label names.
type aggregateKind int

const (
	aggregateNone aggregateKind = iota
	aggregateSum
	aggregateMean
	// The following kinds apply only below a total row, because Max is also a name.
	aggregateCount
	aggregateMax
	aggregateMin
)

func (k aggregateKind) isSumOrMean() bool { return k == aggregateSum || k == aggregateMean }

// parseAggregateLabel parses a label such as "Grand Totals" or "Sum of skill". Every word must be a known label word,
// so that "Mean Joe" is a name.
func parseAggregateLabel(label string) (kind aggregateKind) {
	for word := range strings.FieldsFuncSeq(trimParenthetical(label),
		func(r rune) bool { return r == ' ' || r == '-' || r == '_' || r == '\u00a0' }) {
		letters, ok := appendASCIILetters(make([]byte, 0, len("grandtotals")), word)
		switch string(letters) {
		case "total", "totals", "grandtotal", "subtotal", "subtotals", "sum", "sums", "combined", "overall":
			kind = max(kind, aggregateSum)
		case "average", "averages", "avg", "mean":
			kind = max(kind, aggregateMean)
		case "count":
			kind = aggregateCount
		case "max", "maximum", "highest":
			kind = aggregateMax
		case "min", "minimum", "lowest":
			kind = aggregateMin
		case "all", "crew", "final", "for", "grand", "level", "members", "of", "operatives", "result", "score",
			"scores", "skill", "skills", "sub", "team", "the":
		default:
			if !ok || len(letters) > 0 {
				return aggregateNone
			}
		}
	}
	return kind
}

// getAggregateKind parses the label of r: its name or, if that is empty, its first non-empty cell.
func (t *table[T]) getAggregateKind(r row) aggregateKind {
	label := r.getCell(t.columns[0].index)
	for index := 0; label == "" && index < len(r.cells); index++ {
		label = r.getCell(index)
	}
	return parseAggregateLabel(label)
}

// relativeTolerance is the allowed floating-point error between two sums of the same numbers.
const relativeTolerance = 1e-10

type columnTotals struct{ sum, minimum, maximum float64 }

// accumulateRow adds the numbers in r to the totals of the columns.
func (t *table[T]) accumulateRow(r row) {
	t.rowCount++
	for _, column := range t.columns {
		for markIndex := 0; column.IsNumeric && markIndex < len(decimalMarks); markIndex++ {
			if value, _, ok := parseCellNumber(r.getCell(column.index), decimalMarks[markIndex]); ok {
				totals := &column.totals[markIndex]
				if t.rowCount == 1 {
					totals.minimum = value
				}
				totals.sum += value
				totals.minimum, totals.maximum = min(totals.minimum, value), max(totals.maximum, value)
			}
		}
	}
}

// matchesAggregate reports whether cell equals the aggregate of the given kind over the rowCount rows of c. Only a mean
// or a number with decimals may be rounded.
func (c *column[T]) matchesAggregate(cell string, kind aggregateKind, rowCount float64) bool {
	for markIndex, totals := range c.totals {
		exactValue := [...]float64{
			aggregateSum: totals.sum, aggregateMean: totals.sum / rowCount, aggregateCount: rowCount,
			aggregateMax: totals.maximum, aggregateMin: totals.minimum,
		}[kind]
		value, decimalCount, ok := parseCellNumber(cell, decimalMarks[markIndex])
		tolerance := exactValue * relativeTolerance
		if kind == aggregateMean || decimalCount > 0 {
			tolerance += math.Pow10(-decimalCount) / 2
		}
		if ok && rowCount > 0 && math.Abs(value-exactValue) <= tolerance {
			return true
		}
	}
	return false
}

// isAggregateRow reports whether the numbers in the labeled row r match the totals. The test is stricter for a row that
// is also a valid record.
func (t *table[T]) isAggregateRow(r row) bool {
	kind := t.getAggregateKind(r)
	var matches []bool
	for _, column := range t.columns {
		if column.IsNumeric {
			matches = append(matches, column.matchesAggregate(r.getCell(column.index), kind, float64(t.rowCount)))
		}
	}
	switch hasTextBesidesName := len(t.columns)-len(matches) > 1; {
	case !kind.isSumOrMean() && !t.hasTotalRow || t.checkCellStructure(r) != nil || !slices.Contains(matches, true):
		return false
	case t.parseRow(r, new(T)) != nil:
		return true
	case hasTextBesidesName || t.hasExplicitlyQuotedName(r):
		return false
	}
	return matches[0] && (t.rowCount > 1 || !slices.Contains(matches, false))
}

// hasExplicitlyQuotedName reports whether the name in r is quoted although the header is not. Writer marks an entry
// named Total in that way.
func (t *table[T]) hasExplicitlyQuotedName(r row) bool {
	return !strings.Contains(t.header.text, `"`) &&
		strings.Contains(r.text, string(appendQuotedCell(nil, r.getCell(t.columns[0].index))))
}
