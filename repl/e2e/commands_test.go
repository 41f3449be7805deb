//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"heist/domain"
	"heist/domain/spree"
	"heist/repl/internal/termtest"
)

// A commandCase is one benchmarked command. Each @ in its lines is replaced by a random number.
type commandCase struct {
	command         string
	args, answers   string
	setup, teardown string // untimed script lines; teardown restores the initial database state
	terminalAnswers string // answers to prompts that appear only at a terminal
	scalesWithData  bool   // output or work is proportional to the database size
}

const endSpreeCommand = "spree end --yes"

// formatWaitOnlyShareLine returns the share line of a spree in which every move is a wait.
func formatWaitOnlyShareLine(player domain.Name, code spree.Code) string {
	return spree.Share{Player: player, Code: code, Moves: make([]spree.Move, spree.NightCount)}.String()
}

func listCommandCases() []commandCase {
	testCases := []commandCase{
		{command: "add-member", args: "M@ 50 1", teardown: "remove-member M@"},
		{command: "edit-member", args: "Ada --skill 61", teardown: "edit-member Ada --skill 60"},
		{command: "remove-member", args: "M@", setup: "add-member M@ 50 1"},
		{command: "simulate"},
		{command: "advise"},
		{command: "recruit", args: "R@ hacker 50 20", teardown: "dismiss R@"},
		{command: "edit-recruit", args: "Modem --skill 41", teardown: "edit-recruit Modem --skill 40"},
		{command: "dismiss", args: "R@", setup: "recruit R@ hacker 50 20"},
		{command: "recon", args: "--new"},
		{command: "pick", args: "Modem", setup: "recon --new", scalesWithData: true},
		{command: "drop", args: "Modem", setup: "recon --new\npick Modem"},
		{command: "crew", setup: "plan --apply"},
		{command: "crew", args: "1 3 Hairpin --explain"},
		{command: "plan"},
		{command: "plan", args: "--with Modem --without Glitch"},
		{command: "heist", setup: "plan --apply", teardown: "recon"},
		{command: "player", args: "Player 0"},
		{command: "hunt", args: "--player Dan --color red"},
		{command: "history"},
		{command: "history export", scalesWithData: true},
		{command: "replay", args: "2"},
		{command: "scores"},
		{command: "scores", args: "--course built-in", scalesWithData: true},
		{command: "scores export", scalesWithData: true},
		{command: "stats"},
		{command: "backup", args: "copy.db --force", scalesWithData: true},
		{command: "play", answers: "3\nDan\nred\n"},
		{command: "play team", answers: "\nAda\n90\n1\n\n5\n", teardown: "team delete game 1 --yes"},
		{command: "play crew", answers: "\n1\n\n", teardown: "recon", scalesWithData: true},
		{command: "play hunt", answers: "Dan\nred\n"},
		{command: "help"},
		{command: "odds"},
		{command: "rolodex worth"},
		{command: "course"},
		{command: "course export"},
		{command: "player list", scalesWithData: true},
		{command: "player rename", args: "P@", teardown: "player rename Player 0"},
		{command: "player delete", args: "P@ --yes", setup: "hunt --player P@ --color red"},
		{command: "undo", setup: "recruit R@ hacker 50 20"},
		{command: "undo list"},
		{command: "undo clear", setup: "undo clear\nedit-member Ada --skill 61",
			teardown: "edit-member Ada --skill 60"},
		{command: "redo", setup: "recruit R@ hacker 50 20\nundo", teardown: "undo"},
		{command: "completion", args: "bash"},
		{command: "clear"},
		{command: "spree", setup: "spree new c@", teardown: endSpreeCommand},
		{command: "spree new", args: "c@", teardown: endSpreeCommand},
		{command: "spree plan", args: "7 b 3 6 9", setup: "spree new c@", teardown: endSpreeCommand},
		{command: "spree options", setup: "spree new c@", teardown: endSpreeCommand},
		{command: "spree try", args: "b 3 6 9", setup: "spree new c@", teardown: endSpreeCommand},
		{command: "spree rob", args: "b 3 6 9", setup: "spree new c@", teardown: endSpreeCommand},
		{command: "spree wait", setup: "spree new c@", teardown: endSpreeCommand},
		{command: "spree hint", args: "--yes", setup: "spree new c@", teardown: endSpreeCommand},
		{command: "spree end", args: "--yes", setup: "spree new c@"},
		{command: "spree review", setup: "spree new c@\n" + endSpreeCommand},
		{command: "spree retry", args: "3", setup: "spree new c@\n" + endSpreeCommand, teardown: endSpreeCommand},
		{command: "spree share", setup: "spree new c@\n" + endSpreeCommand},
		{command: "spree compare", args: "F@",
			setup: "spree new c@\n" + endSpreeCommand + "\nplayer F@\nspree new c@\n" +
				endSpreeCommand + "\nplayer Player 0"},
		{command: "spree enter", args: formatWaitOnlyShareLine("friend", "shared") + " --player F@"},
		{command: "play spree", args: "c@ --yes", answers: strings.Repeat("wait\n", spree.NightCount),
			terminalAnswers: "\n"},
	}
	for _, listCommand := range []string{"team", "rolodex"} {
		deleteCommand := listCommand + " delete L@ --yes"
		testCases = append(testCases,
			commandCase{command: listCommand, scalesWithData: true},
			commandCase{command: listCommand, args: "--find ren77 --sort name", scalesWithData: true},
			commandCase{command: listCommand, args: "--sort name", scalesWithData: true},
			commandCase{command: listCommand + " list"},
			commandCase{command: listCommand + " new", args: "L@", teardown: deleteCommand},
			commandCase{command: listCommand + " use", args: "default"},
			commandCase{command: listCommand + " rename", args: "L@", teardown: listCommand + " rename default"},
			commandCase{command: listCommand + " copy", args: "L@", teardown: deleteCommand, scalesWithData: true},
			commandCase{command: listCommand + " delete", args: "L@ --yes", setup: listCommand + " copy L@",
				scalesWithData: true},
			commandCase{command: listCommand + " import", args: listCommand + ".csv", setup: listCommand + " new L@",
				teardown:       deleteCommand,
				scalesWithData: true},
			commandCase{command: listCommand + " export", scalesWithData: true},
		)
	}
	return testCases
}

func TestEveryCommandHasBenchmarkCase(t *testing.T) {
	t.Parallel()
	for _, command := range queryJSON[struct{ Commands []struct{ Name string } }](newTestEnv(t), "help").Commands {
		if command.Name != "exit" && !slices.ContainsFunc(listCommandCases(),
			func(testCase commandCase) bool { return testCase.command == command.Name }) {
			t.Errorf("command %q has no case in listCommandCases", command.Name)
		}
	}
}

// A commandRunner runs line with answers as its input, and returns when the output is complete.
type commandRunner func(line, answers string)

func (env testEnv) newOneShotRunner(options string) commandRunner {
	return func(line, answers string) {
		process := env.newHeistCommand(line + options)
		if answers != "" {
			process.Stdin = strings.NewReader(answers)
		}
		measureProcess(process)
	}
}

// newScriptRunner returns a runner that reuses one process. A trailing `help exit` marks the end of each command's
// output.
func (env testEnv) newScriptRunner() commandRunner {
	process := env.newHeistCommand("")
	input, output := requireValue(process.StdinPipe()), requireValue(process.StdoutPipe())
	requireValue(0, process.Start())
	env.t.Cleanup(func() { input.Close(); process.Wait() })
	return func(line, answers string) {
		requireValue(io.WriteString(input, line+"\n"+answers+"help exit\n"))
		readUntil(output, "\n  exit\n")
	}
}

// newTerminalRunner returns a runner that reuses one interactive shell, and writes each line when its prompt appears.
func (env testEnv) newTerminalRunner() commandRunner {
	terminal := env.startHeistAtTerminal("", "PAGER=").ExpectOutput(termtest.BracketedPasteOn)
	return func(line, answers string) {
		for input := range strings.Lines(line + "\n" + answers) {
			output := terminal.SendInput(input).ReadUntil(termtest.BracketedPasteOn)
			if _, message, hasError := strings.Cut(output, "error: "); hasError {
				panic(fmt.Sprintf("%q failed: %.500q", input, message))
			}
		}
	}
}

var readBuffer = make([]byte, 64<<10)

func readUntil(output io.Reader, marker string) {
	const maxOverlapLength = 16
	for overlapLength := 0; ; {
		window := readBuffer[:overlapLength+requireValue(output.Read(readBuffer[overlapLength:]))]
		if bytes.Contains(window, []byte("error: ")) {
			panic(string(window))
		}
		if bytes.Contains(window, []byte(marker)) {
			return
		}
		overlapLength = copy(readBuffer, window[max(0, len(window)-maxOverlapLength):])
	}
}

func (testCase commandCase) measureDuration(runTimed, runUntimed commandRunner) time.Duration {
	uniqueNames := strings.NewReplacer("@", strconv.Itoa(rand.IntN(1e9)))
	runUntimedLines := func(lines string) {
		for line := range strings.Lines(uniqueNames.Replace(lines)) {
			runUntimed(strings.TrimSpace(line), "")
		}
	}
	runUntimedLines(testCase.setup)
	defer runUntimedLines(testCase.teardown)
	start := time.Now()
	runTimed(uniqueNames.Replace(testCase.command+" "+testCase.args), testCase.answers)
	return time.Since(start)
}

// BenchmarkCommands times each command through each interface. It compares a large database with a new one
// or, if the command scales with the data, with one a tenth of the size.
func BenchmarkCommands(b *testing.B) {
	const largeSize = 100_000
	for _, name := range []string{"one-shot", "json", "script", "shell"} {
		b.Run(name, func(b *testing.B) {
			timedRunners, untimedRunners := map[int]commandRunner{}, map[int]commandRunner{}
			for _, size := range []int{0, largeSize / 10, largeSize} {
				env := newPopulatedEnv(b, size)
				env.writeFile("team.csv", generateMembersCSV(max(size, 5)))
				env.writeFile("rolodex.csv", generateOperativesCSV(max(size, 5)))
				switch name {
				case "one-shot", "json":
					timedRunners[size] = env.newOneShotRunner(map[string]string{"json": " --json"}[name])
					untimedRunners[size] = env.newOneShotRunner("")
				case "script":
					timedRunners[size] = env.newScriptRunner()
					untimedRunners[size] = timedRunners[size]
				case "shell":
					timedRunners[size] = env.newTerminalRunner()
					untimedRunners[size] = timedRunners[size]
				}
			}
			for _, testCase := range listCommandCases() {
				if name == "shell" {
					testCase.answers += testCase.terminalAnswers
				}
				b.Run(strings.TrimSpace(testCase.command+" "+testCase.args), func(b *testing.B) {
					sizes, roundCount := []int{0, largeSize}, 15
					if testCase.scalesWithData {
						sizes, roundCount = []int{0, largeSize / 10, largeSize}, 3
					}
					durations := map[int][]time.Duration{}
					for b.Loop() {
						for range roundCount {
							for _, size := range sizes {
								durations[size] = append(durations[size],
									testCase.measureDuration(timedRunners[size], untimedRunners[size]))
							}
						}
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(computeMedianMilliseconds(durations[0]), "new-ms")
					b.ReportMetric(computeMedianMilliseconds(durations[largeSize]), "large-ms")
					unit := map[bool]string{false: "x-new", true: "x-tenth"}[testCase.scalesWithData]
					baseline := computeMedianMilliseconds(durations[sizes[len(sizes)-2]])
					b.ReportMetric(computeMedianMilliseconds(durations[largeSize])/baseline, unit)
				})
			}
		})
	}
}
