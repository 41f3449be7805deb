//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heist/domain/crew"
	"heist/domain/hunt"
)

// Benchmark inputs are unseeded, so that no optimization can be tuned to them.

func pickRandomElement[T any](items ...T) T { return items[rand.IntN(len(items))] }

// generateName returns a name that is unique for number and has a random sort position.
func generateName(number int) string {
	pickSyllable := func() string {
		return pickRandomElement("ka", "lo", "mi", "ren", "tu", "sha", "vin", "do", "bel", "or", "nie", "zé")
	}
	return fmt.Sprintf("%c%s%s %c%s%d", 'A'+rand.IntN(26), pickSyllable(), pickSyllable(), 'A'+rand.IntN(26),
		pickSyllable(),
		number)
}

func generateLines(lineCount int, formatLine func(number int) string) string {
	var text strings.Builder
	for number := range lineCount {
		text.WriteString(formatLine(number) + "\n")
	}
	return text.String()
}

func generateMembersCSV(memberCount int) string {
	return "name,skill,courage\n" + generateLines(memberCount, func(n int) string {
		return fmt.Sprintf("%s,%d,%.2f", generateName(n), 1+rand.IntN(60), 2*rand.Float64())
	})
}

// generateOperativesCSV correlates cut with skill, so that planning involves trade-offs.
func generateOperativesCSV(operativeCount int) string {
	return "name,specialty,skill,cut\n" + generateLines(operativeCount, func(n int) string {
		skill := 1 + rand.IntN(100)
		return fmt.Sprintf("%s,%s,%d,%d", generateName(n), pickRandomElement(crew.Specialties...), skill,
			1+skill/5+rand.IntN(20))
	})
}

func generateCourse(lineCount int) string {
	return generateLines(lineCount, func(n int) string {
		return fmt.Sprintf("%s:%d:%s", pickRandomElement(hunt.Colors...), rand.IntN(20)-5, generateName(n))
	})
}

// generateRunScript returns a script of count runs that cycles through three games, with one player per ten runs.
func generateRunScript(runCount int) string {
	return generateLines(runCount, func(n int) string {
		player := fmt.Sprint("Player ", rand.IntN(1+runCount/10))
		switch n % 3 {
		case 0:
			return "simulate --show 0"
		case 1:
			return "player " + player + "\nrecon\nplan --apply\nheist"
		}
		return fmt.Sprintf("hunt --quiet --player %q --color %s", player, pickRandomElement(hunt.Colors...))
	})
}

// newPopulatedEnv returns an environment with size members, operatives and runs, all created through the
// binary. If size is 0, it has the minimum data that every command requires.
func newPopulatedEnv(b *testing.B, size int) testEnv {
	cachePath := filepath.Join(filepath.Dir(binaryPath), fmt.Sprint(size, ".db"))
	if _, err := os.Stat(cachePath); err != nil {
		env := newTestEnv(b)
		env.writeFile("members.csv", generateMembersCSV(size))
		env.writeFile("operatives.csv", generateOperativesCSV(size))
		// The replay reveals run 2 now, so that a later one at a terminal does not prompt for confirmation.
		env.runScript("add-member Ada 60 1\nadd-member Bo 55 1\n" + generateRunScript(max(size, 3)) +
			"team import members.csv\nrolodex import operatives.csv\nplayer Player 0\n" +
			"replay 2\nrecon\nbackup " + cachePath)
	}
	env := newTestEnv(b)
	env.writeFile("heist.db", string(requireValue(os.ReadFile(cachePath))))
	env.runScript("player")
	return env
}
