//go:build unix

package sqlite

import (
	"os"
	"syscall"
)

// markOffset is the first byte after those that SQLite locks, so a lock on it blocks no connection.
const markOffset = 1<<30 + 512

// markInUse takes an advisory lock that indicates that a disconnected DB will reconnect to file. The lock is held until
// this process closes a connection to the file, or any descriptor of it.
func markInUse(file *os.File) {
	lock := syscall.Flock_t{Type: syscall.F_RDLCK, Start: markOffset, Len: 1}
	_ = syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &lock) // a reconnect checks the identity and format anyway
}

// isMarkedInUse reports whether another process has called markInUse on file.
func isMarkedInUse(file *os.File) bool {
	lock := syscall.Flock_t{Type: syscall.F_WRLCK, Start: markOffset, Len: 1}
	return syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock) == nil && lock.Type != syscall.F_UNLCK
}

// isWritable reports whether the process has write permission on path. It does not open the file.
func isWritable(path string) bool {
	const writePermission = 2 // W_OK
	return syscall.Access(path, writePermission) == nil
}
