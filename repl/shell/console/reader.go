package console

import (
	"bufio"
	"context"
	"errors"
	"io"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"heist/domain"
)

// A cancelableReader lets a caller cancel its wait for a blocked read. The read continues in the background,
// and the next caller receives its bytes.
type cancelableReader struct {
	input         io.Reader
	buffer        []byte
	unreadBytes   []byte
	pendingResult chan readResult // not nil during a read
}

type readResult struct {
	byteCount int
	err       error
}

var errReadTimeout = errors.New("timed out waiting for input")

// peekByte waits for the next byte without consuming it. It returns errReadTimeout if timeout,
// which may be nil, fires first.
func (r *cancelableReader) peekByte(ctx context.Context, timeout <-chan time.Time) (byte, error) {
	for len(r.unreadBytes) == 0 {
		if r.pendingResult == nil {
			pendingResult := make(chan readResult, 1)
			r.pendingResult = pendingResult
			go func() {
				byteCount, err := r.input.Read(r.buffer)
				pendingResult <- readResult{byteCount, err}
			}()
		}
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-timeout:
			return 0, errReadTimeout
		case result := <-r.pendingResult:
			r.pendingResult, r.unreadBytes = nil, r.buffer[:result.byteCount]
			if result.byteCount == 0 && result.err != nil {
				return 0, result.err
			}
		}
	}
	return r.unreadBytes[0], nil
}

// skipByte consumes the byte that peekByte returned.
func (r *cancelableReader) skipByte() { r.unreadBytes = r.unreadBytes[1:] }

// A plainReader reads lines that end in LF, CRLF or CR. It never waits for input beyond the line that it
// returns, because the writer may be waiting for a response.
type plainReader struct {
	reader        cancelableReader
	ctx           context.Context // the context of the current readLine call
	decodedReader *bufio.Reader   // nil before the first byte
	line          []byte
	isAfterCR     bool
}

func (r *plainReader) readLine(ctx context.Context) (string, error) {
	r.ctx, r.line = ctx, r.line[:0]
	if r.decodedReader == nil {
		firstByte, err := r.reader.peekByte(ctx, nil)
		if err != nil {
			return "", err
		}
		var input io.Reader = r
		// BOMOverride waits for three bytes, which a short first line would not supply.
		if canStartBOM := firstByte == 0xef || firstByte >= 0xfe; canStartBOM {
			input = transform.NewReader(input, unicode.BOMOverride(encoding.Nop.NewDecoder()))
		}
		r.decodedReader = bufio.NewReader(input)
	}
	for len(r.line) <= domain.MaxLineBytes {
		c, err := r.decodedReader.ReadByte()
		if err == io.EOF && len(r.line) > 0 {
			return string(r.line), nil
		}
		if err != nil {
			return "", err
		}
		isEndOfCRLF := c == '\n' && r.isAfterCR
		switch r.isAfterCR = c == '\r'; {
		case isEndOfCRLF:
		case c == '\r' || c == '\n':
			return string(r.line), nil
		default:
			r.line = append(r.line, c)
		}
	}
	return "", domain.ErrLineTooLong
}

// Read returns undecoded input, or the error of r.ctx.
func (r *plainReader) Read(p []byte) (int, error) {
	_, err := r.reader.peekByte(r.ctx, nil)
	byteCount := copy(p, r.reader.unreadBytes)
	r.reader.unreadBytes = r.reader.unreadBytes[byteCount:]
	return byteCount, err
}
