package roster

import (
	"context"
	"errors"
	"fmt"

	"heist/db"
	"heist/domain"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// NewUndoCommands returns the commands of the journal that teams and rolodexes share.
func NewUndoCommands(services *app.Services) []*shell.Command {
	c := undoCommands{journal: services.Store.Journal, selection: services.Selection, ui: services.UI}
	return []*shell.Command{{
		Name: "undo", Action: c.newInvertAction(db.Undo, "Undid", "`redo` makes it again."),
		Preview: c.newStepPreview(db.Undo),
		Summary: "Take back the last change to a team or rolodex",
		Detail: fmt.Sprintf("One command is one step, and the last %d are kept, across restarts. "+
			"Runs and sprees are never undone. If another process has made the step since this one started, "+
			"it asks first, and a script needs --yes.", db.MaxSteps),
		Examples: []string{"undo"},
	}, {
		Name: "undo list", Action: shell.NewAction(c.listSteps),
		Summary:  "List the steps, newest first",
		Examples: []string{"undo list"},
	}, {
		Name: "undo clear", Action: shell.NewAction(c.clearSteps),
		Summary: "Discard every undo step",
		Detail: "Deleted entries stay in the database file for as long as a step could restore them. " +
			"This command erases them, and compacts the file.",
		Examples: []string{"undo clear"},
	}, {
		Name: "redo", Action: c.newInvertAction(db.Redo, "Redid", ""), Preview: c.newStepPreview(db.Redo),
		Summary: "Make the last undone change again",
		Detail: "Any new change to a team or rolodex discards the undone steps. " +
			"If another process has undone the step since this one started, " +
			"it asks first, and a script needs --yes.",
		Examples: []string{"redo"},
	}}
}

type undoCommands struct {
	journal   db.Journal
	selection *db.Selection
	ui        app.UI
}

func getListKind(step db.Step) db.ListKind {
	if step.ListNoun == db.TeamKind.ListNoun {
		return db.TeamKind
	}
	return db.RolodexKind
}

// formatStep returns a gerund phrase for step, such as: adding Ada to team "default".
func formatStep(step db.Step) string {
	kind := getListKind(step)
	listLabel := kind.ListNoun + " " + step.List.FormatQuoted()
	listWithSize := formatList(kind, db.List{Name: step.List, Size: step.EntryCount})
	names := text.ToStrings(step.Names)
	if omittedCount := step.EntryCount - int64(len(names)); omittedCount > 0 {
		names = append(names, text.FormatInteger(omittedCount)+" more")
	}
	entryNames := text.JoinSeries(names, "and")
	return map[db.StepAction]string{
		db.ActionAdded:   "adding " + entryNames + " to " + listLabel,
		db.ActionEdited:  "editing " + entryNames + " in " + listLabel,
		db.ActionRemoved: "removing " + entryNames + " from " + listLabel,
		db.ActionImported: fmt.Sprintf("importing into %s (%s added, %s updated)",
			listLabel, text.FormatInteger(step.EntryCount), text.FormatInteger(step.UpdatedCount)),
		db.ActionCreated: "creating " + listWithSize,
		db.ActionRenamed: "renaming " + kind.ListNoun + " " + step.SourceList.FormatQuoted() + " to " +
			step.List.FormatQuoted(),
		db.ActionCopied:  "copying " + step.SourceList.FormatQuoted() + " to " + listWithSize,
		db.ActionDeleted: "deleting " + listWithSize,
	}[step.Action]
}

var errDeclined = errors.New("the confirmation was declined")

func (c undoCommands) newInvertAction(direction db.Direction, pastVerb, hint string) shell.Action {
	return shell.NewFlagAction(func(ctx context.Context, _ lexer.Tokens, flags app.YesFlag) (output.Result, error) {
		result, err := c.confirmAndInvert(ctx, direction, flags)
		switch {
		case errors.Is(err, errDeclined):
			return output.Result{Data: result.Step, Text: output.NewTextRenderer("Nothing was changed.")}, nil
		case errors.Is(err, db.ErrNoStep):
			return output.Result{}, fmt.Errorf("there is nothing to %s", direction)
		case domain.IsValidationError(err):
			return output.Result{}, fmt.Errorf("cannot %s %s: %w", direction, formatStep(result.Step), err)
		case err != nil:
			return output.Result{}, err
		}
		message := pastVerb + " " + formatStep(result.Step) + "."
		kind := getListKind(result.Step)
		selectedID := getSelectedID(c.selection, kind)
		shouldSwitch := result.ChangesSelection || *selectedID == result.DeletedListID
		if shouldSwitch && *selectedID != result.SelectedList.ID {
			*selectedID = result.SelectedList.ID
			message += " Now using " + formatList(kind, result.SelectedList) + "."
		}
		return output.Result{Data: result.Step, Text: output.NewTextRenderer("%s", message), Hint: hint}, nil
	})
}

// newStepPreview returns a preview that names the next step in direction.
func (c undoCommands) newStepPreview(direction db.Direction) shell.Preview {
	return shell.NewPreview(func(ctx context.Context, writer *render.Writer, _ lexer.Tokens) error {
		step, err := c.journal.GetNextStep(ctx, direction)
		if err == nil {
			writer.WriteLinef("Would %s %s.", direction, formatStep(step))
		}
		return err
	})
}

// confirmAndInvert inverts the next step in direction. Unless flags.Yes is set, it prompts for confirmation if another
// process wrote the step.
func (c undoCommands) confirmAndInvert(
	ctx context.Context, direction db.Direction, flags app.YesFlag,
) (db.UndoResult, error) {
	if flags.Yes {
		return c.journal.Invert(ctx, direction, nil)
	}
	for hasConflict := false; ; hasConflict = true {
		step, err := c.journal.GetNextStep(ctx, direction)
		if err == nil && (hasConflict || c.journal.IsForeign(step)) {
			err = c.confirmForeignStep(ctx, direction, step)
		}
		if err != nil {
			return db.UndoResult{Step: step}, err
		}
		if result, err := c.journal.Invert(ctx, direction, &step); !errors.Is(err, db.ErrConflict) {
			return result, err
		}
	}
}

// confirmForeignStep prompts for confirmation to invert step in direction. In non-interactive mode it returns a
// validation error, because a script has no input line for this prompt.
func (c undoCommands) confirmForeignStep(ctx context.Context, direction db.Direction, step db.Step) error {
	cause := "another heist has made a change since this one started"
	if direction == db.Redo {
		cause = "another heist has undone a change since this one started"
	}
	if !c.ui.IsInteractive() {
		return domain.NewValidationError("%s; `%s --yes` goes ahead", cause, direction)
	}
	promptText := fmt.Sprintf("%s. %s %s?", text.CapitalizeFirstLetter(cause),
		text.CapitalizeFirstLetter(string(direction)),
		formatStep(step))
	isConfirmed, err := c.ui.Confirm(ctx, promptText)
	if err == nil && !isConfirmed {
		return errDeclined
	}
	return err
}

func (c undoCommands) listSteps(ctx context.Context, _ lexer.Tokens) (output.Result, error) {
	steps, err := c.journal.ListSteps(ctx)
	result := output.Result{
		Data: map[string][]db.Step{"steps": steps}, Text: output.NewTextRenderer("There is nothing to undo or redo."),
		IsPageable: true,
	}
	if len(steps) > 0 {
		result.Hint = "`undo` takes back the highest step that is done; `redo` makes the lowest undone one again."
		result.Text = func(writer *render.Writer) {
			listing.Listing[db.Step]{
				listing.NewTextColumn("State", formatStepState),
				listing.NewWrappingColumn("Step", formatStep),
			}.WithRowStyle(getStepStyle).WriteRows(writer, steps...)
		}
	}
	return result, err
}

func formatStepState(step db.Step) string {
	if step.IsUndone {
		return "undone"
	}
	return "done"
}

func getStepStyle(step db.Step) render.Style {
	if step.IsUndone {
		return render.Dim
	}
	return render.Plain
}

func (c undoCommands) clearSteps(ctx context.Context, _ lexer.Tokens) (output.Result, error) {
	stepCount, err := c.journal.Clear(ctx)
	return output.Result{
		Data: map[string]int{"cleared": stepCount},
		Text: output.NewTextRenderer("Forgot %s.", text.FormatCount(stepCount, "step")),
	}, err
}
