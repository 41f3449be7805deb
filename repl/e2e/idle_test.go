//go:build linux

package e2e

import (
	"strings"
	"testing"

	"heist/repl/internal/termtest"
)

// waitUntilDisconnected returns once no process is connected to the database.
func (env testEnv) waitUntilDisconnected() {
	env.t.Helper()
	if !waitUntil(func() bool { return !env.hasFile("heist.db-wal") && !env.hasFile("heist.db-shm") }) {
		env.t.Fatal("timed out waiting for heist.db-wal and heist.db-shm to be removed")
	}
}

// startIdleScript returns a script process that has added member Ada and is blocked reading its next line.
func (env testEnv) startIdleScript() *termtest.Process {
	env.t.Helper()
	script := env.startOnPipes(env.newHeistCommand("--keep-going")).SendInput("add-member Ada 5 1\n", "Added Ada")
	env.waitUntilDisconnected()
	return script
}

func TestIdleProcessCheckpointsDatabase(t *testing.T) {
	t.Parallel()
	startAtPrompt := func(env testEnv) *termtest.Process {
		process := env.newHeistCommand("")
		process.Env = append(process.Env, "PAGER=echo paging; read key < /dev/tty")
		return env.startAtTerminal(process).ExpectOutput("> ").SendInput("add-member Ada 5 1\r", "Added Ada", "> ")
	}
	for name, startIdleProcess := range map[string]func(testEnv){
		"prompt":        func(env testEnv) { startAtPrompt(env) },
		"after Tab":     func(env testEnv) { startAtPrompt(env).SendInput("remove-member A\t", "Ada") },
		"confirmation":  func(env testEnv) { startAtPrompt(env).SendInput("team delete default\r", "yes or no") },
		"paged listing": func(env testEnv) { startAtPrompt(env).SendInput("rolodex\r", "paging") },
		"paged help":    func(env testEnv) { startAtPrompt(env).SendInput("help all\r", "paging") },
		"dialogue on pipe": func(env testEnv) {
			env.startOnPipes(env.newHeistCommand("play team")).SendInput("\nAda\n5\n1\nB\n", "B's")
		},
		"script on a FIFO": func(env testEnv) {
			env.runShell("mkfifo lines")
			env.startOnPipes(env.newShellCommand("exec heist <> lines"))
			env.writeFile("lines", "add-member Ada 5 1\n")
			waitUntil(func() bool { return strings.Contains(env.runScript("team"), "Ada") })
		},
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			env.writeOperatives("many.csv", "op", 100)
			env.runScript("rolodex import many.csv")
			startIdleProcess(env)
			env.waitUntilDisconnected()
			env.runShell("cp heist.db own.db; heist add-member Bo 6 1; cp heist.db both.db")
			env.assertOutputContains(env.withDatabase("own.db").newHeistCommand("team"), "Ada")
			env.assertOutputContains(env.withDatabase("both.db").newHeistCommand("team"), "Ada", "Bo")
		})
	}
}

func TestMovedDatabaseIsNotWritten(t *testing.T) {
	t.Parallel()
	for name, testCase := range map[string]struct {
		concurrentScript, expectedError string
		memberCounts                    map[string]string // expected final member count, by file name
	}{
		"moved":   {"mv heist.db moved.db", "moved or removed", map[string]string{"moved.db": "1"}},
		"removed": {"rm heist.db", "moved or removed", nil},
		"removed, recreated": {"rm heist.db; heist team", "replaced by another file",
			map[string]string{"heist.db": "0"}},
		"moved, recreated": {"mv heist.db moved.db; heist team import many.csv", "replaced by another file",
			map[string]string{"moved.db": "1", "heist.db": "3000"}},
		"replaced": {"heist --db other.db team import many.csv; mv other.db heist.db; heist add-member Cy 1 1",
			"replaced by another file",
			map[string]string{"heist.db": "3001"}},
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			env.writeMembers("many.csv", "m", 3000)
			script := env.startIdleScript()
			env.runShell("set -e; " + testCase.concurrentScript)
			remainingOutput, status := script.SendInput("add-member Bo 6 1\nteam\n").WaitForExit()
			if status != 1 || strings.Count(remainingOutput, testCase.expectedError) != 2 {
				t.Errorf("status %d, output %q; expected status 1 and %q twice", status, remainingOutput,
					testCase.expectedError)
			}
			if _, expected := testCase.memberCounts["heist.db"]; env.hasFile("heist.db") != expected ||
				env.hasFile("heist.db-wal") {
				t.Errorf("heist.db exists: %t, heist.db-wal exists: %t; expected %t and false",
					env.hasFile("heist.db"), env.hasFile("heist.db-wal"), expected)
			}
			for file, expected := range testCase.memberCounts {
				if actual := env.withDatabase(file).querySQL(`SELECT count(*) FROM members`); actual != expected {
					t.Errorf("%s has %s members, expected %s", file, actual, expected)
				}
				env.withDatabase(file).assertIntegrity()
			}
		})
	}
}

func TestIdleShellReloadsOverwrittenDatabase(t *testing.T) {
	t.Parallel()
	for concurrentScript, expectedSize := range map[string]string{
		"heist --db other.db team import many.csv; cp other.db heist.db":                    "3,001 members",
		"mv heist.db away.db; heist --db away.db team import many.csv; mv away.db heist.db": "3,002 members",
	} {
		env := newTestEnv(t)
		env.writeMembers("many.csv", "m", 3000)
		script := env.startIdleScript()
		env.runShell("set -e; " + concurrentScript)
		script.SendInput("add-member Bo 6 1\nteam\n", "Added Bo", expectedSize).WaitForExit()
		env.assertIntegrity()
	}
}

func TestFileMoveDuringCommandPreservesConfirmedChanges(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runShell("mkfifo slow.csv")
	script := env.startOnPipes(env.newHeistCommand("")).
		SendInput("add-member Ada 5 1\nteam import slow.csv\n", "Added Ada")
	env.runShell(`exec > slow.csv; mv heist.db moved.db; printf 'name,skill,courage\nBo,6,1\n'`)
	script.ExpectOutput("moved or removed").WaitForExit()
	movedEnv := env.withDatabase("moved.db")
	movedEnv.assertOutputContains(movedEnv.newHeistCommand("team"), "has 1 member", "Ada")
	movedEnv.assertIntegrity()
}
