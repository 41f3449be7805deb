// Package files reads text files in any common encoding and line ending, and writes files atomically.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"heist/domain"
)

// ExpandHome replaces a leading ~ in path with the user's home directory.
func ExpandHome(path string) (string, error) {
	relativePath, ok := strings.CutPrefix(path, "~")
	if !ok || relativePath != "" && !os.IsPathSeparator(relativePath[0]) {
		return path, nil
	}
	homeDirectory, err := os.UserHomeDir()
	return filepath.Join(homeDirectory, relativePath), err
}

// unwrapPathError removes the operation and path from err, because callers name the file themselves. The result is
// a validation error if the path was invalid.
func unwrapPathError(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	pathErrors := []error{fs.ErrNotExist, fs.ErrPermission, syscall.EISDIR, syscall.ENOTDIR, syscall.ENAMETOOLONG}
	if slices.ContainsFunc(pathErrors, func(target error) bool { return errors.Is(err, target) }) {
		return domain.ValidationError{Cause: err}
	}
	return err
}
