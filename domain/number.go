package domain

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"heist/domain/text"
)

// A Range is the inclusive range of integers that one field allows.
type Range[N ~int | ~int64] struct {
	Field    string
	Min, Max N
}

// Parse parses an integer in any common notation: 1,000,000, 1_000_000, 1e6 or 50.0.
func (r Range[N]) Parse(input string) (N, error) {
	if n, err := strconv.Atoi(input); err == nil && r.contains(int64(n)) {
		return N(n), nil
	}
	input = strings.TrimSpace(input)
	normalizedInput := normalizeNumber(input)
	decimalValue, isDecimal := ParseDecimal(normalizedInput, 0)
	groupedValue, isGrouped := parseGroupedDigits(normalizedInput)
	_, afterComma, _ := strings.Cut(normalizedInput, ",")
	switch {
	case isGrouped && r.contains(groupedValue) && isDecimal && strings.Contains(normalizedInput, "."):
		return 0, NewValidationError("%s %s is ambiguous: write %d or %d", r.Field, text.QuoteInput(input),
			decimalValue, groupedValue)
	case isGrouped && r.contains(groupedValue):
		return N(groupedValue), nil
	case isDecimal && r.contains(decimalValue) && len(afterComma) < 3:
		// The length check rejects "1000,000", which lacks a separator and does not mean 1000.000.
		return N(decimalValue), nil
	}
	return 0, r.NewError(input)
}

// NewError returns the validation error for an input outside the range.
func (r Range[N]) NewError(input string) error {
	return NewValidationError("%s must be a whole number from %s to %s, not %s",
		r.Field, text.FormatInteger(r.Min), text.FormatInteger(r.Max), text.QuoteInput(input))
}

func (r Range[N]) contains(n int64) bool { return int64(r.Min) <= n && n <= int64(r.Max) }

// normalizeNumber converts full-width digits, the Unicode minus sign and non-breaking spaces to ASCII.
func normalizeNumber(input string) string {
	input = strings.TrimSpace(input)
	if !strings.ContainsFunc(input, func(r rune) bool { return r > unicode.MaxASCII }) {
		return input
	}
	return strings.Map(func(r rune) rune {
		switch r {
		case '\u2212':
			return '-'
		case '\u00a0', '\u202f':
			return ' '
		}
		return r
	}, width.Fold.String(input))
}

// getGroupedPattern compiles its pattern on first use, to reduce start-up time.
var getGroupedPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([+-]?[1-9]\d{0,2})(?:((?:[,_ ']\d{3})+)(?:\.0+)?|((?:[. ]\d{3})+)(?:,0+)?)$`)
})

// parseGroupedDigits parses an integer with thousands separators.
func parseGroupedDigits(input string) (int64, bool) {
	submatches := getGroupedPattern().FindStringSubmatch(input)
	if submatches == nil {
		return 0, false
	}
	groups := strings.FieldsFunc(submatches[2]+submatches[3], func(r rune) bool { return !unicode.IsDigit(r) })
	n, err := strconv.ParseInt(submatches[1]+strings.Join(groups, ""), 10, 64)
	return n, err == nil
}

// ParseDecimal parses input as a number with a decimal point or comma, exactly, in units of 10^-decimalPlaces. It fails
// if that would need rounding.
func ParseDecimal(input string, decimalPlaces int) (int64, bool) {
	sign, rest := cutSign(normalizeNumber(input))
	integerDigits, rest := cutDigits(rest)
	var fractionDigits string
	if strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ",") {
		fractionDigits, rest = cutDigits(rest[1:])
	}
	exponent, ok := parseExponent(rest)
	digits, shift := integerDigits+fractionDigits, decimalPlaces-len(fractionDigits)+exponent
	if !ok || digits == "" {
		return 0, false
	}
	significantDigits := strings.TrimRight(digits, "0")
	if significantDigits == "" {
		return 0, true
	}
	if shift += len(digits) - len(significantDigits); shift < 0 {
		return 0, false
	}
	n, err := strconv.ParseInt(sign+significantDigits+strings.Repeat("0", shift), 10, 64)
	return n, err == nil
}

// parseExponent parses a suffix such as e-3. It returns 0 for an empty input.
func parseExponent(input string) (int, bool) {
	if input == "" {
		return 0, true
	}
	_, digits := cutSign(input[1:])
	exponent, err := strconv.Atoi(input[1:])
	return exponent, (input[0] == 'e' || input[0] == 'E') && err == nil && len(digits) <= 3
}

func cutSign(input string) (sign, rest string) {
	if strings.HasPrefix(input, "+") || strings.HasPrefix(input, "-") {
		return input[:1], input[1:]
	}
	return "", input
}

func cutDigits(input string) (digits, rest string) {
	rest = strings.TrimLeft(input, "0123456789")
	return input[:len(input)-len(rest)], rest
}

// TrimPercent removes a trailing percent sign from input. If there is none, it rejects a number between 0 and 1 as
// ambiguous: 0.25 could mean 25% or 0.25%. field is the name of the value in the error message.
func TrimPercent(field, input string) (string, error) {
	input = strings.TrimSpace(input)
	if number, ok := strings.CutSuffix(input, "%"); ok {
		return strings.TrimSpace(number), nil
	}
	if !strings.ContainsAny(input, ".,") {
		return input, nil
	}
	if n, ok := ParseDecimal(input, 6); ok && 0 < n && n < 1e6 {
		percent := strconv.FormatFloat(float64(n)/1e4, 'f', -1, 64)
		return "", NewValidationError("%s %s is ambiguous: for %s%% write %[3]s or %[3]s%% (0 to 100)",
			field, text.QuoteInput(input), percent)
	}
	return input, nil
}

// ResemblesNumber reports whether word starts like a number, whether or not it is a valid one.
func ResemblesNumber(word string) bool {
	digits := strings.TrimLeft(normalizeNumber(word), "+-.,")
	switch digits {
	case "NaN", "nan", "NAN", "Inf", "inf", "INF", "Infinity", "infinity":
		return true
	}
	return digits != "" && '0' <= digits[0] && digits[0] <= '9'
}
