package spree

import (
	"fmt"

	"heist/domain"
	"heist/domain/crew"
)

// MoveProjection is a move with its expected result on its own night. Waiting has no odds, money or members.
type MoveProjection struct {
	Move
	Odds     domain.Odds        `json:"odds"`
	Cut      crew.Cut           `json:"cut"`            // the sum of the members' cuts
	Take     crew.Cents         `json:"take_cents"`     // the player's take after a success, before bail
	Bail     crew.Cents         `json:"bail_cents"`     // paid whatever the outcome
	Expected crew.Cents         `json:"expected_cents"` // the mean take minus Bail, to the nearest cent
	Members  []MemberProjection `json:"crew"`           // in index order; shadows Move.Crew in JSON
}

// MemberProjection is a crew member with the odds that the job jails them.
type MemberProjection struct {
	crew.Operative
	JailRisk domain.Odds `json:"jail_risk"`
}

// ProjectMove returns the projection of move in position p, or the error of ValidateMove.
func (w Week) ProjectMove(p Position, move Move) (MoveProjection, error) {
	if err := w.ValidateMove(p, move); err != nil {
		return MoveProjection{}, err
	}
	return w.projectLegalMove(p, move), nil
}

func (w Week) projectLegalMove(p Position, move Move) MoveProjection {
	projection := MoveProjection{Move: move, Members: []MemberProjection{}}
	if move.IsWait() {
		return projection
	}
	target, members := w.GetTarget(p.Night, move.Target), w.GetCrew(move.Crew)
	job := w.newJob(p, move)
	projection.Odds, projection.Cut = domain.Odds{WinCount: job.outcomeCounts[0], OutcomeCount: job.bankCount},
		members.SumCuts()
	projection.Take = members.ComputeRemainingCut().ComputeTake(target.Cash)
	projection.Bail = w.computeBailDue(p, move.Crew)
	projection.Expected = projection.Take.ScaleByOdds(projection.Odds) - projection.Bail
	for _, member := range members {
		jailRisk := job.outcomeCounts.ComputeStandingOdds(member.Specialty.GetTargetSystem())
		projection.Members = append(projection.Members, MemberProjection{member, jailRisk})
	}
	return projection
}

// A Turn is the record of one night.
type Turn struct {
	Night   int           `json:"night"`
	Move    Move          `json:"move"`
	Outcome *crew.Outcome `json:"outcome"` // nil after waiting; its crew acts in index order
	Bail    crew.Cents    `json:"bail_cents"`
	Jailed  Set           `json:"jailed"`      // the operatives jailed by this night's job
	Money   crew.Cents    `json:"money_cents"` // the player's take minus Bail
}

// PlayMove plays move in position p and returns the next position, or p with the error of ValidateMove.
func (d Deal) PlayMove(p Position, move Move) (Position, Turn, error) {
	projection, err := d.ProjectMove(p, move)
	if err != nil {
		return p, Turn{}, err
	}
	turn := Turn{Night: p.Night, Move: move, Bail: projection.Bail}
	if !move.IsWait() {
		outcome := d.GetCrew(move.Crew).RobBank(d.GetBank(p, move.Target))
		outcome.Odds = projection.Odds
		turn.Outcome, turn.Jailed = &outcome, move.Crew&d.findJailedOperatives(outcome.FinalBank.HasPositiveScore)
		turn.Money = outcome.Kept - turn.Bail
	}
	return d.Rules.AdvancePosition(p, move, turn.Jailed), turn, nil
}

// PlayMoves plays moves from the start position. An error names the night of the illegal move.
func (d Deal) PlayMoves(moves []Move) (Position, []Turn, error) {
	p, turns := NewStartPosition(), make([]Turn, len(moves))
	for i, move := range moves {
		var err error
		if p, turns[i], err = d.PlayMove(p, move); err != nil {
			return Position{}, nil, wrapNightError(p.Night, err)
		}
	}
	return p, turns, nil
}

// ReplayTurns returns the position that turns lead to from the start position.
func (w Week) ReplayTurns(turns []Turn) Position {
	p := NewStartPosition()
	for _, turn := range turns {
		p = w.Rules.AdvancePosition(p, turn.Move, turn.Jailed)
	}
	return p
}

func wrapNightError(night int, err error) error { return fmt.Errorf("night %d: %w", night, err) }
