package sqlite

import (
	"errors"
	"io/fs"
	"os"
)

// markInUse does nothing: Windows does not replace an open file, and a reconnect checks the format.
func markInUse(*os.File) {}

func isMarkedInUse(*os.File) bool { return false }

// isWritable reports whether the process has write permission on path. Opening the file is safe, because a Windows
// lock belongs to the handle that acquired it.
func isWritable(path string) bool {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return !errors.Is(err, fs.ErrPermission)
	}
	return file.Close() == nil
}
