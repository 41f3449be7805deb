// Package team holds the rules of Plan Your Heist: a team's combined skill against a bank's difficulty, with luck.
package team

import (
	"strconv"

	"heist/domain"
	"heist/domain/text"
)

// A Member is one entry of a team.
type Member struct {
	Name    domain.Name `json:"name"`
	Skill   Skill       `json:"skill"`
	Courage Courage     `json:"courage"`
}

// ComputeWeightedSkill returns Skill multiplied by Courage, in thousandths.
func (m Member) ComputeWeightedSkill() int64 { return int64(m.Skill) * int64(m.Courage) }

// Skill is a member's skill level, or a sum of skill levels.
type Skill int64

// ParseSkill parses one member's skill level, from 1 to 1,000,000.
func ParseSkill(input string) (Skill, error) {
	return domain.Range[Skill]{Field: "skill", Min: 1, Max: 1_000_000}.Parse(input)
}

// Courage is a factor from 0 to 2, stored in thousandths so that sums are exact.
type Courage int64

const courageScale Courage = 1000

// ParseCourage parses a courage factor with a decimal point or a decimal comma.
func ParseCourage(input string) (Courage, error) {
	thousandths, ok := domain.ParseDecimal(input, 3)
	if !ok || thousandths < 0 || Courage(thousandths) > 2*courageScale {
		return 0, domain.NewValidationError("courage must be a number from 0 to 2 with at most 3 decimals, not %s",
			text.QuoteInput(input))
	}
	return Courage(thousandths), nil
}

// String formats c with at least one decimal, as in 1.0 and 1.25.
func (c Courage) String() string {
	precision := -1
	if c%courageScale == 0 {
		precision = 1
	}
	return strconv.FormatFloat(float64(c)/float64(courageScale), 'f', precision, 64)
}

// MarshalJSON encodes c as a decimal factor rather than as thousandths.
func (c Courage) MarshalJSON() ([]byte, error) { return []byte(c.String()), nil }

// SkillTotals aggregates a set of members.
type SkillTotals struct {
	MemberCount   int64
	Skill         Skill
	WeightedSkill int64 // the sum of ComputeWeightedSkill
}

// AddMembers adds members to the totals.
func (t *SkillTotals) AddMembers(members ...Member) {
	for _, member := range members {
		t.MemberCount++
		t.Skill += member.Skill
		t.WeightedSkill += member.ComputeWeightedSkill()
	}
}

// ComputeCombinedSkill returns the skill that is compared with the difficulty. If withCourage is set, it is the exact
// weighted sum, rounded down once.
func (t SkillTotals) ComputeCombinedSkill(withCourage bool) Skill {
	if withCourage {
		return Skill(t.WeightedSkill / int64(courageScale))
	}
	return t.Skill
}
