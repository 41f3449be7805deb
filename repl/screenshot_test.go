//go:build unix

package repl

import (
	"strings"
	"testing"

	"heist/repl/internal/termtest"
)

// The README's screenshot is captured from a real session. `go test ./repl -run Screenshot -update` regenerates it.
func TestScreenshotMatchesRealSession(t *testing.T) {
	t.Parallel()
	const path, move = "../docs/spree.svg", "b 1 5 8 9"
	directory := t.TempDir()
	runScript(t, directory, "spree new friday+heat\nspree rob a 2 5 8\nspree wait\n"+
		"spree plan 5 b 3 5 8 9\nspree plan 4 wait\nspree plan 6 wait\nspree plan 7 b 1 2 6 9")
	game := startTerminal(t, directory, 80, "exec heist play spree --yes").ExpectVisibleText("Your move")
	game.SendInput(termtest.CtrlL+move).WaitForScreen("the preview of "+move, func(screen *termtest.Screen) bool {
		// The cursor returns to the line after a preview is drawn.
		snapshot := screen.FormatSnapshot()
		return strings.Contains(snapshot, "odds 68.8%") && strings.Contains(snapshot, move+termtest.CursorMark)
	})
	actual := game.GetScreen().FormatSVG("A spree's board in a terminal, with a live preview of the move being typed")
	if *shouldUpdate {
		writeFile(t, path, actual)
	}
	if readFile(t, path) != actual {
		t.Errorf("%s is stale; run `go test ./repl -run Screenshot -update`. The screen is\n%s",
			path, game.GetScreen().FormatVisibleText())
	}
}
