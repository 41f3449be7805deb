//go:build unix

package repl

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"heist/repl/internal/termtest"
	"heist/repl/output/render"
)

func TestPickPlanAndHelpFitScreen(t *testing.T) {
	t.Parallel()
	const maxRowCount = 23
	for _, width := range []int{80, 50} {
		directory := createRolodexDirectory(t, 500)
		runScript(t, directory, "recon --seed 1")
		shell := startTerminal(t, directory, width, "exec heist").ExpectOutput("left)> ")
		assertOutputFits := func(command, expectedText string) (output string) {
			t.Helper()
			lines := shell.RunLine(command)
			output = strings.Join(lines, "\n")
			if len(lines) > maxRowCount || !strings.Contains(output, expectedText) {
				t.Errorf("at width %d, %s prints %d rows, expected at most %d that contain %q:\n%s",
					width, command, len(lines), maxRowCount, expectedText, output)
			}
			return output
		}
		output := assertOutputFits("pick 1", "Picked Glitch.")
		listedCount := len(regexp.MustCompile(`(?m)^ +\d+  `).FindAllString(output, -1))
		if listedCount < 5 || !strings.Contains(output, "and "+strconv.Itoa(505-listedCount)+" more") {
			t.Errorf("%d operatives are listed, expected at least 5 and an unlisted count of %d, in\n%s",
				listedCount, 505-listedCount, output)
		}
		assertOutputFits("plan", "The best crew:")
		assertOutputFits("plan --min-odds 100 --apply", "The best crew")
		if width == 80 {
			assertOutputFits("help", "Start here")
		}
	}
}

// listExampleScripts returns a script of each command's help and examples, by command name.
func listExampleScripts() map[string]string {
	scripts := map[string]string{"topics": "help\nhelp all\nhelp rules"}
	for _, group := range newShell(newTestConfig()).ListGroups() {
		for _, command := range group.Commands {
			scripts[command.Name] = "help " + command.Name
			printsData := strings.HasSuffix(command.Name, " export") || command.Name == "completion" ||
				command.Name == "spree share"
			if !printsData {
				scripts[command.Name] += "\n" + strings.Join(command.Examples, "\n")
			}
		}
	}
	return scripts
}

// Each script runs on a narrow terminal, and on a wide one with TERM=dumb.
// The words of the two outputs are compared only if the output is deterministic.
func TestExamplesFitNarrowAndDumbTerminals(t *testing.T) {
	t.Parallel()
	const narrowWidth, wideWidth = 50, 1000
	templateDirectory := createRolodexDirectory(t, 30)
	runScript(t, templateDirectory, "add-member Ada 60 1\nadd-member Bartholomew Featherstonehaugh 1e6 2\n"+
		"player Mary Ann Evans\nsimulate 30 --seed 1\nhunt --player Dan --color red\n"+
		"spree new first\nspree rob a 3 6 9\nspree end --yes\nspree new second\nspree end --yes\nspree new third\n"+
		"recon --seed 1\nplan --apply\nheist\nrecon --seed 1\npick Glitch\nteam export team.csv")
	blockCharacters := regexp.MustCompile(`[\x{2500}-\x{259f}]+`)
	for name, script := range listExampleScripts() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runOnTerminal := func(width int, terminalType string) string {
				directory := t.TempDir()
				if err := os.CopyFS(directory, os.DirFS(templateDirectory)); err != nil {
					t.Fatal(err)
				}
				writeFile(t, filepath.Join(directory, "script"), script)
				commandLine := "TODAY=2030-01-02T03:04:00Z TERM=" + terminalType + " heist --keep-going < script"
				return startTerminal(t, directory, width, commandLine+"; echo '<end>'").ReadUntil("<end>")
			}
			narrowOutput, wideOutput := runOnTerminal(narrowWidth, "xterm"), runOnTerminal(wideWidth, "dumb")
			if chart := blockCharacters.FindString(wideOutput); chart != "" {
				t.Errorf("%q is printed with TERM=dumb, expected no block characters, in\n%s", chart, wideOutput)
			}
			for line := range strings.SplitSeq(narrowOutput, "\r\n") {
				if render.MeasureWidth(line) > narrowWidth {
					t.Errorf("%q is wider than %d columns", line, narrowWidth)
				}
			}
			wideWords := strings.Fields(wideOutput)
			for word := range strings.FieldsSeq(blockCharacters.ReplaceAllString(narrowOutput, "")) {
				hasWordAsPrefix := func(wideWord string) bool {
					return len(wideWord) <= narrowWidth && strings.HasPrefix(wideWord, word)
				}
				isSplit := !slices.Contains(wideWords, word) && slices.ContainsFunc(wideWords, hasWordAsPrefix)
				if isSplit && wideOutput == runOnTerminal(wideWidth, "dumb") {
					t.Errorf("%q is part of a split word, expected line breaks only between words, in\n%s", word,
						narrowOutput)
				}
			}
		})
	}
}

func TestCommandsAndFlagsAreHighlighted(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	startShell(t, directory).SendInput("rolodex export --find=x --wrong",
		"\x1b[36mrolodex\x1b[0m \x1b[36mexport\x1b[0m \x1b[33m--find\x1b[0m=x --wrong")

	shell := startTerminal(t, directory, 80, "NO_COLOR=1 exec heist").ExpectOutput("heist> ")
	output := shell.SubmitLine("rolodex --find mod", "Modem").GetOutput()
	if escapeCode := regexp.MustCompile(`\x1b\[[\d;]*m`).FindString(output); escapeCode != "" {
		t.Errorf("unexpected %q with NO_COLOR, in %q", escapeCode, output)
	}
}

func TestClearAndCtrlLClearScreen(t *testing.T) {
	t.Parallel()
	const clearScreen = "\x1b[H\x1b[2J"
	directory := t.TempDir()
	shell := startShell(t, directory).SubmitLine("clear", clearScreen)
	shell.SendInput("player Bo"+termtest.CtrlL, clearScreen, "heist> ", " Bo")
	if output := runScript(t, directory, "clear"); output != "" {
		t.Errorf("clear prints %q in a script, expected no output", output)
	}
}

func TestGreetingAndPromptNameNonDefaultPlayer(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	shell := startShell(t, directory)
	shell.AssertNotPrinted("playing as")
	shell.SendInput("player Mary Ann\r", "heist (Mary Ann)> ")

	shell = startTerminal(t, directory, 80, "exec heist")
	shell.ExpectOutput(`You are playing as "Mary Ann".`, "heist (Mary Ann)> ")
	shell.SendInput("recon\r", "heist (Mary Ann, job, 100% left)> ")
	shell.SendInput("player rename Mary Ann Evans Cross\r", "heist (Mary Ann Evans..., job, 100% left)> ")
	shell.SendInput("player you\r", "heist (job, 100% left)> ")
}
