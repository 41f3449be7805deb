//go:build unix

package repl

import (
	"path/filepath"
	"strings"
	"testing"

	"heist/repl/internal/termtest"
)

func TestTerminalEntersPastedShareSpanningRows(t *testing.T) {
	t.Parallel()
	for name, message := range listPastedShares() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rows := strings.ReplaceAll(message+"\n\nSent from my phone", "\n", "\r")
			for _, keys := range []string{
				"spree enter " + rows,
				"spree enter " + termtest.PasteStart + rows + termtest.PasteEnd,
				"spree enter\r" + rows,
				"spree enter\r" + termtest.PasteStart + rows + termtest.PasteEnd,
			} {
				terminal := startShell(t, t.TempDir())
				terminal.SendInput(keys+"\r", enteredMessage).SendInput("exit\r").AssertExit(0)
				if output := terminal.GetOutput(); strings.Contains(output, "error:") {
					t.Errorf("the output for keys %q is %q, expected no error", keys, output)
				}
			}
		})
	}
}

func TestOneShotCommandEntersShareSpanningRows(t *testing.T) {
	t.Parallel()
	for _, commandLine := range []string{
		`heist spree enter "$(cat message)"`, `heist spree enter < message`,
	} {
		for _, message := range listPastedShares() {
			directory := t.TempDir()
			writeFile(t, filepath.Join(directory, "message"), message+"\n")
			startTerminal(t, directory, 80, commandLine).ExpectOutput(enteredMessage)
		}
	}
}

func TestBlankRowEndsIncompleteShare(t *testing.T) {
	t.Parallel()
	terminal := startShell(t, t.TempDir())
	terminal.SendInput("spree enter "+releasedShareLine[:30]+"\r", "The rest (blank to stop): ")
	terminal.SubmitLine("", "cut short")
}

func TestSpreeEnterPromptsForDefaultPlayerName(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	runScript(t, directory, "spree new duel\nspree end --yes")
	line := runJSONCommand[struct{ Line string }](t, directory, "spree share").Line
	runScript(t, directory, "player rename Sam")
	terminal := startShell(t, directory)
	terminal.SendInput("spree enter "+line+"\r", `signed "You". Whose is it`)
	terminal.SubmitLine("Sam", "Nothing was added")
}

func TestComparisonAndStatisticsFitScreen(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	runScript(t, directory, "player Bartholomew Featherstonehaugh\nspree new 2027-01-06\nspree rob b249\n"+
		"spree rob b13578\nspree end --yes\nplayer Mary Ann Evans\nspree new 2027-01-06\nspree rob b124578\n"+
		"spree end --yes")
	for _, width := range []int{80, 50} {
		terminal := startTerminal(t, directory, width, "exec heist").ExpectOutput("> ")
		terminal.SubmitLine("spree compare Bartholomew Featherstonehaugh")
		terminal.ExpectVisibleText("Spree 2027-01-06", "first differed on night 1", "Next: `spree review")
		terminal.SubmitLine("stats")
		terminal.ExpectVisibleText("Player: Mary Ann Evans", "Mastermind", "plain code")
	}
}
