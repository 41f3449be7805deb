package output

import (
	"context"
	"errors"
	"fmt"
	"time"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/output/render"
	"heist/repl/shell/console"
)

// clearLine moves the cursor to the start of its row, and erases the row.
const clearLine = "\r\x1b[K"

// writeIgnoringErrors runs writeText on s, which is not standard output, and flushes it. A write error
// cannot be reported, so only an error that writeText records is returned.
func (o *Output) writeIgnoringErrors(s stream, writeText func(*render.Writer)) error {
	o.updateSizes()
	o.eraseProgress()
	writeText(s.Writer)
	err := s.Err()
	if s.Flush() != nil {
		return nil
	}
	return err
}

func (o *Output) writeMessage(style render.Style, message string) {
	_ = o.writeIgnoringErrors(o.stderr,
		func(w *render.Writer) { w.WriteParagraph(style, text.EscapeControls(message)) })
}

// WriteNotef writes a note, which is not part of the result, to standard error.
func (o *Output) WriteNotef(format string, args ...any) {
	o.writeMessage(render.Dim, "note: "+fmt.Sprintf(format, args...))
}

// ReportError writes err to standard error.
func (o *Output) ReportError(err error) {
	o.writeMessage(render.Failure, "error: "+err.Error())
	if lineErrors, ok := errors.AsType[*domain.LineErrors](err); ok {
		for _, line := range lineErrors.ListDetails() {
			o.writeMessage(render.Plain, "  "+line)
		}
	}
}

// ReportStopReason writes reason, the cause of a command's early exit, to standard error, overwriting any echoed ^C.
func (o *Output) ReportStopReason(reason string) {
	if console.SupportsEscapeCodes(o.stderr.file) {
		fmt.Fprint(o.stderr.file, clearLine)
	}
	o.writeMessage(render.Plain, reason)
}

// StartProgress returns a callback that shows the progress of the stage named label on one row of a terminal, once
// progressDelay has elapsed since the command's first stage started.
func (o *Output) StartProgress(label string) domain.ProgressFunc {
	const progressDelay, progressInterval, barWidth = 500 * time.Millisecond, 100 * time.Millisecond, 16
	if o.nextProgressTime.IsZero() {
		o.nextProgressTime = o.now().Add(progressDelay)
	}
	canDraw, width := console.SupportsEscapeCodes(o.stderr.file), o.stderr.Width
	return func(completedCount, totalCount int64) {
		if !canDraw || o.now().Before(o.nextProgressTime) {
			return
		}
		o.nextProgressTime, o.isProgressVisible = o.now().Add(progressInterval), true
		line := fmt.Sprintf("%s %d%% (%s of %s) %s", label, 100*completedCount/max(totalCount, 1),
			text.FormatInteger(completedCount), text.FormatInteger(totalCount),
			render.FormatBar(completedCount, totalCount, barWidth))
		fmt.Fprint(o.stderr.file, clearLine, render.WrapText(line, width-1)[0]) // clearLine erases only one row
	}
}

func (o *Output) eraseProgress() {
	if o.isProgressVisible {
		o.isProgressVisible = false
		fmt.Fprint(o.stderr.file, clearLine)
	}
}

// EndCommand erases the progress meter, and resets its delay for the next command.
func (o *Output) EndCommand() {
	o.eraseProgress()
	o.nextProgressTime = time.Time{}
}

// Pause flushes the results and sleeps for duration, at an interactive terminal. Otherwise it is a no-op.
func (o *Output) Pause(ctx context.Context, duration time.Duration) {
	if o.console.IsInteractive && !o.JSON && o.SupportsEscapeCodes() && o.stdout.Flush() == nil {
		select {
		case <-ctx.Done():
		case <-time.After(duration):
		}
	}
}

// SupportsEscapeCodes reports whether standard output is a terminal that interprets escape codes.
func (o *Output) SupportsEscapeCodes() bool { return console.SupportsEscapeCodes(o.stdout.file) }
