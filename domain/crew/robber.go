package crew

import "heist/domain"

// A Robber is an operative taking part in a heist.
type Robber interface {
	GetName() domain.Name
	GetSkillLevel() Skill
	GetPercentageCut() Cut
	// PerformSkill subtracts the skill level from one score of bank, and returns the Turn for the caller to print.
	PerformSkill(bank *Bank) Turn
}

// The implementations of Robber, one per Specialty.
type (
	Hacker         struct{ baseRobber }
	Muscle         struct{ baseRobber }
	LockSpecialist struct{ baseRobber }
)

// PerformSkill attacks the alarm.
func (h Hacker) PerformSkill(bank *Bank) Turn {
	return h.attackSystem(bank, SpecialtyHacker.GetTargetSystem())
}

// PerformSkill attacks the guards.
func (m Muscle) PerformSkill(bank *Bank) Turn {
	return m.attackSystem(bank, SpecialtyMuscle.GetTargetSystem())
}

// PerformSkill attacks the vault.
func (l LockSpecialist) PerformSkill(bank *Bank) Turn {
	return l.attackSystem(bank, SpecialtyLockSpecialist.GetTargetSystem())
}

// NewRobber returns the Robber implementation for the specialty of o.
func (o Operative) NewRobber() Robber {
	switch o.Specialty {
	case SpecialtyHacker:
		return Hacker{baseRobber{o}}
	case SpecialtyMuscle:
		return Muscle{baseRobber{o}}
	}
	return LockSpecialist{baseRobber{o}}
}

// baseRobber implements the methods that do not depend on the specialty.
type baseRobber struct{ operative Operative }

func (r baseRobber) GetName() domain.Name  { return r.operative.Name }
func (r baseRobber) GetSkillLevel() Skill  { return r.operative.Skill }
func (r baseRobber) GetPercentageCut() Cut { return r.operative.Cut }

func (r baseRobber) attackSystem(bank *Bank, system System) Turn {
	*bank.getScorePointer(system) -= int(r.GetSkillLevel())
	return Turn{Operative: r.operative, RemainingScore: bank.GetScore(system)}
}
