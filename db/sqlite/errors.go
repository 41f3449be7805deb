package sqlite

import (
	"errors"
	"fmt"

	driver "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrUnusableFile matches the errors for a file that this program can never use as its database.
var ErrUnusableFile = errors.New("the file is not usable as a database")

// ErrCorrupt may be returned from a transaction for rows that violate an invariant of the application. The caller of
// the transaction receives it with the file's path.
var ErrCorrupt error = unusableFileError("is damaged; restore a backup if you have one")

type unusableFileError string

func (e unusableFileError) Error() string      { return string(e) }
func (unusableFileError) Is(target error) bool { return target == ErrUnusableFile }

// The text of each of these errors follows the file's path in a sentence.
var (
	errNotADatabase = unusableFileError("is not a database, or is damaged")
	errForeign      = unusableFileError("is another program's SQLite database, not heist's")

	errReadOnly = errors.New("or its directory is read-only; nothing was changed")
	errMoved    = errors.New(
		"was moved or removed while in use, so nothing was changed; put it back, or start heist again")
	errReplaced = errors.New(
		"was replaced by another file while in use, so nothing was changed; start heist again")
	errInconsistentRead   = errors.New("was changed by its owner while it was being read; try again")
	errOpenInOtherProcess = errors.New("cannot be upgraded until every other program has closed it")
)

func (f *databaseFile) newError(cause error) error { return fmt.Errorf("%s %w", f.path, cause) }

// getResultCode returns SQLite's primary result code for err, or SQLITE_OK if err is not from SQLite.
func getResultCode(err error) int {
	if driverErr, ok := errors.AsType[*driver.Error](err); ok {
		return driverErr.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

// IsConstraintViolation reports whether err is SQLite's error for a violated constraint.
func IsConstraintViolation(err error) bool { return getResultCode(err) == sqlite3.SQLITE_CONSTRAINT }

// A translatedError is an error from SQLite with a message for the user.
type translatedError struct{ translation, cause error }

func (e translatedError) Error() string   { return e.translation.Error() }
func (e translatedError) Unwrap() []error { return []error{e.translation, e.cause} }

// A commitError is the failure of COMMIT itself.
type commitError struct{ error }

func (e commitError) Unwrap() error { return e.error }

// translateError adds a user-facing message to err if it is ErrCorrupt or an untranslated error from SQLite. It returns
// any other err unchanged.
func (f *databaseFile) translateError(err error) error {
	code := getResultCode(err)
	if err == ErrCorrupt {
		code = sqlite3.SQLITE_CORRUPT
	}
	if _, isTranslated := errors.AsType[translatedError](err); isTranslated || code == sqlite3.SQLITE_OK {
		return err
	}
	translation := fmt.Errorf("%s: %w", f.path, err)
	switch code {
	case sqlite3.SQLITE_FULL:
		translation = errors.New("the disk is full; nothing was changed")
	case sqlite3.SQLITE_IOERR:
		outcome := "nothing was changed"
		if _, ok := errors.AsType[commitError](err); ok { // recovery may still apply the frames that reached the WAL
			outcome = "the change may or may not have been saved"
		}
		translation = fmt.Errorf("the disk is full or failing, so %s: %w", outcome, err)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		translation = f.newError(errReadOnly)
	case sqlite3.SQLITE_CORRUPT:
		translation = f.newError(ErrCorrupt)
	case sqlite3.SQLITE_NOTADB:
		translation = f.newError(errNotADatabase)
	}
	return translatedError{translation, err}
}
