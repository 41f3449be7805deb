package console

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func createPipe(t *testing.T) (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		writer.Close()
		reader.Close()
	})
	return reader, writer
}

// openScript returns a console whose input is a file with content.
func openScript(t *testing.T, content string) *Console {
	path := filepath.Join(t.TempDir(), "script")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return Open(file, file, file)
}

func TestReadLineAcceptsEachLineEndingAndEncoding(t *testing.T) {
	expected := []string{"a\té", "", "b"}
	for _, content := range []string{
		"a\té\n\nb\n", "a\té\r\n\r\nb", "a\té\r\rb\r", "\ufeffa\té\n\nb",
		"\xff\xfea\x00\t\x00\xe9\x00\n\x00\n\x00b\x00",
	} {
		c := openScript(t, content)
		var actual []string
		for line, err := c.ReadLine(t.Context(), Prompt{}); err == nil; line, err = c.ReadLine(t.Context(), Prompt{}) {
			actual = append(actual, line)
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%q is read as %q, expected %q", content, actual, expected)
		}
	}
}

func TestReadLineDoesNotWaitBeyondLineEnding(t *testing.T) {
	reader, writer := createPipe(t)
	io.WriteString(writer, "\r")
	if line, err := Open(reader, writer, writer).ReadLine(t.Context(), Prompt{}); line != "" || err != nil {
		t.Errorf("ReadLine returned %q, %v; expected an empty line", line, err)
	}
}

func TestIsClosedPipeMatchesOnlyMissingReader(t *testing.T) {
	reader, writer := createPipe(t)
	reader.Close()
	if _, err := writer.WriteString("x"); !IsClosedPipe(err) {
		t.Errorf("IsClosedPipe(%v) = false, expected true", err)
	}
	writer.Close()
	if _, err := writer.WriteString("x"); IsClosedPipe(err) {
		t.Errorf("IsClosedPipe(%v) = true, expected false", err)
	}
}
