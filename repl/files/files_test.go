package files

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestFailedWriteLeavesOnlyOriginalFile(t *testing.T) {
	directory := t.TempDir()
	path, writeErr := filepath.Join(directory, "crew.csv"), errors.New("the disk is full")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := WriteAtomic(t.Context(), path, SharedMode, true, func(file *os.File) error {
		_, err := file.WriteString("half")
		return errors.Join(err, writeErr)
	})
	content, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(directory); !errors.Is(err, writeErr) || string(content) != "old" || len(entries) != 1 {
		t.Errorf("error %v, content %q, entries %v; expected %v, %q and 1 entry",
			err, content, entries, writeErr, "old")
	}
}

func TestOverwritePreservesModeAndSymlink(t *testing.T) {
	directory := t.TempDir()
	path, linkPath := filepath.Join(directory, "crew.csv"), filepath.Join(directory, "link.csv")
	err := errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink(path, linkPath),
		WriteAtomic(t.Context(), linkPath, SharedMode, true, func(file *os.File) error {
			_, err := file.WriteString("new")
			return err
		}))
	if err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Size() != 3 || info.Mode() != 0o600 {
		t.Errorf("file info is %v, %v; expected size 3 and mode 0600", info, err)
	}
}
