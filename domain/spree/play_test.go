package spree

import (
	"strings"
	"testing"

	"heist/domain"
)

func assertValidationError(t *testing.T, err error, expected string) {
	t.Helper()
	if !domain.IsValidationError(err) || !strings.Contains(err.Error(), expected) {
		t.Errorf("got %v, expected a validation error containing %q", err, expected)
	}
}

func TestFailedJobJailsMembersWhoseSystemHeld(t *testing.T) {
	// The alarm is 60, the vault 30 and the guards 90. Bo leaves jail, and Gus stays.
	deal, p := newKnownDeal(Classic), Position{Night: 1, Jailed: NewSet(2, 5, 7), Resting: NewSet(9)}
	next, turn, err := deal.PlayMove(p, newMove(TargetB, 2, 5, 8))
	if err != nil || next != (Position{Night: 2, Jailed: NewSet(5, 7), Resting: NewSet(2, 8)}) ||
		turn.Outcome.Success || turn.Jailed != NewSet(5) {
		t.Fatalf("PlayMove = %+v, %+v, %v; expected a failed job that jails 5 and rests 2 and 8", next, turn, err)
	}
	if turn.Bail != 232_000_00 || turn.Money != -232_000_00 {
		t.Errorf("Bail = %v, Money = %v; expected $232,000 and -$232,000", turn.Bail, turn.Money)
	}
	for i, expected := range []State{Free, Resting, Free, Free, Jailed, Free, Jailed, Resting, Free} {
		if status := deal.ListStatuses(next)[i]; status.State != expected || (status.Bail > 0) != (expected == Jailed) {
			t.Errorf("status = %+v, expected state %s", status, expected)
		}
	}
}

func TestSuccessfulJobPaysProjectionTake(t *testing.T) {
	deal, p, move := newKnownDeal(Classic), Position{Night: 2, Jailed: NewSet(4)}, newMove(TargetB, 2, 4, 8)
	next, turn, err := deal.PlayMove(p, move)
	if err != nil || next != (Position{Night: 3, Resting: move.Crew}) || turn.Money != 880_000*49-84_000_00 {
		t.Fatalf("PlayMove = %+v, %+v, %v; expected a resting crew on night 3 and $347,200", next, turn, err)
	}
	projection := requireValue(deal.ProjectMove(p, move))
	if projection.Odds != turn.Outcome.Odds || projection.Take-projection.Bail != turn.Money {
		t.Errorf("projection = %+v, expected odds %v and a net take of %v", projection, turn.Outcome.Odds, turn.Money)
	}
}

func TestWaitingEndsRestButNotJail(t *testing.T) {
	next, turn, err := newKnownDeal(Classic).PlayMove(Position{Night: 4, Jailed: NewSet(1), Resting: NewSet(2)}, Move{})
	if err != nil || next != (Position{Night: 5, Jailed: NewSet(1)}) || turn != (Turn{Night: 4}) {
		t.Errorf("PlayMove = %+v, %+v, %v; expected night 5 with 1 jailed and none resting", next, turn, err)
	}
}

func TestIllegalMoveErrorNamesOperativesAndCause(t *testing.T) {
	deal, p := newKnownDeal(Classic), Position{Night: 2, Resting: NewSet(1, 4)}
	for expected, move := range map[string]Move{
		"Ann is resting":         newMove(TargetA, 1, 2),
		"Ann and Di are resting": newMove(TargetA, 1, 4),
		"the cuts of Bo, Cy, Flo, Hal and Ivy come to 112%, past 100%": newMove(TargetB, 2, 3, 6, 8, 9),
		"needs a crew":   newMove(TargetA),
		"1 to 9":         newMove(TargetA, 2, 10),
		"must be A or B": newMove("C", 2),
	} {
		next, _, err := deal.PlayMove(p, move)
		if assertValidationError(t, err, expected); next != p {
			t.Errorf("position after %v = %+v, expected %+v", move, next, p)
		}
	}
	if err := deal.ValidateMove(p, newMove(TargetA, 3, 6, 7, 8, 9)); err != nil {
		t.Errorf("ValidateMove with cuts that sum to 100 = %v, expected nil", err)
	}
	_, _, err := deal.PlayMoves([]Move{{}, newMove(TargetA, 3, 6, 9), newMove(TargetA, 3)})
	assertValidationError(t, err, "night 3: Cy is resting")
	_, _, err = deal.PlayMoves(make([]Move, 8))
	assertValidationError(t, err, "night 8: the spree is over")
}

func TestParseMoveAcceptsNamesAndIndexes(t *testing.T) {
	week := newKnownDeal(Classic).Week
	parseInput := func(input string) (Move, error) {
		args := strings.Fields(input)
		return week.ParseMove(args[0], args[1:]...)
	}
	for _, input := range []string{"b 3 6 9", "B 9 3 6", "b IVY cy 6"} {
		if move, err := parseInput(input); err != nil || move.String() != "B 3 6 9" {
			t.Errorf("ParseMove(%q) = %v, %v; expected B 3 6 9", input, move, err)
		}
	}
	for input, expected := range map[string]string{
		"c 1": `must be A or B, not "c"`, "a 10": "numbered 1 to 9", "a Ivvy": `did you mean "Ivy"?`,
		"a 1 ann": "Ann is named twice",
	} {
		_, err := parseInput(input)
		assertValidationError(t, err, expected)
	}
}
