package repl

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

var shouldUpdate = flag.Bool("update", false, "rewrite the transcripts' expected output and the generated docs")

// TestMain also puts this binary on the PATH as heist, so that transcripts and
// terminal tests run real processes under the race detector.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"heist": func() {
		os.Exit(Run(os.Args[1:], newTestConfig()))
	}})
}

// newTestConfig returns a Config with a database in the working directory and a clock that $TODAY overrides.
func newTestConfig() Config {
	now := time.Now
	if today, err := time.Parse(time.RFC3339, os.Getenv("TODAY")); err == nil {
		now = func() time.Time { return today }
	}
	// HEIST_DB is ignored, so that a test cannot write to a developer's own database.
	path := cmp.Or(os.Getenv("TEST_DB"), "heist.db")
	return Config{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Now: now, DefaultDatabasePath: path, Version: "test"}
}

// raceDetectorOptions stops each process from sleeping as it exits.
const raceDetectorOptions = "GORACE=atexit_sleep_ms=0 halt_on_error=1"

func TestTranscripts(t *testing.T) { runTranscripts(t, "testdata/transcripts", *shouldUpdate) }

// The output for a released database must not change, so -update never rewrites these transcripts.
func TestSavedFormats(t *testing.T) { runTranscripts(t, "testdata/formats", false) }

func runTranscripts(t *testing.T, directory string, update bool) {
	fixtures, err := filepath.Abs("testdata/formats")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           directory,
		UpdateScripts: update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, raceDetectorOptions, "TZ=UTC", "FORMATS="+fixtures, "ESC=\x1b",
				"HOME="+env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": assertExitStatus, "sql": executeSQL,
			"still-says": assertCompatibleOutput},
	})
}

// documentedChanges rewrites the released output that the changelog's upgrade steps change.
var documentedChanges = strings.NewReplacer(
	// In format 2's fixture, the first of two dailies was played late, and no longer counts in the streak.
	`"luck_cents":-12189298,"streak":2`, `"luck_cents":-12189298,"streak":1`,
	// `spree share` prints a text whose last row is the line.
	"spree/Zoë/2027-01-04/", "Heist spree 2027-01-04\nGrade 11.26, Usual Suspect\n🟥🟥🟥🟩🟥🟥🟥\nspree/Zoë/2027-01-04/",
	// A night that cost under 0.25% of par now counts as best, and has no lesson.
	`,"lesson":{"reason":"bail-not-worth-it","who":[9]}`, ``,
)

// assertCompatibleOutput implements `still-says ACTUAL EXPECTED`: cmp, except that JSON may have added keys. The
// released transcripts, which are never edited, fix the command's name.
func assertCompatibleOutput(ts *testscript.TestScript, _ bool, args []string) {
	actual := strings.Split(ts.ReadFile(args[0]), "\n")
	expected := strings.Split(documentedChanges.Replace(ts.ReadFile(args[1])), "\n")
	for i := range min(len(actual), len(expected)) {
		var actualValue, expectedValue any
		if actual[i] != expected[i] &&
			(json.Unmarshal([]byte(actual[i]), &actualValue) != nil || json.Unmarshal([]byte(expected[i]),
				&expectedValue) != nil || !isJSONSuperset(actualValue, expectedValue)) {
			ts.Fatalf("line %d is\n%s\nexpected\n%s", i+1, actual[i], expected[i])
		}
	}
	if len(actual) != len(expected) {
		ts.Fatalf("the output has %d lines, expected %d", len(actual), len(expected))
	}
}

// isJSONSuperset reports whether actual has every key and value of expected.
func isJSONSuperset(actual, expected any) bool {
	switch expected := expected.(type) {
	case map[string]any:
		object, _ := actual.(map[string]any)
		for key, value := range expected {
			if !isJSONSuperset(object[key], value) {
				return false
			}
		}
		return object != nil
	case []any:
		array, ok := actual.([]any)
		return ok && slices.EqualFunc(array, expected, isJSONSuperset)
	}
	return actual == expected
}

// executeSQL runs `sql STATEMENT` on heist.db.
func executeSQL(ts *testscript.TestScript, _ bool, args []string) {
	database, err := sql.Open("sqlite", ts.MkAbs("heist.db"))
	ts.Check(err)
	_, err = database.Exec(args[0])
	ts.Check(errors.Join(err, database.Close()))
}

// assertExitStatus runs `exits STATUS PROGRAM ARGS...`.
func assertExitStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, expected %s", status, args[0])
	}
}
