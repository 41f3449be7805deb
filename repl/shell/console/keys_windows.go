package console

import (
	"io"
	"os"
	"strings"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32             = windows.NewLazySystemDLL("kernel32.dll")
	readConsoleInputProc = kernel32.NewProc("ReadConsoleInputW")
	peekConsoleInputProc = kernel32.NewProc("PeekConsoleInputW")
)

// A keyEvent is an INPUT_RECORD with the layout of a KEY_EVENT.
type keyEvent struct {
	eventType   uint16
	isKeyDown   int32
	repeatCount uint16
	virtualKey  uint16
	_           uint16 // the scan code
	codeUnit    uint16
	modifiers   uint32
}

// fetchEvents calls proc (ReadConsoleInputW or PeekConsoleInputW) on console, and returns up to maxCount events.
func fetchEvents(proc *windows.LazyProc, console *os.File, maxCount int) ([]keyEvent, error) {
	events := make([]keyEvent, maxCount)
	var eventCount uint32
	result, _, err := proc.Call(
		console.Fd(), uintptr(unsafe.Pointer(&events[0])), uintptr(maxCount), uintptr(unsafe.Pointer(&eventCount)))
	if result == 0 {
		return nil, err
	}
	return events[:eventCount], nil
}

// countUnreadInput returns the number of bytes that the first events in console's queue translate to.
func countUnreadInput(console *os.File) (byteCount int) {
	events, _ := fetchEvents(peekConsoleInputProc, console, 64) // a closed console has no input
	var reader keyEventReader
	for _, event := range events {
		byteCount += len(reader.translateEvent(event))
	}
	return byteCount
}

// A keyEventReader reads a console's key events as the bytes that a terminal sends.
//
// With ENABLE_VIRTUAL_TERMINAL_INPUT, the events already contain those bytes. Reading the file would still
// be wrong: Go treats Ctrl-Z as the end of input, and a console that ignores the flag, as Wine 8 does,
// drops every key that has no character.
type keyEventReader struct {
	console       *os.File
	highSurrogate rune // a surrogate pair arrives as two events
	unreadBytes   string
}

func newKeyReader(console *os.File) io.Reader { return &keyEventReader{console: console} }

func (r *keyEventReader) Read(p []byte) (int, error) {
	for r.unreadBytes == "" {
		events, err := fetchEvents(readConsoleInputProc, r.console, 1)
		if err != nil {
			return 0, err
		}
		for _, event := range events {
			r.unreadBytes = strings.Repeat(r.translateEvent(event), max(1, int(event.repeatCount)))
		}
	}
	byteCount := copy(p, r.unreadBytes)
	r.unreadBytes = r.unreadBytes[byteCount:]
	return byteCount, nil
}

// editingKeySuffixes holds the end of the control sequence for each key that has no character.
var editingKeySuffixes = map[uint16]string{
	windows.VK_UP: "A", windows.VK_DOWN: "B", windows.VK_RIGHT: "C", windows.VK_LEFT: "D",
	windows.VK_HOME: "H", windows.VK_END: "F", windows.VK_DELETE: "3~",
}

// translateEvent returns the bytes that a terminal sends for event. It reads the modifier state from event, because a
// modifier's key-up event may be delivered to another window.
func (r *keyEventReader) translateEvent(event keyEvent) string {
	hasAlt := event.modifiers&(windows.LEFT_ALT_PRESSED|windows.RIGHT_ALT_PRESSED) != 0
	hasCtrl := event.modifiers&(windows.LEFT_CTRL_PRESSED|windows.RIGHT_CTRL_PRESSED) != 0
	key := event.virtualKey
	switch {
	case event.eventType != windows.KEY_EVENT:
		return ""
	case key == windows.VK_MENU && event.isKeyDown == 0 && event.codeUnit != 0: // ends an Alt+keypad code
		return r.decodeCodeUnit(event.codeUnit)
	case event.isKeyDown == 0:
		return ""
	case event.codeUnit == 0:
		suffix, isEditingKey := editingKeySuffixes[key]
		if isKeypadDigit := hasAlt && event.modifiers&windows.ENHANCED_KEY == 0; isKeypadDigit || !isEditingKey {
			return ""
		}
		if (hasAlt || hasCtrl) && (key == windows.VK_LEFT || key == windows.VK_RIGHT) {
			suffix = "1;5" + suffix
		}
		return "\x1b[" + suffix
	case hasAlt && !hasCtrl && key == windows.VK_BACK:
		return "\x1b\x7f"
	case hasAlt && !hasCtrl && 'A' <= key && key <= 'Z': // AltGr is reported as Ctrl and Alt, and only inserts text
		return "\x1b" + r.decodeCodeUnit(event.codeUnit)
	}
	return r.decodeCodeUnit(event.codeUnit)
}

// decodeCodeUnit returns the character that codeUnit completes, or "" for a high surrogate.
func (r *keyEventReader) decodeCodeUnit(codeUnit uint16) string {
	const firstLowSurrogate = 0xdc00
	character, highSurrogate := rune(codeUnit), r.highSurrogate
	r.highSurrogate = 0
	switch {
	case !utf16.IsSurrogate(character):
		return string(character)
	case character < firstLowSurrogate:
		r.highSurrogate = character
		return ""
	}
	return string(utf16.DecodeRune(highSurrogate, character))
}
