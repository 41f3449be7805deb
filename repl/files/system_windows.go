package files

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"

	"heist/domain"
)

// lockFile is a no-op, because Windows does not remove a file that is open.
func lockFile(*os.File) {}

func removeFileUnlessLocked(path string) (isRemoved bool) { return os.Remove(path) == nil }

// renameAndSync renames stagingPath to path. Windows does not support syncing a directory.
func renameAndSync(stagingPath, path string) error {
	err := os.Rename(stagingPath, path)
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return domain.NewValidationError(
			"it is open in another program, such as Excel, or is read-only; close the file and try again")
	}
	return err
}
