package roster

import (
	"context"
	"fmt"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/text"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// maxPreviewEntries is the maximum number of entries in a preview. One row is reserved for the summary.
const maxPreviewEntries = shell.MaxPreviewRows - 1

// PreviewSearch writes the first entries that match flags. It omits the match count, which requires a full scan.
func (r *Roster[E]) PreviewSearch[F SearchOptionsProvider](
	ctx context.Context, writer *render.Writer, _ lexer.Tokens, flags F,
) error {
	options := flags.GetSearchOptions()
	if options == (db.SearchOptions{}) {
		return nil
	}
	if options.Limit == 0 || options.Limit > maxPreviewEntries {
		options.Limit = maxPreviewEntries + 1
	}
	list, err := r.LoadCurrentList(ctx)
	if err != nil {
		return err
	}
	entries, err := r.Repository.Search(ctx, list.ID, options).CollectAll()
	if err != nil {
		return err
	}
	r.writePreviewEntries(writer, entries)
	summary := fmt.Sprintf("%d of %s", len(entries), text.FormatCount(list.Size, r.EntryNoun))
	if len(entries) > maxPreviewEntries {
		summary = "and more"
	}
	writer.WriteParagraph(render.Dim, summary)
	return nil
}

func (r *Roster[E]) writePreviewEntries(writer *render.Writer, entries []E) {
	for _, entry := range entries[:min(len(entries), maxPreviewEntries)] {
		writer.WriteLine(r.FormatEntry(entry))
	}
}

// PreviewEntries writes the entries that args refers to, as RemoveEntries resolves them.
func (r *Roster[E]) PreviewEntries(ctx context.Context, writer *render.Writer, args lexer.Tokens) error {
	if len(args) == 0 {
		return nil
	}
	entries, err := r.ResolveEntries(ctx, args)
	r.writePreviewEntries(writer, entries)
	if omittedCount := len(entries) - maxPreviewEntries; omittedCount > 0 {
		writer.WriteParagraph(render.Dim, fmt.Sprintf("and %d more", omittedCount))
	}
	return err
}

// PreviewEntry writes the entry that args refers to, as EditEntry resolves it.
func (r *Roster[E]) PreviewEntry(ctx context.Context, writer *render.Writer, args lexer.Tokens) error {
	if len(args) == 0 {
		return nil
	}
	entry, err := r.resolveEntry(ctx, args.String())
	if err == nil {
		r.writePreviewEntries(writer, []E{entry})
	}
	return err
}

func (r *Roster[E]) previewList(ctx context.Context, writer *render.Writer, args lexer.Tokens) error {
	if len(args) == 0 {
		return nil
	}
	list, err := r.Repository.GetByName(ctx, domain.Name(args.String()))
	if err == nil {
		writer.WriteLine(r.FormatSize(list))
	}
	return err
}

// newListNamePreview returns a preview that only validates a new list name. If isRename is true, the preview accepts
// the current list's name.
func (r *Roster[E]) newListNamePreview(isRename bool) shell.Preview {
	return shell.NewPreview(func(ctx context.Context, _ *render.Writer, args lexer.Tokens) error {
		if len(args) == 0 {
			return nil
		}
		name, err := domain.ParseName(args.String())
		if err != nil {
			return err
		}
		var ownerID db.ListID
		if isRename {
			ownerID = r.GetCurrentID()
		}
		return r.Repository.CheckListNameAvailable(ctx, name, ownerID)
	})
}

// PreviewNewEntry writes the name and values in args, as AddEntries parses them, and lists the missing values.
func (r *Roster[E]) PreviewNewEntry(ctx context.Context, writer *render.Writer, args lexer.Tokens) error {
	if len(args) == 0 {
		return nil
	}
	arguments, err := r.SplitArguments(args)
	if err != nil {
		return err
	}
	name, err := r.parseNewName(ctx, arguments.Name.String())
	if err != nil {
		return err
	}
	items := []string{"Name " + writer.ApplyStyle(render.Bold, name.FormatQuoted())}
	for i, field := range r.ValueFields {
		item, err := field.formatPreview(writer, arguments.getValue(i))
		if err != nil {
			return err
		}
		items = append(items, item)
	}
	givenCount := 1 + len(arguments.Values)
	writer.WriteLine(strings.Join(items[:givenCount], ", "))
	if givenCount < len(items) {
		writer.WriteParagraph(render.Dim, "Still missing: "+strings.Join(items[givenCount:], ", "))
	}
	return nil
}
