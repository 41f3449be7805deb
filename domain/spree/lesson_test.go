package spree

import (
	"math/rand/v2"
	"slices"
	"testing"

	"heist/domain"
	"heist/domain/crew"
)

// isReasonTrue reports whether night satisfies the documented conditions of night.Lesson.Reason in position p.
func isReasonTrue(p Position, night NightReview) bool {
	played, best, operatives, later := night.Played, night.Best, night.Lesson.Operatives, night.Lesson.Later
	tonightGain, laterGain := best.TonightValue-played.TonightValue, best.LaterValue-played.LaterValue
	addedMembers, droppedMembers := best.Crew&^played.Crew, played.Crew&^best.Crew
	areBothJobs := !best.IsWait() && !played.IsWait()
	isMostlyTonight := areBothJobs && 2*tonightGain >= night.Cost
	isMostlyLater := areBothJobs && 2*laterGain > night.Cost
	isSameTarget, hasBetterOdds := isMostlyTonight && best.Target == played.Target, best.Odds.IsGreaterThan(played.Odds)
	switch night.Lesson.Reason {
	case ReasonWaitIsBetter:
		return best.IsWait() && operatives == played.Crew
	case ReasonJobIsBetter:
		return played.IsWait() && operatives == best.Crew
	case ReasonUnprofitableBail:
		return isMostlyTonight && played.Bail-best.Bail > tonightGain/2 && operatives == droppedMembers&p.Jailed
	case ReasonProfitableBail:
		return best.Bail > played.Bail && operatives&^(addedMembers&p.Jailed) == 0 &&
			(isSameTarget && hasBetterOdds || isMostlyLater && later.Cause == CauseBail)
	case ReasonWrongTarget:
		return isMostlyTonight && best.Target != played.Target && operatives == best.Crew
	case ReasonInsufficientSkill:
		return isSameTarget && hasBetterOdds && best.Cut > played.Cut && operatives == addedMembers
	case ReasonWrongSkills:
		return isSameTarget && hasBetterOdds && best.Cut <= played.Cut && operatives == addedMembers
	case ReasonExcessiveCuts:
		return isSameTarget && !hasBetterOdds && best.Cut < played.Cut && operatives == droppedMembers
	case ReasonNeededNextNight:
		return isMostlyLater && later.Cause == CauseRest && operatives == later.Operatives
	case ReasonJailRisk:
		return isMostlyLater && later.Cause == CauseJail && operatives == later.Operatives
	}
	return night.Lesson.Reason == ReasonLowerLaterValue && isMostlyLater && later.Cause == CauseOther
}

// isLaterEffectTrue reports whether night satisfies the documented conditions of night.Lesson.Later.Cause in p.
func isLaterEffectTrue(solver *Solver, p Position, night NightReview) bool {
	stronger, weaker, effect := night.Best, night.Played, night.Lesson.Later
	if stronger.LaterValue < weaker.LaterValue {
		stronger, weaker = weaker, stronger
	}
	if stronger.LaterValue == weaker.LaterValue {
		return effect == LaterEffect{}
	}
	if effect.Night == 0 {
		return effect.Cause == CauseOther
	}
	job, alternative := stronger.Continuation[effect.Night-p.Night-1], weaker.Continuation[effect.Night-p.Night-1]
	if job.IsWait() || effect.Operatives&^job.Crew != 0 {
		return false
	}
	week, hasOperatives := solver.week, effect.Operatives != 0
	afterWeaker := week.Rules.AdvancePosition(p, weaker.Move, 0)
	computeGain := func(next Position) crew.Cents {
		return solver.ComputePositionValue(next) - solver.ComputePositionValue(afterWeaker)
	}
	gainWithoutJail := computeGain(week.Rules.AdvancePosition(p, stronger.Move, 0))
	withoutJob := Position{Night: p.Night + 1, Jailed: afterWeaker.Jailed, Resting: weaker.Crew, JobCount: p.JobCount}
	isCounterDominant := stronger.IsWait() && 2*computeGain(withoutJob) >= gainWithoutJail
	switch effect.Cause {
	case CauseJail:
		hasNoHigherRisk := func(index crew.Index) bool {
			risk := findJailRisk(requireValue(week.ProjectMove(p, weaker.Move)), index)
			return !risk.IsGreaterThan(findJailRisk(requireValue(week.ProjectMove(p, stronger.Move)), index))
		}
		return hasOperatives && !slices.ContainsFunc(effect.Operatives.ListIndexes(), hasNoHigherRisk) &&
			2*gainWithoutJail < stronger.LaterValue-weaker.LaterValue
	case CauseHeat:
		return week.Rules.Variant == Heat && isCounterDominant && effect.Night == p.Night+1
	case CauseJobLimit:
		return week.Rules.Variant == FourJobs && isCounterDominant && alternative.IsWait()
	case CauseRest:
		return hasOperatives && effect.Operatives&^(weaker.Crew&^stronger.Crew) == 0 && effect.Night == p.Night+1
	case CauseBail:
		return hasOperatives && effect.Operatives&^(stronger.Crew&^weaker.Crew&p.Jailed) == 0
	}
	return effect.Cause == CauseOther && job.TonightValue > alternative.TonightValue
}

// assertContinuation checks that each step of root.Continuation is legal and optimal after the most probable outcome of
// the previous move, starting from position p.
func assertContinuation(t *testing.T, solver *Solver, reference *referenceSolver, p Position, root MoveEvaluation) {
	t.Helper()
	move, jailed := root.Move, root.LikelyJailed
	for _, step := range root.Continuation {
		jailings := reference.getJob(p, move).jailings
		likeliestJailing := jailings[0]
		for _, jailing := range jailings {
			if jailing.probability > likeliestJailing.probability {
				likeliestJailing = jailing
			}
		}
		p = reference.advancePosition(p, move, likeliestJailing.jailed)
		projection, err := solver.week.ProjectMove(p, step.Move)
		if err != nil || jailed != likeliestJailing.jailed || step.Night != p.Night ||
			step.Odds != projection.Odds || step.TonightValue != projection.Expected ||
			solver.computeMoveValue(p, step.Move) != solver.getValue(p) {
			t.Fatalf("position %+v: step = %+v, error = %v; expected an optimal move with projection %+v",
				p, step, err, projection)
		}
		move, jailed = step.Move, step.LikelyJailed
	}
	if p.Night != NightCount {
		t.Fatalf("the continuation ends on night %d, expected %d", p.Night, NightCount)
	}
}

// playNearOptimalMoves plays a week in which each move is random, greedy, or the best move with one operative toggled.
func playNearOptimalMoves(random *rand.Rand, deal Deal, solver *Solver, reference *referenceSolver) []Turn {
	return playWeek(deal, func(p Position) Move {
		moves, move := reference.listLegalMoves(p), solver.FindBestMove(p)
		move.Crew ^= 1 << random.IntN(OperativeCount)
		switch choice := random.IntN(8); {
		case choice < 2:
			return reference.chooseGreedyMove(p)
		case choice < 4 && slices.Contains(moves, move):
			return move
		case choice == 4:
			return Move{}
		}
		return moves[random.IntN(len(moves))]
	})
}

func TestLessonsMatchSolverValues(t *testing.T) {
	t.Parallel()
	random, reasonCounts, causeCounts := rand.New(rand.NewPCG(3, 4)), map[Reason]int{}, map[Cause]int{}
	for _, variant := range ListVariants() {
		for number := range 2 {
			deal := newUnselectedDeal(variant, number)
			solver, reference := NewSolver(deal.Week), newReferenceSolver(deal)
			for range 6 {
				turns := playNearOptimalMoves(random, deal, solver, reference)
				review := requireValue(solver.ReviewTurns(turns))
				for i, night := range solver.AnnotateNights(turns, review.Nights) {
					p := deal.ReplayTurns(turns[:i])
					assertContinuation(t, solver, reference, p, night.Played)
					assertContinuation(t, solver, reference, p, night.Best)
					if night.Quality != NewQuality(review.Par, night.Cost) ||
						(night.Quality == QualityBest) != (night.Lesson == Lesson{}) {
						t.Fatalf("%s, %+v: got %+v, expected quality %s and a lesson unless it is QualityBest",
							deal.Code, p, night, NewQuality(review.Par, night.Cost))
					}
					if night.Quality == QualityBest {
						continue
					}
					if night.Lesson.Operatives == 0 || !isReasonTrue(p, night) || !isLaterEffectTrue(solver, p, night) {
						t.Fatalf("%s, %+v: the lesson violates its documented conditions: %+v", deal.Code, p, night)
					}
					reasonCounts[night.Lesson.Reason]++
					causeCounts[night.Lesson.Later.Cause]++
				}
			}
		}
	}
	delete(reasonCounts, ReasonLowerLaterValue) // too rare to rely on, so it has its own test
	if delete(causeCounts, ""); len(reasonCounts) != 10 || len(causeCounts) != 6 {
		t.Errorf("got reasons %v and causes %v, expected 10 reasons and 6 causes", reasonCounts, causeCounts)
	}
}

func TestLessonFallsBackToLowerLaterValue(t *testing.T) {
	solver, p := NewSolver(newKnownDeal(Heat).Week), Position{Night: 5, Jailed: NewSet(3, 5, 6), Heat: 10}
	night := solver.ExplainMove(p, mustParseMove("a2347"))
	if night.Lesson.Reason != ReasonLowerLaterValue || !isReasonTrue(p, night) || !isLaterEffectTrue(solver, p, night) {
		t.Errorf("ExplainMove = %+v, expected a valid lesson with reason %s", night, ReasonLowerLaterValue)
	}
}

func BenchmarkReview(b *testing.B) {
	for _, variant := range ListVariants() {
		deal := newUnselectedDeal(variant, 1)
		turns := playRandomMoves(rand.New(rand.NewPCG(1, 2)), deal)
		b.Run(string(variant), func(b *testing.B) {
			for b.Loop() {
				solver := NewSolver(deal.Week)
				solver.AnnotateNights(turns, requireValue(solver.ReviewTurns(turns)).Nights)
				solver.ComputeGreedyGrade()
			}
		})
	}
}

// findJailRisk returns the odds that the job of projection jails the operative at index, or zero for a non-member.
func findJailRisk(projection MoveProjection, index crew.Index) domain.Odds {
	for _, member := range projection.Members {
		if member.Index == index {
			return member.JailRisk
		}
	}
	return domain.Odds{}
}
