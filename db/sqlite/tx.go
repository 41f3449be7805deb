package sqlite

import (
	"context"
	"sync"
	"time"
)

// A Tx is a transaction. It replaces sql.Tx, which starts a goroutine for each transaction and for each cancellable
// statement. Statements are prepared once per connection, and check the context before they start and between rows.
type Tx struct {
	ctx  context.Context
	conn *connection
}

// A txMode is the statement that begins a transaction.
type txMode string

const (
	readMode  txMode = `BEGIN`           // one consistent snapshot, which blocks no other process
	writeMode txMode = `BEGIN IMMEDIATE` // acquires the write lock before the first read
)

func (c *connection) newTx(ctx context.Context) *Tx { return &Tx{ctx, c} }

// WithoutCancel returns the same transaction for cleanup statements, which must run even after cancellation.
func (tx *Tx) WithoutCancel() *Tx { return tx.conn.newTx(context.WithoutCancel(tx.ctx)) }

// GetConnectionID returns a number that differs after each reconnect.
func (tx *Tx) GetConnectionID() int { return tx.conn.id }

// View calls callback in a read transaction. If a snapshot is open, it uses the snapshot's transaction. It may call
// callback again to retry.
func (d *DB) View(ctx context.Context, callback func(*Tx) error) error {
	if scope := getReadOnlyScope(ctx); scope != nil {
		return scope.runRead(ctx, callback)
	}
	if !d.isInSnapshot {
		return d.runWithConnection(ctx, readMode, d.config.LockTimeout, func(tx *Tx) error {
			return tx.runTransaction(readMode, callback)
		})
	}
	err := d.retryWhileLocked(ctx, d.conn.file, d.config.LockTimeout,
		func() error { return callback(d.conn.newTx(ctx)) })
	if err == nil {
		return nil
	}
	if consistencyErr := d.conn.checkReadConsistency(); consistencyErr != nil {
		return consistencyErr
	}
	return err
}

// Update calls callback in a write transaction, and commits unless callback fails. It may call callback again to retry.
func (d *DB) Update(ctx context.Context, callback func(*Tx) error) error {
	return d.UpdateWithTimeout(ctx, d.config.LockTimeout, callback)
}

// UpdateWithTimeout is Update with lockTimeout in place of Config.LockTimeout.
func (d *DB) UpdateWithTimeout(ctx context.Context, lockTimeout time.Duration, callback func(*Tx) error) error {
	return d.runWithConnection(ctx, writeMode, lockTimeout, func(tx *Tx) error {
		return tx.runTransaction(writeMode, func(tx *Tx) error {
			if err := d.config.Schema.checkFormatNumber(tx); err != nil {
				return err
			}
			if err := callback(tx); err != nil {
				return err
			}
			return tx.conn.file.checkIdentity() // the file may have moved during the lock wait or the callback
		})
	})
}

// BeginSnapshot makes all reads until endSnapshot share one snapshot, which the first read establishes. It blocks no
// other process's writes. The DB must not be written until endSnapshot has been called.
func (d *DB) BeginSnapshot(ctx context.Context) (endSnapshot func() error, err error) {
	if IsReadOnlyContext(ctx) { // a read-only scope already has a snapshot
		return func() error { return nil }, nil
	}
	d.retainConnection()
	if err = d.prepareConnection(ctx, readMode); err == nil {
		err = d.conn.file.translateError(d.conn.newTx(ctx).Exec(string(readMode)))
	}
	if err != nil {
		d.releaseConnection()
		return nil, err
	}
	d.isInSnapshot = true
	tx, startTime := d.conn.newTx(ctx), time.Now()
	return sync.OnceValue(func() error {
		defer d.releaseConnection()
		d.isInSnapshot = false
		tx.rollBack(startTime)
		return tx.conn.checkReadConsistency()
	}), nil
}

// runTransaction begins a transaction in mode, calls callback, and commits unless callback fails.
func (tx *Tx) runTransaction(mode txMode, callback func(*Tx) error) error {
	if err := tx.Exec(string(mode)); err != nil {
		return err
	}
	startTime := time.Now()
	err := callback(tx)
	if err != nil || mode == readMode {
		tx.rollBack(startTime)
		return err
	}
	tx.conn.needsCheckpoint = true
	if err := tx.Exec(`COMMIT`); err != nil {
		tx.rollBack(startTime)
		return commitError{err}
	}
	return nil
}

// rollBack ends the transaction that began at startTime.
func (tx *Tx) rollBack(startTime time.Time) {
	_ = tx.WithoutCancel().Exec(`ROLLBACK`)  // it fails only if SQLite has already rolled back
	if time.Since(startTime) > busyTimeout { // long enough for another process's checkpoint to time out
		tx.conn.needsCheckpoint = true
	}
}
