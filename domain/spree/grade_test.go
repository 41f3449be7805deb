package spree

import (
	"testing"

	"heist/domain/crew"
)

func TestNewGradeRoundsAndSelectsTitle(t *testing.T) {
	for _, test := range []struct {
		par, cost crew.Cents
		expected  string
	}{
		{988_000_00, 0, "100 Mastermind"},
		{988_000_00, 1, "99.99 Mastermind"},
		{10_000, 50, "99.50 Mastermind"},
		{10_000, 51, "99.49 Ringleader"},
		{100, 13, "87.00 Professional"},
		{100, 17, "83.00 Cat Burglar"},
		{3, 1, "66.67 Pickpocket"},
		{100, 47, "53.00 Usual Suspect"},
		{100, 250, "0 Usual Suspect"},
		{0, 0, "100 Mastermind"},
		{0, 5, "0 Usual Suspect"},
	} {
		if grade := newGrade(test.par, test.cost); grade.String()+" "+grade.GetTitle() != test.expected {
			t.Errorf("newGrade(%d, %d) = %v %s, expected %s",
				test.par, test.cost, grade, grade.GetTitle(), test.expected)
		}
	}
}

func TestPlayerRecordSumsResults(t *testing.T) {
	var record PlayerRecord
	record.AddResult(Result{Grade: 90_00, Kept: 500, Luck: 70})
	record.AddResult(Result{Grade: 75_01, Kept: -200, Luck: -100})
	if expected := (PlayerRecord{2, 165_01, 82_51, 90_00, 300, -30}); record != expected {
		t.Errorf("got %+v, expected %+v", record, expected)
	}
}

func TestMeanGradeIsPerfectOnlyIfAllGradesAre(t *testing.T) {
	var record PlayerRecord
	for range 9 {
		record.AddResult(Result{Grade: PerfectGrade})
	}
	previousMean := record.Mean
	record.AddResult(Result{Grade: PerfectGrade - 1})
	if previousMean != PerfectGrade || record.Mean != PerfectGrade-1 {
		t.Errorf("Mean = %v and then %v, expected 100 and then 99.99", previousMean, record.Mean)
	}
}

func TestQualityThresholdsAreExclusive(t *testing.T) {
	for cost, expected := range map[crew.Cents]Quality{
		0: QualityBest, 24: QualityBest, 25: QualityGood, 199: QualityGood,
		200: QualityMistake, 599: QualityMistake, 600: QualityBlunder,
	} {
		if actual := NewQuality(10_000, cost); actual != expected {
			t.Errorf("a cost of %d in 10,000 is %s, expected %s", cost, actual, expected)
		}
	}
}
