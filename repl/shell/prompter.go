package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/output/render"
	"heist/repl/shell/console"
	"heist/repl/shell/lexer"
)

// A Prompter is the part of a Shell that reads answers. A command passes it to the methods of Prompt.
type Prompter interface {
	IsInteractive() bool
	Confirm(ctx context.Context, promptText string) (bool, error)
	ParseYesOrNo(answer string) (bool, error)

	readAnswer(context.Context, PromptOptions) (string, error)
	writePromptLines(ctx context.Context, lines ...string) error
}

// The errors of a prompt that ends without an answer, besides context.Canceled.
var (
	ErrInputEnded   = errors.New("the input ended before the question was answered")
	ErrPromptExited = errors.New("the prompt was exited without an answer")
)

// IsInteractive reports whether standard input is a terminal.
func (s *Shell) IsInteractive() bool { return s.console.IsInteractive }

// Confirm shows promptText as a yes-or-no prompt, and reports whether the answer is yes. The default is no.
func (s *Shell) Confirm(ctx context.Context, promptText string) (bool, error) {
	return Prompt[bool]{
		Text:  promptText + " Enter yes or no",
		Help:  "Only yes goes ahead; no or a blank line changes nothing.",
		Parse: s.ParseYesOrNo,
	}.Ask(ctx, s)
}

// ParseYesOrNo reports whether answer is yes. For an invalid answer at a terminal, it returns a validation error, which
// repeats the prompt. Otherwise it returns a plain error, because a script's next line is not a corrected answer.
func (s *Shell) ParseYesOrNo(answer string) (bool, error) {
	switch text.Fold(answer) {
	case "y", "yes":
		return true, nil
	case "n", "no", "":
		return false, nil
	}
	message := "the answer must be yes or no, not " + text.QuoteInput(answer)
	if s.IsInteractive() {
		return false, domain.NewValidationError("%s", message)
	}
	return false, errors.New(message + "; --yes goes ahead without asking")
}

// readAnswer returns a trimmed answer, with any continuation rows.
func (s *Shell) readAnswer(ctx context.Context, options PromptOptions) (answer string, err error) {
	switch {
	case isPreviewContext(ctx):
		err = errPromptInPreview
	case s.IsInteractive():
		answer, err = s.readTerminalAnswer(ctx, options)
	default:
		answer, err = s.readPipedAnswer(ctx, options)
	}
	if err != nil || answer == "" || options.IsIncomplete == nil {
		return answer, err
	}
	isIncomplete := func() bool { return options.IsIncomplete(answer) }
	err = s.readContinuationRows(ctx, isIncomplete, func(row string) { answer += " " + row })
	if err == nil && s.unreadLine != nil && isIncomplete() {
		err = fmt.Errorf("the answer %s is incomplete, and the next line is a command", text.QuoteInput(answer))
	}
	return answer, err
}

func isExitRequest(answer string) bool {
	return strings.EqualFold(answer, "exit") || strings.EqualFold(answer, "quit")
}

func isHelpRequest(answer string) bool { return strings.EqualFold(answer, "help") || answer == "?" }

// readTerminalAnswer reads an answer, and handles help and exit.
func (s *Shell) readTerminalAnswer(ctx context.Context, options PromptOptions) (string, error) {
	help := options.Help
	if options.Complete != nil {
		help += " Tab shows the choices."
	}
	help += " To leave the question, type `exit` or press Ctrl-C; to answer with one of these words, put it in quotes."
	for {
		answer, err := s.editAnswer(ctx, options)
		if isExitRequest(answer) {
			return "", ErrPromptExited
		}
		if !isHelpRequest(answer) {
			return answer, err
		}
		if err := s.writePromptLines(ctx, strings.TrimSpace(help)); err != nil {
			return "", err
		}
	}
}

// editAnswer wraps the prompt's text, and edits the answer on its last row.
func (s *Shell) editAnswer(ctx context.Context, options PromptOptions) (string, error) {
	rows := render.WrapText(options.Text+":", s.Output.GetTerminalWriter().Width)
	leadingRows, lastRow := rows[:len(rows)-1], rows[len(rows)-1]
	prompt := console.Prompt{Text: lastRow + " ", History: options.History}
	if options.Preview != nil && arePreviewsEnabled() {
		prompt.Preview = func(ctx context.Context, input string, width int) []string {
			if answer := strings.TrimSpace(input); isExitRequest(answer) || isHelpRequest(answer) {
				return nil
			}
			return s.renderPreview(ctx, options, input, width)
		}
	}
	if options.Header != nil && s.console.CanEdit() {
		prompt.Header = func(width, height int) []string {
			terminal := render.Writer{HasColor: s.hasColor, Width: width}
			headerRows := terminal.RenderLines(func(w *render.Writer) {
				w.Height = height
				options.Header(w)
			})
			return append(headerRows, leadingRows...)
		}
	} else if err := s.writePromptLines(ctx, leadingRows...); err != nil {
		return "", err
	}
	if options.Complete != nil {
		prompt.Complete = func(prefix string) console.Completion { return s.completeAnswer(ctx, options, prefix) }
	}
	return s.readAnswerLine(ctx, prompt)
}

// readPipedAnswer echoes the prompt's text and the answer, so that the output is a complete transcript.
func (s *Shell) readPipedAnswer(ctx context.Context, options PromptOptions) (string, error) {
	err := s.Output.WriteStep(ctx, func(w *render.Writer) {
		w.WriteStrings(strings.Join(render.WrapText(options.Text+":", w.Width-1), "\n"), " ")
	})
	if err != nil {
		return "", err
	}
	answer, err := s.readAnswerLine(ctx, console.Prompt{})
	for s.mode == scriptMode && lexer.IsComment(answer) {
		answer, err = s.readAnswerLine(ctx, console.Prompt{})
	}
	echoErr := s.Output.WriteStep(ctx, func(w *render.Writer) { w.WriteStrings(text.EscapeControls(answer), "\n") })
	if err = cmp.Or(echoErr, err); err == nil && s.mode == scriptMode {
		err = s.checkScriptAnswer(options, answer)
	}
	return answer, err
}

func (s *Shell) readAnswerLine(ctx context.Context, prompt console.Prompt) (string, error) {
	line, err := s.readLine(ctx, prompt)
	if err == io.EOF {
		err = ErrInputEnded
	}
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(line), nil
}

// checkScriptAnswer returns an error if answer is an ambiguous comment or a command. It stores a command in
// s.unreadLine, so that --keep-going runs it.
func (s *Shell) checkScriptAnswer(options PromptOptions, answer string) error {
	if !slices.Contains(options.menuAnswers, answer) && s.isCommandLine(answer) {
		s.unreadLine = &answer
		return fmt.Errorf(`the next line, %s, is a command and not an answer to "%s"; `+
			"give the command all that it needs (--yes, if it asks before acting), or put the answer in quotes",
			text.QuoteInput(answer), options.Text)
	}
	if lexer.IsAmbiguousComment(answer) {
		return fmt.Errorf("the answer %s could be a comment, which needs a space after its # here; "+
			"if it is the answer, put it in quotes", text.QuoteInput(answer))
	}
	return nil
}

// isCommandLine reports whether input is a well-formed command whose name is unquoted and in lower case.
func (s *Shell) isCommandLine(input string) bool {
	line, _, _ := removeUniversalFlags(lexer.Tokenize(input))
	command, argumentTokens := s.commands.matchCommand(line)
	if command == nil || line[0].Quoted || !isLowerCase(line[0].Text) {
		return false
	}
	_, _, err := s.parseArguments(command, argumentTokens)
	return !isUsageError(err)
}

// writePromptLines writes lines to the output stream used for prompts.
func (s *Shell) writePromptLines(ctx context.Context, lines ...string) error {
	if isPreviewContext(ctx) {
		return errPromptInPreview
	}
	return s.Output.WritePromptText(ctx, func(w *render.Writer) {
		for _, line := range lines {
			w.WriteLine(line)
		}
	})
}
