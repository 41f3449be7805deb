//go:build linux

package e2e

import (
	"fmt"
	"testing"
	"time"

	"heist/repl/internal/termtest"
)

// keyInterval is the time between two keystrokes at a very high input rate.
const keyInterval = 30 * time.Millisecond

// BenchmarkPreview measures keystroke latency at the prompt of a shell whose rolodex has a million operatives.
func BenchmarkPreview(b *testing.B) {
	env := newTestEnv(b)
	env.writeFile("in.csv", generateOperativesCSV(1_000_000-6))
	env.runScript("rolodex import in.csv\nrecon --seed 1\nspree new benchmark")
	startShell := func(variables ...string) *termtest.Process {
		return env.startHeistAtTerminal("", variables...).ExpectOutput(termtest.BracketedPasteOn)
	}
	withPreviews, withoutPreviews := startShell("HEIST_PREVIEW="), startShell("HEIST_PREVIEW=0")

	// Without a pause, the timed key arrives while the preview of line, which may scan every row, is still running.
	for _, line := range []string{"rolodex --find qqq", "pick 1 3 Nobody", "spree try b 3 5"} {
		measureEcho := func(terminal *termtest.Process, pause time.Duration) func() time.Duration {
			return func() time.Duration {
				terminal.SendInput(line+"~", "~")
				time.Sleep(pause)
				start := time.Now()
				terminal.SendInput("^", "^")
				duration := time.Since(start)
				terminal.SendInput(termtest.CtrlC, termtest.BracketedPasteOn)
				return duration
			}
		}
		for _, pause := range []time.Duration{0, keyInterval} {
			b.Run(fmt.Sprintf("echo/%s/pause %v", line, pause), func(b *testing.B) {
				compareDurations(b, 101, measureEcho(withPreviews, pause), measureEcho(withoutPreviews, pause))
			})
		}
	}

	// In each case, the preview contains expectedText only after key is sent.
	for _, testCase := range []struct{ line, key, expectedText string }{
		{"pick 1 3 ", "5", "Your cut: 20%"},
		{"crew 1 3 ", "5", "Your cut: 20%"},
		{"pick 1 Anvil", "\x7f", "Your cut: 76%"},
		{"crew 1 Anvil", "x", "no operative named"},
		{"simulate --difficulty 1", "0", "Exact odds: 4.8%"},
		{"spree try b ", "3", "Week with"},
		{"spree plan 5 b ", "3", "Week with"},
	} {
		b.Run("latency/"+testCase.line+testCase.key, func(b *testing.B) {
			var durations []time.Duration
			for b.Loop() {
				for range 51 {
					withPreviews.SendInput(testCase.line)
					time.Sleep(keyInterval)
					start := time.Now()
					withPreviews.SendInput(testCase.key, testCase.expectedText)
					durations = append(durations, time.Since(start))
					withPreviews.SendInput(termtest.CtrlC, termtest.BracketedPasteOn)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(computeMedianMilliseconds(durations), "ms")
		})
	}
}
