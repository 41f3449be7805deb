package lexer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner holds a line and the results of its lookaheads, so that no part of the line is searched twice.
type scanner struct {
	line         string
	contentStart cachedSearch // the next character that is neither white space nor a semicolon
	finalQuote   [len(quotePairs)]cachedSearch
	listQuote    [len(quotePairs)]cachedSearch // a closing quote followed by a comma
}

// A cachedSearch records that no offset in [start, end) matched.
type cachedSearch struct{ start, end int }

// findOffset returns the first offset in line, at or after start, that satisfies isMatch, or else len(line).
func (c *cachedSearch) findOffset(line string, start int, isMatch func(offset int) bool) int {
	if start < c.start || start > c.end {
		c.start, c.end = start, start
	}
	for c.end < len(line) && !isMatch(c.end) {
		_, size := utf8.DecodeRuneInString(line[c.end:])
		c.end += size
	}
	return c.end
}

// isLineEnd reports whether only semicolons, white space and a comment follow offset.
func (s *scanner) isLineEnd(offset int) bool {
	contentOffset := s.contentStart.findOffset(s.line, offset, func(i int) bool {
		return s.line[i] != ';' && !isTokenEnd(s.line[i:])
	})
	if contentOffset == len(s.line) {
		return true
	}
	previousRune, _ := utf8.DecodeLastRuneInString(s.line[offset:contentOffset])
	return unicode.IsSpace(previousRune) && isTokenEnd(strings.TrimLeft(s.line[contentOffset:], "#"))
}

// isTokenEnd reports whether rest is empty or starts with white space.
func isTokenEnd(rest string) bool {
	nextRune, _ := utf8.DecodeRuneInString(rest)
	return rest == "" || unicode.IsSpace(nextRune)
}

// scanToken returns the token that starts at offset.
func (s *scanner) scanToken(offset int) Token {
	rawText := s.line[offset:]
	if end := strings.IndexFunc(rawText, unicode.IsSpace); end >= 0 {
		rawText = rawText[:end]
	}
	if trimmedText := strings.TrimRight(rawText, ";"); trimmedText != "" && s.isLineEnd(offset+len(trimmedText)) {
		rawText = trimmedText
	}
	token := Token{Text: restoreDashes(rawText), Raw: rawText, Offset: offset}
	valueStart := 0
	if token.IsFlag() {
		valueStart = strings.IndexByte(rawText, '=') + 1
	}
	for pairIndex, pair := range quotePairs {
		if !strings.HasPrefix(rawText[valueStart:], pair.opening) {
			continue
		}
		textStart := offset + valueStart + len(pair.opening)
		textEnd, tokenEnd := s.findClosingQuote(textStart, pairIndex)
		if token.Unclosed = textEnd == len(s.line); !token.Unclosed {
			token.Text = restoreDashes(rawText[:valueStart]) + s.line[textStart:textEnd]
			token.Raw, token.Quoted = s.line[offset:tokenEnd], valueStart == 0
		}
	}
	return token
}

// findClosingQuote searches from offset start for the closing quote of quotePairs[pairIndex], and returns its offset
// and the end offset of its token. quoteOffset is len(s.line) if the quote is unmatched. In a list such as "Ada", "Bo"
// a token includes its comma.
func (s *scanner) findClosingQuote(start, pairIndex int) (quoteOffset, tokenEnd int) {
	pair := quotePairs[pairIndex]
	listSuffix := pair.closing + ","
	startsQuotedItem := func(rest string) bool {
		return strings.HasPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), pair.opening)
	}
	finalOffset := s.finalQuote[pairIndex].findOffset(s.line, start, func(i int) bool {
		rest, isQuote := strings.CutPrefix(s.line[i:], pair.closing)
		return isQuote && (isTokenEnd(rest) || rest[0] == ';' && s.isLineEnd(i+len(pair.closing)))
	})
	listOffset := s.listQuote[pairIndex].findOffset(s.line, start, func(i int) bool {
		rest, isQuote := strings.CutPrefix(s.line[i:], listSuffix)
		return isQuote && (isTokenEnd(rest) || startsQuotedItem(rest))
	})
	if listEnd := listOffset + len(listSuffix); listOffset < finalOffset &&
		(finalOffset == len(s.line) || startsQuotedItem(s.line[listEnd:])) {
		return listOffset, listEnd
	}
	return finalOffset, finalOffset + len(pair.closing)
}

// Dashes are the hyphen and the characters that a word processor substitutes for one or two hyphens.
const Dashes = "-‐‑–—―−"

// restoreDashes returns text with -- substituted for a typographic dash that precedes a flag name.
func restoreDashes(text string) string {
	name := strings.TrimLeft(text, Dashes)
	dashes := text[:len(text)-len(name)]
	if strings.Trim(dashes, "-") != "" && name != "" && 'a' <= name[0] && name[0] <= 'z' {
		return "--" + name
	}
	return text
}
