package spree

import (
	"slices"

	"heist/domain/crew"
)

// A Lesson explains why the best move was better than the played one.
type Lesson struct {
	Reason     Reason      `json:"reason"`
	Operatives Set         `json:"who"`            // never empty
	Later      LaterEffect `json:"later,omitzero"` // zero if both moves have the same LaterValue
}

// A Reason names the main difference between the two moves. Each constant documents its conditions.
type Reason string

// These reasons apply when one of the two moves waits.
const (
	// ReasonWaitIsBetter means that the best move waits. Operatives is the played crew.
	ReasonWaitIsBetter Reason = "should-have-waited"
	// ReasonJobIsBetter means that the played move waits. Operatives is the best crew.
	ReasonJobIsBetter Reason = "should-have-robbed"
)

// These reasons apply when both moves rob and the difference in TonightValue is at least half of the cost.
const (
	// ReasonUnprofitableBail means that most of that difference is bail. The best move leaves Operatives in jail.
	ReasonUnprofitableBail Reason = "bail-not-worth-it"
	// ReasonWrongTarget means that the best move robs the other target. Operatives is its crew.
	ReasonWrongTarget Reason = "wrong-target"
	// ReasonInsufficientSkill means that the best crew has better odds for a larger cut. It adds Operatives.
	ReasonInsufficientSkill Reason = "too-thin"
	// ReasonWrongSkills means that the best crew has better odds for no larger a cut. It adds Operatives.
	ReasonWrongSkills Reason = "wrong-skills"
	// ReasonExcessiveCuts means that the best crew has no better odds, but a smaller cut. It omits Operatives.
	ReasonExcessiveCuts Reason = "too-many-cuts"
)

// These reasons apply when both moves rob and the difference in LaterValue is over half of the cost. Unless noted,
// Operatives equals Lesson.Later.Operatives.
const (
	// ReasonNeededNextNight means that the cause is CauseRest.
	ReasonNeededNextNight Reason = "needed-tomorrow"
	// ReasonJailRisk means that the cause is CauseJail.
	ReasonJailRisk Reason = "risked-jail"
	// ReasonLowerLaterValue means that the cause is CauseOther. Operatives is the played crew.
	ReasonLowerLaterValue Reason = "weaker-week"
)

// ReasonProfitableBail means that the best move pays more bail, to use Operatives, whom the played move left in jail.
// The best move has better odds at the same target, or a larger LaterValue.
const ReasonProfitableBail Reason = "bail-worth-it"

// A LaterEffect explains why one of two moves has the larger LaterValue. That move is called the stronger here, and may
// be either the best or the played one.
type LaterEffect struct {
	Cause      Cause `json:"cause"`
	Night      int   `json:"night,omitzero"` // a night with a job in the stronger move's continuation
	Operatives Set   `json:"who"`
}

// A Cause is the rule through which a move affects the later nights.
type Cause string

const (
	// CauseJail means that jail accounts for over half of the difference. Operatives have a higher risk of jail with
	// the weaker move, and work on Night.
	CauseJail Cause = "jail"
	// CauseHeat means that the stronger move waits, and that the heat which it avoids accounts for at least half of the
	// difference apart from jail.
	CauseHeat Cause = "heat"
	// CauseJobLimit means that the stronger move waits, and that its lower JobCount accounts for at least half of the
	// difference apart from jail. The weaker move's continuation waits on Night.
	CauseJobLimit Cause = "job-limit"
	// CauseRest means that only the weaker move uses Operatives, who work on Night, which is the next night.
	CauseRest Cause = "rest"
	// CauseBail means that only the stronger move releases Operatives from jail, who work on Night.
	CauseBail Cause = "bail"
	// CauseOther means that no other cause applies. Night is 0 if no night of the continuations shows the difference.
	CauseOther Cause = "other"
)

// findLesson compares played with best in position p. best must have the larger total value, and both must have their
// Continuation set.
func (s *Solver) findLesson(p Position, played, best MoveEvaluation) Lesson {
	var lesson Lesson
	laterGain := best.LaterValue - played.LaterValue
	if laterGain > 0 {
		lesson.Later = s.findLaterEffect(p, best, played)
	} else if laterGain < 0 {
		lesson.Later = s.findLaterEffect(p, played, best)
	}
	switch {
	case best.IsWait():
		lesson.Reason, lesson.Operatives = ReasonWaitIsBetter, played.Crew
	case played.IsWait():
		lesson.Reason, lesson.Operatives = ReasonJobIsBetter, best.Crew
	case best.TonightValue-played.TonightValue >= laterGain:
		lesson.Reason, lesson.Operatives = findCurrentNightReason(p, played, best)
	case lesson.Later.Cause == CauseJail:
		lesson.Reason, lesson.Operatives = ReasonJailRisk, lesson.Later.Operatives
	case lesson.Later.Cause == CauseRest:
		lesson.Reason, lesson.Operatives = ReasonNeededNextNight, lesson.Later.Operatives
	case lesson.Later.Cause == CauseBail:
		lesson.Reason, lesson.Operatives = ReasonProfitableBail, lesson.Later.Operatives
	default:
		lesson.Reason, lesson.Operatives = ReasonLowerLaterValue, played.Crew
	}
	return lesson
}

func findCurrentNightReason(p Position, played, best MoveEvaluation) (Reason, Set) {
	addedMembers, droppedMembers := best.Crew&^played.Crew, played.Crew&^best.Crew
	switch {
	case 2*(played.Bail-best.Bail) > best.TonightValue-played.TonightValue:
		return ReasonUnprofitableBail, droppedMembers & p.Jailed
	case best.Target != played.Target:
		return ReasonWrongTarget, best.Crew
	case !best.Odds.IsGreaterThan(played.Odds):
		return ReasonExcessiveCuts, droppedMembers
	case best.Bail > played.Bail:
		return ReasonProfitableBail, addedMembers & p.Jailed
	case best.Cut > played.Cut:
		return ReasonInsufficientSkill, addedMembers
	}
	return ReasonWrongSkills, addedMembers
}

// findLaterEffect returns the first cause that explains why stronger has a larger LaterValue than weaker in position p.
// It isolates jail by evaluating both moves with no operative jailed. It isolates heat and the job limit by copying
// Heat and JobCount from the successor position of stronger to the successor position of weaker.
func (s *Solver) findLaterEffect(p Position, stronger, weaker MoveEvaluation) LaterEffect {
	afterStronger := s.week.Rules.AdvancePosition(p, stronger.Move, 0)
	afterWeaker := s.week.Rules.AdvancePosition(p, weaker.Move, 0)
	withCounters := afterWeaker
	withCounters.Heat, withCounters.JobCount = afterStronger.Heat, afterStronger.JobCount
	gainWithoutJail := s.ComputePositionValue(afterStronger) - s.ComputePositionValue(afterWeaker)
	counterGain := s.ComputePositionValue(withCounters) - s.ComputePositionValue(afterWeaker)
	isCounterDominant := counterGain > 0 && 2*counterGain >= gainWithoutJail

	type stepPredicate = func(job, alternative ContinuationStep) bool
	// selectNight returns the effect for the night with the largest gain, among the jobs that satisfy isRelevant.
	selectNight := func(cause Cause, operatives Set, isRelevant stepPredicate) LaterEffect {
		effect, maxGain := LaterEffect{Cause: cause}, crew.Cents(0)
		for i, job := range stronger.Continuation {
			alternative := weaker.Continuation[i]
			gain := job.TonightValue - alternative.TonightValue
			if !job.IsWait() && isRelevant(job, alternative) && (effect.Night == 0 || gain > maxGain) {
				effect.Night, effect.Operatives, maxGain = job.Night, operatives&job.Crew, gain
			}
		}
		return effect
	}
	higherRiskSet, restedSet := s.week.findHigherJailRisks(p, weaker.Move, stronger.Move), weaker.Crew&^stronger.Crew
	releasedSet := stronger.Crew &^ weaker.Crew & p.Jailed
	for _, effect := range []LaterEffect{
		selectNight(CauseJail, higherRiskSet, func(job, _ ContinuationStep) bool {
			return 2*gainWithoutJail < stronger.LaterValue-weaker.LaterValue && job.Crew&higherRiskSet != 0
		}),
		selectNight(CauseHeat, 0, func(job, _ ContinuationStep) bool {
			return isCounterDominant && afterWeaker.Heat > afterStronger.Heat && job.Night == p.Night+1
		}),
		selectNight(CauseJobLimit, 0, func(_, alternative ContinuationStep) bool {
			return isCounterDominant && afterWeaker.JobCount > afterStronger.JobCount && alternative.IsWait()
		}),
		selectNight(CauseRest, restedSet, func(job, _ ContinuationStep) bool {
			return job.Night == p.Night+1 && job.Crew&restedSet != 0
		}),
		selectNight(CauseBail, releasedSet, func(job, _ ContinuationStep) bool {
			return stronger.Bail > weaker.Bail && job.Crew&releasedSet != 0
		}),
	} {
		if effect.Night != 0 {
			return effect
		}
	}
	return selectNight(CauseOther, 0, func(job, alternative ContinuationStep) bool {
		return job.TonightValue > alternative.TonightValue
	})
}

// findHigherJailRisks returns the operatives whose risk of jail is higher with move than with alternative, omitting any
// whose increase is under a quarter of the largest.
func (w Week) findHigherJailRisks(p Position, move, alternative Move) Set {
	var increases [1 + OperativeCount]float64 // indexed by crew.Index
	for _, member := range w.projectLegalMove(p, move).Members {
		increases[member.Index] += member.JailRisk.ToFloat()
	}
	for _, member := range w.projectLegalMove(p, alternative).Members {
		increases[member.Index] -= member.JailRisk.ToFloat()
	}
	return w.filterOperatives(func(operative crew.Operative) bool {
		return increases[operative.Index] > 0 && 4*increases[operative.Index] >= slices.Max(increases[:])
	})
}
