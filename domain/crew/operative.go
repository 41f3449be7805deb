// Package crew holds the rules of Heist Part II: operatives, the bank, the heist and its payout, and the odds and
// optimal crew for a Recon Report.
package crew

import (
	"strconv"
	"strings"

	"heist/domain"
	"heist/domain/text"
)

// An Operative is one entry of a rolodex.
type Operative struct {
	Index     Index       `json:"index"`
	Name      domain.Name `json:"name"`
	Specialty Specialty   `json:"specialty"`
	Skill     Skill       `json:"skill"`
	Cut       Cut         `json:"cut"`
}

// An Index is an operative's 1-based identifier within a rolodex. It never changes.
type Index int64

// Skill is the number of points that an operative subtracts from a system's score.
type Skill int

// ParseSkill parses an operative's skill level, from 1 to 100.
func ParseSkill(input string) (Skill, error) {
	return domain.Range[Skill]{Field: "skill", Min: 1, Max: 100}.Parse(input)
}

// A Cut is a percentage of the cash.
type Cut int

// MaxCut is all of the cash.
const MaxCut Cut = 100

// ParseCut parses a cut from 0 to MaxCut, with an optional percent sign.
func ParseCut(input string) (Cut, error) {
	cutRange := domain.Range[Cut]{Field: "cut", Min: 0, Max: MaxCut}
	number, err := domain.TrimPercent(cutRange.Field, input)
	if err != nil {
		return 0, err
	}
	cut, err := cutRange.Parse(number)
	if err != nil {
		return 0, cutRange.NewError(input)
	}
	return cut, nil
}

func (c Cut) String() string { return strconv.Itoa(int(c)) + "%" }

// A Specialty determines which System an operative attacks.
type Specialty string

// The specialties, spelled as they are stored and exported.
const (
	SpecialtyHacker         Specialty = "hacker"
	SpecialtyMuscle         Specialty = "muscle"
	SpecialtyLockSpecialist Specialty = "lock-specialist"
)

// Specialties lists every Specialty in menu order.
var Specialties = []Specialty{SpecialtyHacker, SpecialtyMuscle, SpecialtyLockSpecialist}

var separatorRemover = strings.NewReplacer(" ", "", "-", "", "_", "")

// ParseSpecialty parses a specialty or one of its aliases, ignoring case and word separators.
func ParseSpecialty(input string) (Specialty, error) {
	switch separatorRemover.Replace(text.Fold(input)) {
	case "hacker":
		return SpecialtyHacker, nil
	case "muscle":
		return SpecialtyMuscle, nil
	case "lockspecialist", "lock", "lockpickspecialist", "lockpick":
		return SpecialtyLockSpecialist, nil
	}
	return "", domain.NewValidationError("specialty must be %s, not %s", text.JoinSeries(Specialties, "or"),
		text.QuoteInput(input))
}

// GetTitle returns the capitalized display name of s.
func (s Specialty) GetTitle() string {
	switch s {
	case SpecialtyHacker:
		return "Hacker"
	case SpecialtyMuscle:
		return "Muscle"
	}
	return "Lock Specialist"
}

// GetLowercaseTitle returns the display name of s for use inside a sentence.
func (s Specialty) GetLowercaseTitle() string { return strings.ToLower(s.GetTitle()) }

// GetTargetSystem returns the system that s attacks.
func (s Specialty) GetTargetSystem() System {
	switch s {
	case SpecialtyHacker:
		return Alarm
	case SpecialtyMuscle:
		return Guards
	}
	return Vault
}

// FormatRequiredSkill returns a phrase such as "muscle skill for the guards".
func (s Specialty) FormatRequiredSkill() string {
	return s.GetLowercaseTitle() + " skill for the " + s.GetTargetSystem().String()
}
