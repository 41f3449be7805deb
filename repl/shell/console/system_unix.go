//go:build unix

package console

import (
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/chzyer/readline"
	"golang.org/x/sys/unix"
)

var closedPipeErrors = []error{syscall.EPIPE}

// makeRaw disables line buffering and echo. Unlike x/term's raw mode, readline's still maps "\n" to CRLF.
func makeRaw(terminal *os.File) (restoreMode func(), err error) {
	fd := int(terminal.Fd())
	state, err := readline.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	return func() { _ = readline.Restore(fd, state) }, nil // fails only if the terminal is disconnected
}

func newKeyReader(terminal *os.File) io.Reader { return terminal }

func enableEscapeCodes(*os.File) bool { return true }

func newEscapeWriter(terminal *os.File) io.Writer { return terminal }

// countUnreadInput returns the number of bytes in terminal's input queue, or 0 if that is unknown.
func countUnreadInput(terminal *os.File) int {
	const linuxFIONREAD, bsdFIONREAD = 0x541b, 0x4004667f // x/sys has no portable name
	var request uint = bsdFIONREAD
	if runtime.GOOS == "linux" {
		request = linuxFIONREAD
	}
	byteCount, _ := unix.IoctlGetInt(int(terminal.Fd()), request)
	return byteCount
}

// watchResize calls handleResize after each change of the terminal's size.
func watchResize(handleResize func()) {
	resizeSignals := make(chan os.Signal, 1)
	signal.Notify(resizeSignals, syscall.SIGWINCH)
	go func() {
		for range resizeSignals {
			handleResize()
		}
	}()
}

// suspendProcessGroup stops the process group until SIGCONT. Without a job-control shell,
// the kernel discards SIGTSTP and no SIGCONT follows.
func suspendProcessGroup() {
	continueSignals := make(chan os.Signal, 1)
	signal.Notify(continueSignals, syscall.SIGCONT)
	defer signal.Stop(continueSignals)
	if syscall.Kill(0, syscall.SIGTSTP) != nil {
		return
	}
	select {
	case <-continueSignals:
	case <-time.After(200 * time.Millisecond):
	}
}
