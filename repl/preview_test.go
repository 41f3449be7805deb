package repl

import (
	"os"
	"strings"
	"testing"

	"heist/repl/output/render"
	"heist/repl/shell"
)

// newPreviewShell runs script on a new database, and returns an engine for that database.
func newPreviewShell(t *testing.T, script string) *shell.Shell {
	t.Helper()
	directory := t.TempDir()
	runScript(t, directory, script)
	config := newTestConfig()
	config.DefaultDatabasePath = directory + "/heist.db"
	return newShell(config)
}

func TestPreviewShowsUsageOrReason(t *testing.T) {
	t.Parallel()
	engine := newPreviewShell(t, "team")
	const clearUsage = "clear\nClear the screen"
	for input, expectedPrefix := range map[string]string{
		"":                       "",
		"# a comment":            "",
		"cle":                    "",
		"CLEAR":                  clearUsage,
		"clear --json ":          clearUsage,
		"clear --j":              clearUsage,
		"clear now":              `unexpected "now"`,
		"claer":                  `unknown command "claer"; did you mean "clear"?`,
		"cle ":                   `unknown command "cle"`,
		"clear > x":              "there is no > here",
		"history --limit 0":      `limit must be a whole number from 1 to 1,000,000,000, not "0"`,
		"history --limit 0 --ga": "limit must be",
		"history --limit ":       "--limit N: ",
		"history --lim":          "history [",
		"history --game hu":      "--game ",
		"history --game=hu":      "history [",
		"history --game hu ":     "game must be",
		"history --game chess":   "game must be",
		"history ex":             "history [",
		"help zork":              `unknown command "zork"`,
		"completion z":           "completion bash|zsh|fish",
		"completion csh":         "the shell must be",
		`help "te`:               "help [COMMAND]",
		"clear \x1b[2J":          `unexpected "\x1b[2J"`,
	} {
		actual := strings.Join(engine.PreviewLine(t.Context(), input, 200), "\n")
		if !strings.HasPrefix(actual, expectedPrefix) || expectedPrefix == "" && actual != "" {
			t.Errorf("the preview of %q is %q, expected the prefix %q", input, actual, expectedPrefix)
		}
	}
}

// This test also checks that each command's Preview has the same flag type as its Action.
func TestPreviewsOfExamplesFitAndModifyNothing(t *testing.T) {
	t.Parallel()
	config := newTestConfig()
	config.DefaultDatabasePath = t.TempDir() + "/heist.db"
	path := config.DefaultDatabasePath
	runScript(t, t.TempDir(), "add-member Ada 60 1\nrecon --seed 1\npick Glitch\nspree new open", "--db", path)
	expectedContents := readFile(t, path)
	engine := newShell(config)
	for _, group := range engine.ListGroups() {
		for _, command := range group.Commands {
			for index, input := range append([]string{command.Name + " "}, command.Examples...) {
				width := []int{80, 20, 50}[index%3]
				rows := engine.PreviewLine(t.Context(), input, width)
				if len(rows) == 0 || len(rows) > shell.MaxPreviewRows {
					t.Errorf("the preview of %q has %d rows, expected 1 to %d", input, len(rows), shell.MaxPreviewRows)
				}
				for _, row := range rows {
					if render.MeasureWidth(row) > width {
						t.Errorf("the preview of %q has the row %q, wider than %d columns", input, row, width)
					}
				}
			}
		}
	}
	if readFile(t, path) != expectedContents {
		t.Errorf("the database %s changed during the previews, expected identical contents", path)
	}
	if walInfo, err := os.Stat(path + "-wal"); err == nil && walInfo.Size() > 0 {
		t.Errorf("a preview left %d bytes in the WAL, expected 0", walInfo.Size())
	}
}
