//go:build linux

package e2e

import (
	"os"
	"testing"
)

type heistJSON struct {
	Practice bool
	Seed     *int64
}

// assertNextHeist runs setup and then a heist, and checks that the run has a seed and that Practice equals isPractice.
func (env testEnv) assertNextHeist(setup string, isPractice bool) {
	env.t.Helper()
	env.runScript(setup)
	if actual := queryJSON[heistJSON](env, "heist --solo"); actual.Practice != isPractice || actual.Seed == nil {
		env.t.Errorf("after %q: the heist is %+v, expected practice %t and a seed", setup, actual, isPractice)
	}
}

func TestRepeatedSeedIsPractice(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.assertNextHeist("player Ada\nrecon --seed 4\nplan --apply", false)
	expectedScores := env.runScript("scores --game crew --json")

	env.assertOutputContains(env.newShellCommand("heist recon --seed 4 2>&1"), "has already seen this bank")
	env.assertNextHeist("plan --apply", true)
	env.assertNextHeist("rolodex new other\nrecon --seed 4", true)
	env.assertOutputContains(env.newScriptCommand("", "play crew --seed 4\n\n\n"), "as practice")
	if actual := env.runScript("scores --game crew --json"); actual != expectedScores {
		t.Errorf("practice heists changed the scores from %s to %s", expectedScores, actual)
	}
	if replayedHeist := queryJSON[heistJSON](env, "replay 2"); !replayedHeist.Practice || replayedHeist.Seed == nil {
		t.Errorf("the replay is %+v, expected practice and a seed", replayedHeist)
	}

	env.assertNextHeist("player rename Grace\nrecon --seed 4", true)
	env.assertNextHeist("recon --seed 4\nplayer Ada", false)
	env.assertNextHeist("player Bo\nrecon --seed 4\nplayer Grace", true)
	env.assertNextHeist("player Bo\nplayer delete Grace --yes\nplayer Grace\nrecon --seed 4", false)
	env.assertNextHeist("recon --alarm 1 --vault 1 --guards 1 --cash 50000\nheist --solo\nrecon --seed 0", false)
	env.assertIntegrity()
}

func TestReplayedSeedIsPractice(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.assertNextHeist("player Ada\nrecon --seed 4", false)
	env.assertNextHeist("recon --seed 5", false)
	env.runScript("recon --alarm 1 --vault 1 --guards 1 --cash 50000\nheist --solo\nplayer Bo")

	env.assertNextHeist("replay 1\nrecon --seed 4", true)
	env.assertNextHeist("recon --seed 5\nreplay 2 --json", true)
	env.assertNextHeist("replay 3\nrecon --seed 0", false)
	env.assertNextHeist("player Cy\nreplay 4\nplayer rename Di\nrecon --seed 4", true)
	env.assertOutputContains(env.newShellCommand("heist replay 2 2>&1"),
		"gives away the bank of seed 5, so it is now practice")
	env.assertNextHeist("player Ed\nhistory\nhistory export\nstats Ada\nrecon --seed 4", false)
	env.assertIntegrity()
}

func TestSeedRobbedInEarlierReleaseIsPractice(t *testing.T) {
	t.Parallel()
	for _, fixture := range []string{"1.db", "2.db"} {
		env := newTestEnv(t)
		env.writeFile("heist.db", string(requireValue(os.ReadFile("../testdata/formats/"+fixture))))
		setup := env.querySQL(`SELECT 'player ' || name || char(10) || 'recon --seed ' || seed
			FROM crew_runs JOIN runs ON id = run_id JOIN players ON name_key = player_key ORDER BY id`)
		env.assertNextHeist(setup, true)
	}
}
