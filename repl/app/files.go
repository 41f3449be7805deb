package app

import (
	"context"
	"fmt"
	"io"
	"os"

	"heist/db"
	"heist/domain"
	"heist/domain/text"
	"heist/repl/files"
	"heist/repl/files/csvio"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// EncodingFlag is embedded in the flags of each command that reads a file.
type EncodingFlag struct {
	Encoding files.Encoding `placeholder:"NAME" help:"The file's encoding if it is not UTF-8, such as windows-1252"`
}

// ForceFlag is embedded in the flags of each command that writes a file.
type ForceFlag struct {
	Force bool `help:"Overwrite FILE if it exists"`
}

// FileAccess reads and writes the files that the user names, and protects the database's own files.
type FileAccess struct {
	ui    UI
	store *db.Store
}

// AskPath returns the path in args, and prompts for one if args is empty.
func (f FileAccess) AskPath(ctx context.Context, args lexer.Tokens) (string, error) {
	return shell.Prompt[string]{
		Text:     "Enter the file's path",
		Help:     "It may start with ~, and needs no quotes.",
		Complete: shell.CompletePath,
		ParseTokens: func(answer lexer.Tokens) (string, error) {
			if path := answer.JoinPath(); path != "" {
				return path, nil
			}
			return "", domain.NewValidationError("a path cannot be blank")
		},
	}.ParseOrAsk(ctx, f.ui, args)
}

// resolvePath expands ~ in inputPath, and rejects the database's own files.
func (f FileAccess) resolvePath(inputPath string) (string, error) {
	path, err := files.ExpandHome(inputPath)
	if err != nil {
		return "", err
	}
	return path, f.store.CheckNotInUse(path)
}

// prefixErrorWithPath prefixes *err, if it is not nil, with inputPath.
func prefixErrorWithPath(err *error, inputPath string) {
	const maxPathBytes = 500
	if *err != nil {
		*err = fmt.Errorf("%s: %w", inputPath[:min(len(inputPath), maxPathBytes)], *err)
	}
}

// ReadFile validates the text file at inputPath, and passes it to read. If read succeeds, its notes are printed.
func (f FileAccess) ReadFile(
	ctx context.Context, inputPath string, flags EncodingFlag, read func(*files.Text) (notes []string, err error),
) (err error) {
	defer prefixErrorWithPath(&err, inputPath)
	path, err := f.resolvePath(inputPath)
	if err != nil {
		return err
	}
	source, err := files.OpenText(ctx, path, flags.Encoding)
	if err != nil {
		return err
	}
	defer source.Close()
	notes, err := read(source)
	if err != nil {
		return err
	}
	for _, note := range notes {
		f.ui.WriteNotef("%s: %s", inputPath, note)
	}
	return nil
}

// WriteFile atomically writes the file at inputPath, and returns its resolved path. It calls checkTarget on that path
// both before and after write, because another process may create or open a database there in between.
func (f FileAccess) WriteFile(
	ctx context.Context, inputPath string, mode os.FileMode, flags ForceFlag,
	checkTarget func(path string) error, write func(*os.File) error,
) (path string, err error) {
	defer prefixErrorWithPath(&err, inputPath)
	if path, err = f.resolvePath(inputPath); err != nil {
		return "", err
	}
	if err := checkTarget(path); err != nil {
		return "", err
	}
	return path, files.WriteAtomic(ctx, path, mode, flags.Force, func(file *os.File) error {
		if err := write(file); err != nil {
			return err
		}
		return checkTarget(path)
	})
}

// An ExportFunc writes rows of text to w, which is a named file if isFile is set and else standard output.
type ExportFunc func(w io.Writer, isFile bool) (rowCount int64, err error)

// NewCSVExport returns the ExportFunc that writes table as CSV.
func NewCSVExport(table listing.CSVTable) ExportFunc {
	return func(w io.Writer, isFile bool) (rowCount int64, err error) {
		writer := csvio.NewWriter(w, isFile)
		_ = writer.Write(table.Header) // Flush returns the first write error
		err = table.Rows(func(cells []string) bool {
			rowCount++
			return writer.Write(cells) == nil
		})
		if err != nil {
			return rowCount, err
		}
		return rowCount, writer.Flush()
	}
}

// NewExportCommand declares the export subcommand of parentName. subject describes the rows in its summary.
func NewExportCommand(parentName, subject string, action shell.Action) *shell.Command {
	name := parentName + " export"
	return &shell.Command{
		Name: name, Args: "[FILE]", Action: action, HasPathArgument: true,
		Summary:  "Write " + subject + " as CSV",
		Detail:   "Without FILE, it writes to standard output. A file opens correctly in Excel.",
		Examples: []string{name, name + " " + parentName + ".csv --force"},
	}
}

// RunExport runs export on one snapshot, into the file that args names. If args
// is empty or "-" it returns the text as the result, under jsonKey in its JSON.
func (f FileAccess) RunExport(
	ctx context.Context, args lexer.Tokens, flags ForceFlag, jsonKey string, export ExportFunc,
) (output.Result, error) {
	inputPath := args.JoinPath()
	if inputPath == "" || inputPath == "-" {
		return Streamer{f.store}.StreamResult(ctx, func() (output.Result, error) {
			return newExportResult(jsonKey, export), nil
		})
	}
	var rowCount int64
	writeRows := func(file *os.File) error {
		endSnapshot, err := f.store.BeginSnapshot(ctx)
		if err != nil {
			return err
		}
		rowCount, err = export(file, true)
		return finishSnapshot(endSnapshot, err)
	}
	path, err := f.WriteFile(ctx, inputPath, files.SharedMode, flags, f.store.CheckExportTarget, writeRows)
	return output.Result{
		Data: map[string]any{"rows": rowCount, "file": text.EscapeControls(path)},
		Text: output.NewTextRenderer("Wrote %s to %s.", text.FormatCount(rowCount, "row"),
			text.EscapeControls(inputPath)),
	}, err
}

func newExportResult(jsonKey string, export ExportFunc) output.Result {
	writeText := func(w io.Writer) (int64, error) { return export(w, false) }
	return output.Result{
		Data: output.StreamedText{Key: jsonKey, WriteText: writeText},
		Text: func(w *render.Writer) {
			_, err := writeText(w)
			w.RecordError(err)
		},
		IsPageable: true,
	}
}
