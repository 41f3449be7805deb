package roster

import (
	"context"
	"fmt"

	"heist/db"
	"heist/domain"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// NewListCommands returns the commands that enumerate, create, select, rename, copy, delete, import and export lists.
// F is the type of the export's search flags.
func (r *Roster[E]) NewListCommands[F SearchOptionsProvider]() []*shell.Command {
	listNoun, completeList := r.ListNoun, app.NewCompleter(r.Repository.CompleteName)
	return []*shell.Command{{
		Name: listNoun + " list", Action: shell.NewAction(r.showAllLists),
		Summary:  "List the saved " + r.PluralNoun,
		Examples: []string{listNoun + " list"},
	}, {
		Name: listNoun + " new", Args: "NAME", Action: r.newNamingAction(db.Lists.Create, "Now using the new %s."),
		Preview:  r.newListNamePreview(false),
		Summary:  "Start an empty " + listNoun + " and switch to it",
		Examples: []string{listNoun + " new night shift"},
	}, {
		Name: listNoun + " use", Args: "NAME", Action: shell.NewAction(r.selectListByName), Complete: completeList,
		Preview:  shell.NewPreview(r.previewList),
		Summary:  "Switch to another " + listNoun,
		Detail:   "The choice is remembered for the next start. Other running shells keep their own.",
		Examples: []string{listNoun + " use default"},
	}, {
		Name: listNoun + " rename", Args: "NAME", Action: r.newNamingAction(db.Lists.Rename, "Renamed to %s."),
		Preview:  r.newListNamePreview(true),
		Summary:  "Rename the current " + listNoun,
		Examples: []string{listNoun + " rename old guard"},
	}, {
		Name: listNoun + " copy", Args: "NAME", Action: r.newNamingAction(db.Lists.Copy, "Now using the copy, %s."),
		Preview:  r.newListNamePreview(false),
		Summary:  "Copy the current " + listNoun + " and switch to the copy",
		Examples: []string{listNoun + " copy plan B"},
	}, {
		Name: listNoun + " delete", Args: "NAME", Action: shell.NewFlagAction(r.deleteList), Complete: completeList,
		Preview:  shell.NewPreview(r.previewList),
		Summary:  "Delete a " + listNoun + ", after asking",
		Detail:   "Its past runs stay in the history. Deleting the last one leaves a new, empty one.",
		Examples: []string{listNoun + " delete default --yes"},
	}, r.newImportCommand(), r.newExportCommand[F]()}
}

// promptForList calls resolveName with args. If args is empty, it prompts until resolveName accepts the input.
func (r *Roster[E]) promptForList(
	ctx context.Context, args lexer.Tokens, resolveName func(context.Context, domain.Name) (db.List, error),
) (db.List, error) {
	return shell.Prompt[db.List]{
		Text: "Enter the " + r.ListNoun + "'s name", Help: "It is one of the saved " + r.PluralNoun + ".",
		Complete: app.NewCompleter(r.Repository.CompleteName),
		Parse:    func(answer string) (db.List, error) { return resolveName(ctx, domain.Name(answer)) },
	}.ParseOrAsk(ctx, r.ui, args)
}

func (r *Roster[E]) showAllLists(ctx context.Context, _ lexer.Tokens) (output.Result, error) {
	lists, err := r.Repository.ListAll(ctx)
	type listRow struct {
		db.List
		IsCurrent bool `json:"current"`
	}
	rows := make([]listRow, len(lists))
	for i, list := range lists {
		rows[i] = listRow{list, list.ID == r.GetCurrentID()}
	}
	return output.Result{Data: map[string][]listRow{r.PluralNoun: rows}, IsPageable: true,
		Text: func(writer *render.Writer) {
			listing.Listing[listRow]{
				listing.NewNameColumn("Name", func(r listRow) domain.Name { return r.Name }),
				listing.NewCountColumn("Size", func(r listRow) int64 { return r.Size }),
				app.NewMarkerColumn("current", func(r listRow) bool { return r.IsCurrent }),
			}.WriteRows(writer, rows...)
		}}, err
}

// newNamingAction returns an action that passes a new name to applyName, and selects the resulting list.
func (r *Roster[E]) newNamingAction(
	applyName func(db.Lists, context.Context, db.ListID, domain.Name) (db.List, error), messageFormat string,
) shell.Action {
	return shell.NewAction(func(ctx context.Context, args lexer.Tokens) (output.Result, error) {
		list, err := shell.Prompt[db.List]{
			Text: "Enter the " + r.ListNoun + "'s name",
			Help: "Any name of up to 100 characters will do, if no other " + r.ListNoun + " has it.",
			Parse: func(answer string) (db.List, error) {
				name, err := domain.ParseName(answer)
				if err != nil {
					return db.List{}, err
				}
				return applyName(r.Repository.Lists, ctx, r.GetCurrentID(), name)
			},
		}.ParseOrAsk(ctx, r.ui, args)
		if err != nil {
			return output.Result{}, err
		}
		return r.switchToList(list, messageFormat), nil
	})
}

func (r *Roster[E]) selectListByName(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	list, err := r.promptForList(ctx, args, r.Repository.SelectByName)
	if err != nil {
		return output.Result{}, err
	}
	return r.switchToList(list, "Now using %s."), nil
}

func (r *Roster[E]) switchToList(list db.List, messageFormat string) output.Result {
	r.SelectList(list)
	result := output.Result{Data: list, Text: output.NewTextRenderer(messageFormat, formatList(r.ListKind, list))}
	if list.Size == 0 {
		result.Hint = r.FormatEmptyHint()
	}
	return result
}

func (r *Roster[E]) deleteList(ctx context.Context, args lexer.Tokens, flags app.YesFlag) (output.Result, error) {
	lists := r.Repository
	list, err := r.promptForList(ctx, args, lists.GetByName)
	if err != nil {
		return output.Result{}, err
	}
	var nextList db.List
	isDeleted, err := r.ui.ConfirmAndApply(ctx, flags, app.Confirmation{
		FormatQuestion: func() string { return "Delete " + formatList(r.ListKind, list) + "?" },
		Apply: func() (err error) {
			nextList, err = lists.Delete(ctx, list, r.GetCurrentID())
			return err
		},
		Reload: func() (err error) {
			name := list.Name
			if flags.Yes { // --yes confirms a list name, not a list ID.
				list, err = lists.GetByName(ctx, name)
			} else if list, err = lists.Get(ctx, list.ID); app.IsListDeleted(err) {
				err = fmt.Errorf("%s %s was deleted by another process", r.ListNoun, name.FormatQuoted())
			}
			return err
		},
	})
	result := output.Result{
		Data: output.Object{{Value: list}, {Key: "deleted", Value: isDeleted}},
		Text: output.NewTextRenderer("Nothing was deleted."),
	}
	if !isDeleted {
		return result, err
	}
	message := "Deleted " + formatList(r.ListKind, list) + "."
	if r.GetCurrentID() == list.ID {
		r.SelectList(nextList)
		message += " Now using " + formatList(r.ListKind, nextList) + "."
	}
	result.Text, result.Hint = output.NewTextRenderer("%s", message), "`undo` brings it back."
	return result, nil
}
