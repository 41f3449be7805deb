//go:build unix

package console

import (
	"strings"
	"testing"

	. "heist/repl/internal/termtest"
)

// expectPreview waits until the screen and scrollback contain output, then lineWithCursor, then its preview.
func (e editorProcess) expectPreview(output, lineWithCursor string) {
	e.t.Helper()
	rows := formatTestPreview(strings.Replace(lineWithCursor, CursorMark, "", 1), e.GetScreen().Width)
	if !strings.HasSuffix(lineWithCursor, CursorMark) {
		lineWithCursor += " " // the editor draws a space after the line
	}
	e.ExpectSnapshot(output + "> " + lineWithCursor + "\n" + strings.Join(rows[:min(len(rows), MaxPreviewRows)], "\n"))
}

func TestPreviewFollowsEditsAtBottomRow(t *testing.T) {
	t.Parallel()
	const height, pastedText = 24, "a pasted text of more than four words"
	output := strings.Repeat(earlierOutput, height+3)
	e := startEditor(t, 20, height)
	for width := 20; width <= 130; width++ {
		e.Resize(width, height)
		e.openPrompt(lineRequest{Output: output, Prompt: "> ", HasPreview: true})
		fullRow := strings.Repeat("x", width-len("> "))
		for _, step := range []struct{ keys, expectedLine string }{
			{"one two", "one two‸"},
			{CtrlLeft + "李 ", "one 李 ‸two"},
			{KeyEnd + CtrlU, "‸"},
			{fullRow, fullRow + "‸"},
			{Backspace, fullRow[1:] + "‸"},
			{PasteStart + pastedText + PasteEnd, fullRow[1:] + pastedText + "‸"},
		} {
			e.SendInput(step.keys)
			e.expectPreview(output, step.expectedLine)
		}
		line := fullRow[1:] + pastedText
		e.Resize(max(width/2, 150-width), height)
		e.expectPreview(output, line+"‸")
		e.SendInput(KeyHome + KeyDelete)
		e.expectPreview(output, "‸"+line[1:])
		if width%2 == 0 {
			e.finishLine("\r", line[1:])
			e.ExpectSnapshot(output + "> " + line[1:] + "\n‸")
		} else {
			e.finishLine(CtrlC, "error: context canceled")
			e.ExpectSnapshot(output + "> " + line[1:] + "^C\n‸")
		}
	}
}

// The preview of a line that ends in "slow" returns only after it is canceled. The editor process panics
// if that call overlaps another, a completion or the return from ReadLine.
func TestSlowPreviewIsCanceledAndDelaysNoKey(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 40, 24)
	e.openPrompt(lineRequest{Prompt: "> ", HasPreview: true})
	e.SendInput("slo")
	e.expectPreview("", "slo‸")
	e.SendInput("w").ExpectSnapshot("> slow‸")
	e.SendInput("er")
	e.expectPreview("", "slower‸")
	e.SendInput(" comp! slow").ExpectSnapshot("> slower comp! slow‸")
	e.SendInput("\t").ExpectSnapshot("> slower completed slow‸")
	e.finishLine("\r", "slower completed slow")
	e.ExpectSnapshot("> slower completed slow\n‸")
}

func TestHeaderStaysAbovePromptUntilLineEnds(t *testing.T) {
	t.Parallel()
	const header = "the first header row\n40 columns\n"
	e := startEditor(t, 40, 8)
	output := strings.Repeat(earlierOutput, 10)
	rows := []string{"the first header row", "WIDTH columns"}
	e.openPrompt(lineRequest{Output: output, Header: rows, Prompt: "> ", HasPreview: true})
	e.SendInput("a?")
	e.expectPreview(output+header, "a?‸")
	e.SendInput("\t").ExpectSnapshot(output + header + "> a?‸\nyes  no")
	e.SendInput("b")
	e.expectPreview(output+header, "a?b‸")
	e.Resize(15, 8)
	e.expectPreview(output+strings.Replace(header, "40", "15", 1), "a?b‸")
	e.finishLine("\r", "a?b")
	e.ExpectSnapshot(output + "> a?b\n‸")
}

func TestPreviewDisplacesHeaderOnShortScreen(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 20, 4)
	e.openPrompt(lineRequest{Header: []string{"1", "2", "3"}, Prompt: "> ", HasPreview: true})
	e.SendInput("a b")
	e.expectPreview("3\n", "a b‸")
	e.SendInput(CtrlU).ExpectSnapshot("1\n2\n3\n> ‸")
}
