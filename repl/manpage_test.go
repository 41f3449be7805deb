//go:build unix

package repl

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestManPageRendersEveryCommandWithoutWarnings(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("groff"); err != nil {
		t.Skip(err)
	}
	directory := t.TempDir()
	groff := exec.Command("groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=78n")
	var warnings strings.Builder
	groff.Stdin, groff.Stderr = strings.NewReader(runScript(t, directory, "", "--man-page")), &warnings
	page, err := groff.Output()
	if err != nil || warnings.Len() > 0 {
		t.Fatalf("groff returned %v, expected no error and no warnings; the warnings are:\n%s", err, &warnings)
	}
	if _, err := os.Stat(filepath.Join(directory, "heist.db")); err == nil {
		t.Error("--man-page created heist.db, expected no database")
	}

	removeSpaces := func(text string) string { return strings.Join(strings.Fields(text), "") }
	actual := removeSpaces(string(page))
	engine := newShell(newTestConfig())
	for _, group := range engine.ListGroups() {
		for _, command := range group.Commands {
			description := command.FormatSynopsis() + command.FormatDescription()
			expectedTexts := append([]string{description}, command.Examples...)
			for _, flag := range command.DescribeFlags() {
				expectedTexts = append(expectedTexts, flag[0]+flag[1])
			}
			for _, expected := range expectedTexts {
				if !strings.Contains(actual, removeSpaces(strings.ReplaceAll(expected, "`", ""))) {
					t.Errorf("the man page does not contain the expected text %q", expected)
				}
			}
		}
	}
}
