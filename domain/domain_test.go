package domain_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/text"
)

var wideRange = domain.Range[int64]{Field: "n", Min: -1e12, Max: 1e12}

func TestRangeParsesCommonNumberFormats(t *testing.T) {
	for input, expected := range map[string]int64{
		"50": 50, " 50 ": 50, "+50": 50, "050": 50, "50.0": 50, "50,0": 50, "50.": 50, "５０": 50, "−5": -5,
		"1,000": 1000, "1,000.00": 1000, "1.000,00": 1000, "1 000": 1000, "1\u202f000": 1000, "1'000": 1000,
		"1,000,000": 1e6, "1_000_000": 1e6, "1.000.000": 1e6, "1e6": 1e6, "1.5E+3": 1500, "100e-2": 1, "0e999": 0,
	} {
		if actual, err := wideRange.Parse(input); actual != expected || err != nil {
			t.Errorf("Parse(%q) = %d, %v; expected %d", input, actual, err, expected)
		}
	}
}

func TestRangeErrorStatesBounds(t *testing.T) {
	skill := domain.Range[int]{Field: "skill", Min: 1, Max: 100}
	for _, input := range []string{
		"", "abc", "1,5", "1.5", "NaN", "Inf", "-5", "0", "101", "0x10", "1e", "1e-1", "1e999", "1,00,0", "1,000",
		"5 0", "1,0000", "0050,000", "25%", ".", "18446744073709551666",
	} {
		expected := fmt.Sprintf(`skill must be a whole number from 1 to 100, not "%s"`, input)
		if actual, err := skill.Parse(input); err == nil || err.Error() != expected {
			t.Errorf("Parse(%q) = %d, %v; expected %s", input, actual, err, expected)
		}
	}
}

func TestGroupedDecimalIsAmbiguousOnlyIfBothValuesAreInRange(t *testing.T) {
	if _, err := wideRange.Parse("2.000"); err == nil || !strings.Contains(err.Error(), "write 2 or 2000") {
		t.Errorf(`Parse("2.000"): error %v; expected one that contains "write 2 or 2000"`, err)
	}
	if actual, err := (domain.Range[int]{Max: 100}).Parse("2.000"); actual != 2 || err != nil {
		t.Errorf(`Parse("2.000") = %d, %v; expected 2`, actual, err)
	}
}

func TestFormattedIntegersRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Int64Range(wideRange.Min, wideRange.Max).Draw(t, "n")
		if actual, err := wideRange.Parse(text.FormatInteger(n)); actual != n || err != nil {
			t.Fatalf("Parse(%q) = %d, %v; expected %d", text.FormatInteger(n), actual, err, n)
		}
	})
}

func TestEquivalentNamesHaveEqualKeys(t *testing.T) {
	for _, pair := range [][2]domain.Name{
		{"Mr. Pink", "MR.  PINK"}, {"Zoë", "ZOE\u0308"}, {"Straße", "STRASSE"}, {"ΟΔΟΣ", "οδος"}, {"a\u00a0b", "A B"},
		{"Ann", "A\u00adnn\u200e"},
	} {
		if pair[0].ComputeKey() != pair[1].ComputeKey() {
			t.Errorf("%q have keys %q and %q, expected equal keys", pair, pair[0].ComputeKey(), pair[1].ComputeKey())
		}
	}
	if domain.Name("Zoe").ComputeKey() == domain.Name("Zoë").ComputeKey() {
		t.Error(`"Zoe" and "Zoë" have equal keys, expected different keys`)
	}
}

func TestParseNameValidatesInput(t *testing.T) {
	for _, name := range []string{strings.Repeat("李", 100), "👩‍👩‍👧", "O'Brien", "=1+1"} {
		if actual, err := domain.ParseName(" " + name + "\u200b "); string(actual) != name || err != nil {
			t.Errorf("ParseName(%q) = %q, %v; expected %[1]q", name, actual, err)
		}
	}
	for name, cause := range map[string]string{
		" \u200b": "blank", "\u2060": "blank", "\u3164": "blank", "\uffa0\u2800": "blank",
		strings.Repeat("x", 101): "limit of 100", "a\x1b[2Jb": "control", "a\tb": "control",
		"a\u009bb": "control", "a\u202eb": "control", "Zo\xeb": "UTF-8",
	} {
		_, err := domain.ParseName(name)
		if err == nil || !strings.Contains(err.Error(), cause) || !text.IsPrintable(err.Error()) {
			t.Errorf("ParseName(%q): %v; expected a printable error about %s", name, err, cause)
		}
	}
}

func TestFormatSuggestionOffersNearestCandidates(t *testing.T) {
	candidates := []string{"simulate", "team", "heist", "Mr. Pink"}
	for input, expected := range map[string]string{
		"smulate": "simulate", "TAEM": "team", "pink": "Mr. Pink", "sim": "simulate", "xyzzy": "",
	} {
		if expected != "" {
			expected = `; did you mean "` + expected + `"?`
		}
		if actual := text.FormatSuggestion(input, candidates); actual != expected {
			t.Errorf("FormatSuggestion(%q) = %q, expected %q", input, actual, expected)
		}
	}
}

func TestOddsNeverRoundToZeroOrCertainty(t *testing.T) {
	for odds, expected := range map[domain.Odds]string{
		{0, 21}: "0%", {1, 166650}: "<0.1%", {11, 21}: "52.4%", {166649, 166650}: ">99.9%", {21, 21}: "100%",
		{1e12 - 1, 1e12}: ">99.9%",
	} {
		if actual := odds.String(); actual != expected {
			t.Errorf("%d/%d = %s, expected %s", odds.WinCount, odds.OutcomeCount, actual, expected)
		}
	}
}

func FuzzParseNumberAndName(f *testing.F) {
	for _, seed := range []string{"1,000", "1e6", "-0,5", "1.000.000,0", "Zoë", "\x1b[2J", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		n, err := wideRange.Parse(input)
		if err == nil && (n < wideRange.Min || n > wideRange.Max || !domain.ResemblesNumber(input)) {
			t.Errorf("Parse(%q) = %d, expected an error", input, n)
		}
		if err != nil && !text.IsPrintable(err.Error()) {
			t.Errorf("error %q, expected a printable message", err)
		}
		if name, err := domain.ParseName(input); err == nil {
			if reparsedName, _ := domain.ParseName(string(name)); reparsedName != name || name.ComputeKey() == "" {
				t.Errorf("ParseName(%q) = %q, key %q; expected the same name and a non-empty key",
					name, reparsedName, name.ComputeKey())
			}
		}
	})
}
