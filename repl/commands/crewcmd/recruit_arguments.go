package crewcmd

import (
	"context"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
	"heist/repl/commands/roster"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// splitRecruitArguments splits NAME SPECIALTY SKILL CUT at the specialty, because NAME may be several unquoted words.
func splitRecruitArguments(args lexer.Tokens) (roster.Arguments, error) {
	if lastIndex := len(args) - 1; lastIndex > 0 && args[lastIndex].Text == "%" {
		args = append(args[:lastIndex-1:lastIndex-1], lexer.NewLiteralTokens(args[lastIndex-1].Text+"%")...)
	}
	start, end, found := findSpecialty(args)
	if !found {
		// The token before any trailing numbers is treated as a misspelled specialty.
		end = len(args)
		for end > 2 && end > len(args)-2 && domain.ResemblesNumber(args[end-1].Text) {
			end--
		}
		if end == len(args) {
			return roster.Arguments{Name: args}, roster.CheckNoValuesInName(args)
		}
		start = end - 1
	}
	if len(args) > end+2 {
		return roster.Arguments{}, shell.NewUsageError(
			"unexpected %s after the cut; usage: recruit NAME SPECIALTY SKILL CUT",
			text.QuoteInput(args[end+2:].String()))
	}
	arguments := roster.Arguments{Name: args[:start], Values: []lexer.Tokens{args[start:end]}}
	arguments.Values = slices.AppendSeq(arguments.Values, slices.Chunk(args[end:], 1))
	if len(args) < end+2 {
		return arguments, roster.CheckNoValuesInName(arguments.Name)
	}
	return arguments, nil
}

// findSpecialty returns the bounds of the last sequence of tokens in args[1:] that parses as a specialty.
func findSpecialty(args lexer.Tokens) (start, end int, found bool) {
	const maxTokenCount = 3 // lock pick specialist
	for start = len(args) - 1; start >= 1; start-- {
		for end = min(start+maxTokenCount, len(args)); end > start; end-- {
			if _, err := crew.ParseSpecialty(args[start:end].String()); err == nil {
				return start, end, true
			}
		}
	}
	return 0, 0, false
}

// completeSpecialty completes the word after the name. Both prefix and the returned values include the name.
func completeSpecialty(ctx context.Context, prefix string) ([]string, bool) {
	name := prefix[:strings.LastIndexByte(prefix, ' ')+1]
	if _, _, hasSpecialty := findSpecialty(lexer.Tokenize(name)); name == "" || hasSpecialty {
		return nil, false
	}
	matches, _ := shell.NewListCompleter(crew.Specialties)(ctx, prefix[len(name):])
	for i, specialty := range matches {
		matches[i] = name + specialty
	}
	return matches, false
}
