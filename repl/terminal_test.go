//go:build unix

package repl

import (
	"os"
	"os/exec"
	"testing"

	"heist/repl/internal/termtest"
)

// startTerminal runs commandLine with sh in directory, on a terminal of width columns and 24 rows.
func startTerminal(t *testing.T, directory string, width int, commandLine string) *termtest.Process {
	t.Helper()
	command := exec.Command("sh", "-c", commandLine)
	command.Dir = directory
	command.Env = append(os.Environ(), raceDetectorOptions, "TERM=xterm", "NO_COLOR=", "PAGER=", "HEIST_PREVIEW=")
	return termtest.StartOnTerminal(t, command, width, 24)
}

// startShell starts heist in directory, and waits for its first prompt.
func startShell(t *testing.T, directory string) *termtest.Process {
	t.Helper()
	return startTerminal(t, directory, 80, "exec heist").ExpectOutput("Plan Your Heist!", "> ")
}
