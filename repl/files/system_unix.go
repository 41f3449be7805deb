//go:build unix

package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// lockFile locks file until it is closed or the process exits. The error is ignored, because on a file system
// without flock support removeFileUnlessLocked also fails.
func lockFile(file *os.File) { _ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX) }

func removeFileUnlessLocked(path string) (isRemoved bool) {
	lock, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer lock.Close()
	return syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil && os.Remove(path) == nil
}

// renameAndSync renames stagingPath to path, and syncs the directory so that the rename is durable.
func renameAndSync(stagingPath, path string) error {
	if err := os.Rename(stagingPath, path); err != nil {
		return err
	}
	directory, err := os.Open(filepath.Dir(path))
	if err == nil {
		defer directory.Close()
		err = directory.Sync()
	}
	// A write-only directory cannot be synced, and some file systems do not support syncing a directory.
	if err == nil || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EINVAL) ||
		errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return fmt.Errorf("it was written, but may not have reached the disk: %w", unwrapPathError(err))
}
