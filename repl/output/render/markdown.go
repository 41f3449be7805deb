package render

import (
	"cmp"
	"regexp"
	"strings"
)

// WriteMarkdown renders source, which may contain headings, paragraphs, lists, tables and code blocks.
func (w *Writer) WriteMarkdown(source string) {
	linkPattern := regexp.MustCompile(`\[([^\]]+)\]\([^)]+\)`)
	source = linkPattern.ReplaceAllString(strings.NewReplacer("**", "", "\r", "").Replace(source), "$1")
	listMarkerPattern := regexp.MustCompile(`(?m)^(-|\d+\.) `)
	for i, block := range strings.Split(strings.TrimSpace(source), "\n\n") {
		if i > 0 {
			w.WriteNewline()
		}
		switch {
		case strings.HasPrefix(block, "#"):
			w.WriteParagraph(Bold, strings.TrimLeft(block, "# "))
		case strings.HasPrefix(block, "|"):
			w.writeMarkdownTable(strings.Split(block, "\n"))
		case strings.HasPrefix(block, "```"):
			for line := range strings.SplitSeq(block, "\n") {
				if !strings.HasPrefix(line, "```") {
					w.WriteLinef("  %s", line)
				}
			}
		default:
			markers := append([]string{""}, listMarkerPattern.FindAllString(block, -1)...)
			for itemIndex, item := range listMarkerPattern.Split(block, -1) {
				w.writeListItem(markers[itemIndex], strings.Join(strings.Fields(item), " "))
			}
		}
	}
}

// writeListItem writes text after marker with a hanging indent, wrapped to w.Width or else to 80 columns.
func (w *Writer) writeListItem(marker, text string) {
	if text == "" {
		return
	}
	for _, line := range WrapText(text, max(1, cmp.Or(w.Width, 80)-len(marker))) {
		w.WriteStrings(marker, line, "\n")
		marker = strings.Repeat(" ", len(marker))
	}
}

func (w *Writer) writeMarkdownTable(lines []string) {
	splitCells := func(line string) []string { return strings.Split(strings.Trim(line, "| "), " | ") }
	var columns []Column
	for _, title := range splitCells(lines[0]) {
		columns = append(columns, Column{Title: title, Kind: WrappingColumn})
	}
	table := NewTable(w, columns)
	for _, line := range lines[2:] {
		table.AddRow(splitCells(line)...)
	}
	table.Close()
}
