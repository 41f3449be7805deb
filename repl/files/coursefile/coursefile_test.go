package coursefile

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/hunt"
	"heist/domain/text"
)

func TestParseAcceptsTitlesAndSpreadsheetSyntax(t *testing.T) {
	expected := hunt.Course{
		{Color: "red", Value: 4, Place: "A nice park"},
		{Color: "blue", Value: -1000, Place: "Pier 3: the end, at last"},
	}
	const pierDescription = "Pier 3: the end, at last"
	for content, titleLineCount := range map[string]int{
		"Red:4:A nice park\nBlue:-1000:Pier 3: the end, at " +
			"last\n": 0,
		"\n  RED : 4 : A nice park \n\n\tblue:-1,000:" +
			pierDescription: 0,
		"My course\nColor:Value:Description\nRed:4.0:A nice park\nBlue:-1e3:" +
			pierDescription: 2,
		"Saved 2027-01-02 10:30:15\nRed:4:A nice park\nBlue:-1000:" +
			pierDescription: 1,
		"Created: 2024-01-02 10:30\nStart time: 9:30 pm\nBlue 2024 course\nRound: 2\nRed:4:A nice park\n" +
			"Blue:-1000:Pier 3: the end, at last": 4,
		"```text\nRed:4:A\u00a0nice park\nBlue:-1000:Pier 3: the end, at last\n```\n": 0,
		"[2024]\nRed:4:A nice park\nBlue:-1000:" + pierDescription:                    1,
		"Red:4:A nice park,,\n\"Blue:-1000:Pier 3: the end, at last\",,\n,,,\n::\n":   0,
	} {
		actual, notes, err := Parse(content)
		if !slices.Equal(actual, expected) || !hasSkippedLinesNote(notes, titleLineCount) || err != nil {
			t.Errorf("%q: actual %v, notes %v, %v; expected %v and %d skipped lines",
				content, actual, notes, err, expected, titleLineCount)
		}
	}
}

func hasSkippedLinesNote(notes []string, titleLineCount int) bool {
	if titleLineCount == 0 {
		return notes == nil
	}
	return len(notes) == 1 &&
		strings.HasPrefix(notes[0], "skipped "+text.FormatCount(titleLineCount, "line")+" above the first balloon: ")
}

func TestInvalidBalloonIsNotSkippedAsTitle(t *testing.T) {
	for line, expectedError := range map[string]string{
		"Grey:4:A park": `not "Grey"`, "Light Blue:4:A park": `not "Light Blue"`, "Red:four:A park": `not "four"`,
		"Red:1,5:A park": `not "1,5"`, "Red:1000001:A park": "to 1,000,000", "Red:4": "Color:Value:description",
		"Red 4 A park": "Color:Value:description", "Red:4:": "description is missing",
		"Red4:A park": "Color:Value:description", "Rde:4": "Color:Value:description", "Grey::A park": `not "Grey"`,
		"R3d:4:10 Downing Street":                           `not "R3d"`,
		"Red:4:A \x1b[2J park":                              `\x1b[2J`,
		"Red:4:" + strings.Repeat("x", domain.MaxLineBytes): "64 KiB",
	} {
		_, _, err := Parse("\n" + line + "\nBlue:1:A pond\n")
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), expectedError) {
			t.Errorf("%.30q: actual %v, expected line 2 and %s", line, err, expectedError)
		}
	}
}

func TestParseRejectsInvalidCourses(t *testing.T) {
	if _, _, err := Parse("Red:4:A park\nThe end\n"); err == nil || !strings.HasPrefix(err.Error(), "line 2") {
		t.Errorf("text below a balloon: error is %v, expected the prefix \"line 2\"", err)
	}
	if _, _, err := Parse("Only a title\n"); err == nil || !strings.HasPrefix(err.Error(), "no balloons") {
		t.Errorf("title only: error is %v, expected the prefix \"no balloons\"", err)
	}
	if _, _, err := Parse(`{"run":1,"game":"hunt"}`); err == nil || !strings.HasPrefix(err.Error(), "this is JSON") {
		t.Errorf("JSON: error is %v, expected the prefix \"this is JSON\"", err)
	}
	if _, _, err := Parse(strings.Repeat("red:1:x\n", domain.MaxRecords+1)); !errors.Is(err, domain.ErrTooManyRecords) {
		t.Errorf("MaxRecords+1 balloons: error is %v, expected %v", err, domain.ErrTooManyRecords)
	}
}

func TestParseKeepsTrailingPunctuation(t *testing.T) {
	if course, _, err := Parse("Red:4:A park;"); err != nil || course[0].Place != "A park;" {
		t.Errorf("actual %v, %v; expected the description %q", course, err, "A park;")
	}
}

func assertRoundTrip(t rapid.TB, course hunt.Course) {
	var file strings.Builder
	if err := Write(&file, course); err != nil {
		t.Fatal(err)
	}
	content := file.String()
	if actual, notes, err := Parse(content); !slices.Equal(actual, course) || notes != nil || err != nil {
		t.Fatalf("Parse(%q) = %v, %v, %v; expected %v", content, actual, notes, err, course)
	}
}

func TestWrittenCourseRoundTrips(t *testing.T) {
	fragmentGenerator := rapid.SampledFrom([]string{"a", "É", ",", ";", ":", `"`, "30", "a b", "```", "🎈"})
	balloonGenerator := rapid.Custom(func(t *rapid.T) hunt.Balloon {
		return hunt.Balloon{
			Color: rapid.SampledFrom(hunt.Colors).Draw(t, "color"),
			Value: hunt.Points(rapid.Int64Range(-hunt.MaxPoints, hunt.MaxPoints).Draw(t, "value")),
			Place: strings.Join(rapid.SliceOfN(fragmentGenerator, 1, 5).Draw(t, "place"), ""),
		}
	})
	rapid.Check(t, func(t *rapid.T) { assertRoundTrip(t, rapid.SliceOfN(balloonGenerator, 1, 5).Draw(t, "course")) })
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"Title\nRed:4:A park\n", "\"Blue:-1:a, b\",,\n", "red:1e3:É:x", "Red:4:\x1b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		course, _, err := Parse(input)
		if err != nil && !text.IsPrintable(err.Error()) {
			t.Fatalf("unprintable error %q", err)
		}
		if err == nil {
			assertRoundTrip(t, course)
		}
	})
}
