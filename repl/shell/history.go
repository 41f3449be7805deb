package shell

import (
	"context"

	"heist/domain/text"
)

// A HistoryStore persists the command lines entered at the prompt. Its errors do not stop the shell.
type HistoryStore struct {
	MaxLines int
	Load     func(context.Context) ([]string, error)
	Append   func(context.Context, []string) error

	lines        []string // the in-memory copy
	unsavedCount int      // trailing lines whose Append failed; they are retried with the next line
}

func (h *HistoryStore) loadLines(ctx context.Context) {
	h.lines, _ = h.Load(ctx)
	for i, line := range h.lines {
		h.lines[i] = text.EscapeControls(line)
	}
}

// addLine appends and saves line, unless it equals the previous line.
func (h *HistoryStore) addLine(ctx context.Context, line string) {
	if len(h.lines) > 0 && h.lines[len(h.lines)-1] == line {
		return
	}
	h.lines = append(h.lines[max(0, len(h.lines)+1-h.MaxLines):], line)
	h.unsavedCount = min(h.unsavedCount+1, len(h.lines))
	if h.Append(ctx, h.lines[len(h.lines)-h.unsavedCount:]) == nil {
		h.unsavedCount = 0
	}
}
