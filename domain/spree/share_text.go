package spree

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// escapeField encodes value with characters that chat clients and shells do not alter. A space becomes +, and each
// byte of any other unsafe character becomes = and two hex digits.
func escapeField(value string) string {
	var builder strings.Builder
	var previousRune rune // 0 after an escape sequence, to which a combining mark must not attach
	for _, r := range value {
		switch {
		case r == ' ':
			builder.WriteByte('+')
		case r == '-' && previousRune != '-',
			isVisibleAlphanumeric(r) && isCaseStable(r) && (!unicode.IsMark(r) || previousRune != 0):
			builder.WriteRune(r)
		default:
			for _, b := range []byte(string(r)) {
				fmt.Fprintf(&builder, "=%02x", b)
			}
			r = 0
		}
		previousRune = r
	}
	return builder.String()
}

// isVisibleAlphanumeric reports whether r is a visible letter, digit or mark of any script.
func isVisibleAlphanumeric(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) &&
		!isFormatRune(r) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}

// isCaseStable reports whether r has the same share key after case conversion. It is false for a few characters, such
// as the dotless i.
func isCaseStable(r rune) bool {
	key, upper, lower := computeShareKey(string(r)), unicode.ToUpper(r), unicode.ToLower(r)
	return unicode.IsMark(r) == unicode.IsMark(upper) &&
		key == computeShareKey(string(upper)) && key == computeShareKey(string(lower))
}

// unescapeField is the inverse of escapeField. It keeps an invalid escape sequence, which the checksum then detects.
func unescapeField(escapedField string) string {
	segments := strings.Split(strings.ReplaceAll(escapedField, "+", " "), "=")
	for i := 1; i < len(segments); i++ {
		if decoded, err := hex.DecodeString(segments[i][:min(2, len(segments[i]))]); err == nil && len(decoded) == 1 {
			segments[i] = string(decoded) + segments[i][2:]
		} else {
			segments[i] = "=" + segments[i]
		}
	}
	return strings.Join(segments, "")
}

// stripFormatting converts every dash in message to a hyphen, and removes the characters that are invalid in a share
// line: spaces, line breaks, quotes, markup and invisible characters.
func stripFormatting(message string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case isVisibleAlphanumeric(r), strings.ContainsRune(fieldSeparator+"+=", r):
			return r
		case unicode.Is(unicode.Dash, r):
			return '-'
		}
		return -1
	}, message)
}

// computeShareKey normalizes a player's name for the checksum and the move mask of a share line. It is part of the
// line's format, so it must never change, and must not call package text, whose folding may change. Unicode
// guarantees that the case folding and normalization of an assigned character are stable.
func computeShareKey(name string) string {
	simplifiedName := strings.Map(func(r rune) rune {
		switch {
		case isFormatRune(r):
			return -1
		case strings.ContainsRune("‘’ʼ", r):
			return '\''
		case strings.ContainsRune("“”", r):
			return '"'
		}
		return r
	}, name)
	foldedName := norm.NFC.String(cases.Fold().String(norm.NFD.String(simplifiedName)))
	return strings.Join(strings.Fields(foldedName), " ")
}

// formatRuneRanges lists the format characters and variation selectors of Unicode 17. Unicode does not guarantee that
// those classes are stable, so the tables of package unicode cannot be used.
var formatRuneRanges = [][2]rune{
	{0xAD, 0xAD}, {0x600, 0x605}, {0x61C, 0x61C}, {0x6DD, 0x6DD}, {0x70F, 0x70F}, {0x890, 0x891}, {0x8E2, 0x8E2},
	{0x180B, 0x180F}, {0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x2064}, {0x2066, 0x206F}, {0xFE00, 0xFE0F},
	{0xFEFF, 0xFEFF}, {0xFFF9, 0xFFFB}, {0x110BD, 0x110BD}, {0x110CD, 0x110CD}, {0x13430, 0x1343F},
	{0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0001, 0xE0001}, {0xE0020, 0xE007F}, {0xE0100, 0xE01EF},
}

func isFormatRune(r rune) bool {
	return slices.ContainsFunc(formatRuneRanges, func(bounds [2]rune) bool { return bounds[0] <= r && r <= bounds[1] })
}
