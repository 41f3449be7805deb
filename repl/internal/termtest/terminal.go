//go:build unix

package termtest

import (
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// A terminal is the state of a Process that runs on a pseudo-terminal.
type terminal struct {
	// Device is the process's end of the pseudo-terminal.
	Device *os.File

	initialMode  *term.State
	screen       *Screen
	screenOffset int // screen has interpreted the output up to this offset
}

// StartOnTerminal starts command on a new controlling terminal of width columns and height rows.
// Standard streams that command already has are preserved, and the terminal is then also file descriptor 3.
func StartOnTerminal(t testing.TB, command *exec.Cmd, width, height int) *Process {
	t.Helper()
	controller, device, err := pty.Open()
	requireSuccess(t, err)
	t.Cleanup(func() { device.Close() })
	initialState := terminal{Device: device, initialMode: getMode(t, device), screen: NewScreen(width, height)}
	setSize(t, device, width, height)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if command.Stdin == nil {
		command.Stdin, command.Stdout, command.Stderr = device, device, device
	} else {
		command.ExtraFiles, command.SysProcAttr.Ctty = []*os.File{device}, 3
	}
	p := startProcess(t, command, controller, controller)
	p.terminal = initialState
	return p
}

func getMode(t testing.TB, device *os.File) *term.State {
	t.Helper()
	mode, err := term.GetState(int(device.Fd()))
	requireSuccess(t, err)
	return mode
}

func setSize(t testing.TB, device *os.File, width, height int) {
	t.Helper()
	requireSuccess(t, pty.Setsize(device, &pty.Winsize{Rows: uint16(height), Cols: uint16(width)}))
}

// Resize changes the size of the terminal, which sends SIGWINCH to the process.
func (p *Process) Resize(width, height int) {
	p.t.Helper()
	p.GetScreen().Resize(width, height)
	setSize(p.t, p.Device, width, height)
}

// IsModeRestored reports whether the terminal's mode is the one that the process started with.
func (p *Process) IsModeRestored() bool {
	return reflect.DeepEqual(getMode(p.t, p.Device), p.initialMode)
}

// AssertExit checks that WaitForStatus returns expectedStatus, and that the terminal's mode is restored.
func (p *Process) AssertExit(expectedStatus int) {
	p.t.Helper()
	if status := p.WaitForStatus(); status != expectedStatus {
		p.t.Errorf("exit status %d, expected %d, after %q", status, expectedStatus, p.GetOutput())
	}
	if !p.IsModeRestored() {
		p.t.Error("the terminal's mode was not restored")
	}
}

// SubmitLine sends keys and Enter to the line editor. It waits for the line to end, then for expectedTexts,
// then for the editor's next prompt.
func (p *Process) SubmitLine(keys string, expectedTexts ...string) *Process {
	p.t.Helper()
	return p.SendInput(keys+"\r", BracketedPasteOff).ExpectOutput(expectedTexts...).ExpectOutput(BracketedPasteOn)
}

var anyControlSequence = regexp.MustCompile(`\x1b\[[?\d;]*[a-zA-Z]`)

// RunLine submits keys, and returns the lines printed before the next prompt, without control sequences.
func (p *Process) RunLine(keys string) []string {
	p.t.Helper()
	output := p.SendInput(keys+"\r", BracketedPasteOff).ReadUntil(BracketedPasteOn)
	lines := strings.Split(anyControlSequence.ReplaceAllString(output, ""), "\r\n")
	return lines[:len(lines)-1]
}

// GetScreen returns the emulated screen, after applying the output so far.
func (p *Process) GetScreen() *Screen {
	output := p.getRecordedBytes()
	p.screen.Interpret(string(output[p.screenOffset:]))
	p.screenOffset = len(output)
	return p.screen
}

// WaitForScreen waits until condition is true. description appears in the failure message.
func (p *Process) WaitForScreen(description string, condition func(*Screen) bool) *Process {
	p.t.Helper()
	if !p.waitUntil(func() bool { return condition(p.GetScreen()) }) {
		snapshot := p.screen.FormatSnapshot()
		p.t.Fatalf("at %dx%d, expected\n%.3000s\nactual\n%s", p.screen.Width, p.screen.Height, description,
			snapshot[max(0, len(snapshot)-3000):])
	}
	return p
}

// ExpectVisibleText waits until all of texts are on the visible rows at once.
func (p *Process) ExpectVisibleText(texts ...string) *Process {
	p.t.Helper()
	return p.WaitForScreen(strings.Join(texts, "\n"), func(screen *Screen) bool {
		visibleText := screen.FormatVisibleText()
		for _, text := range texts {
			if !strings.Contains(visibleText, text) {
				return false
			}
		}
		return true
	})
}

// ExpectSnapshot waits until the scrollback and the screen contain exactly text, with the cursor at its CursorMark.
func (p *Process) ExpectSnapshot(text string) *Process {
	p.t.Helper()
	expected := FormatExpectedSnapshot(text, p.screen.Width)
	return p.WaitForScreen(expected, func(screen *Screen) bool { return screen.FormatSnapshot() == expected })
}
