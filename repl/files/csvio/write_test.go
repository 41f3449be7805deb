package csvio

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestEscapeFormula(t *testing.T) {
	for name, expected := range map[string]string{
		"=1+1": "'=1+1", "-Dash": "'-Dash", "+1": "'+1", "@home": "'@home", "007": "'007", "1e5": "'1e5", "1/2": "'1/2",
		"TRUE": "'TRUE", "March 1": "'March 1", "$5": "'$5", "#N/A": "'#N/A", "Agent 47": "Agent 47", "5 PM": "'5 PM",
		"'=x": "''=x", "'Tis": "'Tis", "50 Cent": "50 Cent", "Ada": "Ada", "é 5": "é 5", "e\u0301 5": "e\u0301 5",
		"李 5": "李 5", "T1000": "T1000",
		"2024-01-02T03:04:05": "'2024-01-02T03:04:05", "2024-01-02T03:04Z": "'2024-01-02T03:04Z", "＝A1": "'＝A1",
	} {
		if actual := EscapeFormula(name); actual != expected || UnescapeFormula(actual) != name {
			t.Errorf("EscapeFormula(%q) = %q, expected %q; UnescapeFormula returns %q",
				name, actual, expected, UnescapeFormula(actual))
		}
	}
}

func TestWriterQuotesAllDelimiters(t *testing.T) {
	var file strings.Builder
	writer := NewWriter(&file, true)
	err := errors.Join(writer.Write([]string{"Ada;=1+1", "a\tb", `"T", Jr`, "", "Zoë"}), writer.Flush())
	if expected := "\ufeff\"Ada;=1+1\",\"a\tb\",\"\"\"T\"\", Jr\",,Zoë\r\n"; file.String() != expected || err != nil {
		t.Errorf("actual %q, %v; expected %q", &file, err, expected)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestWriterWritesWholeRowsUntilError(t *testing.T) {
	const line = "Ada Stone,50\n"
	writeCount := 0
	writer := NewWriter(writerFunc(func(p []byte) (int, error) {
		if len(p)%len(line) != 0 {
			t.Errorf("wrote %d bytes, expected a multiple of the row length %d", len(p), len(line))
		}
		if writeCount++; writeCount == 3 {
			return 0, io.ErrClosedPipe
		}
		return len(p), nil
	}), false)
	var err error
	for range 50_000 {
		err = writer.Write([]string{"Ada Stone", "50"})
	}
	if err != io.ErrClosedPipe || writer.Flush() != err || writeCount != 3 {
		t.Errorf("error is %v after %d writes, expected %v after 3", err, writeCount, io.ErrClosedPipe)
	}
}

func TestWriterDoesNotAllocatePerRow(t *testing.T) {
	writer := NewWriter(io.Discard, true)
	allocationCount := testing.AllocsPerRun(10_000, func() {
		err := writer.Write([]string{EscapeFormula("Zoë 12"), EscapeFormula("Stone, Ada 7"), EscapeFormula("50 Cent"),
			EscapeFormula("李雷 3")})
		if err != nil {
			t.Fatal(err)
		}
	})
	if allocationCount != 0 {
		t.Errorf("%v allocations per row, expected 0", allocationCount)
	}
}
