package db

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"math"
	"time"

	"heist/db/sqlite"
	"heist/domain"
)

// Runs stores the header of every finished game. Each game's repository stores the rest of the run, as an immutable
// snapshot.
type Runs struct{ store *Store }

// A RunID numbers runs in the order in which they were saved. It is never reused.
type RunID int64

// A Timestamp is stored as UTC text, since STRICT tables have no type for times,
// and is read back in local time.
type Timestamp struct{ time.Time }

// Value implements driver.Valuer.
func (t Timestamp) Value() (driver.Value, error) { return t.UTC().Format(time.RFC3339), nil }

// Scan implements sql.Scanner.
func (t *Timestamp) Scan(value any) error {
	timeText, _ := value.(string) // another type fails to parse
	parsedTime, err := time.Parse(time.RFC3339, timeText)
	t.Time = parsedTime.Local()
	return err
}

// A RunHeader holds the fields that every game's runs have.
type RunHeader struct {
	ID       RunID       `json:"run"`
	Game     domain.Game `json:"game"`
	At       Timestamp   `json:"at"`
	Player   domain.Name `json:"player,omitempty"`   // empty if the game has none
	Practice bool        `json:"practice,omitempty"` // excludes the run from all leaderboards
}

func (h *RunHeader) setHeader(header RunHeader) { *h = header }

const runHeaderQuery = `SELECT runs.id, game, at, coalesce(players.name, '') AS player, practice
	FROM runs LEFT JOIN players ON name_key = player_key`

// insertRun saves and returns a new run's header. player is zero for a game that has no player.
func insertRun(
	tx *transaction, game domain.Game, player playerRow, finishedAt time.Time, isPractice bool,
) (RunHeader, error) {
	header := RunHeader{
		Game:     game,
		At:       Timestamp{finishedAt.Truncate(time.Second).Local()},
		Player:   player.Name,
		Practice: isPractice,
	}
	id, err := tx.Insert(`INSERT INTO runs (id, game, at, player_key, practice)
		VALUES (max((SELECT coalesce(max(id), 0) FROM runs), (SELECT last_run_id FROM choices)) + 1, ?, ?, ?, ?)`,
		game, header.At, sql.NullString{String: player.Key, Valid: player.Name != ""}, isPractice)
	header.ID = RunID(id)
	return header, err
}

// Find returns the header of the run with id, if it exists.
func (r Runs) Find(ctx context.Context, id RunID) (header RunHeader, found bool, err error) {
	err = r.store.runReadTransaction(ctx, func(tx *transaction) (err error) {
		header, found, err = tx.Find[RunHeader](runHeaderQuery+` WHERE id = ?`, id)
		return err
	})
	return header, found, err
}

// A RunFilter selects up to Limit runs. A zero Game, Player or BeforeID matches every run.
type RunFilter struct {
	Game       domain.Game
	Player     domain.Name
	RankedOnly bool // excludes practice runs
	BeforeID   RunID
	Limit      int
}

// List returns the runs that match, newest first.
func (r Runs) List(ctx context.Context, filter RunFilter) ([]RunHeader, error) {
	return r.store.readValue(ctx, func(tx *transaction) ([]RunHeader, error) {
		conditions, args := ` WHERE runs.id < ?`, []any{cmp.Or(filter.BeforeID, math.MaxInt64)}
		if filter.RankedOnly {
			conditions += " AND NOT practice"
		}
		if filter.Game != "" {
			conditions, args = conditions+" AND game = ?", append(args, filter.Game)
		}
		if filter.Player != "" {
			player, found, err := findPlayer(tx, filter.Player)
			if err != nil || !found {
				return nil, err
			}
			conditions, args = conditions+" AND player_key = ?", append(args, player.Key)
		}
		return tx.Select[RunHeader](runHeaderQuery+conditions+` ORDER BY runs.id DESC LIMIT ?`,
			append(args, filter.Limit)...)
	})
}

// loadSummaries returns a game's summary of each of runs, in order. tables names the game's table of runs, which has
// a run_id column, and then any that are joined to it.
func (s *Store) loadSummaries[S any, P interface {
	*S
	setHeader(RunHeader)
}](ctx context.Context, runs []RunHeader, columns, tables string) ([]S, error) {
	ids := make([]RunID, len(runs))
	for i, run := range runs {
		ids[i] = run.ID
	}
	return s.readValue(ctx, func(tx *transaction) ([]S, error) {
		summaries, err := tx.Select[S](`SELECT `+columns+` FROM json_each(?) AS ids CROSS JOIN `+tables+`
			WHERE run_id = ids.value`, encodeJSON(ids))
		if err != nil {
			return nil, err
		}
		if len(summaries) != len(runs) {
			return nil, sqlite.ErrCorrupt
		}
		for i, run := range runs {
			P(&summaries[i]).setHeader(run)
		}
		return summaries, nil
	})
}
