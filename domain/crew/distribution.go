package crew

import "heist/domain"

// A ScoreRange is the inclusive range of each of a bank's scores. High may exceed MaxScore.
type ScoreRange struct {
	Low  int `json:"low"`
	High int `json:"high"`
}

// NewFullScoreRange returns the range from 0 to MaxScore.
func NewFullScoreRange() ScoreRange { return ScoreRange{0, MaxScore} }

// A BankDistribution is the uniform distribution over the banks with one Recon and one ScoreRange.
type BankDistribution struct {
	ranking    systemRanking
	scoreRange ScoreRange
}

// NewDistribution returns the distribution of the banks that have report r and all scores in scoreRange.
func (r Recon) NewDistribution(scoreRange ScoreRange) BankDistribution {
	return BankDistribution{r.computeRanking(), scoreRange}
}

// CountBanks returns the number of banks in d.
func (d BankDistribution) CountBanks() int64 { return d.ranking.countBeatenBanks(d.computeMaxLimits()) }

// ComputeOdds returns the fraction of the banks in d that members beat.
func (d BankDistribution) ComputeOdds(members Crew) domain.Odds {
	return domain.Odds{WinCount: d.ranking.countBeatenBanks(d.scoreRange.computeLimits(members)),
		OutcomeCount: d.CountBanks()}
}

// computeMaxLimits returns the score limits of a crew that beats every bank in d.
func (d BankDistribution) computeMaxLimits() scoreLimits {
	limit := d.scoreRange.High - d.scoreRange.Low
	return scoreLimits{limit, limit, limit}
}

// A SystemSet is a bit set indexed by System.
type SystemSet uint8

// Contains reports whether system is in s.
func (s SystemSet) Contains(system System) bool { return s>>system&1 != 0 }

// OutcomeCounts holds a bank count for each SystemSet of systems that stand after a heist. Index 0 counts successes.
type OutcomeCounts [1 << len(Systems)]int64

// CountOutcomes counts the banks in d by the set of systems that would stand against members.
func (d BankDistribution) CountOutcomes(members Crew) (counts OutcomeCounts) {
	// For each set, count the banks in which every system outside the set is disabled.
	ranking := d.ranking
	limits := [2]scoreLimits{d.scoreRange.computeLimits(members), d.computeMaxLimits()}
	for set := range len(counts) {
		getLimit := func(system System) int { return limits[set>>system&1][system] }
		counts[set] = ranking.countBanks(getLimit(ranking.high), getLimit(ranking.middle), getLimit(ranking.low))
	}
	// Inclusion-exclusion then leaves the banks in which exactly that set stands.
	for bit := 1; bit < len(counts); bit *= 2 {
		for set := bit; set < len(counts); set = (set + 1) | bit {
			counts[set] -= counts[set-bit]
		}
	}
	return counts
}

// ComputeStandingOdds returns the odds that system stands after the heist.
func (c OutcomeCounts) ComputeStandingOdds(system System) (odds domain.Odds) {
	for set, bankCount := range c {
		odds.OutcomeCount += bankCount
		if SystemSet(set).Contains(system) {
			odds.WinCount += bankCount
		}
	}
	return odds
}
