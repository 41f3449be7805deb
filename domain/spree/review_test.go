package spree

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"heist/domain/crew"
)

func playWeek(deal Deal, chooseMove func(Position) Move) (turns []Turn) {
	for p := NewStartPosition(); !deal.IsFinished(p); {
		nextPosition, turn, err := deal.PlayMove(p, chooseMove(p))
		p, turns = nextPosition, append(turns, requireValue(turn, err))
	}
	return turns
}

func assertReviewSums(t *testing.T, solver *Solver, review Review) {
	t.Helper()
	var cost, luck, kept crew.Cents
	for _, night := range review.Nights {
		playedMove := night.Played
		cost, luck, kept = cost+night.Cost, luck+night.Luck, kept+night.Money
		if night.Cost < 0 || night.Cost != night.Best.ComputeTotalValue()-playedMove.ComputeTotalValue() ||
			playedMove.IsWait() && night.Luck != 0 ||
			playedMove.LaterValue < 0 || night.Night == NightCount && playedMove.LaterValue != 0 {
			t.Fatalf("the night's values are inconsistent: %+v", night)
		}
	}
	par := solver.ComputePositionValue(NewStartPosition())
	expected := Result{Grade: newGrade(par, cost), Par: par, Cost: cost, Luck: luck, Kept: kept}
	if review.Result != expected || kept != par-cost+luck {
		t.Fatalf("got %+v, but the nights sum to %+v", review.Result, expected)
	}
}

// redrawBanks returns deal with new hidden scores, drawn uniformly from the banks that match each report.
func redrawBanks(deal Deal, rng stableRNG) Deal {
	deal.Banks = slices.Clone(deal.Banks)
	for i, night := range deal.Nights {
		for targetIndex, target := range night.Targets {
			for {
				bank := targetClass{ScoreRange: target.ScoreRange}.drawBank(rng)
				bank.CashOnHand = target.Cash
				if bank.ComputeRecon().NewDistribution(target.ScoreRange) == target.NewDistribution(target.ScoreRange) {
					deal.Banks[i][targetIndex] = bank
					break
				}
			}
		}
	}
	return deal
}

func assertMeanIsZero(t *testing.T, name string, samples []float64) {
	t.Helper()
	var sum, sumOfSquares float64
	for _, sample := range samples {
		sum, sumOfSquares = sum+sample, sumOfSquares+sample*sample
	}
	if math.Abs(sum) > 3*math.Sqrt(sumOfSquares) {
		t.Errorf("%s averages %.0f cents, which is %.1f standard errors from 0; expected at most 3", name,
			sum/float64(len(samples)), sum/math.Sqrt(sumOfSquares))
	}
}

func TestPerfectPlayAveragesParOverDeals(t *testing.T) {
	t.Parallel()
	var deviations []float64
	for dealNumber := range 60 {
		deal := newNumberedDeal(dealNumber)
		solver := NewSolver(deal.Week)
		review := requireValue(solver.ReviewTurns(playWeek(deal, solver.FindBestMove)))
		if assertReviewSums(t, solver, review); review.Grade != PerfectGrade {
			t.Fatalf("got grade %v, expected %v: %+v", review.Grade, PerfectGrade, review)
		}
		deviations = append(deviations, float64(review.Kept-review.Par))
	}
	assertMeanIsZero(t, "the money over par", deviations)
}

// Redrawing the hidden scores of one week reuses its solver, so the sample is large enough to detect a small bias.
func TestLuckAveragesZeroOverHiddenScores(t *testing.T) {
	t.Parallel()
	deal, rng := newNumberedDeal(3), newStableRNG("scores")
	solver, bestMoves := NewSolver(deal.Week), map[Position]Move{}
	var deviations, luckSamples []float64
	for range 2000 {
		deal = redrawBanks(deal, rng)
		deviation := -solver.ComputePositionValue(NewStartPosition())
		for _, turn := range playWeek(deal, func(p Position) Move {
			if _, isCached := bestMoves[p]; !isCached {
				bestMoves[p] = solver.FindBestMove(p)
			}
			return bestMoves[p]
		}) {
			deviation += turn.Money
		}
		deviations = append(deviations, float64(deviation))

		p, move := Position{Night: 5, Jailed: NewSet(1, 6), Resting: NewSet(3)}, newMove(TargetB, 1, 5, 7, 8)
		nextPosition, turn, _ := deal.PlayMove(p, move)
		moveValue := solver.computeMoveValue(p, move).roundToCents()
		luckSamples = append(luckSamples, float64(turn.Money+solver.ComputePositionValue(nextPosition)-moveValue))
	}
	assertMeanIsZero(t, "perfect play's money over par", deviations)
	assertMeanIsZero(t, "a suboptimal move's luck", luckSamples)
}

// playRandomMoves plays a week of legal moves, a quarter of them waits.
func playRandomMoves(rng *rand.Rand, deal Deal) []Turn {
	reference := newReferenceSolver(deal)
	return playWeek(deal, func(p Position) Move {
		if moves := reference.listLegalMoves(p); rng.IntN(4) > 0 {
			return moves[rng.IntN(len(moves))]
		}
		return Move{}
	})
}

func TestReviewSumsExactlyForRandomPlay(t *testing.T) {
	runForEachVariant(t, func(t *testing.T, variant Variant, rng *rand.Rand) {
		for dealNumber := range 2 {
			deal := newUnselectedDeal(variant, dealNumber)
			solver := NewSolver(deal.Week)
			for range 8 {
				review := requireValue(solver.ReviewTurns(playRandomMoves(rng, deal)))
				assertReviewSums(t, solver, review)
				if variant == Blueprints && review.Luck != 0 {
					t.Fatalf("the luck is %v, expected 0 because every score is visible", review.Luck)
				}
			}
		}
	})
}

func TestWaitingAllWeekCostsPar(t *testing.T) {
	deal := newKnownDeal(Classic)
	_, turns, _ := deal.PlayMoves(make([]Move, NightCount))
	solver := NewSolver(deal.Week)
	expected := Result{Par: 963_983_34, Cost: 963_983_34}
	if actual := requireValue(solver.ReviewTurns(turns)).Result; actual != expected {
		t.Errorf("got %+v, expected %+v", actual, expected)
	}
	if _, err := solver.ReviewTurns(turns[:6]); err == nil {
		t.Error("ReviewTurns returned nil for 6 turns, expected an error")
	}
}
