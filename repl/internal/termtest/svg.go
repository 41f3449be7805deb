package termtest

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"
)

// The dimensions of the image, in pixels.
const (
	cellWidth, cellHeight = 9, 20
	fontSize, baseline    = 15, 15
	margin                = 16
)

const backgroundColor, textColor, boldColor, dimColor = "#1b1e28", "#c9d1d9", "#ffffff", "#8b949e"

var colorsBySGR = map[string]string{
	"31": "#ff7b72", "32": "#7ee787", "33": "#e3b341", "34": "#79c0ff", "35": "#d2a8ff", "36": "#56d4dd",
}

func (s Style) getFillColor() string {
	switch {
	case s.Color != "":
		return colorsBySGR[s.Color]
	case s.IsBold:
		return boldColor
	case s.IsDim:
		return dimColor
	}
	return textColor
}

// FormatSVG returns an image of the visible rows that are not empty, and the cursor. title is its accessible name.
// Each word is positioned separately and bars are rectangles, so that alignment does not depend on the font.
func (s *Screen) FormatSVG(title string) string {
	rowCount := strings.Count(s.FormatVisibleText(), "\n") + 1
	width, height := s.Width*cellWidth+2*margin, rowCount*cellHeight+2*margin
	var image strings.Builder
	fmt.Fprintf(&image, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`+
		` role="img" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="%d">`+"\n",
		width, height, fontSize)
	fmt.Fprintf(&image, "<title>%s</title>\n", html.EscapeString(title))
	fmt.Fprintf(&image, `<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", backgroundColor)
	for rowIndex, cells := range s.GetVisibleCells()[:rowCount] {
		for start, end := 0, 0; start < len(cells); start = end {
			var word strings.Builder
			for end = start; end < len(cells) && cells[end].Text != " " &&
				cells[end].Style == cells[start].Style; end++ {
				word.WriteString(cells[end].Text)
			}
			if end == start {
				end++
				continue
			}
			x, y := margin+start*cellWidth, margin+rowIndex*cellHeight
			image.WriteString(formatSVGWord(word.String(), cells[start].Style, x, y))
		}
		image.WriteString("\n")
	}
	cursorRow, cursorColumn := s.GetCursor()
	fmt.Fprintf(&image, `<rect x="%d" y="%d" width="2" height="%d" fill="%s"/>`+"\n</svg>\n",
		margin+cursorColumn*cellWidth, margin+cursorRow*cellHeight, cellHeight, boldColor)
	return image.String()
}

// formatSVGWord returns the element for word, whose first cell has its top left corner at x, y.
func formatSVGWord(word string, style Style, x, y int) string {
	const fullBlock, leftBlocks = '█', "█▉▊▋▌▍▎▏" // consecutive code points, from 8 eighths to 1
	if strings.Trim(word, leftBlocks) == "" {
		widthInEighths := 0
		for _, block := range word {
			widthInEighths += 8 - int(block-fullBlock)
		}
		return fmt.Sprintf(`<rect x="%d" y="%d" width="%g" height="%d" fill="%s"/>`,
			x, y+2, float64(widthInEighths*cellWidth)/8, cellHeight-4, style.getFillColor())
	}
	weight := ""
	if style.IsBold {
		weight = ` font-weight="bold"`
	}
	return fmt.Sprintf(`<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`, x, y+baseline,
		utf8.RuneCountInString(word)*cellWidth, style.getFillColor(), weight, html.EscapeString(word))
}
