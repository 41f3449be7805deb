package spree

import (
	"slices"

	"heist/domain/crew"
)

// A Position is the state of a spree before a night's move. Jailed and Resting are disjoint.
type Position struct {
	Night    int // 1-based; one past the last night when the spree is finished
	Heat     int // added to every score tonight
	JobCount int // jobs done so far; 0 if the rules have no MaxJobCount
	Jailed   Set
	Resting  Set
}

// NewStartPosition returns the position on night 1, with every operative free.
func NewStartPosition() Position { return Position{Night: 1} }

// Rules define who can work, what bail costs and how a move changes the position. Play, the solver, greedy play and the
// plan evaluator all use this one definition. The zero value holds the rules of a code without a variant.
type Rules struct {
	Variant Variant
	Summary string // the variant's rule, in one line of at most 80 columns

	AreScoresVisible  bool
	JackpotNightCount int // nights on which the cash of target B is multiplied
	JackpotMultiplier int
	DaysOffCount      int // nights on which each operative is away
	HeatPerJob        int
	MaxHeat           int
	MaxJobCount       int // 0 for no limit
	IsJailPermanent   bool
	IsWaitingRewarded bool // deal selection also tests the strategies that wait on alternate nights
}

// BailPerSkillPoint is in dollars.
const BailPerSkillPoint = 2_000

// AdvancePosition returns the position that follows p after move, where jailed is the part of the crew that the job
// sent to jail. The rest of the crew is out of jail, and rests.
func (r Rules) AdvancePosition(p Position, move Move, jailed Set) Position {
	p.Night, p.Jailed, p.Resting = p.Night+1, p.Jailed&^move.Crew|jailed, move.Crew&^jailed
	if move.Crew == 0 {
		p.Heat = 0
	} else {
		p.Heat, p.JobCount = min(p.Heat+r.HeatPerJob, r.MaxHeat), min(p.JobCount+1, r.MaxJobCount)
	}
	return p
}

// CountJobsLeft returns the number of jobs that remain in position p, or false if r sets no limit.
func (r Rules) CountJobsLeft(p Position) (jobCount int, isLimited bool) {
	return r.MaxJobCount - p.JobCount, r.MaxJobCount > 0
}

// IsJobLimitReached reports whether r permits no further job in position p.
func (r Rules) IsJobLimitReached(p Position) bool {
	remainingJobCount, isLimited := r.CountJobsLeft(p)
	return isLimited && remainingJobCount == 0
}

// normalizeStage returns the stage of p: p without its Jailed and Resting sets. Positions whose job limit cannot bind
// on the remaining nights have equal values, so they share a stage.
func (w Week) normalizeStage(p Position) Position {
	nightsLeft := len(w.Nights) - p.Night + 1
	return Position{Night: p.Night, Heat: p.Heat, JobCount: max(p.JobCount, w.Rules.MaxJobCount-nightsLeft)}
}

// A Conflict is a rule that prevents some operatives from working on a night.
type Conflict struct {
	Reason     ConflictReason `json:"reason"`
	Operatives Set            `json:"who"`
}

// A ConflictReason identifies the rule of a Conflict.
type ConflictReason string

// The conflict reasons, in order of precedence.
const (
	ConflictNoJobLeft ConflictReason = "no-job-left"
	ConflictAway      ConflictReason = "away"
	ConflictResting   ConflictReason = "resting"
	ConflictJailed    ConflictReason = "jailed" // applies only if Rules.IsJailPermanent is set
)

// listRestrictions returns, for each reason, the operatives whom it prevents from working in position p on night.
func (r Rules) listRestrictions(p Position, night *Night) [4]Conflict {
	var jobLimitedSet, permanentlyJailedSet Set
	if r.IsJobLimitReached(p) {
		jobLimitedSet = allOperatives
	}
	if r.IsJailPermanent {
		permanentlyJailedSet = p.Jailed
	}
	return [...]Conflict{
		{ConflictNoJobLeft, jobLimitedSet}, {ConflictAway, night.Away},
		{ConflictResting, p.Resting}, {ConflictJailed, permanentlyJailedSet},
	}
}

// FindUnavailableOperatives returns the operatives who cannot work in position p.
func (w Week) FindUnavailableOperatives(p Position) (unavailable Set) {
	if w.IsFinished(p) {
		return allOperatives
	}
	for _, restriction := range w.Rules.listRestrictions(p, &w.Nights[p.Night-1]) {
		unavailable |= restriction.Operatives
	}
	return unavailable
}

// listConflicts returns the reasons why any of members cannot work in position p, naming each member at most once. The
// result is never nil.
func (w Week) listConflicts(p Position, members Set) []Conflict {
	conflicts := []Conflict{}
	for _, restriction := range w.Rules.listRestrictions(p, &w.Nights[p.Night-1]) {
		if affectedMembers := members & restriction.Operatives; affectedMembers != 0 {
			conflicts = append(conflicts, Conflict{restriction.Reason, affectedMembers})
			members &^= affectedMembers
		}
	}
	return conflicts
}

// AppendForcedWaits returns moves followed by a wait for each remaining night if playing moves from position p reaches
// the job limit. Otherwise it returns moves unchanged.
func (w Week) AppendForcedWaits(p Position, moves ...Move) []Move {
	for _, move := range moves {
		p = w.Rules.AdvancePosition(p, move, 0)
	}
	if !w.Rules.IsJobLimitReached(p) || w.IsFinished(p) {
		return moves
	}
	return slices.Concat(moves, make([]Move, len(w.Nights)-p.Night+1))
}

// ComputeBail returns the cost of releasing operative from jail.
func (r Rules) ComputeBail(operative crew.Operative) crew.Cents {
	return crew.ConvertDollars(BailPerSkillPoint * int(operative.Skill))
}

// computeBailDue returns the bail paid, whatever the outcome, for taking members on a job in position p.
func (w Week) computeBailDue(p Position, members Set) (total crew.Cents) {
	for _, operative := range w.GetCrew(members & p.Jailed) {
		total += w.Rules.ComputeBail(operative)
	}
	return total
}

// findJailedOperatives returns the operatives whom a job would jail. An operative is jailed if isHolding returns true
// for the system that their specialty targets.
func (w Week) findJailedOperatives(isHolding func(crew.System) bool) Set {
	return w.filterOperatives(func(operative crew.Operative) bool {
		return isHolding(operative.Specialty.GetTargetSystem())
	})
}

// A State is an operative's availability on one night.
type State string

// The states, as they are displayed and exported.
const (
	Free    State = "free"
	Resting State = "resting" // cannot work
	Jailed  State = "jailed"  // can work if bail is paid, unless Rules.IsJailPermanent is set
	Away    State = "away"    // cannot work; takes precedence, although a jailed operative stays jailed
)

// An OperativeStatus is an operative's row on the board.
type OperativeStatus struct {
	crew.Operative
	State State      `json:"state"`
	Bail  crew.Cents `json:"bail_cents"` // due if the operative works tonight; 0 unless jailed and able to work
}

// ListStatuses returns the status of every operative in position p, in index order.
func (w Week) ListStatuses(p Position) []OperativeStatus {
	statuses, unavailable := make([]OperativeStatus, len(w.Operatives)), w.FindUnavailableOperatives(p)
	for i, operative := range w.Operatives {
		state := Free
		switch {
		case !w.IsFinished(p) && w.Nights[p.Night-1].Away.Has(operative.Index):
			state = Away
		case p.Jailed.Has(operative.Index):
			state = Jailed
		case p.Resting.Has(operative.Index):
			state = Resting
		}
		statuses[i] = OperativeStatus{operative, state, w.computeBailDue(p, NewSet(operative.Index)&^unavailable)}
	}
	return statuses
}
