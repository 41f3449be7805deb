package console

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"heist/domain"
)

const (
	// The line is laid out after each keystroke, so a long paste would take quadratic time. After burstThresholdBytes
	// of consecutive text, the rest of a burst is queued, and pasteKey makes the editor insert it in one edit.
	burstThresholdBytes = 200
	burstTimeout        = 20 * time.Millisecond
	pasteKey            = 0x1f

	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
	// pasteTimeout ends a bracketed paste whose pasteEnd was discarded by Ctrl-C.
	pasteTimeout = 200 * time.Millisecond
)

// A keyboard translates the terminal's input for readline. It reads one byte at a time, so that the rest
// of a paste stays in the terminal's queue, which Ctrl-C discards.
type keyboard struct {
	reader        cancelableReader
	ctx           atomic.Pointer[context.Context] // the context of the current readLine call
	pastes        chan string
	isAtEOF       atomic.Bool
	isDeleteKey   atomic.Bool // the last key was Delete, which readline reports as Ctrl-D
	recentBytes   [len(pasteStart)]byte
	queuedBytes   string // returned before any more input is read
	isInPaste     bool   // true between pasteStart and pasteEnd
	textByteCount int    // the number of bytes read since the last control character
}

func newKeyboard(input io.Reader) *keyboard {
	return &keyboard{reader: cancelableReader{input: input, buffer: make([]byte, 1)}, pastes: make(chan string, 2)}
}

// isTextByte reports whether c can be part of a pasted line.
func isTextByte(c byte) bool { return c == '\t' || c >= ' ' && c != readline.CharBackspace }

func (k *keyboard) Read(p []byte) (int, error) {
	for k.queuedBytes == "" {
		ctx := *k.ctx.Load()
		var timeout <-chan time.Time
		if k.isInPaste {
			timeout = time.After(pasteTimeout)
		}
		switch c, err := k.reader.peekByte(ctx, timeout); {
		case ctx.Err() != nil: // a signal ends the line as Ctrl-C does
			k.queuedBytes = string(rune(readline.CharInterrupt))
		case err == errReadTimeout:
			k.isInPaste = false
		case err != nil:
			k.isAtEOF.Store(true)
			return 0, io.EOF
		case c == 0 || c == pasteKey: // readline treats NUL, which Ctrl-Space sends, as the end of input
			k.reader.skipByte()
		case isTextByte(c) && k.textByteCount >= burstThresholdBytes && utf8.RuneStart(c):
			k.queuedBytes = k.queueBurst(k.readBurst(ctx))
		default:
			k.reader.skipByte()
			k.queuedBytes = k.translateByte(c)
		}
	}
	p[0], k.queuedBytes = k.queuedBytes[0], k.queuedBytes[1:]
	return 1, nil
}

// hasPendingInput reports whether more input is available. unreadCount is the byte count of the terminal's queue.
// If only the end of a bracketed paste remains, it is consumed, so that no other program reads it as keys.
func (k *keyboard) hasPendingInput(unreadCount int) bool {
	if !k.isInPaste {
		return unreadCount+len(k.reader.unreadBytes) > 0
	}
	if unreadCount != len(pasteEnd) {
		return true
	}
	timeout := time.After(pasteTimeout)
	for _, expected := range []byte(pasteEnd) {
		if c, err := k.reader.peekByte(context.Background(), timeout); err != nil || c != expected {
			return true
		}
		k.reader.skipByte()
	}
	k.isInPaste = false
	return false
}

// translateByte returns the bytes that readline receives for c. If c ends a key sequence that readline
// does not support, the returned bytes complete an equivalent supported sequence.
func (k *keyboard) translateByte(c byte) string {
	if k.textByteCount++; !isTextByte(c) {
		k.textByteCount = 0
	}
	copy(k.recentBytes[:], k.recentBytes[1:])
	k.recentBytes[len(k.recentBytes)-1] = c
	k.isDeleteKey.Store(c == '~')
	endsWith := func(sequences ...string) bool {
		return slices.ContainsFunc(sequences, func(sequence string) bool {
			return strings.HasSuffix(string(k.recentBytes[:]), sequence)
		})
	}
	switch {
	case endsWith(pasteStart, pasteEnd):
		k.isInPaste = endsWith(pasteStart)
	case k.isInPaste && endsWith("\t"): // separates spreadsheet cells, and is not a request to complete
		return " "
	case k.isInPaste && endsWith("\r\n"):
		return ""
	case endsWith("\x1b[1~", "\x1b[7~"): // Home
		return "H"
	case endsWith("\x1b[4~", "\x1b[8~"): // End
		return "F"
	case endsWith("\x1b[1;5D", "\x1b[1;3D"): // Ctrl-Left and Alt-Left become Alt-B
		return "~\x1bb"
	case endsWith("\x1b[1;5C", "\x1b[1;3C"):
		return "~\x1bf"
	}
	return string([]byte{c})
}

// queueBurst sends burst to the editor, and returns the key that inserts it.
func (k *keyboard) queueBurst(burst string) string {
	if burst == "\t" && !k.isInPaste { // a single tab is the Tab key
		return burst
	}
	k.pastes <- strings.ReplaceAll(burst, "\t", " ")
	return string(rune(pasteKey))
}

// readBurst reads text until a control character or burstTimeout.
// It retains up to domain.MaxLineBytes+1 bytes, so that an overlong line is rejected.
func (k *keyboard) readBurst(ctx context.Context) string {
	var burst []byte
	timer := time.NewTimer(burstTimeout)
	defer timer.Stop()
	for {
		c, err := k.reader.peekByte(ctx, timer.C)
		if err != nil || !isTextByte(c) {
			return strings.ToValidUTF8(string(burst), "\ufffd")
		}
		k.reader.skipByte()
		if len(burst) <= domain.MaxLineBytes {
			burst = append(burst, c)
		}
		timer.Reset(burstTimeout)
	}
}
