package crew

import (
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
)

// assertDistribution compares the closed-form counts with an enumeration of scoreRange, which may be up to MaxScore
// wide.
func assertDistribution(t rapid.TB, recon Recon, scoreRange ScoreRange, members Crew) {
	var expected OutcomeCounts
	var bankCount, standingVaultCount int64
	skills := members.SumSkills()
	for _, offsets := range getBanksByRanking()[recon.computeRanking()] {
		if max(offsets.AlarmScore, offsets.VaultScore, offsets.SecurityGuardScore) > scoreRange.High-scoreRange.Low {
			continue
		}
		alarm := convertBoolToInt(scoreRange.Low+offsets.AlarmScore > int(skills[Alarm]))
		vault := convertBoolToInt(scoreRange.Low+offsets.VaultScore > int(skills[Vault]))
		guards := convertBoolToInt(scoreRange.Low+offsets.SecurityGuardScore > int(skills[Guards]))
		expected[alarm<<Alarm|vault<<Vault|guards<<Guards]++
		bankCount++
		standingVaultCount += int64(vault)
	}
	distribution := recon.NewDistribution(scoreRange)
	actual := distribution.CountOutcomes(members)
	expectedVaultOdds := domain.Odds{WinCount: standingVaultCount, OutcomeCount: bankCount}
	if actual != expected || actual.ComputeStandingOdds(Vault) != expectedVaultOdds {
		t.Fatalf("%v in %v against %v: counts %v, expected %v", recon, scoreRange, members, actual, expected)
	}
	expectedOdds := domain.Odds{WinCount: expected[0], OutcomeCount: bankCount}
	if odds := distribution.ComputeOdds(members); odds != expectedOdds {
		t.Fatalf("%v in %v against %v: odds %v, expected %v", recon, scoreRange, members, odds, expectedOdds)
	}
}

func TestDistributionMatchesEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		minScore := rapid.IntRange(0, 60).Draw(t, "low")
		scoreRange := ScoreRange{minScore, rapid.IntRange(minScore, minScore+MaxScore).Draw(t, "high")}
		assertDistribution(t, drawBank(t).ComputeRecon(), scoreRange, drawCrew(t))
	})
}

func TestDistributionIsExactAtRangeBoundaries(t *testing.T) {
	for _, banks := range getBanksByRanking() {
		recon := banks[0].ComputeRecon()
		for _, minScore := range []int{33, 34, 35, 36} { // bo's skill is 35
			assertDistribution(t, recon, ScoreRange{minScore, 85}, Crew{bo, cy, flo})
		}
		assertDistribution(t, recon, ScoreRange{50, 120}, Crew{ada, bo, cy, di, ed})
	}
}
