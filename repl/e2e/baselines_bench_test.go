//go:build linux

package e2e

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"heist/domain/text"
)

// A commandFactory does untimed setup and returns the process to time.
type commandFactory func() *exec.Cmd

func (env testEnv) newHeistFactory(line string) commandFactory {
	return func() *exec.Cmd { return env.newHeistCommand(line) }
}

// measureProcess runs process with its output discarded, and returns the elapsed time.
func measureProcess(process *exec.Cmd) time.Duration {
	start := time.Now()
	if err := process.Run(); err != nil {
		panic(fmt.Sprint(process.Args, ": ", err))
	}
	return time.Since(start)
}

func computeMedianMilliseconds(durations []time.Duration) float64 {
	return float64(slices.Sorted(slices.Values(durations))[len(durations)/2]) / 1e6
}

// measurePeakMB returns the peak resident set size of process. It uses GNU time, because a direct child inherits the
// peak of the test process.
func measurePeakMB(b *testing.B, process *exec.Cmd) float64 {
	reportPath := filepath.Join(b.TempDir(), "peak")
	process.Path = requireValue(exec.LookPath("time"))
	process.Args = append([]string{"time", "-f", "%M", "-o", reportPath}, process.Args...)
	measureProcess(process)
	return requireValue(strconv.ParseFloat(strings.TrimSpace(string(requireValue(os.ReadFile(reportPath)))),
		64)) * 1024 / 1e6
}

// compareDurations alternates between subject and baseline roundCount times, and reports their median durations.
func compareDurations(b *testing.B, roundCount int, subject, baseline func() time.Duration) {
	var subjectDurations, baselineDurations []time.Duration
	for b.Loop() {
		for range roundCount {
			subjectDurations = append(subjectDurations, subject())
			baselineDurations = append(baselineDurations, baseline())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(computeMedianMilliseconds(subjectDurations), "ms")
	b.ReportMetric(computeMedianMilliseconds(baselineDurations), "baseline-ms")
	b.ReportMetric(computeMedianMilliseconds(subjectDurations)/computeMedianMilliseconds(baselineDurations),
		"time-ratio")
}

// compareProcesses reports the median durations of the subject and baseline processes, and the peak memory of subject.
func compareProcesses(b *testing.B, roundCount int, subject, baseline commandFactory) {
	compareDurations(b, roundCount, func() time.Duration { return measureProcess(subject()) },
		func() time.Duration { return measureProcess(baseline()) })
	b.ReportMetric(measurePeakMB(b, subject()), "MB")
}

// withNewDatabase returns a factory that recreates the database and runs script before calling newCommand.
func (env testEnv) withNewDatabase(script string, newCommand commandFactory) commandFactory {
	return func() *exec.Cmd {
		os.Remove(env.databasePath)
		env.runScript(script)
		return newCommand()
	}
}

func (env testEnv) newInputFactory(input string, name string, args ...string) commandFactory {
	return func() *exec.Cmd {
		process := env.newCommand(name, args...)
		process.Stdin = strings.NewReader(input)
		return process
	}
}

// HEIST_BASELINE may name another C program that takes the same arguments.
func BenchmarkSimulate(b *testing.B) {
	env := newTestEnv(b)
	env.runScript("add-member Ada 100 1")
	source := requireValue(filepath.Abs(cmp.Or(os.Getenv("HEIST_BASELINE"), "testdata/baseline.c")))
	measureProcess(env.newCommand("cc", "-O3", "-march=native", source, "-o", "baseline"))
	b.Run("totals", func(b *testing.B) {
		compareProcesses(b, 15, env.newHeistFactory("simulate 2e9"),
			env.newInputFactory("", "./baseline", "2000000000"))
	})
	b.Run("show", func(b *testing.B) {
		compareProcesses(b, 5, env.newHeistFactory("simulate 1e7 --show all"),
			env.newInputFactory("", "./baseline", "10000000", "show"))
	})
}

func BenchmarkPlanAgainstListing(b *testing.B) {
	for size, roundCount := range map[int]int{100: 101, 100_000: 9} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			env := newTestEnv(b)
			env.writeFile("in.csv", generateOperativesCSV(size))
			env.runScript("rolodex new generated\nrolodex import in.csv\nrecon")
			compareProcesses(b, roundCount, env.newHeistFactory("plan"), env.newHeistFactory("rolodex"))
		})
	}
}

func BenchmarkRecordsOf100000RunsAgainst100(b *testing.B) {
	largeEnv, smallEnv := newPopulatedEnv(b, 100_000), newPopulatedEnv(b, 100)
	for _, command := range []string{"history", "scores", "stats"} {
		b.Run(command, func(b *testing.B) {
			compareProcesses(b, 101, largeEnv.newHeistFactory(command), smallEnv.newHeistFactory(command))
		})
	}
}

func BenchmarkStartAgainstSqlite3(b *testing.B) {
	env := newTestEnv(b)
	env.runScript("rolodex")
	compareProcesses(b, 301, env.newHeistFactory("rolodex"),
		env.newInputFactory("", "sqlite3", env.databasePath, "select 1"))
}

func BenchmarkScript(b *testing.B) {
	const lineCount = 10_000
	env, names := newTestEnv(b), strings.Split(generateLines(lineCount, generateName), "\n")
	script := generateLines(lineCount, func(n int) string {
		return fmt.Sprintf("add-member %s %d 1.5", names[n], 1+n%97)
	})
	inserts := "PRAGMA synchronous = full;\n" + generateLines(lineCount, func(n int) string {
		return fmt.Sprintf("INSERT INTO members VALUES (1, %d, '%s', '%s', %d, 1500, %d, x'%x');", n+1, names[n],
			strings.ToLower(names[n]), 1+n%97, 1500*(1+n%97), text.ComputeSortKey(names[n]))
	})
	b.Run("against-sqlite3", func(b *testing.B) {
		compareProcesses(b, 11, env.withNewDatabase("player", env.newInputFactory(script, binaryPath)),
			env.withNewDatabase("player", env.newInputFactory(inserts, "sqlite3", env.databasePath)))
	})
	b.Run("end-against-start", func(b *testing.B) {
		var startDurations, endDurations []time.Duration
		for b.Loop() {
			for range 5 {
				process := env.withNewDatabase("player", env.newInputFactory(script, binaryPath))()
				output := bufio.NewReader(requireValue(process.StdoutPipe()))
				requireValue(0, process.Start())
				var confirmationTimes [lineCount]time.Time
				for i := range confirmationTimes {
					requireValue(output.ReadString('\n'))
					confirmationTimes[i] = time.Now()
				}
				requireValue(0, process.Wait())
				startDurations = append(startDurations, confirmationTimes[1000].Sub(confirmationTimes[0]))
				endDurations = append(endDurations,
					confirmationTimes[lineCount-1].Sub(confirmationTimes[lineCount-1001]))
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(computeMedianMilliseconds(endDurations), "last-1000-ms")
		b.ReportMetric(computeMedianMilliseconds(startDurations), "first-1000-ms")
	})
}

func BenchmarkHuntOf1000000Against100000(b *testing.B) {
	env := newTestEnv(b)
	env.writeFile("long.dat", generateCourse(1_000_000))
	env.writeFile("short.dat", generateCourse(100_000))
	const huntCommand = "hunt --player Dan --color red "
	compareProcesses(b, 5, env.withNewDatabase("player", env.newHeistFactory(huntCommand+"long.dat")),
		env.withNewDatabase("player", env.newHeistFactory(huntCommand+"short.dat")))
}

func BenchmarkSlowestLimitError(b *testing.B) {
	env := newTestEnv(b)
	var maxDuration time.Duration
	for b.Loop() {
		for line := range overLimitCommands {
			maxDuration = max(maxDuration, measureProcess(env.newShellCommand(memoryCap+line+"; [ $? = 1 ]")))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(maxDuration)/1e6, "ms")
}
