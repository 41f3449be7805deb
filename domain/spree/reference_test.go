package spree

import (
	"slices"

	"heist/domain/crew"
)

// A referenceSolver evaluates every move and outcome by plain recursion, in floating-point cents. It restates the rules
// of each variant, and shares only the counting of banks with the code under test.
type referenceSolver struct {
	deal    Deal
	variant Variant
	values  map[Position]float64
	jobs    map[referenceJobKey]referenceJob
	cuts    [setCount]crew.Cut
	bails   [setCount]float64
}

type referenceJobKey struct {
	night, heat int
	move        Move
}

type referenceJob struct {
	odds, expectedTake float64
	jailings           []referenceJailing
}

type referenceJailing struct {
	jailed      Set
	probability float64
}

func newReferenceSolver(deal Deal) *referenceSolver {
	s := &referenceSolver{
		deal: deal, variant: deal.Code.GetVariant(),
		values: map[Position]float64{}, jobs: map[referenceJobKey]referenceJob{},
	}
	for set := range Set(setCount) {
		for _, member := range deal.GetCrew(set) {
			s.cuts[set] += member.Cut
			s.bails[set] += 200_000 * float64(member.Skill)
		}
	}
	return s
}

func (s *referenceSolver) findAvailableOperatives(p Position) Set {
	availableSet := allOperatives &^ p.Resting &^ s.deal.Nights[p.Night-1].Away
	switch {
	case s.variant == FourJobs && p.JobCount == 4:
		return 0
	case s.variant == NoBail:
		return availableSet &^ p.Jailed
	}
	return availableSet
}

// listLegalMoves returns the legal moves in position p: the wait, then the jobs ordered by crew and target.
func (s *referenceSolver) listLegalMoves(p Position) []Move {
	moves, availableSet := []Move{{}}, s.findAvailableOperatives(p)
	for members := Set(1); members <= availableSet; members++ {
		if members&^availableSet == 0 && s.cuts[members] <= 100 {
			moves = append(moves, Move{TargetA, members}, Move{TargetB, members})
		}
	}
	return moves
}

func (s *referenceSolver) advancePosition(p Position, move Move, jailed Set) Position {
	next := Position{Night: p.Night + 1, Jailed: p.Jailed&^move.Crew | jailed, Resting: move.Crew &^ jailed}
	if s.variant == Heat && !move.IsWait() {
		next.Heat = min(20, p.Heat+10)
	}
	if next.JobCount = p.JobCount; s.variant == FourJobs && !move.IsWait() {
		next.JobCount++
	}
	return next
}

func (s *referenceSolver) getJob(p Position, move Move) referenceJob {
	key := referenceJobKey{p.Night, p.Heat, move}
	job, isCached := s.jobs[key]
	if !isCached {
		job = s.computeJob(p, move)
		s.jobs[key] = job
	}
	return job
}

func (s *referenceSolver) computeJob(p Position, move Move) (job referenceJob) {
	if move.IsWait() {
		return referenceJob{jailings: []referenceJailing{{0, 1}}}
	}
	target, members := s.deal.GetTarget(p.Night, move.Target), s.deal.GetCrew(move.Crew)
	addOutcome := func(probability float64, isStanding func(crew.System) bool) {
		var jailed Set
		for _, member := range members {
			if isStanding(member.Specialty.GetTargetSystem()) {
				jailed |= NewSet(member.Index)
			}
		}
		job.jailings = append(job.jailings, referenceJailing{jailed, probability})
		if !slices.ContainsFunc(crew.Systems[:], isStanding) {
			job.odds = probability
			job.expectedTake = probability * float64(target.Cash) * float64(100-s.cuts[move.Crew])
		}
	}
	if s.variant == Blueprints {
		addOutcome(1, members.RobBank(s.deal.Banks[p.Night-1][move.Target.getIndex()]).FinalBank.HasPositiveScore)
		return job
	}
	distribution := target.NewDistribution(crew.ScoreRange{Low: target.Low + p.Heat, High: target.High + p.Heat})
	for standingSystems, bankCount := range distribution.CountOutcomes(members) {
		if bankCount > 0 {
			addOutcome(float64(bankCount)/float64(distribution.CountBanks()), crew.SystemSet(standingSystems).Contains)
		}
	}
	return job
}

func (s *referenceSolver) computeTonightValue(p Position, move Move) float64 {
	return s.getJob(p, move).expectedTake - s.bails[move.Crew&p.Jailed]
}

// computeMoveValue returns tonight's value of move plus the mean of computeLaterValue over the next positions.
func (s *referenceSolver) computeMoveValue(p Position, move Move, computeLaterValue func(Position) float64) float64 {
	value := s.computeTonightValue(p, move)
	if p.Night < len(s.deal.Nights) {
		for _, jailing := range s.getJob(p, move).jailings {
			value += jailing.probability * computeLaterValue(s.advancePosition(p, move, jailing.jailed))
		}
	}
	return value
}

func (s *referenceSolver) computePositionValue(p Position) float64 {
	value, isCached := s.values[p]
	if !isCached {
		for _, move := range s.listLegalMoves(p) {
			value = max(value, s.computeMoveValue(p, move, s.computePositionValue))
		}
		s.values[p] = value
	}
	return value
}

// computePolicyValue returns the expected money of playing the moves of chooseMove from start.
func (s *referenceSolver) computePolicyValue(start Position, chooseMove func(Position) Move) float64 {
	values := map[Position]float64{}
	var computeValue func(Position) float64
	computeValue = func(p Position) float64 {
		if _, isCached := values[p]; !isCached {
			values[p] = s.computeMoveValue(p, chooseMove(p), computeValue)
		}
		return values[p]
	}
	return computeValue(start)
}

func (s *referenceSolver) chooseGreedyMove(p Position) (bestMove Move) {
	const tolerance = 1e-6
	var bestValue float64
	for _, move := range s.listLegalMoves(p) {
		value := s.computeTonightValue(p, move)
		if value > bestValue+tolerance || value > bestValue-tolerance && move.Crew.Len() < bestMove.Crew.Len() {
			bestMove, bestValue = move, value
		}
	}
	return bestMove
}
