package shell

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/output/render"
	"heist/repl/shell/console"
	"heist/repl/shell/lexer"
)

// MaxPreviewRows is the number of rows that a preview may occupy. Additional rows are discarded.
const MaxPreviewRows = console.MaxPreviewRows

// A Preview renders the predicted result of a command below the command line, while the line is being edited.
type Preview func(ctx context.Context, w *render.Writer, args lexer.Tokens, flags any) error

// NewPreview returns a Preview that calls write with the arguments entered so far, parsed as for the action.
//
// write runs on another goroutine while the main goroutine waits for input, and must have no side effects. ctx is
// created by Host.RunReadOnly, and is canceled at the next keystroke. A validation or usage error replaces the output,
// unless the value at the cursor is incomplete: then write is called again without that value. After any other error,
// or if write produces no output, the command's usage is shown.
func NewPreview(write func(context.Context, *render.Writer, lexer.Tokens) error) Preview {
	return func(ctx context.Context, w *render.Writer, args lexer.Tokens, _ any) error {
		return write(ctx, w, args)
	}
}

// NewFlagPreview returns a Preview like NewPreview does, but also passes the parsed flags of type F to write.
func NewFlagPreview[F any](write func(context.Context, *render.Writer, lexer.Tokens, F) error) Preview {
	return func(ctx context.Context, w *render.Writer, args lexer.Tokens, flags any) error {
		return write(ctx, w, args, *flags.(*F))
	}
}

type previewContextKey struct{}

var errPromptInPreview = errors.New("a preview cannot prompt for input")

func isPreviewContext(ctx context.Context) bool { return ctx.Value(previewContextKey{}) != nil }

// arePreviewsEnabled reports whether HEIST_PREVIEW allows previews. It does not check the terminal, because the console
// draws no preview in a pipe or with TERM=dumb.
func arePreviewsEnabled() bool { return os.Getenv("HEIST_PREVIEW") != "0" }

// An inputSyntax interprets a line that is being edited: the Shell for a command line, and PromptOptions for an answer.
type inputSyntax interface {
	renderPreviewRows(context.Context, *render.Writer, lexer.Tokens) ([]string, error)
	findCandidates(context.Context, lexer.Tokens) candidateSet
}

// PreviewLine returns the rows to show under input at the command prompt, on a terminal of width columns.
func (s *Shell) PreviewLine(ctx context.Context, input string, width int) []string {
	return s.renderPreview(ctx, s, input, width)
}

func (s *Shell) renderPreview(ctx context.Context, syntax inputSyntax, input string, width int) []string {
	w := &render.Writer{HasColor: s.hasColor, Width: width}
	var lines, rows []string
	s.host.RunReadOnly(context.WithValue(ctx, previewContextKey{}, true), func(ctx context.Context) {
		var err error
		if lines, err = renderPartialInput(ctx, syntax, w, lexer.TokenizePartial(input)); err != nil {
			lines = formatStyledRows(w, render.Warning, text.EscapeControls(err.Error()))
		}
	})
	for _, line := range lines {
		rows = append(rows, render.WrapText(line, width)...)
	}
	return rows[:min(len(rows), MaxPreviewRows)]
}

// renderPartialInput returns the preview rows for tokens, whose last token is at the cursor. If tokens are rejected, it
// removes the tokens of a trailing incomplete value one at a time until the remainder is accepted.
func renderPartialInput(
	ctx context.Context, syntax inputSyntax, w *render.Writer, tokens lexer.Tokens,
) ([]string, error) {
	tokenCount := len(tokens)
	if tokens[tokenCount-1].Raw == "" {
		tokenCount--
	}
	rows, err := syntax.renderPreviewRows(ctx, w, tokens[:tokenCount])
	if err == nil {
		return rows, nil
	}
	for valueStart := findIncompleteValue(ctx, syntax, tokens); err != nil && tokenCount > valueStart; {
		tokenCount--
		rows, err = syntax.renderPreviewRows(ctx, w, tokens[:tokenCount])
	}
	return rows, err
}

// findIncompleteValue returns the index at which the last value in tokens starts, if it has
// an unmatched quote or Tab could extend it. Otherwise it returns len(tokens).
func findIncompleteValue(ctx context.Context, syntax inputSyntax, tokens lexer.Tokens) int {
	if tokens[len(tokens)-1].Unclosed {
		return len(tokens) - 1
	}
	candidates := syntax.findCandidates(ctx, tokens)
	input := text.Fold(candidates.replacedTokens.String())
	if slices.ContainsFunc(candidates.values, func(value string) bool { return text.Fold(value) != input }) {
		return len(tokens) - len(candidates.replacedTokens)
	}
	return len(tokens)
}

func (o PromptOptions) renderPreviewRows(ctx context.Context, w *render.Writer, answer lexer.Tokens) ([]string, error) {
	return capturePreview(w, func(w *render.Writer) error { return o.Preview(ctx, w, answer) })
}

// renderPreviewRows returns the preview rows for line, after applying the same checks and parser as executeLine.
func (s *Shell) renderPreviewRows(ctx context.Context, w *render.Writer, line lexer.Tokens) ([]string, error) {
	if len(line) == 0 || !hasCommand(line[0].Raw) {
		return nil, nil
	}
	if err := s.checkOperators(line); err != nil {
		return nil, err
	}
	line, _, hasHelpFlag := removeUniversalFlags(line)
	if len(line) == 0 {
		return nil, nil
	}
	command, argumentTokens, err := s.resolveCommand(line)
	if err != nil {
		return nil, err
	}
	lastToken := line[len(line)-1]
	_, flagValue, _ := strings.Cut(lastToken.Raw, "=")
	if flag := command.findFlag(lastToken); flag != nil && !flag.IsBool() && flagValue == "" {
		return formatStyledRows(w, render.Dim, flag.formatSynopsis()+": "+flag.Help), nil
	}
	if !hasHelpFlag {
		rows, err := capturePreview(w, func(w *render.Writer) error {
			args, flags, err := s.parseArguments(command, argumentTokens)
			if err != nil || command.Preview == nil {
				return err
			}
			return command.Preview(ctx, w, args, flags)
		})
		if rows != nil || err != nil {
			return rows, err
		}
	}
	return append(formatStyledRows(w, render.Dim, command.formatUsage()),
		formatStyledRows(w, render.Dim, command.Summary)...), nil
}

// capturePreview returns the rows that write produces, or its error if that is
// a validation or usage error. After any other error it returns nil, nil.
func capturePreview(w *render.Writer, write func(*render.Writer) error) (rows []string, err error) {
	rows = w.RenderLines(func(w *render.Writer) { err = cmp.Or(write(w), w.Err()) })
	switch {
	case domain.IsValidationError(err) || isUsageError(err):
		return nil, err
	case err != nil || len(rows) == 1 && rows[0] == "":
		return nil, nil
	}
	return rows, nil
}

func formatStyledRows(w *render.Writer, style render.Style, paragraph string) []string {
	return w.RenderLines(func(w *render.Writer) { w.WriteParagraph(style, paragraph) })
}
