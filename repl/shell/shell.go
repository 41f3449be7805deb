// Package shell implements the interactive prompt, one-shot commands and scripts. It tokenizes a line, parses it, runs
// its command and prints the result. Its host supplies the commands; it depends on no game and no database.
package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"heist/repl/output"
	"heist/repl/shell/console"
	"heist/repl/shell/lexer"
	"heist/repl/shell/signals"
)

// A Host is the program that the shell runs commands for.
type Host struct {
	Program, Version string
	Groups           []Group
	Topics           []Topic
	FlagTypes        []FlagType
	Options          any // a pointer to the host's process-wide flags, tagged for kong
	History          HistoryStore

	// PrepareCommand is called before the greeting, and before each command unless it declares NoDatabase.
	PrepareCommand func(context.Context) error
	// RunReadOnly calls callback with a context in which the host's data is read-only, and reads do not block.
	// Every completer and preview runs inside it.
	RunReadOnly func(ctx context.Context, callback func(context.Context))
	// ExplainError may wrap a command's error, and recover from it.
	ExplainError  func(context.Context, error) error
	PrintGreeting func(context.Context) error
	// LoadStatus returns the items that the prompt shows in parentheses.
	LoadStatus func(context.Context) []string
	// Suspend is called, possibly from another goroutine, before each wait for the user at a prompt or a pager.
	Suspend func()
	Close   func() error
}

// A Shell holds the state of one run of the program.
type Shell struct {
	Output   *output.Output
	console  *console.Console
	hasColor bool // whether the edited line and its preview are colored

	host           Host
	commands       commandSet
	options        globalOptions
	optionsCommand *Command // declares options, so that they are parsed and completed like a command's flags
	mode           inputMode
	unreadLine     *string // a command line that a prompt read and pushed back
}

// globalOptions are the flags that apply to the whole process.
type globalOptions struct {
	Plugins
	KeepGoing bool `help:"Run the rest of a script after an error"`
	Version   bool `help:"Print the version"`
	useJSON   bool
}

type inputMode int

const (
	oneShotMode inputMode = iota
	interactiveMode
	scriptMode
)

// Exit statuses, besides those for signals.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// New returns a Shell for the standard streams. It reads no input before Run.
func New(stdin, stdout, stderr *os.File, now func() time.Time) *Shell {
	input := console.Open(stdin, stdout, stderr)
	out := output.New(input, stdout, stderr, now)
	return &Shell{Output: out, console: input, hasColor: out.GetTerminalWriter().HasColor}
}

// SetHost registers host. The built-in commands, such as help, are appended to its last group.
func (s *Shell) SetHost(host Host) {
	s.host = host
	lastGroup := &host.Groups[len(host.Groups)-1]
	lastGroup.Commands = append(lastGroup.Commands, s.newBuiltinCommands()...)
	for _, group := range host.Groups {
		s.commands = append(s.commands, group.Commands...)
	}
	for _, command := range s.commands {
		command.flagTypes = host.FlagTypes
	}
	s.options.Plugins = Plugins{host.Options}
	s.optionsCommand = &Command{
		Name: host.Program, Args: "[COMMAND ...]", flagTypes: host.FlagTypes,
		Action: Action{newFlags: func() any { return &s.options }},
	}
}

// Run executes the command in args or, if there is none, the commands on standard input. It returns the exit status.
func (s *Shell) Run(args []string) int {
	if len(args) > 0 && args[0] == completeOption {
		s.printCandidates(context.Background(), args[1:])
		return s.reportError(s.host.Close())
	}
	line, err := s.parseOptions(lexer.NewLiteralTokens(args...))
	if err != nil {
		return s.reportError(err)
	}
	if len(line) == 0 && s.IsInteractive() {
		s.mode = interactiveMode
	} else if len(line) == 0 {
		s.mode = scriptMode
		s.Output.DisableColor()
	}
	ctx, signalHandler := signals.Start(s.mode == interactiveMode, s.console.RestoreTerminal)
	if s.IsInteractive() && s.Output.SupportsEscapeCodes() {
		s.Output.EnablePager(func() func() bool {
			s.host.Suspend()
			return signalHandler.IgnoreInterrupts()
		})
	}

	var status int
	switch {
	case s.options.Version:
		status = s.reportError(s.printVersion(ctx))
	case s.mode == oneShotMode:
		status = s.reportError(s.executeTokens(ctx, line))
	case s.mode == interactiveMode:
		status = s.reportError(s.runInteractive(ctx, signalHandler))
	default:
		status = s.runScript(ctx)
	}
	return signalHandler.ResolveExitStatus(max(status, s.reportError(s.host.Close())))
}

func (s *Shell) printVersion(ctx context.Context) error {
	s.Output.JSON = s.options.useJSON
	return s.Output.WriteResult(ctx, output.Result{
		Data: map[string]string{"version": s.host.Version},
		Text: output.NewTextRenderer("%s %s", s.host.Program, s.host.Version),
	})
}

// parseOptions sets s.options from any position in args, and returns the remaining tokens.
func (s *Shell) parseOptions(args lexer.Tokens) (line lexer.Tokens, err error) {
	args, s.options.useJSON = removeBooleanFlag(args, "--json")
	settings, line, err := s.optionsCommand.separateFlags(args)
	if err == nil {
		_, err = s.optionsCommand.decodeFlags(settings)
	}
	return line, err
}

// executeLine runs one line of the shell or a script. It ignores a blank line or a comment.
func (s *Shell) executeLine(ctx context.Context, input string) error {
	line := lexer.Tokenize(input)
	if len(line) == 0 || !hasCommand(input) {
		return nil
	}
	if err := s.checkOperators(line); err != nil {
		return err
	}
	line, err := s.continueCommand(ctx, line)
	if err != nil {
		return err
	}
	return s.executeTokens(ctx, line)
}

// executeTokens runs one command and prints its result.
func (s *Shell) executeTokens(ctx context.Context, line lexer.Tokens) error {
	line, hasJSONFlag, hasHelpFlag := removeUniversalFlags(line)
	s.Output.JSON = hasJSONFlag || s.options.useJSON
	if len(line) == 0 && !hasHelpFlag {
		return NewUsageError("--json needs a command to go with it")
	}
	run := s.runCommand
	if hasHelpFlag {
		run = s.showHelp
	}
	result, err := run(ctx, line)
	s.Output.EndCommand()
	if err != nil && !errors.Is(err, errExit) {
		s.Output.DiscardResults()
		return s.host.ExplainError(ctx, err)
	}
	if writeErr := s.Output.WriteResult(ctx, result); writeErr != nil {
		return s.host.ExplainError(ctx, writeErr)
	}
	return err
}

func (s *Shell) runCommand(ctx context.Context, line lexer.Tokens) (output.Result, error) {
	command, argumentTokens, err := s.resolveCommand(line)
	if err != nil {
		return output.Result{}, err
	}
	args, flags, err := s.parseArguments(command, argumentTokens)
	if err == nil && !command.NoDatabase {
		err = s.host.PrepareCommand(ctx)
	}
	if err != nil {
		return output.Result{}, err
	}
	return command.Action.run(ctx, args, flags)
}

// A usageError reports a line that is not a well-formed command.
type usageError struct{ error }

// NewUsageError returns an error whose exit status is 2.
func NewUsageError(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func isUsageError(err error) bool {
	_, ok := errors.AsType[usageError](err)
	return ok
}

// errExit is returned by the exit command, to end the shell or script.
var errExit = errors.New("exit")

// reportError prints err, which may be nil, and returns its exit status.
func (s *Shell) reportError(err error) int {
	switch {
	case err == nil || errors.Is(err, errExit):
		return exitSuccess
	case console.IsClosedPipe(err): // not reported, because a reader such as head closes the pipe normally
		return signals.GetExitStatus(syscall.SIGPIPE)
	case errors.Is(err, context.Canceled):
		s.Output.ReportStopReason("Interrupted.")
		return signals.GetExitStatus(syscall.SIGINT)
	case errors.Is(err, ErrPromptExited):
		s.Output.ReportStopReason("Left the question.")
		return exitFailure
	}
	s.Output.ReportError(err)
	if isUsageError(err) {
		return exitUsage
	}
	return exitFailure
}
