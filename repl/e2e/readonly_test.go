//go:build linux

package e2e

import (
	"os"
	"strings"
	"testing"
)

// runInEachFormat runs test on a database that contains member Ada, in the newest format and in format 1.
func runInEachFormat(t *testing.T, test func(*testing.T, testEnv)) {
	for name, prepareDatabase := range map[string]func(testEnv){
		"newest": func(env testEnv) { env.runScript("add-member Ada 5 1") },
		"first":  func(env testEnv) { env.installReleasedDatabase(1) },
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			prepareDatabase(env)
			test(t, env)
		})
	}
}

func TestReadOnlyDirectoryAllowsReadAndBackup(t *testing.T) {
	t.Parallel()
	runInEachFormat(t, func(t *testing.T, env testEnv) {
		env.runShell("mkdir -m 777 out; chmod 666 heist.db; chmod 555 .")
		defer os.Chmod(env.directory, 0o755)
		env.assertFailsWithoutChange(env.dropPrivileges(env.newHeistCommand("add-member Bo 5 1")), "read-only")
		env.assertOutputContains(env.dropPrivileges(env.newScriptCommand("", "team\nbackup out/copy.db")), "Ada",
			"Saved")
		copyEnv := env.withDatabase("out/copy.db")
		copyEnv.assertOutputContains(copyEnv.newHeistCommand("team"), "Ada")
		copyEnv.assertIntegrity()
	})
}

func TestReadOnlyCopyWithoutWALIndexIsReadable(t *testing.T) {
	t.Parallel()
	runInEachFormat(t, func(t *testing.T, env testEnv) {
		env.holdConnection(`UPDATE members SET name = 'Logged' WHERE name = 'Ada'`)
		env.runShell("mkdir -m 777 out; mkdir copy; cp heist.db heist.db-wal copy; chmod 444 copy/*; chmod 555 copy; " +
			"chmod 755 .")
		defer os.Chmod(env.resolvePath("copy"), 0o755)
		copyEnv := env.withDatabase("copy/heist.db")
		copyEnv.assertOutputContains(copyEnv.dropPrivileges(copyEnv.newScriptCommand("", "team\nbackup out/copy.db")),
			"Logged",
			"Saved")
		env.withDatabase("out/copy.db").assertIntegrity()
	})
}

func TestDatabaseOnFullDiskIsReadable(t *testing.T) {
	t.Parallel()
	runInEachFormat(t, func(t *testing.T, env testEnv) {
		for _, blockLimit := range []string{"0", "64"} { // no free space, then space for the -shm file only
			fullDiskPrefix := "ulimit -f " + blockLimit + "; exec heist "
			env.assertOutputContains(env.newShellCommand(fullDiskPrefix+"team"), "Ada")
			env.writeMembers("many.csv", "m", 3000)
			env.assertFailsWithoutChange(env.newShellCommand(fullDiskPrefix+"team import many.csv"), "disk is full")
		}
		env.assertOutputContains(env.newHeistCommand("add-member Room 5 1"), "Added Room")
		env.assertIntegrity()
	})
}

func TestReadOnlyReaderSeesOwnerChanges(t *testing.T) {
	t.Parallel()
	runInEachFormat(t, func(t *testing.T, env testEnv) {
		env.writeMembers("many.csv", "m", 3000)
		env.runShell("chmod 755 .; chmod 444 heist.db")
		reader := env.startOnPipes(env.dropPrivileges(env.newHeistCommand(""))).SendInput("team\n", "Ada")
		assertReadsAfter := func(modifyDatabase func(), name string) {
			env.runShell("chmod 644 heist.db")
			modifyDatabase()
			env.runShell("chmod 444 heist.db")
			reader.SendInput("team\n", name, "Combined skill")
		}
		assertReadsAfter(func() { env.runScript("team import many.csv") }, "m 2999")
		assertReadsAfter(func() {
			env.holdConnection(`SELECT count(*) FROM teams; BEGIN; SELECT count(*) FROM teams`) // blocks the checkpoint
			env.runScript("add-member Logged 5 1")
		}, "Logged")
		if remainingOutput, status := reader.WaitForExit(); status != 0 {
			t.Errorf("status %d, output %q; expected status 0", status, remainingOutput)
		}
	})
}

// Recovery can still apply a change whose COMMIT failed.
func TestFailedCommitReportsUnknownOutcome(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeMembers("many.csv", "m", 200) // fits in the page cache until COMMIT
	env.runScript("team")
	env.assertFails(env.newShellCommand("ulimit -f 64; exec heist team import many.csv"),
		"may or may not have been saved")
	env.assertIntegrity()
}

func TestOverlongDatabasePathIsRejected(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	directory := strings.Repeat(strings.Repeat("d", 200)+"/", 3)
	env.assertFails(env.newHeistCommand("team --db "+directory+"heist.db"), "too long")
	env.runShell("mkdir -p " + directory + "; ln -s " + directory + " short")
	env.assertFails(env.newHeistCommand("team --db short/heist.db"), "too long")
	env.assertFails(env.newHeistCommand("backup short/copy.db"), "too long")
	if entries := requireValue(os.ReadDir(env.resolvePath("short"))); len(entries) != 0 {
		t.Errorf("actual files %v, expected none", entries)
	}
}
