package crew

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// computeReferenceValuation calls findBestCrew for every report, with and without each operative.
func computeReferenceValuation(rolodex Crew, findBestCrew func(Crew, Recon) Evaluation) Valuation {
	sumValues := func(rolodex Crew) (sum int64) {
		for _, banks := range getBanksByRanking() {
			bestEvaluation := findBestCrew(rolodex, banks[0].ComputeRecon())
			sum += bestEvaluation.Odds.WinCount * int64(bestEvaluation.RemainingCut)
		}
		return sum
	}
	convertToCents := func(sum int64) Cents { return Cents(math.Round(float64(sum) * 525_000 / (101 * 101 * 101))) }
	totalValue := sumValues(rolodex)
	valuation := Valuation{convertToCents(totalValue), []ValuedOperative{}}
	for _, operative := range rolodex {
		otherOperatives, _ := rolodex.DropOperatives(operative)
		if loss := totalValue - sumValues(otherOperatives); loss > 0 {
			valuation.Operatives = append(valuation.Operatives, ValuedOperative{operative, convertToCents(loss)})
		}
	}
	slices.SortStableFunc(valuation.Operatives, func(a, b ValuedOperative) int {
		return cmp.Compare(b.MarginalValue, a.MarginalValue)
	})
	return valuation
}

func assertValuation(t rapid.TB, rolodex Crew, findBestCrew func(Crew, Recon) Evaluation) {
	valuator, err := NewValuator(newTestSource(rolodex))
	if err != nil {
		t.Fatal(err)
	}
	actual, expected := valuator.ComputeValuation(), computeReferenceValuation(rolodex, findBestCrew)
	if !reflect.DeepEqual(actual, expected) {
		t.Fatalf("valuation is %+v, expected %+v", actual, expected)
	}
}

func TestValuationMatchesExhaustiveSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		assertValuation(t, drawRolodex(t, 7), func(rolodex Crew, recon Recon) Evaluation {
			bestEvaluation, _ := searchExhaustively(rolodex, recon, 0, nil)
			return bestEvaluation
		})
	})
}

func generateRolodex(seed uint64, size int, drawValues func(*rand.Rand) (skill, cut int)) Crew {
	random, rolodex := rand.New(rand.NewPCG(seed, 0)), make(Crew, size)
	for i := range rolodex {
		skill, cut := drawValues(random)
		rolodex[i] = newOperative(i+1, "op", Specialties[random.IntN(3)], skill, cut)
	}
	return rolodex
}

// With few distinct cuts, most operatives are skipped, so the result depends on the replacement table.
func TestValuatorKeepsReplacementCandidates(t *testing.T) {
	drawValues := func(random *rand.Rand) (skill, cut int) { return 10 * (1 + random.IntN(7)), 4 * random.IntN(5) }
	for seed := range uint64(12) {
		assertValuation(t, generateRolodex(seed, 45, drawValues), func(rolodex Crew, recon Recon) Evaluation {
			plan, _ := newTestPlanner(rolodex).FindBestPlan(recon, 0, nil)
			return plan.Evaluation
		})
	}
}

func TestSourceErrorIsPropagated(t *testing.T) {
	expected := errors.New("read failed")
	source := OperativeSource(func(Specialty, Cut, func(Operative) bool) error { return expected })
	if _, err := NewValuator(source.ExcludeOperatives(ada)); err != expected {
		t.Errorf("NewValuator returned %v, expected %v", err, expected)
	}
	if _, err := NewPlanner(source.ExcludeOperatives(ada)); err != expected {
		t.Errorf("NewPlanner returned %v, expected %v", err, expected)
	}
}

func BenchmarkValuation(b *testing.B) {
	for name, drawCut := range map[string]func(random *rand.Rand, skill int) int{
		"typical":        func(random *rand.Rand, skill int) int { return 1 + skill/5 + random.IntN(20) },
		"uniform":        func(random *rand.Rand, _ int) int { return random.IntN(101) },
		"cut-half-skill": func(_ *rand.Rand, skill int) int { return skill / 2 },
		"cut-is-skill":   func(_ *rand.Rand, skill int) int { return skill },
		"rare-low-cuts": func(random *rand.Rand, skill int) int {
			return skill - convertBoolToInt(random.IntN(1000) == 0)*random.IntN(1+skill/2)
		},
	} {
		b.Run(name, func(b *testing.B) {
			source := newTestSource(generateRolodex(1, 100_000, func(random *rand.Rand) (skill, cut int) {
				skill = 1 + random.IntN(100)
				return skill, drawCut(random, skill)
			}))
			var queryCount, rowCount int
			for b.Loop() {
				queryCount, rowCount = 0, 0
				valuator, err := NewValuator(func(specialty Specialty, minCut Cut, visit func(Operative) bool) error {
					queryCount++
					return source(specialty, minCut, func(operative Operative) bool {
						rowCount++
						return visit(operative)
					})
				})
				if err != nil {
					b.Fatal(err)
				}
				valuator.ComputeValuation()
			}
			b.ReportMetric(float64(queryCount), "queries")
			b.ReportMetric(float64(rowCount), "rows")
		})
	}
}
