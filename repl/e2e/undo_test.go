//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"heist/repl/internal/termtest"
)

// bulkRowCount is enough rows for an import to drop and rebuild its table's indexes.
const bulkRowCount = 10_000

const indexSchemaQuery = `SELECT group_concat(sql, ';' ORDER BY name) FROM sqlite_schema WHERE type = 'index'`

func TestUndoIsAtomicUnderKill(t *testing.T) {
	t.Parallel()
	for name, testCase := range map[string]struct{ setupScript, changeCommand string }{
		"import": {"", "rolodex import many.csv"},
		"update": {"rolodex import many.csv", "rolodex import better.csv --update"},
		"delete": {"rolodex import many.csv", "rolodex delete default --yes"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			env := newTestEnv(t)
			env.writeOperatives("many.csv", "op", bulkRowCount)
			env.writeFile("better.csv", strings.ReplaceAll(env.readFile("many.csv"), ",5,5", ",9,9"))
			dumpState := func() string {
				return env.runScript("rolodex list\nrolodex export") + env.querySQL(indexSchemaQuery) +
					env.querySQL(`SELECT total(position * turn) FROM picks JOIN choices USING (rolodex_id)`)
			}
			env.runScript(testCase.setupScript + "\nrecon\npick 3 1")
			stateBefore := dumpState()
			env.runScript(testCase.changeCommand)
			stateAfter, isUndone := dumpState(), false
			const roundCount = 5
			for round := range roundCount {
				commands := []string{"undo\n", "redo\n"}
				if isUndone {
					commands[0], commands[1] = commands[1], commands[0]
				}
				// The first command is timed, so that the kills are distributed over the next ones on any machine.
				process := env.startOnPipes(env.newHeistCommand("")).SendInput("player\n", "credited")
				startTime := time.Now()
				process.SendInput(strings.Repeat(commands[0]+commands[1], 500), "did ")
				time.Sleep(time.Since(startTime) * time.Duration(2*round+1) / roundCount)
				process.Kill()
				isUndone = queryJSON[struct{ Steps []struct{ Undone bool } }](env, "undo list").Steps[0].Undone
				expected := stateAfter
				if isUndone {
					expected = stateBefore
				}
				if actual := dumpState(); actual != expected {
					t.Fatalf("round %d, isUndone %v: actual\n%.300s\nexpected\n%.300s", round, isUndone, actual,
						expected)
				}
			}
			env.assertIntegrity()
		})
	}
}

func TestConcurrentScriptsPreserveAggregates(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeOperatives("operatives.csv", "op", 30)
	env.writeFile("costlier.csv", strings.ReplaceAll(env.readFile("operatives.csv"), ",5,5", ",9,30"))
	env.writeMembers("members.csv", "m", 30)
	commands := []string{
		"undo", "undo --yes", "undo --yes", "redo", "redo --yes", "redo --yes",
		"recon", "recon", "pick #", "pick op #", "pick op #",
		"drop op #", "heist", "dismiss op #", "dismiss # 1#", "rolodex import operatives.csv",
		"rolodex import operatives.csv --update", "rolodex import costlier.csv --update", "edit-recruit op # --cut 60",
		"recruit r# muscle 5 40", "rolodex copy c#", "rolodex use default", "rolodex use c#", "rolodex delete c# --yes",
		"rolodex delete default --yes", "team import members.csv", "add-member a# 7 1", "remove-member m #",
		"edit-member m # --skill 9", "team new t#", "team rename t#", "team delete t# --yes",
	}
	var scriptGroup sync.WaitGroup
	for seed := range uint64(4) {
		rng := rand.New(rand.NewPCG(seed, 1))
		var lines strings.Builder
		for range 500 {
			fmt.Fprintln(&lines,
				strings.ReplaceAll(commands[rng.IntN(len(commands))], "#", fmt.Sprint(1+rng.IntN(4))))
		}
		scriptGroup.Go(func() {
			result := runProcess(env.newScriptCommand("--keep-going", lines.String()))
			for line := range strings.Lines(result.stderr) {
				for _, internalErrorText := range []string{
					env.databasePath, "another program", "panic", "sql:", "constraint",
				} {
					if strings.Contains(line, internalErrorText) && !strings.Contains(line, "waiting for up to") {
						t.Errorf("script %d: %s", seed, line)
					}
				}
			}
			if !strings.Contains(result.stdout, "Undid") || !strings.Contains(result.stdout, "Redid") {
				t.Errorf("script %d printed no successful undo or no successful redo; stderr: %.500s", seed,
					result.stderr)
			}
		})
	}
	scriptGroup.Wait()
	env.assertIntegrity()
	for _, commands := range []string{"undo\n", "redo\n"} {
		runProcess(env.newScriptCommand("", strings.Repeat(commands, 50)))
		env.assertIntegrity()
	}
	env.runScript("undo clear")
	retainedRowCount := env.querySQL(`SELECT (SELECT count(*) FROM teams WHERE deleted) +
		(SELECT count(*) FROM rolodexes WHERE deleted) +
		(SELECT count(*) FROM shelved_members) + (SELECT count(*) FROM shelved_operatives)`)
	if retainedRowCount != "0" {
		t.Errorf("the cleared journal retains %s rows, expected 0", retainedRowCount)
	}
}

func TestAdditionDoesNotExtendForeignStep(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	addProcess := env.startOnPipes(env.newHeistCommand("add-member")).SendInput("Ada\n5\n1\n", "Added Ada")
	env.runScript("undo clear\nteam new other")
	addProcess.SendInput("Bo\n5\n1\n\n").WaitForExit()
	env.assertOutputContains(env.newHeistCommand("undo"), `Undid adding Bo to team "default"`)
}

func TestIndexRebuildIsSafeForRunningShells(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeOperatives("many.csv", "op", bulkRowCount)
	env.runScript("recon")
	expected := env.querySQL(indexSchemaQuery)
	// Both shells prepare a statement on an index that the import drops.
	const indexedScript = "recruit extra hacker 5 5\npick extra\nplan\nrolodex --sort cut --limit 1\ndismiss extra\n"
	idleShell, busyShell := env.startOnPipes(env.newHeistCommand("")).SendInput(indexedScript, "Dismissed"),
		env.startOnPipes(env.newHeistCommand(""))
	importProcess := env.startOnPipes(env.newHeistCommand("rolodex import many.csv"))
	for !importProcess.HasExited() {
		busyShell.SendInput(indexedScript, "Dismissed")
	}
	importProcess.ExpectOutput("Added 10,000")
	for _, shell := range []*termtest.Process{idleShell, busyShell} {
		remainingOutput, status := shell.SendInput(indexedScript, "op 9999", "Dismissed").WaitForExit()
		if status != 0 {
			t.Errorf("status %d, expected 0; output %q", status, remainingOutput)
		}
	}
	env.assertFails(env.newHeistCommand("recruit OP 5 hacker 5 5"), "already")
	if actual := env.querySQL(indexSchemaQuery); actual != expected {
		t.Errorf("the indexes are %s, expected %s", actual, expected)
	}
	env.assertIntegrity()
}
