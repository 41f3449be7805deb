//go:build unix

package repl

import "testing"

func TestGuidedCrewGamePreviewsPicksAndDrawsResult(t *testing.T) {
	t.Parallel()
	terminal := startShell(t, t.TempDir())
	terminal.SendInput("play crew --seed 4\r", "(blank to finish): ").SendInput("\r", "Enter an index")
	terminal.SendInput("1 4 6").
		ExpectVisibleText("Most Secure: Guards", "guards  50 ████████ ", "Your cut: 52%. Odds: 12.5%.")
	terminal.SendInput("\r", "Picked Glitch", "Enter an index").SendInput("\r")
	terminal.ExpectVisibleText(
		"Glitch is hacking the alarm system. Decreased security 75 points",
		"Guards     63    50  held by 13  █████████████████░░░░│")
}
