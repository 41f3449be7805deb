package app

import (
	"context"

	"heist/db"
	"heist/domain"
	"heist/domain/text"
	"heist/repl/files"
	"heist/repl/shell"
)

// A PlayerName is a flag value that completes from the players' names.
type PlayerName domain.Name

// A RowLimit is the maximum number of rows to list.
type RowLimit int

// NewFlagTypes returns the flag types that any command may use.
func NewFlagTypes(players db.Players) []shell.FlagType {
	return []shell.FlagType{
		shell.NewFlagType(domain.ParseName).AllowSpaces(),
		shell.NewFlagType(domain.ParseSeed),
		shell.NewFlagType(files.ParseEncoding).WithCompleter(shell.NewListCompleter(files.CommonEncodings)),
		shell.NewFlagType(domain.Range[RowLimit]{Field: "limit", Min: 1, Max: 1_000_000_000}.Parse),
		shell.NewFlagType(func(input string) (PlayerName, error) {
			name, err := domain.ParseName(input)
			return PlayerName(name), err
		}).WithCompleter(NewCompleter(players.Complete)).AllowSpaces(),
	}
}

// NewCompleter adapts a repository's search to a completer. It ignores errors, which Tab cannot display.
func NewCompleter(search func(ctx context.Context, prefix string, limit int) (db.Completions, error)) shell.Completer {
	return func(ctx context.Context, prefix string) ([]string, bool) {
		completions, _ := search(ctx, prefix, shell.GetCompletionLimit(ctx))
		return text.ToStrings(completions.Names), completions.HasMore
	}
}
