package spree

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"strings"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
)

// A Set is a bit set of operatives. Index 1 is the lowest bit.
type Set uint16

const (
	setCount          = 1 << OperativeCount
	allOperatives Set = setCount - 1
)

// NewSet returns the set of indexes, each from 1 to OperativeCount.
func NewSet(indexes ...crew.Index) (s Set) {
	for _, index := range indexes {
		s |= 1 << (index - 1)
	}
	return s
}

// Has reports whether s contains index.
func (s Set) Has(index crew.Index) bool { return s&NewSet(index) != 0 }

// Len returns the number of operatives in s.
func (s Set) Len() int { return bits.OnesCount16(uint16(s)) }

// ListIndexes returns the indexes in s in ascending order. The result is never nil.
func (s Set) ListIndexes() []crew.Index {
	indexes := make([]crew.Index, 0, s.Len())
	for ; s != 0; s &= s - 1 {
		indexes = append(indexes, crew.Index(bits.TrailingZeros16(uint16(s))+1))
	}
	return indexes
}

// FormatIndexes formats s as in "3 6 9".
func (s Set) FormatIndexes() string { return strings.Trim(fmt.Sprint(s.ListIndexes()), "[]") }

// MarshalJSON encodes s as an array of indexes.
func (s Set) MarshalJSON() ([]byte, error) { return json.Marshal(s.ListIndexes()) }

// A Move robs one of the night's targets with a crew. The zero Move waits.
type Move struct {
	Target Label `json:"target"`
	Crew   Set   `json:"crew"`
}

// IsWait reports whether m is the move that waits.
func (m Move) IsWait() bool { return m == Move{} }

// String returns m in input syntax: "B 3 6 9" or "wait".
func (m Move) String() string {
	if m.IsWait() {
		return "wait"
	}
	return string(m.Target) + " " + m.Crew.FormatIndexes()
}

// ParseMove parses a target label and the indexes or names of the crew members, in any order. It does not check that
// the move is legal; ValidateMove does.
func (w Week) ParseMove(target string, members ...string) (Move, error) {
	label, err := ParseLabel(target)
	if err != nil {
		return Move{}, err
	}
	move := Move{Target: label}
	for _, reference := range members {
		operative, err := w.FindOperative(reference)
		if err != nil {
			return Move{}, err
		}
		if move.Crew.Has(operative.Index) {
			return Move{}, domain.NewValidationError("%s is named twice; nobody joins the crew twice", operative.Name)
		}
		move.Crew |= NewSet(operative.Index)
	}
	return move, nil
}

// ValidateMove returns a validation error if move is illegal in position p.
func (w Week) ValidateMove(p Position, move Move) error {
	if w.IsFinished(p) {
		return domain.NewValidationError("the spree is over: it has only %s", text.FormatCount(len(w.Nights), "night"))
	}
	if conflicts := w.listConflicts(p, move.Crew); len(conflicts) > 0 {
		return w.newConflictError(conflicts[0])
	}
	return w.validateCrew(move)
}

// validateCrew returns a validation error if move is illegal in every position.
func (w Week) validateCrew(move Move) error {
	members := w.GetCrew(move.Crew)
	switch {
	case move.IsWait():
		return nil
	case move.Target != TargetA && move.Target != TargetB:
		return newLabelError(string(move.Target))
	case move.Crew == 0 || move.Crew > allOperatives:
		return domain.NewValidationError("a job needs a crew: one or more of operatives 1 to %d", OperativeCount)
	case members.ComputeRemainingCut() < 0:
		return domain.NewValidationError("the cuts of %s come to %s, past %s",
			w.FormatNames(move.Crew), members.SumCuts(), crew.MaxCut)
	}
	return nil
}

func (w Week) newConflictError(conflict Conflict) error {
	subject := w.FormatNames(conflict.Operatives) + " is"
	if conflict.Operatives.Len() > 1 {
		subject = w.FormatNames(conflict.Operatives) + " are"
	}
	switch conflict.Reason {
	case ConflictNoJobLeft:
		return domain.NewValidationError("no job is left: %s allows %d", w.Rules.Variant, w.Rules.MaxJobCount)
	case ConflictAway:
		return domain.NewValidationError("%s away, and cannot work tonight", subject)
	case ConflictJailed:
		return domain.NewValidationError("%s in jail, and there is no bail this week", subject)
	}
	return domain.NewValidationError("%s resting after last night's job, and cannot work tonight", subject)
}

// FormatNames returns the names of set as a phrase, such as "Ann, Bo and Cy".
func (w Week) FormatNames(set Set) string { return text.JoinSeries(w.listNames(set), "and") }
