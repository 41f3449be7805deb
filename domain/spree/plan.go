package spree

import (
	"cmp"
	"slices"

	"heist/domain"
	"heist/domain/crew"
)

// A Plan maps night numbers to planned moves. To follow a plan is to make each night's move with the members of its
// crew who can work then, paying any bail. A night with no entry, or with no available member, waits.
//
// Planning uses only the Week and never a Solver, so it reveals nothing that would make a spree count as practice.
type Plan map[int]Move

// A PlanEvaluation is the exact expected result of following a plan.
type PlanEvaluation struct {
	Expected crew.Cents     `json:"expected_cents"` // the sum over Nights
	Nights   []PlannedNight `json:"nights"`         // every remaining night
	// IsAffectedByJail is true if a planned member who could otherwise work may be in jail on that night.
	IsAffectedByJail bool `json:"-"`
}

// A PlannedNight is one night of a PlanEvaluation. Odds and Expected are means over all outcomes of the earlier nights.
type PlannedNight struct {
	Night     int                `json:"night"`
	Move                         // as planned, including any members with a conflict
	IsPlanned bool               `json:"planned"`
	Odds      domain.Probability `json:"odds"`
	Expected  crew.Cents         `json:"expected_cents"` // after bail
	Conflicts []Conflict         `json:"conflicts"`      // in the position that ProjectPosition returns
}

// ValidatePlannedMove returns a validation error if night is not in the future of p, or if move is illegal in every
// position. It accepts a move that has conflicts.
func (w Week) ValidatePlannedMove(p Position, night int, move Move) error {
	if night < p.Night || night > len(w.Nights) {
		return domain.NewValidationError("night %d cannot be planned: the spree is at night %d of %d",
			night, p.Night, len(w.Nights))
	}
	return w.validateCrew(move)
}

// ResolvePlannedMove returns the move that following plan makes in position p.
func (w Week) ResolvePlannedMove(p Position, plan Plan) Move {
	move := plan[p.Night]
	if move.Crew &^= w.FindUnavailableOperatives(p); move.Crew == 0 {
		return Move{}
	}
	return move
}

// ProjectPosition returns the position on night if plan is followed from p and no operative is jailed.
func (w Week) ProjectPosition(p Position, plan Plan, night int) Position {
	for p.Night < night {
		p = w.Rules.AdvancePosition(p, w.ResolvePlannedMove(p, plan), 0)
	}
	return p
}

// EvaluatePlan returns the result of following plan from start. Every move of plan must pass ValidatePlannedMove.
func (w Week) EvaluatePlan(start Position, plan Plan) PlanEvaluation {
	evaluation := PlanEvaluation{Nights: []PlannedNight{}}
	type jobKey struct {
		jobListKey
		members Set
	}
	jobs := map[jobKey]*job{}
	followPlan := func(p Position) *job {
		if !evaluation.IsAffectedByJail {
			withoutJail := p
			withoutJail.Jailed = 0
			evaluation.IsAffectedByJail = w.ResolvePlannedMove(withoutJail, plan).Crew&p.Jailed != 0
		}
		move := w.ResolvePlannedMove(p, plan)
		if move.IsWait() {
			return nil
		}
		key := jobKey{jobListKey{p.Night, p.Heat}, move.Crew}
		if jobs[key] == nil {
			jobs[key] = new(w.newJob(p, move))
		}
		return jobs[key]
	}

	var total fixedCents
	for i, expectation := range w.evaluatePolicy(start, followPlan) {
		p := w.ProjectPosition(start, plan, start.Night+i)
		move, isPlanned := plan[p.Night]
		// Rounding the running total makes the nights sum exactly to the rounded total.
		total += expectation.money
		expected := total.roundToCents() - evaluation.Expected
		evaluation.Expected += expected
		evaluation.Nights = append(evaluation.Nights, PlannedNight{
			Night: p.Night, Move: move, IsPlanned: isPlanned,
			Odds:     domain.Probability(float64(expectation.successProbability) / float64(certainty)),
			Expected: expected, Conflicts: w.listConflicts(p, move.Crew),
		})
	}
	return evaluation
}

// MaxJobCandidates is the maximum length of the result of ListJobCandidates.
const MaxJobCandidates = 5

// A JobCandidate is the projection of a legal job.
type JobCandidate struct {
	MoveProjection
	NeededNextNight Set `json:"needed_next_night"` // the members whom the plan uses on the next night
}

// ListJobCandidates returns the jobs with the largest expected take after bail in position p, best first, that use no
// member of excluded. It omits jobs that cannot succeed, and includes at least one job for each target that has a
// viable job.
func (w Week) ListJobCandidates(p Position, plan Plan, excluded Set) []JobCandidate {
	catalog, unavailableSet := newJobCatalog(w), w.FindUnavailableOperatives(p)|excluded
	jobs := slices.DeleteFunc(catalog.listViableJobs(p), func(j job) bool { return j.move.Crew&unavailableSet != 0 })
	computeNetTake := func(j job) fixedCents { return j.expectedTake - catalog.bails[j.move.Crew&p.Jailed] }
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(computeNetTake(b), computeNetTake(a)) })
	hasOtherTarget := func(j job) bool { return j.move.Target != jobs[0].move.Target }
	if i := slices.IndexFunc(jobs, hasOtherTarget); i >= MaxJobCandidates {
		jobs[MaxJobCandidates-1] = jobs[i]
	}
	candidates := []JobCandidate{}
	for _, j := range jobs[:min(len(jobs), MaxJobCandidates)] {
		candidates = append(candidates, JobCandidate{w.projectLegalMove(p, j.move), j.move.Crew & plan[p.Night+1].Crew})
	}
	return candidates
}
