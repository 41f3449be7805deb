//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"heist/repl/internal/termtest"

	"golang.org/x/sys/unix"
)

// installReleasedDatabase copies the fixture of a released format to the database path.
func (env testEnv) installReleasedDatabase(format int) {
	env.writeFile("heist.db", string(requireValue(os.ReadFile(fmt.Sprintf("../testdata/formats/%d.db", format)))))
}

// holdInUseLock acquires the file lock that a shell of version 0.2.0 or later holds while idle and disconnected.
func (env testEnv) holdInUseLock() (release func()) {
	file := requireValue(os.Open(env.databasePath))
	lock := unix.Flock_t{Type: unix.F_RDLCK, Start: 1<<30 + 512, Len: 1}
	requireValue(0, unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &lock)) // querySQL would release a POSIX lock
	release = func() { file.Close() }
	env.t.Cleanup(release)
	return release
}

func TestMigrationWaitsForOtherProcesses(t *testing.T) {
	t.Parallel()
	holdConnection := func(env testEnv) func() {
		return env.holdConnection(`PRAGMA journal_mode = wal; SELECT count(*) FROM teams`)
	}
	for name, testCase := range map[string]struct {
		format   int
		holdFile func(testEnv) (release func())
	}{
		"0.1.0 shell":      {1, holdConnection},
		"busy 0.2.0 shell": {2, holdConnection},
		"idle 0.2.0 shell": {2, testEnv.holdInUseLock},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			env := newTestEnv(t)
			env.installReleasedDatabase(testCase.format)
			release := testCase.holdFile(env)
			var waiters []*termtest.Process
			for i := range 3 {
				waiters = append(waiters, env.startOnPipes(env.newHeistCommand(fmt.Sprintf("add-member m%d 1 1", i))))
			}
			for _, waiter := range waiters {
				waiter.ExpectOutput("cannot be upgraded until every other program has closed it; waiting")
			}
			if actual := env.querySQL(`PRAGMA user_version`); actual != strconv.Itoa(testCase.format) {
				t.Errorf("actual format %s while the file was open, expected %d", actual, testCase.format)
			}
			release()
			for _, waiter := range waiters {
				if output, status := waiter.WaitForExit(); status != 0 {
					t.Errorf("status %d, output %q; expected status 0", status, output)
				}
			}
			env.assertOutputContains(env.newHeistCommand("team"), "m0", "m1", "m2")
			env.assertIntegrity()
		})
	}
}

func TestWriteAfterFormatChangeIsRejected(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runShell("mkfifo slow.csv")
	script := env.startOnPipes(env.newHeistCommand("")).
		SendInput("add-member Ada 5 1\nteam import slow.csv\n", "Added Ada")
	env.querySQL(`PRAGMA user_version = 99`)
	env.writeFile("slow.csv", "name,skill,courage\nBo,6,1\n")
	script.ExpectOutput("saved by a newer heist").WaitForExit()
	if actual := env.querySQL(`SELECT count(*) FROM members`); actual != "1" {
		t.Errorf("%s members; expected 1", actual)
	}
}

// newFormat1UpgradeFactory returns a factory of commands that each upgrade a format 1 database with rolodexCount
// rolodexes and 20 heists per rolodex.
func newFormat1UpgradeFactory(b *testing.B, rolodexCount int) commandFactory {
	env := newTestEnv(b)
	env.installReleasedDatabase(1)
	env.querySQL(fmt.Sprintf(`
		CREATE TEMP TABLE heists AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 20 * %d)
			SELECT 1000 + i AS id, 'r' || (i / 20) AS rolodex FROM n;
		INSERT INTO rolodexes (name, name_key) SELECT DISTINCT rolodex, rolodex FROM heists;
		INSERT INTO runs SELECT id, 'crew', '2027-01-02T12:00:00Z', (SELECT player_key FROM choices) FROM heists;
		INSERT INTO crew_runs SELECT id, rolodex, 1, 50, 50, 50, 100000, 0.5, false, 0 FROM heists;
		INSERT INTO crew_run_members SELECT heists.id, value, value, 'Ada', 'hacker', 5, 5, 0
			FROM heists, json_each('[1, 2, 3]')`, rolodexCount))
	env.runShell("cp heist.db template.db")
	return func() *exec.Cmd {
		env.runShell("cp template.db heist.db")
		return env.newHeistCommand("player")
	}
}

// The time ratio is at most 10 if the upgrade is linear, and nearly 100 if it is O(rolodexes * runs).
func BenchmarkFormat1UpgradeOf1000RolodexesAgainst100(b *testing.B) {
	compareProcesses(b, 5, newFormat1UpgradeFactory(b, 1000), newFormat1UpgradeFactory(b, 100))
}
