package roster

import (
	"context"
	"errors"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// newEntryResult returns the result of a command that applied verb to entries. Its JSON value is the first entry.
func (r *Roster[E]) newEntryResult(verb string, entries ...E) output.Result {
	return output.Result{Data: entries[0], Text: func(writer *render.Writer) {
		for _, entry := range entries {
			writer.WriteLinef("%s %s.", verb, r.FormatEntry(entry))
		}
	}}
}

func (r *Roster[E]) parseNewName(ctx context.Context, input string) (domain.Name, error) {
	name, err := domain.ParseName(input)
	if err != nil {
		return "", err
	}
	return name, r.Repository.CheckNameAvailable(ctx, r.GetCurrentID(), name)
}

// ReadEntry returns an unsaved entry that has name. It parses each value in arguments, and prompts for the others.
func (r *Roster[E]) ReadEntry(ctx context.Context, name domain.Name, arguments Arguments) (entry E, err error) {
	*r.NameField.GetPointer(&entry) = name
	for i, field := range r.ValueFields {
		if err := field.readValue(ctx, r.ui, name, arguments.getValue(i), &entry); err != nil {
			return entry, err
		}
	}
	return entry, nil
}

func (r *Roster[E]) readAndAddEntry(ctx context.Context, name domain.Name, arguments Arguments) (E, error) {
	entry, err := r.ReadEntry(ctx, name, arguments)
	if err != nil {
		return entry, err
	}
	return r.Repository.Add(ctx, r.GetCurrentID(), entry)
}

// AddEntries adds the entry in args or, if args is empty, calls PromptForEntries.
func (r *Roster[E]) AddEntries(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	if len(args) == 0 {
		return r.PromptForEntries(ctx, true)
	}
	arguments, err := r.SplitArguments(args)
	if err != nil {
		return output.Result{}, err
	}
	name, err := domain.ParseName(arguments.Name.String())
	if err == nil && len(arguments.Values) < len(r.ValueFields) { // report a duplicate name before any prompt
		err = r.Repository.CheckNameAvailable(ctx, r.GetCurrentID(), name)
	}
	if err != nil {
		return output.Result{}, err
	}
	entry, err := r.readAndAddEntry(ctx, name, arguments)
	return r.newEntryResult(r.AddedVerb, entry), err
}

// NewNamePrompt returns the prompt for a new entry's name. A blank answer gives "".
func (r *Roster[E]) NewNamePrompt(parse func(string) (domain.Name, error)) shell.Prompt[domain.Name] {
	return shell.Prompt[domain.Name]{
		Text: r.NamePrompt, Parse: parse,
		Help: "Any name of up to 100 characters will do, if nobody in the list has it.",
	}.WithDefault("to finish", "")
}

// PromptForEntries adds entries until the name is blank, and prints each if shouldPrint is set. The result contains the
// list's new size.
func (r *Roster[E]) PromptForEntries(ctx context.Context, shouldPrint bool) (output.Result, error) {
	namePrompt := r.NewNamePrompt(func(answer string) (domain.Name, error) { return r.parseNewName(ctx, answer) })
	for addedEntries := []E{}; ; {
		name, err := namePrompt.Ask(ctx, r.ui)
		if err != nil {
			return output.Result{}, err
		}
		if name == "" {
			list, err := r.LoadCurrentList(ctx)
			return output.Result{
				Data: output.Object{{Value: list}, {Key: "added", Value: addedEntries}},
				Text: output.NewTextRenderer("%s", r.FormatSize(list)),
			}, err
		}
		entry, err := r.readAndAddEntry(ctx, name, Arguments{})
		if err == nil && shouldPrint {
			err = r.ui.WriteStepResult(ctx, r.newEntryResult(r.AddedVerb, entry))
		}
		if err != nil {
			return output.Result{}, err
		}
		addedEntries = append(addedEntries, entry)
	}
}

// EditEntry updates the entry that args refers to. If no element of edits has a flag, it prompts for every field.
func (r *Roster[E]) EditEntry(ctx context.Context, args lexer.Tokens, edits ...FieldEdit[E]) (output.Result, error) {
	shouldPrompt := !slices.ContainsFunc(edits, func(edit FieldEdit[E]) bool { return edit.hasFlag })
	originalEntry, err := shell.Prompt[E]{
		Text: "Enter the " + r.EntryNoun + " to edit", Help: r.formatEntryHelp(), Complete: r.CompleteEntry,
		Preview: r.PreviewEntry, Parse: func(answer string) (E, error) { return r.resolveEntry(ctx, answer) },
	}.ParseOrAsk(ctx, r.ui, args)
	for err == nil {
		editedEntry := originalEntry
		for _, edit := range edits {
			if edit.hasFlag || shouldPrompt {
				if err := edit.apply(ctx, r.ui, &editedEntry); err != nil {
					return output.Result{}, err
				}
			}
		}
		if err = r.Repository.Edit(ctx, r.GetCurrentID(), originalEntry, editedEntry); !errors.Is(err, db.ErrConflict) {
			return r.newEntryResult("Updated", editedEntry), err
		}
		name, found := r.getName(originalEntry), false
		if shouldPrompt {
			r.ui.WriteNotef("%s was modified by another process; no changes were saved yet", name)
		}
		if originalEntry, found, err = r.Repository.FindByName(ctx, r.GetCurrentID(), name); err == nil && !found {
			err = r.Repository.NewUnknownNameError(ctx, r.GetCurrentID(), name)
		}
	}
	return output.Result{}, err
}

// RemoveEntries atomically removes the entries that args refers to.
func (r *Roster[E]) RemoveEntries(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	entries, err := shell.Prompt[[]E]{
		Text:     "Enter the " + r.EntryNoun + " to " + r.RemoveVerb,
		Help:     r.formatEntryHelp() + " Several may share the line.",
		Complete: r.CompleteEntry, MultiValue: true, Preview: r.PreviewEntries,
		ParseTokens: func(answer lexer.Tokens) ([]E, error) { return r.ResolveEntries(ctx, answer) },
	}.ParseOrAsk(ctx, r.ui, args)
	if err != nil {
		return output.Result{}, err
	}
	list, removedEntries, err := r.Repository.Remove(ctx, r.GetCurrentID(), r.GetNames(entries)...)
	if err != nil {
		return output.Result{}, err
	}
	result := r.newEntryResult(r.RemovedVerb, removedEntries...)
	if len(removedEntries) > 1 {
		result.Data = output.Object{{Value: list}, {Key: "removed", Value: removedEntries}}
	}
	result.Hint = "`undo` takes that back."
	return result, nil
}
