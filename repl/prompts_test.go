//go:build unix

package repl

import (
	"strings"
	"testing"
)

func TestPromptHandlesHelpAndExit(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	terminal := startShell(t, directory)
	terminal.SendInput("recruit\r", "(blank to finish): ")
	terminal.SendInput("help\r", "Any name of up to 100 characters", "`exit`", "(blank to finish): ")
	terminal.SubmitLine("exit", "Left the question.")
	terminal.SendInput("recruit Ada\r", "specialty: ")
	terminal.SendInput("?\r", "which of a bank's three systems", "specialty: ")
	terminal.SubmitLine("QUIT", "Left the question.")
	terminal.SubmitLine("rolodex", "has 6 operatives")

	terminal.SendInput("add-member\r", "(blank to finish): ")
	terminal.SendInput("\"exit\"\r5\r1\r", "Added exit", "(blank to finish): ")
	terminal.SubmitLine("", "has 1 member")

	terminal = startTerminal(t, directory, 80, "exec heist add-member Bo")
	terminal.ExpectOutput("skill level")
	terminal.SendInput("exit\r", "Left the question.")
	terminal.AssertExit(1)
}

func TestPlayCrewConfirmsEmptyCrewOnlyAtTerminal(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	terminal := startShell(t, directory)
	terminal.SendInput("play crew --seed 1\r", "(blank to finish): ")
	terminal.SendInput("\r", "Recon Report", "(blank to finish): ")
	terminal.SendInput("\r", "Nobody is picked. Go in alone?")
	terminal.SendInput("\r", "Available:", "(blank to finish): ")
	terminal.SendInput("\r", "Go in alone?")
	terminal.SubmitLine("yes", "This is run 1,")

	actual := runScript(t, directory, "play crew\n\n\n")
	if strings.Contains(actual, "Go in alone?") || !strings.Contains(actual, "This is run 2,") {
		t.Errorf("the script printed %q, expected run 2 and no confirmation prompt", actual)
	}
}

func TestHuntRejectsBlankColorAndSuggestsBestColor(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	terminal := startShell(t, directory)
	terminal.SendInput("hunt --player Dan --quiet\r", "favorite color: ")
	terminal.SendInput("\r", "Sorry, a color is needed.", "The colors are", "favorite color: ")
	terminal.SubmitLine("pink", "final score is 7.",
		"Red, blue or purple would have done best on this course, with 9.")
	terminal.SubmitLine("hunt --player Dan --quiet --color red", "No color does better than red")

	actual := runScript(t, directory, "hunt --player Dan --quiet --color pink")
	if strings.Contains(actual, "done best") {
		t.Errorf("the script printed %q, expected no best-color hint", actual)
	}
}
