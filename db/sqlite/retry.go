package sqlite

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// busyTimeout bounds each wait inside SQLite, so that cancellation is detected between waits.
	busyTimeout = 20 * time.Millisecond
	// waitNoticeDelay is how long a wait lasts before Config.OnWait is called.
	waitNoticeDelay = time.Second
	// maxMigrationBackoff bounds the sleep between attempts to lock the file for a migration.
	maxMigrationBackoff = 500 * time.Millisecond
)

// runWithConnection calls callback on a connection to the file that is now at the path, outside any transaction. It
// repeats callback, until timeout, while the file is locked or is rewritten under a read-only connection.
func (d *DB) runWithConnection(
	ctx context.Context, mode txMode, timeout time.Duration, callback func(*Tx) error,
) error {
	if IsReadOnlyContext(ctx) {
		return errReadOnlyScope
	}
	d.retainConnection()
	defer d.releaseConnection()
	for deadline := time.Now().Add(timeout); ; {
		if err := d.prepareConnection(ctx, mode); err != nil {
			return err
		}
		err := d.retryWhileLocked(ctx, d.conn.file, timeout, func() error { return callback(d.conn.newTx(ctx)) })
		consistencyErr := d.conn.checkReadConsistency()
		if consistencyErr == nil || ctx.Err() != nil {
			return err
		}
		if time.Now().After(deadline) {
			return consistencyErr
		}
	}
}

// retryWhileLocked repeats operation until it is not blocked by another process or timeout has elapsed, and translates
// its error. SQLite's own busy timeout cannot replace it: that does not cover the switch to WAL mode.
func (d *DB) retryWhileLocked(
	ctx context.Context, file *databaseFile, timeout time.Duration, operation func() error,
) error {
	startTime, hasNotified := time.Now(), false
	for {
		err := operation()
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		elapsedTime := time.Since(startTime)
		cause, maxSleep := "is locked by another program", busyTimeout/4
		if errors.Is(err, errOpenInOtherProcess) {
			// Processes that start together block one another's migration until their attempts no longer overlap.
			cause, maxSleep = errOpenInOtherProcess.Error(), min(maxSleep+elapsedTime, maxMigrationBackoff)
		} else if getResultCode(err) != sqlite3.SQLITE_BUSY {
			return file.translateError(err)
		}
		if elapsedTime > timeout {
			return fmt.Errorf("%s %s; waited %.0f seconds and changed nothing", file.path, cause, timeout.Seconds())
		}
		if !hasNotified && elapsedTime > waitNoticeDelay {
			hasNotified = true
			d.config.OnWait("the database " + cause)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(maxSleep)):
		}
	}
}
