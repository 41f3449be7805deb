//go:build linux

package e2e

import (
	"cmp"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"heist/domain/spree"
)

// BenchmarkSpreeSolver times the commands that solve a deal, for a plain code and each variant, against `rolodex`.
func BenchmarkSpreeSolver(b *testing.B) {
	const roundCount = 21
	for _, variant := range append([]spree.Variant{""}, spree.ListVariants()...) {
		env, codeCount := newTestEnv(b), 0
		formatDealCommand := func() string {
			codeCount++
			code := spree.Code(fmt.Sprint("c", codeCount))
			if variant != "" {
				code = code.AppendVariant(variant)
			}
			return "spree new " + string(code)
		}
		newMoveFactory := func(waitCount int, line string) commandFactory {
			return func() *exec.Cmd {
				runProcess(env.newHeistCommand(endSpreeCommand))
				env.runScript(formatDealCommand() + strings.Repeat("\nspree wait", waitCount))
				return env.newHeistCommand(line)
			}
		}
		name := cmp.Or(string(variant), "plain")
		b.Run(name+"/new", func(b *testing.B) {
			newDealCommand := func() *exec.Cmd { return env.newHeistCommand(formatDealCommand()) }
			compareProcesses(b, roundCount,
				env.withNewDatabase("player", newDealCommand), env.newHeistFactory("rolodex"))
		})
		b.Run(name+"/hint", func(b *testing.B) {
			compareProcesses(b, roundCount, newMoveFactory(0, "spree hint"), env.newHeistFactory("rolodex"))
		})
		b.Run(name+"/last move", func(b *testing.B) {
			// Under days-off a fixed crew may be away. A wait is graded by the same solve as a job.
			compareProcesses(b, roundCount, newMoveFactory(6, "spree wait"), env.newHeistFactory("rolodex"))
		})
	}
}

// newEnvWithSprees returns an environment with spreeCount finished sprees: 25 for each player, on the last 25 days.
// Playing them would be too slow, so they are inserted without their nights. Half the players tie with perfect grades.
func newEnvWithSprees(b *testing.B, spreeCount int) testEnv {
	env := newTestEnv(b)
	env.runScript("player")
	env.querySQL(fmt.Sprintf(`
		CREATE TEMP TABLE generated_sprees AS
			WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < %d - 1)
			SELECT i + 1 AS id, 'p' || (i / 25) AS player, date('now', 'localtime', -(i %% 25) || ' days') AS code,
				iif(i / 25 %% 2, abs(random()) %% 10000, 10000) AS grade, 50000000 AS kept FROM n;
		INSERT INTO players SELECT DISTINCT player, player FROM generated_sprees;
		INSERT INTO runs (id, game, at, player_key) SELECT id, 'spree', code || 'T12:00:00Z', player
			FROM generated_sprees;
		INSERT INTO sprees (player_key, code, ranked, run_id, grade, kept_cents, day, sort_key)
			SELECT player, code, true, id, grade, kept, unixepoch(code) / 86400, CAST(player AS BLOB)
			FROM generated_sprees;
		INSERT INTO spree_scores SELECT player, count(*), sum(grade), sum(grade) / count(*), max(grade), sum(kept), 0,
				count(*), sum(grade) / count(*), false, count(*), unixepoch(max(code)) / 86400, NULL,
				CAST(player AS BLOB)
			FROM generated_sprees GROUP BY 1`, spreeCount))
	return env
}

func BenchmarkBoardsOf100000SpreesAgainst100(b *testing.B) {
	largeEnv, smallEnv := newEnvWithSprees(b, 100_000), newEnvWithSprees(b, 100)
	for name, command := range map[string]string{
		"players": "scores --game spree", "code": "scores --code " + smallEnv.querySQL(`SELECT max(code) FROM sprees`),
	} {
		b.Run(name, func(b *testing.B) {
			compareProcesses(b, 101, largeEnv.newHeistFactory(command), smallEnv.newHeistFactory(command))
		})
	}
}
