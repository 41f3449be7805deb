//go:build linux

package e2e

import (
	"strings"
	"testing"
)

func TestOptionNameIsCaseInsensitive(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.assertOutputContains(env.newHeistCommand("--DB other.db player"), "You")
	if !env.hasFile("other.db") || env.hasFile("heist.db") {
		t.Errorf("other.db exists: %t, heist.db exists: %t; expected only other.db",
			env.hasFile("other.db"), env.hasFile("heist.db"))
	}
}

func TestMissingHomeErrorNamesDBOption(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	const unsetHome = "unset HOME HEIST_DB XDG_DATA_HOME; "
	// Privileges are dropped so that a regression cannot write to the root directory.
	env.assertFails(env.dropPrivileges(env.newShellCommand(unsetHome+"heist team")), "--db")
	env.assertOutputContains(env.newShellCommand(unsetHome+"heist help && heist --db named.db rolodex"), "Glitch")
}

func TestGeneratedSeedsFitSpreadsheetCell(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript("add-member Ada 5 1\n" +
		strings.Repeat("simulate 1\nrecon\nheist --solo\nhunt --random 1 --player Dan --color red\n", 5))
	runs := queryJSON[struct{ Runs []struct{ Seed *int64 } }](env, "history --limit 99").Runs
	for _, run := range runs {
		if run.Seed == nil || *run.Seed >= 1e11 {
			t.Fatalf("expected every run to have a seed below 1e11, actual history:\n%s",
				env.runScript("history export"))
		}
	}
	if len(runs) != 15 {
		t.Errorf("actual %d runs, expected 15", len(runs))
	}
}

func TestExportWarnsAboveImportLimit(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeMembers("few.csv", "m", 65)
	env.runScript("team import few.csv")
	if result := runProcess(env.newHeistCommand("team export")); result.stderr != "" {
		t.Errorf("export below the limit: actual stderr %q, expected none", result.stderr)
	}
	// Names of 1 MiB reach the file size limit much faster than rows would reach the record limit.
	env.querySQL(`PRAGMA synchronous = off; PRAGMA journal_mode = off; PRAGMA ignore_check_constraints = on;
		UPDATE members SET name = name || hex(zeroblob(1 << 19))`)
	if result := runProcess(env.newShellCommand("heist team export > /dev/null")); result.status != 0 ||
		!strings.Contains(result.stderr, "cannot be imported again") {
		t.Errorf("export above the limit: actual %+v, expected status 0 and a warning", result)
	}
}
