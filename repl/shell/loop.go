package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"heist/domain"
	"heist/repl/output"
	"heist/repl/shell/console"
	"heist/repl/shell/signals"
)

// runInteractive reads and runs commands until the user exits.
func (s *Shell) runInteractive(ctx context.Context, signalHandler *signals.Handler) error {
	startupCtx, cancel := signalHandler.NewCommandContext()
	defer cancel()
	err := s.host.PrepareCommand(startupCtx)
	if err == nil {
		err = s.host.PrintGreeting(startupCtx)
	}
	if err != nil {
		return s.host.ExplainError(startupCtx, err)
	}
	s.host.History.loadLines(ctx)
	for err == nil && ctx.Err() == nil {
		commandCtx, cancel := signalHandler.NewCommandContext()
		err = s.runNextCommand(commandCtx)
		cancel()
	}
	return err
}

// runNextCommand prompts for one line and runs it. It returns an error only to end the shell.
func (s *Shell) runNextCommand(ctx context.Context) error {
	promptText := s.host.Program
	if status := s.host.LoadStatus(ctx); len(status) > 0 {
		promptText += " (" + strings.Join(status, ", ") + ")"
	}
	prompt := console.Prompt{
		Text:     promptText + "> ",
		History:  s.host.History.lines,
		Complete: func(prefix string) console.Completion { return s.CompleteLine(ctx, prefix) },
	}
	if s.hasColor {
		prompt.Highlight = s.highlightLine
	}
	if arePreviewsEnabled() {
		prompt.Preview = s.PreviewLine
	}
	input, err := s.readCommandLine(ctx, prompt)
	switch {
	case err == io.EOF:
		return errExit
	case errors.Is(err, context.Canceled):
		return nil
	case err != nil && !errors.Is(err, domain.ErrLineTooLong):
		return err
	case err == nil && hasCommand(input):
		s.host.History.addLine(ctx, strings.TrimSpace(input))
		err = s.executeLine(ctx, input)
	}
	if isTerminating(err) {
		return err
	}
	if errors.Is(err, ErrInputEnded) { // Ctrl-D cancels a prompt as Ctrl-C does
		err = context.Canceled
	}
	s.reportError(err)
	return nil
}

// runScript runs the commands on standard input, and returns the exit status of the first failed command.
func (s *Shell) runScript(ctx context.Context) (status int) {
	for {
		input, err := s.readCommandLine(ctx, console.Prompt{})
		if err == io.EOF {
			return status
		}
		lineNumber, isReadError := s.console.LineNumber, err != nil
		if err == nil {
			err = s.executeLine(ctx, input)
		}
		if err == nil {
			continue
		}
		lineStatus := s.reportError(fmt.Errorf("line %d: %w", lineNumber, err))
		status = cmp.Or(status, lineStatus)
		// The remainder of an overlong line must not be run as commands.
		isFatal := isReadError || errors.Is(err, domain.ErrLineTooLong) || isTerminating(err) || ctx.Err() != nil
		if isFatal || !s.options.KeepGoing {
			return status
		}
	}
}

// readCommandLine returns s.unreadLine if it is set, and otherwise reads a line.
func (s *Shell) readCommandLine(ctx context.Context, prompt console.Prompt) (string, error) {
	if line := s.unreadLine; line != nil {
		s.unreadLine = nil
		return *line, nil
	}
	return s.readLine(ctx, prompt)
}

func (s *Shell) readLine(ctx context.Context, prompt console.Prompt) (string, error) {
	if s.IsInteractive() {
		s.host.Suspend()
	}
	return s.console.ReadLine(ctx, prompt)
}

// hasCommand reports whether input is neither blank nor a comment.
func hasCommand(input string) bool {
	input = strings.TrimSpace(input)
	return input != "" && input[0] != '#'
}

// isTerminating reports whether no command may run after err.
func isTerminating(err error) bool {
	_, isWriteError := errors.AsType[output.WriteError](err)
	return isWriteError || errors.Is(err, errExit)
}
