package files

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"heist/domain"
)

// The modes of new files, before the umask.
const (
	SharedMode  fs.FileMode = 0o666
	PrivateMode fs.FileMode = 0o600
)

// WriteAtomic calls write on a staging file, and then renames it to path. It replaces an existing file only if force
// is set, and never widens that file's permissions. It also removes stale staging files from the directory.
func WriteAtomic(
	ctx context.Context, path string, mode fs.FileMode, force bool, write func(*os.File) error,
) (err error) {
	defer func() { err = unwrapPathError(err) }()
	if targetPath, err := filepath.EvalSymlinks(path); err == nil {
		path = targetPath
	}
	existingInfo, err := checkTarget(path, force)
	if err != nil {
		return err
	}
	if existingInfo != nil {
		mode &= existingInfo.Mode() | PrivateMode
	}
	removeStaleStagingFiles(filepath.Dir(path))
	stagingPath, release, err := reserveStagingPath(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer release()
	file, err := os.OpenFile(stagingPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := write(file); err != nil {
		return err
	}
	if err := cmp.Or(file.Sync(), file.Close(), ctx.Err()); err != nil {
		return err
	}
	// Another process may have created path while the staging file was being written.
	if _, err := checkTarget(path, force); err != nil {
		return err
	}
	return renameAndSync(stagingPath, path)
}

// checkTarget returns the existing file at path, or nil, and fails if it may not be replaced.
func checkTarget(path string, force bool) (fs.FileInfo, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, domain.NewValidationError("it is not a regular file")
	case !force:
		return nil, domain.NewValidationError("it already exists; --force overwrites it")
	}
	return info, nil
}
