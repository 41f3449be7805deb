package roster

import (
	"context"
	"fmt"
	"heist/domain"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/files/csvio"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// A Field declares one value of an entry, for its prompt, preview and edit.
type Field[E, V any] struct {
	Label       string // its name in a preview
	Title       string // its name in the prompt of an edit
	ValidValues string // describes what Parse accepts
	Prompt      string // a format, whose one argument is the entry's name in the possessive
	Help        string
	GetPointer  func(*E) *V
	Parse       func(string) (V, error)
	// AskMenu, if set, shows the prompt as a menu.
	AskMenu func(context.Context, app.UI, shell.Prompt[V]) (V, error)
}

// A ValueField is a Field of E, whatever the type of its value.
type ValueField[E any] interface {
	// readValue parses tokens into entry, which is called name. It prompts for the value if tokens is empty.
	readValue(ctx context.Context, ui app.UI, name domain.Name, tokens lexer.Tokens, entry *E) error
	// formatPreview returns the field's label with the value in tokens or, if tokens is empty, with the valid values.
	formatPreview(w *render.Writer, tokens lexer.Tokens) (string, error)
}

func (f Field[E, V]) readValue(
	ctx context.Context, ui app.UI, name domain.Name, tokens lexer.Tokens, entry *E,
) (err error) {
	prompt := shell.Prompt[V]{
		Text: fmt.Sprintf(f.Prompt, text.TruncateInput(string(name))+"'s"), Help: f.Help, Parse: f.Parse,
	}
	switch value := f.GetPointer(entry); {
	case f.AskMenu == nil:
		*value, err = prompt.WithValidationPreview().ParseOrAsk(ctx, ui, tokens)
	case len(tokens) > 0:
		*value, err = f.Parse(tokens.String())
	default:
		*value, err = f.AskMenu(ctx, ui, prompt)
	}
	return err
}

func (f Field[E, V]) formatPreview(w *render.Writer, tokens lexer.Tokens) (string, error) {
	if len(tokens) == 0 {
		return f.Label + " (" + f.ValidValues + ")", nil
	}
	value, err := f.Parse(tokens.String())
	return f.Label + " " + w.ApplyStyle(render.Bold, fmt.Sprint(value)), err
}

// A FieldEdit sets one field of an entry, from its flag or else from a prompt.
type FieldEdit[E any] struct {
	hasFlag bool
	apply   func(context.Context, app.UI, *E) error
}

// NewEdit returns the edit of f. flag is nil if the command line omits the flag.
func (f Field[E, V]) NewEdit(flag *V) FieldEdit[E] {
	return FieldEdit[E]{hasFlag: flag != nil, apply: func(ctx context.Context, ui app.UI, entry *E) (err error) {
		value := f.GetPointer(entry)
		if flag != nil {
			*value = *flag
			return nil
		}
		*value, err = shell.Prompt[V]{
			Text: "New " + f.Title, Help: "Nothing is saved until the last value is given.", Parse: f.Parse,
		}.WithDefault(fmt.Sprintf("keeps %v", *value), *value).Ask(ctx, ui)
		return err
	}}
}

// NewNameColumn returns the column of field. It must be the first column that an import parses.
func NewNameColumn[E any](field Field[E, domain.Name]) listing.Column[E] {
	return listing.WithParser(
		listing.NewNameColumn("Name", func(entry E) domain.Name { return *field.GetPointer(&entry) }).WithKey("name"),
		field.GetPointer, func(cell string) (domain.Name, error) { return field.Parse(csvio.UnescapeFormula(cell)) },
		"fullname", "membername", "operativename", "teammembername", "crewmembername",
		"member", "operative", "teammember", "crewmember", "robber")
}

// SkillHeaderAliases are the other accepted headers of a skill column.
var SkillHeaderAliases = []string{"skilllevel", "skills"}

// Arguments are the arguments of the command that adds an entry, grouped by field.
type Arguments struct {
	Name   lexer.Tokens
	Values []lexer.Tokens // in the order of Config.ValueFields; missing values are omitted from the end
}

// getValue returns a.Values[index], or nil if that value is missing.
func (a Arguments) getValue(index int) lexer.Tokens {
	if index < len(a.Values) {
		return a.Values[index]
	}
	return nil
}

// CheckNoValuesInName returns a usage error if nameTokens has two consecutive numbers after its first token, which
// usually indicates a complete entry followed by extra arguments.
func CheckNoValuesInName(nameTokens lexer.Tokens) error {
	for index := 2; index < len(nameTokens); index++ {
		if domain.ResemblesNumber(nameTokens[index-1].Text) && domain.ResemblesNumber(nameTokens[index].Text) {
			return shell.NewUsageError("unexpected words after %s; put the name in quotes if these are part of it",
				text.QuoteInput(nameTokens[:index+1].String()))
		}
	}
	return nil
}
