//go:build linux

// Package e2e runs the installed binary: its tests inject faults, and its
// benchmarks compare it with other programs.
package e2e

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heist/repl"
)

// binaryPath is the path of the executable under test: a copy of $HEIST_E2E_BINARY, or else built by `go install .`.
var binaryPath string

// linkedProgram links the program into the test binary, so that a change to it invalidates cached test results. A
// blank import would not, because the linker removes unreachable code.
var linkedProgram any

func TestMain(m *testing.M) {
	linkedProgram = repl.Run
	directory := requireValue(os.MkdirTemp("", "heist-e2e"))
	defer os.RemoveAll(directory)
	requireValue(0, os.Chmod(directory, 0o755))
	binaryPath = filepath.Join(directory, "heist")
	installCommand := exec.Command("go", "install", "-race=false", ".") // overrides GOFLAGS
	installCommand.Dir, installCommand.Env = "../..", append(os.Environ(), "GOBIN="+directory)
	if prebuiltPath := os.Getenv("HEIST_E2E_BINARY"); prebuiltPath != "" {
		installCommand = exec.Command("cp", prebuiltPath, binaryPath)
	}
	if output, err := installCommand.CombinedOutput(); err != nil {
		panic(string(output))
	}
	m.Run()
}

// requireValue returns value, or panics with err. It is for setup steps that are not under test.
func requireValue[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A testEnv is a temporary working directory and the path of its database.
type testEnv struct {
	t            testing.TB
	directory    string
	databasePath string
}

func newTestEnv(t testing.TB) testEnv {
	directory := t.TempDir()
	return testEnv{t, directory, filepath.Join(directory, "heist.db")}
}

func (env testEnv) resolvePath(name string) string { return filepath.Join(env.directory, name) }

func (env testEnv) writeFile(name, content string) {
	requireValue(0, os.WriteFile(env.resolvePath(name), []byte(content), 0o644))
}

// newCommand returns a command that runs in env.directory, with heist on its PATH.
func (env testEnv) newCommand(name string, args ...string) *exec.Cmd {
	process := exec.Command(name, args...)
	process.Dir = env.directory
	process.Env = append(os.Environ(), "HEIST_DB="+env.databasePath,
		"PATH="+filepath.Dir(binaryPath)+":"+os.Getenv("PATH"))
	return process
}

func (env testEnv) newHeistCommand(line string) *exec.Cmd {
	return env.newCommand(binaryPath, strings.Fields(line)...)
}

func (env testEnv) newShellCommand(line string) *exec.Cmd { return env.newCommand("sh", "-c", line) }

// A processResult is the output and exit status of a process.
type processResult struct {
	stdout, stderr string
	status         int
}

func runProcess(process *exec.Cmd) processResult {
	var stdout, stderr bytes.Buffer
	process.Stdout, process.Stderr = &stdout, &stderr
	if err := process.Run(); process.ProcessState == nil {
		panic(err)
	}
	return processResult{stdout.String(), stderr.String(), process.ProcessState.ExitCode()}
}

// runScript runs a script that must succeed, and returns its output.
func (env testEnv) runScript(script string) string {
	env.t.Helper()
	result := runProcess(env.newScriptCommand("", script))
	if result.status != 0 {
		env.t.Fatalf("script %.200q: status %d, stderr %q; expected status 0", script, result.status, result.stderr)
	}
	return result.stdout
}

func queryJSON[T any](env testEnv, command string) (result T) {
	env.t.Helper()
	requireValue(0, json.Unmarshal([]byte(env.runScript(command+" --json")), &result))
	return result
}

// assertFails checks that process exits with status 1 and a one-line error that contains expectedError.
func (env testEnv) assertFails(process *exec.Cmd, expectedError string) {
	env.t.Helper()
	result := runProcess(process)
	if result.status != 1 || !strings.Contains(result.stderr, expectedError) ||
		strings.Count(result.stderr, "\n") != 1 {
		env.t.Errorf("%v: status %d, %.300q; expected an error about %q", process.Args, result.status, result.stderr,
			expectedError)
	}
}

// querySQL runs statements directly on the database, and returns the first column of the first row.
func (env testEnv) querySQL(statements string) (value string) {
	env.t.Helper()
	database := requireValue(sql.Open("sqlite", env.databasePath+"?_pragma=busy_timeout(1000)"))
	defer database.Close()
	rows := requireValue(database.Query(statements))
	defer rows.Close()
	if rows.Next() {
		destinations := slices.Repeat([]any{new(any)}, len(requireValue(rows.Columns())))
		destinations[0] = &value
		requireValue(0, rows.Scan(destinations...))
	}
	return requireValue(value, rows.Err())
}

// formatNumberedLines returns lineCount lines, each formatted from format and its zero-based index.
func formatNumberedLines(format string, lineCount int) string {
	var lines strings.Builder
	for i := range lineCount {
		fmt.Fprintf(&lines, format+"\n", i)
	}
	return lines.String()
}
