package shell

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"heist/domain/text"
	"heist/repl/output/render"
	"heist/repl/shell/console"
	"heist/repl/shell/lexer"
)

// CompleteLine handles Tab at the command prompt. prefix is the line up to the cursor.
func (s *Shell) CompleteLine(ctx context.Context, prefix string) console.Completion {
	return s.queryCandidates(ctx, s, lexer.TokenizePartial(prefix)).buildCompletion(prefix)
}

// completeAnswer handles Tab at the Prompt that options describes. prefix is the answer up to the cursor.
func (s *Shell) completeAnswer(ctx context.Context, options PromptOptions, prefix string) console.Completion {
	tokens := lexer.NewLiteralTokens(prefix)
	if options.MultiValue {
		tokens = lexer.TokenizePartial(prefix)
	}
	return s.queryCandidates(ctx, options, tokens).buildCompletion(prefix)
}

// buildCompletion returns the completion of line. A single candidate is inserted. If there are multiple candidates,
// their common prefix is inserted if it extends line; otherwise they are listed.
func (c candidateSet) buildCompletion(line string) console.Completion {
	if len(c.values) == 0 {
		return console.Completion{Prefix: line}
	}
	firstToken, input := c.replacedTokens[0], c.replacedTokens.JoinPath()
	linePrefix := line[:firstToken.Offset]
	if c.hasMore {
		return console.Completion{Prefix: line, Choices: append(formatLabels(c.values, input), "(and more)")}
	}
	if value := c.values[0]; len(c.values) == 1 {
		if c.areFlags {
			value += " "
		} else if !firstToken.Literal && !os.IsPathSeparator(value[len(value)-1]) { // a directory can be extended
			value = lexer.QuoteValue(value) + " "
		}
		return console.Completion{Prefix: linePrefix + value}
	}
	commonPrefix := findCommonPrefix(c.values)
	if utf8.RuneCountInString(commonPrefix) > utf8.RuneCountInString(input) &&
		strings.Contains(text.ComputeSearchPrefix(commonPrefix), text.ComputeSearchPrefix(input)) {
		if firstToken.Quoted {
			_, quoteSize := utf8.DecodeRuneInString(firstToken.Raw)
			linePrefix += firstToken.Raw[:quoteSize]
		}
		return console.Completion{Prefix: linePrefix + commonPrefix}
	}
	return console.Completion{Prefix: line, Choices: formatLabels(c.values, input)}
}

// formatLabels shortens values for listing, by omitting the directories or whole words that input already contains.
func formatLabels(values []string, input string) []string {
	omittedPrefix := input[:strings.LastIndexAny(input, ` /\`)+1]
	labels := make([]string, len(values))
	for i, value := range values {
		labels[i] = text.TruncateInput(cmp.Or(strings.TrimPrefix(value, omittedPrefix), value))
	}
	return labels
}

// findCommonPrefix returns the longest prefix of values[0] that all values share, ignoring case.
func findCommonPrefix(values []string) string {
	prefix := []rune(values[0])
	for _, value := range values[1:] {
		runeCount := 0
		for _, r := range value {
			if runeCount == len(prefix) || unicode.ToLower(r) != unicode.ToLower(prefix[runeCount]) {
				break
			}
			runeCount++
		}
		prefix = prefix[:runeCount]
	}
	return string(prefix)
}

// highlightLine colors the command and its valid flags in input.
func (s *Shell) highlightLine(input string) string {
	w := render.Writer{HasColor: true}
	line := lexer.Tokenize(input)
	command, argumentTokens := s.commands.matchCommand(line)
	if command == nil {
		return input
	}
	var highlightedLine strings.Builder
	copiedEnd := 0
	for index, token := range line[:line.FindFlagsEnd()] {
		style := render.Accent
		if index >= len(line)-len(argumentTokens) {
			isUniversal := token.IsFlag() && slices.Contains(universalFlags, strings.ToLower(token.Text))
			if !isUniversal && command.findFlag(token) == nil {
				continue
			}
			style = render.Warning
		}
		name, _, _ := strings.Cut(token.Raw, "=")
		highlightedLine.WriteString(input[copiedEnd:token.Offset] + w.ApplyStyle(style, name))
		copiedEnd = token.Offset + len(name)
	}
	return highlightedLine.String() + input[copiedEnd:]
}
