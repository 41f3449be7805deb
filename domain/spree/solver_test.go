package spree

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"heist/domain"
	"heist/domain/crew"
)

func TestSolverMatchesKnownPositions(t *testing.T) {
	week := newKnownDeal(Classic).Week
	solver := NewSolver(week)
	assertPosition := func(p Position, value crew.Cents, bestMove, otherMove string, odds float64,
		otherValue crew.Cents) {
		t.Helper()
		actualValue, actualBest := solver.ComputePositionValue(p), solver.FindBestMove(p)
		if actualValue != value || actualBest != mustParseMove(bestMove) {
			t.Errorf("%v: got %v by %v, expected %v by %v", p, actualValue, actualBest, value, bestMove)
		}
		actual := solver.evaluateMove(p, mustParseMove(otherMove))
		if math.Abs(actual.Odds.ToFloat()-odds) > 5e-7 || actual.ComputeTotalValue() != otherValue {
			t.Errorf("%v: got %+v, expected odds %f and value %v", p, actual, odds, otherValue)
		}
	}
	assertPosition(NewStartPosition(), 963_983_34, "a158", "b369", 0.493009, 772_039_47)
	assertPosition(NewStartPosition(), 963_983_34, "a158", "wait", 0, 867_348_50)
	assertPosition(Position{Night: 2, Resting: NewSet(3, 6, 9)}, 783_818_77, "b12578", "b258", 0.128510, 616_828_55)
	assertPosition(Position{Night: 3, Jailed: NewSet(5), Resting: NewSet(2, 9)},
		605_261_24, "b1458", "a147", 0.454902, 486_536_47)
	assertPosition(Position{Night: 4, Jailed: NewSet(3, 8), Resting: NewSet(5)},
		413_194_64, "a249", "b269", 0.374455, 333_668_27)
	assertPosition(Position{Night: 6}, 326_204_51, "b169", "b1259", 0.508251, 213_987_72)
	assertPosition(Position{Night: 7, Jailed: NewSet(3, 6, 9), Resting: NewSet(1)},
		215_394_07, "b24578", "b2568", 0.526008, -33_020_45)
}

func TestSolverAndGreedyPlayMatchKnownAnswers(t *testing.T) {
	type answer struct {
		par, greedyValue crew.Cents
		firstMove        string
	}
	for variant, expected := range map[Variant]answer{
		Classic:  {963_983_34, 856_338_73, "A 1 5 8"},
		Jackpot:  {1_509_669_90, 1_331_094_55, "A 1 4 8"},
		DaysOff:  {728_052_17, 596_130_85, "B 3 5 6 7"},
		Heat:     {704_705_14, 607_586_05, "B 3 4 5 8"},
		FourJobs: {694_374_51, 509_772_36, "wait"},
		NoBail:   {962_081_99, 839_721_72, "A 1 5 8"},
	} {
		solver, start := NewSolver(newKnownDeal(variant).Week), NewStartPosition()
		actual := answer{
			par: solver.ComputePositionValue(start), greedyValue: solver.computeGreedyValue().roundToCents(),
			firstMove: solver.FindBestMove(start).String(),
		}
		if actual != expected {
			t.Errorf("%s: got %v, expected %v", variant, actual, expected)
		}
	}
}

// drawShortDeal returns a deal of nightCount nights with arbitrary skills. The cuts increase with nightCount, so that
// crews stay small enough for plain recursion.
func drawShortDeal(rng *rand.Rand, variant Variant, nightCount int) Deal {
	deal := newUnselectedDeal(variant, rng.Int())
	deal.Nights = deal.Nights[:nightCount]
	minCut := []int{0, 15, 26}[nightCount-1]
	for i := range deal.Operatives {
		deal.Operatives[i].Skill = crew.Skill(1 + rng.IntN(100))
		deal.Operatives[i].Cut = crew.Cut(minCut + rng.IntN(36-minCut))
	}
	return deal
}

func TestSolverMatchesPlainRecursion(t *testing.T) {
	runForEachVariant(t, func(t *testing.T, variant Variant, rng *rand.Rand) {
		for i := range 6 {
			deal := drawShortDeal(rng, variant, 1+i%3)
			solver, reference := NewSolver(deal.Week), newReferenceSolver(deal)
			p := drawPosition(rng, deal.Rules, 1)
			bestValue := solver.computeMoveValue(p, solver.FindBestMove(p)).roundToCents()
			assertRoundsTo(t, "the best move", bestValue, reference.computePositionValue(p))
			for _, move := range reference.listLegalMoves(p) {
				expected := reference.computeMoveValue(p, move, reference.computePositionValue)
				assertRoundsTo(t, move, solver.computeMoveValue(p, move).roundToCents(), expected)
			}
			for position, expected := range reference.values {
				assertRoundsTo(t, position, solver.ComputePositionValue(position), expected)
			}
			expected := reference.computePolicyValue(NewStartPosition(), reference.chooseGreedyMove)
			assertRoundsTo(t, "greedy play", solver.computeGreedyValue().roundToCents(), expected)
		}
	})
}

func TestTiedMovesCostNothingAndSmallestCrewIsBest(t *testing.T) {
	week := newKnownDeal(Classic).Week
	week.Operatives[0].Cut = 0                                // joins the last job at no cost
	week.Operatives[1].Skill, week.Operatives[1].Cut = 100, 1 // makes operative 1 redundant
	week.Operatives[4].Skill, week.Operatives[4].Cut = 79, 24 // equal to operative 6
	week.Nights[6].Targets = [2]Target{week.Nights[5].Targets[1], week.Nights[5].Targets[1]}
	solver, p := NewSolver(week), Position{Night: 7}
	if bestMove := solver.FindBestMove(p); bestMove != mustParseMove("a2578") {
		t.Fatalf("the best move is %v, expected A 2 5 7 8", bestMove)
	}
	tiedMove := mustParseMove("b12678")
	night := solver.ExplainMove(p, tiedMove)
	if night.Cost != 0 || night.Best.Move != tiedMove || night.Lesson != (Lesson{}) {
		t.Errorf("got %+v, expected cost 0, best move %v and no lesson", night, tiedMove)
	}
}

// listViableJobs relies on this bound when it omits the jobs that cannot succeed.
func TestJailCostsAtMostTheBail(t *testing.T) {
	week := newKnownDeal(Classic).Week
	solver := NewSolver(week)
	for night := 2; night <= NightCount; night++ {
		for jailed := range Set(setCount) {
			p := Position{Night: night, Jailed: jailed}
			for _, operative := range week.GetCrew(jailed) {
				releasedPosition := Position{Night: night, Jailed: jailed &^ NewSet(operative.Index)}
				loss := solver.ComputePositionValue(releasedPosition) - solver.ComputePositionValue(p)
				if loss < 0 || loss > week.Rules.ComputeBail(operative) {
					t.Fatalf("%v: jailing %s loses %v, expected a loss between 0 and the bail", p, operative.Name, loss)
				}
			}
		}
	}
}

func TestFinishedPositionHasNoValue(t *testing.T) {
	solver, finalPosition := NewSolver(newKnownDeal(Classic).Week), Position{Night: NightCount + 1}
	if value := solver.ComputePositionValue(finalPosition); value != 0 || !solver.FindBestMove(finalPosition).IsWait() {
		t.Errorf("got value %v and best move %v, expected 0 and a wait", value, solver.FindBestMove(finalPosition))
	}
}

// The reference solver shares its bank-counting code with Solver, so this test enumerates every bank. Under heat, both
// the scores and the hackers' total skill exceed 100.
func TestMoveValueIsMeanOverAllBanks(t *testing.T) {
	for variant, heat := range map[Variant]int{Classic: 0, Heat: 20} {
		deal, move := newKnownDeal(variant), mustParseMove("b134567")
		deal.Operatives[0].Skill = 22
		p := Position{Night: 4, Jailed: NewSet(5), Resting: NewSet(2, 9), Heat: heat}
		solver, target := NewSolver(deal.Week), deal.GetTarget(4, TargetB)
		var total crew.Cents
		var bankCount int64
		jailCounts := map[crew.Index]int64{}
		for high := target.Low; high <= target.High; high++ {
			for low := target.Low; low < high; low++ {
				bank := &deal.Banks[3][1]
				bank.AlarmScore, bank.VaultScore, bank.SecurityGuardScore = high, low, low
				nextPosition, turn, err := deal.PlayMove(p, move)
				total += requireValue(turn, err).Money + solver.ComputePositionValue(nextPosition)
				bankCount++
				for _, index := range turn.Jailed.ListIndexes() {
					jailCounts[index]++
				}
			}
		}
		mean := float64(total) / float64(bankCount)
		if value := solver.computeMoveValue(p, move).roundToCents(); math.Abs(mean-float64(value)) > 1 {
			t.Errorf("%s: the mean is %.2f cents, but the move's value is %v", variant, mean, value)
		}
		for _, member := range requireValue(deal.ProjectMove(p, move)).Members {
			expected := (domain.Odds{WinCount: jailCounts[member.Index], OutcomeCount: bankCount})
			if member.JailRisk != expected {
				t.Errorf("%s: the jail risk of %s is %v, expected %v", variant, member.Name, member.JailRisk, expected)
			}
		}
	}
}

// Players on different machines must get the same values and hints.
func TestSolutionsMatchPinnedValues(t *testing.T) {
	for code, expected := range map[Code]string{
		"2027-01-02": "$751,370.24 A 2 6 9", "friday-club": "$1,076,102.71 B 1 2 5 7 8",
	} {
		solver, start := NewSolver(NewDeal(code).Week), NewStartPosition()
		if actual := fmt.Sprint(solver.ComputePositionValue(start), solver.FindBestMove(start)); actual != expected {
			t.Errorf("%s: got %s, expected %s", code, actual, expected)
		}
	}
}

func BenchmarkHint(b *testing.B) {
	for _, variant := range ListVariants() {
		week := newUnselectedDeal(variant, 1).Week
		b.Run(string(variant), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				NewSolver(week).FindBestMove(NewStartPosition())
			}
		})
	}
}

func BenchmarkHintByPlainRecursion(b *testing.B) {
	for b.Loop() {
		newReferenceSolver(newUnselectedDeal(Classic, 1)).computePositionValue(NewStartPosition())
	}
}
