//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestScriptNeedsYesForForeignStep(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	script := env.startOnPipes(env.newHeistCommand("--keep-going")).SendInput("add-member Typo 1 1\n", "Added Typo")
	env.runScript("team new blue")
	env.runScript("add-member Keeper 5 1")
	// The line after the rejected undo runs as a command, and is not consumed as an answer.
	script.SendInput("undo\nplayer\n", `cannot undo adding Keeper to team "blue"`, "`undo --yes`", "credited")
	env.assertOutputContains(env.newHeistCommand("team"), "Keeper")
	script.SendInput("undo --yes\n", "Undid adding Keeper").SendInput("redo\n", "Redid adding Keeper")

	env.assertOutputContains(env.newHeistCommand("undo"), "Undid adding Keeper") // this process started after the step
	script.SendInput("redo\n", "cannot redo adding Keeper", "`redo --yes`")
	script.SendInput("redo --yes\n", "Redid adding Keeper").WaitForExit()
}

func TestShellConfirmsForeignStep(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	shell := env.startAtTerminal(env.newHeistCommand("")).ExpectOutput("heist")
	shell.SendInput("add-member Typo 1 1\r", "Added Typo")
	env.runScript("add-member Keeper 5 1")
	shell.SendInput("undo\r", "Undo adding Keeper", "yes or no").SendInput("no\r", "Nothing was changed")

	// The confirmation does not apply to a step that is recorded while the prompt waits for input.
	shell.SendInput("undo\r", "Undo adding Keeper", "yes or no")
	env.runScript("add-member Later 5 1")
	shell.SendInput("yes\r", "Undo adding Later", "yes or no").SendInput("yes\r", "Undid adding Later")
	env.assertOutputContains(env.newHeistCommand("team"), "Typo", "Keeper", "2 members")
	shell.SendInput("exit\r").WaitForExit()
}

func TestUndoClearErasesNamesFromIndexPages(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	// Inserting out of order next to another team's keys makes SQLite rebuild pages that persist after the deletion.
	const memberCount, stride = 150, 7919
	env.writeMembers("kept.csv", "Kept", memberCount)
	env.writeFile("secret.csv", "name,skill,courage\n"+generateLines(memberCount, func(i int) string {
		return fmt.Sprintf("Secret Agent Number %d,5,1", i*stride%memberCount)
	}))
	env.runScript("team import kept.csv\nteam new second\nteam import secret.csv\nteam delete second --yes\nundo clear")
	if matchCount := strings.Count(strings.ToLower(env.readFile("heist.db")), "secret"); matchCount > 0 {
		t.Errorf("heist.db contains %d copies of deleted names, expected 0", matchCount)
	}
}

// A shell of 0.1.0 that stayed open through the migration to format 2 added entries without updating last_position.
func TestMigrationRepairsLastPosition(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.installReleasedDatabase(2)
	env.querySQL(`INSERT INTO operatives SELECT rolodex_id, 500, 'Old', 'old', 'hacker', 5, 5 FROM choices;
		UPDATE rolodexes SET size = size + 1 WHERE id = (SELECT rolodex_id FROM choices)`)
	env.assertOutputContains(env.newHeistCommand("recruit Newest hacker 5 5"), "index 501")
	env.assertIntegrity()
}

// A format 1 shell that stayed open through migration 2 also left weighted_skill at 0, in entries and in undo rows.
func TestMigrationRepairsWeightedSkill(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.installReleasedDatabase(2)
	env.querySQL(`UPDATE members SET weighted_skill = 0;
		INSERT INTO shelved_members SELECT max(id), false, 500, 'Old', 'old', 5, 1500, 0 FROM steps`)
	env.runScript("team")
	for _, table := range []string{"members", "shelved_members"} {
		if env.querySQL(`SELECT min(weighted_skill = skill * courage_thousandths) FROM `+table) != "1" {
			t.Errorf("table %s is empty, or has a weighted_skill other than skill * courage_thousandths", table)
		}
	}
}
