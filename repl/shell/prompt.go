package shell

import (
	"context"
	"fmt"
	"strings"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

// A Prompt reads one value of type T.
type Prompt[T any] struct {
	PromptOptions

	// Parse reads the answer as one value. A prompt for a path or for several values sets ParseTokens instead.
	Parse       func(answer string) (T, error)
	ParseTokens func(answer lexer.Tokens) (T, error)
	// FormatRejection, if set, returns the lines to print instead of a validation error.
	FormatRejection func(answer string) []string

	defaultValue *T
}

// PromptOptions are the part of a Prompt that does not depend on its type.
type PromptOptions struct {
	Text       string
	Help       string    // printed when the answer is help or ?
	Complete   Completer // may be nil
	MultiValue bool      // the answer is a list, so Complete applies to each item
	// IsIncomplete, if set, reports whether a pasted answer continues on the next row of input.
	IsIncomplete func(answer string) bool

	// The next three fields apply only at a terminal, and may be nil.
	History []string             // the answers that Up recalls, oldest first
	Header  func(*render.Writer) // writes rows that stay above the prompt while the answer is edited
	// Preview has the same contract as the write parameter of NewPreview. It is also called with an empty answer.
	Preview func(ctx context.Context, w *render.Writer, answer lexer.Tokens) error

	menuAnswers []string // valid in a script even if they are also commands
}

// Ask prompts through prompter and returns the parsed answer. It repeats the prompt after each validation error.
func (p Prompt[T]) Ask(ctx context.Context, prompter Prompter) (value T, err error) {
	for {
		answer, err := prompter.readAnswer(ctx, p.PromptOptions)
		if err != nil {
			return value, err
		}
		if answer == "" && p.defaultValue != nil {
			return *p.defaultValue, nil
		}
		if value, err = p.parseAnswer(answer, lexer.Tokenize(answer)); !domain.IsValidationError(err) {
			return value, err
		}
		rejectionLines := []string{formatValidationError(err)}
		if p.FormatRejection != nil {
			rejectionLines = p.FormatRejection(answer)
		}
		if err := prompter.writePromptLines(ctx, rejectionLines...); err != nil {
			return value, err
		}
	}
}

// parseAnswer parses answer or its tokens as one value, without interpreting flags or operators.
func (p Prompt[T]) parseAnswer(answer string, tokens lexer.Tokens) (T, error) {
	if p.ParseTokens != nil {
		return p.ParseTokens(tokens)
	}
	if len(tokens) == 1 && tokens[0].Quoted {
		answer = strings.TrimSpace(tokens[0].Text)
	}
	return p.Parse(answer)
}

func formatValidationError(err error) string {
	sentence := "Sorry, " + text.EscapeControls(err.Error())
	if strings.HasSuffix(sentence, "?") {
		return sentence
	}
	return sentence + "."
}

// WithValidationPreview sets Preview to show why an answer would be rejected. The parser
// must be safe to call from a preview: it may neither modify anything nor read the database.
func (p Prompt[T]) WithValidationPreview() Prompt[T] {
	p.Preview = func(_ context.Context, _ *render.Writer, answer lexer.Tokens) (err error) {
		if len(answer) > 0 {
			_, err = p.parseAnswer(answer.String(), answer)
		}
		return err
	}
	return p
}

// ParseOrAsk parses the command-line arguments args, or prompts for the value if args is empty.
func (p Prompt[T]) ParseOrAsk(ctx context.Context, prompter Prompter, args lexer.Tokens) (T, error) {
	switch {
	case args.String() == "":
		return p.Ask(ctx, prompter)
	case p.ParseTokens != nil:
		return p.ParseTokens(args)
	}
	return p.Parse(args.String())
}

// WithDefault returns a copy of p that returns value for a blank answer, with "(blank description)" appended to Text.
func (p Prompt[T]) WithDefault(description string, value T) Prompt[T] {
	p.Text, p.defaultValue = p.Text+" (blank "+description+")", &value
	return p
}

// AskMenu prints options as a numbered menu, and accepts a number or anything that p.Parse accepts.
func (p Prompt[T]) AskMenu(
	ctx context.Context, prompter Prompter, options []T, formatLabel func(T) string,
) (value T, err error) {
	var menu []string
	for i, option := range options {
		menu = append(menu, fmt.Sprintf("  %d. %s", i+1, formatLabel(option)))
		p.menuAnswers = append(p.menuAnswers, fmt.Sprint(option))
	}
	if err := prompter.writePromptLines(ctx, menu...); err != nil {
		return value, err
	}
	parseWord := p.Parse
	p.Help = strings.TrimSpace(p.Help + " Answer with a number from the menu, or its word.")
	p.Parse = func(answer string) (T, error) {
		if !domain.ResemblesNumber(answer) {
			return parseWord(answer)
		}
		number, err := domain.Range[int]{Field: "the choice", Min: 1, Max: len(options)}.Parse(answer)
		return options[max(0, number-1)], err
	}
	return p.Ask(ctx, prompter)
}
