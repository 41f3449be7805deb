package shell

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

func TestPreviewCannotPrompt(t *testing.T) {
	nullDevice, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer nullDevice.Close()
	engine := New(nullDevice, nullDevice, nullDevice, time.Now)
	var confirmErr error
	preview := NewPreview(func(ctx context.Context, _ *render.Writer, _ lexer.Tokens) error {
		_, confirmErr = engine.Confirm(ctx, "Continue?")
		return confirmErr
	})
	engine.SetHost(Host{
		Groups:      []Group{{Commands: []*Command{{Name: "ask", Preview: preview}}}},
		RunReadOnly: func(ctx context.Context, callback func(context.Context)) { callback(ctx) },
	})
	engine.PreviewLine(t.Context(), "ask", 80)
	if !errors.Is(confirmErr, errPromptInPreview) {
		t.Errorf("Confirm returned %v, expected %v", confirmErr, errPromptInPreview)
	}
}
