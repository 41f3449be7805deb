package files

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
)

// A staging file's name is stagingPrefix followed by rand.Text. Its writer holds a lock on a separate lock file.
// The lock is not on the staging file itself, where on some systems it would conflict with SQLite's locks.
const (
	stagingPrefix  = ".heist-"
	randomLength   = 26
	randomAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	lockSuffix     = ".lock"
)

// reserveStagingPath returns an unused path in directory. removeStaleStagingFiles skips it until release is called,
// which removes its files.
func reserveStagingPath(directory string) (path string, release func(), err error) {
	path = filepath.Join(directory, stagingPrefix+rand.Text()[:randomLength])
	lock, err := os.OpenFile(path+lockSuffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL, PrivateMode)
	if err != nil {
		return "", nil, err
	}
	lockFile(lock)
	return path, func() {
		removeStagingFile(path)
		lock.Close()
		os.Remove(lock.Name())
	}, nil
}

// removeStaleStagingFiles removes the files of writers that were killed. Failures are harmless, and are ignored.
func removeStaleStagingFiles(directory string) {
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		path := filepath.Join(directory, entry.Name())
		if isStagingLockName(entry.Name()) && entry.Type().IsRegular() && removeFileUnlessLocked(path) {
			removeStagingFile(strings.TrimSuffix(path, lockSuffix))
		}
	}
}

// removeStagingFile removes path and its SQLite auxiliary files.
func removeStagingFile(path string) {
	for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
		os.Remove(path + suffix)
	}
}

func isStagingLockName(name string) bool {
	suffix, ok := strings.CutPrefix(name, stagingPrefix)
	return ok && len(suffix) == randomLength+len(lockSuffix) && strings.TrimLeft(suffix, randomAlphabet) == lockSuffix
}

// A TempFile is a private file that is removed by Discard or, where the system allows, when the process exits.
type TempFile struct{ *os.File }

// NewTempFile creates a TempFile in the system's temporary directory.
func NewTempFile() (*TempFile, error) {
	file, err := os.CreateTemp("", "heist")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // fails on Windows, where Discard removes it
	return &TempFile{file}, nil
}

// Discard closes and removes the file.
func (f *TempFile) Discard() {
	_ = f.Close()
	_ = os.Remove(f.Name())
}
