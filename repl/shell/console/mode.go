package console

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const enableBracketedPaste, disableBracketedPaste = "\x1b[?2004h", "\x1b[?2004l"

// forceRestoreTimeout bounds forceRestoreMode's write to a terminal that has stopped accepting output.
const forceRestoreTimeout = 200 * time.Millisecond

// A terminalMode switches a terminal between its original mode and raw mode with bracketed paste.
type terminalMode struct {
	input  *os.File
	screen io.Writer

	mu          sync.Mutex // never held during a write, which can block
	restoreMode func()     // nil unless the terminal is in raw mode
}

func (m *terminalMode) enterRawMode() (err error) {
	m.mu.Lock()
	m.restoreMode, err = makeRaw(m.input)
	m.mu.Unlock()
	if err == nil {
		fmt.Fprint(m.screen, enableBracketedPaste)
	}
	return err
}

func (m *terminalMode) exitRawMode() {
	fmt.Fprint(m.screen, disableBracketedPaste)
	m.restoreOriginalMode()
}

// forceRestoreMode restores the original mode and disables bracketed paste, like exitRawMode. It may be called from any
// goroutine, and waits at most forceRestoreTimeout, even if the editor is blocked.
func (m *terminalMode) forceRestoreMode() {
	if !m.restoreOriginalMode() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), forceRestoreTimeout)
	go func() {
		defer cancel()
		fmt.Fprint(m.screen, disableBracketedPaste)
	}()
	<-ctx.Done()
}

func (m *terminalMode) restoreOriginalMode() (wasRaw bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.restoreMode == nil {
		return false
	}
	m.restoreMode()
	m.restoreMode = nil
	return true
}
