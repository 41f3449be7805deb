//go:build unix

package console

import (
	"strings"
	"syscall"
	"testing"

	. "heist/repl/internal/termtest"
)

const (
	earlierOutput   = "$\n" // editing must not erase it
	unlimitedHeight = 1000  // more rows than any test's line needs
)

func TestEditingAtEveryWidth(t *testing.T) {
	t.Parallel()
	newPrompt := func(width int) string { return strings.Repeat("p", width-1) + ">" }
	for name, newPromptForWidth := range map[string]func(width int) string{
		"narrower": func(width int) string { return newPrompt(max(1, width-3)) },
		"equal":    newPrompt,
		"double":   func(width int) string { return newPrompt(2 * width) },
		"wider":    func(width int) string { return newPrompt(width + 7) },
		"wide characters": func(width int) string {
			return strings.Repeat(">", width%2) + "\x1b[1m" + strings.Repeat("李", width/2) + "🎈\x1b[0m"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := startEditor(t, 1, unlimitedHeight)
			for width := 1; width <= 130; width++ {
				e.Resize(width, unlimitedHeight)
				prompt := newPromptForWidth(width)
				e.openPrompt(lineRequest{Output: earlierOutput, Prompt: prompt, History: []string{"an old 李"}})
				for _, step := range []struct{ keys, expected string }{
					{"ys" + KeyLeft, "y‸s"},
					{"e" + KeyEnd + " 李 b" + CtrlLeft, "yes 李 ‸b"},
					{KeyHome + KeyDelete + CtrlRight + Backspace + KeyLeft, "es ‸李b"},
					{KeyRight + "🎈", "es 李🎈‸b"},
					{CtrlR + "ol", "an ‸old 李 \nbck-i-search: ol"}, // the editor draws a space after the line
					{KeyRight, "an o‸ld 李"},
				} {
					e.SendInput(step.keys).ExpectSnapshot(earlierOutput + prompt + step.expected)
				}
				e.finishLine("\r", "an old 李")
				e.ExpectSnapshot(earlierOutput + prompt + "an old 李\n‸")
			}
		})
	}
}

func TestEditingAcrossResize(t *testing.T) {
	t.Parallel()
	prompt := strings.Repeat("p", 59) + ">"
	e := startEditor(t, 80, unlimitedHeight)
	e.openPrompt(lineRequest{Output: earlierOutput, Prompt: prompt})
	e.SendInput("a李 yes").ExpectSnapshot(earlierOutput + prompt + "a李 yes‸")
	for width := 2; width <= 130; width++ {
		e.Resize(width, unlimitedHeight)
		e.SendInput(KeyHome + KeyRight).ExpectSnapshot(earlierOutput + prompt + "a‸李 yes")
		e.Resize(132-width, unlimitedHeight)
		e.SendInput(KeyEnd).ExpectSnapshot(earlierOutput + prompt + "a李 yes‸")
	}
	e.finishLine("\r", "a李 yes")
}

func TestLineTallerThanScreenScrolls(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 5, 3)
	e.openPrompt(lineRequest{Output: earlierOutput, Prompt: "> "})
	e.SendInput("aaabbbbbcccccdddddee").ExpectSnapshot(earlierOutput + "cccccdddddee‸")
	e.SendInput(KeyHome).ExpectSnapshot(earlierOutput + "> ‸aaabbbbbccccc")
	e.finishLine("\r", "aaabbbbbcccccdddddee")
	e.ExpectSnapshot(earlierOutput + "> aaabbbbbcccccdddddee\n‸")
}

// uniseg measures both emoji as 2 columns. The emulator, like tmux, measures the heart as 1 and the family as 6.
func TestAmbiguousEmojiWidthLeavesOtherRowsIntact(t *testing.T) {
	t.Parallel()
	for _, emoji := range []string{"❤️", "👩‍👩‍👧"} {
		e := startEditor(t, 40, 24)
		output := strings.Repeat(earlierOutput, 10)
		line := "recruit " + strings.Repeat(emoji, 6) + " " + strings.Repeat("x", 17)
		e.openPrompt(lineRequest{Output: output, Prompt: "heist> "})
		e.finishLine(line+"\r", line)
		e.ExpectSnapshot(output + "heist> " + line + "\n‸")
	}
}

func TestEditingKeys(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 40, 24)
	for _, testCase := range []struct{ keys, expectedScreen, finalKeys, expectedReply string }{
		{"e\u0301x" + KeyHome + KeyEnd + KeyLeft, "$\n> e\u0301‸x", "\r", "e\u0301x"},
		{"one two" + CtrlLeft + CtrlW, "$\n> ‸two", "\r", "two"},
		{"one two" + CtrlW + "2", "$\n> one 2‸", "\r", "one 2"},
		{"ab" + KeyLeft + CtrlL, "> a‸b", "\r", "ab"},
		{"a?\t", "$\nyes  no\n> a?‸", CtrlC, "error: context canceled"},
		{CtrlR + Backspace + "z", "$\n> ‸\nfailing bck-i-search: z", CtrlG + CtrlD, "error: EOF"},
		{"a" + CtrlR + "o" + CtrlC + "b", "$\n> ab‸", "\r", "ab"},
		{KeyDelete + KeyUp, "$\n> old?‸", "\r", "old\x1b"},
	} {
		e.openPrompt(lineRequest{Output: earlierOutput, Prompt: "> ", History: []string{"old\x1b"}})
		e.SendInput(testCase.keys).ExpectSnapshot(testCase.expectedScreen)
		e.finishLine(testCase.finalKeys, testCase.expectedReply)
	}
}

func TestHighlightContinuesAcrossRows(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 6, 24)
	e.openPrompt(lineRequest{Prompt: "> ", IsHighlighted: true})
	e.SendInput("李red red" + KeyLeft).ExpectSnapshot("> 李red re‸d")
	var redText string
	for _, row := range e.GetScreen().GetVisibleCells() {
		for _, cell := range row {
			if cell.Color == "31" {
				redText += cell.Text
			}
		}
	}
	if redText != "redred" {
		t.Errorf("the red text is %q, expected %q", redText, "redred")
	}
	e.finishLine(CtrlC, "error: context canceled")
	e.ExpectSnapshot("> 李red red^C\n‸")
}

func TestLongPasteIsNotRedrawnPerCharacter(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 80, 24)
	for _, content := range []string{strings.Repeat("cell\t李\t", 1400), strings.Repeat("x", 12_000)} {
		contentWithoutTabs := strings.ReplaceAll(content, "\t", " ")
		// Without brackets, a tab in the first bytes is indistinguishable from the Tab key.
		prefix := strings.Repeat("x", burstThresholdBytes)
		for keys, expected := range map[string]string{
			PasteStart + content + PasteEnd: contentWithoutTabs,
			prefix + content + ".":          prefix + contentWithoutTabs + ".",
		} {
			e.openPrompt(lineRequest{Prompt: "> "})
			initialLength := len(e.GetOutput())
			e.finishLine(keys+"\r", expected)
			if outputLength := len(e.GetOutput()) - initialLength; outputLength > 20*len(keys) {
				t.Errorf("a paste of %d bytes wrote %d bytes, expected at most %d", len(keys), outputLength,
					20*len(keys))
			}
		}
	}
}

func TestKeyRedrawsAtMostOneScreen(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 80, 24)
	line := strings.Repeat("x", 60_000)
	e.openPrompt(lineRequest{Prompt: "> ", History: []string{line}})
	e.SendInput(KeyUp + KeyHome + "!").ExpectSnapshot("> !‸" + line[:80*24-3])
	if outputLength := len(e.GetOutput()); outputLength > 4*80*24 {
		t.Errorf("three keys wrote %d bytes, expected at most %d", outputLength, 4*80*24)
	}
}

func TestTabCompletesAfterLongInput(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 80, 24)
	prefix := strings.Repeat("x", 2*burstThresholdBytes)
	e.openPrompt(lineRequest{Prompt: "> "})
	e.SendInput(prefix + "comp!").ExpectSnapshot("> " + prefix + "comp!‸")
	e.SendInput("\t").ExpectSnapshot("> " + prefix + "completed‸")
}

func TestHasPendingInputReportsRestOfPaste(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 80, 24)
	for keys, expectedReplies := range map[string][]string{
		"one\r":                              {"one false"},
		"one\rtwo\r":                         {"one true", "two false"},
		PasteStart + "one\rtwo\r" + PasteEnd: {"one true", "two false"},
		PasteStart + "one\rtwo" + PasteEnd + "\r":    {"one true", "two false"},
		PasteStart + "one\r\n\r\n" + PasteEnd + "\r": {"one true", " true", " false"},
	} {
		for _, expected := range expectedReplies {
			e.sendRequest(lineRequest{Prompt: "> ", ReportsPending: true})
			e.finishLine(keys, expected)
			keys = ""
		}
	}
}

func TestRestoreTerminalWorksWhileEditorIsBlocked(t *testing.T) {
	t.Parallel()
	e := startEditor(t, 80, 24)
	e.openPrompt(lineRequest{Prompt: "> "})
	e.SendInput("hang\t")
	e.assertResponse("hanging")
	e.SendSignal(syscall.SIGTERM)
	e.ExpectOutput(BracketedPasteOff).AssertExit(0)
}

func TestTerminalSizeDefaultsTo80By24(t *testing.T) {
	t.Parallel()
	for reportedSize, expected := range map[[2]int][2]int{{100, 40}: {100, 40}, {0, 0}: {80, 24}} {
		device := startEditor(t, reportedSize[0], reportedSize[1]).Device
		width, height := GetSize(device)
		if actual := [2]int{width, height}; actual != expected {
			t.Errorf("size %v is read as %v, expected %v", reportedSize, actual, expected)
		}
	}
}
