package spree

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"heist/domain"
	"heist/domain/crew"
)

// newKnownDeal returns the fixture deal of variant for the known-answer tests. Its bank scores are arbitrary values
// that produce the required recon reports.
func newKnownDeal(variant Variant) Deal {
	var operatives [OperativeCount]crew.Operative
	skills, cuts := []crew.Skill{34, 61, 88, 42, 55, 79, 28, 66, 92}, []crew.Cut{9, 18, 23, 13, 14, 24, 6, 20, 27}
	for i, name := range []domain.Name{"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"} {
		operatives[i] = crew.Operative{
			Index: crew.Index(i + 1), Name: name, Specialty: crew.Specialties[i/3], Skill: skills[i], Cut: cuts[i],
		}
	}
	var targets []TargetRecord
	// Each row is a target's class, cash in thousands, and alarm, vault and guard scores.
	for _, row := range [][5]int{
		{0, 180, 30, 50, 40}, {2, 520, 60, 30, 90},
		{1, 310, 50, 40, 30}, {3, 880, 40, 50, 30},
		{0, 140, 50, 30, 50}, {1, 400, 30, 40, 50},
		{1, 270, 40, 50, 30}, {2, 660, 50, 30, 30},
		{0, 220, 40, 30, 50}, {3, 760, 50, 30, 40},
		{0, 120, 50, 30, 40}, {2, 480, 30, 50, 40},
		{1, 350, 40, 40, 40}, {3, 990, 30, 40, 50},
	} {
		bank := crew.Bank{AlarmScore: row[2], VaultScore: row[3], SecurityGuardScore: row[4], CashOnHand: 1000 * row[1]}
		targets = append(targets, TargetRecord{"Bank", targetClasses[row[0]].ScoreRange, bank})
	}
	if variant == Jackpot {
		targets[5].CashOnHand *= 3
		targets[9].CashOnHand *= 3
	}
	deal := AssembleDeal(Code("known").AppendVariant(variant), operatives, targets)
	if variant == DaysOff {
		for i, away := range [][]crew.Index{{1, 4}, {3, 7, 8}, {2, 5, 9}, {1, 6}, {3, 4, 9}, {2, 7}, {5, 6, 8}} {
			deal.Nights[i].Away = NewSet(away...)
		}
	}
	return deal
}

func newNumberedDeal(number int) Deal { return NewDeal(Code(fmt.Sprint("game-", number))) }

// newUnselectedDeal returns a deal of variant without running the slow candidate selection.
func newUnselectedDeal(variant Variant, number int) Deal {
	return drawCandidate(Code(fmt.Sprint("game-", number)).AppendVariant(variant), 0)
}

// runForEachVariant runs test as a parallel subtest for each variant, with a generator that has a fixed seed.
func runForEachVariant(t *testing.T, test func(*testing.T, Variant, *rand.Rand)) {
	t.Parallel()
	for i, variant := range ListVariants() {
		t.Run(string(variant), func(t *testing.T) {
			t.Parallel()
			test(t, variant, rand.New(rand.NewPCG(1, uint64(i))))
		})
	}
}

// drawPosition returns a position on night with random sets and counters, which need not be reachable.
func drawPosition(random *rand.Rand, rules Rules, night int) Position {
	drawSet := func() Set { return Set(random.Uint32()&random.Uint32()) & allOperatives }
	jailedSet := drawSet()
	return Position{
		Night: night, Jailed: jailedSet, Resting: drawSet() &^ jailedSet,
		Heat: rules.HeatPerJob * random.IntN(3), JobCount: random.IntN(rules.MaxJobCount + 1),
	}
}

// mustParseMove parses compact notation, such as "b369" or "wait".
func mustParseMove(notation string) (move Move) {
	if notation == "wait" {
		return move
	}
	move.Target = requireValue(ParseLabel(notation[:1]))
	for _, digit := range notation[1:] {
		move.Crew |= NewSet(crew.Index(digit - '0'))
	}
	return move
}

func mustParseMoves(notations ...string) (moves []Move) {
	for _, notation := range notations {
		moves = append(moves, mustParseMove(notation))
	}
	return moves
}

func newMove(target Label, members ...crew.Index) Move { return Move{target, NewSet(members...)} }

func requireValue[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// assertRoundsTo checks that expected, in fractional cents, rounds to actual.
func assertRoundsTo(t *testing.T, label any, actual crew.Cents, expected float64) {
	if math.Abs(float64(actual)-expected) > 0.501 {
		t.Helper()
		t.Fatalf("%+v: got %v, expected %.3f cents", label, actual, expected)
	}
}
