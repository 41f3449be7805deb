package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReplacingOpenFileErrorSuggestsClosing(t *testing.T) {
	openFile, err := os.Create(filepath.Join(t.TempDir(), "crew.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer openFile.Close()
	err = WriteAtomic(t.Context(), openFile.Name(), SharedMode, true, func(*os.File) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "close the file") {
		t.Errorf("error is %v, expected it to contain %q", err, "close the file")
	}
}
