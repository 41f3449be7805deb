// Package repl wires the games, the records and the database to the shell.
package repl

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"heist/db"
	"heist/docs"
	"heist/repl/app"
	"heist/repl/commands/crewcmd"
	"heist/repl/commands/huntcmd"
	"heist/repl/commands/records"
	"heist/repl/commands/roster"
	"heist/repl/commands/spreecmd"
	"heist/repl/commands/teamcmd"
	"heist/repl/files"
	"heist/repl/shell"
	"heist/repl/shell/completion"
	"heist/repl/shell/manpage"
)

// gameConstructors lists every game, in the order of the menu, the help and the leaderboards.
var gameConstructors = []func(*app.Services) app.Game{
	teamcmd.NewGame,
	crewcmd.NewGame,
	huntcmd.NewGame,
	spreecmd.NewGame,
}

// Config is the environment of the process.
type Config struct {
	In, Out, Err        *os.File
	Now                 func() time.Time
	DefaultDatabasePath string // used unless --db is given; empty if there is no home directory
	Version             string
}

// Run executes the command line args, and returns the exit status.
func Run(args []string, config Config) int {
	engine := newShell(config)
	if !slices.Equal(args, []string{manPageOption}) {
		return engine.Run(args)
	}
	if err := manpage.Write(config.Out, engine, config.Version); err != nil {
		engine.Output.ReportError(err)
		return 1
	}
	return 0
}

// manPageOption prints the manual page. It is for packaging, so the help omits it.
const manPageOption = "--man-page"

// hostOptions are the global flags, besides those of the engine.
type hostOptions struct {
	DB databasePath `name:"db" placeholder:"FILE" help:"The database (default HEIST_DB, or in your data directory)"`
}

type databasePath string

func parseDatabasePath(input string) (databasePath, error) {
	if input == "" {
		return "", shell.NewUsageError("--db needs a FILE")
	}
	return databasePath(input), nil
}

func (o *hostOptions) resolveDatabasePath(defaultPath string) (string, error) {
	path := cmp.Or(string(o.DB), defaultPath)
	switch path {
	case "":
		return "", errors.New("there is no home directory to keep the database in; name a file with --db or HEIST_DB")
	case ":memory:":
		return "", shell.NewUsageError("the database must be a file, not :memory:; a temporary file does as well")
	}
	return files.ExpandHome(path)
}

// newShell returns the engine with every command registered.
func newShell(config Config) *shell.Shell {
	engine := shell.New(config.In, config.Out, config.Err, config.Now)
	options := new(hostOptions) // parsed before the store resolves its path
	store := db.New(db.Config{
		ResolvePath: func() (string, error) { return options.resolveDatabasePath(config.DefaultDatabasePath) },
		IdleTimeout: db.IdleTimeout,
		OnWait: func(cause string) {
			engine.Output.WriteNotef("%s; waiting for up to a minute (Ctrl-C gives up)", cause)
		},
	})
	services := app.NewServices(engine, store, config.Now)
	registry := newGameRegistry(services)

	var groups []shell.Group
	flagTypes := slices.Concat(
		[]shell.FlagType{shell.NewFlagType(parseDatabasePath).WithCompleter(shell.CompletePath)},
		app.NewFlagTypes(store.Players), records.NewFlagTypes(registry.games), roster.NewFlagTypes(),
	)
	for _, game := range registry.games {
		groups = append(groups, shell.Group{Title: game.Title, Commands: game.Commands})
		flagTypes = append(flagTypes, game.FlagTypes...)
	}
	groups = append(groups,
		shell.Group{Title: "Records", Commands: records.NewCommands(services, registry.games)},
		shell.Group{Title: "Getting around", Commands: slices.Concat(
			registry.newPlayCommands(), roster.NewUndoCommands(services), completion.NewCommands(engine))},
	)
	engine.SetHost(shell.Host{
		Program:   "heist",
		Version:   config.Version,
		Groups:    groups,
		Topics:    []shell.Topic{{Name: "rules", Markdown: docs.Rules}, {Name: "odds", Markdown: docs.Odds}},
		FlagTypes: flagTypes,
		Options:   options,
		History: shell.HistoryStore{
			MaxLines: db.MaxHistoryLines,
			Load:     store.CommandHistory.Load,
			Append:   store.CommandHistory.Append,
		},
		PrepareCommand: func(ctx context.Context) error {
			store.Journal.StartCommand()
			return store.RefreshSelection(ctx, services.Selection)
		},
		RunReadOnly: func(ctx context.Context, callback func(context.Context)) {
			// callback omits data if the database is unreadable; the next command reports the error.
			_ = store.RunReadOnly(ctx, func(ctx context.Context) error {
				_ = store.RefreshSelection(ctx, services.Selection)
				callback(ctx)
				return nil
			})
		},
		ExplainError:  registry.explainError,
		PrintGreeting: registry.printGreeting,
		LoadStatus:    registry.loadStatus,
		Suspend:       store.Suspend,
		Close:         store.Close,
	})
	return engine
}
