package team

import "heist/domain"

// An InviteOption is the team of the Size strongest members.
type InviteOption struct {
	Size        int64       `json:"size"`
	AddedMember Member      `json:"adds"` // the member added to the previous option
	Skill       Skill       `json:"skill"`
	Odds        domain.Odds `json:"odds"`
	Share       domain.Odds `json:"share"` // the player's expected fraction of the money
}

// Advice holds one InviteOption per team size. The strongest members are optimal for each size, so no other team
// needs to be compared.
type Advice struct {
	Difficulty  Difficulty
	WithCourage bool
	Options     []InviteOption
	totals      SkillTotals
}

// AddCandidate appends the option that adds member, and reports whether its odds are below 100%. Members must be
// added in descending order of skill.
func (a *Advice) AddCandidate(member Member) bool {
	a.totals.AddMembers(member)
	attempt := a.GetAttempt()
	odds := attempt.ComputeOdds()
	a.Options = append(a.Options, InviteOption{
		Size:        a.totals.MemberCount,
		AddedMember: member,
		Skill:       attempt.Skill,
		Odds:        odds,
		Share:       domain.Odds{WinCount: odds.WinCount, OutcomeCount: odds.OutcomeCount * (a.totals.MemberCount + 1)},
	})
	return !odds.IsCertain()
}

// GetAttempt returns the attempt by all the candidates added so far.
func (a *Advice) GetAttempt() Attempt {
	return Attempt{a.totals.ComputeCombinedSkill(a.WithCourage), a.Difficulty}
}

// FindBestOption returns the smallest option with the highest Share, or the zero value if all odds are 0.
func (a *Advice) FindBestOption() (bestOption InviteOption) {
	for _, option := range a.Options {
		if option.Share.IsGreaterThan(bestOption.Share) {
			bestOption = option
		}
	}
	return bestOption
}
