package sqlite

import (
	"context"
	"errors"
	"fmt"

	sqlite3 "modernc.org/sqlite/lib"
)

// A Schema describes an application's files.
type Schema struct {
	ApplicationID uint32
	// Migrations[i] is the SQL script that converts format i to format i+1. An empty file has format 0.
	Migrations []string
	// IsDataCurrent reports whether a file of the newest format is usable without UpdateData.
	IsDataCurrent func(*Tx) (bool, error)
	// UpdateData runs after the scripts, in the same transaction.
	UpdateData func(*Tx) error
}

// A fileFormat is the layout of a file's contents.
type fileFormat struct {
	number    int // the number of migrations that have been applied
	isCurrent bool
}

// connectWritable opens file in WAL mode, and migrates it if its format is not current.
func (s Schema) connectWritable(ctx context.Context, file *databaseFile) (*connection, error) {
	conn, err := openConnection(ctx, file, newFileURI(file.path, ""))
	if err != nil {
		return nil, err
	}
	isExclusive, err := s.upgradeFile(ctx, conn)
	if err == nil && !isExclusive {
		return conn, nil
	}
	if err := errors.Join(err, conn.close()); err != nil {
		return nil, err
	}
	return s.connectWritable(ctx, file) // only a new connection is guaranteed to exit exclusive locking mode
}

// upgradeFile migrates conn's file to the current format, and reports whether conn now has it locked exclusively.
func (s Schema) upgradeFile(ctx context.Context, conn *connection) (isExclusive bool, err error) {
	format, err := s.loadFormat(ctx, conn)
	if err != nil {
		return false, err
	}
	// Switching to WAL mode writes to the file, so it must follow the format check.
	tx := conn.newTx(ctx)
	if err := tx.Exec(`PRAGMA journal_mode = wal`); err != nil || format.isCurrent {
		return false, err
	}
	if format.number == 0 { // no process can depend on the format of an empty file
		return false, tx.runTransaction(writeMode, s.applyMigrations)
	}
	return true, s.migrateExclusively(tx)
}

// migrateExclusively fails with errOpenInOtherProcess while another process has the file open, because a process of an
// older release would continue to write in its own format. A connected process holds a shared lock, which conflicts
// with exclusive locking mode; a disconnected process holds the advisory lock of markInUse.
func (s Schema) migrateExclusively(tx *Tx) error {
	if err := tx.ExecInterruptible(`PRAGMA busy_timeout = 0; PRAGMA locking_mode = exclusive`); err != nil {
		return err
	}
	err := tx.runTransaction(writeMode, func(tx *Tx) error {
		if isMarkedInUse(tx.conn.file.handle) {
			return errOpenInOtherProcess
		}
		return s.applyMigrations(tx)
	})
	if getResultCode(err) == sqlite3.SQLITE_BUSY {
		return errOpenInOtherProcess
	}
	return err
}

func (s Schema) applyMigrations(tx *Tx) error {
	format, err := s.readFormat(tx) // another process may have migrated before this process acquired the lock
	if err != nil || format.isCurrent {
		return err
	}
	for _, script := range s.Migrations[format.number:] {
		if err := tx.ExecInterruptible(script); err != nil {
			return err
		}
	}
	if err := s.UpdateData(tx); err != nil {
		return err
	}
	return tx.ExecInterruptible(
		fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, s.ApplicationID, len(s.Migrations)))
}

// loadFormat calls readFormat in a new read transaction on conn.
func (s Schema) loadFormat(ctx context.Context, conn *connection) (format fileFormat, err error) {
	err = conn.newTx(ctx).runTransaction(readMode, func(tx *Tx) (err error) {
		format, err = s.readFormat(tx)
		return err
	})
	return format, err
}

// readFormat returns the format of tx's file. It fails if the file belongs to another application or has a newer
// format.
func (s Schema) readFormat(tx *Tx) (format fileFormat, err error) {
	applicationID, err := tx.Get[int64](`PRAGMA application_id`)
	if err != nil {
		return format, err
	}
	if format.number, err = tx.Get[int](`PRAGMA user_version`); err != nil {
		return format, err
	}
	switch {
	case applicationID != int64(s.ApplicationID) || format.number <= 0:
		objectCount, err := tx.Get[int](`SELECT count(*) FROM sqlite_schema`)
		if err == nil && (objectCount != 0 || applicationID != 0 || format.number != 0) {
			err = tx.conn.file.newError(errForeign)
		}
		return format, err
	case format.number > len(s.Migrations):
		return format, s.newFormatError(tx.conn.file, format.number)
	case format.number == len(s.Migrations):
		format.isCurrent, err = s.IsDataCurrent(tx)
	}
	return format, err
}

// checkFormatNumber fails if the format has changed since the connection was made.
func (s Schema) checkFormatNumber(tx *Tx) error {
	formatNumber, err := tx.Get[int](`PRAGMA user_version`)
	if err == nil && formatNumber != len(s.Migrations) {
		return s.newFormatError(tx.conn.file, formatNumber)
	}
	return err
}

func (s Schema) newFormatError(file *databaseFile, formatNumber int) error {
	if formatNumber > len(s.Migrations) {
		return fmt.Errorf("%s was saved by a newer heist (format %d; this one reads up to %d); %s",
			file.path, formatNumber, len(s.Migrations), "upgrade heist to open it")
	}
	return fmt.Errorf("%s has format %d and must be upgraded to format %d; start heist again",
		file.path, formatNumber, len(s.Migrations))
}
