// Package output writes results to standard output as text or JSON, and messages to standard error.
package output

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"heist/repl/output/render"
	"heist/repl/shell/console"
)

// A stream is a file and the writer that renders text for it.
type stream struct {
	*render.Writer
	file *os.File
}

func newStream(file *os.File, buffer *bufio.Writer) stream {
	w := &render.Writer{Writer: buffer}
	if console.IsTerminal(file) {
		w.Width, _ = console.GetSize(file)
		w.HasColor = console.SupportsEscapeCodes(file) && os.Getenv("NO_COLOR") == ""
	}
	return stream{w, file}
}

// An Output writes to a process's standard streams.
type Output struct {
	JSON bool // for the current command

	console          *console.Console
	stdout, stderr   stream
	terminal         stream            // console.Screen, even if stdout and stderr are redirected
	results          *cancelableWriter // receives the flushed output of stdout
	ignoreInterrupts InterruptBlocker  // nil unless the pager is enabled

	now               func() time.Time
	nextProgressTime  time.Time // zero until the command starts its first stage
	isProgressVisible bool
}

// New returns an Output for the process whose standard input is read by input.
func New(input *console.Console, stdout, stderr *os.File, now func() time.Time) *Output {
	results := &cancelableWriter{ctx: context.Background(), destination: stdout}
	return &Output{
		console: input, now: now, results: results,
		stdout:   newStream(stdout, bufio.NewWriterSize(results, 32<<10)),
		stderr:   newStream(stderr, bufio.NewWriter(stderr)),
		terminal: newStream(input.Screen, bufio.NewWriter(input.Screen)),
	}
}

// DisableColor disables color in results and messages.
func (o *Output) DisableColor() { o.stdout.HasColor, o.stderr.HasColor = false, false }

// EnablePager sends pageable results that are taller than the terminal through the user's pager.
func (o *Output) EnablePager(ignoreInterrupts InterruptBlocker) {
	o.ignoreInterrupts = ignoreInterrupts
}

// AreHintsEnabled reports whether Result.Hint is printed, which requires all three streams to be terminals.
func (o *Output) AreHintsEnabled() bool {
	return o.console.IsInteractive && o.stdout.Width > 0 && o.stderr.Width > 0
}

// CanShowHeader reports whether a prompt's header is drawn, on the terminal that also shows the results.
func (o *Output) CanShowHeader() bool { return o.console.CanEdit() && o.stdout.Width > 0 }

// GetTerminalWriter returns the writer of the terminal that shows prompts, with its current size.
func (o *Output) GetTerminalWriter() *render.Writer {
	o.updateSizes()
	return o.terminal.Writer
}

// updateSizes reads the terminal's size again. Output is fitted to its height only in an interactive session.
func (o *Output) updateSizes() {
	for _, s := range []stream{o.stdout, o.stderr, o.terminal} {
		if s.Width == 0 {
			continue
		}
		if s.Width, s.Height = console.GetSize(s.file); !o.console.IsInteractive {
			s.Height = 0
		}
	}
}

// A WriteError is a failed write to standard output.
type WriteError struct{ cause error }

func (e WriteError) Error() string { return "cannot write the output: " + e.cause.Error() }
func (e WriteError) Unwrap() error { return e.cause }

// A cancelableWriter writes to destination until ctx is canceled, so that Ctrl-C stops long output.
type cancelableWriter struct {
	ctx         context.Context
	destination io.Writer
}

func (w *cancelableWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	byteCount, err := w.destination.Write(p)
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		return byteCount, WriteError{pathError.Err}
	}
	return byteCount, err
}

// renderText runs writeText on the result writer, without flushing it.
func (o *Output) renderText(ctx context.Context, writeText func(*render.Writer)) error {
	o.updateSizes()
	o.results.ctx = ctx
	writeText(o.stdout.Writer)
	// A result that fits the buffer is printed even after Ctrl-C, because its change is already saved.
	o.results.ctx = context.Background()
	err := o.stdout.Err()
	if err != nil {
		o.DiscardResults()
	}
	return err
}

// DiscardResults drops buffered results.
func (o *Output) DiscardResults() { o.stdout.Reset(o.results) }

// BeginResult starts a text result before the command has finished. It does nothing for JSON.
func (o *Output) BeginResult(ctx context.Context, writeText func(*render.Writer)) error {
	if o.JSON {
		return nil
	}
	return o.renderText(ctx, writeText)
}

// WriteResult writes r to standard output, and then its notes and hint to standard error.
func (o *Output) WriteResult(ctx context.Context, r Result) error {
	if o.JSON {
		r.Text, r.IsPageable, r.Hint = func(w *render.Writer) { w.RecordError(writeJSON(w, r.Data)) }, false, ""
	}
	if r.Text == nil {
		return nil
	}
	err := o.printText(ctx, r)
	if errors.Is(err, errPagerClosed) {
		return nil
	}
	if err != nil {
		return err
	}
	if r.Notes != nil {
		for _, note := range r.Notes() {
			o.WriteNotef("%s", note)
		}
	}
	if o.AreHintsEnabled() && r.Hint != "" {
		o.writeMessage(render.Dim, r.Hint)
	}
	return nil
}

// printText writes and flushes r.Text, through the pager if r is pageable.
func (o *Output) printText(ctx context.Context, r Result) (err error) {
	if r.IsPageable && o.ignoreInterrupts != nil {
		_, height := console.GetSize(o.stdout.file)
		pager := &pagingWriter{ctx: ctx, output: o, height: height}
		o.results.destination = pager
		defer func() {
			o.results.destination = o.stdout.file
			closeErr := pager.Close()
			if err = cmp.Or(err, closeErr); pager.pagerErr != nil {
				o.WriteNotef("%v, so the output was printed without it", pager.pagerErr)
			}
		}()
	}
	defer o.DiscardResults()
	if err := o.renderAndRelease(ctx, r); err != nil {
		return err
	}
	return o.stdout.Flush()
}

// renderAndRelease renders r.Text, then calls r.Release without waiting for a slow reader of the output.
func (o *Output) renderAndRelease(ctx context.Context, r Result) error {
	if r.Release == nil {
		return o.renderText(ctx, r.Text)
	}
	destination := o.results.destination
	spool := &spoolWriter{destination: &cancelableWriter{ctx: ctx, destination: destination}}
	if canBlock(destination) {
		o.results.destination = spool
	}
	renderErr := o.renderText(ctx, r.Text)
	releaseErr := r.Release()
	o.results.destination = destination
	spoolErr := spool.Close()
	return cmp.Or(spoolErr, renderErr, releaseErr)
}

// WriteStep prints intermediate output of a command to standard output. With --json it writes to
// standard error, so that standard output contains only the result.
func (o *Output) WriteStep(ctx context.Context, writeText func(*render.Writer)) error {
	return o.WriteStepResult(ctx, Result{Text: writeText})
}

// WriteStepResult prints r.Text as WriteStep does, and then calls r.Release.
func (o *Output) WriteStepResult(ctx context.Context, r Result) error {
	step := Result{Text: r.Text, Release: r.Release}
	if o.JSON {
		step.Text = func(w *render.Writer) { w.RecordError(o.writeIgnoringErrors(o.stderr, r.Text)) }
	} else if o.console.IsInteractive && o.stdout.Width == 0 { // the user cannot see redirected results
		_ = o.writeIgnoringErrors(o.terminal, r.Text) // printText returns the same error
	}
	return o.printText(ctx, step)
}

// WritePromptText prints text that is needed to answer a prompt: to the terminal in an interactive session,
// and otherwise as WriteStep does.
func (o *Output) WritePromptText(ctx context.Context, writeText func(*render.Writer)) error {
	if !o.console.IsInteractive {
		return o.WriteStep(ctx, writeText)
	}
	return o.writeIgnoringErrors(o.terminal, writeText)
}

// A Result is a command's output in both forms, JSON and text. Output.JSON selects which is printed.
type Result struct {
	Data any                  // encodes as one JSON object
	Text func(*render.Writer) // may be nil
	Hint string               // suggests the next command, at a terminal
	// Notes, if set, returns notes that are known only after the result has been printed.
	Notes func() []string
	// IsPageable marks a listing or a help page, which a terminal may show through a pager.
	IsPageable bool
	// Release, if set, frees the resource that Data and Text read from. It is called as soon as
	// they finish, however slowly the output is read.
	Release func() error
}

// NewTextRenderer returns a Result.Text that writes one formatted line.
func NewTextRenderer(format string, args ...any) func(*render.Writer) {
	return func(w *render.Writer) { w.WriteLinef(format, args...) }
}

// PrependText returns r with the output of writePrefix before its text.
func (r Result) PrependText(writePrefix func(*render.Writer)) Result {
	writeText := r.Text
	r.Text = func(w *render.Writer) {
		writePrefix(w)
		writeText(w)
	}
	return r
}
