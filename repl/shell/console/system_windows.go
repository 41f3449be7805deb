package console

import (
	"io"
	"os"
	"syscall"

	"github.com/mattn/go-colorable"
	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

var closedPipeErrors = []error{
	syscall.EPIPE, windows.ERROR_BROKEN_PIPE, windows.ERROR_NO_DATA, windows.ERROR_PIPE_NOT_CONNECTED,
}

// makeRaw disables line buffering and echo, and sets ENABLE_VIRTUAL_TERMINAL_INPUT.
func makeRaw(console *os.File) (restoreMode func(), err error) {
	fd := int(console.Fd())
	state, err := term.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	return func() { _ = term.Restore(fd, state) }, nil // fails only if the console is closed
}

// Wine's console accepts ENABLE_VIRTUAL_TERMINAL_PROCESSING, and then prints escape codes as text.
var wineVersionProc = windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version")

func enableEscapeCodes(file *os.File) bool {
	return setEscapeMode(file, true) && wineVersionProc.Find() != nil
}

// setEscapeMode sets or clears ENABLE_VIRTUAL_TERMINAL_PROCESSING, and reports whether it succeeded.
func setEscapeMode(file *os.File, isEnabled bool) bool {
	handle := windows.Handle(file.Fd())
	var mode uint32
	if windows.GetConsoleMode(handle, &mode) != nil {
		return false
	}
	if mode &^= windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING; isEnabled {
		mode |= windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	}
	return windows.SetConsoleMode(handle, mode) == nil
}

// newEscapeWriter returns console, or a writer that translates escape codes to API calls if console needs one.
func newEscapeWriter(console *os.File) io.Writer {
	if enableEscapeCodes(console) {
		return console
	}
	setEscapeMode(console, false)      // otherwise colorable would not translate
	defer setEscapeMode(console, true) // in this mode, Wine defers the wrap after a full row as a terminal does
	return colorable.NewColorable(console)
}

// watchResize does nothing: Windows has no SIGWINCH, so the next key redraws the line at the new size.
func watchResize(func()) {}

// suspendProcessGroup does nothing: Windows has no job control.
func suspendProcessGroup() {}
