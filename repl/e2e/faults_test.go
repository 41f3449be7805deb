//go:build linux

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// assertFailsWithoutChange checks that process fails with expectedError and leaves the database file byte-identical.
func (env testEnv) assertFailsWithoutChange(process *exec.Cmd, expectedError string) {
	env.t.Helper()
	originalContent := requireValue(os.ReadFile(env.databasePath))
	env.assertFails(process, expectedError)
	if !bytes.Equal(originalContent, requireValue(os.ReadFile(env.databasePath))) {
		env.t.Errorf("%v modified the database file, expected no change", process.Args)
	}
}

func TestUnusableDatabaseIsNotModified(t *testing.T) {
	t.Parallel()
	for name, testCase := range map[string]struct {
		corruptDatabase func(testEnv)
		expectedError   string
	}{
		"text": {func(env testEnv) { env.writeFile("heist.db", strings.Repeat("notes\n", 100)) },
			"not a database"},
		"one byte":        {func(env testEnv) { env.writeFile("heist.db", "\n") }, "not a database"},
		"another program": {func(env testEnv) { env.querySQL(`CREATE TABLE recipes (name)`) }, "another program's"},
		"foreign format 1": {func(env testEnv) { env.querySQL(`CREATE TABLE teams (name); PRAGMA user_version = 1`) },
			"another program's"},
		"newer format": {func(env testEnv) { env.runScript("team"); env.querySQL(`PRAGMA user_version = 99`) },
			"newer heist"},
		"truncated": {func(env testEnv) {
			env.runScript("team")
			requireValue(0, os.Truncate(env.databasePath, 20_000))
		}, "damaged"},
		"overwritten": {func(env testEnv) {
			env.runScript("team")
			content := requireValue(os.ReadFile(env.databasePath))
			copy(content[4096:], bytes.Repeat([]byte{0xa5}, 4*4096))
			env.writeFile("heist.db", string(content))
		}, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			env := newTestEnv(t)
			testCase.corruptDatabase(env)
			env.assertFailsWithoutChange(env.newHeistCommand("add-member Ada 5 1"), testCase.expectedError)
			if files := requireValue(os.ReadDir(env.directory)); len(files) != 1 {
				t.Errorf("actual files %v, expected only heist.db", files)
			}
		})
	}
}

func TestReadOnlyDatabaseIsReadable(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	newUnprivilegedCommand := func(line string) *exec.Cmd { return env.dropPrivileges(env.newHeistCommand(line)) }
	requireValue(0, os.Chmod(env.directory, 0o777))
	runProcess(newUnprivilegedCommand("team"))
	requireValue(0, os.Chmod(env.databasePath, 0o400))
	env.assertFailsWithoutChange(newUnprivilegedCommand("add-member Ada 5 1"), "read-only")
	if result := runProcess(newUnprivilegedCommand("rolodex")); !strings.Contains(result.stdout, "Glitch") {
		t.Errorf("read-only database: actual %+v, expected Glitch in stdout", result)
	}
	requireValue(0, os.Chmod(env.databasePath, 0o600))
	if result := runProcess(newUnprivilegedCommand("add-member Ada 5 1")); result.status != 0 {
		t.Errorf("after restoring write permission: actual %+v, expected status 0", result)
	}
}

// A limit on file size makes writes fail partway, as a full disk does.
func TestFullDiskLeavesFilesUnchanged(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.writeFile("many.csv", "name,skill,courage\n"+formatNumberedLines("a member with a long name %d,5,1", 20_000))
	env.runScript("add-member Ada 5 1")
	const fullDiskPrefix = "ulimit -f 400; exec heist "
	env.assertFailsWithoutChange(env.newShellCommand(fullDiskPrefix+"team import many.csv"), "disk is full")
	env.runScript("team import many.csv")
	env.writeFile("old", "old")
	env.assertFailsWithoutChange(env.newShellCommand(fullDiskPrefix+"team export old --force"), "file too large")
	env.assertFailsWithoutChange(env.newShellCommand(fullDiskPrefix+"backup old --force"), "disk is full")
	files := requireValue(os.ReadDir(env.directory))
	if len(files) != 3 || string(requireValue(os.ReadFile(env.resolvePath("old")))) != "old" {
		t.Errorf("actual files %v, expected only heist.db, many.csv and an unmodified old", files)
	}
}

func TestOutputWriteErrorsAreHandled(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript("add-member Ada 100 1")
	for _, line := range []string{
		"heist simulate 1e12 --show all | head -1", "yes rolodex | heist --keep-going | head -1",
	} {
		result := runProcess(env.newShellCommand(line))
		if result.stderr != "" || strings.Count(result.stdout, "\n") != 1 {
			t.Errorf("%s: actual %+v, expected one line of stdout and no stderr", line, result)
		}
	}
	for _, line := range []string{
		"heist team", "heist team --json", "heist --help", "heist team export", "yes team | heist --keep-going",
	} {
		env.assertFails(env.newShellCommand(line+" > /dev/full"), "cannot write the output: no space left")
	}
}

// overLimitCommands maps shell lines that must fail to the limit that the error must name.
var overLimitCommands = map[string]string{
	"heist --keep-going < /dev/zero":                      "64 KiB",
	"heist add-member < /dev/zero":                        "64 KiB",
	"heist team import /dev/zero":                         "64 MiB",
	"heist hunt /dev/zero":                                "64 MiB",
	"yes Red:1:x | heist hunt /dev/stdin":                 "64 MiB",
	"yes Red:1:x | head -1000001 | heist hunt /dev/stdin": "1,000,000 records",
	"(echo name,skill,courage; yes a,1,1 | head -1000001) | heist team import /dev/stdin": "1,000,000 records",
	"echo Red:1000001:x | heist hunt /dev/stdin":                                          "to 1,000,000",
	"heist player " + strings.Repeat("x", 101):                                            "100 characters",
	"heist add-member Ada 1000001 1":                                                      "to 1,000,000",
	"heist simulate --difficulty 1000000001":                                              "to 1,000,000,000",
	"heist simulate 1000000000001":                                                        "to 1,000,000,000,000",
}

// memoryCap is a shell prefix that limits writable memory to 1 GB. An address space limit would also count memory that
// Go and the C library only reserve, and can prevent a cgo-linked program from starting.
const memoryCap = "ulimit -d 1000000; "

func TestOverLimitInputFailsUnderMemoryCap(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	for line, limit := range overLimitCommands {
		env.assertFails(env.newShellCommand(memoryCap+line), limit)
	}
}

func TestDatabaseHasExpectedPathAndPermissions(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	result := runProcess(env.newShellCommand(`umask 0; export XDG_DATA_HOME="$PWD/data"
		heist --help > /dev/null; heist --version | cut -c1-6; ls
		heist --db flag.db backup copy.db > /dev/null; ls
		unset HEIST_DB; touch data.db; heist --db data.db team > /dev/null
		mkfifo slow; (echo team import slow; exec > slow; stat -c '%a %n' *.db data/heist data/heist/*-wal >&2
			echo name,skill,courage; echo Ada,5,1) | heist > /dev/null`))
	expected := processResult{
		stdout: "heist \ncopy.db\nflag.db\n",
		stderr: "600 copy.db\n600 data.db\n600 flag.db\n700 data/heist\n600 data/heist/heist.db-wal\n",
	}
	if result != expected {
		t.Errorf("actual %+v, expected %+v", result, expected)
	}
}
