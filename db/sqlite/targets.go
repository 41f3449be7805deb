package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"
)

// auxiliarySuffixes are the suffixes that SQLite appends to a database's path to name its auxiliary files.
var auxiliarySuffixes = []string{"-wal", "-journal", "-shm"}

// A fileKind classifies a file by its header.
type fileKind int

const (
	emptyFile fileKind = iota // also a missing or non-regular file
	nonDatabaseFile
	auxiliaryFile         // a WAL or a rollback journal
	uninitializedDatabase // it has no tables, and so belongs to no application
	foreignDatabase
	applicationDatabase
)

func (k fileKind) isDatabase() bool { return k >= uninitializedDatabase }

func (s Schema) parseFileKind(file io.ReaderAt) fileKind {
	const ( // from SQLite's file format
		userVersionOffset   = 60
		applicationIDOffset = 68
		pageTypeOffset      = 100
		cellCountOffset     = 103
		leafPageType        = 13
		walMagic            = 0x377f0682 // its lowest bit encodes the byte order
		journalMagic        = 0xd9d505f9
	)
	var header [105]byte
	byteCount, err := file.ReadAt(header[:], 0) // missing bytes stay zero
	readUint32 := func(offset int) uint32 { return binary.BigEndian.Uint32(header[offset:]) }
	switch {
	case byteCount == 0 && err == io.EOF:
		return emptyFile
	case readUint32(0)&^1 == walMagic || readUint32(0) == journalMagic:
		return auxiliaryFile
	case !bytes.HasPrefix(header[:], []byte("SQLite format 3\x00")):
		return nonDatabaseFile
	case readUint32(applicationIDOffset) == s.ApplicationID:
		return applicationDatabase
	case readUint32(applicationIDOffset) == 0 && readUint32(userVersionOffset) == 0 &&
		header[pageTypeOffset] == leafPageType && binary.BigEndian.Uint16(header[cellCountOffset:]) == 0:
		return uninitializedDatabase
	}
	return foreignDatabase
}

// detectFileKind classifies the file at path. It never opens one of d's own files, which would release d's locks.
func (d *DB) detectFileKind(path string) fileKind {
	if suffix, isOwn := d.matchOwnFile(path); isOwn && suffix == "" {
		return applicationDatabase
	} else if isOwn {
		return auxiliaryFile
	}
	if info := statOrNil(path); info == nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return emptyFile
	}
	file, err := os.Open(path)
	if err != nil {
		return nonDatabaseFile
	}
	defer file.Close()
	return d.config.Schema.parseFileKind(file)
}

// matchOwnFile reports whether path names d's file, or its auxiliary file with suffix, under any name.
func (d *DB) matchOwnFile(path string) (suffix string, isOwn bool) {
	file, err := d.openFile(false)
	if err != nil {
		return "", false
	}
	if os.SameFile(file.identity, statOrNil(path)) { // it may have been moved there
		return "", true
	}
	for _, suffix := range append([]string{""}, auxiliarySuffixes...) {
		ownPath := resolveSymlinks(file.path) + suffix
		hasSameName := filepath.Base(path) == filepath.Base(ownPath) &&
			isSameFile(filepath.Dir(path), filepath.Dir(ownPath))
		if hasSameName || isSameFile(path, ownPath) {
			return suffix, true
		}
	}
	return "", false
}

// CheckNotInUse rejects the path of d's file or of one of its auxiliary files. Even reading such a file is unsafe,
// because closing it releases this process's locks.
func (d *DB) CheckNotInUse(path string) error {
	if _, isOwn := d.matchOwnFile(path); isOwn {
		return errors.New("that is the database in use")
	}
	return nil
}

// CheckExportTarget rejects a path where a new file would corrupt any database.
func (d *DB) CheckExportTarget(path string) error {
	if d.detectFileKind(path).isDatabase() {
		return errors.New("that is a database, which an export never overwrites")
	}
	return d.checkAuxiliaryFiles(path)
}

// CheckBackupTarget is CheckExportTarget, except that it accepts a database of this application that is not open.
func (d *DB) CheckBackupTarget(ctx context.Context, path string) error {
	if err := d.CheckNotInUse(path); err != nil {
		return err
	}
	if err := d.checkAuxiliaryFiles(path); err != nil {
		return err
	}
	switch kind := d.detectFileKind(path); {
	case kind == foreignDatabase:
		return errors.New("that is another program's database, which a backup never overwrites")
	case kind.isDatabase() && isOpenInOtherProcess(ctx, path):
		return errors.New("a database by that name is open; choose another name")
	}
	return nil
}

// checkAuxiliaryFiles rejects a path that is an auxiliary file or has one. SQLite would replay a stale WAL or journal
// onto the new file.
func (d *DB) checkAuxiliaryFiles(path string) error {
	path = resolveSymlinks(path)
	for _, suffix := range auxiliarySuffixes {
		if index := len(path) - len(suffix); index > 0 && strings.EqualFold(path[index:], suffix) {
			databasePath := path[:index]
			kind := d.detectFileKind(databasePath)
			if kind.isDatabase() || kind == emptyFile && statOrNil(databasePath) != nil {
				return fmt.Errorf("that name belongs to the database %s; choose another", filepath.Base(databasePath))
			}
		}
		if statOrNil(path+suffix) != nil {
			return fmt.Errorf(
				"a database by that name is open, or was not closed and left its %s file; choose another name", suffix)
		}
	}
	if d.detectFileKind(path) == auxiliaryFile {
		return errors.New("that file is part of a database; choose another name")
	}
	return nil
}

// isOpenInOtherProcess reports whether another process has marked the database at path, or has a transaction on it.
func isOpenInOtherProcess(ctx context.Context, path string) bool {
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		if isMarkedInUse(file) {
			return true
		}
	}
	path, _ = filepath.Abs(path)
	uri := newFileURI(path, "mode=rw")
	pool, err := sql.Open("sqlite", uri.String())
	if err == nil {
		defer pool.Close()
		_, err = pool.ExecContext(ctx, `BEGIN EXCLUSIVE; ROLLBACK`)
	}
	return getResultCode(err) == sqlite3.SQLITE_BUSY
}
