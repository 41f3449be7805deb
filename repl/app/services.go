// Package app defines what commands depend on, and what a game registers.
package app

import (
	"context"
	"time"

	"heist/db"
	"heist/repl/output"
	"heist/repl/shell"
)

// Services is passed to each command package's constructor, which copies
// into its structs only the fields and repositories that they use.
type Services struct {
	Store     *db.Store
	Selection *db.Selection // local to this process; unaffected by other processes' selections
	Now       Clock
	UI        UI
	Spoilers  SpoilerGuard
	Streamer  Streamer
	Files     FileAccess
}

// NewServices returns the services that are backed by engine and store.
func NewServices(engine *shell.Shell, store *db.Store, now Clock) *Services {
	ui, selection := UI{engine, engine.Output}, new(db.Selection)
	return &Services{
		Store:     store,
		Selection: selection,
		UI:        ui,
		Spoilers:  SpoilerGuard{store: store, selection: selection, ui: ui},
		Now:       now,
		Streamer:  Streamer{store: store},
		Files:     FileAccess{ui: ui, store: store},
	}
}

// A Clock returns the current time.
type Clock func() time.Time

// A UI reads the user's answers, and prints the notes, progress and intermediate text of a command.
type UI struct {
	shell.Prompter
	*output.Output
}

// A Streamer creates results that read the database while they are printed.
type Streamer struct{ store *db.Store }

// StreamResult returns the result of build. Both build and that result read from one snapshot.
func (s Streamer) StreamResult(ctx context.Context, build func() (output.Result, error)) (output.Result, error) {
	endSnapshot, err := s.store.BeginSnapshot(ctx)
	if err != nil {
		return output.Result{}, err
	}
	result, err := build()
	if err != nil {
		return output.Result{}, finishSnapshot(endSnapshot, err)
	}
	result.Release = endSnapshot
	return result, nil
}

// finishSnapshot calls endSnapshot and returns its error, which may be the cause of readErr, or else readErr.
func finishSnapshot(endSnapshot func() error, readErr error) error {
	if err := endSnapshot(); err != nil {
		return err
	}
	return readErr
}
