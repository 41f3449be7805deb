package roster

import (
	"context"
	"fmt"
	"io"

	"heist/db"
	"heist/domain"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// SearchFlags filter and sort the entries of a listing or an export.
type SearchFlags[E any] struct {
	Find     nameSubstring `placeholder:"TEXT" help:"Only names that contain TEXT, ignoring case and accents"`
	MinSkill minSkill      `placeholder:"N" help:"Only those with at least this skill"`
	Sort     sortColumn[E] `help:"Sort by this column, ascending; ties keep their order"`
	Reverse  bool          `help:"Reverse the order"`
	Limit    app.RowLimit  `placeholder:"N" help:"List at most N rows"`
}

type (
	nameSubstring     string
	minSkill          int64
	sortColumn[E any] string
)

// A SearchOptionsProvider is SearchFlags, or a struct that extends SearchFlags with roster-specific filters.
type SearchOptionsProvider interface{ GetSearchOptions() db.SearchOptions }

// GetSearchOptions implements SearchOptionsProvider.
func (f SearchFlags[E]) GetSearchOptions() db.SearchOptions {
	return db.SearchOptions{
		NameSubstring: string(f.Find), MinSkill: int64(f.MinSkill),
		SortBy: string(f.Sort), Reverse: f.Reverse, Limit: int(f.Limit),
	}
}

// NewFlagTypes returns the flag types that all rosters share.
func NewFlagTypes() []shell.FlagType {
	return []shell.FlagType{
		shell.NewFlagType(func(input string) (nameSubstring, error) { return nameSubstring(input), nil }).AllowSpaces(),
		shell.NewFlagType(domain.Range[minSkill]{Field: "min-skill", Min: 0, Max: 1_000_000}.Parse),
	}
}

// NewSortFlagType returns the type of this roster's --sort flag.
func (r *Roster[E]) NewSortFlagType() shell.FlagType {
	var columns []sortColumn[E]
	for _, key := range r.Columns.GetSortKeys() {
		columns = append(columns, sortColumn[E](key))
	}
	return shell.NewEnumFlagType("sort", columns)
}

// A searchResult holds the entries of the current list that match options.
type searchResult[E any] struct {
	list    db.List
	options db.SearchOptions
	// rows may be iterated once. The iteration sets listedCount and matchCount.
	rows                    domain.Rows[E]
	listedCount, matchCount int64
}

// IsPartial reports whether options has a filter or a limit.
func IsPartial(options db.SearchOptions) bool { return options.HasFilter() || options.Limit > 0 }

// searchEntries returns the entries of the current list that match options. The caller must call it and iterate over
// its rows in the same database snapshot.
func (r *Roster[E]) searchEntries(ctx context.Context, options db.SearchOptions) (*searchResult[E], error) {
	list, err := r.LoadCurrentList(ctx)
	search := &searchResult[E]{list: list, options: options}
	search.rows = func(visit func(E) bool) error {
		shouldContinue := true
		err := r.Repository.Search(ctx, list.ID, options)(func(entry E) bool {
			search.listedCount++
			shouldContinue = visit(entry)
			return shouldContinue
		})
		search.matchCount = search.listedCount
		if err == nil && shouldContinue && options.Limit > 0 && search.listedCount == int64(options.Limit) {
			search.matchCount, err = r.Repository.CountMatches(ctx, list.ID, options)
		}
		return err
	}
	return search, err
}

func (r *Roster[E]) formatMatchCount(search *searchResult[E]) string {
	listSize := text.FormatCount(search.list.Size, r.EntryNoun)
	if !search.options.HasFilter() {
		return fmt.Sprintf("%s of %s listed", text.FormatInteger(search.listedCount), listSize)
	}
	summary := fmt.Sprintf("%s of %s matched", text.FormatInteger(search.matchCount), listSize)
	if search.listedCount < search.matchCount {
		summary += "; " + text.FormatInteger(search.listedCount) + " listed"
	}
	return summary
}

// ListEntries returns the listing of the current list. extendResult, if not nil, is called in the same snapshot.
func (r *Roster[E]) ListEntries(
	ctx context.Context, options db.SearchOptions, hint string, extendResult func(*output.Result) error,
) (output.Result, error) {
	return r.streamer.StreamResult(ctx, func() (output.Result, error) {
		search, err := r.searchEntries(ctx, options)
		if err != nil {
			return output.Result{}, err
		}
		data := output.Object{
			{Key: "name", Value: search.list.Name}, {Key: r.EntryNoun + "s", Value: output.NewArray(search.rows)},
		}
		if IsPartial(options) {
			data = append(data,
				output.Field{Key: "matched", Value: &search.matchCount},
				output.Field{Key: "size", Value: search.list.Size})
		}
		if search.list.Size == 0 {
			hint = r.FormatEmptyHint()
		}
		result := output.Result{Data: data, Hint: hint, IsPageable: true, Text: func(writer *render.Writer) {
			writer.WriteLine(r.FormatSize(search.list))
			r.Columns.WriteTable(writer, search.rows)
			if IsPartial(options) {
				writer.WriteLinef("%s.", r.formatMatchCount(search))
			}
		}}
		if extendResult != nil {
			err = extendResult(&result)
		}
		return result, err
	})
}

type exportFlags[F SearchOptionsProvider] struct {
	Search F `embed:""`
	app.ForceFlag
}

// GetSearchOptions implements SearchOptionsProvider.
func (f exportFlags[F]) GetSearchOptions() db.SearchOptions { return f.Search.GetSearchOptions() }

// newExportCommand returns the command that exports the current list. F is the type of its search flags.
func (r *Roster[E]) newExportCommand[F SearchOptionsProvider]() *shell.Command {
	command := app.NewExportCommand(r.ListNoun, "the current "+r.ListNoun, shell.NewFlagAction(r.exportEntries[F]))
	command.Preview = shell.NewFlagPreview(r.PreviewSearch[exportFlags[F]])
	return command
}

func (r *Roster[E]) exportEntries[F SearchOptionsProvider](
	ctx context.Context, args lexer.Tokens, flags exportFlags[F],
) (output.Result, error) {
	options := flags.GetSearchOptions()
	var search *searchResult[E]
	var byteCount byteCounter
	result, err := r.files.RunExport(ctx, args, flags.ForceFlag, "csv",
		func(writer io.Writer, isFile bool) (_ int64, err error) {
			if search, err = r.searchEntries(ctx, options); err != nil {
				return 0, err
			}
			return app.NewCSVExport(r.Columns.BuildCSVTable(search.rows))(io.MultiWriter(writer, &byteCount), isFile)
		})
	result.Notes = func() (notes []string) {
		if IsPartial(options) {
			notes = append(notes, r.formatMatchCount(search))
		}
		if search.listedCount > domain.MaxRecords || byteCount > domain.MaxFileBytes {
			notes = append(notes, fmt.Sprintf("this cannot be imported again whole, since an import takes up to "+
				"%s rows and %d MiB; export it in parts, or use `backup`",
				text.FormatInteger(domain.MaxRecords), domain.MaxFileBytes>>20))
		}
		return notes
	}
	return result, err
}

type byteCounter int64

func (c *byteCounter) Write(data []byte) (int, error) {
	*c += byteCounter(len(data))
	return len(data), nil
}
