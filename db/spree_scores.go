package db

import (
	"context"
	"database/sql"
	"time"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/spree"
)

// A SpreeStanding is a row of the spree's overall leaderboard.
type SpreeStanding struct {
	domain.Ranking
	spree.PlayerRecord
	Streak int `json:"streak"`
	spree.DailyRecord
}

// GetRankingGrade returns the grade that orders s among the standings with the same Provisional value.
func (s SpreeStanding) GetRankingGrade() spree.Grade {
	if s.Provisional {
		return s.Mean
	}
	return *s.DailyGrade
}

// A CodeStanding is a row of one code's leaderboard.
type CodeStanding struct {
	domain.Ranking
	Grade spree.Grade `json:"grade"`
	Kept  crew.Cents  `json:"kept_cents"`
	Luck  crew.Cents  `json:"luck_cents"`
	Run   RunID       `json:"run"`
}

const (
	spreeRecordColumns = `sprees AS spreecount, grade_sum AS gradesum, mean, best, kept_cents AS kept,
		luck_cents AS luck`
	// spreeStandingQuery has two parameters: today's streak cutoff and the current time. A streak counts if it is
	// unexpired in the viewer's time zone or in the time zone in which its last daily was started.
	spreeStandingQuery = `SELECT name AS player, ` + spreeRecordColumns + `,
			iif(streak_day >= ? OR streak_deadline > ?, streak, 0) AS streak,
			dailies AS dailycount, daily_grade AS dailygrade, provisional
		FROM spree_scores CROSS JOIN players ON name_key = player_key`
)

// ListLeaders returns up to limit players in order of GetRankingGrade, provisional ones last, without ranks.
func (r Sprees) ListLeaders(ctx context.Context, now time.Time, limit int) domain.Rows[SpreeStanding] {
	return r.store.streamRows[SpreeStanding](ctx, spreeStandingQuery+`
		ORDER BY provisional, iif(provisional, mean, daily_grade) DESC, sort_key, player_key LIMIT ?`,
		spree.NewDay(now).GetStreakCutoff(), Timestamp{now}, limit)
}

// ListCodeLeaders returns up to limit ranked sprees on code, in order of grade and then money, without ranks.
func (r Sprees) ListCodeLeaders(ctx context.Context, code spree.Code, limit int) domain.Rows[CodeStanding] {
	return r.store.streamRows[CodeStanding](ctx, `SELECT name AS player, grade, kept_cents AS kept, luck_cents AS luck,
			run_id AS run
		FROM sprees CROSS JOIN players ON name_key = player_key WHERE code = ? AND ranked AND run_id IS NOT NULL
		ORDER BY grade DESC, kept_cents DESC, sort_key, player_key LIMIT ?`, code, limit)
}

// GetStanding returns an existing player's totals, and their streak at the local time now.
func (r Sprees) GetStanding(ctx context.Context, player domain.Name, now time.Time) (SpreeStanding, error) {
	standing, err := r.store.loadPlayerRow[SpreeStanding](ctx, player, spreeStandingQuery,
		spree.NewDay(now).GetStreakCutoff(), Timestamp{now})
	if standing.DailyCount == 0 { // there may be no row
		standing.DailyRecord = spree.NewDailyRecord(nil)
	}
	return standing, err
}

// CompleteCode returns up to limit codes that begin with prefix, from the most recent sprees.
func (r Sprees) CompleteCode(ctx context.Context, prefix string, limit int) (Completions, error) {
	return completeRecentNames(ctx, r.store, prefix, limit, `SELECT code AS name FROM sprees ORDER BY id DESC`)
}

// saveDailyStartDate records that the spree with id is a daily that was started on day. It is on time if it is ranked.
// startTime is nil if it is unknown.
func saveDailyStartDate(tx *transaction, id SpreeID, day spree.Day, zone *time.Location, startTime *Timestamp) error {
	return tx.Exec(`UPDATE sprees SET day = ?, streak_deadline = ?, started_at = ? WHERE id = ?`,
		day, Timestamp{day.ComputeStreakDeadline(zone)}, startTime, id)
}

// saveStartDateIfCurrentDaily calls saveDailyStartDate if code is the daily at the local time now.
func saveStartDateIfCurrentDaily(tx *transaction, id SpreeID, code spree.Code, now time.Time) error {
	if today := spree.NewDay(now); code == today.FormatDailyCode() {
		return saveDailyStartDate(tx, id, today, now.Location(), &Timestamp{now})
	}
	return nil
}

// saveStartDateIfSharedOnTime calls saveDailyStartDate if share.IsOnTime is true and share.Code is a daily whose date
// has begun in at least one time zone at now.
func saveStartDateIfSharedOnTime(tx *transaction, id SpreeID, share spree.Share, now time.Time) error {
	day, isDaily := share.Code.ParseDailyDay()
	if dayStart, _ := day.ComputeTimeRange(); !share.IsOnTime || !isDaily || now.Before(dayStart) {
		return nil
	}
	return saveDailyStartDate(tx, id, day, now.Location(), nil)
}

// clearStartDateIfMigratedLate completes the migration of a plain daily that was open in format 2, which stored no
// start time. Like a finished daily in that format, it is on time only if finishTime is on its date in some time zone.
func clearStartDateIfMigratedLate(tx *transaction, finishedSpree *Spree, finishTime time.Time) error {
	day, isPlainDate := finishedSpree.Week.Code.ParseDay()
	dayStart, dayEnd := day.ComputeTimeRange()
	if !isPlainDate || !finishTime.Before(dayStart) && finishTime.Before(dayEnd) {
		return nil
	}
	finishedSpree.OnTime = false
	return tx.Exec(`UPDATE sprees SET day = NULL WHERE id = ?`, finishedSpree.ID)
}

// addSpreeToTotals adds the result of a ranked spree, which must already be saved as finished, to player's totals.
func addSpreeToTotals(tx *transaction, player playerRow, result spree.Result) error {
	totals, _, err := tx.Find[spree.PlayerRecord](
		`SELECT `+spreeRecordColumns+` FROM spree_scores`+playerCondition, player.Key)
	if err != nil {
		return err
	}
	totals.AddResult(result)
	err = tx.Exec(`REPLACE INTO spree_scores
		(player_key, sprees, grade_sum, mean, best, kept_cents, luck_cents, sort_key)
		VALUES (?, ?, ?, ?, ?, ?, ?, sort_key(?))`,
		player.Key, totals.SpreeCount, totals.GradeSum, totals.Mean, totals.Best, totals.Kept, totals.Luck, player.Name)
	if err != nil {
		return err
	}
	return updateDailyTotals(tx, player.Key)
}

// updateDailyTotals recomputes a player's totals from all their on-time dailies, which may be entered in any order.
func updateDailyTotals(tx *transaction, playerKey string) error {
	rows, err := tx.Select[struct {
		Day       spree.Day
		Grade     spree.Grade
		StartTime sql.Null[Timestamp]
		Deadline  Timestamp
	}](`SELECT day, grade, started_at AS starttime, streak_deadline AS deadline FROM sprees
		WHERE player_key = ? AND day IS NOT NULL AND ranked AND run_id IS NOT NULL
		ORDER BY day DESC, id DESC`, playerKey)
	if err != nil || len(rows) == 0 {
		return err
	}
	dailies := make([]spree.Daily, len(rows))
	for i, row := range rows {
		dailies[i] = spree.Daily{
			Day: row.Day, Grade: row.Grade, StartTime: row.StartTime.V.Time, Deadline: row.Deadline.Time,
		}
	}
	record := spree.NewDailyRecord(dailies)
	return tx.Exec(`UPDATE spree_scores
		SET dailies = ?, daily_grade = ?, provisional = ?, streak = ?, streak_day = ?, streak_deadline = ?
		WHERE player_key = ?`, record.DailyCount, record.DailyGrade, record.Provisional,
		spree.CountStreak(dailies), rows[0].Day, rows[0].Deadline, playerKey)
}

// rebuildDailyTotals calls updateDailyTotals for every player who has a ranked spree.
func rebuildDailyTotals(tx *transaction) error {
	playerKeys, err := tx.Select[string](`SELECT player_key FROM spree_scores`)
	if err != nil {
		return err
	}
	for _, playerKey := range playerKeys {
		if err := updateDailyTotals(tx, playerKey); err != nil {
			return err
		}
	}
	return nil
}
