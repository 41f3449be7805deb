package db

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/hunt"
)

// defaultListID is the id of a new database's team and of its rolodex.
const defaultListID ListID = 1

var (
	ctx       = context.Background()
	fixedTime = time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)
)

func ignoreProgress(_, _ int64) {}

// requireValue returns value, or panics with a stack trace if err is not nil. Use it for calls not under test.
func requireValue[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func getError[T any](_ T, err error) error { return err }

func requireValues[A, B any](firstValue A, secondValue B, err error) (A, B) {
	return requireValue(firstValue, err), secondValue
}

// openStore returns a connected store that stays connected until the test ends.
func openStore(t testing.TB, path string) *Store {
	s := openStoreWithoutCleanup(path)
	t.Cleanup(func() { s.Close() })
	return s
}

func openStoreWithoutCleanup(path string) *Store {
	s := New(Config{
		ResolvePath: func() (string, error) { return path, nil },
		IdleTimeout: time.Hour,
		OnWait:      func(string) {},
	})
	requireValue(s.LoadSelection(ctx))
	return s
}

func openNewStore(t testing.TB) *Store { return openStore(t, filepath.Join(t.TempDir(), "heist.db")) }

func queryColumn[T any](s *Store, sql string, args ...any) []T {
	return requireValue(s.readValue(ctx, func(tx *transaction) ([]T, error) { return tx.Select[T](sql, args...) }))
}

// execSQL runs statements outside any transaction, as some pragmas require.
func execSQL(s *Store, statements string) {
	requireValue(0, s.runReadTransaction(ctx, func(tx *transaction) error {
		return tx.ExecInterruptible(`COMMIT; ` + statements + `; BEGIN`)
	}))
}

func getDatabasePath(s *Store) string {
	return queryColumn[string](s, `SELECT file FROM pragma_database_list WHERE name = 'main'`)[0]
}

// newImportOptions returns options that add or update entries, which are on consecutive lines from 1.
func newImportOptions[E any](entries ...E) ImportOptions[E] {
	rows := make([]ImportRow[E], len(entries))
	for i, entry := range entries {
		rows[i] = ImportRow[E]{Entry: entry, Line: i + 1}
	}
	return ImportOptions[E]{
		Rows: domain.NewRows(rows), ShouldUpdate: true, SampleSize: 10,
		StartProgress: func(string) domain.ProgressFunc { return ignoreProgress },
	}
}

func loadEntries[E comparable](roster Roster[E], id ListID) []E {
	return requireValue(roster.Search(ctx, id, SearchOptions{}).CollectAll())
}

func openJob(s *Store, id ListID, seed domain.Seed) Job {
	job, _ := requireValues(s.Jobs.Open(ctx, id, Target{Bank: crew.NewBank(seed), Seed: seed}, true))
	return job
}

func pickOperatives(s *Store, job Job, positions ...int64) (Job, error) {
	var operatives []crew.Operative
	for _, position := range positions {
		operative, _ := requireValues(s.Rolodexes.FindByPosition(ctx, job.Rolodex.ID, position))
		operatives = append(operatives, operative)
	}
	return s.Jobs.ChangeCrew(ctx, job, crew.Crew.PickOperatives, operatives)
}

func saveHunt(s *Store, player domain.Name, color hunt.Color, course hunt.Course) *HuntRun {
	run := &HuntRun{Course: course, HuntSummary: HuntSummary{Color: color, Score: course.ComputeScore(color)}}
	return requireValue(run, s.Hunts.Save(ctx, run, player, fixedTime, ignoreProgress))
}
