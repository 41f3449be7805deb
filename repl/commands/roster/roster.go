// Package roster implements the commands that teams and rolodexes share.
package roster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output/listing"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// Config declares the teams or the rolodexes, whose entries have type E.
type Config[E comparable] struct {
	db.ListKind
	PluralNoun  string
	HasIndexes  bool // whether an argument may refer to an entry by index
	Repository  db.Roster[E]
	FormatEntry func(E) string // formats the name and every value, for use in a sentence
	Columns     listing.Listing[E]

	AddCommand     string // the name of the command that adds an entry
	AddedVerb      string // the first word of that command's result
	RemoveVerb     string // the verb in the prompt for the entries to remove
	RemovedVerb    string // the first word of a removal's result
	NamePrompt     string
	NameField      Field[E, domain.Name]
	ValueFields    []ValueField[E] // in the order of the arguments and prompts
	SplitArguments func(lexer.Tokens) (Arguments, error)
}

// A Roster implements the commands and prompts that teams and rolodexes share.
type Roster[E comparable] struct {
	Config[E]
	selectedID *db.ListID
	ui         app.UI
	streamer   app.Streamer
	files      app.FileAccess
}

// New returns the Roster that config declares.
func New[E comparable](services *app.Services, config Config[E]) *Roster[E] {
	return &Roster[E]{
		Config: config, selectedID: getSelectedID(services.Selection, config.ListKind),
		ui: services.UI, streamer: services.Streamer, files: services.Files,
	}
}

// getSelectedID returns the address of the field of selection for kind.
func getSelectedID(selection *db.Selection, kind db.ListKind) *db.ListID {
	if kind == db.TeamKind {
		return &selection.Team
	}
	return &selection.Rolodex
}

// GetCurrentID returns the id of the selected list.
func (r *Roster[E]) GetCurrentID() db.ListID { return *r.selectedID }

// LoadCurrentList returns the selected list.
func (r *Roster[E]) LoadCurrentList(ctx context.Context) (db.List, error) {
	return r.Repository.Get(ctx, r.GetCurrentID())
}

// SelectList selects list for this process.
func (r *Roster[E]) SelectList(list db.List) { *r.selectedID = list.ID }

// RecoverFromDeletion selects another list if err is a db.ListDeletedError of r.ListKind, and wraps err with that
// list's name. It returns any other error unchanged.
func (r *Roster[E]) RecoverFromDeletion(ctx context.Context, err error) error {
	if deletedErr, ok := errors.AsType[*db.ListDeletedError](err); !ok || deletedErr.Kind != r.ListKind {
		return err
	}
	list, loadErr := r.Repository.GetSelectedList(ctx)
	if loadErr != nil {
		return loadErr
	}
	r.SelectList(list)
	return fmt.Errorf("%w; now using %s", err, list.Name.FormatQuoted())
}

// formatList returns the name and size of list, such as: team "default" (2 members).
func formatList(kind db.ListKind, list db.List) string {
	return fmt.Sprintf("%s %s (%s)", kind.ListNoun, list.Name.FormatQuoted(),
		text.FormatCount(list.Size, kind.EntryNoun))
}

// FormatSize returns a sentence with the size of list.
func (r *Roster[E]) FormatSize(list db.List) string {
	return fmt.Sprintf("%s %s has %s.", text.CapitalizeFirstLetter(r.ListNoun), list.Name.FormatQuoted(),
		text.FormatCount(list.Size, r.EntryNoun))
}

// FormatEmptyHint returns the hint for an empty list.
func (r *Roster[E]) FormatEmptyHint() string {
	return fmt.Sprintf("Next: `%s` or `%s import FILE` fills it.", r.AddCommand, r.ListNoun)
}

func (r *Roster[E]) getName(entry E) domain.Name { return *r.NameField.GetPointer(&entry) }

// GetNames returns the names of entries.
func (r *Roster[E]) GetNames(entries []E) []domain.Name {
	names := make([]domain.Name, len(entries))
	for i, entry := range entries {
		names[i] = r.getName(entry)
	}
	return names
}

// CompleteEntry returns the entry names in the current list that complete prefix.
func (r *Roster[E]) CompleteEntry(ctx context.Context, prefix string) ([]string, bool) {
	return r.NewEntryCompleter(r.Repository.CompleteEntry)(ctx, prefix)
}

// NewEntryCompleter returns a completer that calls search on the current list. It omits names such as 7, which would
// be parsed as an index.
func (r *Roster[E]) NewEntryCompleter(
	search func(ctx context.Context, id db.ListID, prefix string, limit int) (db.Completions, error),
) shell.Completer {
	return app.NewCompleter(func(ctx context.Context, prefix string, limit int) (db.Completions, error) {
		completions, err := search(ctx, r.GetCurrentID(), prefix, limit)
		completions.Names = slices.DeleteFunc(completions.Names, func(name domain.Name) bool {
			position, isIndex := r.parseIndex(string(name))
			return isIndex && string(name) == listing.FormatInteger(position)
		})
		return completions, err
	})
}
