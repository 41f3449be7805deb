package sqlite

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/jmoiron/sqlx"
	driver "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

func init() {
	// fdatasync is as durable as fsync, and faster. A platform that lacks it keeps fsync.
	_, _ = driver.Fdatasync(true)
}

// A connection is one SQLite connection with its prepared statements.
type connection struct {
	id         int
	file       *databaseFile
	pool       *sqlx.DB
	conn       *sqlx.Conn
	statements map[string]*sqlx.Stmt
	readOnly   *readOnlyState // nil if the connection can write

	isInterruptible bool // cancelling a transaction's context interrupts its running statement
	needsCheckpoint bool // the connection wrote to the WAL, or may have blocked another process's checkpoint
}

// connect opens file for writing or, if its permissions or its disk prevent that, for reading.
func (d *DB) connect(ctx context.Context, file *databaseFile) (conn *connection, err error) {
	err = d.retryWhileLocked(ctx, file, d.config.LockTimeout, func() (err error) {
		conn, err = d.config.Schema.connect(ctx, file)
		return err
	})
	return conn, err
}

// connect makes one attempt to open file. On failure it closes its connection, so that it blocks no other migration.
func (s Schema) connect(ctx context.Context, file *databaseFile) (*connection, error) {
	if err := s.checkOwnership(ctx, file); err != nil {
		return nil, err
	}
	if !isWritable(file.path) {
		return s.connectReadOnly(ctx, file, file.newError(errReadOnly))
	}
	conn, err := s.connectWritable(ctx, file)
	switch getResultCode(err) {
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM,
		sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		if conn, readErr := s.connectReadOnly(ctx, file, file.translateError(err)); readErr == nil {
			return conn, nil
		}
	}
	return conn, err
}

// checkOwnership rejects another application's file before SQLite can recover or checkpoint it.
func (s Schema) checkOwnership(ctx context.Context, file *databaseFile) error {
	switch s.parseFileKind(file.handle) {
	case nonDatabaseFile, auxiliaryFile:
		return file.newError(errNotADatabase)
	case foreignDatabase:
		return file.newError(errForeign)
	case uninitializedDatabase:
		if getFileSize(file.walPath) == 0 {
			return nil
		}
		// All its contents are in the WAL, which a read-only connection leaves unchanged.
		conn, err := openConnection(ctx, file, newFileURI(file.path, "mode=ro"))
		if err != nil {
			return err
		}
		_, err = s.loadFormat(ctx, conn)
		return errors.Join(err, conn.close())
	}
	return nil
}

// newFileURI escapes any ?, # and % in path. query must already be escaped.
func newFileURI(path, query string) url.URL {
	return url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query}
}

// openConnection connects to uri. The connection's error messages include the path of file.
func openConnection(ctx context.Context, file *databaseFile, uri url.URL) (*connection, error) {
	query := uri.Query()
	query.Set("_dqs", "0")
	query["_pragma"] = append(query["_pragma"],
		fmt.Sprintf("busy_timeout(%d)", busyTimeout.Milliseconds()),
		"foreign_keys(1)",
		"synchronous(full)",
		"fullfsync(1)",             // without it, a sync on macOS does not flush the disk's cache
		"secure_delete(1)",         // deleted rows are overwritten with zeros
		"wal_autocheckpoint(3000)", // a commit writes about nine pages, so the default interrupts a script too often
	)
	uri.RawQuery = query.Encode()
	pool, err := sqlx.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	conn, err := pool.Connx(context.WithoutCancel(ctx))
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &connection{file: file, pool: pool, conn: conn, statements: map[string]*sqlx.Stmt{}}, nil
}

// close checkpoints the WAL if necessary, then closes the connection. SQLite's own checkpoint on close is not enough:
// it is skipped while another process is connected, and after the file was moved.
func (c *connection) close() error {
	if c.needsCheckpoint && c.readOnly == nil && c.file.isWALCurrent() {
		// If this fails the changes stay in the WAL, and the process that blocked it checkpoints them.
		_, _ = c.conn.ExecContext(context.Background(), `PRAGMA wal_checkpoint(truncate)`)
	}
	var errs []error
	for _, statement := range c.statements {
		errs = append(errs, statement.Close())
	}
	return errors.Join(append(errs, c.conn.Close(), c.pool.Close())...)
}
