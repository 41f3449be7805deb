package spree

import (
	"encoding/json"
	"fmt"
	"slices"

	"heist/domain/crew"
)

// A Grade is the fraction of par that remains after the moves' costs, in hundredths of a percent.
type Grade int

// PerfectGrade is the grade of a spree if and only if its total cost is 0.
const PerfectGrade Grade = 100_00

// newGrade returns the grade of a spree from its par and the total cost of its moves.
func newGrade(par, cost crew.Cents) Grade {
	switch {
	case cost == 0:
		return PerfectGrade
	case cost >= par:
		return 0
	}
	return roundToGrade(int64(par-cost), int64(par))
}

// roundToGrade rounds numerator/denominator to the nearest grade, but never up to PerfectGrade.
func roundToGrade(numerator, denominator int64) Grade {
	if numerator == denominator {
		return PerfectGrade
	}
	return min(PerfectGrade-1, Grade((2*int64(PerfectGrade)*numerator+denominator)/(2*denominator)))
}

// ToFloat returns g as a number from 0 to 100.
func (g Grade) ToFloat() float64 { return float64(g) / 100 }

// String formats g with two decimals, except at the ends of its range: "0", "87.50", "100".
func (g Grade) String() string {
	if g == 0 || g == PerfectGrade {
		return fmt.Sprint(int(g / 100))
	}
	return fmt.Sprintf("%d.%02d", g/100, g%100)
}

// MarshalJSON encodes g as a number from 0 to 100.
func (g Grade) MarshalJSON() ([]byte, error) { return json.Marshal(g.ToFloat()) }

// A Rank is a title with the minimum grade that earns it.
type Rank struct {
	MinGrade Grade
	Title    string
}

// Ranks lists the ranks in descending order of grade.
var Ranks = [...]Rank{
	{99_50, "Mastermind"},
	{94_00, "Ringleader"},
	{85_00, "Professional"},
	{72_00, "Cat Burglar"},
	{55_00, "Pickpocket"},
	{0, "Usual Suspect"},
}

// GetRankIndex returns the index in Ranks of the highest rank that g earns.
func (g Grade) GetRankIndex() int {
	return slices.IndexFunc(Ranks[:], func(rank Rank) bool { return g >= rank.MinGrade })
}

// GetTitle returns the title of the highest rank that g earns.
func (g Grade) GetTitle() string { return Ranks[g.GetRankIndex()].Title }

// A PlayerRecord aggregates one player's ranked sprees.
type PlayerRecord struct {
	SpreeCount int64      `json:"sprees"`
	GradeSum   int64      `json:"-"`     // exact, so that Mean accumulates no rounding error
	Mean       Grade      `json:"grade"` // PerfectGrade only if every spree has PerfectGrade
	Best       Grade      `json:"best_grade"`
	Kept       crew.Cents `json:"kept_cents"`
	Luck       crew.Cents `json:"luck_cents"`
}

// AddResult adds the result of one ranked spree to r.
func (r *PlayerRecord) AddResult(result Result) {
	r.SpreeCount++
	r.GradeSum += int64(result.Grade)
	r.Mean = roundToGrade(r.GradeSum, r.SpreeCount*int64(PerfectGrade))
	r.Best = max(r.Best, result.Grade)
	r.Kept += result.Kept
	r.Luck += result.Luck
}

// A Quality classifies a move by its cost as a fraction of par.
type Quality string

// The qualities, from the lowest cost to the highest.
const (
	QualityBest    Quality = "best"    // under 0.25%
	QualityGood    Quality = "good"    // under 2%
	QualityMistake Quality = "mistake" // under 6%
	QualityBlunder Quality = "blunder"
)

// NewQuality returns the quality of a move from the ratio of its cost to the spree's par.
func NewQuality(par, cost crew.Cents) Quality {
	switch {
	case cost == 0 || 400*cost < par:
		return QualityBest
	case 100*cost < 2*par:
		return QualityGood
	case 100*cost < 6*par:
		return QualityMistake
	}
	return QualityBlunder
}
