package render

import (
	"strings"

	"github.com/rivo/uniseg"
)

// MeasureWidth returns the number of terminal columns that text occupies. SGR codes occupy none.
func MeasureWidth(text string) int {
	isASCII := true
	for i := range len(text) {
		if text[i] == '\x1b' {
			_, remainingText, _ := strings.Cut(text[i:], "m")
			return MeasureWidth(text[:i]) + MeasureWidth(remainingText)
		}
		isASCII = isASCII && text[i] < 0x80
	}
	if isASCII {
		return len(text)
	}
	// Latin letters are the most common case, and need no grapheme segmentation.
	const firstNonLatinRune, softHyphen = 0x250, '\u00ad'
	width := 0
	for _, r := range text {
		if r >= firstNonLatinRune || r == softHyphen {
			return uniseg.StringWidth(text)
		}
		width++
	}
	return width
}

// WrapText breaks text into lines of at most maxWidth columns, each with the first line's indent.
// A word is split only if it is wider than a line. If maxWidth is 0, text is not wrapped.
func WrapText(text string, maxWidth int) (lines []string) {
	if maxWidth <= 0 || MeasureWidth(text) <= maxWidth {
		return []string{text}
	}
	body := strings.TrimLeft(text, " ")
	indent := text[:min(len(text)-len(body), maxWidth/2)]
	bodyWidth := maxWidth - len(indent)
	line, lineWidth := "", 0
	endLine := func() { lines, line, lineWidth = append(lines, indent+strings.TrimRight(line, " ")), "", 0 }
	for word := range strings.SplitAfterSeq(body, " ") {
		wordWidth := MeasureWidth(strings.TrimSuffix(word, " "))
		if lineWidth+wordWidth > bodyWidth && lineWidth > 0 {
			if wordWidth == 0 {
				continue
			}
			endLine()
		}
		for wordWidth > bodyWidth {
			splitIndex := findSplitIndex(word, bodyWidth)
			if wordWidth = MeasureWidth(strings.TrimSuffix(word[splitIndex:], " ")); wordWidth == 0 {
				break
			}
			line, word = word[:splitIndex], word[splitIndex:]
			endLine()
		}
		line, lineWidth = line+word, lineWidth+MeasureWidth(word)
	}
	endLine()
	return lines
}

// findSplitIndex returns the length in bytes of the longest prefix of word that fits maxWidth.
// The prefix has at least one grapheme cluster.
func findSplitIndex(word string, maxWidth int) (index int) {
	for prefixWidth := 0; index < len(word); {
		if word[index] == '\x1b' {
			index += strings.IndexByte(word[index:]+"m", 'm') + 1
			continue
		}
		cluster, _, clusterWidth, _ := uniseg.FirstGraphemeClusterInString(word[index:], -1)
		if prefixWidth+clusterWidth > maxWidth && prefixWidth > 0 {
			break
		}
		prefixWidth, index = prefixWidth+clusterWidth, index+len(cluster)
	}
	return min(index, len(word))
}
