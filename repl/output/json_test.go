package output

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"

	"heist/domain"
	"heist/repl/output/render"
)

type testRow struct {
	Name  string `json:"name"`
	Count int    `json:"count,omitempty"`
	Tags  []int  `json:"tags"`
}

func newTestRows(rowCount int, finalErr error) domain.Rows[testRow] {
	return func(yield func(testRow) bool) error {
		for i := 0; i < rowCount && yield(testRow{Name: "<Zoë>", Count: i}); i++ {
		}
		return finalErr
	}
}

func formatJSON(value any) (string, error) {
	var encodedJSON strings.Builder
	w := &render.Writer{Writer: bufio.NewWriter(&encodedJSON)}
	err := errors.Join(writeJSON(w, value), w.Flush())
	return encodedJSON.String(), err
}

func TestWriteJSONKeepsReleasedEncoding(t *testing.T) {
	writeText := func(w io.Writer) (int64, error) {
		io.WriteString(w, "a,\"b\"\n")
		_, err := io.WriteString(w, "李\n")
		return 2, err
	}
	for expected, value := range map[string]any{
		`{"a":1,"b":2}`: map[string]int{"b": 2, "a": 1},
		`{"rows":[]}`:   Object{{Key: "rows", Value: NewArray(newTestRows(0, nil))}},
		`[{"a":null}]`:  []Object{{{Key: "a"}}},
		`[{"name":"<Zoë>","tags":null},{"name":"<Zoë>","count":1,"tags":null}]`: NewArray(newTestRows(2, nil)),
		`{"name":"","tags":[1],"a":true}`: Object{
			{Value: testRow{Tags: []int{1}}}, {Value: struct{}{}}, {Value: Object{{Key: "a", Value: true}}},
		},
		`{"csv":"a,\"b\"\n李\n","rows":2}`: StreamedText{Key: "csv", WriteText: writeText},
	} {
		if actual, err := formatJSON(value); actual != expected+"\n" || err != nil {
			t.Errorf("encoded as %q, %v; expected %q", actual, err, expected)
		}
	}
}

func TestWriteJSONReturnsRowErrorUnwrapped(t *testing.T) {
	expected := errors.New("disk I/O error")
	_, err := formatJSON(Object{{Key: "rows", Value: NewArray(newTestRows(3, expected))}})
	if err == nil || err.Error() != expected.Error() {
		t.Errorf("the error is %v, expected %v", err, expected)
	}
}

func BenchmarkWriteJSONArray(b *testing.B) {
	w := &render.Writer{Writer: bufio.NewWriter(io.Discard)}
	for b.Loop() {
		if err := writeJSON(w, NewArray(newTestRows(100_000, nil))); err != nil {
			b.Fatal(err)
		}
	}
}
