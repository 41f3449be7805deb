//go:build unix

package repl

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"heist/repl/internal/termtest"
)

func TestGuidedSpreeCompletesFromPlayMenu(t *testing.T) {
	t.Parallel()
	const commandLine = "TODAY=2027-01-05T12:00:00Z NO_COLOR=1 exec heist"
	directory := t.TempDir()
	process := startTerminal(t, directory, 80, commandLine)
	process.ExpectOutput("Today's spree has not been played", "classic", "> ")
	process.SendInput("play\r", "4. spree", "(blank for spree): ")
	process.SendInput("\r").ExpectVisibleText("nine operatives", "so plan it", "Press Enter for the board:")
	process.SendInput("\r").ExpectVisibleText("2027-01-05+classic", "Night 1 of 7", "Plan ahead: ", "Your move")
	process.SendInput("help\r").ExpectVisibleText("A move is A or B", "Night 1 of 7")
	process.SendInput("wiat\r").ExpectVisibleText(`did you mean "wait"?`, "Night 1 of 7")
	process.SendInput("b 3 6\r").ExpectVisibleText("nobody", "odds 0%", "Go ahead with B 3 6?")
	process.SendInput(termtest.KeyUp + " 9\r").ExpectVisibleText("Go ahead with B 3 6 9?")
	process.SendInput("y\r").ExpectVisibleText("The heist was a", "Night 2 of 7", "Your move")
	process.SendInput("hint\r", "Take it?")
	process.SendInput("no\r").ExpectVisibleText("No hint was taken.", "Night 2 of 7")
	process.SendInput("exit\r", "The spree is saved at night 2", "heist (spree night 2)> ")
	process.SendInput(termtest.CtrlD).AssertExit(0)

	process = startTerminal(t, directory, 80, commandLine)
	process.ExpectOutput("Your spree 2027-01-05+classic is at night 2", "> ")
	process.SendInput("play spree --yes\r").ExpectVisibleText("Night 2 of 7", "Your move")
	process.SendInput(termtest.KeyUp).ExpectVisibleText("): b 3 6 9")
	// Even with --yes, a blank line only offers the planned move.
	process.SendInput(termtest.CtrlU + "2 wait\r\r").ExpectVisibleText("Go ahead and wait?")
	process.SendInput("y\r"+strings.Repeat("wait\r", 5), "Press Enter for your review: ")
	process.SubmitLine("", "ranked", "day 2")
	process.SendInput("play spree\r", "You have played today's spree.")
	process.SendInput("rematch+he\t\r").ExpectVisibleText("rematch+heat", "Your move")
}

// expectBoard waits until the whole board of night is on the screen, with each of texts.
func expectBoard(process *termtest.Process, night int, texts ...string) {
	pattern := fmt.Sprintf(`(?m)Night %d of 7[\s\S]*`, night)
	for rowNight := 1; rowNight <= 7; rowNight++ {
		pattern += fmt.Sprintf(`^[ >]%d .*\n`, rowNight)
	}
	board := regexp.MustCompile(pattern + `[\s\S]*^vs alarm.*\n1 .*\n2 .*\n3 .* 9 `)
	process.WaitForScreen(fmt.Sprintf("the board of night %d, and %q", night, texts),
		func(screen *termtest.Screen) bool {
			visibleText := screen.FormatVisibleText()
			for _, expected := range texts {
				if !strings.Contains(visibleText, expected) {
					return false
				}
			}
			return board.MatchString(visibleText)
		})
}

func TestBoardStaysVisibleDuringPlanningAndPlay(t *testing.T) {
	t.Parallel()
	// Lone operatives are jailed, and nights 1 and 2 conflict, which maximizes the board's height.
	plan := []string{"b 1 2 4 7", "b 1 3 5 8", "wait", "b 2", "wait", "wait", "a 3 6 9"}
	for _, test := range []struct {
		code, environment string
		width             int
	}{
		{"friday+heat", "", 80},
		{"friday+days-off", "", 50},
		{"friday+jackpot", "", 50},
		{"friday", "HEIST_PREVIEW=0", 80},
	} {
		t.Run(fmt.Sprint(test), func(t *testing.T) {
			t.Parallel()
			commandLine := test.environment + " exec heist play spree " + test.code
			process := startTerminal(t, t.TempDir(), test.width, commandLine).ExpectOutput("Press Enter")
			submitInput := func(night int, input string) {
				process.SendInput(input)
				if test.environment == "" {
					expectBoard(process, night, input, "Week ")
				}
				process.SendInput("\r")
			}
			process.SendInput("\roptions 7\r")
			expectBoard(process, 1, "Night 7 alone")
			for i, move := range plan {
				submitInput(1, fmt.Sprint(i+1, " ", move))
			}
			for i, move := range plan {
				night := i + 1
				expectBoard(process, night, "Your move (blank for")
				if night > 1 && plan[i-1] != "wait" {
					expectBoard(process, night, "Score", "The heist was a")
				}
				process.SendInput("options\r")
				expectBoard(process, night, fmt.Sprintf("Night %d alone", night))
				submitInput(night, fmt.Sprint(night, " ", move))
				process.SendInput("\r")
				expectBoard(process, night, "Enter yes or no")
				process.SendInput("y\r")
			}
			process.ExpectVisibleText("Press Enter for your review").SendInput("\r", "Grade").AssertExit(0)
		})
	}
}

func TestGuidedSpreePrintsBoardOnDumbTerminal(t *testing.T) {
	t.Parallel()
	process := startTerminal(t, t.TempDir(), 80, "TERM=dumb exec heist play spree friday")
	process.ExpectOutput("Press Enter").SendInput("\r", "Night 1 of 7", "Plan ahead", "Your move")
	process.SendInput("1b369\r", "The plan expects $150,842", "Your move (blank for B 3 6 9)")
	process.SendInput("\r", "odds 57.2%", "Go ahead")
	process.SendInput("y\r", "The heist was a success!", "Night 2 of 7", "Your move")
	process.AssertNotPrinted("\x1b")
	process.AssertNotPrinted("█")
}

func TestNarrowBoardExplainsPlanExample(t *testing.T) {
	t.Parallel()
	process := startTerminal(t, t.TempDir(), 50, "NO_COLOR=1 exec heist play spree friday")
	process.ExpectOutput("Press Enter")
	process.SendInput("\r").ExpectVisibleText("Night 1 of 7", "plans night 5. Also: options, wait, help.", "Your move")
}

func TestExampleMovesAreLikelyToSucceed(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	examplePattern := regexp.MustCompile(`Your move \((?:as in )?([^),]+)`)
	oddsPattern := regexp.MustCompile(`odds ([\d.]+)%`)
	// Each player repeats the examples so far, and then reads the next one.
	moves, jobCount := "", 0
	for night := 1; night <= 7; night++ {
		script := fmt.Sprintf("player p%d\nplay spree friday --yes\n%send\n", night, moves)
		examples := examplePattern.FindAllStringSubmatch(runScript(t, directory, script), -1)
		moves += examples[len(examples)-1][1] + "\n"
	}
	transcript := runScript(t, directory, "player last\nplay spree friday --yes\n"+moves)
	for _, match := range oddsPattern.FindAllStringSubmatch(transcript, -1) {
		jobCount++
		if percent, err := strconv.ParseFloat(match[1], 64); err != nil || percent < 50 {
			t.Errorf("an example move has %s, expected at least 50%%", match[0])
		}
	}
	if jobCount < 4 {
		t.Errorf("%d example moves are jobs, expected at least 4:\n%s", jobCount, moves)
	}
}

func TestSpreeCommandsPreviewMoves(t *testing.T) {
	t.Parallel()
	engine := newPreviewShell(t, "spree new friday\nspree plan 2 a 3 5 8")
	for input, expected := range map[string]string{
		"spree try b":           "B, Ulmavia War Chest: $754,000; 30-100, alarm > guards > vault",
		"spree try b 3 6 9":     "Ulmavia War Chest: odds 57.2%",
		"spree rob b369":        "Keep $263,900; expected $150,842",
		"spree rob b 3 6 9":     "! Night 2: 3 is resting.",
		"spree rob b 3 6 9 Rat": "odds 57.2%",
		"spree rob b 3 6 12":    `there is no operative "12"`,
		"spree rob b 3 3":       "is named twice",
		"spree wait":            "No job on night 1",
		"spree plan 7":          "B, Ostravar Crown Jewels",
		"spree plan 7b369":      "Ostravar Crown Jewels: odds",
		"spree plan 3 b 5 8":    "No job on night 3",
		"spree plan 9 wait":     "night must be",
		"spree options 0":       "night must be",
		"spree new x+four-jobs": "You have only four jobs",
		"play spree x+hot":      "blueprints, classic",
	} {
		actual := strings.Join(engine.PreviewLine(t.Context(), input, 80), "\n")
		if !strings.Contains(actual, expected) {
			t.Errorf("the preview of %q is\n%s\nexpected it to contain %q", input, actual, expected)
		}
	}
}

func TestSpreeRejectsMoveFromStaleBoard(t *testing.T) {
	t.Parallel()
	const staleMessage = "advanced since you saw its board"
	directory := t.TempDir()
	process := startShell(t, directory)
	process.SubmitLine("spree new stale", "Night 1 of 7")
	runScript(t, directory, "spree wait")
	process.SendInput("\r", "spree night 2)> ")
	process.SubmitLine("spree rob a 1 4 7", staleMessage)
	process.SendInput("play spree\r", "Night 2 of 7", "Your move")
	process.SendInput("a 1 4 7\r", "Go ahead")
	runScript(t, directory, "spree wait")
	process.SendInput("y\r", staleMessage, "Night 3 of 7", "Your move")
	runScript(t, directory, "spree wait")
	process.SendInput("7 wait\r", staleMessage, "Night 4 of 7", "Your move")
	process.SubmitLine("exit", "saved at night 4")
	process.SendInput("spree end\r", "Wait out 4 nights")
	runScript(t, directory, "spree wait")
	process.SendInput("yes\r", "note: ", "Wait out 3 nights")
	process.AssertNotPrinted("The heist was a")
}

func TestSpreeReplayConfirmsSpoilers(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	runScript(t, directory, "player Bo\nspree new secret\nspree rob a 2 5 8\nspree end --yes\nplayer Ada")
	process := startTerminal(t, directory, 80, "PAGER= exec heist")
	process.ExpectOutput("> ")
	process.SendInput("replay 1\r", "gives away spree secret")
	process.SubmitLine("no")
	process.SendInput("play spree secret\r", "Press Enter")
	process.SendInput("wiat\r", `did you mean "wait"?`)
	process.SendInput("end\r", "Wait out 7 nights")
	process.AssertNotPrinted("Score")
	process.SubmitLine("yes", "Grade")
	process.SubmitLine("replay 1", "Score")
}
