package shell

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"heist/domain/text"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

// A Topic is a page of the manual that help can show.
type Topic struct{ Name, Markdown string }

// fullHelpPage is the name of the help page that lists every command and option.
const fullHelpPage = "all"

func (s *Shell) newBuiltinCommands() []*Command {
	return []*Command{{
		Name: "clear", Action: NewAction(s.clearScreen), NoDatabase: true,
		Summary:  "Clear the screen",
		Examples: []string{"clear"},
	}, {
		Name: "help", Alias: "?", Args: "[COMMAND]", Action: NewAction(s.showHelp), NoDatabase: true,
		Complete: s.completeHelpPage, Preview: NewPreview(s.validateHelpPage), FeaturedRank: math.MaxInt,
		Summary:  "Explain a command, with examples",
		Detail:   "Without COMMAND, it lists the commands. " + s.formatSeeAlso(),
		Examples: []string{"help plan", "help team import", "help " + fullHelpPage},
	}, {
		Name: "exit", Alias: "quit", NoDatabase: true,
		Action: NewAction(func(context.Context, lexer.Tokens) (output.Result, error) {
			return output.Result{Data: struct{}{}}, errExit
		}),
		Summary:  "Leave the shell",
		Detail:   "`quit` and Ctrl-D do the same. Everything is already saved.",
		Examples: []string{"exit"},
	}}
}

func (s *Shell) clearScreen(context.Context, lexer.Tokens) (output.Result, error) {
	const homeAndClear = "\x1b[H\x1b[2J"
	return output.Result{Data: struct{}{}, Text: func(w *render.Writer) {
		if s.Output.SupportsEscapeCodes() && s.mode != scriptMode {
			w.WriteStrings(homeAndClear)
		}
	}}, nil
}

func (s *Shell) formatSeeAlso() string {
	var pages []string
	for _, topic := range s.host.Topics {
		pages = append(pages, "`help "+topic.Name+"`")
	}
	return "See also " + text.JoinSeries(append(pages, "`help "+fullHelpPage+"`"), "and") + "."
}

func (s *Shell) completeHelpPage(ctx context.Context, prefix string) ([]string, bool) {
	parentName := ""
	if firstWord, _, ok := strings.Cut(prefix, " "); ok {
		parentName = text.Fold(firstWord)
	}
	return NewListCompleter(s.listHelpPages(parentName))(ctx, prefix)
}

// listHelpPages returns the names of the topics and of the children of parentName.
func (s *Shell) listHelpPages(parentName string) []string {
	names := []string{fullHelpPage}
	for _, command := range s.commands.listChildren(parentName) {
		names = append(names, command.Name)
	}
	for _, topic := range s.host.Topics {
		if !slices.Contains(names, topic.Name) {
			names = append(names, topic.Name)
		}
	}
	return names
}

// A Definition is a term, such as the synopsis of a flag, and its description.
type Definition = [2]string

// FormatDescription joins Summary and Detail into a paragraph.
func (c *Command) FormatDescription() string { return strings.TrimSpace(c.Summary + ". " + c.Detail) }

// ListGroups returns every command, including the built-in ones.
func (s *Shell) ListGroups() []Group { return s.host.Groups }

// DescribeFlags returns the documentation of the flags of c. It is never nil.
func (c *Command) DescribeFlags() []Definition {
	flags := []Definition{}
	for _, flag := range c.getFlags() {
		description := flag.Help
		if flag.HasDefault {
			description += " (default " + flag.Default + ")"
		}
		flags = append(flags, Definition{flag.formatSynopsis(), description})
	}
	return flags
}

// DescribeOptions returns the documentation of the global options.
func (s *Shell) DescribeOptions() []Definition {
	return append(s.optionsCommand.DescribeFlags(),
		Definition{"--json", "Print results as JSON; may also be added to any command"},
		Definition{"--help", "Print the general help, or a command's help"})
}

// showHelp returns the help for the command or topic that line starts with, or the command list if line is empty.
func (s *Shell) showHelp(_ context.Context, line lexer.Tokens) (output.Result, error) {
	name := text.Fold(line.String())
	switch name {
	case "":
		return s.newCommandListResult(s.writeOverview), nil
	case fullHelpPage:
		return s.newCommandListResult(s.writeFullHelp), nil
	}
	command, _, err := s.resolveCommand(line)
	if i := slices.IndexFunc(s.host.Topics, func(topic Topic) bool { return topic.Name == name }); i >= 0 {
		return s.newTopicResult(s.host.Topics[i], command), nil
	}
	if err == nil {
		writeText := func(w *render.Writer) { s.writeCommandHelp(w, command) }
		return output.Result{Data: command.describeAsJSON(), IsPageable: true, Text: writeText}, nil
	}
	if hint := text.FormatSuggestion(name, s.listHelpPages("")); hint != "" {
		err = NewUsageError("there is no help on %s%s", text.QuoteInput(line.String()), hint)
	}
	return output.Result{}, err
}

func (s *Shell) validateHelpPage(ctx context.Context, _ *render.Writer, line lexer.Tokens) error {
	_, err := s.showHelp(ctx, line)
	return err
}

// newTopicResult returns a result that shows the help of command, then topic. command has topic's name, or is nil.
func (s *Shell) newTopicResult(topic Topic, command *Command) output.Result {
	data := output.Object{{Key: "topic", Value: topic.Name}, {Key: "text", Value: topic.Markdown}}
	if command != nil {
		data = append(data, command.describeAsJSON()...)
	}
	return output.Result{Data: data, IsPageable: true, Text: func(w *render.Writer) {
		if command != nil {
			s.writeCommandHelp(w, command)
			w.WriteNewline()
		}
		w.WriteMarkdown(topic.Markdown)
	}}
}

func (c *Command) describeAsJSON() output.Object {
	return output.Object{
		{Key: "name", Value: c.Name}, {Key: "usage", Value: c.formatUsage()},
		{Key: "summary", Value: c.Summary}, {Key: "detail", Value: c.Detail},
		{Key: "flags", Value: c.DescribeFlags()}, {Key: "examples", Value: c.Examples},
	}
}

func (s *Shell) writeCommandHelp(w *render.Writer, command *Command) {
	w.WriteParagraph(render.Bold, "Usage: "+command.formatUsage())
	w.WriteNewline()
	w.WriteLine(command.FormatDescription())
	writeSection(w, "Flags", command.DescribeFlags())
	writeSection(w, "Subcommands", listSummaries(s.commands.listChildren(command.Name)))
	w.WriteNewline()
	w.WriteParagraph(render.Bold, "Examples")
	for _, example := range command.Examples {
		w.WriteLinef("  %s", example)
	}
}

// newCommandListResult returns a result whose JSON lists every command, and whose text writeText renders.
func (s *Shell) newCommandListResult(writeText func(*render.Writer)) output.Result {
	type commandEntry struct {
		Name    string `json:"name"`
		Group   string `json:"group"`
		Summary string `json:"summary"`
	}
	var entries []commandEntry
	for _, group := range s.host.Groups {
		for _, command := range group.Commands {
			entries = append(entries, commandEntry{command.Name, group.Title, command.Summary})
		}
	}
	return output.Result{Data: map[string][]commandEntry{"commands": entries}, IsPageable: true, Text: writeText}
}

func (s *Shell) writeProgramUsage(w *render.Writer) {
	w.WriteParagraph(render.Bold, "Usage: "+s.optionsCommand.formatUsage()+" [--json]")
	w.WriteLinef("With no command, %s opens its shell, or runs the script on standard input.", s.host.Program)
}

func (s *Shell) writeFullHelp(w *render.Writer) {
	s.writeProgramUsage(w)
	writeSection(w, "Options", s.DescribeOptions())
	for _, group := range s.host.Groups {
		writeSection(w, group.Title, listSummaries(group.Commands))
	}
}

// writeOverview writes the output of help without arguments, which must fit an 80x24 screen.
func (s *Shell) writeOverview(w *render.Writer) {
	if s.mode != interactiveMode {
		s.writeProgramUsage(w)
	}
	featured := slices.DeleteFunc(slices.Clone(s.commands), func(c *Command) bool { return c.FeaturedRank == 0 })
	slices.SortStableFunc(featured, func(a, b *Command) int { return cmp.Compare(a.FeaturedRank, b.FeaturedRank) })
	w.WriteParagraph(render.Bold, "Start here")
	writeDefinitionTable(w, listSummaries(featured))
	w.WriteNewline()
	for _, group := range s.host.Groups {
		var names []string
		for _, command := range commandSet(group.Commands).listChildren("") {
			names = append(names, command.Name)
		}
		w.WriteParagraph(render.Bold, group.Title)
		w.WriteLinef("  %s", strings.Join(names, ", "))
	}
	w.WriteNewline()
	w.WriteLine(s.formatSeeAlso())
}

func listSummaries(commands []*Command) (summaries []Definition) {
	for _, command := range commands {
		summaries = append(summaries, Definition{command.FormatSynopsis(), command.Summary})
	}
	return summaries
}

func writeDefinitionTable(w *render.Writer, definitions []Definition) {
	// The first column is empty, and indents the other two.
	table := render.NewTable(w, []render.Column{{}, {Kind: render.WrappingColumn}, {Kind: render.WrappingColumn}})
	for _, definition := range definitions {
		table.AddRow("", definition[0], definition[1])
	}
	table.Close()
}

func writeSection(w *render.Writer, title string, definitions []Definition) {
	if len(definitions) == 0 {
		return
	}
	w.WriteNewline()
	w.WriteParagraph(render.Bold, title)
	const minDescriptionWidth = 30 // with fewer columns, each description is written below its term
	isTooWide := func(d Definition) bool { return len(d[0])+minDescriptionWidth > w.Width }
	if w.Width == 0 || !slices.ContainsFunc(definitions, isTooWide) {
		writeDefinitionTable(w, definitions)
		return
	}
	for _, definition := range definitions {
		w.WriteLinef("  %s", definition[0])
		w.WriteLinef("      %s", definition[1])
	}
}
