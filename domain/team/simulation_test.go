package team

import (
	"context"
	"errors"
	"math/big"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
)

func ignoreProgress(_, _ int64) {}

func TestOddsMatchKnownValues(t *testing.T) {
	for skill, winCount := range map[Skill]int64{89: 0, 90: 1, 100: 11, 109: 20, 110: 21} {
		actual := Attempt{skill, DefaultDifficulty}.ComputeOdds()
		if actual != (domain.Odds{WinCount: winCount, OutcomeCount: 21}) {
			t.Errorf("skill %d: odds are %d/%d, expected %d/21", skill, actual.WinCount, actual.OutcomeCount, winCount)
		}
	}
}

func TestParseCourageIsExact(t *testing.T) {
	for input, expected := range map[string]Courage{
		"0": 0, "2": 2000, "1,5": 1500, "1,500": 1500, ".29": 290, "1.001": 1001, "2.0000": 2000,
	} {
		if actual, err := ParseCourage(input); actual != expected || err != nil {
			t.Errorf("ParseCourage(%q) = %d, %v; expected %d", input, actual, err, expected)
		}
	}
	for _, input := range []string{"", "NaN", "9", "2.001", "-0.1", "1.0005", "1,5,0"} {
		if actual, err := ParseCourage(input); err == nil {
			t.Errorf("ParseCourage(%q) = %d, expected an error", input, actual)
		}
	}
}

func TestWeightedSkillIsRoundedDownOnce(t *testing.T) {
	var totals SkillTotals
	totals.AddMembers(Member{Skill: 1, Courage: 500}, Member{Skill: 1, Courage: 600}, Member{Skill: 100, Courage: 290})
	unweightedSkill, weightedSkill := totals.ComputeCombinedSkill(false), totals.ComputeCombinedSkill(true)
	if unweightedSkill != 102 || weightedSkill != 30 {
		t.Errorf("combined skill is %d, and %d with courage; expected 102 and 30", unweightedSkill, weightedSkill)
	}
}

func TestLuckIsUniformOverInclusiveRange(t *testing.T) {
	const trialCount = 2_100_000
	const criticalValue = 45.31 // chi-square, 20 degrees of freedom, p = 0.001
	for seed := range domain.Seed(3) {
		histogram, _ := TrialCount(trialCount).ComputeHistogram(t.Context(), seed, ignoreProgress)
		if chiSquare := computeChiSquare(histogram[:], trialCount); chiSquare > criticalValue {
			t.Errorf("seed %d: chi-square is %.1f for %v, expected at most %.1f",
				seed, chiSquare, histogram, criticalValue)
		}
	}
}

// Twelve consecutive trials are derived from one 64-bit word, so the generator does not guarantee independence.
func TestSuccessiveTrialsAreIndependent(t *testing.T) {
	const trialCount = 441_001
	const criticalValue = 537.4 // chi-square, 440 degrees of freedom, p = 0.001
	sequence := slices.Collect(TrialCount(trialCount).GenerateLuck(7))
	pairCounts := make([]int64, LuckValueCount*LuckValueCount)
	for i, nextLuck := range sequence[1:] {
		pairCounts[int(sequence[i]-MinLuck)*LuckValueCount+int(nextLuck-MinLuck)]++
	}
	if chiSquare := computeChiSquare(pairCounts, trialCount-1); chiSquare > criticalValue {
		t.Errorf("chi-square is %.1f, expected at most %.1f", chiSquare, criticalValue)
	}
}

func computeChiSquare(bucketCounts []int64, sampleCount int64) (chiSquare float64) {
	expected := float64(sampleCount) / float64(len(bucketCounts))
	for _, bucketCount := range bucketCounts {
		chiSquare += (float64(bucketCount) - expected) * (float64(bucketCount) - expected) / expected
	}
	return chiSquare
}

// Stored runs are replayed from their seeds, so these values must never change.
func TestLuckMatchesPinnedSequence(t *testing.T) {
	expected := []Luck{10, 3, -5, 10, -1, 10, 7, -8, -2, 0, 5, 10, -9, 2, 7, -1, 7, -7, 6, -3, -2, 10, -7, -7, 1, -9}
	if actual := slices.Collect(TrialCount(len(expected)).GenerateLuck(1)); !slices.Equal(actual, expected) {
		t.Errorf("sequence is %v, expected %v", actual, expected)
	}
	expectedHistogram := LuckHistogram{
		475461, 476475, 476269, 476170, 475531, 475077, 476410, 477267, 476697, 476677, 475403,
		475484, 476114, 476436, 476404, 476003, 475547, 476636, 476362, 477135, 476443,
	}
	histogram, _ := TrialCount(10_000_001).ComputeHistogram(t.Context(), 1<<53-1, ignoreProgress)
	if histogram != expectedHistogram {
		t.Errorf("histogram is %v, expected %v", histogram, expectedHistogram)
	}
}

func TestLuckIndexesAreBase21DigitsOfWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		generator := splitMix64(rapid.Uint64().Draw(t, "state"))
		word, _ := generator.generateWord()
		expected := new(big.Int).Mul(new(big.Int).SetUint64(word), big.NewInt(wordValueCount))
		expected.Rsh(expected, 64)
		var actual int64
		generateLuckIndexes(generator, trialsPerWord, func(index uint8) bool {
			actual = actual*LuckValueCount + int64(index)
			return true
		})
		if actual != expected.Int64() {
			t.Fatalf("the digits form %d, expected %d", actual, expected)
		}
	})
}

func TestHistogramMatchesSequenceForAnyCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, trialCount := range []TrialCount{1, 11, 12, 13, 1000, trialsPerBlock, 2*trialsPerBlock + 5} {
		var expected LuckHistogram
		for luck := range trialCount.GenerateLuck(42) {
			expected[luck-MinLuck]++
		}
		for _, coreCount := range []int{1, 3} {
			runtime.GOMAXPROCS(coreCount)
			var completedCount int64
			recordProgress := func(reportedCount, _ int64) { completedCount = reportedCount }
			actual, err := trialCount.ComputeHistogram(t.Context(), 42, recordProgress)
			if actual != expected || err != nil || completedCount != int64(trialCount) {
				t.Errorf("%d trials on %d cores: histogram %v, progress %d, error %v; expected %v",
					trialCount, coreCount, actual, completedCount, err, expected)
			}
		}
	}
}

func TestHistogramStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := MaxTrials.ComputeHistogram(ctx, 1, func(_, _ int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v, expected %v", err, context.Canceled)
	}
}
