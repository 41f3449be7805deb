//go:build linux

package e2e

import (
	"database/sql"
	"strings"
	"testing"
)

// holdConnection runs statements on a direct connection, which stays open until release is called.
func (env testEnv) holdConnection(statements string) (release func()) {
	database := requireValue(sql.Open("sqlite", env.databasePath))
	database.SetMaxOpenConns(1)
	requireValue(database.Exec(statements))
	release = func() { database.Close() }
	env.t.Cleanup(release)
	return release
}

// computeChecksums checksums the files that match patterns. It uses a child process, because closing a file here would
// release this process's POSIX locks.
func (env testEnv) computeChecksums(patterns string) string {
	return runProcess(env.newShellCommand("cksum " + patterns)).stdout
}

const (
	foreignWALStatements = `PRAGMA journal_mode = wal; CREATE TABLE recipes (name); INSERT INTO recipes
		VALUES ('soup')`
	foreignUncommittedStatements = `CREATE TABLE recipes (name); PRAGMA cache_size = 1; BEGIN; INSERT INTO recipes
		VALUES (zeroblob(200000))`
)

func TestForceNeverOverwritesDatabaseFiles(t *testing.T) {
	t.Parallel()
	for name, testCase := range map[string]struct {
		prepareDatabase func(otherEnv testEnv)
		targets         string
	}{
		"open with a WAL": {func(otherEnv testEnv) { otherEnv.holdConnection(foreignWALStatements) },
			"other.db other.db-wal other.db-shm other.db-journal"},
		"in a transaction": {func(otherEnv testEnv) { otherEnv.holdConnection(foreignUncommittedStatements) },
			"other.db other.db-journal other.db-wal"},
		"closed": {func(otherEnv testEnv) { otherEnv.querySQL(`CREATE TABLE recipes (name)`) },
			"other.db other.db-wal other.db-journal"},
		"open in an idle shell": {func(otherEnv testEnv) {
			otherEnv.startOnPipes(otherEnv.newHeistCommand("")).SendInput("add-member Ada 5 1\n", "Added Ada")
			waitUntil(func() bool { return !otherEnv.hasFile("other.db-wal") && !otherEnv.hasFile("other.db-shm") })
		}, "other.db other.db-wal"},
		"a stale journal": {func(otherEnv testEnv) {
			otherEnv.withDatabase("live.db").holdConnection(foreignUncommittedStatements)
			otherEnv.runShell("cp live.db-journal other.db-journal")
		}, "other.db other.db-journal"},
		"through a link": {func(otherEnv testEnv) {
			otherEnv.holdConnection(foreignWALStatements)
			otherEnv.runShell("ln -s other.db-wal link")
		}, "link"},
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			testCase.prepareDatabase(env.withDatabase("other.db"))
			expected := env.computeChecksums("other.db*")
			for target := range strings.FieldsSeq(testCase.targets) {
				env.assertFails(env.newHeistCommand("backup --force "+target), "database")
				env.assertFails(env.newHeistCommand("rolodex export --force "+target), "database")
			}
			if actual := env.computeChecksums("other.db*"); actual != expected {
				t.Errorf("actual checksums:\n%sexpected:\n%s", actual, expected)
			}
		})
	}
}

func TestBackupReplacesOlderBackupAndRemovesStaleFiles(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	staleFileName := ".heist-" + strings.Repeat("A", 26)
	env.runScript("backup copy.db\nadd-member Ada 5 1")
	env.writeFile(staleFileName, "half")
	env.writeFile(staleFileName+".lock", "")
	env.runScript("backup copy.db --force")
	env.assertOutputContains(env.newHeistCommand("--db copy.db team"), "Ada")
	if env.hasFile(staleFileName) || env.hasFile(staleFileName+".lock") {
		t.Error("the stale temporary file or its lock file exists, expected both to be removed")
	}
}

func TestCrashedForeignDatabaseIsNotRecovered(t *testing.T) {
	t.Parallel()
	for name, testCase := range map[string]struct{ statements, suffix string }{
		"all data in WAL":  {foreignWALStatements, "-wal"},
		"some data in WAL": {`CREATE TABLE first (name); ` + foreignWALStatements, "-wal"},
		"hot journal":      {foreignUncommittedStatements, "-journal"},
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			env.withDatabase("live.db").holdConnection(testCase.statements)
			env.runShell("cp live.db heist.db; cp live.db" + testCase.suffix + " heist.db" + testCase.suffix)
			files := "heist.db heist.db" + testCase.suffix
			expected := env.computeChecksums(files)
			env.assertFails(env.newHeistCommand("team"), "another program's")
			if actual := env.computeChecksums(files); actual != expected {
				t.Errorf("actual checksums:\n%sexpected:\n%s", actual, expected)
			}
		})
	}
}
