package files

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
)

// IsCodeFence reports whether line opens or closes a Markdown code block.
func IsCodeFence(line string) bool {
	line = strings.TrimSpace(line)
	return (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && !strings.ContainsAny(line, ",;:|\t")
}

// IsJSON reports whether filePrefix starts with a JSON object or array that ends its line or is longer than
// domain.MaxLineBytes.
func IsJSON(filePrefix string) bool {
	filePrefix = strings.TrimSpace(filePrefix)
	if !strings.HasPrefix(filePrefix, "{") && !strings.HasPrefix(filePrefix, "[") {
		return false
	}
	decoder := jsontext.NewDecoder(strings.NewReader(filePrefix),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	value, err := decoder.ReadValue()
	if err != nil {
		return errors.Is(err, io.ErrUnexpectedEOF) && len(filePrefix) > domain.MaxLineBytes
	}
	trailingText := filePrefix[decoder.InputOffset():]
	return slices.Contains(value, '"') && (trailingText == "" || trailingText[0] == '\n') // "[2024]" is a title
}

// SkippedLines counts the lines of text that a reader skipped in one part of a file.
type SkippedLines struct {
	Count    int
	lastLine string
}

// Add increments Count, and records line as the last skipped line.
func (s *SkippedLines) Add(line string) {
	s.Count++
	s.lastLine = strings.TrimSpace(line)
}

// FormatNotes returns one note that the lines were skipped at location, or nil if there were none.
func (s SkippedLines) FormatNotes(location string) []string {
	if s.Count == 0 {
		return nil
	}
	excerpt := text.QuoteInput(s.lastLine)
	if s.Count > 1 {
		excerpt = "... " + excerpt
	}
	return []string{fmt.Sprintf("skipped %s %s: %s", text.FormatCount(s.Count, "line"), location, excerpt)}
}
