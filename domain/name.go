// Package domain holds the types that the games share: names, number parsing, odds, seeds and
// validation errors. Like its subpackages, it has no I/O, clock or global randomness.
package domain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"heist/domain/text"
)

// A Game identifies a game in commands and records.
type Game string

// MaxNameLength is the maximum number of runes in a Name.
const MaxNameLength = 100

// A Name identifies a person, a team or a rolodex, and is stored as it was entered.
type Name string

// ParseName trims input and checks that it is printable.
func ParseName(input string) (Name, error) {
	input = strings.TrimFunc(input, isPadding)
	switch {
	case text.IsBlank(input) && text.IsPrintable(input):
		return "", NewValidationError("a name cannot be blank")
	case utf8.RuneCountInString(input) > MaxNameLength:
		return "", NewValidationError("name %s is over the limit of %d characters",
			text.QuoteInput(input), MaxNameLength)
	case !utf8.ValidString(input):
		return "", NewValidationError("name %s is not UTF-8 text", text.QuoteInput(input))
	case !text.IsPrintable(input):
		return "", NewValidationError("name %s has a control character; use printable text only",
			text.QuoteInput(input))
	}
	return Name(input), nil
}

// isPadding reports whether r is white space, including the zero-width spaces that pasted text may contain.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
}

// ComputeKey returns a key that is equal for equivalent names: the search key of n, followed by "\x02" and the folded
// name if n has accents, so that one index serves both exact lookups and searches that ignore accents.
func (n Name) ComputeKey() string {
	foldedName := text.Fold(string(n))
	if searchKey := text.RemoveAccents(foldedName); searchKey != foldedName {
		return searchKey + "\x02" + foldedName
	}
	return foldedName
}

// ParseChoice returns the option that input names, in any letter case.
func ParseChoice[S ~string](field, input string, options []S) (S, error) {
	if index := slices.Index(options, S(text.Fold(input))); index >= 0 {
		return options[index], nil
	}
	return "", NewValidationError("%s must be %s, not %s",
		field, text.JoinSeries(options, "or"), text.QuoteInput(input))
}

// FormatQuoted returns n in double quotes, without truncating it.
func (n Name) FormatQuoted() string { return `"` + string(n) + `"` }
