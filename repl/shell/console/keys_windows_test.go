package console

import (
	"testing"

	"golang.org/x/sys/windows"
)

func TestKeyEventsTranslateToTerminalSequences(t *testing.T) {
	const alt, ctrl, enhanced = windows.LEFT_ALT_PRESSED, windows.LEFT_CTRL_PRESSED, windows.ENHANCED_KEY
	const altGr = windows.RIGHT_ALT_PRESSED | ctrl
	newPress := func(virtualKey, codeUnit uint16, modifiers uint32) keyEvent {
		return keyEvent{isKeyDown: 1, virtualKey: virtualKey, codeUnit: codeUnit, modifiers: modifiers}
	}
	for expected, events := range map[string][]keyEvent{
		"\x1b[H\x1b[3~": {newPress(windows.VK_HOME, 0, 0), newPress(windows.VK_DELETE, 0, enhanced)},
		"\x1b[H":        {newPress(0, 0x1b, 0), newPress(0, '[', 0), newPress(0, 'H', 0)},
		"\x1b[1;5D":     {newPress(windows.VK_LEFT, 0, ctrl|enhanced)},
		"\x1bb":         {newPress('B', 'b', alt)},
		"\x1b\x7f":      {newPress(windows.VK_BACK, '\b', alt)},
		"🎈":             {newPress(0, 0xd83c, 0), {codeUnit: 0xd83c}, newPress(0, 0xdf88, 0), {codeUnit: 0xdf88}},
		"[@":            {newPress('8', '[', altGr), newPress('Q', '@', altGr)},
		// Alt is released in another window.
		"b": {newPress(windows.VK_MENU, 0, alt), newPress('B', 'b', 0)},
		// Alt is held while a code is entered on the keypad.
		"é": {newPress(windows.VK_LEFT, 0, alt), {virtualKey: windows.VK_MENU, codeUnit: 'é'}},
	} {
		var reader keyEventReader
		actual := ""
		for _, event := range events {
			event.eventType = windows.KEY_EVENT
			actual += reader.translateEvent(event)
		}
		if actual != expected {
			t.Errorf("%v translates to %q, expected %q", events, actual, expected)
		}
	}
}
