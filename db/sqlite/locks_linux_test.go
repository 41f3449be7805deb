package sqlite

import (
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// newLockProbe returns a function that reports whether this process holds a POSIX lock on the file at path. Unlike
// F_GETLK, F_OFD_GETLK detects the caller's own locks.
func newLockProbe(t *testing.T, path string) func() bool {
	file, err := os.Open(path)
	requireNoError(t, err)
	t.Cleanup(func() { file.Close() })
	return func() bool {
		lock := unix.Flock_t{Type: unix.F_WRLCK}
		requireNoError(t, unix.FcntlFlock(file.Fd(), unix.F_OFD_GETLK, &lock))
		return lock.Type != unix.F_UNLCK
	}
}

func TestTargetChecksRetainLocks(t *testing.T) {
	path := newTestPath(t)
	database := newTestDB(t, path, 2)
	database.config.IdleTimeout = time.Hour
	requireNoError(t, insertRow(ctx, database))
	requireNoError(t, os.Link(path, path+".link"))
	isFileLocked, isIndexLocked := newLockProbe(t, path), newLockProbe(t, path+"-shm")
	for _, suffix := range []string{"", "-WAL", "-shm", "-Journal", ".link", ".link-wal"} {
		if database.CheckExportTarget(path+suffix) == nil || database.CheckBackupTarget(ctx, path+suffix) == nil {
			t.Errorf("suffix %q was accepted; expected an error", suffix)
		}
	}
	requireNoError(t, database.CheckExportTarget(path+"-shm-wal"))
	if !isFileLocked() || !isIndexLocked() {
		t.Errorf("database locked: %t, -shm file locked: %t; expected both true", isFileLocked(), isIndexLocked())
	}
}

func TestReadOnlyScopeRetainsLocks(t *testing.T) {
	for _, idleTimeout := range []time.Duration{0, time.Hour} {
		path := newTestPath(t)
		database := newTestDB(t, path, 2)
		database.config.IdleTimeout = idleTimeout
		requireNoError(t, insertRow(ctx, database))
		isLocked := newLockProbe(t, path)
		if rowCount, err := queryIntReadOnly(ctx, database, countQuery); rowCount != 1 || !isLocked() {
			t.Errorf("IdleTimeout %v: %d rows (%v), locked: %t; expected 1, true",
				idleTimeout, rowCount, err, isLocked())
		}
	}
}
