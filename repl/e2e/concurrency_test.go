//go:build linux

package e2e

import (
	"bufio"
	"database/sql"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

func TestKillPreservesConfirmedChanges(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeFile("batch.csv", "name,specialty,skill,cut\n"+formatNumberedLines("op %d,hacker,5,5", 200))
	rng := rand.New(rand.NewPCG(1, 1))
	var confirmedCounts [3]int // the numbers of members, imports and heists, in that order
	for round := range 100 {
		process := env.newHeistCommand("")
		process.Stdin = strings.NewReader(formatNumberedLines(strings.ReplaceAll(
			"add-member m@-%[1]d 7 1\nrolodex new r@-%[1]d\nrolodex import batch.csv\nrecon\npick 1 2 3 --json\n"+
				"heist", "@", strconv.Itoa(round)), 500))
		output := bufio.NewReader(requireValue(process.StdoutPipe()))
		requireValue(0, process.Start())
		var stdoutText string
		for range round % 40 { // after zero lines, the kill interrupts start-up
			stdoutText += requireValue(output.ReadString('\n'))
		}
		time.AfterFunc(time.Duration(rng.IntN(10_000))*time.Microsecond, func() { process.Process.Kill() })
		stdoutText += string(requireValue(io.ReadAll(output)))
		if process.Wait(); process.ProcessState.Exited() {
			t.Fatalf("round %d: actual %v, expected termination by SIGKILL", round, process.ProcessState)
		}
		confirmedCounts[0] += strings.Count(stdoutText, "Added m")
		confirmedCounts[1] += strings.Count(stdoutText, "Added 200 operatives")
		confirmedCounts[2] += strings.Count(stdoutText, "This is run")

		env.runScript("team list")
		for i, query := range []string{
			`SELECT count(*) FROM members`, `SELECT count(*) FROM rolodexes WHERE size = 200`,
			`SELECT count(*) FROM runs`,
		} {
			// One change may have been committed before the kill without its confirmation being printed.
			savedCount := requireValue(strconv.Atoi(env.querySQL(query)))
			if savedCount != confirmedCounts[i] && savedCount != confirmedCounts[i]+1 {
				t.Fatalf("round %d: %s is %d, but %d were confirmed", round, query, savedCount, confirmedCounts[i])
			}
			confirmedCounts[i] = savedCount
		}
	}
	for _, inconsistencyQuery := range []string{
		`SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'`,
		`SELECT "table" FROM pragma_foreign_key_check`,
		`SELECT name FROM teams WHERE (size, skill) != (SELECT count(*), sum(skill) FROM members)`,
		`SELECT name FROM rolodexes WHERE size NOT IN (0, 6, 200)
			OR size != (SELECT count(*) FROM operatives WHERE rolodex_id = id)`,
		`SELECT rolodex_id FROM picks GROUP BY 1 HAVING count(*) != 3`,
		`SELECT id FROM runs WHERE (SELECT count(*) FROM crew_run_members WHERE run_id = id) != 3`,
		`SELECT name FROM jobs JOIN rolodexes ON id = rolodex_id JOIN crew_runs ON rolodex = name`,
		`SELECT attempts FROM crew_scores WHERE attempts != (SELECT count(*) FROM runs)`,
	} {
		if inconsistency := env.querySQL(inconsistencyQuery); inconsistency != "" {
			t.Errorf("%s returned %q, expected no rows", inconsistencyQuery, inconsistency)
		}
	}
	if confirmedCounts[2] == 0 {
		t.Error("actual 0 saved heists, expected at least 1")
	}
}

// runConcurrently runs formatCommand(i) for each i below processCount in concurrent processes, and returns the stderr
// of each process that failed.
func (env testEnv) runConcurrently(processCount int, formatCommand func(i int) string) (errorOutputs []string) {
	results := make([]processResult, processCount)
	var processes sync.WaitGroup
	for i := range results {
		processes.Go(func() { results[i] = runProcess(env.newHeistCommand(formatCommand(i))) })
	}
	processes.Wait()
	for _, result := range results {
		if result.status != 0 {
			errorOutputs = append(errorOutputs, result.stderr)
		}
	}
	return errorOutputs
}

func TestConcurrentProcessesInitializeOneDatabase(t *testing.T) {
	t.Parallel()
	for range 10 {
		env := newTestEnv(t)
		errorOutputs := env.runConcurrently(16, func(i int) string { return fmt.Sprintf("add-member m%d 1 1", i) })
		rowCounts := env.querySQL(`SELECT count(*) || ' ' || (SELECT count(*) FROM members) FROM operatives`)
		if errorOutputs != nil || rowCounts != "6 16" {
			t.Fatalf("operative and member counts %q, errors %q; expected \"6 16\" and no errors", rowCounts,
				errorOutputs)
		}
	}
}

func TestConcurrentHeistsPayOnce(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript("recon --seed 1\npick 1 3 5")
	errorOutput := strings.Join(env.runConcurrently(8, func(int) string { return "heist" }), "")
	scoreRow := env.querySQL(`SELECT attempts || ' ' || kept_cents FROM crew_scores`)
	if strings.Count(errorOutput, "no job is open") != 7 || scoreRow != "1 17423880" {
		t.Errorf("attempts and cents %q, errors %q; expected \"1 17423880\" and 7 errors", scoreRow, errorOutput)
	}
}

func TestConcurrentPicksRespectCutLimit(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript("recruit p0 hacker 5 60\nrecruit p1 muscle 5 60")
	for range 20 {
		env.runScript("recon --new")
		errorOutputs := env.runConcurrently(2, func(i int) string { return fmt.Sprint("pick p", i) })
		if crew := queryJSON[struct{ Cut int }](env, "crew"); len(errorOutputs) != 1 || crew.Cut != 60 {
			t.Fatalf("cut %d, errors %q; expected cut 60 and 1 error", crew.Cut, errorOutputs)
		}
	}
}

// Another process can replace the target of a prompt while the prompt waits for input.
func TestPromptRejectsReplacedTarget(t *testing.T) {
	t.Parallel()
	for _, testCase := range []struct {
		command, inputBefore, prompt, concurrentScript, inputAfter, expectedError string
	}{
		{
			command: "edit-recruit 6", prompt: "New name", concurrentScript: "dismiss 6\nrecruit Stranger muscle 9 9",
			inputAfter: "\n\n11\n\n", expectedError: `no operative named "Hairpin"`,
		},
		{
			command: "play crew --seed 1", inputBefore: "\n", prompt: "Enter an index",
			concurrentScript: "recon --seed 2",
			inputAfter:       "\n", expectedError: "the job was replaced",
		},
	} {
		env := newTestEnv(t)
		var stderr strings.Builder
		process := env.newHeistCommand(testCase.command)
		process.Stderr = &stderr
		stdin, output := requireValue(process.StdinPipe()), bufio.NewReader(requireValue(process.StdoutPipe()))
		requireValue(0, process.Start())
		requireValue(io.WriteString(stdin, testCase.inputBefore))
		for !strings.Contains(requireValue(output.ReadString(':')), testCase.prompt) {
		}
		env.runScript(testCase.concurrentScript)
		requireValue(io.WriteString(stdin, testCase.inputAfter))
		if process.Wait(); !strings.Contains(stderr.String(), testCase.expectedError) {
			t.Errorf("%s: actual stderr %q, expected %q", testCase.command, stderr.String(), testCase.expectedError)
		}
	}
}

func TestLockWaitEndsOnInterruptOrRelease(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript("team")
	database := requireValue(sql.Open("sqlite", env.databasePath+"?_txlock=immediate"))
	defer database.Close()
	lock := requireValue(database.Begin())
	env.runScript("rolodex")

	process := env.newHeistCommand("")
	process.Stdin = strings.NewReader("team\nadd-member Ada 5 1")
	output := bufio.NewReader(requireValue(process.StdoutPipe()))
	requireValue(0, process.Start())
	requireValue(output.ReadString('\n'))
	process.Process.Signal(syscall.SIGINT)
	if process.Wait(); process.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGINT {
		t.Errorf("after SIGINT during the lock wait: actual %v, expected termination by SIGINT", process.ProcessState)
	}

	time.AfterFunc(300*time.Millisecond, func() { lock.Rollback() })
	env.runScript("add-member Ada 5 1")
}

func TestBlockedCommandHoldsNoTransaction(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeFile("many.csv", "name,specialty,skill,cut\n"+formatNumberedLines("operative %d,hacker,5,5", 20_000))
	env.runScript("rolodex import many.csv\nrecon")
	for _, command := range []string{
		"add-member Ada", "team delete default", "pick", "pick 1", "rolodex", "rolodex export",
		"simulate 1e9 --show all",
		"hunt --random 9999 --player Dan --color red", "replay 1",
	} {
		blockedProcess := env.newHeistCommand(command)
		requireValue(blockedProcess.StdinPipe())
		output := requireValue(blockedProcess.StdoutPipe())
		requireValue(0, blockedProcess.Start())
		requireValue(output.Read(make([]byte, 1)))
		env.runScript("player " + command[:3])
		if !env.areTransactionsClosed() {
			t.Errorf("%s holds a transaction open", command)
		}
		blockedProcess.Process.Kill()
		blockedProcess.Wait()
	}
}
