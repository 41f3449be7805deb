package crew

import (
	"slices"

	"heist/domain"
)

// scoreLimits holds the highest score that a crew disables, indexed by System.
type scoreLimits [len(Systems)]int

var maxScoreLimits = scoreLimits{MaxScore, MaxScore, MaxScore}

// computeLimits returns the skill of members, clamped to s. The range is translated to start at 0, which
// preserves rankings.
func (s ScoreRange) computeLimits(members Crew) (limits scoreLimits) {
	for system, skill := range members.SumSkills() {
		limits[system] = min(int(skill), s.High) - s.Low
	}
	return limits
}

func (c Crew) computeScoreLimits() scoreLimits { return NewFullScoreRange().computeLimits(c) }

// A systemRanking is a Recon as a weak ordering of the three systems by score.
type systemRanking struct {
	high, middle, low     System
	isHighTied, isLowTied bool // whether that system's score equals the middle system's
}

func (r Recon) computeRanking() systemRanking {
	computeRank := func(system System) int {
		return convertBoolToInt(slices.Contains(r.LeastSecure, system)) -
			convertBoolToInt(slices.Contains(r.MostSecure, system))
	}
	order := Systems
	slices.SortStableFunc(order[:], func(a, b System) int { return computeRank(a) - computeRank(b) })
	return systemRanking{
		high: order[0], middle: order[1], low: order[2],
		isHighTied: len(r.MostSecure) > 1, isLowTied: len(r.LeastSecure) > 1,
	}
}

func convertBoolToInt(value bool) int {
	if value {
		return 1
	}
	return 0
}

// countBeatenBanks returns the number of banks with ranking r whose scores are all within limits.
func (r systemRanking) countBeatenBanks(limits scoreLimits) int64 {
	return r.countBanks(limits[r.high], limits[r.middle], limits[r.low])
}

// countBanks returns the number of banks with ranking r whose scores, in rank order, are at most highLimit,
// middleLimit and lowLimit. Given the middle score m, the other two are independent: the high score has
// base - slope*m values, and the low score min(m, lowLimit+1). Their product is summed over m in closed form.
func (r systemRanking) countBanks(highLimit, middleLimit, lowLimit int) int64 {
	maxMiddle := min(middleLimit, highLimit)
	if maxMiddle < 0 || lowLimit < 0 {
		return 0
	}
	base, slope := highLimit, 1
	if r.isHighTied {
		base, slope = 1, 0
	}
	sumHighCounts := func(m int) int { return base*(m+1) - slope*sumIntegers(m) }
	if r.isLowTied {
		return int64(sumHighCounts(min(maxMiddle, lowLimit)))
	}
	breakpoint := min(maxMiddle, lowLimit+1)
	countBelow := base*sumIntegers(breakpoint) - slope*sumSquares(breakpoint)
	countAbove := (lowLimit + 1) * (sumHighCounts(maxMiddle) - sumHighCounts(breakpoint))
	return int64(countBelow + countAbove)
}

func sumIntegers(n int) int { return n * (n + 1) / 2 }
func sumSquares(n int) int  { return n * (n + 1) * (2*n + 1) / 6 }

// computeMinScores returns the lowest score that each system can have under r.
func (r systemRanking) computeMinScores() (scores scoreLimits) {
	scores[r.middle] = convertBoolToInt(!r.isLowTied)
	scores[r.high] = scores[r.middle] + convertBoolToInt(!r.isHighTied)
	return scores
}

// ComputeOdds returns the fraction of all banks with report r that members beat.
func (r Recon) ComputeOdds(members Crew) domain.Odds {
	return r.NewDistribution(NewFullScoreRange()).ComputeOdds(members)
}

// ListMissingSpecialties returns the specialties in which members need more skill to have nonzero odds.
func (r Recon) ListMissingSpecialties(members Crew) (missingSpecialties []Specialty) {
	limits, minScores := members.computeScoreLimits(), r.computeRanking().computeMinScores()
	for _, specialty := range Specialties {
		if system := specialty.GetTargetSystem(); limits[system] < minScores[system] {
			missingSpecialties = append(missingSpecialties, specialty)
		}
	}
	return missingSpecialties
}

// An Evaluation is a crew's odds and expected take, computed from the Recon Report alone.
type Evaluation struct {
	Crew               Crew        `json:"crew"`
	Cut                Cut         `json:"cut"`      // the sum of the members' cuts
	RemainingCut       Cut         `json:"your_cut"` // the player's cut
	Odds               domain.Odds `json:"odds"`
	ExpectedTake       Cents       `json:"expected_cents"` // the player's take, rounded to the nearest cent
	MissingSpecialties []Specialty `json:"-"`
}

// EvaluateCrew returns the Evaluation of members against report r.
func (r Recon) EvaluateCrew(members Crew) Evaluation {
	odds, remainingCut := r.ComputeOdds(members), members.ComputeRemainingCut()
	return Evaluation{
		Crew:               members,
		Cut:                members.SumCuts(),
		RemainingCut:       remainingCut,
		Odds:               odds,
		ExpectedTake:       remainingCut.ComputeTake(MeanCash).ScaleByOdds(odds),
		MissingSpecialties: r.ListMissingSpecialties(members),
	}
}

// An OddsExplanation decomposes a crew's odds into one filtering stage per system.
type OddsExplanation struct {
	BankCount int64              `json:"banks"`  // banks that match the report
	Stages    []ExplanationStage `json:"stages"` // from the most secure system to the least
}

// An ExplanationStage filters the banks by one system. The last stage's RemainingCount is the number of banks that
// the crew beats.
type ExplanationStage struct {
	System             System `json:"system"`
	IsTiedWithPrevious bool   `json:"tied_with_previous"` // if false, System has a lower score than the previous system
	Skill              Skill  `json:"skill"`              // the crew's total against System; may exceed MaxScore
	RemainingCount     int64  `json:"remaining"`          // banks in which System and all earlier ones are disabled
}

// FormatOrder returns the systems from most to least secure, such as "guards > alarm = vault".
func (r Recon) FormatOrder() string {
	ranking := r.computeRanking()
	operators := map[bool]string{true: " = ", false: " > "}
	return ranking.high.String() + operators[ranking.isHighTied] +
		ranking.middle.String() + operators[ranking.isLowTied] + ranking.low.String()
}

// ExplainOdds counts the banks that members beat, one system at a time.
func (r Recon) ExplainOdds(members Crew) OddsExplanation {
	ranking := r.computeRanking()
	stages := []ExplanationStage{
		{System: ranking.high},
		{System: ranking.middle, IsTiedWithPrevious: ranking.isHighTied},
		{System: ranking.low, IsTiedWithPrevious: ranking.isLowTied},
	}
	limits := maxScoreLimits
	for i, stage := range stages {
		limits[stage.System] = members.computeScoreLimits()[stage.System]
		stages[i].Skill = members.SumSkills()[stage.System]
		stages[i].RemainingCount = ranking.countBeatenBanks(limits)
	}
	return OddsExplanation{ranking.countBeatenBanks(maxScoreLimits), stages}
}
