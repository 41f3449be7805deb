// Package sqlite manages one SQLite file: its connection, transactions, lock retries, migrations and read-only
// access. It is independent of the application's tables.
package sqlite

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// Config is the fixed configuration of a DB.
type Config struct {
	// ResolvePath returns the path of the file. It is not called before the first use.
	ResolvePath func() (string, error)
	Schema      Schema
	// IdleTimeout is how long the connection stays open after a transaction, unless Suspend is called.
	IdleTimeout time.Duration
	// LockTimeout is how long a transaction or migration waits for another process.
	LockTimeout time.Duration
	// OnWait is called with the cause, once per wait that lasts longer than a second.
	OnWait func(cause string)
}

// A DB is a database that connects on demand and disconnects when idle. An idle connection would reuse its page
// cache and share its -shm file even after another file was moved or copied to the path, and so corrupt that file.
//
// Only one goroutine at a time may use a DB, except through RunReadOnly.
type DB struct {
	config          Config
	isInSnapshot    bool
	connectionCount int
	// hasConnectedWritable is true if the latest connection could write. The file is then marked while disconnected.
	hasConnectedWritable atomic.Bool

	mutex       sync.Mutex // guards the fields below; conn only while useCount is 0
	file        *databaseFile
	conn        *connection // nil while disconnected
	useCount    int
	isSuspended bool // Suspend was called while the connection was in use
	idleTimer   *time.Timer
}

// New returns a DB without accessing the file system. Its first transaction creates or migrates the file as needed,
// and rejects, unchanged, a file of another application or a newer format.
func New(config Config) *DB { return &DB{config: config} }

// Close checkpoints the WAL, then closes the connection and file handle.
func (d *DB) Close() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return errors.Join(d.disconnect(), d.closeFile())
}

// GetConnectionID returns the id of the writable connection that the next transaction would reuse, or 0.
func (d *DB) GetConnectionID() int {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.conn == nil || d.conn.readOnly != nil {
		return 0
	}
	return d.conn.id
}

// IsReadOnly reports whether the last transaction fell back to a read-only connection.
func (d *DB) IsReadOnly() bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.conn != nil && d.conn.readOnly != nil
}

// retainConnection prevents an idle disconnect until the matching releaseConnection.
func (d *DB) retainConnection() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.useCount++; d.idleTimer != nil {
		d.idleTimer.Stop()
	}
}

func (d *DB) releaseConnection() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.useCount--; d.isSuspended {
		d.disconnectIfIdle()
	} else if d.idleTimer == nil {
		d.idleTimer = time.AfterFunc(d.config.IdleTimeout, d.Suspend)
	} else {
		d.idleTimer.Reset(d.config.IdleTimeout)
	}
}

// Suspend disconnects without waiting for IdleTimeout, so that the file is complete and safe to copy or replace. If
// the connection is in use, it disconnects when that use ends. It may be called from any goroutine.
func (d *DB) Suspend() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.disconnectIfIdle()
}

// disconnectIfIdle closes a writable connection if useCount is 0. It retains a read-only connection, which cannot
// corrupt the file and may hold a migrated copy in memory. The caller holds d.mutex.
func (d *DB) disconnectIfIdle() {
	if d.isSuspended = d.useCount > 0; !d.isSuspended && d.conn != nil && d.conn.readOnly == nil {
		_ = d.disconnect() // every change is committed, and the next transaction reconnects
		markInUse(d.file.handle)
	}
}

func (d *DB) disconnect() error {
	conn := d.conn
	if conn == nil {
		return nil
	}
	d.conn = nil
	return conn.close()
}

// openFile returns the database file, opening it on the first call.
func (d *DB) openFile(shouldCreate bool) (*databaseFile, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.file != nil {
		return d.file, nil
	}
	path, err := d.config.ResolvePath()
	if err != nil {
		return nil, err
	}
	d.file, err = openDatabaseFile(path, shouldCreate)
	return d.file, err
}

// closeFile closes the file handle. It must be called after disconnect, because closing any descriptor of a file
// releases the process's POSIX locks on that file.
func (d *DB) closeFile() error {
	file := d.file
	if file == nil {
		return nil
	}
	d.file = nil
	return file.handle.Close()
}

// prepareConnection makes d.conn a connection, suitable for mode, to the file that is now at the path.
func (d *DB) prepareConnection(ctx context.Context, mode txMode) error {
	if d.conn != nil && d.conn.readOnly != nil && (mode == writeMode || d.conn.isStale()) {
		if err := d.resetReadOnlyConnection(); err != nil {
			return err
		}
	}
	file, err := d.openFile(true)
	if err != nil {
		return err
	}
	if err := file.checkIdentity(); err != nil {
		return err
	}
	if d.conn == nil {
		if d.conn, err = d.connect(ctx, file); err != nil {
			return err
		}
		d.connectionCount++
		d.conn.id = d.connectionCount
		d.hasConnectedWritable.Store(d.conn.readOnly == nil)
	}
	if d.conn.readOnly != nil && mode == writeMode {
		return d.conn.readOnly.cause
	}
	return nil
}

// resetReadOnlyConnection disconnects, and closes the file handle if another file has replaced it at the path. A
// read-only connection cannot corrupt a file, so the next connection may safely open the replacement.
func (d *DB) resetReadOnlyConnection() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if err := d.disconnect(); err != nil {
		return err
	}
	if errors.Is(d.file.checkIdentity(), errReplaced) {
		return d.closeFile()
	}
	return nil
}

// Backup writes a consistent copy into the empty file at path, then runs finalizeSQL on the copy.
func (d *DB) Backup(ctx context.Context, path, finalizeSQL string) error {
	path, err := filepath.Abs(path) // a relative path could be parsed as a file: URI
	if err != nil {
		return err
	}
	if err := checkPathLength(path); err != nil {
		return err
	}
	return d.runWithConnection(ctx, readMode, d.config.LockTimeout, func(tx *Tx) error {
		if err := os.Truncate(path, 0); err != nil { // an earlier attempt may have written to it
			return err
		}
		if err := tx.ExecInterruptible(`VACUUM INTO ?`, path); err != nil {
			return err
		}
		backup, err := openConnection(ctx, tx.conn.file, newFileURI(path, "_pragma=journal_mode(off)"))
		if err != nil {
			return err
		}
		return errors.Join(backup.newTx(ctx).ExecInterruptible(finalizeSQL), backup.close())
	})
}

// Vacuum rewrites the file without its free space. The next disconnect removes the old pages from the WAL.
func (d *DB) Vacuum(ctx context.Context) error {
	return d.runWithConnection(ctx, writeMode, d.config.LockTimeout, func(tx *Tx) error {
		tx.conn.needsCheckpoint = true
		return tx.ExecInterruptible(`VACUUM`)
	})
}
