//go:build linux

package e2e

import (
	"database/sql"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
)

func TestRepeatedFlagsUseLinearMemory(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript("team new x\nrecon --seed 1")
	const maxPeakKB = 100_000
	for _, line := range []string{
		"team delete x" + strings.Repeat(" --yes", 5000),
		"plan" + strings.Repeat(" --with 1", 3500),
	} {
		command := env.newHeistCommand("")
		env.startOnPipes(command).SendInput(line+"\nhelp exit\n", "Usage: exit")
		status := string(requireValue(os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))))
		_, peakField, _ := strings.Cut(status, "VmHWM:")
		if peakKB := requireValue(strconv.Atoi(strings.Fields(peakField)[0])); peakKB > maxPeakKB {
			t.Errorf("%.30s... used %d kB, expected at most %d", line, peakKB, maxPeakKB)
		}
	}
}

func TestCompletionDoesNotModifyDatabase(t *testing.T) {
	t.Parallel()
	for name, createDatabase := range map[string]func(testEnv){
		"empty file": func(env testEnv) { env.writeFile("heist.db", "") },
		"format 1":   func(env testEnv) { env.installReleasedDatabase(1) },
		"format 2":   func(env testEnv) { env.installReleasedDatabase(2) },
	} {
		env := newTestEnv(t)
		createDatabase(env)
		expected := env.readFile("heist.db")
		env.assertOutputContains(env.newHeistCommand("--complete-words team l"), "list")
		env.assertOutputContains(env.newHeistCommand("--complete-words dismiss gl"), "")
		if env.readFile("heist.db") != expected {
			t.Errorf("%s: completion modified the database", name)
		}
	}
}

func TestCompletionAndPreviewDoNotWaitForLock(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	terminal := env.startAtTerminal(env.newHeistCommand("")).ExpectOutput("heist> ")
	terminal.SubmitLine("recon --seed 1")
	database := requireValue(sql.Open("sqlite", env.databasePath+"?_pragma=busy_timeout(10000)"))
	defer database.Close()
	// The INSERT makes the WAL non-empty. While the WAL is empty, a preview reads the file without acquiring a lock.
	requireValue(database.Exec(`PRAGMA locking_mode = exclusive;
		INSERT INTO command_history (line) VALUES ('x'); BEGIN EXCLUSIVE`))
	env.startOnPipes(env.newHeistCommand("team")).ExpectOutput("waiting for up to a minute")

	// A command would wait for a minute, which is longer than termtest.WaitTimeout.
	env.startOnPipes(env.newHeistCommand("--complete-words team l")).ExpectOutput("list")
	terminal.SendInput("pick Gl\t").ExpectVisibleText("> pick Gl\n", "pick [WHO...]")
}
