// Package console reads lines: with editing at a terminal that supports cursor movement, and without it
// from any other input. It is the only importer of readline.
package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/term"
)

// MaxPreviewRows is the number of rows that a preview may occupy.
const MaxPreviewRows = 4

// A Prompt describes how to read one line. Its text may contain SGR codes, and its functions may be nil.
type Prompt struct {
	Text string
	// Header returns rows that stay above the prompt on a terminal of width columns and height rows. They are
	// erased when the line ends. The top rows are omitted if they do not fit. It is ignored unless CanEdit is true.
	Header func(width, height int) []string
	// History holds the lines for Up and Ctrl-R, oldest first.
	History []string
	// Complete receives the line up to the cursor when Tab is pressed.
	Complete func(prefix string) Completion
	// Highlight returns line with SGR codes added. It may run concurrently with Preview.
	Highlight func(line string) string
	// Preview returns the rows to show under line on a terminal of width columns. It runs on another
	// goroutine, and ctx is canceled when line or width changes. A call never overlaps another call,
	// Header, Complete, or the return from ReadLine.
	Preview func(ctx context.Context, line string, width int) []string
}

// A Completion is the result of Tab.
type Completion struct {
	Prefix  string   // replaces the line up to the cursor
	Choices []string // the candidates to list for the user
}

// A Console reads standard input.
type Console struct {
	// IsInteractive is true when standard input is a terminal.
	IsInteractive bool
	// Screen receives prompts, even if results are redirected to a file.
	Screen *os.File
	// LineNumber is the number of the last line read from a script.
	LineNumber int

	stdin       *os.File
	editor      *editor      // nil if line editing is disabled
	plainReader *plainReader // nil if line editing is enabled
}

// Open returns a Console that reads stdin and prompts on stderr, or on stdout if only stdout is a terminal. It reads no
// input.
func Open(stdin, stdout, stderr *os.File) *Console {
	c := &Console{IsInteractive: IsTerminal(stdin), Screen: stderr, stdin: stdin}
	if !IsTerminal(stderr) && IsTerminal(stdout) {
		c.Screen = stdout
	}
	// On a pipe, readline is slow and corrupts tabs and CRLF. On a dumb terminal, it writes escape codes.
	if c.IsInteractive && canRedraw(c.Screen) {
		c.editor = newEditor(stdin, c.Screen)
	} else {
		c.plainReader = &plainReader{reader: cancelableReader{input: stdin, buffer: make([]byte, 32<<10)}}
	}
	return c
}

// ReadLine returns the next line. It returns io.EOF at the end of input, context.Canceled on Ctrl-C, and
// domain.ErrLineTooLong. prompt is shown only if c.IsInteractive. The terminal's mode is restored on return.
func (c *Console) ReadLine(ctx context.Context, prompt Prompt) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if c.editor != nil {
		return c.editor.readLine(ctx, prompt)
	}
	if !c.IsInteractive {
		c.LineNumber++
		return c.plainReader.readLine(ctx)
	}
	fmt.Fprint(c.Screen, prompt.Text)
	line, err := c.plainReader.readLine(ctx)
	if err == io.EOF || ctx.Err() != nil {
		fmt.Fprintln(c.Screen)
	}
	return line, err
}

// CanEdit reports whether lines are read with the line editor, which shows headers and previews.
func (c *Console) CanEdit() bool { return c.editor != nil }

// HasPendingInput reports whether the terminal has input that ReadLine has not returned.
// It must not be called during ReadLine.
func (c *Console) HasPendingInput() bool {
	if !c.IsInteractive {
		return false
	}
	if c.editor == nil {
		return countUnreadInput(c.stdin) > 0
	}
	// In canonical mode, the terminal does not count an unterminated line.
	restoreMode, err := makeRaw(c.stdin)
	if err != nil {
		return false
	}
	defer restoreMode()
	return c.editor.keyboard.hasPendingInput(countUnreadInput(c.stdin))
}

// RestoreTerminal restores the terminal's original mode before a forced exit.
// It may be called at any time from any goroutine, and does not wait for the editor.
func (c *Console) RestoreTerminal() {
	if c.editor != nil {
		c.editor.mode.forceRestoreMode()
	}
}

// IsTerminal reports whether file is a terminal.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// SupportsEscapeCodes reports whether file is a terminal that interprets escape codes.
func SupportsEscapeCodes(file *os.File) bool { return canRedraw(file) && enableEscapeCodes(file) }

func canRedraw(file *os.File) bool { return IsTerminal(file) && os.Getenv("TERM") != "dumb" }

// GetSize returns the size of terminal, with 80 or 24 for a dimension that it does not report.
func GetSize(terminal *os.File) (width, height int) {
	width, height, err := term.GetSize(int(terminal.Fd()))
	if err != nil {
		width, height = 0, 0
	}
	return cmp.Or(width, 80), cmp.Or(height, 24)
}

// IsClosedPipe reports whether err is from a write to a pipe that has no reader.
func IsClosedPipe(err error) bool {
	return slices.ContainsFunc(closedPipeErrors, func(target error) bool { return errors.Is(err, target) })
}
