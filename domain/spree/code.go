package spree

import (
	"strings"
	"time"

	"heist/domain"
	"heist/domain/text"
)

// MaxCodeLength is the maximum length of a code without its variant, in characters.
const MaxCodeLength = 40

const variantSeparator = "+"

// A Code is the lowercase string that determines a deal. It may end in +VARIANT.
type Code string

// ParseCode parses input as a code, ignoring letter case.
func ParseCode(input string) (Code, error) {
	input = strings.TrimSpace(input)
	base, suffix, hasVariant := strings.Cut(input, variantSeparator)
	if base == "" || len(base) > MaxCodeLength || strings.ContainsFunc(base, isInvalidCodeRune) {
		return "", domain.NewValidationError("a code must be 1 to %d ASCII letters, digits and dashes, not %s",
			MaxCodeLength, text.QuoteInput(input))
	}
	code := Code(strings.ToLower(base))
	if !hasVariant {
		return code, nil
	}
	variant, err := domain.ParseChoice("the variant", suffix, ListVariants())
	if err != nil {
		return "", err
	}
	return code.AppendVariant(variant), nil
}

// AppendVariant returns the code of variant that is based on the plain code c.
func (c Code) AppendVariant(variant Variant) Code { return c + variantSeparator + Code(variant) }

// GetVariant returns the variant of c, which is empty for a plain code.
func (c Code) GetVariant() Variant {
	_, variant, _ := strings.Cut(string(c), variantSeparator)
	return Variant(variant)
}

func isInvalidCodeRune(r rune) bool {
	return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-')
}

// A Day is a calendar date, as the number of days since 1970-01-01.
type Day int

const secondsPerDay = 24 * 60 * 60

// NewDay returns the calendar date of t in t's own time zone.
func NewDay(t time.Time) Day {
	year, month, day := t.Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// ToTime returns midnight UTC at the start of d.
func (d Day) ToTime() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// formatDateCode returns d as a code of the form YYYY-MM-DD.
func (d Day) formatDateCode() Code { return Code(d.ToTime().Format(time.DateOnly)) }

// FormatDailyCode returns the code of the daily of d, such as 2027-01-08+heat.
func (d Day) FormatDailyCode() Code { return d.formatDateCode().AppendVariant(d.GetVariant()) }

// GetStreakCutoff returns the earliest day on which a streak can end and still be current on day d. That is the
// previous day, because the daily of d can still be played.
func (d Day) GetStreakCutoff() Day { return d - 1 }

// ParseDay returns the date that c encodes as YYYY-MM-DD, or false if c is any other code.
func (c Code) ParseDay() (Day, bool) {
	date, err := time.Parse(time.DateOnly, string(c))
	if err != nil || date.Year() < 1 {
		return 0, false
	}
	return NewDay(date), true
}

// ParseDailyDay returns the day whose daily is c. It returns false for any other code, including a bare date and a date
// with another weekday's variant.
func (c Code) ParseDailyDay() (Day, bool) {
	base, _, _ := strings.Cut(string(c), variantSeparator)
	day, isDate := Code(base).ParseDay()
	if !isDate || c != day.FormatDailyCode() {
		return 0, false
	}
	return day, true
}
