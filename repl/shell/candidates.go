package shell

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/files"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

// A Completer returns the values that have a word starting with prefix, ignoring case, and whether more values may
// match. It may stop after GetCompletionLimit values, and returns no values on error. ctx is created by
// Host.RunReadOnly.
type Completer func(ctx context.Context, prefix string) (values []string, hasMore bool)

// GetCompletionLimit returns the number of values that a Completer called with ctx needs to find.
func GetCompletionLimit(ctx context.Context) int {
	if isPreviewContext(ctx) { // a preview only checks whether a value can be extended
		return 5
	}
	return 60
}

// NewListCompleter returns a Completer that matches the start of each of values.
func NewListCompleter[S ~string](values []S) Completer {
	return func(_ context.Context, prefix string) (matches []string, _ bool) {
		prefix = text.FoldPrefix(prefix)
		for _, value := range values {
			if strings.HasPrefix(text.Fold(string(value)), prefix) {
				matches = append(matches, string(value))
			}
		}
		return matches, false
	}
}

// CompletePath is the Completer for files and directories.
func CompletePath(ctx context.Context, prefix string) (matches []string, hasMore bool) {
	if prefix == "~" {
		return []string{"~" + string(filepath.Separator)}, false
	}
	inputDirectory, namePrefix := filepath.Split(prefix)
	directory, err := files.ExpandHome(inputDirectory + ".")
	if err != nil {
		return nil, false
	}
	entries, _ := os.ReadDir(directory)
	foldedPrefix := text.FoldPrefix(namePrefix)
	for _, entry := range entries {
		name := entry.Name()
		isHidden := strings.HasPrefix(name, ".") && !strings.HasPrefix(namePrefix, ".")
		if isHidden || !text.IsPrintable(name) || !strings.HasPrefix(text.Fold(name), foldedPrefix) {
			continue
		}
		if len(matches) == GetCompletionLimit(ctx) {
			return matches, true
		}
		if info, err := os.Stat(filepath.Join(directory, name)); err == nil && info.IsDir() {
			name += string(filepath.Separator)
		}
		matches = append(matches, inputDirectory+name)
	}
	return matches, false
}

// A candidateSet holds the values that could replace the last tokens of a line.
type candidateSet struct {
	replacedTokens lexer.Tokens
	values         []string
	hasMore        bool
	areFlags       bool
}

// queryCandidates calls syntax.findCandidates inside Host.RunReadOnly.
func (s *Shell) queryCandidates(ctx context.Context, syntax inputSyntax, tokens lexer.Tokens) (found candidateSet) {
	s.host.RunReadOnly(ctx, func(ctx context.Context) { found = syntax.findCandidates(ctx, tokens) })
	return found
}

func (o PromptOptions) findCandidates(ctx context.Context, answer lexer.Tokens) candidateSet {
	return findValueCandidates(ctx, answer, o.Complete, o.MultiValue)
}

// findCandidates returns the completion candidates for line, whose last token is at the cursor.
func (s *Shell) findCandidates(ctx context.Context, line lexer.Tokens) candidateSet {
	lastIndex := len(line) - 1
	if lastIndex == 0 {
		return findValueCandidates(ctx, line, NewListCompleter(s.commands.listChildNames("")), false)
	}
	command, argumentTokens := s.commands.matchCommand(line[:lastIndex])
	if command == nil {
		return candidateSet{}
	}
	return s.findArgumentCandidates(ctx, command, line[lastIndex-len(argumentTokens):])
}

// findArgumentCandidates completes args, the non-empty tokens after the name of command.
func (s *Shell) findArgumentCandidates(ctx context.Context, command *Command, args lexer.Tokens) candidateSet {
	lastToken := args[len(args)-1]
	if lastToken.IsFlag() || lastToken.Text == "-" {
		return command.findFlagCandidates(ctx, lastToken)
	}
	var subcommands candidateSet
	if len(args) == 1 {
		subcommands = findValueCandidates(ctx, args, NewListCompleter(s.commands.listChildNames(command.Name)), false)
	}
	// Only the tokens after the last flag can belong to the value at the cursor.
	for index, token := range slices.Backward(args) {
		if !token.IsFlag() {
			continue
		}
		args = args[index+1:]
		if flag := command.findFlag(token); flag != nil && !flag.IsBool() && !strings.Contains(token.Text, "=") {
			candidates := findValueCandidates(ctx, args, flag.complete, false)
			if len(args) == 1 || candidates.values != nil {
				return candidates
			}
			args = args[1:]
		}
		break
	}
	complete := command.Complete
	if command.HasPathArgument {
		complete = CompletePath
	}
	candidates := findValueCandidates(ctx, args, complete, command.MultiValue)
	if subcommands.values != nil {
		candidates.replacedTokens, candidates.values = args, append(subcommands.values, candidates.values...)
	}
	isPastArguments := lastToken.Text == "" && (command.Args == "" || len(args) > 1)
	if candidates.values == nil && isPastArguments && len(command.getFlags()) > 0 {
		return command.findFlagCandidates(ctx, lastToken)
	}
	return candidates
}

// findFlagCandidates completes token as the name of a flag or, after --flag=, as its value.
func (c *Command) findFlagCandidates(ctx context.Context, token lexer.Token) candidateSet {
	_, value, hasValue := strings.Cut(token.Text, "=")
	if flag := c.findFlag(token); hasValue && flag != nil {
		valueToken := lexer.Token{Text: value, Raw: value, Offset: token.Offset + strings.IndexByte(token.Raw, '=') + 1}
		return findValueCandidates(ctx, lexer.Tokens{valueToken}, flag.complete, false)
	}
	candidates := findValueCandidates(ctx, lexer.Tokens{token}, NewListCompleter(c.listFlagNames()), false)
	candidates.areFlags = true
	return candidates
}

// findValueCandidates returns the candidates from complete for tokens joined as one value. If multiValue is true, it
// completes the longest suffix of tokens that has a match, and omits the values that precede that suffix. complete may
// be nil.
func findValueCandidates(ctx context.Context, tokens lexer.Tokens, complete Completer, multiValue bool) candidateSet {
	const maxTokensPerValue = 6 // bounds the number of searches per keystroke
	firstStart, lastStart := 0, 0
	if multiValue {
		firstStart, lastStart = max(0, len(tokens)-maxTokensPerValue), len(tokens)-1
	}
	for start := firstStart; complete != nil && start <= lastStart; start++ {
		if start < lastStart && (tokens[start].Quoted || domain.ResemblesNumber(tokens[start].Text)) {
			continue
		}
		precedingText := strings.ReplaceAll(strings.Join(tokens[:start].ListTexts(), " "), ",", "")
		precedingText = " " + text.Fold(precedingText) + " "
		values, hasMore := complete(ctx, tokens[start:].JoinPath())
		values = slices.DeleteFunc(values, func(value string) bool {
			return strings.Contains(precedingText, " "+text.Fold(value)+" ")
		})
		if len(values) > 0 {
			return candidateSet{replacedTokens: tokens[start:], values: values, hasMore: hasMore}
		}
	}
	return candidateSet{}
}

// completeOption, as the first process argument, prints the candidates for the last
// argument, one per line. The scripts in package completion pass it.
const completeOption = "--complete-words"

func (s *Shell) printCandidates(ctx context.Context, args []string) {
	if len(args) == 0 {
		return
	}
	candidates := s.findProcessArgumentCandidates(ctx, lexer.NewLiteralTokens(args...))
	// The calling shell cannot display an error.
	_ = s.Output.WriteResult(ctx, output.Result{Text: func(w *render.Writer) {
		for _, value := range candidates.values {
			// The calling shell replaces only the last argument, so value must start with the other replaced tokens.
			precedingTokens := candidates.replacedTokens[:len(candidates.replacedTokens)-1]
			words := strings.SplitN(value, " ", len(precedingTokens)+1)
			if len(words) > len(precedingTokens) &&
				text.Fold(strings.Join(words[:len(precedingTokens)], " ")) == text.Fold(precedingTokens.String()) {
				w.WriteStrings(args[len(args)-1][:candidates.replacedTokens[0].Offset], words[len(precedingTokens)],
					"\n")
			}
		}
	}})
}

// findProcessArgumentCandidates returns the completion candidates for the last token of args, which are process
// arguments and may include the global options.
func (s *Shell) findProcessArgumentCandidates(ctx context.Context, args lexer.Tokens) candidateSet {
	lastToken := args[len(args)-1]
	line, err := s.parseOptions(args[:len(args)-1])
	if err != nil { // lastToken is the value of an option
		return s.findArgumentCandidates(ctx, s.optionsCommand, args[max(0, len(args)-2):])
	}
	candidates := s.queryCandidates(ctx, s, append(line, lastToken))
	if candidates.values == nil && strings.HasPrefix(lastToken.Text, "-") {
		return s.optionsCommand.findFlagCandidates(ctx, lastToken)
	}
	return candidates
}
