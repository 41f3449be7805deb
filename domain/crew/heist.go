package crew

import (
	"heist/domain"
)

// Game is this game's identifier in commands and stored runs.
const Game domain.Game = "crew"

// A Take is one member's share of the cash.
type Take struct {
	Name  domain.Name `json:"name"`
	Cents Cents       `json:"cents"`
}

// A Turn is one member's action and take.
type Turn struct {
	Operative
	RemainingScore int // the targeted system's score after the action
	Take           Cents
}

// IsSystemDisabled reports whether the targeted system was disabled after the action.
func (t Turn) IsSystemDisabled() bool { return t.RemainingScore <= 0 }

// An Outcome is the complete result of one heist.
type Outcome struct {
	Success   bool        `json:"success"`
	Bank      Bank        `json:"bank"` // before the heist
	Crew      Crew        `json:"crew"`
	Takes     []Take      `json:"takes"` // in pick order; empty after a failure
	Kept      Cents       `json:"kept_cents"`
	Odds      domain.Odds `json:"odds"` // computed from the Recon Report alone
	Turns     []Turn      `json:"-"`    // in pick order
	FinalBank Bank        `json:"-"`
}

// RobBank runs each member's action in pick order, and splits the cash if bank is then no longer secure.
func (c Crew) RobBank(bank Bank) Outcome {
	outcome := Outcome{Bank: bank, Crew: c, Takes: []Take{}, Odds: bank.ComputeRecon().ComputeOdds(c), FinalBank: bank}
	robbers := make([]Robber, len(c))
	for i, member := range c {
		robbers[i] = member.NewRobber()
		outcome.Turns = append(outcome.Turns, robbers[i].PerformSkill(&outcome.FinalBank))
	}
	if outcome.FinalBank.IsSecure() {
		return outcome
	}
	outcome.Success = true
	outcome.Kept = c.ComputeRemainingCut().ComputeTake(bank.CashOnHand)
	for i, robber := range robbers {
		take := Take{robber.GetName(), robber.GetPercentageCut().ComputeTake(bank.CashOnHand)}
		outcome.Takes = append(outcome.Takes, take)
		outcome.Turns[i].Take = take.Cents
	}
	return outcome
}

// RestoreOutcome rebuilds a stored Outcome, except for its Odds. It applies no rule: the scores, takes and result
// are the stored values.
func RestoreOutcome(bank Bank, turns []Turn, isSuccess bool, kept Cents) Outcome {
	outcome := Outcome{
		Success: isSuccess, Bank: bank, Crew: Crew{}, Takes: []Take{}, Kept: kept, Turns: turns, FinalBank: bank,
	}
	for _, turn := range turns {
		*outcome.FinalBank.getScorePointer(turn.Specialty.GetTargetSystem()) = turn.RemainingScore
		outcome.Crew = append(outcome.Crew, turn.Operative)
		if isSuccess {
			outcome.Takes = append(outcome.Takes, Take{turn.Name, turn.Take})
		}
	}
	return outcome
}

// A PlayerRecord aggregates one player's ranked heists.
type PlayerRecord struct {
	Kept          Cents   `json:"kept_cents"`
	WinCount      int64   `json:"wins"`
	AttemptCount  int64   `json:"attempts"`
	Streak        int64   `json:"streak"` // wins since the last loss
	BestStreak    int64   `json:"best_streak"`
	PredictedWins float64 `json:"predicted_wins"` // the sum of the heists' odds
}

// AddOutcome adds outcome, which must be the player's latest heist, to r.
func (r *PlayerRecord) AddOutcome(outcome Outcome) {
	r.AttemptCount++
	r.PredictedWins += outcome.Odds.ToFloat()
	if !outcome.Success {
		r.Streak = 0
		return
	}
	r.Kept += outcome.Kept
	r.WinCount++
	r.Streak++
	r.BestStreak = max(r.BestStreak, r.Streak)
}
