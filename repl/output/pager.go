package output

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// An InterruptBlocker ignores Ctrl-C, so that another program on the terminal handles it, until resume is called.
// resume reports whether Ctrl-C was pressed in that time.
type InterruptBlocker func() (resume func() (wasInterrupted bool))

// maxRetainedBytes limits the copy of the output that is retained for printing if the pager fails.
const maxRetainedBytes = 4 << 20

var errPagerClosed = errors.New("the pager exited before the end of the output")

// A pagingWriter buffers output until it is taller than the terminal, and then starts the pager.
// If the pager fails, the output is written to the terminal.
type pagingWriter struct {
	ctx            context.Context
	output         *Output
	height         int
	retainedOutput []byte        // the output so far, until it exceeds maxRetainedBytes
	pager          *pagerProcess // nil unless the pager is running
	isDirect       bool          // writes bypass the pager
	pagerErr       error         // the pager's error, if it caused a fallback to direct output
	lineCount      int
}

func (w *pagingWriter) Write(p []byte) (int, error) {
	if w.isDirect {
		return w.output.stdout.file.Write(p)
	}
	if len(w.retainedOutput) <= maxRetainedBytes {
		w.retainedOutput = append(w.retainedOutput, p...)
	}
	unsentOutput := p
	if w.pager == nil {
		if w.lineCount += bytes.Count(p, []byte("\n")); w.lineCount < w.height { // the prompt needs one row
			return len(p), nil
		}
		if w.pager, w.pagerErr = w.output.startPager(w.ctx); w.pager == nil {
			return len(p), w.printRetainedOutput(w.ctx)
		}
		unsentOutput = w.retainedOutput
	}
	if w.pager.writeInput(unsentOutput) == nil {
		return len(p), nil
	}
	if err := w.waitForPager(); err != nil || w.isDirect {
		return len(p), err
	}
	return 0, errPagerClosed
}

// Close prints output that fits the terminal, or waits for the pager to exit.
func (w *pagingWriter) Close() error {
	if w.pager != nil {
		return w.waitForPager()
	}
	return w.printRetainedOutput(context.Background())
}

// waitForPager waits for the pager to exit. If it failed, the retained output is printed.
func (w *pagingWriter) waitForPager() error {
	pagerErr := w.pager.waitForExit()
	w.pager = nil
	switch {
	case pagerErr == nil || w.ctx.Err() != nil:
		w.retainedOutput = nil
		return nil
	case len(w.retainedOutput) > maxRetainedBytes:
		w.retainedOutput = nil
		return pagerErr
	}
	w.pagerErr = pagerErr
	return w.printRetainedOutput(w.ctx)
}

func (w *pagingWriter) printRetainedOutput(ctx context.Context) error {
	retainedOutput := w.retainedOutput
	if w.isDirect, w.retainedOutput = true, nil; len(retainedOutput) == 0 {
		return nil
	}
	_, err := (&cancelableWriter{ctx: ctx, destination: w.output.stdout.file}).Write(retainedOutput)
	return err
}

// A pagerProcess is a running pager.
type pagerProcess struct {
	input         io.Writer
	rendersColor  bool
	isInStyleCode bool         // the last write ended inside an SGR code that is being removed
	waitForExit   func() error // closes input first; an exit caused by Ctrl-C is not a failure
}

// startPager starts $PAGER, or less if it is unset. It returns nil and no error if paging is not possible
// or not requested.
func (o *Output) startPager(ctx context.Context) (*pagerProcess, error) {
	commandLine, isSet := os.LookupEnv("PAGER")
	if !isSet {
		if _, err := exec.LookPath("less"); err == nil {
			commandLine = "less"
		}
	}
	// A pager would read the rest of a paste as its own commands.
	if commandLine = strings.TrimSpace(commandLine); commandLine == "" || o.console.HasPendingInput() {
		return nil, nil
	}
	arguments, rendersColor := buildPagerArguments(commandLine)
	command := exec.CommandContext(ctx, arguments[0], arguments[1:]...)
	command.Stdout, command.Stderr = o.stdout.file, o.stderr.file
	command.Cancel = func() error { return terminatePager(command.Process) }
	// With X, less does not clear the screen when it exits.
	command.Env = append(os.Environ(), "LESS="+cmp.Or(os.Getenv("LESS"), "X"))
	resumeInterrupts := o.ignoreInterrupts()
	input, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		resumeInterrupts()
		return nil, newPagerError(commandLine, err)
	}
	waitForExit := func() error {
		_ = input.Close() // fails only if the pager has exited
		err := command.Wait()
		if wasInterrupted := resumeInterrupts(); err == nil || wasInterrupted {
			return nil
		}
		return newPagerError(commandLine, err)
	}
	return &pagerProcess{input: input, rendersColor: rendersColor, waitForExit: waitForExit}, nil
}

// terminatePager sends SIGTERM, which lets a pager restore the terminal, to process and its children.
// In a pipeline or a wrapper script, a child process reads the terminal.
func terminatePager(process *os.Process) error {
	_ = exec.Command("pkill", "-TERM", "-P", strconv.Itoa(process.Pid)).Run() // fails without children or pkill
	return process.Signal(syscall.SIGTERM)
}

func newPagerError(commandLine string, cause error) error {
	return fmt.Errorf("the pager %q failed (%v)", commandLine, cause)
}

// buildPagerArguments returns the program and arguments that run commandLine. Only less is known to render
// color. It receives -R as an argument, because $LESS may be overridden or end in an option that takes text.
func buildPagerArguments(commandLine string) (arguments []string, rendersColor bool) {
	const shellWord = `(?:'[^']*'|"[^"]*"|\\.|\S)`
	submatches := regexp.MustCompile(`(?s)^((?:\w+=` + shellWord + `*\s+)*)(` + shellWord + `+)(.*)$`).
		FindStringSubmatch(commandLine)
	assignments, program, options := submatches[1], submatches[2], submatches[3]
	if rendersColor = strings.TrimSuffix(filepath.Base(strings.Trim(program, `'"`)), ".exe") == "less"; rendersColor {
		options = " -R" + options
	}
	if runtime.GOOS == "windows" {
		return append([]string{strings.Trim(program, `"`)}, strings.Fields(options)...), rendersColor
	}
	// With exec, SIGTERM reaches the pager instead of sh. It applies only to a simple command.
	unquotedText := regexp.MustCompile(`'[^']*'|"[^"]*"|\\.`).ReplaceAllString(program+options, "")
	if !strings.ContainsAny(unquotedText, ";&|(\n") {
		program = "exec " + program
	}
	return []string{"sh", "-c", assignments + program + options}, rendersColor
}

// writeInput writes text to the pager, without its SGR codes unless the pager renders color.
func (p *pagerProcess) writeInput(text []byte) error {
	if !p.rendersColor {
		plainText := make([]byte, 0, len(text))
		for _, c := range text {
			if p.isInStyleCode || c == '\x1b' {
				p.isInStyleCode = c != 'm'
			} else {
				plainText = append(plainText, c)
			}
		}
		text = plainText
	}
	_, err := p.input.Write(text)
	return err
}
