package csvio

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// EscapeFormula prefixes name with an apostrophe if a spreadsheet would interpret it as a formula, a number or a date.
func EscapeFormula(name string) string {
	if needsEscape(name) {
		return "'" + name
	}
	return name
}

// UnescapeFormula reverses EscapeFormula. It does not change a name such as 'Tis.
func UnescapeFormula(cell string) string {
	if name, isEscaped := strings.CutPrefix(cell, "'"); isEscaped && needsEscape(name) {
		return name
	}
	return cell
}

// needsEscape reports whether EscapeFormula must prefix name. It is part of the file format: a change alters how
// saved files are parsed. It skips leading apostrophes, so that a name with an escape prefix is escaped again.
func needsEscape(name string) bool {
	name = strings.TrimLeft(name, "'")
	if name == "" {
		return false
	}
	firstRune, _ := utf8.DecodeRuneInString(name)
	if strings.ContainsRune("=+-@#＝＋－＠", firstRune) || strings.EqualFold(name, "true") ||
		strings.EqualFold(name, "false") {
		return true
	}
	// Combined with digits, these letters form a number, a time or a date.
	letters, ok := appendASCIILetters(make([]byte, 0, len("september")), name)
	if !ok || !strings.ContainsFunc(name, isDigit) {
		return false
	}
	switch string(letters) {
	case "", "e", "am", "pm":
		return true
	case "t", "tz": // as in 2024-01-02T03:04:05Z
		return isDigit(firstRune) && strings.Contains(name, ":")
	}
	for month := time.January; month <= time.December && len(letters) >= 3; month++ {
		if name := month.String(); strings.EqualFold(name[:min(len(name), len(letters))], string(letters)) {
			return true
		}
	}
	return false
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// appendASCIILetters appends the letters of text to buffer in lower case, without allocating. It fails if they exceed
// the buffer's capacity or are not all in a to z.
func appendASCIILetters(buffer []byte, text string) (letters []byte, ok bool) {
	for _, r := range text {
		switch lowerRune := r | ' '; {
		case 'a' <= lowerRune && lowerRune <= 'z':
			if len(buffer) == cap(buffer) {
				return nil, false
			}
			buffer = append(buffer, byte(lowerRune))
		case r >= utf8.RuneSelf && unicode.IsLetter(r), isAccent(r) && len(buffer) > 0:
			return nil, false
		}
	}
	return buffer, true
}

func isAccent(r rune) bool { return '\u0300' <= r && r <= '\u036f' }
