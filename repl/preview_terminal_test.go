//go:build unix

package repl

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPreviewsCanBeDisabled(t *testing.T) {
	t.Parallel()
	for _, variable := range []string{"HEIST_PREVIEW=0", "TERM=dumb"} {
		terminal := startTerminal(t, t.TempDir(), 80, variable+" exec heist").ExpectOutput("heist> ")
		// Each key is echoed before the next is sent, so a preview would have time to appear.
		for _, key := range "history --limit 1" {
			terminal.SendInput(string(key), string(key))
		}
		terminal.SendInput("\r", "There are no runs").AssertNotPrinted("--limit N")
	}
}

func TestDatabaseFileIsCompleteDuringPreview(t *testing.T) {
	t.Parallel()
	directory, copyDirectory := t.TempDir(), t.TempDir()
	terminal := startShell(t, directory).SubmitLine("team new red")
	terminal.SendInput("team new red").ExpectVisibleText(`there is already a team named "red"`)
	if paths, _ := filepath.Glob(filepath.Join(directory, "*")); len(paths) != 1 {
		t.Errorf("the directory has %v, expected only the database", paths)
	}
	if err := os.Rename(filepath.Join(directory, "heist.db"), filepath.Join(copyDirectory, "heist.db")); err != nil {
		t.Fatal(err)
	}
	runScript(t, copyDirectory, "team use red")
}

func TestPromptPreviewsValidationError(t *testing.T) {
	t.Parallel()
	terminal := startShell(t, t.TempDir()).SendInput("completion\r", "Enter the shell: ")
	terminal.SendInput("csh").ExpectVisibleText(`the shell must be bash, zsh or fish, not "csh"`)
}
