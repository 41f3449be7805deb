package db

import (
	"strings"

	"heist/domain"
)

// insertBatchSize is the row count above which a larger INSERT statement is no faster.
const insertBatchSize = 50

// insertRows inserts rowCount rows into target, which is a table name and its column list. appendValues appends the
// values of the row at index to args. progress may be nil.
func (tx *transaction) insertRows(
	target string, rowCount int, appendValues func(args []any, index int) []any, progress domain.ProgressFunc,
) error {
	placeholders := "(?" + strings.Repeat(", ?", strings.Count(target, ",")) + ")"
	// With OR FAIL and deferred foreign keys, SQLite keeps no statement journal. None is needed, since an error rolls
	// back the whole transaction.
	singleRowQuery := "INSERT OR FAIL INTO " + target + " VALUES " + placeholders
	query, batchSize := singleRowQuery, 1
	if rowCount >= insertBatchSize {
		query, batchSize = singleRowQuery+strings.Repeat(", "+placeholders, insertBatchSize-1), insertBatchSize
	}
	var args []any
	for insertedCount := 0; insertedCount < rowCount; insertedCount += batchSize {
		if rowCount-insertedCount < batchSize {
			query, batchSize = singleRowQuery, 1
		}
		args = args[:0]
		for i := range batchSize {
			args = appendValues(args, insertedCount+i)
		}
		if err := tx.Exec(query, args...); err != nil {
			return err
		}
		if progress != nil {
			progress(int64(insertedCount+batchSize), int64(rowCount))
		}
	}
	return nil
}

// bulkRowThreshold is the row count from which runBulkChange tunes SQLite for the change.
const bulkRowThreshold = 10_000

// runBulkChange calls applyChange, which inserts, updates or deletes rowCount entries. If rowCount is at least half of
// the entry table's size, it drops and rebuilds the indexes, which is faster than maintaining them, and reports each
// rebuilt index to progress. progress may be nil.
func (l Lists) runBulkChange(
	tx *transaction, rowCount int64, progress domain.ProgressFunc, applyChange func() error,
) error {
	if rowCount < bulkRowThreshold {
		return applyChange()
	}
	tableSize, err := tx.Get[int64](`SELECT sum(size) FROM ` + l.schema.listTable)
	if err != nil {
		return err
	}
	if rowCount < tableSize/2 {
		return runWithLargeCache(tx, applyChange)
	}
	type indexDefinition struct{ Name, SQL string }
	indexes, err := tx.Select[indexDefinition](`SELECT name, sql FROM sqlite_schema
		WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL`, l.schema.entryTable)
	if err != nil {
		return err
	}
	for _, index := range indexes {
		if err := tx.ExecInterruptible(`DROP INDEX ` + quoteIdentifier(index.Name)); err != nil {
			return err
		}
	}
	if err := applyChange(); err != nil {
		return err
	}
	for i, index := range indexes {
		if progress != nil {
			progress(int64(i), int64(len(indexes)))
		}
		if err := tx.ExecInterruptible(index.SQL); err != nil {
			return err
		}
	}
	return nil
}

// runWithLargeCache calls operation with a page cache of 20 MB instead of the default 2 MB. The driver's allocator
// rounds each page up to twice its size, so this adds 40 MB to the process's memory use.
func runWithLargeCache(tx *transaction, operation func() error) error {
	defer tx.WithoutCancel().ExecInterruptible(`PRAGMA cache_size = -2000`)
	if err := tx.ExecInterruptible(`PRAGMA cache_size = -20000`); err != nil {
		return err
	}
	return operation()
}

// quoteIdentifier quotes a name that was read from the schema.
func quoteIdentifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
