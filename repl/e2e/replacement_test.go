//go:build linux

package e2e

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

// dumpDatabase returns the rows that the commands of these tests could change.
func (env testEnv) dumpDatabase() string {
	return env.querySQL(`SELECT concat_ws(';',
		(SELECT group_concat(team_id || name) FROM members), (SELECT group_concat(rolodex_id || name) FROM operatives),
		(SELECT group_concat(name || deleted) FROM teams), (SELECT count(*) FROM runs), (SELECT count(*) FROM picks),
		(SELECT count(*) FROM spree_nights))`)
}

// In each case the other database has an unrelated row with the id that the idle shell has cached.
func TestCachedIDSelectsNoRowOfReplacement(t *testing.T) {
	t.Parallel()
	for name, testCase := range map[string]struct{ input, lastOutput, otherScript, nextInput, expectedError string }{
		"team": {
			input: "team new scratch\nadd-member Ada 5 1\n", lastOutput: "Added Ada",
			otherScript: "team new keep\nadd-member Ada 9 1",
			nextInput:   "remove-member Ada\n", expectedError: `now using "keep"`,
		},
		"rolodex": {
			input: "rolodex new scratch\nrecruit Ada hacker 5 5\n", lastOutput: "index 1",
			otherScript: "rolodex new keep\nrecruit Ada muscle 9 9",
			nextInput:   "dismiss Ada\n", expectedError: `now using "keep"`,
		},
		"pending confirmation": {
			input: "add-member Ada 5 1\nteam delete default\n", lastOutput: "yes or no",
			otherScript: "add-member Bo 9 1",
			nextInput:   "yes\n", expectedError: "copied over",
		},
		"pending dialogue": {
			input: "team new scratch\nadd-member Ada 5\n", lastOutput: "courage",
			otherScript: "team new keep",
			nextInput:   "1\n", expectedError: "copied over",
		},
		"undo": {
			input: "add-member Typo 5 1\n", lastOutput: "Added Typo",
			otherScript: "add-member Keeper 9 1",
			nextInput:   "undo\n", expectedError: "cannot undo adding Keeper",
		},
		"spree": {
			input: "spree new mine\n", lastOutput: "mine",
			otherScript: "spree new other",
			nextInput:   "spree wait\n", expectedError: "since you saw its board",
		},
		"job": {
			input: "recon --seed 1\npick\n", lastOutput: "Enter an index",
			otherScript: "recon --seed 2",
			nextInput:   "1\n\n", expectedError: "copied over",
		},
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			otherEnv := env.withDatabase("other.db")
			otherEnv.runScript(testCase.otherScript)
			shell := env.startOnPipes(env.newHeistCommand("")).SendInput(testCase.input, testCase.lastOutput)
			env.waitUntilDisconnected()
			env.runShell("cp other.db heist.db")
			output, status := shell.SendInput(testCase.nextInput).WaitForExit()
			if status == 0 || !strings.Contains(output, testCase.expectedError) {
				t.Errorf("status %d, %q; expected an error about %q", status, output, testCase.expectedError)
			}
			if actual, expected := env.dumpDatabase(), otherEnv.dumpDatabase(); actual != expected {
				t.Errorf("the database has %q; expected %q", actual, expected)
			}
		})
	}
}

func TestSelectionIsResolvedByNameAfterReplacement(t *testing.T) {
	t.Parallel()
	for name, replacementScript := range map[string]string{
		"unrelated database": "rm -f other.db",
		"diverged backup":    "true",
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			shell := env.startOnPipes(env.newHeistCommand("")).
				SendInput("team new first\nbackup other.db\nteam new draft\nteam rename scratch\n", "Renamed")
			env.waitUntilDisconnected()
			env.runShell(replacementScript)
			env.withDatabase("other.db").runScript("team new a\nteam new b\nteam new scratch\nteam use a")
			env.runShell("cp other.db heist.db")
			shell.SendInput("add-member Ada 5 1\n", "Added Ada").WaitForExit()
			if actual := env.querySQL(`SELECT group_concat(name) FROM teams WHERE size`); actual != "scratch" {
				t.Errorf("Ada is in team %q, expected %q", actual, "scratch")
			}
		})
	}
}

func TestOtherProcessWriteIsNotReplacement(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	shell := env.startOnPipes(env.newHeistCommand("")).SendInput("team new red\nadd-member Ada 5\n", "courage")
	env.waitUntilDisconnected()
	env.runScript("team rename blue\nteam new red\nbackup copy.db")
	shell.SendInput("1\n", "Added Ada").WaitForExit()
	if actual := env.querySQL(`SELECT group_concat(name) FROM teams WHERE size`); actual != "blue" {
		t.Errorf("Ada is in team %q, expected %q", actual, "blue")
	}
}

func TestRejectedBackupRetainsDatabaseLock(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runShell("mkfifo slow.csv")
	env.startOnPipes(env.newHeistCommand("--keep-going")).
		SendInput("add-member Ada 5 1\nbackup heist.db-WAL\nteam import slow.csv\n", "belongs to the database")
	file := requireValue(os.Open(env.databasePath))
	defer file.Close()
	isLocked := waitUntil(func() bool {
		lock := syscall.Flock_t{Type: syscall.F_WRLCK}
		return syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock) == nil && lock.Type != syscall.F_UNLCK
	})
	if !isLocked {
		t.Error("the process holds no lock on its database")
	}
}
