//go:build linux

package e2e

import (
	"fmt"
	"testing"
)

func TestConcurrentProcessesMigrateOneDatabase(t *testing.T) {
	t.Parallel()
	const (
		reportScript = "history --json\nscores --json\nrolodex\ncrew\nreplay 1\nreplay 3\nreplay 5 --full\n" +
			"player list"
		walOnlyStatements = `PRAGMA journal_mode = wal; INSERT INTO command_history (line) VALUES ('only in the log')`
	)
	referenceEnv := newTestEnv(t)
	referenceEnv.installReleasedDatabase(1)
	expected := referenceEnv.runScript(reportScript)
	for round := range 4 {
		env, hasStaleWAL := newTestEnv(t), round%2 == 1
		if env.installReleasedDatabase(1); hasStaleWAL {
			env.runShell("mv heist.db live.db")
			env.withDatabase("live.db").holdConnection(walOnlyStatements)
			env.runShell("for suffix in '' -wal -shm; do cp live.db$suffix heist.db$suffix; done")
		}
		errorMessages := env.runConcurrently(16, func(i int) string { return fmt.Sprintf("add-member m%d 1 1", i) })
		if errorMessages != nil {
			t.Fatalf("round %d: unexpected errors %q", round, errorMessages)
		}
		env.assertOutputContains(env.newHeistCommand("team"), "18 members")
		if actual := env.runScript(reportScript); actual != expected {
			t.Errorf("round %d: actual\n%s\nexpected\n%s", round, actual, expected)
		}
		if hasStaleWAL && env.querySQL(`SELECT 1 FROM command_history WHERE line = 'only in the log'`) == "" {
			t.Errorf("round %d: the row that was only in the WAL is missing", round)
		}
		env.assertIntegrity()
	}
}
