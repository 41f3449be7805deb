package hunt

import (
	"slices"
	"testing"
)

func TestOnlyFavoriteColorScores(t *testing.T) {
	course := Course{{"red", 4, "a"}, {"blue", 9, "b"}, {"red", -6, "c"}}
	expected := []OfferResult{{course[0], true, 4}, {course[1], false, 4}, {course[2], true, -2}}
	actual := slices.Collect(course.Walk("red"))
	if !slices.Equal(actual, expected) || course.ComputeScore("red") != -2 {
		t.Errorf("Walk = %v, ComputeScore = %d; expected %v, -2", actual, course.ComputeScore("red"), expected)
	}
}

func TestRecordKeepsNegativeBestScore(t *testing.T) {
	var record Record
	record.Add(-5)
	record.Add(-2)
	if expected := (Record{Best: -2, Total: -7, HuntCount: 2}); record != expected {
		t.Errorf("record = %+v, expected %+v", record, expected)
	}
}

func TestBuiltInAndGeneratedCoursesHaveEveryColor(t *testing.T) {
	for _, course := range []Course{NewBuiltInCourse(), GenerateCourse(200, 1)} {
		for _, color := range Colors {
			if !slices.ContainsFunc(course, func(b Balloon) bool { return b.Color == color }) {
				t.Errorf("no %s among %d balloons", color, len(course))
			}
		}
	}
}

func TestFindBestColors(t *testing.T) {
	if colors, score := (Course{{"blue", 9, "a"}, {"red", 4, "b"}, {"pink", 8, "c"}, {"red", 5, "d"}}).
		FindBestColors(); !slices.Equal(colors, []Color{"red", "blue"}) || score != 9 {
		t.Errorf("FindBestColors with a tie = %v, %d; expected [red blue], 9", colors, score)
	}
	if colors, score := (Course{{"red", -1, "a"}}).FindBestColors(); !slices.Equal(colors, Colors[1:]) || score != 0 {
		t.Errorf("FindBestColors with only a negative value = %v, %d; expected %v, 0", colors, score, Colors[1:])
	}
}

func TestDigestIsStable(t *testing.T) {
	course := Course{{"red", 4, "A nice park"}}
	const expected = "973c98401977fe87615ee458a67223bf7ca752d96223f7f0dc5a05a4a31c0473"
	if actual := course.ComputeDigest(); actual != expected {
		t.Errorf("ComputeDigest = %s, expected %s", actual, expected)
	}
}
