//go:build unix

package repl

import "testing"

func TestRetryAssessesEachMoveAtTerminal(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	runScript(t, directory, "spree new 2027-01-06\nspree rob b249\nspree end --yes")
	terminal := startShell(t, directory)
	terminal.SendInput("spree retry\r", "Enter the night to retry")
	terminal.SubmitLine("2", "Night 2 of 7")
	terminal.SubmitLine("spree rob b13578", "On night 2, B 1 3 5 7 8 was the best move.")
	terminal.SendInput("play spree --yes\r").ExpectVisibleText("Night 3 of 7")
	terminal.SendInput("wait\r").ExpectVisibleText("On night 3, waiting was a blunder", "Press Enter for night 4")
	terminal.SendInput("\r").ExpectVisibleText("Night 4 of 7")
}
