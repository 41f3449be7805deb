package shell

import (
	"cmp"
	"slices"
	"strings"

	"heist/domain/text"
	"heist/repl/shell/lexer"
)

// universalFlags are accepted by every command, and are removed from a line before it is parsed.
var universalFlags = []string{"--json", "--help"}

// parseArguments splits the tokens after the name of command into positional arguments and its struct of flags.
func (s *Shell) parseArguments(command *Command, tokens lexer.Tokens) (args lexer.Tokens, flags any, err error) {
	settings, args, err := command.separateFlags(tokens)
	if err != nil {
		return nil, nil, err
	}
	flagsEnd := args.FindFlagsEnd()
	if !command.Verbatim {
		if index := slices.IndexFunc(args[:flagsEnd], lexer.Token.IsFlag); index >= 0 {
			return nil, nil, command.newUnknownFlagError(args[index].Text)
		}
		if err := command.checkValue(args[:flagsEnd], command.hasNameArgument()); err != nil {
			return nil, nil, err
		}
	}
	args = slices.Delete(args, flagsEnd, min(flagsEnd+1, len(args)))
	if command.Args == "" && len(args) > 0 {
		return nil, nil, s.newUnexpectedArgumentError(command, args)
	}
	flags, err = command.decodeFlags(settings)
	return args, flags, err
}

// separateFlags splits tokens into the flag settings of c and the remaining tokens. Kong's scanner would parse -5
// as a flag, and would end a value at its first space.
func (c *Command) separateFlags(tokens lexer.Tokens) ([]flagSetting, lexer.Tokens, error) {
	var settings []flagSetting
	var args lexer.Tokens
	flagsEnd := tokens.FindFlagsEnd()
	for index := 0; index < flagsEnd; {
		token := tokens[index]
		index++
		flag := c.findFlag(token)
		if flag == nil {
			args = append(args, token)
			continue
		}
		if err := c.checkValue(lexer.Tokens{token}, true); err != nil {
			return nil, nil, err
		}
		_, value, hasValue := strings.Cut(token.Text, "=")
		if !hasValue && flag.IsBool() {
			value = "true"
		} else if !hasValue {
			// A value may span tokens only where they cannot be the first positional arguments.
			maySpanTokens := flag.allowsSpaces && (c.Args == "" || len(args) > 0)
			valueStart := index
			for index < flagsEnd && !tokens[index].IsFlag() && (index == valueStart || maySpanTokens) {
				index++
			}
			if index == valueStart {
				return nil, nil, NewUsageError("--%s needs a value; usage: %s", flag.Name, c.formatUsage())
			}
			if err := c.checkValue(tokens[valueStart:index], true); err != nil {
				return nil, nil, err
			}
			value = tokens[valueStart:index].String()
		}
		settings = append(settings, flagSetting{flag, value})
	}
	return settings, append(args, tokens[flagsEnd:]...), nil
}

// removeUniversalFlags returns line without universalFlags, and which of them were present.
func removeUniversalFlags(line lexer.Tokens) (remainingTokens lexer.Tokens, hasJSONFlag, hasHelpFlag bool) {
	remainingTokens, hasJSONFlag = removeBooleanFlag(line, "--json")
	remainingTokens, hasHelpFlag = removeBooleanFlag(remainingTokens, "--help", "-h")
	return remainingTokens, hasJSONFlag, hasHelpFlag
}

// removeBooleanFlag returns line without the boolean flags listed in spellings, and whether any was present.
func removeBooleanFlag(line lexer.Tokens, spellings ...string) (lexer.Tokens, bool) {
	isSwitch := func(token lexer.Token) bool {
		return token.IsFlag() && slices.Contains(spellings, strings.ToLower(token.Text))
	}
	flagsEnd := line.FindFlagsEnd()
	if !slices.ContainsFunc(line[:flagsEnd], isSwitch) {
		return line, false
	}
	return append(slices.DeleteFunc(slices.Clone(line[:flagsEnd]), isSwitch), line[flagsEnd:]...), true
}

// newUnexpectedArgumentError returns the usage error for passing args to command, which takes no arguments.
func (s *Shell) newUnexpectedArgumentError(command *Command, args lexer.Tokens) error {
	firstArgument, subcommands := args[0].Text, s.commands.listChildNames(command.Name)
	for _, flag := range command.getFlags() {
		if firstArgument != "" && slices.Contains(strings.Split(flag.placeholder, "|"), text.Fold(firstArgument)) {
			return NewUsageError("unexpected %s; write `%s --%s %s`", text.QuoteInput(firstArgument), command.Name,
				flag.Name, firstArgument)
		}
	}
	switch {
	case slices.Contains(subcommands, text.Fold(firstArgument)):
		return NewUsageError("flags go after the subcommand, as in `%s %s --flag`", command.Name, firstArgument)
	case len(subcommands) > 0:
		defaultHint := "; it has " + text.JoinSeries(subcommands, "and")
		if len(command.getFlags()) > 0 {
			defaultHint += "; `help " + command.Name + "` shows its flags"
		}
		hint := cmp.Or(text.FormatSuggestion(firstArgument, subcommands), defaultHint)
		return NewUsageError("%s has no subcommand %s%s", command.Name, text.QuoteInput(firstArgument), hint)
	case command.Name == s.host.Program && s.commands.findByName(text.Fold(firstArgument)) != nil:
		return NewUsageError("here a command has no `%s` in front: type %s", command.Name,
			text.QuoteInput(args.String()))
	}
	return NewUsageError("unexpected %s; usage: %s", text.QuoteInput(args.String()), command.formatUsage())
}

func (c *Command) newUnknownFlagError(input string) error {
	name, _, _ := strings.Cut(input, "=")
	if slices.Contains(universalFlags, name) { // removeUniversalFlags leaves only the form --flag=value
		return NewUsageError("%s takes no value", name)
	}
	hint := cmp.Or(text.FormatSuggestion(name, c.listFlagNames()), "; usage: "+c.formatUsage())
	return NewUsageError("%s has no flag %s%s", c.Name, text.QuoteInput(name), hint)
}
