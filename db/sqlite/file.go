package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// maxPathBytes is SQLite's limit outside Windows, minus the longest auxiliary file suffix.
const maxPathBytes = 512 - len("-journal")

// A databaseFile is the file that a DB uses. Closing any descriptor of it would release the process's POSIX locks,
// SQLite's included, so handle is the only descriptor that this package opens.
type databaseFile struct {
	path     string // absolute
	walPath  string
	handle   *os.File    // stays open, so that no other file can reuse the inode
	identity fs.FileInfo // the result of handle.Stat
}

func openDatabaseFile(path string, shouldCreate bool) (file *databaseFile, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot open the database: %w", err)
		}
	}()
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if err := checkPathLength(path); err != nil {
		return nil, err
	}
	info, flags := statOrNil(path), os.O_RDONLY
	if info != nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	// SQLite would create a file that every user can read. Auxiliary files inherit the database file's mode.
	if shouldCreate && info == nil {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return nil, err
		}
		flags = os.O_RDWR | os.O_CREATE
	} else if shouldCreate && info.Size() == 0 && isWritable(path) {
		_ = os.Chmod(path, 0o600) // it fails only if another user owns the file
	}
	handle, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return nil, err
	}
	identity, err := handle.Stat()
	if err != nil {
		return nil, errors.Join(err, handle.Close())
	}
	return &databaseFile{path: path, walPath: resolveSymlinks(path) + "-wal", handle: handle, identity: identity}, nil
}

func checkPathLength(path string) error {
	if resolvedPath := resolveSymlinks(path); len(resolvedPath) > maxPathBytes && runtime.GOOS != "windows" {
		return fmt.Errorf("path %q is too long: it is %d bytes in full; the maximum is %d",
			filepath.Base(path), len(resolvedPath), maxPathBytes)
	}
	return nil
}

// checkIdentity fails unless the file is still at its path. SQLite itself would continue to commit, into a WAL that
// no later connection reads.
func (f *databaseFile) checkIdentity() error {
	switch info, err := os.Stat(f.path); {
	case errors.Is(err, fs.ErrNotExist):
		return f.newError(errMoved)
	case err != nil:
		return err
	case !os.SameFile(f.identity, info):
		return f.newError(errReplaced)
	}
	return nil
}

// isWALCurrent reports whether there is a non-empty WAL that belongs to the file. That holds after a move too, unless
// the file has since been written under its new name.
func (f *databaseFile) isWALCurrent() bool {
	walInfo := statOrNil(f.walPath)
	if walInfo == nil || walInfo.Size() == 0 {
		return false
	}
	if err := f.checkIdentity(); !errors.Is(err, errMoved) {
		return err == nil
	}
	info, err := f.handle.Stat()
	return err == nil && !info.ModTime().After(walInfo.ModTime())
}

// resolveSymlinks resolves the longest prefix of path that exists.
func resolveSymlinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if directory := filepath.Dir(path); directory != path {
		return filepath.Join(resolveSymlinks(directory), filepath.Base(path))
	}
	return path
}

func statOrNil(path string) fs.FileInfo {
	if info, err := os.Stat(path); err == nil {
		return info
	}
	return nil
}

// getFileSize returns the size in bytes of the file at path, or 0 if it does not exist.
func getFileSize(path string) int64 {
	if info := statOrNil(path); info != nil {
		return info.Size()
	}
	return 0
}

func isSameFile(path, otherPath string) bool {
	return os.SameFile(statOrNil(path), statOrNil(otherPath))
}

// hasFileChanged reports whether the file at path differs from previousInfo in identity, size or modification time.
// previousInfo is nil if the file did not exist.
func hasFileChanged(previousInfo fs.FileInfo, path string) bool {
	currentInfo := statOrNil(path)
	if previousInfo == nil || currentInfo == nil {
		return (previousInfo == nil) != (currentInfo == nil)
	}
	return !os.SameFile(previousInfo, currentInfo) || previousInfo.Size() != currentInfo.Size() ||
		!previousInfo.ModTime().Equal(currentInfo.ModTime())
}
