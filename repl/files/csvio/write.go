package csvio

import (
	"io"
	"strings"
)

const writeBufferBytes = 64 << 10

// A Writer writes CSV in whole rows. csv.Writer can flush in the middle of a row, and does not quote as needsQuotes
// requires.
type Writer struct {
	destination io.Writer
	lineEnd     string
	buffer      []byte
	err         error
}

// NewWriter returns a Writer to destination. If isForExcel is set, it ends lines in CRLF, and
// adds the byte-order mark without which Excel misreads UTF-8.
func NewWriter(destination io.Writer, isForExcel bool) *Writer {
	if isForExcel {
		return &Writer{destination: destination, lineEnd: "\r\n", buffer: []byte("\ufeff")}
	}
	return &Writer{destination: destination, lineEnd: "\n"}
}

// Write buffers cells as one row. After an error nothing more is written.
func (w *Writer) Write(cells []string) error {
	for i, cell := range cells {
		if i > 0 {
			w.buffer = append(w.buffer, ',')
		}
		if needsQuotes(cell) || i == 0 && parseAggregateLabel(cell).isSumOrMean() { // see hasExplicitlyQuotedName
			w.buffer = appendQuotedCell(w.buffer, cell)
		} else {
			w.buffer = append(w.buffer, cell...)
		}
	}
	w.buffer = append(w.buffer, w.lineEnd...)
	if len(w.buffer) >= writeBufferBytes {
		return w.Flush()
	}
	return w.err
}

// Flush writes the buffered rows, and returns the first error so far.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.buffer) > 0 {
		_, w.err = w.destination.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
	return w.err
}

// needsQuotes reports whether cell must be quoted. LibreOffice also treats semicolons and tabs as delimiters.
func needsQuotes(cell string) bool {
	for i := range len(cell) {
		switch cell[i] {
		case ',', ';', '\t', '"', '\r', '\n':
			return true
		}
	}
	return strings.HasPrefix(cell, " ")
}

func appendQuotedCell(row []byte, cell string) []byte {
	row = append(row, '"')
	row = append(row, strings.ReplaceAll(cell, `"`, `""`)...)
	return append(row, '"')
}
