//go:build linux

package e2e

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestConcurrentMovesPlayNightOnce(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	if errorMessages := env.runConcurrently(6, func(int) string { return "spree new race" }); len(errorMessages) != 5 {
		t.Errorf("spree new: errors are %q, expected 5 errors", errorMessages)
	}
	for night := 1; night <= 7; night++ {
		move := []string{"spree wait", "spree rob a 2 5 8"}[night%2]
		errorMessages := env.runConcurrently(6, func(int) string { return fmt.Sprint(move, " --night ", night) })
		if len(errorMessages) != 5 {
			t.Fatalf("night %d: errors are %q, expected 5 errors", night, errorMessages)
		}
	}
	rowCounts := env.querySQL(`SELECT (SELECT count(*) FROM spree_nights) || ' ' || (SELECT count(*)
		FROM runs) || ' ' || sprees FROM spree_scores`)
	if rowCounts != "7 1 1" {
		t.Errorf("night, run and credited spree counts are %s, expected 7 1 1", rowCounts)
	}
}

func TestKillPreservesDisplayedNights(t *testing.T) {
	t.Parallel()
	env, rng := newTestEnv(t), rand.New(rand.NewPCG(2, 2))
	env.runScript("player")
	printedNightCount := 0
	for round := range 25 {
		process := env.newHeistCommand("--keep-going")
		process.Stdin = strings.NewReader(formatNumberedLines(fmt.Sprintf("spree new r%d-%%d\nspree rob a 2 5 8\n"+
			"spree wait\nspree wait", round), 500))
		output := bufio.NewReader(requireValue(process.StdoutPipe()))
		requireValue(0, process.Start())
		printedOutput := requireValue(output.ReadString('\n'))
		time.AfterFunc(time.Duration(rng.IntN(20_000))*time.Microsecond, func() { process.Process.Kill() })
		printedOutput += string(requireValue(io.ReadAll(output)))
		process.Wait()
		// One night may have been saved but not yet printed when the process was killed.
		savedNightCount := requireValue(strconv.Atoi(env.querySQL(`SELECT count(*) FROM spree_nights`)))
		printedNightCount += strings.Count(printedOutput, "Kept so far")
		if savedNightCount != printedNightCount && savedNightCount != printedNightCount+1 {
			t.Fatalf("round %d: %d nights are saved, but %d were printed", round, savedNightCount, printedNightCount)
		}
		printedNightCount = savedNightCount
	}
	inconsistentID := env.querySQL(`SELECT id FROM sprees
		WHERE (run_id IS NOT NULL) != ((SELECT count(verdict) FROM spree_nights WHERE spree_id = id) = 7)
		OR run_id IS NULL AND (SELECT count(*) FROM spree_nights WHERE spree_id = id) = 7`)
	if inconsistentID != "" || env.querySQL(`SELECT count(*) FROM runs`) == "0" {
		t.Errorf("spree %q is partially finished, or no spree is finished", inconsistentID)
	}
}

func TestHiddenScoresDoNotAffectOutput(t *testing.T) {
	t.Parallel()
	originalEnv, alteredEnv := newTestEnv(t), newTestEnv(t)
	originalEnv.runScript("spree new secret")
	alteredEnv.runScript("spree new secret")
	// Subtracting one offset from a target's three scores preserves its Recon Report.
	alteredEnv.querySQL(`UPDATE spree_targets SET alarm = alarm - slack, vault = vault - slack, guards = guards - slack
		FROM (SELECT night AS n, label AS l, min(alarm, vault, guards) - low AS slack FROM spree_targets)
			WHERE (night, label) = (n, l)`)
	const script = "spree\nspree --json\nspree try b 3 6 9\nspree try a 1 5 --json\nspree hint\nspree wait\n" +
		"spree hint --json\nspree end --yes"
	const scoreSumQuery = `SELECT sum(alarm) FROM spree_targets`
	actual, expected := alteredEnv.runScript(script), originalEnv.runScript(script)
	if actual != expected || alteredEnv.querySQL(scoreSumQuery) == originalEnv.querySQL(scoreSumQuery) {
		t.Errorf("actual\n%s\nexpected\n%s", actual, expected)
	}
}

func TestReviewIsLoadedNotRecomputed(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript("spree new stored\nspree rob a 2 5 8\nspree end --yes")
	env.querySQL(`UPDATE sprees SET par_cents = 1234500;
		UPDATE spree_nights
			SET verdict = json_set(verdict, '$.luck_cents', 67800),
				heist = json_set(heist, '$.odds', json('{"wins":1,"of":8}'))`)
	actual := env.runScript("replay 1")
	if !strings.Contains(actual, "$12,345") || !strings.Contains(actual, "+$678") ||
		!strings.Contains(actual, "odds of 12.5%") {
		t.Errorf("output is %q, expected the stored values $12,345, +$678 and 12.5%%", actual)
	}
}
