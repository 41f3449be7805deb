package db

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/spree"
)

// Sprees is the repository of open and finished sprees. It returns a target's hidden scores only in the turn that
// robbed that target.
type Sprees struct{ store *Store }

// Errors for an operation that requires the player to have an open spree, or to have none.
var (
	ErrNoSpree   = errors.New("no spree is open")
	ErrSpreeOpen = errors.New("a spree is open already")
)

func ignoreNoSpreeError(err error) error {
	if errors.Is(err, ErrNoSpree) {
		return nil
	}
	return err
}

// A SpreeID identifies a spree, open or finished. IDs are never reused.
type SpreeID int64

// A Spree is the part of a spree's state that is visible to its player.
type Spree struct {
	ID       SpreeID
	Ranked   bool // the spree is the player's first on its code, and has not been marked as practice
	OnTime   bool // the spree is a ranked daily that was started on its date
	IsRetry  bool // the spree was opened by StartRetry
	Week     spree.Week
	Position spree.Position
	Turns    []spree.Turn
	Kept     crew.Cents
	Plan     spree.Plan
	Run      *SpreeRun // nil while the spree is open
}

// A storedSpree is a Spree with its deal, whose hidden scores must not leave this package.
type storedSpree struct {
	Spree
	deal spree.Deal
}

// ListMoves returns the move of each turn, in order.
func (s Spree) ListMoves() []spree.Move {
	moves := make([]spree.Move, len(s.Turns))
	for i, turn := range s.Turns {
		moves[i] = turn.Move
	}
	return moves
}

// A SpreeSummary is the run header and result of a finished spree.
type SpreeSummary struct {
	RunHeader
	Code   spree.Code `json:"code"`
	Ranked bool       `json:"ranked"`
	spree.Result
}

// A SpreeRun is a finished spree's summary, with the review of each night.
type SpreeRun struct {
	SpreeSummary
	Nights []spree.NightReview `json:"nights"`
}

func newSpreeRun(header RunHeader, code spree.Code, review spree.Review) *SpreeRun {
	summary := SpreeSummary{RunHeader: header, Code: code, Ranked: !header.Practice, Result: review.Result}
	return &SpreeRun{SpreeSummary: summary, Nights: review.Nights}
}

const spreeColumns = `code, ranked, grade, par_cents AS par, cost_cents AS cost, luck_cents AS luck, kept_cents AS kept`

// GetOpenSpree returns the named player's open spree, or ErrNoSpree.
func (r Sprees) GetOpenSpree(ctx context.Context, name domain.Name) (Spree, error) {
	return r.store.readValue(ctx, func(tx *transaction) (Spree, error) {
		player, err := getSelectedPlayer(tx, name)
		if err != nil {
			return Spree{}, err
		}
		return loadOpenSpree(tx, player)
	})
}

// HasSpreeOnCode reports whether the named player has a spree on code, open or finished. An empty code matches all
// codes.
func (r Sprees) HasSpreeOnCode(ctx context.Context, name domain.Name, code spree.Code) (bool, error) {
	if code == "" {
		return r.store.querySelectedPlayer(ctx, name, `EXISTS (SELECT 1 FROM sprees WHERE player_key = ?)`)
	}
	return r.store.querySelectedPlayer(ctx, name,
		`EXISTS (SELECT 1 FROM sprees WHERE player_key = ? AND code = ?)`, code)
}

// IsOwnedBy reports whether the spree with id belongs to the named player, even if the player was renamed.
func (r Sprees) IsOwnedBy(ctx context.Context, id SpreeID, name domain.Name) (bool, error) {
	return r.store.querySelectedPlayer(ctx, name, `EXISTS (SELECT 1 FROM sprees WHERE player_key = ? AND id = ?)`, id)
}

// StartSpree opens a spree on deal for the named player. If the player has an open spree, it returns that spree and
// ErrSpreeOpen. now is the local time, which determines whether a daily is on time.
func (r Sprees) StartSpree(ctx context.Context, name domain.Name, deal spree.Deal, now time.Time) (Spree, error) {
	return r.openSpree(ctx, name, func(tx *transaction, player playerRow) error {
		isRanked, err := isNewSpreeRanked(tx, player, deal.Code)
		if err != nil {
			return err
		}
		id, err := insertSpree(tx, spreeInsert{player: player, deal: deal, isRanked: isRanked})
		if err != nil {
			return err
		}
		return saveStartDateIfCurrentDaily(tx, id, deal.Code, now)
	})
}

// StartRetry opens a practice spree for the named player at night of the finished spree source, with the earlier turns
// copied. If the player has an open spree, it returns that one and ErrSpreeOpen.
func (r Sprees) StartRetry(ctx context.Context, name domain.Name, source Spree, night int) (Spree, error) {
	return r.openSpree(ctx, name, func(tx *transaction, player playerRow) error {
		source, err := loadUnchangedSpree(tx, source)
		if err != nil {
			return err
		}
		_, err = insertSpree(tx,
			spreeInsert{player: player, deal: source.deal, isRetry: true, turns: source.Turns[:night-1]})
		return err
	})
}

// openSpree calls insert to save an open spree for the named player, and returns the spree. If the player already has
// an open spree, it returns that spree and ErrSpreeOpen.
func (r Sprees) openSpree(
	ctx context.Context, name domain.Name, insert func(*transaction, playerRow) error,
) (Spree, error) {
	return r.store.writeValue(ctx, func(tx *transaction) (Spree, error) {
		player, err := getSelectedPlayer(tx, name)
		if err != nil {
			return Spree{}, err
		}
		switch existingSpree, err := loadOpenSpree(tx, player); {
		case err == nil:
			return existingSpree, ErrSpreeOpen
		case !errors.Is(err, ErrNoSpree):
			return Spree{}, err
		}
		if err := insert(tx, player); err != nil {
			return Spree{}, err
		}
		return loadOpenSpree(tx, player)
	})
}

// PlayMoves saves moves, and fails with ErrConflict unless the spree is still at the position of displayedSpree. If
// moves finish the week, solver reviews it and the spree becomes a run with the timestamp now; otherwise solver may be
// nil.
func (r Sprees) PlayMoves(
	ctx context.Context, displayedSpree Spree, moves []spree.Move, solver *spree.Solver, now time.Time,
) (Spree, error) {
	return r.updateSpree(ctx, displayedSpree, func(tx *transaction, s *storedSpree) (err error) {
		for _, move := range moves {
			var turn spree.Turn
			if s.Position, turn, err = s.deal.PlayMove(s.Position, move); err != nil {
				return err
			}
			s.Turns = append(s.Turns, turn)
			s.Kept += turn.Money
			if err := insertTurn(tx, s.ID, turn); err != nil {
				return err
			}
		}
		if err := deletePlannedMoves(tx, s.Spree, 1, len(s.Turns)); err != nil || !s.deal.IsFinished(s.Position) {
			return err
		}
		review, err := solver.ReviewTurns(s.Turns)
		if err != nil {
			return err
		}
		player, err := tx.Get[playerRow](`SELECT name, name_key AS "key"
			FROM sprees JOIN players ON name_key = player_key WHERE id = ?`, s.ID)
		if err != nil {
			return err
		}
		header, err := insertRun(tx, spree.Game, player, now, !s.Ranked)
		if err != nil {
			return err
		}
		if err := clearStartDateIfMigratedLate(tx, &s.Spree, now); err != nil {
			return err
		}
		s.Run = newSpreeRun(header, s.deal.Code, review)
		return finishSpree(tx, s.ID, player, s.Run)
	})
}

// MarkAsPractice makes a spree unranked, and fails with ErrConflict unless it is still at the position of
// displayedSpree.
func (r Sprees) MarkAsPractice(ctx context.Context, displayedSpree Spree) error {
	_, err := r.updateSpree(ctx, displayedSpree, func(tx *transaction, s *storedSpree) error {
		return tx.Exec(`UPDATE sprees SET ranked = false WHERE id = ?`, s.ID)
	})
	return err
}

// updateSpree applies change to the result of loadUnchangedSpree in a write transaction, and returns that spree.
func (r Sprees) updateSpree(
	ctx context.Context, displayedSpree Spree, change func(*transaction, *storedSpree) error,
) (Spree, error) {
	return r.store.writeValue(ctx, func(tx *transaction) (Spree, error) {
		s, err := loadUnchangedSpree(tx, displayedSpree)
		if err == nil {
			err = change(tx, &s)
		}
		return s.Spree, err
	})
}

// Get returns the finished spree of run, as it was saved.
func (r Sprees) Get(ctx context.Context, run RunHeader) (Spree, error) {
	return r.store.readValue(ctx, func(tx *transaction) (Spree, error) {
		s, err := loadSpree(tx, `WHERE run_id = ?`, run.ID)
		if errors.Is(err, ErrNoSpree) { // another process may have deleted the run's player
			err = sql.ErrNoRows
		}
		return s.Spree, err
	})
}

// LoadSummaries returns the summary of each of runs, in order.
func (r Sprees) LoadSummaries(ctx context.Context, runs []RunHeader) ([]SpreeSummary, error) {
	return r.store.loadSummaries[SpreeSummary](ctx, runs, spreeColumns, `sprees`)
}

// loadOpenSpree returns player's open spree, or ErrNoSpree.
func loadOpenSpree(tx *transaction, player playerRow) (Spree, error) {
	s, err := loadSpree(tx, `INDEXED BY open_sprees WHERE player_key = ? AND run_id IS NULL`, player.Key)
	return s.Spree, err
}

// A spreeInsert holds the values that insertSpree saves.
type spreeInsert struct {
	player            playerRow
	deal              spree.Deal
	turns             []spree.Turn
	isRanked, isRetry bool
	shareKey          *string // nil unless the spree was entered from a share line
	runID             *RunID  // nil for an open spree
}

// insertSpree saves a spree, its deal and its turns.
func insertSpree(tx *transaction, row spreeInsert) (SpreeID, error) {
	if err := saveDeal(tx, row.deal); err != nil {
		return 0, err
	}
	id, err := tx.Insert(`INSERT INTO sprees (player_key, code, ranked, retry, line, run_id, sort_key)
		VALUES (?, ?, ?, ?, ?, ?, sort_key(?))`,
		row.player.Key, row.deal.Code, row.isRanked, row.isRetry, row.shareKey, row.runID, row.player.Name)
	for i := 0; i < len(row.turns) && err == nil; i++ {
		err = insertTurn(tx, SpreeID(id), row.turns[i])
	}
	return SpreeID(id), err
}

// loadUnchangedSpree reloads displayedSpree, and fails with ErrConflict if it has been deleted or its position has
// changed.
func loadUnchangedSpree(tx *transaction, displayedSpree Spree) (storedSpree, error) {
	s, err := loadSpree(tx, `WHERE id = ?`, displayedSpree.ID)
	if errors.Is(err, ErrNoSpree) || err == nil && s.Position != displayedSpree.Position {
		err = newConflictError("spree", domain.Name(displayedSpree.Week.Code))
	}
	return s, err
}

// finishSpree saves the result and night reviews of run, and adds a ranked run to player's totals.
func finishSpree(tx *transaction, id SpreeID, player playerRow, run *SpreeRun) error {
	err := tx.Exec(`UPDATE sprees
		SET run_id = ?, grade = ?, par_cents = ?, cost_cents = ?, luck_cents = ?, kept_cents = ? WHERE id = ?`,
		run.ID, run.Grade, run.Par, run.Cost, run.Luck, run.Kept, id)
	if err != nil {
		return err
	}
	for _, review := range run.Nights {
		if err := saveNightReview(tx, id, review); err != nil {
			return err
		}
	}
	if !run.Ranked {
		return nil
	}
	if err := addSpreeToStatistics(tx, player, run); err != nil {
		return err
	}
	return addSpreeToTotals(tx, player, run.Result)
}
