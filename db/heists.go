package db

import (
	"context"
	"time"

	"heist/domain"
	"heist/domain/crew"
)

// Heists stores the runs of Heist Part II, and each player's totals.
type Heists struct{ store *Store }

// A HeistRun is a finished heist.
type HeistRun struct {
	RunHeader
	crew.Outcome
	Odds    domain.Probability `json:"odds"` // replaces Outcome.Odds, whose exact fraction is not stored
	Rolodex domain.Name        `json:"rolodex"`
	Seed    *domain.Seed       `json:"seed,omitempty"` // nil if the player specified the bank
}

// A HeistSummary holds the fields of a heist that are listed in one table row.
type HeistSummary struct {
	RunHeader
	Rolodex domain.Name        `json:"rolodex"`
	Success bool               `json:"success"`
	Odds    domain.Probability `json:"odds"`
	Cash    int                `json:"cash"`
	Kept    crew.Cents         `json:"kept_cents"`
	Seed    *domain.Seed       `json:"seed,omitempty"`
}

// A HeistStanding is a row of the leaderboard by money kept.
type HeistStanding struct {
	domain.Ranking
	crew.PlayerRecord
}

const (
	heistColumns = `rolodex, success, odds, kept_cents AS kept,
		iif(practice AND NOT revealed, NULL, seed) AS seed`
	heistTables      = `crew_runs JOIN runs ON runs.id = run_id`
	heistTotalsQuery = `SELECT name AS player, kept_cents AS kept, wins AS wincount, attempts AS attemptcount,
			streak, best_streak AS beststreak, predicted_wins AS predictedwins
		FROM crew_scores CROSS JOIN players ON name_key = player_key`
)

// saveHeist robs the job's bank, and records the run. The run is practice if the player specified the bank or if
// target.Seed has been revealed to them.
func saveHeist(
	tx *transaction, job Job, target Target, playerName domain.Name, finishedAt time.Time,
) (*HeistRun, error) {
	player, err := getSelectedPlayer(tx, playerName)
	if err != nil {
		return nil, err
	}
	isRevealed, err := isSeedRevealed(tx, player, target)
	if err != nil {
		return nil, err
	}
	outcome := job.Crew.RobBank(target.Bank)
	run := &HeistRun{Outcome: outcome, Odds: domain.Probability(outcome.Odds.ToFloat()), Rolodex: job.Rolodex.Name}
	if !target.Practice {
		run.Seed = &target.Seed
	}
	if run.RunHeader, err = insertRun(tx, crew.Game, player, finishedAt, target.Practice || isRevealed); err != nil {
		return nil, err
	}
	err = tx.Exec(`INSERT INTO crew_runs
		(run_id, rolodex, seed, alarm, vault, guards, cash, odds, success, kept_cents, revealed)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		run.ID, run.Rolodex, target.Seed, target.AlarmScore, target.VaultScore, target.SecurityGuardScore,
		target.CashOnHand, run.Odds, run.Success, run.Kept, isRevealed)
	if err != nil {
		return nil, err
	}
	turns := outcome.Turns
	const memberTable = `crew_run_members (run_id, turn, position, name, specialty, skill, cut, take_cents, score_left)`
	err = tx.insertRows(memberTable, len(turns), func(args []any, i int) []any {
		turn := turns[i]
		return append(args, run.ID, i+1, turn.Index, turn.Name, turn.Specialty, turn.Skill, turn.Cut, turn.Take,
			turn.RemainingScore)
	}, nil)
	if err != nil || run.Practice {
		return run, err
	}
	if err := insertRevealedSeed(tx, player, target.Seed); err != nil {
		return nil, err
	}
	return run, addHeistToTotals(tx, player, outcome)
}

func addHeistToTotals(tx *transaction, player playerRow, outcome crew.Outcome) error {
	totals, _, err := tx.Find[HeistStanding](heistTotalsQuery+playerCondition, player.Key)
	if err != nil {
		return err
	}
	totals.AddOutcome(outcome)
	return tx.Exec(`REPLACE INTO crew_scores
		(player_key, kept_cents, wins, attempts, streak, best_streak, predicted_wins) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		player.Key, totals.Kept, totals.WinCount, totals.AttemptCount, totals.Streak, totals.BestStreak,
		totals.PredictedWins)
}

// Get returns the run with header, as it was saved.
func (h Heists) Get(ctx context.Context, header RunHeader) (*HeistRun, error) {
	return h.store.readValue(ctx, func(tx *transaction) (*HeistRun, error) {
		row, err := tx.Get[struct {
			HeistSummary
			crew.Bank `json:"-"`
		}](`SELECT `+heistColumns+`, `+bankColumns+` FROM `+heistTables+` WHERE run_id = ?`, header.ID)
		if err != nil {
			return nil, err
		}
		turns, err := tx.Select[crew.Turn](`SELECT `+operativeColumns+`, take_cents AS take,
			score_left AS remainingscore FROM crew_run_members WHERE run_id = ? ORDER BY turn`, header.ID)
		return &HeistRun{
			RunHeader: header,
			Outcome:   crew.RestoreOutcome(row.Bank, turns, row.Success, row.Kept),
			Odds:      row.Odds,
			Rolodex:   row.Rolodex,
			Seed:      row.Seed,
		}, err
	})
}

// LoadSummaries returns the summary of each of runs, in order.
func (h Heists) LoadSummaries(ctx context.Context, runs []RunHeader) ([]HeistSummary, error) {
	return h.store.loadSummaries[HeistSummary](ctx, runs, heistColumns+`, cash`, heistTables)
}

// ListStandings returns up to limit players in order of money kept, without ranks.
func (h Heists) ListStandings(ctx context.Context, limit int) domain.Rows[HeistStanding] {
	return h.store.streamRows[HeistStanding](ctx,
		heistTotalsQuery+` ORDER BY kept_cents DESC, sort_key(name), player_key LIMIT ?`, limit)
}

// GetRecord returns the totals of an existing player.
func (h Heists) GetRecord(ctx context.Context, player domain.Name) (crew.PlayerRecord, error) {
	standing, err := h.store.loadPlayerRow[HeistStanding](ctx, player, heistTotalsQuery)
	return standing.PlayerRecord, err
}
