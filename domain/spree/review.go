package spree

import (
	"fmt"
	"slices"

	"heist/domain"
	"heist/domain/crew"
)

// A Result splits a spree's money into skill and luck: Kept = Par - Cost + Luck, to the cent.
type Result struct {
	Grade Grade      `json:"grade"`
	Par   crew.Cents `json:"par_cents"`
	Cost  crew.Cents `json:"cost_cents"`
	Luck  crew.Cents `json:"luck_cents"`
	Kept  crew.Cents `json:"kept_cents"`
}

// A Review is a result with the nights that sum to it. ReviewTurns computes its values, which are stored, and
// AnnotateNights adds the explanations, which are not.
type Review struct {
	Result
	Nights []NightReview `json:"nights"`
}

// A NightReview compares one night's move with the best move.
type NightReview struct {
	Night  int            `json:"night"`
	Played MoveEvaluation `json:"move"`
	Best   MoveEvaluation `json:"best"`       // equal to Played if no move was better
	Cost   crew.Cents     `json:"cost_cents"` // the total value of Best minus the total value of Played
	Luck   crew.Cents     `json:"luck_cents"`
	Money  crew.Cents     `json:"money_cents"`

	// Annotations.
	Quality Quality `json:"quality,omitzero"`
	Lesson  Lesson  `json:"lesson,omitzero"` // zero if Quality is QualityBest
}

// A MoveEvaluation is a move with its expected values.
type MoveEvaluation struct {
	Move
	Odds         domain.Odds `json:"odds"`
	Cut          crew.Cut    `json:"cut"`
	Bail         crew.Cents  `json:"bail_cents"`
	TonightValue crew.Cents  `json:"tonight_cents"` // the expected take, after bail
	LaterValue   crew.Cents  `json:"later_cents"`   // the expected money of perfect play on the later nights

	// Annotations.
	LikelyJailed Set                `json:"likely_jailed"` // the members jailed by the likeliest outcome
	Continuation []ContinuationStep `json:"continuation,omitzero"`
}

// A ContinuationStep is the perfect move on a later night, if every earlier job has its likeliest outcome.
type ContinuationStep struct {
	Night int `json:"night"`
	Move
	Odds         domain.Odds `json:"odds"`
	TonightValue crew.Cents  `json:"tonight_cents"` // the expected take, after bail
	LikelyJailed Set         `json:"likely_jailed"` // the members jailed by the likeliest outcome
}

// ComputeTotalValue returns the expected money from the move to the end of the week.
func (e MoveEvaluation) ComputeTotalValue() crew.Cents { return e.TonightValue + e.LaterValue }

func (s *Solver) evaluateMove(p Position, move Move) MoveEvaluation {
	projection := s.week.projectLegalMove(p, move)
	return MoveEvaluation{
		Move: move, Odds: projection.Odds, Cut: projection.Cut, Bail: projection.Bail,
		TonightValue: projection.Expected, LaterValue: s.computeMoveValue(p, move).roundToCents() - projection.Expected,
	}
}

// ReviewTurns grades a finished spree. It reads only the Move, Jailed and Money of each turn. Values are rounded to
// cents before they are subtracted, so the nights sum exactly to the result.
func (s *Solver) ReviewTurns(turns []Turn) (Review, error) {
	if len(turns) != len(s.week.Nights) {
		return Review{}, fmt.Errorf("a review requires %d turns, but got %d", len(s.week.Nights), len(turns))
	}
	p := NewStartPosition()
	review := Review{Result: Result{Par: s.ComputePositionValue(p)}}
	for _, turn := range turns {
		if err := s.week.ValidateMove(p, turn.Move); err != nil {
			return Review{}, wrapNightError(p.Night, err)
		}
		night := s.reviewMove(p, turn.Move)
		p = s.week.Rules.AdvancePosition(p, turn.Move, turn.Jailed)
		night.Money, night.Luck = turn.Money, turn.Money+s.ComputePositionValue(p)-night.Played.ComputeTotalValue()
		review.Cost += night.Cost
		review.Luck += night.Luck
		review.Kept += night.Money
		review.Nights = append(review.Nights, night)
	}
	review.Grade = newGrade(review.Par, review.Cost)
	return review, nil
}

// reviewMove returns the values of a NightReview that do not depend on the outcome. move must be legal in position p.
func (s *Solver) reviewMove(p Position, move Move) NightReview {
	playedEvaluation, bestEvaluation := s.evaluateMove(p, move), s.evaluateMove(p, s.FindBestMove(p))
	cost := bestEvaluation.ComputeTotalValue() - playedEvaluation.ComputeTotalValue()
	if cost == 0 {
		bestEvaluation = playedEvaluation
	}
	return NightReview{Night: p.Night, Played: playedEvaluation, Best: bestEvaluation, Cost: cost}
}

// AnnotateNights returns a copy of nights, the review of turns, with qualities, continuations and lessons added. It
// changes no monetary value.
func (s *Solver) AnnotateNights(turns []Turn, nights []NightReview) []NightReview {
	annotatedNights := make([]NightReview, len(nights))
	for i, night := range nights {
		annotatedNights[i] = s.annotateNight(s.week.ReplayTurns(turns[:i]), night)
	}
	return annotatedNights
}

// ExplainMove returns the annotated review of move, without Luck and Money. move must be legal in position p.
func (s *Solver) ExplainMove(p Position, move Move) NightReview {
	return s.annotateNight(p, s.reviewMove(p, move))
}

func (s *Solver) annotateNight(p Position, night NightReview) NightReview {
	for _, evaluation := range []*MoveEvaluation{&night.Played, &night.Best} {
		evaluation.LikelyJailed = s.findLikelyJailedOperatives(p, evaluation.Move)
		nextPosition := s.week.Rules.AdvancePosition(p, evaluation.Move, evaluation.LikelyJailed)
		evaluation.Continuation = s.computeContinuation(nextPosition)
	}
	night.Quality = NewQuality(s.ComputePositionValue(NewStartPosition()), night.Cost)
	if night.Quality != QualityBest {
		night.Lesson = s.findLesson(p, night.Played, night.Best)
	}
	return night
}

// computeContinuation returns a step for each night from p to the end of the week. The result is never nil.
func (s *Solver) computeContinuation(p Position) []ContinuationStep {
	steps := []ContinuationStep{}
	for !s.week.IsFinished(p) {
		move := s.FindBestMove(p)
		projection, jailed := s.week.projectLegalMove(p, move), s.findLikelyJailedOperatives(p, move)
		steps = append(steps, ContinuationStep{
			Night: p.Night, Move: move, Odds: projection.Odds, TonightValue: projection.Expected, LikelyJailed: jailed,
		})
		p = s.week.Rules.AdvancePosition(p, move, jailed)
	}
	return steps
}

// findLikelyJailedOperatives returns the members jailed by the likeliest outcome of move in position p. Ties are broken
// by the lowest outcome index.
func (s *Solver) findLikelyJailedOperatives(p Position, move Move) Set {
	if move.IsWait() {
		return 0
	}
	outcomeCounts := s.week.newJob(p, move).outcomeCounts
	return move.Crew & s.jailedByOutcome[slices.Index(outcomeCounts[:], slices.Max(outcomeCounts[:]))]
}
