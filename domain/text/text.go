// Package text normalizes and compares names, and formats text so that it is safe to print.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// IsControl reports whether a terminal would interpret r instead of displaying it. That includes line separators and
// bidirectional overrides.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || '\u2028' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// IsPrintable reports whether text is valid UTF-8 without control characters.
func IsPrintable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, IsControl)
}

// EscapeControls escapes control characters and invalid bytes, as in \x1b.
func EscapeControls(text string) string {
	if IsPrintable(text) {
		return text
	}
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case IsPrintable(text[:size]):
			escaped.WriteRune(r)
		case size == 1:
			fmt.Fprintf(&escaped, `\x%02x`, text[0])
		default:
			fmt.Fprintf(&escaped, `\u%04x`, r)
		}
		text = text[size:]
	}
	return escaped.String()
}

// TruncateInput escapes text and truncates it for use in a message.
func TruncateInput(text string) string {
	const maxRuneCount = 40
	if prefix := fmt.Sprintf("%.*s", maxRuneCount, text); len(prefix) < len(text) {
		return EscapeControls(prefix) + "..."
	}
	return EscapeControls(text)
}

// QuoteInput returns text escaped, truncated and in double quotes.
func QuoteInput[S ~string](text S) string { return `"` + TruncateInput(string(text)) + `"` }

// ToStrings converts items to plain strings.
func ToStrings[S ~string](items []S) []string {
	itemStrings := make([]string, len(items))
	for i, item := range items {
		itemStrings[i] = string(item)
	}
	return itemStrings
}

// JoinSeries joins items with commas and conjunction, as in "a, b or c".
func JoinSeries[S ~string](items []S, conjunction string) string {
	itemStrings := ToStrings(items)
	lastIndex := len(itemStrings) - 1
	if lastIndex < 1 {
		return strings.Join(itemStrings, "")
	}
	return strings.Join(itemStrings[:lastIndex], ", ") + " " + conjunction + " " + itemStrings[lastIndex]
}

// FormatCount formats n with noun: "1 member", "1,200 members".
func FormatCount[N ~int | ~int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return FormatInteger(n) + " " + noun
}

// FormatInteger formats n with thousands separators.
func FormatInteger[N ~int | ~int64](n N) string {
	if -1000 < n && n < 1000 {
		return strconv.Itoa(int(n))
	}
	return humanize.Comma(int64(n))
}

// JoinTruncatedItems joins the first ten items with commas and "and", and counts the rest.
func JoinTruncatedItems[S ~string](items []S) string {
	const maxItems = 10
	if len(items) > maxItems {
		items = append(items[:maxItems:maxItems], S(FormatInteger(len(items)-maxItems)+" more"))
	}
	return JoinSeries(items, "and")
}

// CapitalizeFirstLetter converts the first letter of phrase, which must be ASCII, to upper case.
func CapitalizeFirstLetter(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }
