package console

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"heist/domain/text"
)

// A glyph is one grapheme cluster.
type glyph struct {
	styleCodes string // the SGR codes that precede it
	text       string
	width      int
}

// appendGlyphs appends the glyphs of styledText, which may contain SGR codes.
// Trailing SGR codes produce a glyph with empty text.
func appendGlyphs(glyphs []glyph, styledText string) []glyph {
	for styledText != "" {
		remainingText := trimStyleCodes(styledText)
		g := glyph{styleCodes: styledText[:len(styledText)-len(remainingText)]}
		g.text, styledText, g.width = cutFirstCluster(remainingText)
		glyphs = append(glyphs, g)
	}
	return glyphs
}

// trimStyleCodes removes the SGR codes at the start of styledText.
func trimStyleCodes(styledText string) string {
	for {
		parameters, isSequence := strings.CutPrefix(styledText, "\x1b[")
		if !isSequence {
			return styledText
		}
		remainingText, isStyle := strings.CutPrefix(strings.TrimLeft(parameters, "0123456789;:"), "m")
		if !isStyle {
			return styledText
		}
		styledText = remainingText
	}
}

func cutFirstCluster(s string) (cluster, remainingText string, width int) {
	if len(s) > 1 && ' ' <= s[0] && s[0] <= '~' && s[1] < utf8.RuneSelf { // ASCII needs no Unicode tables
		return s[:1], s[1:], 1
	}
	cluster, remainingText, width, _ = uniseg.FirstGraphemeClusterInString(s, -1)
	return cluster, remainingText, width
}

// findGlyphIndex returns the index of the glyph that contains rune number runeIndex, or else len(glyphs).
func findGlyphIndex(glyphs []glyph, runeIndex int) int {
	for i, g := range glyphs {
		if runeIndex -= utf8.RuneCountInString(g.text); runeIndex < 0 {
			return i
		}
	}
	return len(glyphs)
}

// makePrintable returns g, or a question mark if g is a control character or is wider than terminalWidth.
func (g glyph) makePrintable(terminalWidth int) glyph {
	if g.width > terminalWidth || g.width == 0 && !text.IsPrintable(g.text) {
		g.text, g.width = "?", 1
	}
	return g
}

// wrapGlyphs splits glyphs into rows of width columns, as a terminal does. It returns at least one row.
func wrapGlyphs(glyphs []glyph, width int) (rows [][]glyph) {
	rowStart, usedWidth := 0, 0
	for i, g := range glyphs {
		glyphWidth := g.makePrintable(width).width
		if usedWidth += glyphWidth; usedWidth > width {
			rows = append(rows, glyphs[rowStart:i])
			rowStart, usedWidth = i, glyphWidth
		}
	}
	return append(rows, glyphs[rowStart:])
}

// formatGlyphs returns the text and SGR codes of glyphs, for a terminal of width columns.
func formatGlyphs(glyphs []glyph, width int) string {
	var formattedText strings.Builder
	for _, g := range glyphs {
		formattedText.WriteString(g.styleCodes)
		formattedText.WriteString(g.makePrintable(width).text)
	}
	return formattedText.String()
}

// findActiveStyle returns the SGR codes in effect after glyphs, or "" for the default style. initialStyle holds the
// codes in effect before glyphs.
func findActiveStyle(glyphs []glyph, initialStyle string) string {
	for _, g := range slices.Backward(glyphs) {
		if strings.HasSuffix(g.styleCodes, resetStyle) {
			return ""
		}
		if g.styleCodes != "" {
			return g.styleCodes
		}
	}
	return initialStyle
}
