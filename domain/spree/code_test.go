package spree

import (
	"strings"
	"testing"
	"time"

	"heist/domain"
)

func TestParseCodeNormalizesAndValidates(t *testing.T) {
	longestCode := strings.Repeat("x", 40)
	for input, expected := range map[string]Code{
		"Friday-Club": "friday-club", " 2027-01-02 ": "2027-01-02", "--": "--", longestCode: Code(longestCode),
	} {
		if actual, err := ParseCode(input); actual != expected || err != nil {
			t.Errorf("ParseCode(%q) = %q, %v; expected %q", input, actual, err, expected)
		}
	}
	for _, input := range []string{"", " ", "a b", "a_b", "café", "\u212a", longestCode + "x"} {
		if actual, err := ParseCode(input); !domain.IsValidationError(err) {
			t.Errorf("ParseCode(%q) = %q, %v; expected a validation error", input, actual, err)
		}
	}
}

func TestDayRoundTripsThroughDateCode(t *testing.T) {
	for code, expected := range map[Code]Day{"1969-12-31": -1, "1970-01-01": 0, "2028-02-29": 21_243} {
		if day, isDate := code.ParseDay(); !isDate || day != expected || day.formatDateCode() != code {
			t.Errorf("%s is day %d, %t; expected %d", code, day, isDate, expected)
		}
	}
	for _, code := range []Code{"", "friday", "2027-1-2", "2027-01-02-b", "20270102", "2027-02-29", "0000-01-01"} {
		if day, isDate := code.ParseDay(); isDate {
			t.Errorf("ParseDay(%q) = %d, true; expected false", code, day)
		}
	}
}

func TestNewDayUsesTheLocalDate(t *testing.T) {
	instant := time.Date(2027, 1, 8, 11, 0, 0, 0, time.UTC)
	for offsetHours, expected := range map[int]Code{-12: "2027-01-07", 0: "2027-01-08", 14: "2027-01-09"} {
		if actual := NewDay(instant.In(time.FixedZone("", offsetHours*3600))).formatDateCode(); actual != expected {
			t.Errorf("at UTC%+d: got %s, expected %s", offsetHours, actual, expected)
		}
	}
}
