package shell

import (
	"path"
	"strings"

	"heist/domain/text"
	"heist/repl/shell/lexer"
)

// Unix shell syntax would silently become part of a name or path. The checks in this file reject it.

const quotingHint = "; if it is part of a name or path, put that in quotes"

// checkOperators rejects redirections, pipes and second commands in line.
func (s *Shell) checkOperators(line lexer.Tokens) error {
	command, _ := s.commands.matchCommand(line)
	if command != nil && command.Verbatim {
		return nil
	}
	for operator := range line.FindOperators() {
		if s.isShellOperator(operator, command != nil && command.hasNameArgument()) {
			return NewUsageError("there is no %s here%s%s",
				operator.Symbol, s.formatAlternative(operator.Symbol, command), quotingHint)
		}
	}
	return nil
}

// hasNameArgument reports whether c has positional arguments that are not a path.
func (c *Command) hasNameArgument() bool { return c.Args != "" && !c.HasPathArgument }

// isShellOperator reports whether operator is shell syntax rather than punctuation in a value, such as Smith & Sons
// or Bo|Peep. isInName is true if the command takes a name. A lower-case word after | or ; is treated as a program
// name.
func (s *Shell) isShellOperator(operator lexer.ShellOperator, isInName bool) bool {
	cannotBeName := operator.StartsToken || !isInName
	startsProgram := operator.Operand != "" && strings.Trim(operator.Operand, "abcdefghijklmnopqrstuvwxyz") == ""
	switch operator.Symbol {
	case ">":
		return cannotBeName || path.Ext(operator.Operand) != ""
	case "|":
		return cannotBeName || startsProgram
	case "&":
		return cannotBeName && operator.EndsLine || s.isCommandName(operator.Operand)
	case ";":
		return !isInName && operator.EndsToken || startsProgram || s.isCommandName(operator.Operand)
	}
	return true
}

// isCommandName reports whether word names a command. A capitalized word without a hyphen is excluded, because it may
// be part of a name, as in Hunt & Crew.
func (s *Shell) isCommandName(word string) bool {
	return s.commands.findByName(text.Fold(word)) != nil && (isLowerCase(word) || strings.Contains(word, "-"))
}

func isLowerCase(word string) bool { return word == strings.ToLower(word) }

// formatAlternative returns the error clause that suggests an alternative to symbol. command may be nil.
func (s *Shell) formatAlternative(symbol string, command *Command) string {
	systemShellHint := "your own shell can run `" + s.host.Program
	switch {
	case symbol == ">" && command != nil && strings.HasSuffix(command.Name, " export"):
		return "; name the file itself: `" + command.Name + " FILE`"
	case symbol == ">":
		return "; an `export` takes a file's name, and " + systemShellHint + " COMMAND > FILE`"
	case symbol == "<":
		return "; a command that reads a file takes its name, and " + systemShellHint + " < SCRIPT`"
	case symbol == "|":
		return ", and long listings page by themselves; " + systemShellHint + " COMMAND | PROGRAM`"
	}
	return "; put each command on a line of its own"
}

// checkValue rejects an unmatched quote, an ambiguous comment or a misspelled flag in value.
func (c *Command) checkValue(value lexer.Tokens, mayStartWithHash bool) error {
	for index, token := range value {
		if !token.IsUnquoted() {
			continue
		}
		// After the first token an apostrophe is not a quote: Get 'em Tiger.
		isApostrophe := index > 0 && (strings.HasPrefix(token.Text, "'") || strings.HasPrefix(token.Text, "‘"))
		if token.Unclosed && !isApostrophe {
			return NewUsageError("the quote that opens %s is never closed", text.TruncateInput(value[index:].String()))
		}
		if (index > 0 || !mayStartWithHash) && lexer.IsAmbiguousComment(token.Text) {
			return NewUsageError("%s could be a comment, which needs a space after its #%s",
				text.QuoteInput(token.Text), quotingHint)
		}
		if flags := c.findMisspelledFlags(value[index:]); flags != nil {
			return NewUsageError("a flag is written in full, with two dashes: %s%s",
				text.JoinSeries(flags, "or"), quotingHint)
		}
	}
	return nil
}

// findMisspelledFlags returns the flags of c that value starts with in a malformed spelling, such as -f, -Force or
// — force.
func (c *Command) findMisspelledFlags(value lexer.Tokens) (flags []string) {
	input := value[0].Text
	if (input == "—" || input == "–") && len(value) > 1 {
		input += value[1].Raw
	}
	name := strings.TrimLeft(input, lexer.Dashes)
	if name == "" || name == input || value[0].IsFlag() {
		return nil
	}
	for _, flag := range c.listFlagNames() {
		if strings.EqualFold(flag, "--"+name) || len(input) == 2 && strings.HasPrefix(flag, "--"+name) {
			flags = append(flags, flag)
		}
	}
	return flags
}
