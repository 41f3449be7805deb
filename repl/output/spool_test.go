package output

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
)

func TestSpoolAcceptsOutputBeforeItIsRead(t *testing.T) {
	const line, lineCount = "a line of output\n", 10_000
	reader, writer := io.Pipe()
	spool := &spoolWriter{destination: writer}
	for range lineCount {
		if _, err := io.WriteString(spool, line); err != nil {
			t.Fatal(err)
		}
	}
	go func() { writer.CloseWithError(spool.Close()) }()
	if actual, err := io.ReadAll(reader); string(actual) != strings.Repeat(line, lineCount) || err != nil {
		t.Errorf("read %d bytes, %v; expected %d copies of %q", len(actual), err, lineCount, line)
	}
}

func TestSpoolReturnsDestinationError(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	spool := &spoolWriter{destination: writer}
	var writeErr error
	for writeErr == nil {
		_, writeErr = io.WriteString(spool, "x")
	}
	if closeErr := spool.Close(); !errors.Is(writeErr, io.ErrClosedPipe) || !errors.Is(closeErr, io.ErrClosedPipe) {
		t.Errorf("Write returned %v and Close returned %v, expected %v", writeErr, closeErr, io.ErrClosedPipe)
	}
}

func TestSpoolWritesDirectlyWithoutTemporaryDirectory(t *testing.T) {
	missingDirectory := filepath.Join(t.TempDir(), "missing")
	t.Setenv("TMPDIR", missingDirectory)
	t.Setenv("TMP", missingDirectory)
	var destination strings.Builder
	spool := &spoolWriter{destination: &destination}
	_, writeErr := io.WriteString(spool, "text")
	if err := errors.Join(writeErr, spool.Close()); destination.String() != "text" || err != nil {
		t.Errorf("the destination received %q, %v; expected %q", destination.String(), err, "text")
	}
}
