package console

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// stalePreviewTimeout is how long the previous preview stays on the screen while the next one is computed.
// Erasing it at every keystroke would cause flicker.
const stalePreviewTimeout = 100 * time.Millisecond

// previewDelay lets the echo of a key reach the terminal before the preview competes for the processor.
// It also skips the previews of all but the last character of a paste.
const previewDelay = time.Millisecond

// minProcessorCount is the lowest GOMAXPROCS at which a keystroke never waits for Go's scheduler. A preview may occupy
// two logical processors, and the blocked read of the terminal holds a third for up to 10 ms.
const minProcessorCount = 4

// A previewRunner calls one prompt's Preview function in the background. Callers of start and stop must hold the
// editor's mutex.
type previewRunner struct {
	ctx     context.Context
	compute func(ctx context.Context, line string, width int) []string // may be nil
	// show displays rows, unless ctx is canceled.
	show func(ctx context.Context, rows []string)

	computeMu sync.Mutex         // held during compute
	cancel    context.CancelFunc // cancels the latest request; nil before start and after stop
	line      string
	width     int
}

// start cancels the previous request and starts one for line and width, unless both are unchanged. It never blocks.
func (r *previewRunner) start(line string, width int) {
	if r.compute == nil || r.cancel != nil && line == r.line && width == r.width {
		return
	}
	if r.cancel != nil {
		r.cancel()
	} else if runtime.GOMAXPROCS(0) < minProcessorCount {
		runtime.GOMAXPROCS(minProcessorCount)
	}
	ctx, cancel := context.WithCancel(r.ctx)
	r.cancel, r.line, r.width = cancel, line, width
	time.AfterFunc(previewDelay, func() {
		if ctx.Err() == nil {
			r.computeAndShowPreview(ctx, line, width)
		}
	})
}

func (r *previewRunner) computeAndShowPreview(ctx context.Context, line string, width int) {
	result := make(chan []string, 1)
	go func() {
		r.computeMu.Lock()
		defer r.computeMu.Unlock()
		defer close(result)
		if ctx.Err() == nil {
			result <- r.compute(ctx, line, width)
		}
	}()
	select {
	case rows := <-result:
		r.show(ctx, rows)
	case <-time.After(stalePreviewTimeout):
		r.show(ctx, nil)
		r.show(ctx, <-result)
	}
}

// stop cancels the latest request, and waits for a running call of compute to return.
func (r *previewRunner) stop() {
	if r.cancel == nil {
		return
	}
	r.cancel()
	r.computeMu.Lock()
	defer r.computeMu.Unlock()
	r.cancel = nil
}
