package records

import (
	"context"
	"os"

	"heist/db"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/files"
	"heist/repl/output"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

type backupCommand struct {
	store *db.Store
	files app.FileAccess
}

func (c backupCommand) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "backup", Args: "FILE", Action: shell.NewFlagAction(c.runBackup), HasPathArgument: true,
		Summary:  "Copy the whole database",
		Detail:   "The copy is consistent even while other shells play. `heist --db FILE` opens it.",
		Examples: []string{"backup heist-backup.db"},
	}}
}

func (c backupCommand) runBackup(ctx context.Context, args lexer.Tokens, flags app.ForceFlag) (output.Result, error) {
	inputPath, err := c.files.AskPath(ctx, args)
	if err != nil {
		return output.Result{}, err
	}
	path, err := c.files.WriteFile(ctx, inputPath, files.PrivateMode, flags,
		func(path string) error { return c.store.CheckBackupTarget(ctx, path) },
		func(file *os.File) error { return c.store.Backup(ctx, file.Name()) })
	return output.Result{
		Data: map[string]string{"file": text.EscapeControls(path)},
		Text: output.NewTextRenderer("Saved a backup to %s.", text.EscapeControls(inputPath)),
		Hint: "`heist --db FILE` opens it.",
	}, err
}
