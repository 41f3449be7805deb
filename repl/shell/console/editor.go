package console

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/chzyer/readline"

	"heist/domain"
	"heist/domain/text"
)

// An editor adapts readline, which edits the line and searches the history. A keyboard supplies its input,
// and a display replaces its drawing. The editor is never closed: readline's Close can hang, and the
// terminal is in raw mode only during readLine.
type editor struct {
	instance *readline.Instance // created on first use
	keyboard *keyboard
	mode     *terminalMode

	mu          sync.Mutex // readline's callbacks, previews and resizes each run on a separate goroutine
	display     display
	view        editorView
	preview     *previewRunner // nil between lines
	isPasteKey  bool           // the current key is pasteKey
	isEndOfLine bool           // the current key ends the line
}

func newEditor(input, screen *os.File) *editor {
	writer := newEscapeWriter(screen)
	return &editor{
		keyboard: newKeyboard(newKeyReader(input)),
		mode:     &terminalMode{input: input, screen: writer},
		display:  display{terminal: screen, writer: writer},
	}
}

func (e *editor) startReadline() (err error) {
	keepMode := func() error { return nil } // readline would discard the error, so readLine sets the mode
	e.instance, err = readline.NewEx(&readline.Config{
		Stdin:                  io.NopCloser(e.keyboard),
		Stdout:                 writerFunc(e.parseReadlineOutput),
		Stderr:                 io.Discard,
		DisableAutoSaveHistory: true,
		HistoryLimit:           1 << 20, // the caller limits the history
		HistorySearchFold:      true,
		Listener:               readline.FuncListener(e.handleEdit),
		FuncFilterInputRune:    e.filterKey,
		FuncMakeRaw:            keepMode,
		FuncExitRaw:            keepMode,
		// An empty completer disables readline's completion, which can only append to the line,
		// and panics on a choice that is wider than the terminal.
		AutoComplete: readline.NewPrefixCompleter(),
		// These stop readline from drawing the line and from computing how it wraps.
		FuncIsTerminal:     func() bool { return false },
		FuncGetWidth:       func() int { return math.MaxInt32 },
		FuncOnWidthChanged: func(func()) {},
	})
	watchResize(e.handleResize)
	return err
}

func (e *editor) readLine(ctx context.Context, prompt Prompt) (string, error) {
	if e.instance == nil {
		if err := e.startReadline(); err != nil {
			return "", err
		}
	}
	if e.keyboard.isAtEOF.Load() {
		return "", io.EOF
	}
	e.keyboard.ctx.Store(&ctx)
	e.loadHistory(prompt.History)
	if err := e.mode.enterRawMode(); err != nil {
		return "", err
	}
	defer e.mode.exitRawMode()

	e.beginLine(ctx, prompt)
	line, err := e.instance.Readline()
	if errors.Is(err, readline.ErrInterrupt) {
		e.endLine("^C")
		return "", context.Canceled
	}
	e.endLine("")
	switch {
	case e.keyboard.isAtEOF.Load(): // readline would submit an unterminated line
		return "", io.EOF
	case len(line) > domain.MaxLineBytes:
		return "", domain.ErrLineTooLong
	}
	return line, err
}

func (e *editor) loadHistory(history []string) {
	e.instance.ResetHistory()
	if len(history) == 0 {
		history = []string{""} // readline panics when it exits a search of an empty history
	}
	for _, line := range history {
		_ = e.instance.SaveHistory(line) // fails only when there is a history file
	}
}

func (e *editor) beginLine(ctx context.Context, prompt Prompt) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.preview = &previewRunner{ctx: ctx, compute: prompt.Preview, show: e.showPreview}
	e.view = editorView{prompt: prompt}
	e.refreshView()
}

func (e *editor) endLine(suffix string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.display.printFinalLine(e.view, suffix)
	e.preview.stop()
	e.preview = nil
}

// refreshView draws the view, and only then requests its preview. The caller holds e.mu.
func (e *editor) refreshView() {
	width, height := GetSize(e.display.terminal)
	if e.view.prompt.Header != nil && !e.display.hasFrameOfSize(width, height) {
		e.preview.stop()
		e.view.header = e.view.prompt.Header(width, height)
	}
	e.display.drawView(e.view, width, height)
	e.preview.start(string(e.view.line), width)
}

func (e *editor) showPreview(ctx context.Context, rows []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if ctx.Err() == nil && !slices.Equal(rows, e.view.preview) {
		e.view.preview = rows
		e.refreshView()
	}
}

func (e *editor) handleResize() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.preview != nil {
		e.refreshView()
	}
}

const (
	// ignoredKey has no effect. Rejecting a key instead would make readline read ahead.
	ignoredKey = readline.CharBell
	// noKey is what readline reports at the start of a line and at the end of input.
	noKey = 0
)

// filterKey returns the key that readline should apply instead of key, and whether to apply it.
func (e *editor) filterKey(key rune) (rune, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	isSearching := e.view.searchStatus != ""
	// readline rewrites the status of a search that continues, except on Backspace with an empty pattern.
	if key != readline.CharBackspace && key != readline.CharCtrlH {
		e.view.searchStatus = ""
	}
	e.isEndOfLine, e.view.choices = false, nil
	switch key {
	case readline.CharEnter, readline.CharCtrlJ, noKey:
		e.isEndOfLine = true
	case readline.CharInterrupt:
		e.isEndOfLine = !isSearching
	case readline.CharDelete:
		if len(e.view.line) == 0 && !isSearching {
			e.isEndOfLine = !e.keyboard.isDeleteKey.Load() // only Ctrl-D ends the input
			return key, e.isEndOfLine
		}
	case pasteKey:
		e.isPasteKey = true
		return ignoredKey, true
	case readline.CharTab:
		if isSearching { // accept the match
			return readline.CharLineEnd, true
		}
	case readline.CharTranspose:
		if len(e.view.line) < 2 { // readline would move the cursor past the end
			return ignoredKey, true
		}
	case readline.CharCtrlW, readline.MetaBackspace:
		if !hasLaterWord(e.view.line[:e.view.cursorIndex]) { // readline would also erase the text after the cursor
			return readline.CharCtrlU, true
		}
	case readline.CharCtrlL: // readline would only move the cursor
		e.display.clearScreen()
		return ignoredKey, true
	case readline.CharCtrlZ: // readline would also stop the parent process
		e.display.printFinalLine(e.view, "")
		e.preview.stop()
		e.mode.exitRawMode()
		suspendProcessGroup()
		_ = e.mode.enterRawMode() // a terminal that fails here also fails the next read
		return ignoredKey, true
	}
	if isUnboundKey(key) {
		return ignoredKey, true
	}
	return key, true
}

// hasLaterWord reports whether readline finds the start of a word after line's first character.
func hasLaterWord(line []rune) bool {
	breakIndex := slices.IndexFunc(line, readline.IsWordBreak)
	return breakIndex >= 0 &&
		slices.ContainsFunc(line[breakIndex:], func(r rune) bool { return !readline.IsWordBreak(r) })
}

// isUnboundKey reports whether key is a control character that readline would insert into the line.
func isUnboundKey(key rune) bool {
	const ctrlO, ctrlQ, ctrlV, ctrlX = 15, 17, 22, 24
	switch key {
	case ctrlO, ctrlQ, ctrlV, ctrlX, readline.MetaTranspose:
		return true
	}
	return key >= readline.CharEsc && key != readline.CharBackspace && text.IsControl(key)
}

// handleEdit draws line after readline has applied key. For a paste or a completion, it returns the
// replacement line and cursor index, and true.
func (e *editor) handleEdit(line []rune, cursorIndex int, key rune) ([]rune, int, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if key == noKey || e.isEndOfLine { // readLine draws the first and last frames, and may already have returned
		return nil, 0, false
	}
	prefix, suffix, isReplaced := line[:cursorIndex], line[cursorIndex:], false
	switch {
	case e.isPasteKey:
		e.isPasteKey = false
		if content := <-e.keyboard.pastes; len(line) <= domain.MaxLineBytes {
			prefix, isReplaced = slices.Concat(prefix, []rune(text.EscapeControls(content))), true
		}
	case key == readline.CharTab && e.view.prompt.Complete != nil && (len(suffix) == 0 || suffix[0] == ' '):
		prefix, isReplaced = []rune(e.completePrefix(string(prefix), len(suffix) > 0)), true
	}
	e.view.line, e.view.cursorIndex = slices.Concat(prefix, suffix), len(prefix)
	e.refreshView()
	if !isReplaced {
		return nil, 0, false
	}
	return slices.Clone(e.view.line), e.view.cursorIndex, true // readline modifies the slice
}

// completePrefix lists the choices for prefix, and returns its replacement.
func (e *editor) completePrefix(prefix string, isBeforeSpace bool) string {
	e.preview.stop()
	completion := e.view.prompt.Complete(prefix)
	if len(e.view.header) > 0 {
		e.view.choices = completion.Choices
	} else if len(completion.Choices) > 0 {
		e.display.printChoices(completion.Choices)
	}
	if isBeforeSpace && len(completion.Prefix) > len(prefix) {
		return strings.TrimSuffix(completion.Prefix, " ")
	}
	return completion.Prefix
}

var getSearchStatusPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b\[J((?:failing )?(?:bck|fwd)-i-search: [^\x1b]*)`)
})

// parseReadlineOutput extracts the two events that readline reports only in its output:
// the bell, and the status of a history search.
func (e *editor) parseReadlineOutput(output []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if string(output) == "\a" {
		e.display.write("\a")
	} else if match := getSearchStatusPattern().FindSubmatch(output); match != nil {
		e.view.searchStatus = string(match[1])
	}
	return len(output), nil
}

// writerFunc adapts a function to io.Writer.
type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
