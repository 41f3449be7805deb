package sqlite

import (
	"context"
	"errors"
)

// A readOnlyScope is the state of one call of RunReadOnly.
type readOnlyScope struct {
	db   *DB
	conn *connection // nil until the first read; then it has an open read transaction
}

type readOnlyScopeKey struct{}

var errReadOnlyScope = errors.New("a preview or completion cannot write to the database")

// RunReadOnly calls callback with a context in which all reads share one snapshot on a separate connection, and writes
// fail. Those reads never create or migrate the file, never retry a lock, and are interrupted when ctx is cancelled.
// It may be called from any goroutine, even during a transaction, but must return before Close is called.
func (d *DB) RunReadOnly(ctx context.Context, callback func(context.Context) error) (err error) {
	scope := &readOnlyScope{db: d}
	defer func() { err = errors.Join(err, scope.close()) }()
	return callback(context.WithValue(ctx, readOnlyScopeKey{}, scope))
}

// getReadOnlyScope returns the scope that RunReadOnly stored in ctx, or nil if there is none.
func getReadOnlyScope(ctx context.Context) *readOnlyScope {
	scope, _ := ctx.Value(readOnlyScopeKey{}).(*readOnlyScope)
	return scope
}

// IsReadOnlyContext reports whether ctx derives from one that RunReadOnly passed to its callback.
func IsReadOnlyContext(ctx context.Context) bool { return getReadOnlyScope(ctx) != nil }

func (s *readOnlyScope) runRead(ctx context.Context, callback func(*Tx) error) error {
	file, err := s.db.openFile(false)
	if err != nil {
		return err
	}
	if s.conn == nil {
		if err := s.connect(ctx, file); err != nil {
			return file.translateError(errors.Join(err, s.close()))
		}
	}
	err = callback(s.conn.newTx(ctx))
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return file.translateError(err)
}

func (s *readOnlyScope) connect(ctx context.Context, file *databaseFile) (err error) {
	schema := s.db.config.Schema
	if err := file.checkIdentity(); err != nil {
		return err
	}
	if err := schema.checkOwnership(ctx, file); err != nil {
		return err
	}
	state, uri := inspectReadOnlyFile(file, errReadOnlyScope)
	if getFileSize(file.walPath) > 0 && s.db.hasConnectedWritable.Load() {
		// This reader may block another process's last checkpoint, and a mode=ro connection could not run it later.
		state, uri = nil, newFileURI(file.path, "mode=rw&_pragma=query_only(1)")
	}
	if s.conn, err = openConnection(ctx, file, uri); err != nil {
		return err
	}
	s.conn.readOnly = state
	tx := s.conn.newTx(ctx)
	if err := tx.Exec(string(readMode)); err != nil {
		return err
	}
	format, err := schema.readFormat(tx)
	if err == nil && !format.isCurrent {
		return schema.newFormatError(file, format.number)
	}
	s.conn.isInterruptible = true
	return err
}

func (s *readOnlyScope) close() error {
	conn := s.conn
	if conn == nil {
		return nil
	}
	s.conn = nil
	err := errors.Join(conn.checkReadConsistency(), conn.close())
	s.db.restoreInUseMark()
	return err
}

// restoreInUseMark marks the file again, because SQLite releases the process's locks on it when a connection closes.
func (d *DB) restoreInUseMark() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.hasConnectedWritable.Load() && d.file != nil {
		markInUse(d.file.handle)
	}
}
