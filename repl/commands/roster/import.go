package roster

import (
	"context"
	"strings"

	"heist/db"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/files"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

func (r *Roster[E]) newImportCommand() *shell.Command {
	example := r.ListNoun + " import " + r.ListNoun + ".csv"
	return &shell.Command{
		Name: r.ListNoun + " import", Args: "FILE", Action: shell.NewFlagAction(r.importFile), HasPathArgument: true,
		Summary: "Add the rows of a CSV file, all or nothing",
		Detail: "The header names the columns, in any order: " + strings.Join(r.Columns.GetCSVHeader(), ", ") +
			". A row that is already there is skipped.",
		Examples: []string{example, example + " --update --dry-run"},
	}
}

type importFlags struct {
	Update bool `help:"Replace the values of names that are already there"`
	DryRun bool `help:"Show what would be added and changed, and save nothing"`
	app.EncodingFlag
}

// maxListedChanges is the maximum number of added entries, and of updated entries, in an import's text result.
const maxListedChanges = 10

func (r *Roster[E]) importFile(ctx context.Context, args lexer.Tokens, flags importFlags) (output.Result, error) {
	path, err := r.files.AskPath(ctx, args)
	if err != nil {
		return output.Result{}, err
	}
	var result output.Result
	err = r.files.ReadFile(ctx, path, flags.EncodingFlag, func(source *files.Text) (notes []string, err error) {
		options := db.ImportOptions[E]{
			Rows: func(visit func(db.ImportRow[E]) bool) (err error) {
				notes, err = listing.BuildImportLayout(r.Columns).Read(ctx, source, r.ui.StartProgress("Reading"),
					func(entry E, line int) bool { return visit(db.ImportRow[E]{Entry: entry, Line: line}) })
				return err
			},
			ShouldUpdate:  flags.Update,
			SampleSize:    maxListedChanges,
			StartProgress: r.ui.StartProgress,
		}
		if flags.DryRun {
			result, err = r.streamer.StreamResult(ctx,
				func() (output.Result, error) { return r.dryRunImport(ctx, options) })
		} else {
			result, err = r.saveImport(ctx, options)
		}
		return notes, err
	})
	return result, err
}

func (r *Roster[E]) saveImport(ctx context.Context, options db.ImportOptions[E]) (output.Result, error) {
	importResult, err := r.Repository.Import(ctx, r.GetCurrentID(), options)
	hint := "Next: `" + r.ListNoun + "` shows them"
	if importResult.AddedCount+importResult.UpdatedCount > 0 {
		hint += "; `undo` takes the import back"
	}
	return output.Result{Data: newImportCounts(importResult), Hint: hint + ".", Text: func(writer *render.Writer) {
		r.writeImportChanges(writer, importResult, "Added %s, updated %s, skipped %s already there.")
	}}, err
}

// dryRunImport returns the changes that an import with options would make, without saving them. The caller must call it
// and print its result in the same database snapshot.
func (r *Roster[E]) dryRunImport(ctx context.Context, options db.ImportOptions[E]) (output.Result, error) {
	repository, id := r.Repository, r.GetCurrentID()
	importResult, err := repository.DryRunImport(ctx, id, options)
	result := output.Result{
		Data: append(newImportCounts(importResult),
			output.Field{Key: "dry_run", Value: true},
			output.Field{Key: "additions", Value: output.NewArray(repository.StreamAdditions(ctx))},
			output.Field{Key: "changes", Value: output.NewArray(repository.StreamChanges(ctx, id))}),
		Text: func(writer *render.Writer) {
			for _, entry := range importResult.FirstAdditions {
				writer.WriteLine("+ " + r.Columns.FormatRow(entry))
			}
			writeOmittedCount(writer, importResult.AddedCount, "to add")
			r.writeImportChanges(writer, importResult,
				"Would add %s, update %s, and skip %s already there. Nothing was saved.")
		},
	}
	if importResult.AddedCount+importResult.UpdatedCount > 0 {
		result.Hint = "Next: the same line without --dry-run saves them."
	}
	return result, err
}

func newImportCounts[E any](importResult db.ImportResult[E]) output.Object {
	return output.Object{
		{Key: "added", Value: importResult.AddedCount},
		{Key: "updated", Value: importResult.UpdatedCount},
		{Key: "skipped", Value: importResult.SkippedCount},
	}
}

// writeImportChanges writes importResult.FirstChanges, then formats the added, updated and skipped counts with
// summaryFormat.
func (r *Roster[E]) writeImportChanges(writer *render.Writer, importResult db.ImportResult[E],
	summaryFormat string) {
	for _, change := range importResult.FirstChanges {
		differences := r.Columns.FormatDifferences(change.Before, change.After)
		writer.WriteLine("~ " + string(r.getName(change.Before)) + ": " + differences)
	}
	writeOmittedCount(writer, importResult.UpdatedCount, "changed")
	writer.WriteLinef(summaryFormat,
		text.FormatCount(importResult.AddedCount, r.EntryNoun), text.FormatInteger(importResult.UpdatedCount),
		text.FormatInteger(importResult.SkippedCount))
}

func writeOmittedCount(writer *render.Writer, totalCount int64, label string) {
	if totalCount > maxListedChanges {
		writer.WriteLinef("  and %s more %s", text.FormatInteger(totalCount-maxListedChanges), label)
	}
}
