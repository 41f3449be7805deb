package csvio

import (
	"math"
	"strconv"
	"strings"
)

// isAccountingZero reports whether cell is a single dash, which is how an accounting format displays 0.
func isAccountingZero(cell string) bool { return cell == "-" || cell == "–" || cell == "—" }

// hasAmbiguousComma reports whether cell has the form of 1,200, which is also 1.2 with a decimal comma.
func hasAmbiguousComma(cell string) bool {
	return len(cell) > 4 && cell[0] != '0' && strings.IndexByte(cell, ',') == len(cell)-4
}

// roundFloatError removes floating-point error from a long number such as 1.2000000000000002.
func roundFloatError(cell string) (roundedCell string, isRounded bool) {
	const minLength, significantDigits = len("1.20000000000001"), 12
	if len(cell) < minLength {
		return "", false
	}
	digits, isPercent := strings.CutSuffix(cell, "%")
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(digits), ",", ".", 1), 64)
	if err != nil {
		return "", false
	}
	if math.Abs(value) < math.Pow10(-significantDigits) { // the residue of a subtraction whose exact result is 0
		value = 0
	}
	roundedCell = strconv.FormatFloat(value, 'g', significantDigits, 64)
	if isPercent {
		roundedCell += "%"
	}
	return roundedCell, true
}

// decimalMarks are the supported decimal separators.
const decimalMarks = ".,"

// parseCellNumber parses cell, regardless of any field's range, with decimalMark as the decimal separator. The other
// mark is a thousands separator where its position allows.
func parseCellNumber(cell string, decimalMark byte) (value float64, decimalCount int, ok bool) {
	if isAccountingZero(cell) {
		return 0, 0, true
	}
	if len(cell) <= 3 { // too short for grouping, and the usual case
		if value, err := strconv.Atoi(cell); err == nil {
			return float64(value), 0, true
		}
	}
	cell = strings.Map(func(r rune) rune {
		if strings.ContainsRune("%*_' \u00a0\u202f", r) {
			return -1
		}
		return r
	}, cell)
	numberText, fractionDigits := cell, ""
	if index := strings.LastIndexAny(cell, decimalMarks); index >= 0 {
		isGrouping := len(cell)-index == 4 && cell[0] != '0' && strings.IndexByte(cell, decimalMark) < 0
		if !isGrouping {
			numberText, fractionDigits = cell[:index], cell[index+1:]
		}
	}
	numberText = strings.ReplaceAll(strings.ReplaceAll(numberText, ",", ""), ".", "")
	if fractionDigits != "" {
		numberText += "." + fractionDigits
	}
	value, err := strconv.ParseFloat(numberText, 64)
	return value, len(fractionDigits), err == nil
}
