package files

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const blockedWriterEnvVar = "HEIST_TEST_BLOCKED_WRITER_PATH"

// TestMain runs the tests or, if blockedWriterEnvVar is set, blocks inside WriteAtomic to simulate a running backup.
func TestMain(m *testing.M) {
	targetPath := os.Getenv(blockedWriterEnvVar)
	if targetPath == "" {
		os.Exit(m.Run())
	}
	err := WriteAtomic(context.Background(), targetPath, PrivateMode, false, func(file *os.File) error {
		// Like SQLite, this callback opens and closes the file by name, and adds a journal.
		err := errors.Join(os.WriteFile(file.Name(), []byte("half"), PrivateMode),
			os.WriteFile(file.Name()+"-journal", nil, PrivateMode))
		fmt.Println("stalled", err)
		_, err = io.Copy(io.Discard, os.Stdin)
		return err
	})
	fmt.Println(err)
}

// writeAndListDirectory writes out.csv in directory, and returns the names of the directory's entries.
func writeAndListDirectory(t *testing.T, directory string) (names []string) {
	t.Helper()
	err := WriteAtomic(t.Context(), filepath.Join(directory, "out.csv"), SharedMode, true,
		func(*os.File) error { return nil })
	entries, listErr := os.ReadDir(directory)
	if err := errors.Join(err, listErr); err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestStagingFilesAreRemovedOnlyAfterWriterExits(t *testing.T) {
	directory := t.TempDir()
	writer := exec.CommandContext(t.Context(), os.Args[0])
	writer.Env = append(os.Environ(), blockedWriterEnvVar+"="+filepath.Join(directory, "backup.db"))
	_, stdinErr := writer.StdinPipe()
	output, stdoutErr := writer.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr, writer.Start()); err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(output).ReadString('\n'); line != "stalled <nil>\n" {
		t.Fatalf("the writer printed %q, %v; expected %q", line, err, "stalled <nil>\n")
	}
	if names := writeAndListDirectory(t, directory); len(names) != 4 {
		t.Errorf("while the writer is running, files are %v; expected 4 files", names)
	}
	if err := writer.Process.Kill(); err != nil || writer.Wait() == nil {
		t.Fatalf("the writer was not killed: %v", err)
	}
	if names := writeAndListDirectory(t, directory); !slices.Equal(names, []string{"out.csv"}) {
		t.Errorf("after the writer was killed, files are %v; expected only out.csv", names)
	}
}

func TestCleanupIgnoresUnrelatedFiles(t *testing.T) {
	directory := t.TempDir()
	staleName := stagingPrefix + strings.Repeat("A", randomLength)
	unrelatedNames := []string{staleName + ".csv", staleName + "A.lock", ".heist-NOTES.lock", ".heist-history",
		"out.csv"}
	for _, name := range append([]string{staleName, staleName + lockSuffix, staleName + "-wal"}, unrelatedNames...) {
		if err := os.WriteFile(filepath.Join(directory, name), nil, PrivateMode); err != nil {
			t.Fatal(err)
		}
	}
	if names := writeAndListDirectory(t, directory); !slices.Equal(names, unrelatedNames) {
		t.Errorf("files are %v, expected %v", names, unrelatedNames)
	}
}
