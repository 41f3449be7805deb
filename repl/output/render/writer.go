// Package render lays out text: styles, wrapping, tables and charts.
package render

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"
)

// A Writer is buffered output for a terminal, file or pipe. After a write fails, later writes do nothing,
// and Err returns the error.
type Writer struct {
	*bufio.Writer
	HasColor bool
	Width    int // the terminal's column count, or 0 for no limit
	Height   int // the terminal's row count, or 0 for no limit

	recordedErr error
}

// RecordError stores err, an error from the data source, unless one is already stored. err may be nil.
func (w *Writer) RecordError(err error) { w.recordedErr = cmp.Or(w.recordedErr, err) }

// Err returns the write error, or else the recorded error. It clears the recorded error.
func (w *Writer) Err() error {
	_, err := w.Write(nil)
	err, w.recordedErr = cmp.Or(err, w.recordedErr), nil
	return err
}

// WriteLine writes text, wrapped to w.Width.
func (w *Writer) WriteLine(text string) { w.WriteParagraph(Plain, text) }

// WriteLinef writes a formatted line, wrapped to w.Width.
func (w *Writer) WriteLinef(format string, args ...any) { w.WriteLine(fmt.Sprintf(format, args...)) }

// WriteParagraph writes text in style, wrapped to w.Width.
func (w *Writer) WriteParagraph(style Style, text string) {
	for _, line := range WrapText(text, w.Width) {
		w.WriteStrings(w.ApplyStyle(style, line), "\n")
	}
}

// WriteNewline ends the current line.
func (w *Writer) WriteNewline() { _ = w.WriteByte('\n') }

// WriteStrings writes parts without wrapping, and reports whether all writes so far have succeeded.
func (w *Writer) WriteStrings(parts ...string) bool {
	var err error
	for _, part := range parts {
		_, err = w.WriteString(part)
	}
	return err == nil
}

// WriteFirstFittingLayout calls the first function in layouts whose output leaves reservedRows of the w.Height rows
// unused. If none fits, it calls the last one.
func (w *Writer) WriteFirstFittingLayout(reservedRows int, layouts ...func(*Writer)) {
	for w.Height > 0 && len(layouts) > 1 && len(w.RenderLines(layouts[0]))+reservedRows > w.Height {
		layouts = layouts[1:]
	}
	layouts[0](w)
}

// RenderLines returns the lines that writeText produces at w's width and color setting. It does not write to w.
func (w *Writer) RenderLines(writeText func(*Writer)) []string {
	var renderedText strings.Builder
	bufferedWriter := &Writer{Writer: bufio.NewWriter(&renderedText), HasColor: w.HasColor, Width: w.Width}
	writeText(bufferedWriter)
	_ = bufferedWriter.Flush() // a strings.Builder never fails
	return strings.Split(strings.TrimSuffix(renderedText.String(), "\n"), "\n")
}

// A Style is the parameters of an SGR code.
type Style string

// The styles that all commands share.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Failure Style = "31"
	Success Style = "32"
	Warning Style = "33"
	Accent  Style = "36"
)

// GetOutcomeStyle returns Success if isSuccess is true, and otherwise Failure.
func GetOutcomeStyle(isSuccess bool) Style {
	if isSuccess {
		return Success
	}
	return Failure
}

// ApplyStyle returns text between the SGR codes for style, if w.HasColor.
func (w *Writer) ApplyStyle(style Style, text string) string {
	if !w.HasColor || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}
