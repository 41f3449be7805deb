// Package coursefile reads and writes the text format of a Balloon Hunt course.
package coursefile

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"heist/domain"
	"heist/domain/hunt"
	"heist/domain/text"
	"heist/repl/files"
)

const formatHint = "each line must be Color:Value:description, as in Red:4:A nice park"

// Parse parses lines of Color:Value:description, which end in \n. The notes
// describe the skipped lines.
func Parse(content string) (course hunt.Course, notes []string, err error) {
	if files.IsJSON(content) {
		return nil, nil, domain.NewValidationError("this is JSON, not a course: %s", formatHint)
	}
	var titleLines files.SkippedLines
	// The lines are counted first, so that a file over the limit is rejected before any allocation.
	balloonCount := 0
	for _, line := range scanLines(content) {
		if balloonCount == 0 && len(line) <= domain.MaxLineBytes && !resemblesBalloon(line) {
			titleLines.Add(line)
		} else {
			balloonCount++
		}
		if max(balloonCount, titleLines.Count) > domain.MaxRecords {
			return nil, nil, domain.ErrTooManyRecords
		}
	}
	var lineErrors domain.LineErrors
	course = make(hunt.Course, 0, balloonCount)
	visitedCount := 0
	for lineNumber, line := range scanLines(content) {
		if visitedCount++; visitedCount <= titleLines.Count {
			continue
		}
		if balloon, err := parseBalloon(line); err == nil {
			course = append(course, balloon)
		} else if lineErrors.Add(lineNumber, err); lineErrors.IsFull() {
			break
		}
	}
	if err := lineErrors.Err(); err != nil {
		return nil, nil, err
	}
	if len(course) == 0 {
		return nil, nil, domain.NewValidationError("no balloons: %s", formatHint)
	}
	return course, titleLines.FormatNotes("above the first balloon"), nil
}

// scanLines yields each line of content with its number, except blank lines and code fences.
func scanLines(content string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		lineNumber := 0
		for line := range strings.Lines(content) {
			lineNumber++
			if len(line) <= domain.MaxLineBytes+len("\n") { // a longer line is rejected by parseBalloon
				line = removeCellSyntax(line)
			}
			if line != "" && !files.IsCodeFence(line) && !yield(lineNumber, line) {
				return
			}
		}
	}
}

// removeCellSyntax removes the trailing empty cells and enclosing quotes that a spreadsheet adds when it saves line
// as one cell. It returns "" for a row of empty cells.
func removeCellSyntax(line string) string {
	line = strings.TrimSpace(line)
	if strings.Trim(line, ":,;\" \t") == "" {
		return ""
	}
	cell := strings.TrimRight(line, ",;")
	if cell[0] == '"' {
		reader := csv.NewReader(strings.NewReader(cell))
		reader.Comma = ':'
		if fields, err := reader.Read(); err == nil {
			return strings.Join(fields, ":")
		}
	}
	if len(line)-len(cell) > 1 { // one comma may be part of the description
		return cell
	}
	return line
}

// resemblesBalloon reports whether line has a color or a value in the expected position, which distinguishes a
// balloon, even an invalid one, from a title.
func resemblesBalloon(line string) bool {
	afterWord := strings.TrimLeftFunc(line, unicode.IsLetter)
	if _, err := hunt.ParseColor(line[:len(line)-len(afterWord)]); err == nil {
		afterColor := strings.TrimLeft(afterWord, " \t,;|")
		isYear := hasLeadingDigits(afterColor, 4)
		if strings.HasPrefix(afterColor, ":") || domain.ResemblesNumber(afterColor) && !isYear {
			return true
		}
	}
	fields := strings.SplitN(line, ":", 3)
	switch len(fields) {
	case 2:
		return domain.ResemblesNumber(fields[1]) && !strings.Contains(line, " ")
	case 3:
		return (fields[1] == "" || domain.ResemblesNumber(fields[1])) && !isTimeSuffix(fields[2])
	}
	return false
}

func hasLeadingDigits(text string, digitCount int) bool {
	return len(text)-len(strings.TrimLeft(text, "0123456789")) == digitCount
}

// isTimeSuffix reports whether content is the end of a time of day, such as "30 pm" in "10:30 pm".
func isTimeSuffix(content string) bool {
	return hasLeadingDigits(content, 2) && utf8.RuneCountInString(text.ExtractLetters(content)) <= len("UTC")
}

func parseBalloon(line string) (balloon hunt.Balloon, err error) {
	if len(line) > domain.MaxLineBytes {
		return hunt.Balloon{}, domain.ErrLineTooLong
	}
	color, afterColor, _ := strings.Cut(line, ":")
	value, description, ok := strings.Cut(afterColor, ":")
	if !ok {
		return hunt.Balloon{},
			domain.NewValidationError("a balloon must be Color:Value:description, not %s", text.QuoteInput(line))
	}
	if balloon.Color, err = hunt.ParseColor(strings.TrimSpace(color)); err != nil {
		return hunt.Balloon{}, err
	}
	if balloon.Value, err = hunt.ParsePoints(value); err != nil {
		return hunt.Balloon{}, err
	}
	balloon.Place = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(description), "\t", " "), "\u00a0", " ")
	switch {
	case balloon.Place == "":
		return hunt.Balloon{}, domain.NewValidationError("the description is missing after the second colon")
	case !text.IsPrintable(balloon.Place):
		return hunt.Balloon{},
			domain.NewValidationError("description %s has a control character", text.QuoteInput(balloon.Place))
	}
	return balloon, nil
}

// Write writes course in the format that Parse reads, as in Red:4:A nice park.
func Write(w io.Writer, course hunt.Course) error {
	buffer := bufio.NewWriter(w)
	for _, balloon := range course {
		line := fmt.Sprintf("%s:%d:%s", text.CapitalizeFirstLetter(string(balloon.Color)), balloon.Value, balloon.Place)
		if removeCellSyntax(line) != line {
			line = `"` + strings.ReplaceAll(line, `"`, `""`) + `"`
		}
		if _, err := buffer.WriteString(line + "\n"); err != nil {
			return err
		}
	}
	return buffer.Flush()
}
