package sqlite

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var (
	ctx            = context.Background()
	testMigrations = []string{`CREATE TABLE numbers (value)`, `CREATE INDEX numbers_by_value ON numbers (value)`}
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newTestDB returns a DB whose newest format is formatNumber, and which disconnects after each transaction.
func newTestDB(t *testing.T, path string, formatNumber int) *DB {
	database := New(Config{
		ResolvePath: func() (string, error) { return path, nil },
		Schema: Schema{
			ApplicationID: 7,
			Migrations:    testMigrations[:formatNumber],
			IsDataCurrent: func(*Tx) (bool, error) { return true, nil },
			UpdateData:    func(*Tx) error { return nil },
		},
		LockTimeout: time.Minute,
		OnWait:      func(string) {},
	})
	t.Cleanup(func() { database.Close() })
	return database
}

func newTestPath(t *testing.T) string { return filepath.Join(t.TempDir(), "test.db") }

// insertRow inserts a row. If database has no IdleTimeout, it is disconnected on return, not only soon afterwards.
func insertRow(ctx context.Context, database *DB) error {
	if database.config.IdleTimeout == 0 {
		defer database.Suspend()
	}
	return database.Update(ctx, func(tx *Tx) error { return tx.Exec(`INSERT INTO numbers VALUES (1)`) })
}

func queryInt(ctx context.Context, database *DB, query string) (value int, err error) {
	err = database.View(ctx, func(tx *Tx) (err error) {
		value, err = tx.Get[int](query)
		return err
	})
	return value, err
}

const countQuery = `SELECT count(*) FROM numbers`

func queryIntReadOnly(ctx context.Context, database *DB, query string) (value int, err error) {
	err = database.RunReadOnly(ctx, func(ctx context.Context) (err error) {
		value, err = queryInt(ctx, database, query)
		return err
	})
	return value, err
}

func assertErrorContains(t *testing.T, err error, expected string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("error %v; expected one that contains %q", err, expected)
	}
}

// assertFileNames checks that the parent directory of path contains exactly the file names in expected.
func assertFileNames(t *testing.T, path string, expected ...string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	requireNoError(t, err)
	var actual []string
	for _, entry := range entries {
		actual = append(actual, entry.Name())
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("the directory has %q; expected %q", actual, expected)
	}
}

func TestSuspendDisconnectsOnceNoTransactionIsOpen(t *testing.T) {
	path := newTestPath(t)
	database := newTestDB(t, path, 2)
	database.config.IdleTimeout = time.Hour
	assertFileNames(t, path)
	requireNoError(t, insertRow(ctx, database))
	assertFileNames(t, path, "test.db", "test.db-shm", "test.db-wal")
	database.Suspend()
	assertFileNames(t, path, "test.db")

	endSnapshot, err := database.BeginSnapshot(ctx)
	requireNoError(t, err)
	database.Suspend()
	for range 2 {
		if rowCount, err := queryInt(ctx, database, countQuery); rowCount != 1 {
			t.Errorf("the snapshot has %d rows (%v); expected 1", rowCount, err)
		}
		requireNoError(t, insertRow(ctx, newTestDB(t, path, 2)))
	}
	requireNoError(t, endSnapshot())
	assertFileNames(t, path, "test.db")
}

func TestIdleTimerIsSafeBetweenTransactions(t *testing.T) {
	database := newTestDB(t, newTestPath(t), 2)
	database.config.IdleTimeout = time.Microsecond
	for range 30 {
		requireNoError(t, insertRow(ctx, database))
	}
	if rowCount, err := queryInt(ctx, database, countQuery); rowCount != 30 {
		t.Errorf("%d rows (%v); expected 30", rowCount, err)
	}
}

func TestLockWaitNotifiesOnceAndTimesOut(t *testing.T) {
	path := newTestPath(t)
	waitingDB := newTestDB(t, path, 2)
	var causes []string
	waitingDB.config.LockTimeout = waitNoticeDelay + 10*busyTimeout
	waitingDB.config.OnWait = func(cause string) { causes = append(causes, cause) }
	err := newTestDB(t, path, 2).Update(ctx, func(*Tx) error { return insertRow(ctx, waitingDB) })
	assertErrorContains(t, err, "is locked by another program; waited 1 seconds")
	if len(causes) > 1 { // under CPU load, the timeout can expire before OnWait is called
		t.Errorf("OnWait received %q; expected at most one call", causes)
	}
}

func TestMigrationTimesOutWhileOlderConnectionIsOpen(t *testing.T) {
	path := newTestPath(t)
	olderDB, newerDB := newTestDB(t, path, 1), newTestDB(t, path, 2)
	olderDB.config.IdleTimeout, newerDB.config.LockTimeout = time.Hour, 50*time.Millisecond
	requireNoError(t, insertRow(ctx, olderDB))
	assertErrorContains(t, insertRow(ctx, newerDB), "cannot be upgraded until every other program has closed it")
	requireNoError(t, insertRow(ctx, olderDB))

	requireNoError(t, olderDB.Close())
	if rowCount, err := queryInt(ctx, newerDB, countQuery); rowCount != 2 {
		t.Errorf("%d rows (%v) after the migration; expected 2", rowCount, err)
	}
	assertErrorContains(t, insertRow(ctx, olderDB), "saved by a newer heist (format 2; this one reads up to 1)")
}

func TestWriteTransactionChecksFormat(t *testing.T) {
	path := newTestPath(t)
	database := newTestDB(t, path, 1)
	database.config.IdleTimeout = time.Hour
	requireNoError(t, insertRow(ctx, database))
	requireNoError(t, newTestDB(t, path, 1).Update(ctx, func(tx *Tx) error {
		return tx.Exec(`PRAGMA user_version = 2`)
	}))
	assertErrorContains(t, insertRow(ctx, database), "saved by a newer heist")
}

func TestReadOnlyScopeNeverChangesFiles(t *testing.T) {
	for name, prepareFile := range map[string]func(path string) error{
		"missing":      func(string) error { return nil },
		"empty":        func(path string) error { return os.WriteFile(path, nil, 0o644) },
		"older format": func(path string) error { return insertRow(ctx, newTestDB(t, path, 1)) },
		"current":      func(path string) error { return insertRow(ctx, newTestDB(t, path, 2)) },
	} {
		t.Run(name, func(t *testing.T) {
			path := newTestPath(t)
			requireNoError(t, prepareFile(path))
			initialInfo, database := statOrNil(path), newTestDB(t, path, 2)
			if rowCount, err := queryIntReadOnly(ctx, database, countQuery); (rowCount == 1) != (name == "current") {
				t.Errorf("%d rows, error %v; expected 1 row only for the current format", rowCount, err)
			}
			err := database.RunReadOnly(ctx, func(ctx context.Context) error { return insertRow(ctx, database) })
			if !errors.Is(err, errReadOnlyScope) || hasFileChanged(initialInfo, path) {
				t.Errorf("error %v, file changed: %t; expected errReadOnlyScope, false",
					err, hasFileChanged(initialInfo, path))
			}
			if initialInfo != nil {
				assertFileNames(t, path, "test.db")
			}
		})
	}
}

func TestReadOnlyScopeDoesNotWaitForLock(t *testing.T) {
	path := newTestPath(t)
	writer, reader := newTestDB(t, path, 2), newTestDB(t, path, 2)
	writer.config.IdleTimeout = time.Hour
	requireNoError(t, insertRow(ctx, writer))
	requireNoError(t, writer.View(ctx, func(tx *Tx) error { return tx.Exec(`PRAGMA locking_mode = exclusive`) }))
	requireNoError(t, insertRow(ctx, writer))
	reader.config.OnWait = func(string) { t.Fatal("the scope waited for the lock") }
	_, err := queryIntReadOnly(ctx, reader, countQuery)
	assertErrorContains(t, err, "locked")
}

func TestReadOnlyScopeIsCancellable(t *testing.T) {
	database := newTestDB(t, newTestPath(t), 2)
	requireNoError(t, insertRow(ctx, database))
	shortCtx, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
	defer cancel()
	const endlessQuery = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n`
	if _, err := queryIntReadOnly(shortCtx, database, endlessQuery); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error %v; expected context.DeadlineExceeded", err)
	}
}

func TestReadOnlyScopeRunsConcurrentlyWithWrites(t *testing.T) {
	path := newTestPath(t)
	database := newTestDB(t, path, 2)
	requireNoError(t, insertRow(ctx, database))
	var waitGroup sync.WaitGroup
	waitGroup.Go(func() {
		previousCount := 0
		for range 60 {
			// A read that overlaps a checkpoint fails, but no read may return a stale count.
			if rowCount, err := queryIntReadOnly(ctx, database, countQuery); err == nil {
				if rowCount < previousCount {
					t.Errorf("%d rows; expected at least %d", rowCount, previousCount)
				}
				previousCount = rowCount
			}
		}
	})
	for range 20 {
		requireNoError(t, insertRow(ctx, database))
	}
	waitGroup.Wait()
	if rowCount, err := queryIntReadOnly(ctx, database, countQuery); rowCount != 21 || getFileSize(path+"-wal") != 0 {
		t.Errorf("%d rows (%v), WAL size %d; expected 21 rows, size 0", rowCount, err, getFileSize(path+"-wal"))
	}
}
