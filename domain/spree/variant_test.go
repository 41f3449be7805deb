package spree

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"heist/domain/crew"
)

func TestParseCodeAcceptsVariants(t *testing.T) {
	if code, err := ParseCode(" Friday+Days-Off "); code != "friday+days-off" || code.GetVariant() != DaysOff {
		t.Errorf("got %q, %v; expected friday+days-off", code, err)
	}
	for _, input := range []string{"friday+", "friday+hot", "friday+heat+heat"} {
		_, err := ParseCode(input)
		assertValidationError(t, err, "blueprints, classic, jackpot, days-off, heat, four-jobs or no-bail")
	}
	_, err := ParseCode("+heat")
	assertValidationError(t, err, "a code must be")
}

func TestDailyCodeDependsOnWeekday(t *testing.T) {
	monday, _ := Code("2027-01-04").ParseDay()
	for i, expected := range []Code{
		"2027-01-04+blueprints", "2027-01-05+classic", "2027-01-06+jackpot", "2027-01-07+days-off", "2027-01-08+heat",
		"2027-01-09+four-jobs", "2027-01-10+no-bail", "2027-01-11+blueprints",
	} {
		day := monday + Day(i)
		parsedDay, isDaily := expected.ParseDailyDay()
		if day.FormatDailyCode() != expected || !isDaily || parsedDay != day {
			t.Errorf("%s is day %d, %t; day %d has the code %s", expected, parsedDay, isDaily, day,
				day.FormatDailyCode())
		}
	}
	for _, code := range []Code{"2027-01-08", "2027-01-08+classic", "friday+heat"} {
		if _, isDaily := code.ParseDailyDay(); isDaily {
			t.Errorf("ParseDailyDay(%s) returned true, expected false", code)
		}
	}
}

// A failure means that a shared variant code no longer generates the same deal.
func TestVariantDealsMatchPinnedValues(t *testing.T) {
	expectedByVariant := map[Variant]string{
		Blueprints: "12f7ea88c1049c65, par $1,408,680.00, greedy 72.73",
		Classic:    "cfeca627912793d3, par $863,353.49, greedy 78.64",
		Jackpot:    "48fd1451d48a42a1, par $1,929,395.71, greedy 65.93",
		DaysOff:    "2bf9d4f6b922daa4, par $885,613.33, greedy 71.39",
		Heat:       "c83507f5d5388cb4, par $751,454.10, greedy 81.41",
		FourJobs:   "f4876146096f8979, par $861,492.34, greedy 83.54",
		NoBail:     "316e8a3b34898274, par $806,242.95, greedy 59.61",
	}
	runForEachVariant(t, func(t *testing.T, variant Variant, _ *rand.Rand) {
		deal := NewDeal(Code("friday").AppendVariant(variant))
		content := formatDeal(deal)
		for _, night := range deal.Nights {
			content += fmt.Sprintln(night.Away, night.Targets[0].IsJackpot, night.Targets[1].IsJackpot)
		}
		solver, digest := NewSolver(deal.Week), sha256.Sum256([]byte(content))
		par := solver.ComputePositionValue(NewStartPosition())
		actual := fmt.Sprintf("%x, par %v, greedy %v", digest[:8], par, solver.ComputeGreedyGrade())
		if actual != expectedByVariant[variant] {
			t.Errorf("got %q, expected %q", actual, expectedByVariant[variant])
		}
	})
}

func TestSelectionMatchesSolvingEveryCandidate(t *testing.T) {
	t.Parallel()
	for _, code := range []Code{"selection+blueprints", "selection+days-off"} {
		var grades []Grade
		for i := range candidateCount {
			grades = append(grades, NewSolver(drawCandidate(code, i).Week).ComputeGreedyGrade())
		}
		index := slices.Index(grades, slices.Min(grades))
		if !reflect.DeepEqual(NewDeal(code), drawCandidate(code, index)) {
			t.Errorf("%s: candidate %d was not selected; the greedy grades are %v", code, index, grades)
		}
	}
}

func TestParUpperBoundIsAtLeastPar(t *testing.T) {
	runForEachVariant(t, func(t *testing.T, variant Variant, _ *rand.Rand) {
		for dealNumber := range 3 {
			solver := NewSolver(newUnselectedDeal(variant, dealNumber).Week)
			if bound, par := solver.computeParUpperBound(), solver.getValue(NewStartPosition()); bound < par {
				t.Errorf("deal %d: the bound is %d, expected at least par, %d", dealNumber, bound, par)
			}
		}
	})
}

func TestDealsHaveOnlyTheirVariantsFeatures(t *testing.T) {
	runForEachVariant(t, func(t *testing.T, variant Variant, _ *rand.Rand) {
		for dealNumber := range 20 {
			deal := newUnselectedDeal(variant, dealNumber)
			var jackpotNights []int
			var daysOffCounts [OperativeCount]int
			for _, night := range deal.Nights {
				for _, index := range night.Away.ListIndexes() {
					daysOffCounts[index-1]++
				}
				for _, target := range night.Targets {
					multiplier := 1000
					if target.IsJackpot {
						jackpotNights, multiplier = append(jackpotNights, night.Number), 3000
					}
					isOfClass := func(class targetClass) bool {
						return class.ScoreRange == target.ScoreRange &&
							multiplier*class.minCash <= target.Cash && target.Cash <= multiplier*class.maxCash
					}
					if !slices.ContainsFunc(targetClasses[:], isOfClass) ||
						target.IsJackpot && target.Label != TargetB ||
						(target.Scores != nil) != (variant == Blueprints) {
						t.Fatalf("%s: target %+v is invalid for variant %s", deal.Code, target, variant)
					}
				}
			}
			daysOffCount := map[Variant]int{DaysOff: 2}[variant]
			if len(jackpotNights) != map[Variant]int{Jackpot: 2}[variant] || slices.Contains(jackpotNights, 1) ||
				slices.Min(daysOffCounts[:]) != daysOffCount || slices.Max(daysOffCounts[:]) != daysOffCount {
				t.Fatalf("%s: got jackpot nights %v and days-off counts %v, expected them to match %+v",
					deal.Code, jackpotNights, daysOffCounts, variant.GetRules())
			}
		}
		if summary := variant.GetRules().Summary; summary == "" || len(summary) >= 80 {
			t.Errorf("the summary %q has %d bytes, expected 1 to 79", summary, len(summary))
		}
	})
}

// computeMaxTakeFraction returns an upper bound on the fraction of the cash that any dealt crew can expect from a
// target of class. Each cell of a grid of skill totals is given its highest odds and its lowest cut.
func computeMaxTakeFraction(class targetClass) (bound float64) {
	const step, stepCount = 10, 10
	// An operative's skill is at least 25, and the cut is at least 28% of skill minus 3.5, so at least 14% of skill.
	const minCutPerSkillPoint = 0.0014
	for _, scores := range [][3]int{{2, 1, 0}, {1, 1, 0}, {1, 0, 0}, {0, 0, 0}} {
		bank := crew.Bank{AlarmScore: scores[0], VaultScore: scores[1], SecurityGuardScore: scores[2]}
		distribution := bank.ComputeRecon().NewDistribution(class.ScoreRange)
		for cell := range stepCount * stepCount * stepCount {
			var members crew.Crew
			remainingFraction := 1.0
			for _, specialty := range crew.Specialties {
				minSkill := step * (cell % stepCount)
				members = append(members, crew.Operative{Specialty: specialty, Skill: crew.Skill(minSkill + step)})
				remainingFraction -= minCutPerSkillPoint * float64(minSkill)
				cell /= stepCount
			}
			bound = max(bound, remainingFraction*distribution.ComputeOdds(members).ToFloat())
		}
	}
	return bound
}

// The solver's largest intermediate value is a move's value summed over the banks of its target.
func TestJackpotFitsFixedPointRange(t *testing.T) {
	const maxBankCount = 101 * 100 * 99 / 6
	var maxNightValue float64
	for _, class := range targetClasses {
		maxCash := toFixedCents(crew.ConvertDollars(1000 * class.maxCash))
		maxNightValue = max(maxNightValue, computeMaxTakeFraction(class)*float64(maxCash))
	}
	rules := Jackpot.GetRules()
	nightEquivalents := NightCount + rules.JackpotNightCount*(rules.JackpotMultiplier-1)
	usage := maxNightValue * float64(nightEquivalents) * maxBankCount / math.MaxInt64
	if t.Logf("at most %.0f%% of the range is used", 100*usage); usage >= 1 {
		t.Errorf("fixedCents can overflow: the range usage is %.2f, expected less than 1", usage)
	}
}

func TestVariantRulesRejectIllegalMoves(t *testing.T) {
	jailedPosition := Position{Night: 2, Jailed: NewSet(3)}
	assertValidationError(t, newKnownDeal(DaysOff).ValidateMove(jailedPosition, mustParseMove("a137")),
		"Cy and Gus are away")
	assertValidationError(t, newKnownDeal(NoBail).ValidateMove(jailedPosition, mustParseMove("a13")),
		"there is no bail")
	_, _, err := newKnownDeal(FourJobs).PlayMoves(mustParseMoves("a1", "a2", "wait", "a3", "a4", "a5"))
	assertValidationError(t, err, "night 6: no job is left")
}

func TestJailedOperativeStaysJailedWhileAway(t *testing.T) {
	deal, p := newKnownDeal(DaysOff), Position{Night: 2, Jailed: NewSet(3)}
	nextPosition, _, _ := deal.PlayMove(p, Move{})
	currentStatus, nextStatus := deal.ListStatuses(p)[2], deal.ListStatuses(nextPosition)[2]
	if currentStatus.State != Away || currentStatus.Bail != 0 || nextStatus.State != Jailed ||
		nextStatus.Bail != 176_000_00 {
		t.Errorf("got statuses %+v and %+v, expected away with bail 0, then jailed with bail $176,000",
			currentStatus, nextStatus)
	}
}

func TestHeatRaisesScoresUntilAWait(t *testing.T) {
	deal := newKnownDeal(Heat)
	_, turns, err := deal.PlayMoves(mustParseMoves("a1", "a2", "a3", "a4", "wait", "a5", "a6"))
	var heatValues []int
	for i, turn := range requireValue(turns, err) {
		if turn.Outcome != nil {
			heatValues = append(heatValues, turn.Outcome.Bank.VaultScore-deal.Banks[i][0].VaultScore)
		}
	}
	if expected := []int{0, 10, 20, 20, 0, 10}; !slices.Equal(heatValues, expected) {
		t.Errorf("the heat values of the jobs are %v, expected %v", heatValues, expected)
	}
}

func TestOnlyTheLastJobForcesWaits(t *testing.T) {
	week, job := newKnownDeal(FourJobs).Week, mustParseMove("a1")
	for p, expectedCount := range map[Position]int{
		{Night: 3, JobCount: 2}: 1, {Night: 5, JobCount: 3}: 3, {Night: 7, JobCount: 3}: 1,
	} {
		expected := append([]Move{job}, make([]Move, expectedCount-1)...)
		if actual := week.AppendForcedWaits(p, job); !slices.Equal(actual, expected) {
			t.Errorf("%+v: got %v, expected %v", p, actual, expected)
		}
	}
}

// BenchmarkDealSelection also reports the expected grade of greedy play on the selected deals. With -benchtime 100x,
// the sample is 100 codes of each variant.
func BenchmarkDealSelection(b *testing.B) {
	for _, variant := range ListVariants() {
		b.Run(string(variant), func(b *testing.B) {
			var deals []Deal
			for b.Loop() {
				deals = append(deals, NewDeal(Code(fmt.Sprint("game-", len(deals))).AppendVariant(variant)))
			}
			var grades []float64
			for _, deal := range deals {
				grades = append(grades, NewSolver(deal.Week).ComputeGreedyGrade().ToFloat())
			}
			slices.Sort(grades)
			b.ReportMetric((grades[(len(grades)-1)/2]+grades[len(grades)/2])/2, "greedy-median")
			b.ReportMetric(slices.Max(grades), "greedy-max")
		})
	}
}
