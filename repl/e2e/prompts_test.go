//go:build linux

package e2e

import (
	"strings"
	"testing"
)

// Another process can modify the displayed data while a prompt waits for input.
func TestPromptDetectsConcurrentModification(t *testing.T) {
	t.Parallel()
	const (
		confirmPrompt = "yes or no: "
		indexPrompt   = "Enter an index"
		huntCommand   = "hunt --random 3 --player Dan --color red"
	)
	for name, testCase := range map[string]struct {
		setup, command, inputBefore, prompt string
		concurrentScript, answer            string
		expectedOutput                      []string
		inputAfter, expectedTail            string
		query, expected                     string
	}{
		"team renamed and members added": {
			setup: "team new scratch", command: "team delete scratch", prompt: confirmPrompt,
			concurrentScript: "team rename keep\nadd-member Ada 5 1\nadd-member Bo 5 1", answer: "yes\n",
			expectedOutput: []string{"modified by another process", `"keep" (2 members)`, confirmPrompt},
			inputAfter:     "no\n", expectedTail: "Nothing was deleted",
			query: `SELECT size FROM teams WHERE name = 'keep' AND NOT deleted`, expected: "2",
		},
		"team edited at the same size": {
			setup: "add-member Ada 5 1", command: "team delete default", prompt: confirmPrompt,
			concurrentScript: "edit-member Ada --skill 9", answer: "yes\n",
			expectedOutput: []string{"modified by another process", confirmPrompt},
			inputAfter:     "yes\n", expectedTail: `Deleted team "default" (1 member)`,
			query: `SELECT sum(size) FROM teams WHERE NOT deleted`, expected: "0",
		},
		"team recreated": {
			setup: "team new scratch", command: "team delete scratch", prompt: confirmPrompt,
			concurrentScript: "team delete scratch --yes\nteam new scratch\nadd-member Ada 5 1", answer: "yes\n",
			expectedTail: "deleted by another process",
			query:        `SELECT size FROM teams WHERE name = 'scratch' AND NOT deleted`, expected: "1",
		},
		"operative added to rolodex": {
			setup: "rolodex new scratch", command: "rolodex delete scratch", prompt: confirmPrompt,
			concurrentScript: "recruit Ada hacker 5 5", answer: "yes\n",
			expectedOutput: []string{"modified by another process", "(1 operative)", confirmPrompt},
			inputAfter:     "\n", expectedTail: "Nothing was deleted",
			query: `SELECT size FROM rolodexes WHERE name = 'scratch' AND NOT deleted`, expected: "1",
		},
		"run added to player": {
			setup: huntCommand, command: "player delete Dan", prompt: confirmPrompt,
			concurrentScript: huntCommand, answer: "yes\n",
			expectedOutput: []string{"modified by another process", "(2 runs)", confirmPrompt},
			inputAfter:     "no\n", expectedTail: "Nothing was deleted",
			query: `SELECT count(*) FROM runs`, expected: "2",
		},
		"player renamed": {
			setup: huntCommand, command: "player delete Dan", prompt: confirmPrompt,
			concurrentScript: "player Dan\nplayer rename Eve", answer: "yes\n",
			expectedTail: `no player named "Dan"`,
			query:        `SELECT count(*) FROM runs`, expected: "1",
		},
		"member edited": {
			setup: "add-member Ada 5 1", command: "edit-member Ada", inputBefore: "\n", prompt: "keeps 5",
			concurrentScript: "edit-member Ada --skill 9", answer: "\n2\n",
			expectedOutput: []string{"modified by another process", "New name"},
			inputAfter:     "\n\n2\n", expectedTail: "skill 9, courage 2.0",
			query: `SELECT skill FROM teams`, expected: "9",
		},
		"operative edited": {
			setup: "rolodex", command: "edit-recruit 6", inputBefore: "\n\n", prompt: "keeps 45",
			concurrentScript: "edit-recruit 6 --skill 9", answer: "\n12\n",
			expectedOutput: []string{"modified by another process", "New name"},
			inputAfter:     "\n\n\n12\n", expectedTail: "Updated Hairpin",
			query: `SELECT skill || ' ' || cut FROM operatives WHERE position = 6`, expected: "9 12",
		},
		"pick after cut changed": {
			setup: "recon", command: "pick", prompt: indexPrompt,
			concurrentScript: "edit-recruit 6 --cut 90", answer: "6\n",
			expectedOutput: []string{"nobody was picked", "90%", indexPrompt},
			inputAfter:     "\n",
			query:          `SELECT count(*) FROM picks`, expected: "0",
		},
		"pick of replaced operative": {
			setup: "recon", command: "pick", prompt: indexPrompt,
			concurrentScript: "dismiss 6\nrecruit Stranger muscle 9 9", answer: "6\n",
			expectedOutput: []string{"nobody was picked", "Stranger", indexPrompt},
			inputAfter:     "\n",
			query:          `SELECT count(*) FROM picks`, expected: "0",
		},
		"member added to game's crew": {
			setup: "rolodex", command: "play crew --seed 1", inputBefore: "\n1\n", prompt: "Picked Glitch",
			concurrentScript: "pick 3", answer: "\n",
			expectedOutput: []string{"heist was not run", "Anvil", indexPrompt},
			inputAfter:     "\n", expectedTail: "This is run 1",
			query: `SELECT count(*) FROM crew_run_members`, expected: "2",
		},
		"cut changed in game's crew": {
			setup: "rolodex", command: "play crew --seed 1", inputBefore: "\n1\n", prompt: "Picked Glitch",
			concurrentScript: "edit-recruit 1 --cut 99", answer: "\n",
			expectedOutput: []string{"heist was not run", "99%", indexPrompt},
			expectedTail:   "input ended",
			query:          `SELECT count(*) FROM runs`, expected: "0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			env.runScript(testCase.setup)
			process := env.startOnPipes(env.newHeistCommand(testCase.command)).
				SendInput(testCase.inputBefore, testCase.prompt)
			env.runScript(testCase.concurrentScript)
			process.SendInput(testCase.answer, testCase.expectedOutput...)
			if testCase.inputAfter != "" {
				process.SendInput(testCase.inputAfter)
			}
			if remainingOutput, _ := process.WaitForExit(); !strings.Contains(remainingOutput, testCase.expectedTail) {
				t.Errorf("actual output %q, expected it to contain %q", remainingOutput, testCase.expectedTail)
			}
			if actual := env.querySQL(testCase.query); actual != testCase.expected {
				t.Errorf("%s: actual %q, expected %q", testCase.query, actual, testCase.expected)
			}
			env.assertIntegrity()
		})
	}
}

func TestScriptCommandIsNotReadAsAnswer(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	for script, expectedError := range map[string]string{
		"team delete default\nadd-member Ada 50 1\n\n":     "--yes",
		"rolodex delete default\nmaybe\nyes\n":             "--yes",
		"hunt --color red\nadd-member Bo 5 1\n":            "is a command",
		"play crew\nrecruit Bo hacker 5 5\nhacker\n5\n5\n": "is a command",
	} {
		result := runProcess(env.newScriptCommand("", script))
		if result.status != 1 || !strings.Contains(result.stderr, expectedError) {
			t.Errorf("%q: actual %+v, expected status 1 and error %q", script, result, expectedError)
		}
	}
	changeCount := env.querySQL(`SELECT (SELECT count(*) FROM runs) + (SELECT count(*) FROM steps)`)
	if changeCount != "0" {
		t.Errorf("the rejected scripts made %s changes, expected 0", changeCount)
	}
	env.assertOutputContains(env.newScriptCommand("", "hunt --color red\nPlayer 1\n"), "Player 1 your final score")
	env.assertOutputContains(env.newScriptCommand("", "hunt --color red\n\"team list\"\n"),
		"team list your final score")
	env.assertOutputContains(env.newScriptCommand("", "add-member Ada\nlots\n5\n1\n"), "Sorry", "Added Ada")
	if result := runProcess(env.newScriptCommand("--keep-going", "team delete default\n"+
		"add-member Cy 5 1\n")); result.status != 1 || !strings.Contains(result.stdout, "Added Cy") {
		t.Errorf("with --keep-going: actual %+v, expected status 1 and \"Added Cy\"", result)
	}
}

func TestOperativeIndexIsNeverReused(t *testing.T) {
	t.Parallel()
	for _, removal := range []string{"dismiss 6", "dismiss 6\nundo clear", "dismiss 6\nrolodex copy second"} {
		env := newTestEnv(t)
		env.runScript(removal + "\nrecruit Stranger muscle 9 9\nrecon")
		env.assertFails(env.newHeistCommand("pick 6"), "6")
		env.runScript("undo\nrecruit Another muscle 9 9")
		env.assertFails(env.newHeistCommand("pick 7"), "7")
		env.assertOutputContains(env.newHeistCommand("pick 8"), "Picked Another")
	}
}
