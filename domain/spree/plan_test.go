package spree

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"heist/domain/crew"
)

func newKnownPlan() Plan {
	plan := Plan{}
	for i, move := range mustParseMoves("a158", "b369", "b158", "b359", "wait", "wait", "b369") {
		plan[i+1] = move
	}
	return plan
}

func TestPlanMatchesKnownAnswers(t *testing.T) {
	for variant, expected := range map[Variant]crew.Cents{
		Classic: 347_640_48, Jackpot: 518_818_85, DaysOff: 69_692_43,
		Heat: 6_199_19, FourJobs: 303_589_48, NoBail: 392_837_71,
	} {
		actual := newKnownDeal(variant).EvaluatePlan(NewStartPosition(), newKnownPlan())
		if actual.Expected != expected {
			t.Errorf("%s: got %v, expected %v", variant, actual.Expected, expected)
		}
	}
}

func TestPlanReportsConflicts(t *testing.T) {
	assertConflicts := func(variant Variant, start Position, expected map[int][]Conflict) {
		t.Helper()
		actual := map[int][]Conflict{}
		for _, night := range newKnownDeal(variant).EvaluatePlan(start, newKnownPlan()).Nights {
			if len(night.Conflicts) > 0 {
				actual[night.Night] = night.Conflicts
			}
		}
		if !reflect.DeepEqual(actual, expected) {
			t.Errorf("%s: got %v, expected %v", variant, actual, expected)
		}
	}
	assertConflicts(Classic, NewStartPosition(), map[int][]Conflict{4: {{ConflictResting, NewSet(5)}}})
	assertConflicts(FourJobs, NewStartPosition(), map[int][]Conflict{
		4: {{ConflictResting, NewSet(5)}}, 7: {{ConflictNoJobLeft, NewSet(3, 6, 9)}},
	})
	// Operative 5 is away on night 3, and so is not resting on night 4.
	assertConflicts(DaysOff, NewStartPosition(), map[int][]Conflict{
		1: {{ConflictAway, NewSet(1)}}, 2: {{ConflictAway, NewSet(3)}},
		3: {{ConflictAway, NewSet(5)}}, 7: {{ConflictAway, NewSet(6)}},
	})
	assertConflicts(NoBail, Position{Night: 7, Jailed: NewSet(9), Resting: NewSet(3)}, map[int][]Conflict{
		7: {{ConflictResting, NewSet(3)}, {ConflictJailed, NewSet(9)}},
	})
}

// enumeratePlan follows plan from p along every sequence of outcomes. It adds each night's odds and expected money,
// multiplied by weight, to the entry of that night.
func (s *referenceSolver) enumeratePlan(p Position, plan Plan, weight float64, odds, money []float64) {
	if p.Night > NightCount {
		return
	}
	move := plan[p.Night]
	if move.Crew &= s.findAvailableOperatives(p); move.Crew == 0 {
		move = Move{}
	}
	job := s.getJob(p, move)
	odds[p.Night] += weight * job.odds
	money[p.Night] += weight * s.computeTonightValue(p, move)
	for _, jailing := range job.jailings {
		s.enumeratePlan(s.advancePosition(p, move, jailing.jailed), plan, weight*jailing.probability, odds, money)
	}
}

func TestPlanMatchesEnumerationOfOutcomes(t *testing.T) {
	runForEachVariant(t, func(t *testing.T, variant Variant, random *rand.Rand) {
		conflictCount := 0
		for number := range 12 {
			deal := newUnselectedDeal(variant, number)
			start, plan := drawPosition(random, deal.Rules, 1+number%NightCount), Plan{}
			for night := start.Night; night <= NightCount; night++ {
				move := Move{labels[random.IntN(2)], Set(random.IntN(setCount))}
				if deal.ValidatePlannedMove(start, night, move) == nil && random.IntN(5) > 0 {
					plan[night] = move
				}
			}
			odds, money := make([]float64, NightCount+1), make([]float64, NightCount+1)
			newReferenceSolver(deal).enumeratePlan(start, plan, 1, odds, money)
			evaluation := deal.EvaluatePlan(start, plan)
			var actualSum crew.Cents
			var expectedSum float64
			for _, night := range evaluation.Nights {
				actualSum, expectedSum = actualSum+night.Expected, expectedSum+money[night.Night]
				assertRoundsTo(t, night, actualSum, expectedSum)
				if math.Abs(float64(night.Odds)-odds[night.Night]) > 1e-9 {
					t.Fatalf("night %d: odds = %v, expected %v", night.Night, night.Odds, odds[night.Night])
				}
				conflictCount += len(night.Conflicts)
			}
			if actualSum != evaluation.Expected || len(evaluation.Nights) != NightCount+1-start.Night {
				t.Fatalf("got %d nights that sum to %v, expected %d that sum to %v",
					len(evaluation.Nights), actualSum, NightCount+1-start.Night, evaluation.Expected)
			}
		}
		if conflictCount == 0 {
			t.Error("conflictCount = 0, expected at least 1")
		}
	})
}

func TestValidatePlannedMoveAcceptsOnlyPossibleMoves(t *testing.T) {
	week, p := newKnownDeal(Classic).Week, Position{Night: 3, Resting: NewSet(1)}
	if err := week.ValidatePlannedMove(p, 3, mustParseMove("a1")); err != nil {
		t.Errorf("ValidatePlannedMove with a conflict = %v, expected nil", err)
	}
	assertValidationError(t, week.ValidatePlannedMove(p, 2, Move{}), "night 2 cannot be planned")
	assertValidationError(t, week.ValidatePlannedMove(p, 4, mustParseMove("b23689")), "past 100%")
}

func TestOptionsAreTheBestJobsWithBothTargets(t *testing.T) {
	runForEachVariant(t, func(t *testing.T, variant Variant, random *rand.Rand) {
		for number := range 14 {
			deal := newUnselectedDeal(variant, number)
			reference, p := newReferenceSolver(deal), drawPosition(random, deal.Rules, 1+number%NightCount)
			excluded, plan := NewSet(crew.Index(1+random.IntN(OperativeCount))), newKnownPlan()
			candidates := slices.DeleteFunc(reference.listLegalMoves(p), func(move Move) bool {
				return move.Crew&excluded != 0 || reference.getJob(p, move).expectedTake == 0
			})
			options := deal.ListJobCandidates(p, plan, excluded)
			if len(options) != min(MaxJobCandidates, len(candidates)) {
				t.Fatalf("got %d options, expected %d", len(options), min(MaxJobCandidates, len(candidates)))
			}
			for i, option := range options {
				isFirstTarget := func(earlier JobCandidate) bool { return earlier.Target == options[0].Target }
				hasOtherTarget := func(move Move) bool { return move.Target != options[0].Move.Target }
				if i == MaxJobCandidates-1 && len(slices.DeleteFunc(slices.Clone(options[:i]), isFirstTarget)) == 0 &&
					slices.ContainsFunc(candidates, hasOtherTarget) {
					candidates = slices.DeleteFunc(candidates, func(move Move) bool { return !hasOtherTarget(move) })
				}
				bestValue := math.Inf(-1)
				for _, move := range candidates {
					bestValue = max(bestValue, reference.computeTonightValue(p, move))
				}
				assertRoundsTo(t, option.Move, option.Expected, bestValue)
				index := slices.Index(candidates, option.Move)
				if index < 0 || option.NeededNextNight != option.Move.Crew&plan[p.Night+1].Crew {
					t.Fatalf("position %+v: option = %+v, expected a candidate move with NeededNextNight %v",
						p, option, option.Move.Crew&plan[p.Night+1].Crew)
				}
				candidates = slices.Delete(candidates, index, index+1)
			}
		}
	})
}

func BenchmarkEvaluatePlan(b *testing.B) {
	week, plan := newKnownDeal(Heat).Week, Plan{}
	for i, move := range mustParseMoves("b12458", "b3679", "b12458", "b3679", "b1248", "b35679", "b1248") {
		plan[i+1] = move
	}
	for b.Loop() {
		week.EvaluatePlan(NewStartPosition(), plan)
	}
}
