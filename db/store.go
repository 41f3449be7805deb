// Package db stores the games in SQLite, with one repository for each entity. A repository method is one use case: it
// loads, applies the domain's rule and saves in one transaction, unless documented otherwise.
package db

import (
	"context"
	"errors"
	"time"

	"heist/db/sqlite"
	"heist/domain"
)

// LockTimeout is how long a command waits for another process.
const LockTimeout = time.Minute

// IdleTimeout is a Config.IdleTimeout that keeps one connection across the commands of a script.
const IdleTimeout = 50 * time.Millisecond

var (
	// ErrConflict means that the data that the caller passed in is stale.
	ErrConflict = errors.New("the data " + conflictDescription)
	// ErrUnusableFile matches the errors for a file that this program can never use as its database.
	ErrUnusableFile = sqlite.ErrUnusableFile
)

const conflictDescription = "was modified by another process; no changes were saved"

// A conflictError is ErrConflict with the name of the stale object.
type conflictError struct{ subject string }

func newConflictError(noun string, name domain.Name) error {
	return conflictError{noun + " " + name.FormatQuoted()}
}

func (e conflictError) Error() string { return e.subject + " " + conflictDescription }
func (conflictError) Unwrap() error   { return ErrConflict }

// Config is the fixed configuration of a Store.
type Config struct {
	// ResolvePath returns the path of the database. It is not called before the first use.
	ResolvePath func() (string, error)
	// IdleTimeout is how long the connection stays open after a transaction, unless Suspend is called.
	IdleTimeout time.Duration
	// OnWait is called with the cause, once per wait for another process that lasts longer than a second.
	OnWait func(cause string)
}

// A database gives a Store its file operations, such as Close, Suspend, BeginSnapshot and RunReadOnly.
type database = sqlite.DB

// A Store is one database and its repositories. Only one goroutine at a time may use them, except through
// RunReadOnly.
type Store struct {
	Teams          Teams
	Rolodexes      Rolodexes
	Journal        Journal
	Jobs           Jobs
	Players        Players
	Runs           Runs
	Simulations    Simulations
	Heists         Heists
	Hunts          Hunts
	Sprees         Sprees
	CommandHistory CommandHistory

	*database
	contents contentTracker
	step     openStep
}

// New returns a Store without accessing the file system. Its first use creates or migrates the database as needed.
func New(config Config) *Store {
	s := &Store{database: sqlite.New(sqlite.Config{
		ResolvePath: config.ResolvePath,
		Schema:      newSchema(),
		IdleTimeout: config.IdleTimeout,
		LockTimeout: LockTimeout,
		OnWait:      config.OnWait,
	})}
	s.Teams, s.Rolodexes, s.Journal = newTeams(s), newRolodexes(s), newJournal(s)
	s.Jobs, s.Players, s.Runs, s.CommandHistory = Jobs{s}, Players{s}, Runs{s}, CommandHistory{s}
	s.Simulations, s.Heists, s.Hunts, s.Sprees = Simulations{s}, Heists{s}, Hunts{s}, Sprees{s}
	return s
}

// Backup writes a consistent copy into the empty file at path.
func (s *Store) Backup(ctx context.Context, path string) error {
	return s.database.Backup(ctx, path, resetWriteTokensSQL)
}
