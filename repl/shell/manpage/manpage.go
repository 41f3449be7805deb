// Package manpage generates the heist(6) manual page from the command declarations.
package manpage

import (
	_ "embed" // for the go:embed directive
	"fmt"
	"io"
	"strings"
	"text/template"
	"unicode"

	"heist/repl/shell"
)

//go:embed heist.6.tmpl
var pageTemplate string

// Write writes the roff source of the page to w. The output depends only on engine's declarations and version.
func Write(w io.Writer, engine *shell.Shell, version string) error {
	functions := template.FuncMap{"escape": escapeText, "prose": formatParagraph}
	page, err := template.New("heist.6").Funcs(functions).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Version": version,
		"Options": engine.DescribeOptions(),
		"Groups":  engine.ListGroups(),
	})
}

// roffEscapes are the ASCII characters that roff would interpret or replace with typographic ones.
var roffEscapes = map[rune]string{
	'\\': `\e`, '-': `\-`, '\'': `\(aq`, '"': `\(dq`, '`': `\(ga`, '~': `\(ti`, '^': `\(ha`,
}

// escapeText returns the roff source that prints line literally.
func escapeText(line string) string {
	var source strings.Builder
	if strings.HasPrefix(line, ".") { // a leading dot would start a roff request
		source.WriteString(`\&`)
	}
	for _, r := range line {
		if escape, ok := roffEscapes[r]; ok {
			source.WriteString(escape)
		} else if r > unicode.MaxASCII {
			fmt.Fprintf(&source, `\[u%04X]`, r)
		} else {
			source.WriteRune(r)
		}
	}
	return source.String()
}

// formatParagraph returns the roff source of paragraph, escaped by escapeText, with spans in backquotes set in bold.
func formatParagraph(paragraph string) string {
	spans := strings.Split(paragraph, "`")
	for i, span := range spans {
		spans[i] = escapeText(span)
		if i%2 == 1 {
			spans[i] = `\fB` + spans[i] + `\fR`
		}
	}
	return strings.Join(spans, "")
}
