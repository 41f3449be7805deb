//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// withDatabase returns a copy of env that uses the database file name in the same directory.
func (env testEnv) withDatabase(name string) testEnv {
	return testEnv{env.t, env.directory, env.resolvePath(name)}
}

func (env testEnv) readFile(name string) string {
	return string(requireValue(os.ReadFile(env.resolvePath(name))))
}

func (env testEnv) hasFile(name string) bool {
	_, err := os.Lstat(env.resolvePath(name))
	return err == nil
}

// runShell runs line with sh, and fails the test if the exit status is not 0.
func (env testEnv) runShell(line string) {
	env.t.Helper()
	if result := runProcess(env.newShellCommand(line)); result.status != 0 {
		env.t.Fatalf("%s: actual %+v, expected status 0", line, result)
	}
}

// assertOutputContains checks that process exits with status 0 and that its stdout contains each of expectedTexts.
func (env testEnv) assertOutputContains(process *exec.Cmd, expectedTexts ...string) {
	env.t.Helper()
	result := runProcess(process)
	for _, expectedText := range expectedTexts {
		if result.status != 0 || !strings.Contains(result.stdout, expectedText) {
			env.t.Errorf("%v: status %d, %.500q, %q; expected %q", process.Args, result.status, result.stdout,
				result.stderr, expectedText)
		}
	}
}

func (env testEnv) newScriptCommand(options, lines string) *exec.Cmd {
	process := env.newHeistCommand(options)
	process.Stdin = strings.NewReader(lines)
	return process
}

// dropPrivileges configures process to run as an unprivileged user, because root ignores file permissions.
func (env testEnv) dropPrivileges(process *exec.Cmd) *exec.Cmd {
	requireValue(0, os.Chmod(filepath.Dir(env.directory), 0o755))
	if os.Geteuid() == 0 {
		process.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	return process
}

// writeMembers writes an importable CSV file of memberCount members, each named namePrefix followed by a number.
func (env testEnv) writeMembers(fileName, namePrefix string, memberCount int) {
	env.writeFile(fileName, "name,skill,courage\n"+formatNumberedLines(namePrefix+" %d,5,1", memberCount))
}

func (env testEnv) writeOperatives(fileName, namePrefix string, operativeCount int) {
	env.writeFile(fileName,
		"name,specialty,skill,cut\n"+formatNumberedLines(namePrefix+" %d,hacker,5,5", operativeCount))
}

// assertIntegrity checks the file structure, the foreign keys and the aggregates that the program maintains.
func (env testEnv) assertIntegrity() {
	env.t.Helper()
	for _, violationQuery := range []string{
		`SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'`,
		`SELECT "table" FROM pragma_foreign_key_check`,
		`SELECT name FROM teams WHERE NOT deleted
			AND (size, skill) != (SELECT count(*), total(skill) FROM members WHERE team_id = id)`,
		`SELECT name FROM rolodexes WHERE size != (SELECT count(*) FROM operatives WHERE rolodex_id = id)`,
		`SELECT name FROM rolodexes WHERE last_position < (SELECT max(position) FROM operatives WHERE rolodex_id = id)`,
		`SELECT rolodex_id FROM picks JOIN operatives USING (rolodex_id, position) GROUP BY 1 HAVING sum(cut) > 100`,
		`SELECT 1 FROM choices, teams t, rolodexes r WHERE t.id = team_id AND r.id = rolodex_id
			AND (t.deleted OR r.deleted)`,
		`SELECT 1 WHERE (SELECT total(attempts) FROM crew_scores) != (SELECT count(*) FROM crew_runs JOIN runs
			ON id = run_id WHERE NOT practice)`,
	} {
		if violation := env.querySQL(violationQuery); violation != "" {
			env.t.Errorf("%s: %s returned %q, expected no rows", filepath.Base(env.databasePath), violationQuery,
				violation)
		}
	}
}
