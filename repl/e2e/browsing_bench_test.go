//go:build linux

package e2e

import (
	"fmt"
	"testing"
	"time"

	"heist/repl/internal/termtest"
)

// measureTimeToOutput returns the time until line prints marker at a terminal, then quits any pager.
func (env testEnv) measureTimeToOutput(line, marker string) time.Duration {
	start := time.Now()
	terminal := env.startHeistAtTerminal(line, "PAGER=less", "LESS=-Pfirst screen").ExpectOutput(marker)
	duration := time.Since(start)
	terminal.SendInput("q").WaitForStatus()
	return duration
}

// BenchmarkBrowsing compares commands on a large rolodex with sqlite3 queries on the same rows.
func BenchmarkBrowsing(b *testing.B) {
	const columnsAndSource = ` name, specialty, skill, cut FROM operatives WHERE rolodex_id = 1`
	const orderByPosition = ` ORDER BY position`
	for _, size := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			env, smallEnv := newTestEnv(b), newTestEnv(b)
			env.writeFile("in.csv", generateOperativesCSV(size-6))
			env.runScript("rolodex import in.csv\nrecon")
			smallEnv.runScript("recon")
			for _, testCase := range []struct{ command, mode, query string }{
				{"rolodex export", "-csv", `SELECT` + columnsAndSource + orderByPosition},
				{"rolodex --sort name", "-column",
					`SELECT position,` + columnsAndSource + ` ORDER BY sort_key, position`},
				{"rolodex --json", "-json", `SELECT position,` + columnsAndSource + orderByPosition},
				{"rolodex", "-column", `SELECT position,` + columnsAndSource + orderByPosition},
				{"rolodex --find ren777", "-column",
					`SELECT position,` + columnsAndSource + ` AND name LIKE '%ren777%'` + orderByPosition},
			} {
				b.Run(testCase.command, func(b *testing.B) {
					compareProcesses(b, 9, env.newHeistFactory(testCase.command), env.newInputFactory("", "sqlite3",
						testCase.mode, env.databasePath, testCase.query))
				})
			}
			for _, line := range []string{"rolodex", "rolodex --sort name"} {
				b.Run("first screen of "+line, func(b *testing.B) {
					compareDurations(b, 31,
						func() time.Duration { return env.measureTimeToOutput(line, "first screen") },
						func() time.Duration { return smallEnv.measureTimeToOutput(line, "Hairpin") })
				})
			}
			for name, commands := range map[string][2]string{
				"delete": {"rolodex delete default --yes", "undo"}, "undo": {"undo", "redo"},
			} {
				b.Run(name, func(b *testing.B) {
					newMeasureFunc := func(env testEnv) func() time.Duration {
						if name == "undo" {
							env.runScript("rolodex delete default --yes")
							b.Cleanup(func() { env.runScript("undo") })
						}
						return func() time.Duration {
							defer env.runScript(commands[1])
							return measureProcess(env.newHeistCommand(commands[0]))
						}
					}
					compareDurations(b, 31, newMeasureFunc(env), newMeasureFunc(smallEnv))
				})
			}
			b.Run("worth", func(b *testing.B) {
				compareProcesses(b, 31, env.newHeistFactory("rolodex worth"), env.newHeistFactory("plan"))
			})
			b.Run("slowest key", func(b *testing.B) { measureSlowestTab(b, env) })
		})
	}
}

// measureSlowestTab reports the highest median completion time, with 100%, 2% and 0% of the take unassigned.
func measureSlowestTab(b *testing.B, env testEnv) {
	const echoMarker = "~"
	var maxMilliseconds float64
	for b.Loop() {
		for _, unassignedPercent := range []int{100, 2, 0} {
			env.runScript(fmt.Sprintf("recon --new\nedit-recruit 1 --cut %d\npick 1", 100-unassignedPercent))
			terminal := env.startHeistAtTerminal("").ExpectOutput(termtest.BracketedPasteOn)
			for _, line := range []string{
				"pick ", "pick a", "pick qqq", "pick Glitch Mr Nobody At All ", "dismiss ka", "dismiss 777",
				"plan --with z",
			} {
				var durations []time.Duration
				for range 5 {
					terminal.SendInput(line+echoMarker, echoMarker)
					start := time.Now()
					terminal.SendInput("\b\t^", "^")
					durations = append(durations, time.Since(start))
					terminal.SendInput("\x03", termtest.BracketedPasteOn)
				}
				maxMilliseconds = max(maxMilliseconds, computeMedianMilliseconds(durations))
			}
			terminal.SendInput(termtest.CtrlD).AssertExit(0)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(maxMilliseconds, "ms")
}
