package db

import (
	"context"
	"time"

	"heist/domain"
	"heist/domain/hunt"
)

// Hunts stores the runs of Balloon Hunt, their courses, and each player's totals.
type Hunts struct{ store *Store }

// A CourseName identifies the course of a hunt.
type CourseName struct {
	Name   string       `json:"course"`
	Digest string       `json:"digest"`         // a prefix of the hash of its balloons
	Seed   *domain.Seed `json:"seed,omitempty"` // nil unless the course was generated
}

const shortDigestLength = 8

// A HuntSummary holds the fields of a hunt that are listed in one table row.
type HuntSummary struct {
	RunHeader
	Color        hunt.Color  `json:"color"`
	Score        hunt.Points `json:"score"`
	BalloonCount int64       `json:"balloons"`
	CourseName
}

// A HuntRun is a finished hunt.
type HuntRun struct {
	HuntSummary
	Quiet  bool        `json:"-"` // only the last line was printed
	Course hunt.Course `json:"-"`
}

// A HuntStanding is a row of a leaderboard by best score.
type HuntStanding struct {
	domain.Ranking
	hunt.Record
	Color hunt.Color `json:"color"`
	// Course and Digest identify the course of the best score.
	Course string `json:"course"`
	Digest string `json:"digest"`
}

const (
	courseColumns   = `course AS name, substr(digest, 1, 8) AS digest, seed`
	huntColumns     = `color, score, size AS ballooncount, ` + courseColumns
	huntTables      = `hunt_runs JOIN courses ON courses.id = course_id`
	huntTotalsQuery = `SELECT name AS player, best, total, hunts AS huntcount, course,
			substr(digest, 1, 8) AS digest,
			(SELECT color FROM hunt_colors c WHERE c.player_key = name_key
				ORDER BY c.hunts DESC, last_run_id DESC LIMIT 1) AS color
		FROM hunt_scores CROSS JOIN players ON name_key = player_key
			CROSS JOIN hunt_runs ON run_id = best_run_id CROSS JOIN courses ON courses.id = course_id`
)

// Save inserts run, sets its header and digest, and adds its score to the player's totals.
func (h Hunts) Save(
	ctx context.Context, run *HuntRun, playerName domain.Name, finishedAt time.Time, progress domain.ProgressFunc,
) error {
	digest := run.Course.ComputeDigest()
	run.Digest, run.BalloonCount = digest[:shortDigestLength], int64(len(run.Course))
	return h.store.runWriteTransaction(ctx, func(tx *transaction) error {
		courseID, err := saveCourse(tx, run.Course, digest, progress)
		if err != nil {
			return err
		}
		player, err := findOrCreatePlayer(tx, playerName)
		if err != nil {
			return err
		}
		if run.RunHeader, err = insertRun(tx, hunt.Game, player, finishedAt, false); err != nil {
			return err
		}
		err = tx.Exec(`INSERT INTO hunt_runs (run_id, course_id, color, score, quiet, course, seed)
			VALUES (?, ?, ?, ?, ?, ?, ?)`, run.ID, courseID, run.Color, run.Score, run.Quiet, run.Name, run.Seed)
		if err != nil {
			return err
		}
		return addHuntToTotals(tx, player, run)
	})
}

// saveCourse returns the course's id, storing its balloons only if they are new.
func saveCourse(tx *transaction, course hunt.Course, digest string, progress domain.ProgressFunc) (int64, error) {
	id, found, err := tx.Find[int64](`SELECT id FROM courses WHERE digest = ?`, digest)
	if found || err != nil {
		return id, err
	}
	if id, err = tx.Insert(`INSERT INTO courses (digest, size) VALUES (?, ?)`, digest, len(course)); err != nil {
		return 0, err
	}
	const balloonTable = `balloons (course_id, position, color, value, place)`
	return id, tx.insertRows(balloonTable, len(course), func(args []any, i int) []any {
		return append(args, id, int64(i+1), string(course[i].Color), int64(course[i].Value), course[i].Place)
	}, progress)
}

func addHuntToTotals(tx *transaction, player playerRow, run *HuntRun) error {
	totals, _, err := tx.Find[HuntStanding](huntTotalsQuery+playerCondition, player.Key)
	if err != nil {
		return err
	}
	totals.Add(run.Score)
	err = tx.Exec(`INSERT INTO hunt_scores (player_key, best, total, hunts, sort_key, best_run_id)
		VALUES (?, ?, ?, ?, sort_key(?), ?)
		ON CONFLICT DO UPDATE SET best = excluded.best, total = excluded.total, hunts = excluded.hunts,
			best_run_id = iif(excluded.best > best, excluded.best_run_id, best_run_id)`,
		player.Key, totals.Best, totals.Total, totals.HuntCount, player.Name, run.ID)
	if err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO hunt_colors (player_key, color, hunts, last_run_id) VALUES (?, ?, 1, ?)
		ON CONFLICT DO UPDATE SET hunts = hunts + 1, last_run_id = excluded.last_run_id`, player.Key, run.Color, run.ID)
}

// Get returns the run with header, as it was saved.
func (h Hunts) Get(ctx context.Context, header RunHeader) (*HuntRun, error) {
	return h.store.readValue(ctx, func(tx *transaction) (*HuntRun, error) {
		run, err := tx.Get[HuntRun](`SELECT `+huntColumns+`, quiet FROM `+huntTables+` WHERE run_id = ?`, header.ID)
		if err != nil {
			return nil, err
		}
		run.RunHeader = header
		run.Course = make(hunt.Course, 0, min(max(run.BalloonCount, 0), domain.MaxRecords)) // the file may be damaged
		return &run, tx.VisitRows(func(balloon hunt.Balloon) bool {
			run.Course = append(run.Course, balloon)
			return true
		}, `SELECT color, value, place FROM balloons
			WHERE course_id = (SELECT course_id FROM hunt_runs WHERE run_id = ?) ORDER BY position`, header.ID)
	})
}

// LoadSummaries returns the summary of each of runs, in order.
func (h Hunts) LoadSummaries(ctx context.Context, runs []RunHeader) ([]HuntSummary, error) {
	return h.store.loadSummaries[HuntSummary](ctx, runs, huntColumns, huntTables)
}

// ListCourses returns each name under which each course was hunted, newest first. It seeks through the index from one
// name to the next, so its cost does not depend on the number of hunts.
func (h Hunts) ListCourses(ctx context.Context) ([]CourseName, error) {
	return h.store.streamRows[CourseName](ctx, `WITH RECURSIVE names (id, name) AS (
			SELECT id, (SELECT min(course) FROM hunt_runs WHERE course_id = id) FROM courses
			UNION ALL
			SELECT id, (SELECT min(course) FROM hunt_runs WHERE course_id = id AND course > name)
			FROM names WHERE name NOT NULL)
		SELECT `+courseColumns+` FROM `+huntTables+`
		WHERE run_id IN (
			SELECT (SELECT max(run_id) FROM hunt_runs WHERE course_id = id AND course = name) FROM names)
		ORDER BY run_id DESC`).CollectAll()
}

// CompleteCourse returns up to limit course names that begin with prefix, from the most recent hunts.
func (h Hunts) CompleteCourse(ctx context.Context, prefix string, limit int) (Completions, error) {
	return completeRecentNames(ctx, h.store, prefix, limit, `SELECT course AS name FROM hunt_runs ORDER BY run_id DESC`)
}

// ListStandings returns up to limit players in order of best score, without ranks. A player's color is their most
// frequent one; ties are broken by the most recent use.
func (h Hunts) ListStandings(ctx context.Context, limit int) domain.Rows[HuntStanding] {
	return h.store.streamRows[HuntStanding](ctx,
		huntTotalsQuery+` ORDER BY best DESC, sort_key, player_key LIMIT ?`, limit)
}

// ListCourseStandings returns up to limit players in order of best score on course, without ranks. Each row has the
// color of the player's best hunt on course.
func (h Hunts) ListCourseStandings(ctx context.Context, course CourseName, limit int) domain.Rows[HuntStanding] {
	minDigest, maxDigest := getPrefixBounds(course.Digest)
	return h.store.streamRows[HuntStanding](ctx, `SELECT name AS player, best, total, huntcount, color, course,
			? AS digest
		FROM (
			SELECT player_key, max(score) AS best, sum(score) AS total, count(*) AS huntcount, color, course
			FROM `+huntTables+` CROSS JOIN runs ON runs.id = run_id WHERE digest BETWEEN ? AND ?
			GROUP BY player_key
		) CROSS JOIN players ON name_key = player_key ORDER BY best DESC, sort_key(name), player_key LIMIT ?`,
		course.Digest, minDigest, maxDigest, limit)
}

// GetRecord returns the totals and favorite color of an existing player.
func (h Hunts) GetRecord(ctx context.Context, player domain.Name) (HuntStanding, error) {
	return h.store.loadPlayerRow[HuntStanding](ctx, player, huntTotalsQuery)
}
