package shell

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"heist/domain/text"
	"heist/repl/output"
	"heist/repl/shell/lexer"
)

// A Command is the declaration from which parsing, help, completion, highlighting, previews and the manual derive.
type Command struct {
	Name     string // one word, or two for a subcommand
	Alias    string
	Args     string // the synopsis of its positional arguments; empty if it takes none
	Summary  string
	Detail   string
	Examples []string
	Action   Action
	Preview  Preview // optional; the default is the usage line

	Complete        Completer // completes the positional arguments
	MultiValue      bool      // the arguments are a list, so Complete applies to each item
	HasPathArgument bool      // the arguments are a file path, which Tab completes without a Complete
	Verbatim        bool      // the arguments are pasted text, so unknown flags and shell operators are not errors
	NoDatabase      bool      // the command runs without Host.PrepareCommand
	FeaturedRank    int       // its 1-based position under "Start here" in the help; 0 if it is not listed

	// IsIncomplete, if set, reports whether pasted arguments continue on the next row of input.
	IsIncomplete func(args string) bool

	flagTypes  []FlagType        // set by Shell.SetHost
	flags      []*flagDefinition // built from Action by getFlags
	flagValues any               // the struct that flags decode into; an action or preview receives a copy
	flagsOnce  sync.Once
}

// An Action runs a command, given its positional arguments and its flags.
type Action struct {
	newFlags func() any // returns a pointer to a struct; nil if the command has no flags
	run      func(ctx context.Context, args lexer.Tokens, flags any) (output.Result, error)
}

// NewAction returns the action of a command without flags.
func NewAction(run func(context.Context, lexer.Tokens) (output.Result, error)) Action {
	return Action{run: func(ctx context.Context, args lexer.Tokens, _ any) (output.Result, error) {
		return run(ctx, args)
	}}
}

// NewFlagAction returns the action of a command whose flags are the fields of F, tagged for kong.
func NewFlagAction[F any](run func(context.Context, lexer.Tokens, F) (output.Result, error)) Action {
	return NewPluginAction(func() *F { return new(F) }, run)
}

// NewPluginAction returns the action of a command whose flag struct F embeds Plugins, which newFlags must populate.
func NewPluginAction[F any](
	newFlags func() *F, run func(context.Context, lexer.Tokens, F) (output.Result, error),
) Action {
	return Action{
		newFlags: func() any { return newFlags() },
		run: func(ctx context.Context, args lexer.Tokens, flags any) (output.Result, error) {
			return run(ctx, args, *flags.(*F))
		},
	}
}

// Plugins are pointers to additional structs of flags.
type Plugins = kong.Plugins

// getParentName returns the first word of a subcommand's name, or "" for a top-level command.
func (c *Command) getParentName() string {
	if parent, _, ok := strings.Cut(c.Name, " "); ok {
		return parent
	}
	return ""
}

// FormatSynopsis returns the name of c and the synopsis of its positional arguments.
func (c *Command) FormatSynopsis() string { return strings.TrimSpace(c.Name + " " + c.Args) }

// formatUsage returns the synopsis of c followed by all its flags.
func (c *Command) formatUsage() string {
	usage := c.FormatSynopsis()
	for _, flag := range c.getFlags() {
		usage += " [" + flag.formatSynopsis() + "]"
	}
	return usage
}

// A Group is the commands under one heading of the help.
type Group struct {
	Title    string
	Commands []*Command
}

// A commandSet is a list of commands, in the order of the help.
type commandSet []*Command

// findByName returns the command whose Name or Alias equals name, or nil.
func (set commandSet) findByName(name string) *Command {
	for _, command := range set {
		if command.Name == name || command.Alias == name && name != "" {
			return command
		}
	}
	return nil
}

// listChildren returns the subcommands of parentName, or the top-level commands if parentName is empty.
func (set commandSet) listChildren(parentName string) (children []*Command) {
	for _, command := range set {
		if command.getParentName() == parentName {
			children = append(children, command)
		}
	}
	return children
}

// listChildNames returns the last word of the name of each child of parentName, and each alias that is longer than one
// byte.
func (set commandSet) listChildNames(parentName string) (names []string) {
	for _, command := range set.listChildren(parentName) {
		names = append(names, strings.TrimPrefix(command.Name, parentName+" "))
		if len(command.Alias) > 1 {
			names = append(names, command.Alias)
		}
	}
	return names
}

// matchCommand returns the command that line starts with, or nil, and the remaining
// tokens. A quoted token is a value, never a subcommand.
func (set commandSet) matchCommand(line lexer.Tokens) (*Command, lexer.Tokens) {
	if len(line) == 0 {
		return nil, nil
	}
	name := text.Fold(line[0].Text)
	if len(line) > 1 && !line[1].Quoted {
		if command := set.findByName(name + " " + text.Fold(line[1].Text)); command != nil {
			return command, line[2:]
		}
	}
	return set.findByName(name), line[1:]
}

// resolveCommand returns the command that the non-empty line starts with, and the remaining tokens. If no command
// matches, it returns a usage error that suggests similar names.
func (s *Shell) resolveCommand(line lexer.Tokens) (*Command, lexer.Tokens, error) {
	if command, argumentTokens := s.commands.matchCommand(line); command != nil {
		return command, argumentTokens, nil
	}
	name, _, _ := strings.Cut(text.Fold(line[0].Text), "=")
	tokenKind, knownNames := "command", s.commands.listChildNames("")
	if line[0].IsFlag() {
		tokenKind, knownNames = "option", s.optionsCommand.listFlagNames()
		if slices.Contains(knownNames, name) {
			return nil, nil, NewUsageError("%s is given when %s is started, not on a line", name, s.host.Program)
		}
	}
	hint := cmp.Or(text.FormatSuggestion(name, knownNames), "; `help` lists the commands")
	return nil, nil, NewUsageError("unknown %s %s%s", tokenKind, text.QuoteInput(line[0].Text), hint)
}
