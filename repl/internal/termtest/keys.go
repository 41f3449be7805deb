// Package termtest runs programs for tests, on a pseudo-terminal or on pipes, and emulates the terminal's screen.
package termtest

// The byte sequences that a terminal sends for keys and around a paste.
const (
	CtrlA, CtrlC, CtrlD, CtrlE, CtrlG     = "\x01", "\x03", "\x04", "\x05", "\x07"
	CtrlL, CtrlR, CtrlT, CtrlU, CtrlW     = "\x0c", "\x12", "\x14", "\x15", "\x17"
	CtrlZ, CtrlLeft, CtrlRight            = "\x1a", "\x1b[1;5D", "\x1b[1;5C"
	KeyUp, KeyDown, KeyRight, KeyLeft     = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	KeyHome, KeyEnd, KeyDelete, Backspace = "\x1b[1~", "\x1b[4~", "\x1b[3~", "\x7f"
	PasteStart, PasteEnd                  = "\x1b[200~", "\x1b[201~"
)

// The line editor writes these sequences when it starts and finishes reading a line.
const BracketedPasteOn, BracketedPasteOff = "\x1b[?2004h", "\x1b[?2004l"
