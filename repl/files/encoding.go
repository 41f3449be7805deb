package files

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"heist/domain"
	"heist/domain/text"
)

// An Encoding is the character encoding of a file that has no byte-order mark. A mark takes precedence, as it does
// in a browser. The zero value is UTF-8.
type Encoding struct{ encoding encoding.Encoding }

// CommonEncodings are the names that completion offers. ParseEncoding accepts more.
var CommonEncodings = []string{
	"utf-8", "utf-16le", "utf-16be", "windows-1250", "windows-1251", "windows-1252", "iso-8859-15", "macintosh",
	"shift_jis", "gbk", "big5", "euc-kr",
}

// ParseEncoding accepts the encoding labels of the WHATWG Encoding Standard.
func ParseEncoding(name string) (Encoding, error) {
	namedEncoding, err := htmlindex.Get(name)
	switch {
	case err != nil || namedEncoding == encoding.Replacement:
		return Encoding{}, domain.NewValidationError(
			"encoding must be a name such as windows-1252, macintosh, shift_jis or utf-16le, not %s",
			text.QuoteInput(name))
	case namedEncoding == unicode.UTF8:
		return Encoding{}, nil
	}
	return Encoding{namedEncoding}, nil
}

const (
	saveAsUTF8 = `save it as UTF-8 text (in Excel, "CSV UTF-8")`
	utf8BOM    = "\ufeff"
)

// newDecoder returns a transformer to UTF-8. UTF-8 input passes through unchanged, invalid bytes included.
func (e Encoding) newDecoder() transform.Transformer {
	if e.encoding == nil {
		return unicode.BOMOverride(transform.Nop)
	}
	return unicode.BOMOverride(e.encoding.NewDecoder())
}

// validateLine rejects a decoded line that was not valid text in its encoding. A decoder replaces invalid input with
// U+FFFD, so that rune is content only if the file isUTF8, which is not decoded. If the file hasBOM,
// --encoding has no effect.
func validateLine(line []byte, lineNumber int, isUTF8, hasBOM bool) error {
	switch {
	case bytes.Contains(line, []byte{0}):
		return domain.NewValidationError(
			"line %d has a NUL character, which is not text; remove it, add --encoding utf-16le for UTF-16, or %s",
			lineNumber, saveAsUTF8)
	case !utf8.Valid(line) && !hasBOM:
		return domain.NewValidationError(
			"line %d is not UTF-8; name its encoding, as in --encoding windows-1252, or %s", lineNumber, saveAsUTF8)
	case !utf8.Valid(line), !isUTF8 && bytes.Contains(line, []byte("\ufffd")):
		return domain.NewValidationError("line %d is not valid in its encoding; retype it, "+
			"name another --encoding if the file has no byte-order mark, or %s", lineNumber, saveAsUTF8)
	}
	return nil
}

// A newlineNormalizer converts CRLF and CR to LF. It also removes a byte-order mark at the start of a line, where
// two files were concatenated.
type newlineNormalizer struct{ transform.NopResetter }

func (newlineNormalizer) Transform(dst, src []byte, atEOF bool) (writtenCount, consumedCount int, err error) {
	if len(src) > len(dst) {
		src, err = src[:len(dst)], transform.ErrShortDst
	} else if !atEOF {
		err = transform.ErrShortSrc
	}
	if err != nil {
		// An incomplete sequence of CR, LF and a mark at the end of src is left for the next call.
		for _, lastByte := range slices.Backward([]byte("\r\n" + utf8BOM[:2])) {
			src = bytes.TrimSuffix(src, []byte{lastByte})
		}
	}
	output := dst[:0]
	for remaining, hasCR := src, true; hasCR; {
		var line []byte
		line, remaining, hasCR = bytes.Cut(remaining, []byte("\r"))
		output = append(output, line...)
		if hasCR && (len(remaining) == 0 || remaining[0] != '\n') {
			output = append(output, '\n')
		}
	}
	if bytes.Contains(output, []byte(utf8BOM)) { // ReplaceAll allocates even without a match
		return copy(dst, bytes.ReplaceAll(output, []byte("\n"+utf8BOM), []byte("\n"))), len(src), err
	}
	return len(output), len(src), err
}
