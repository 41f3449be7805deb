//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestFailedSpreeFinishWritesNothing(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript("spree new failing\nspree wait")
	// Like a full disk, this error ends the transaction, so that any later statement would commit by itself.
	env.querySQL(`CREATE TRIGGER fail_finish BEFORE UPDATE ON sprees BEGIN SELECT RAISE(ROLLBACK, 'injected'); END`)
	env.assertFails(env.newHeistCommand("spree end --yes"), "injected")
	if actual := env.querySQL(`SELECT count(*) || ' ' || count(verdict) FROM spree_nights`); actual != "1 0" {
		t.Errorf("night and review counts are %q, expected 1 and 0", actual)
	}
}

func TestDailyCodeUsesPOSIXTimeZone(t *testing.T) {
	t.Parallel()
	// At any instant, the date differs from UTC's in at least one of the first two zones.
	for timeZone, offsetHours := range map[string]int{"AAA12": -12, "BBB-14": 14, "<+03>-3": 3, "malformed": 0} {
		env := newTestEnv(t)
		formatCodePrefix := func() string {
			return fmt.Sprintf(`{"code":"%s`, time.Now().In(time.FixedZone("", offsetHours*3600)).Format(time.DateOnly))
		}
		process := env.newHeistCommand("spree new --json")
		process.Env = append(process.Env, "TZ="+timeZone)
		prefixBefore, actual, prefixAfter := formatCodePrefix(), runProcess(process).stdout, formatCodePrefix()
		if !strings.HasPrefix(actual, prefixBefore) && !strings.HasPrefix(actual, prefixAfter) {
			t.Errorf("TZ=%s: output is %.30q, expected the prefix %q", timeZone, actual, prefixAfter)
		}
	}
}

func TestStaleMoveIsRejectedAfterPlayerRename(t *testing.T) {
	t.Parallel()
	for name, otherScript := range map[string]string{
		"next night": "spree wait",
		"next spree": "spree end --yes\nspree new second",
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			shell := env.startOnPipes(env.newHeistCommand("--keep-going"))
			shell.SendInput("spree new first\n", "Kept")
			env.runScript(otherScript)
			const nightCountQuery = `SELECT count(*) FROM spree_nights`
			expected := env.querySQL(nightCountQuery)
			shell.SendInput("player rename Ada\nspree rob a 3 6 9\n", "advanced since you saw its board")
			if actual := env.querySQL(nightCountQuery); actual != expected {
				t.Errorf("%s nights are saved, expected %s", actual, expected)
			}
		})
	}
}

func TestStaleMoveIsRejectedAfterDatabaseIsOverwritten(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.withDatabase("other.db").runScript("spree new other")
	shell := env.startAtTerminal(env.newHeistCommand(""))
	shell.SendInput("spree new first\r", "Kept", "night 1)> ")
	env.runShell(`cp other.db "$HEIST_DB"`)
	shell.SendInput("spree rob a 3 6 9\r", "advanced since you saw its board")
}
