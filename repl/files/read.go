package files

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"heist/domain"
)

// A Text is a file whose size and encoding have been validated. It can be read repeatedly in constant memory.
type Text struct {
	LineCount int

	content  *io.SectionReader
	encoding Encoding
	release  func()
}

// OpenText opens and validates the file at path. It returns as soon as ctx is done, even from a pipe that has no
// writer. The caller must close the result.
func OpenText(ctx context.Context, path string, encoding Encoding) (*Text, error) {
	text := &Text{encoding: encoding, release: func() {}}
	done := make(chan error)
	go func() {
		select {
		case done <- text.open(ctx, path):
		case <-ctx.Done():
			text.Close()
		}
	}()
	select {
	case err := <-done:
		if err != nil {
			text.Close()
			return nil, unwrapPathError(err)
		}
		return text, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *Text) open(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	t.release = func() { file.Close() }
	defer context.AfterFunc(ctx, t.release)()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	t.content = io.NewSectionReader(file, 0, info.Size())
	if !info.Mode().IsRegular() {
		// A stream is spooled to disk, so that it can be read again and an unbounded stream uses constant memory.
		defer file.Close()
		spool, err := NewTempFile()
		if err != nil {
			return fmt.Errorf("cannot create a temporary file for the stream: %v", err)
		}
		t.release = spool.Discard
		size, err := io.Copy(spool, io.LimitReader(file, domain.MaxFileBytes+1))
		if err != nil {
			return err
		}
		t.content = io.NewSectionReader(spool, 0, size)
	}
	return t.validate()
}

// validate checks the size, the file type and the encoding, and sets LineCount.
func (t *Text) validate() error {
	if t.content.Size() > domain.MaxFileBytes {
		return domain.ErrFileTooLarge
	}
	firstBytes, err := io.ReadAll(io.NewSectionReader(t.content, 0, 4))
	if err != nil {
		return err
	}
	signature := string(firstBytes)
	if signature == "PK\x03\x04" || signature == "\xd0\xcf\x11\xe0" {
		return domain.NewValidationError("this is a workbook or archive (such as .xlsx), not text; %s", saveAsUTF8)
	}
	hasUTF16BOM := strings.HasPrefix(signature, "\xff\xfe") || strings.HasPrefix(signature, "\xfe\xff")
	hasUTF8BOM := strings.HasPrefix(signature, utf8BOM)
	isUTF8, hasBOM := hasUTF8BOM || t.encoding == Encoding{} && !hasUTF16BOM, hasUTF8BOM || hasUTF16BOM
	scanner := bufio.NewScanner(t.NewReader())
	scanner.Split(scanRuneChunks)
	t.LineCount = 1
	for scanner.Scan() {
		chunk := scanner.Bytes()
		if validateLine(chunk, t.LineCount, isUTF8, hasBOM) == nil {
			t.LineCount += bytes.Count(chunk, []byte("\n"))
			continue
		}
		for line := range bytes.Lines(chunk) { // to find the number of the invalid line
			if err := validateLine(line, t.LineCount, isUTF8, hasBOM); err != nil {
				return err
			}
			t.LineCount++
		}
	}
	return scanner.Err()
}

// scanRuneChunks is a bufio.SplitFunc that yields all of data, except an incomplete rune that more input may complete.
func scanRuneChunks(data []byte, atEOF bool) (advance int, chunk []byte, err error) {
	advance = len(data)
	for index := max(0, len(data)-utf8.UTFMax); index < advance && !atEOF; index++ {
		if !utf8.FullRune(data[index:]) {
			advance = index
		}
	}
	if advance == 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
}

// NewReader returns the text from its start, as UTF-8 with every line ending converted to \n.
func (t *Text) NewReader() io.Reader {
	rawReader := bufio.NewReaderSize(io.NewSectionReader(t.content, 0, t.content.Size()), 64<<10)
	// transform.Chain would fail with "short internal buffer" when the normalizer leaves part of a full buffer.
	return transform.NewReader(transform.NewReader(rawReader, t.encoding.newDecoder()), newlineNormalizer{})
}

// ReadAll returns the whole text as NewReader would.
func (t *Text) ReadAll() (string, error) {
	var content strings.Builder
	content.Grow(int(t.content.Size()))
	_, err := io.Copy(&content, t.NewReader())
	return content.String(), unwrapPathError(err)
}

// Close releases the file.
func (t *Text) Close() { t.release() }
