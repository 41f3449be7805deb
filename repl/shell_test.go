//go:build unix

package repl

import (
	"database/sql"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"heist/repl/internal/termtest"
)

func TestHintsAndPromptStatusReflectJobState(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	terminal := startShell(t, directory)
	terminal.SendInput("recon --seed 1\r", "Most Secure: Vault", "Next: `pick`", "heist (job, 100% left)> ")
	terminal.SendInput("pick GLI\tanv\ttumb\t\r",
		"Picked Glitch, Anvil and Tumbler.", "Next: `heist`", "heist (job, 20% left)> ")
	terminal.SendInput(termtest.CtrlD)
	terminal.AssertExit(0)

	terminal = startTerminal(t, directory, 80, "exec heist")
	terminal.ExpectOutput("6 operatives", "A job is in progress, with a crew of 3", "heist (job, 20% left)> ")
	terminal.SendInput("heist\r", "\x1b[32mThe heist was a success!", "$174,238.80", "heist> ")
	terminal.SendInput("exit\r")
	terminal.AssertExit(0)
}

func TestTabListsCandidatesAndCompletesAnswers(t *testing.T) {
	t.Parallel()
	terminal := startTerminal(t, t.TempDir(), 20, "exec heist")
	terminal.ExpectOutput("heist> ")
	terminal.SubmitLine("team new a name that is far wider than this terminal")
	terminal.SendInput("team use \t", "a name that is far wider than this termi...\r\ndefault\r\n")
	terminal.Resize(80, 24)
	terminal.SubmitLine("D\t", `Now using team "default"`)
	terminal.SendInput("hunt --player Dan\r", "favorite color: ")
	terminal.SendInput("grey\r", "Sorry grey is not a valid color.", "The colors are red, orange", "favorite color: ")
	terminal.SubmitLine("MAG\t", "You found a \x1b[31mred\x1b[0m balloon", "Dan your final score is 8.")
}

func TestHistoryPersistsAndExcludesAnswers(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	terminal := startShell(t, directory)
	terminal.SendInput(termtest.CtrlR, "bck-i-search")
	terminal.SubmitLine(termtest.CtrlG+"player Older", `"Older"`)
	terminal.SendInput("add-member Ada 5\r", "courage")
	terminal.SubmitLine(termtest.KeyUp+"1.5", "Added Ada")
	terminal.SendInput(termtest.CtrlD)
	terminal.AssertExit(0)

	terminal = startShell(t, directory)
	terminal.SubmitLine(termtest.KeyUp, `"Ada" is already in team`)
	terminal.SubmitLine(termtest.CtrlR+"OLD", `credited to "Older"`)
	terminal.SubmitLine(strings.Repeat(termtest.KeyUp, 5)+" Still", `"Older Still"`)
	terminal.AssertNotPrinted("1.5")
}

func TestCtrlCDoesNotExitShell(t *testing.T) {
	t.Parallel()
	terminal := startShell(t, t.TempDir())
	terminal.SendInput("player Wrong"+termtest.CtrlC, "^C\r\n", "heist> ")
	terminal.SendInput("add-member\r", "name")
	terminal.SendInput("Ada\r", "skill level")
	terminal.SendInput(termtest.CtrlC, "Interrupted.", "heist> ")
	terminal.SendInput("simulate 1e12\rplayer Pasted\r", "Simulating")
	terminal.SendInput(termtest.CtrlC, "Interrupted.", "heist> ")
	terminal.SendInput("simulate 1e12 --show all\r", "Trial 1000:")
	terminal.SendInput(termtest.CtrlC, "Interrupted.", "heist> ")
	terminal.SendSignal(syscall.SIGINT)
	terminal.ExpectOutput("^C\r\n", "heist> ")
	terminal.SubmitLine("history", "There are no runs")
	terminal.SubmitLine("team", "has 0 members")
	terminal.SubmitLine("player", `credited to "You"`)
}

func TestEditorHandlesControlKeys(t *testing.T) {
	t.Parallel()
	terminal := startShell(t, t.TempDir())
	terminal.SubmitLine(termtest.KeyDelete+"player A\x00B", `credited to "AB"`)
	terminal.SubmitLine("xlayer 李🎈C"+strings.Repeat(termtest.KeyLeft, 2)+"-"+termtest.KeyHome+termtest.KeyDelete+"p",
		`credited to "李-🎈C"`)
	terminal.SubmitLine("p"+termtest.CtrlT+"layer D\x1c\x16", `credited to "D"`)
	terminal.SubmitLine("player one two\x1b[1;5DX", `credited to "one Xtwo"`)
	terminal.SubmitLine("pla G"+termtest.KeyLeft+termtest.KeyLeft+"ye\t"+termtest.KeyLeft+"\t", `credited to "G"`)
	terminal.SubmitLine(termtest.CtrlR+"xtwo\t!", `credited to "one Xtwo!"`)
	terminal.SendInput("player E"+termtest.CtrlZ, "\n", "player\x1b[0m E") // heist resumes without job control
	terminal.SubmitLine("F", `credited to "EF"`)
}

func TestCtrlZSuspendsUnderJobControl(t *testing.T) {
	t.Parallel()
	terminal := startTerminal(t, t.TempDir(), 80, "set -m; heist; echo suspended; read line; fg")
	terminal.ExpectOutput("heist> ")
	terminal.SendInput("player A"+termtest.CtrlZ, "suspended")
	terminal.SendInput("\r", "player\x1b[0m A") // read receives a line only if the terminal was restored
	terminal.SubmitLine("B", `credited to "AB"`)
	terminal.SendInput(termtest.CtrlD)
	terminal.AssertExit(0)
}

func TestPasteRunsEachLineWithinLimit(t *testing.T) {
	t.Parallel()
	terminal := startShell(t, t.TempDir())
	terminal.SendInput("\x1b[200~add-member\tAl\r\n50\r\n1\r\n\x1b[201~", "Added Al: skill 50, courage 1.0.", "heist> ")
	terminal.AssertNotPrinted("Sorry")
	terminal.SubmitLine("playe\t", "credited")
	terminal.SubmitLine("player"+strings.Repeat(" ", 5000)+"Zoë 李", `credited to "Zoë 李"`)
	terminal.SubmitLine("player "+strings.Repeat("x", 70_000), "over the limit of 64 KiB")
}

func TestEditorWorksWithZeroTerminalWidth(t *testing.T) {
	t.Parallel()
	terminal := startTerminal(t, t.TempDir(), 0, "exec heist")
	terminal.ExpectOutput("heist> ")
	terminal.SubmitLine("player AC"+termtest.KeyLeft+"B", `credited to "ABC"`)
}

func TestSignalRestoresTerminalAndDiscardsLine(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		terminal := startShell(t, directory)
		terminal.SendInput("player Half", "Half")
		terminal.SendSignal(signal)
		terminal.AssertExit(128 + int(signal))
	}
	terminal := startTerminal(t, directory, 80, "exec heist add-member")
	terminal.ExpectOutput("name")
	terminal.SendInput(termtest.CtrlC)
	terminal.AssertExit(-int(syscall.SIGINT))
	if actual := runScript(t, directory, "player"); !strings.Contains(actual, "You") {
		t.Errorf("player printed %q, expected the player You because the unsubmitted line must be discarded", actual)
	}
}

func TestEscapeCodesAreWrittenOnlyToCapableTerminals(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	terminal := startTerminal(t, directory, 80, "TERM=dumb exec heist")
	terminal.ExpectOutput("heist> ")
	terminal.SendInput("hunt --player Dan --color red\r", "final score", "heist> ")
	terminal.AssertNotPrinted("\x1b")

	terminal = startTerminal(t, directory, 80, "NO_COLOR=1 exec heist replay 1")
	terminal.ExpectOutput("final score")
	terminal.AssertNotPrinted("\x1b")

	terminal = startTerminal(t, directory, 80, "printf 'replay 1\\nnonsense' | heist")
	terminal.ExpectOutput("unknown command")
	terminal.AssertNotPrinted("\x1b")

	terminal = startTerminal(t, directory, 80, "exec heist > results")
	terminal.ExpectOutput("heist> ")
	terminal.SubmitLine("recon --seed 1")
	const expected = "Recon Report\nMost Secure: Vault\nLeast Secure: Alarm\n"
	if actual := readFile(t, filepath.Join(directory, "results")); actual != expected {
		t.Errorf("standard output is %q, expected %q", actual, expected)
	}
	terminal.AssertNotPrinted("Next:")
}

func TestOutputFitsEightyColumns(t *testing.T) {
	t.Parallel()
	directory, longName := t.TempDir(), strings.Repeat("n", 100)
	writeFile(t, filepath.Join(directory, "script"), strings.ReplaceAll(
		"help\nhelp hunt\nplayer @\nadd-member @ 1e6 1\nteam copy @\nteam\nteam list\nadvise\n"+
			"simulate 1e6\nrecruit @ lock 100 1\nrolodex\n"+
			"recon --seed 1\nplan --apply\ndrop @\npick @\nhistory\nscores\nstats\n", "@", longName))
	terminal := startTerminal(t, directory, 80, "exec heist < script")
	terminal.ExpectOutput("Hunts: none yet")
	for line := range strings.SplitSeq(terminal.GetOutput(), "\r\n") {
		if len([]rune(line)) > 80 {
			t.Errorf("%q is wider than 80 columns", line)
		}
	}
}

func TestSelectionPersistsUntilDeleted(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	terminal := startShell(t, directory)
	runScript(t, directory, "team new other\nrolodex new other\nplayer Other")
	terminal.SubmitLine("team", `Team "default"`)
	terminal.SubmitLine("player", `"You"`)
	runScript(t, directory, "team delete default --yes\nrolodex delete default --yes")
	terminal.SubmitLine("add-member Ada 5 1",
		`error: the team in use was deleted by another process; now using "other"`,
		`note: the rolodex in use was deleted by another process; now using "other"`)
	terminal.SubmitLine("team", `Team "other" has 0 members`)
}

func TestHistoryWriteFailureDoesNotStopCommands(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	runScript(t, directory, "team")
	database, err := sql.Open("sqlite", filepath.Join(directory, "heist.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer database.Close()
	if _, err := database.Exec(`DROP TABLE command_history`); err != nil {
		t.Fatal(err)
	}
	terminal := startShell(t, directory)
	terminal.SubmitLine("add-member Ada 5 1", "Added Ada")
	terminal.SubmitLine(termtest.KeyUp, "already in team")
}
