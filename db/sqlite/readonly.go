package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"runtime"

	driver "modernc.org/sqlite"
)

// A readOnlyState belongs to a connection that cannot write. SQLite may not detect another process's writes through
// such a connection, so the files' metadata is compared instead.
type readOnlyState struct {
	cause             error       // returned for each write
	fileInfo, walInfo fs.FileInfo // the metadata at connection time; walInfo is nil if there was no WAL
	isUnlocked        bool        // another process can rewrite pages during a read
}

// connectReadOnly opens a file that cannot be written because of cause. An older format is migrated in memory.
func (s Schema) connectReadOnly(ctx context.Context, file *databaseFile, cause error) (*connection, error) {
	state, uri := inspectReadOnlyFile(file, cause)
	conn, err := openConnection(ctx, file, uri)
	if err != nil {
		return nil, err
	}
	conn.readOnly = state
	format, err := s.loadFormat(ctx, conn)
	if err == nil && format.isCurrent {
		return conn, nil
	}
	if err := errors.Join(err, conn.close()); err != nil {
		return nil, err
	}
	if format.number == 0 {
		return nil, cause
	}
	if conn, err = openConnection(ctx, file, url.URL{Scheme: "file", Opaque: ":memory:"}); err != nil {
		return nil, err
	}
	conn.readOnly = state
	if err = conn.restoreFrom(uri); err == nil {
		err = conn.newTx(ctx).runTransaction(writeMode, s.applyMigrations)
	}
	if err != nil {
		return nil, errors.Join(err, conn.close())
	}
	return conn, nil
}

// inspectReadOnlyFile returns the state of file, and a URI that reads it without creating -wal or -shm files. SQLite
// would create them read-only and not delete them, which would block the file's owner.
func inspectReadOnlyFile(file *databaseFile, cause error) (*readOnlyState, url.URL) {
	state := &readOnlyState{cause: cause, fileInfo: statOrNil(file.path), walInfo: statOrNil(file.walPath)}
	query := "mode=ro"
	if state.walInfo == nil || state.walInfo.Size() == 0 {
		state.isUnlocked = true
		query += "&immutable=1"
	} else if statOrNil(resolveSymlinks(file.path)+"-shm") == nil && runtime.GOOS != "windows" {
		// No process has it open. SQLite indexes a WAL in memory only in exclusive locking mode, and a read-only
		// descriptor cannot acquire that lock.
		state.isUnlocked = true
		query += "&vfs=unix-none&_pragma=locking_mode(exclusive)"
	}
	return state, newFileURI(file.path, query)
}

// restoreFrom replaces the connection's database with a copy of the one at source.
func (c *connection) restoreFrom(source url.URL) error {
	type restorer interface {
		NewRestore(sourceURI string) (*driver.Backup, error)
	}
	return c.conn.Raw(func(driverConn any) error {
		restore, err := driverConn.(restorer).NewRestore(source.String())
		if err != nil {
			return err
		}
		_, err = restore.Step(-1)
		return errors.Join(err, restore.Finish())
	})
}

// isStale reports whether the file or its WAL has changed since the read-only connection c was made.
func (c *connection) isStale() bool {
	return hasFileChanged(c.readOnly.fileInfo, c.file.path) || hasFileChanged(c.readOnly.walInfo, c.file.walPath)
}

// checkReadConsistency fails if c may have read a mix of old and new pages.
func (c *connection) checkReadConsistency() error {
	if c.readOnly != nil && c.readOnly.isUnlocked && hasFileChanged(c.readOnly.fileInfo, c.file.path) {
		return c.file.newError(errInconsistentRead)
	}
	return nil
}
