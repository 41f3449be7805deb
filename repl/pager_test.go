//go:build unix

package repl

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"heist/repl/internal/termtest"
)

// createRolodexDirectory returns a directory whose database has extraCount operatives after the default six,
// named "Agent 1 Smith" and so on.
func createRolodexDirectory(t *testing.T, extraCount int) string {
	var rows strings.Builder
	rows.WriteString("name,specialty,skill,cut\n")
	specialties := []string{"hacker", "muscle", "lock-specialist"}
	for i := 1; i <= extraCount; i++ {
		skill := 1 + i*37%100
		fmt.Fprintf(&rows, "Agent %d Smith,%s,%d,%d\n", i, specialties[i%3], skill, 1+skill/4+i%7)
	}
	directory := t.TempDir()
	writeFile(t, filepath.Join(directory, "rolodex.csv"), rows.String())
	runScript(t, directory, "rolodex import rolodex.csv")
	return directory
}

const (
	// usePrefixingPager selects a pager that prefixes each input line with "paged: ".
	usePrefixingPager = `export PAGER="sed 's/^/paged: /'"; `
	useDefaultLess    = "unset PAGER LESS; export LESSHISTFILE=" + os.DevNull + "; "
)

func requireLess(t *testing.T) {
	if _, err := exec.LookPath("less"); err != nil {
		t.Skip(err)
	}
}

func TestOutputExceedingTerminalHeightIsPaged(t *testing.T) {
	t.Parallel()
	shell := startTerminal(t, createRolodexDirectory(t, 500), 80, usePrefixingPager+"exec heist")
	shell.ExpectOutput("heist> ").SubmitLine("rolodex --limit 20", "Agent 14 Smith") // 23 rows and the prompt
	shell.AssertNotPrinted("paged:")
	shell.SubmitLine("rolodex --limit 21", "paged: Rolodex")
	shell.SubmitLine("rolodex", "paged: Index", "paged:   506  Agent 500 Smith") // the heading has no color
	shell.SubmitLine("help all", "paged: ")
}

func TestOnlyInteractiveListingsArePaged(t *testing.T) {
	t.Parallel()
	directory := createRolodexDirectory(t, 500)
	for commandLine, finalText := range map[string]string{
		"heist rolodex | cat":                 "Agent 500 Smith",
		"echo rolodex | heist":                "Agent 500 Smith",
		"heist rolodex --json":                "Agent 500 Smith",
		"TERM=dumb heist rolodex":             "Agent 500 Smith",
		"PAGER= heist rolodex":                "Agent 500 Smith",
		"heist hunt --player Dan --color red": "final score",
		"heist simulate 50 --show all":        "This is run",
	} {
		process := startTerminal(t, directory, 80, usePrefixingPager+commandLine).ExpectOutput(finalText)
		process.AssertExit(0)
		process.AssertNotPrinted("paged:")
		process.AssertNotPrinted("pager")
	}
}

func TestPagerMayExitBeforeEndOfOutput(t *testing.T) {
	t.Parallel()
	shell := startTerminal(t, createRolodexDirectory(t, 5000), 80, "PAGER='head -n 3' exec heist")
	shell.ExpectOutput("heist> ").SubmitLine("rolodex", "Glitch").SubmitLine("dismiss 1", "Dismissed Glitch")
	shell.AssertNotPrinted("Modem")
	shell.AssertNotPrinted("failed")
	shell.AssertNotPrinted("error")
}

func TestFailedPagerIsReportedAndOutputIsPrinted(t *testing.T) {
	t.Parallel()
	for _, agentCount := range []int{30, 5000} { // below and above a pipe's capacity
		directory := createRolodexDirectory(t, agentCount)
		for _, pager := range []string{"false", "cat --bogus", "A=1 nosuch", "~/nosuch -x", "cat >/dev/null; false"} {
			process := startTerminal(t, directory, 200, "PAGER='"+pager+"' exec heist rolodex")
			process.ExpectOutput("Glitch", fmt.Sprintf("Agent %d Smith", agentCount), "the pager "+strconv.Quote(pager))
			process.AssertExit(0)
			if actual := strings.Count(process.GetOutput(), " Smith"); actual != agentCount {
				t.Errorf("PAGER=%s: %d rows were printed, expected %d", pager, actual, agentCount)
			}
		}
	}
}

func TestPagerIsSkippedWhileInputIsPending(t *testing.T) {
	t.Parallel()
	directory := createRolodexDirectory(t, 100)
	for _, inputFormat := range []string{"%s", termtest.PasteStart + "%s" + termtest.PasteEnd} {
		shell := startTerminal(t, directory, 80, usePrefixingPager+"exec heist").ExpectOutput("heist> ")
		shell.SendInput(fmt.Sprintf(inputFormat, "rolodex\rteam\r"), "Agent 100 Smith", "has 0 members", "heist> ")
		shell.AssertNotPrinted("paged:")
		shell.SendInput(fmt.Sprintf(inputFormat, "team\rrolodex\r"), "has 0 members", "paged: Rolodex")
	}
}

func TestLessIsDefaultPagerAndReceivesCtrlC(t *testing.T) {
	t.Parallel()
	requireLess(t)
	directory := createRolodexDirectory(t, 5000)
	shell := startTerminal(t, directory, 80, useDefaultLess+"exec heist").ExpectOutput("heist> ")
	shell.SendInput("rolodex\r", "\x1b[1mIndex", "Agent 15 Smith", ":")
	runScript(t, directory, "dismiss 1") // the open pager must not block a database write
	shell.SendInput(termtest.CtrlC, ":").SendInput(" ", "Agent 30 Smith").SendInput("q", "heist> ")
	shell.AssertNotPrinted("Agent 99 Smith")
	shell.AssertNotPrinted("Interrupted")
	shell.SendInput(termtest.CtrlD).AssertExit(0)
}

func TestLessRendersColorWithAnyOptions(t *testing.T) {
	t.Parallel()
	requireLess(t)
	directory := createRolodexDirectory(t, 100)
	for _, variables := range []string{"LESS='-Psmy prompt'", `PAGER='LESS="-N -Psmy prompt" less -S'`} {
		process := startTerminal(t, directory, 80, useDefaultLess+variables+" exec heist rolodex")
		process.ExpectOutput("\x1b[1mIndex", "my prompt\x1b").SendInput("q").AssertExit(0)
	}
}

func TestTerminationSignalReachesPager(t *testing.T) {
	t.Parallel()
	directory := createRolodexDirectory(t, 100)
	writeFile(t, filepath.Join(directory, "pager"),
		"trap 'echo pager stopped; exit' TERM; echo started $MODE; for i in $(seq 1200); do sleep 0.05; done")
	pagers := []string{"MODE=quiet sh pager"}
	if _, err := exec.LookPath("pkill"); err == nil {
		pagers = append(pagers, "cat | MODE=quiet sh pager")
	}
	for _, pager := range pagers {
		// The outer shell keeps the session alive, so that a surviving pager receives no SIGHUP.
		process := startTerminal(t, directory, 80,
			"PAGER='"+pager+"' sh -c 'echo $$ > pid; exec heist rolodex'; echo status $?; read line")
		process.ExpectOutput("started quiet")
		pid, err := strconv.Atoi(strings.TrimSpace(readFile(t, filepath.Join(directory, "pid"))))
		if err != nil {
			t.Fatal(err)
		}
		if err := syscall.Kill(pid, syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		process.ExpectVisibleText("pager stopped", "status 143").AssertNotPrinted("Glitch")
	}
}
