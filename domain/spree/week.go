// Package spree implements the spree: seven nights of Heist Part II on a dealt hand, solved exactly and graded against
// perfect play.
//
// A Code determines a Deal, which plays a Move from a Position under its Rules. The Week is the part of the deal that
// the player sees, and the only input of a Solver.
package spree

import (
	"strconv"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
)

// Game identifies the spree in commands and records.
const Game domain.Game = "spree"

// The dimensions of a deal.
const (
	OperativeCount = 9
	NightCount     = 7
)

// A Week is the visible part of a deal. It holds no hidden scores, so nothing computed from it can leak them.
type Week struct {
	Code       Code                           `json:"code"`
	Rules      Rules                          `json:"-"`
	Operatives [OperativeCount]crew.Operative `json:"operatives"` // in index order
	Nights     []Night                        `json:"nights"`
}

// A Night holds one night's two targets, A and then B.
type Night struct {
	Number  int       `json:"night"` // 1-based
	Targets [2]Target `json:"targets"`
	Away    Set       `json:"away"` // the operatives who are unavailable on this night
}

// A Target holds the attributes of a bank that are visible before the job.
type Target struct {
	Label           Label  `json:"label"`
	Name            string `json:"name"`
	Cash            int    `json:"cash"` // in dollars, including the jackpot multiplier
	crew.ScoreRange        // excludes heat
	crew.Recon
	IsJackpot bool    `json:"jackpot"`
	Scores    *Scores `json:"scores,omitzero"` // nil unless the rules make scores visible
}

// Scores are the scores of a target's three systems.
type Scores struct {
	Alarm  int `json:"alarm"`
	Vault  int `json:"vault"`
	Guards int `json:"guards"`
}

// GetScore returns the score of system.
func (s Scores) GetScore(system crew.System) int { return [...]int{s.Alarm, s.Vault, s.Guards}[system] }

// A Label identifies one of a night's targets. A move that waits has the empty label.
type Label string

// TargetB is always of a higher class than TargetA.
const (
	TargetA Label = "A"
	TargetB Label = "B"
)

var labels = [...]Label{TargetA, TargetB}

// ParseLabel parses input as a label, ignoring letter case.
func ParseLabel(input string) (Label, error) {
	switch text.Fold(input) {
	case "a":
		return TargetA, nil
	case "b":
		return TargetB, nil
	}
	return "", newLabelError(input)
}

func newLabelError(input string) error {
	return domain.NewValidationError("the target must be %s or %s, not %s", TargetA, TargetB, text.QuoteInput(input))
}

// MarshalJSON encodes the empty label as null.
func (l Label) MarshalJSON() ([]byte, error) { return marshalNullableString(string(l)) }

// getIndex returns the label's index in Night.Targets.
func (l Label) getIndex() int {
	if l == TargetB {
		return 1
	}
	return 0
}

// IsFinished reports whether p is past the last night.
func (w Week) IsFinished(p Position) bool { return p.Night > len(w.Nights) }

// GetTarget returns the target identified by night and label.
func (w Week) GetTarget(night int, label Label) Target {
	return w.Nights[night-1].Targets[label.getIndex()]
}

// GetCrew returns the operatives of set in index order. The result is never nil.
func (w Week) GetCrew(set Set) crew.Crew {
	members := make(crew.Crew, 0, set.Len())
	for _, operative := range w.Operatives {
		if set.Has(operative.Index) {
			members = append(members, operative)
		}
	}
	return members
}

// listNames returns the names of the operatives of set in index order.
func (w Week) listNames(set Set) (names []domain.Name) {
	for _, member := range w.GetCrew(set) {
		names = append(names, member.Name)
	}
	return names
}

// FindOperative returns the operative whose index or name is reference, ignoring letter case.
func (w Week) FindOperative(reference string) (crew.Operative, error) {
	key := text.Fold(reference)
	for _, operative := range w.Operatives {
		if key == text.Fold(string(operative.Name)) || key == strconv.Itoa(int(operative.Index)) {
			return operative, nil
		}
	}
	if domain.ResemblesNumber(reference) {
		return crew.Operative{}, domain.NewValidationError("there is no operative %s; they are numbered 1 to %d",
			text.QuoteInput(reference), OperativeCount)
	}
	return crew.Operative{}, domain.NewValidationError("nobody in this spree is called %s%s",
		text.QuoteInput(reference), text.FormatSuggestion(reference, w.listNames(allOperatives)))
}

// filterOperatives returns the set of operatives that satisfy predicate.
func (w Week) filterOperatives(predicate func(crew.Operative) bool) (set Set) {
	for _, operative := range w.Operatives {
		if predicate(operative) {
			set |= NewSet(operative.Index)
		}
	}
	return set
}
