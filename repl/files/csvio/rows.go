package csvio

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"heist/domain"
)

// maxRowBytes bounds the memory that one row can use, such as one with an unclosed quote.
const maxRowBytes = 1 << 20

// A row is one record of the file.
type row struct {
	cells     []string // reused for the next row; nil if the row is malformed
	text      string   // the source text, without its final newline
	line      int
	endOffset int // the byte offset of the row's end in the input of scanRows
}

// A recordingReader retains the text read since the last call of cutText, because csv.Reader does not expose it.
type recordingReader struct {
	source      io.Reader
	offset      int             // the number of bytes read from source
	buffer      strings.Builder // shared by many rows, so that no row allocates its text
	pendingText string          // a suffix of buffer
}

func (r *recordingReader) Read(p []byte) (int, error) {
	r.pendingText = strings.TrimLeft(r.pendingText, "\n") // blank lines belong to no row
	if len(r.pendingText) > maxRowBytes {
		return 0, io.EOF // csv.Reader then ends the row, and reports its line
	}
	if r.buffer.Len() > len(r.pendingText) {
		r.buffer.Reset()
		r.buffer.WriteString(r.pendingText)
	}
	byteCount, err := r.source.Read(p)
	r.buffer.Write(p[:byteCount])
	r.pendingText, r.offset = r.buffer.String(), r.offset+byteCount
	return byteCount, err
}

// cutText discards the input before endOffset, and returns it without leading blank lines or the final newline.
func (r *recordingReader) cutText(endOffset int) string {
	endIndex := len(r.pendingText) - (r.offset - endOffset)
	text := strings.TrimSuffix(strings.TrimLeft(r.pendingText[:endIndex], "\n"), "\n")
	r.pendingText = r.pendingText[endIndex:]
	return text
}

// scanRows yields the rows of source that are not blank, numbering its first line firstLine. It stops after a read
// error, and after a row of more than maxRowBytes, which it yields as malformed.
func scanRows(source io.Reader, delimiter rune, firstLine int) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		recorder := &recordingReader{source: source}
		// LazyQuotes is disabled, because one unbalanced quote would make the following rows part of a cell.
		reader := csv.NewReader(recorder)
		reader.Comma = delimiter
		reader.FieldsPerRecord = -1
		reader.TrimLeadingSpace = delimiter != '\t' // it would remove empty cells
		reader.ReuseRecord = true
		for {
			cells, err := reader.Read()
			if err == io.EOF {
				return
			}
			nextRow := row{endOffset: int(reader.InputOffset())}
			nextRow.text = recorder.cutText(nextRow.endOffset)
			if err == nil {
				nextRow.line, _ = reader.FieldPos(0)
				nextRow.cells = cells
			} else if parseError, ok := errors.AsType[*csv.ParseError](err); ok {
				nextRow.line = parseError.StartLine
				if !nextRow.isTooLong() {
					nextRow.cells = splitCellsLeniently(nextRow.text, string(delimiter))
				}
			} else {
				yield(row{}, err)
				return
			}
			nextRow.line += firstLine - 1
			if len(nextRow.text) >= maxRowBytes {
				nextRow.cells = nil
				yield(nextRow, nil)
				return
			}
			isBlank := nextRow.cells != nil && !slices.ContainsFunc(nextRow.cells, hasText)
			if !isBlank && !yield(nextRow, nil) {
				return
			}
		}
	}
}

func hasText(cell string) bool {
	return strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsSpace(r) })
}

// getCell returns the trimmed cell at index, or "" if the row is shorter.
func (r row) getCell(index int) string {
	if index >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[index])
}

func (r row) isTooLong() bool {
	return len(r.text) > domain.MaxLineBytes && !strings.Contains(r.text[:domain.MaxLineBytes+1], "\n")
}

// splitCellsLeniently splits a row with unescaped quotes, which encoding/csv rejects. It returns nil if a quote is not
// closed.
func splitCellsLeniently(text, delimiter string) []string {
	cells, isSingleLine := make([]string, 0, 8), !strings.Contains(text, "\n")
	for hasMore := true; hasMore; {
		cell, trimmedText := "", strings.TrimLeft(text, " ")
		if strings.HasPrefix(trimmedText, `"`) {
			var isClosed bool
			if cell, text, isClosed = cutQuotedCell(trimmedText, delimiter, isSingleLine); !isClosed {
				return nil
			}
			_, text, hasMore = strings.Cut(text, delimiter)
		} else {
			cell, text, hasMore = strings.Cut(text, delimiter)
		}
		cells = append(cells, cell)
	}
	return cells
}

// cutQuotedCell cuts the first cell from text, which starts with a quote. It accepts unescaped inner quotes only if
// isSingleLine is set.
func cutQuotedCell(text, delimiter string, isSingleLine bool) (cell, remainingText string, isClosed bool) {
	isCellEnd := func(quoteIndex int) bool {
		afterQuote := strings.TrimLeft(text[quoteIndex+1:], " ")
		return afterQuote == "" || strings.HasPrefix(afterQuote, delimiter)
	}
	quoteIndex := findUnescapedQuote(text)
	switch {
	case quoteIndex < 0:
		return "", "", false
	case isCellEnd(quoteIndex): // "Stone, Ada" , 50
		return strings.ReplaceAll(text[1:quoteIndex], `""`, `"`), text[quoteIndex+1:], true
	case !isSingleLine:
		return "", "", false
	}
	afterQuote, _, _ := strings.Cut(text[quoteIndex:], delimiter)
	cell = text[:quoteIndex+len(afterQuote)]
	if !strings.Contains(` \`, text[quoteIndex-1:quoteIndex]) && strings.Count(cell, `"`)%2 == 0 { // "Fingers" Malone
		return cell, text[len(cell):], true
	}
	for quoteIndex++; quoteIndex < len(text); quoteIndex++ { // "Tony "Two Toes" Marsh", or with \" inside
		if text[quoteIndex] == '"' && text[quoteIndex-1] != '\\' && isCellEnd(quoteIndex) {
			return strings.ReplaceAll(text[1:quoteIndex], `\"`, `"`), text[quoteIndex+1:], true
		}
	}
	return "", "", false
}

// findUnescapedQuote returns the index of the first quote after the opening one that is not doubled, or -1.
func findUnescapedQuote(text string) int {
	for index := 1; index < len(text); index++ {
		if text[index] != '"' {
			continue
		}
		if !strings.HasPrefix(text[index+1:], `"`) {
			return index
		}
		index++
	}
	return -1
}
