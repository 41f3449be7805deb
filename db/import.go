package db

import (
	"context"
	"strings"

	"heist/domain"
)

// An ImportRow is an entry to import and its line in the file.
type ImportRow[E any] struct {
	Entry E
	Line  int
}

// ImportOptions are the input of an import.
type ImportOptions[E any] struct {
	// Rows are in line order. They may be visited again if the transaction is retried.
	Rows domain.Rows[ImportRow[E]]
	// ShouldUpdate makes a row replace the values of the entry with its name. Otherwise different values are an error.
	ShouldUpdate bool
	// SampleSize is the maximum length of each slice in the ImportResult.
	SampleSize int
	// StartProgress returns the progress callback for the stage with label.
	StartProgress func(label string) domain.ProgressFunc
}

// An EntryChange is an entry before and after an import.
type EntryChange[E any] struct {
	Before E `json:"before"`
	After  E `json:"after"`
}

// An ImportResult describes the effect of an import.
type ImportResult[E any] struct {
	AddedCount, UpdatedCount, SkippedCount int64

	FirstAdditions []E
	FirstChanges   []EntryChange[E]
}

// DryRunImport returns what Import would do, and saves nothing. If it is called in a snapshot, StreamAdditions and
// StreamChanges return all additions and updates until that snapshot ends.
func (r Roster[E]) DryRunImport(ctx context.Context, id ListID, options ImportOptions[E]) (ImportResult[E], error) {
	return r.store.readValue(ctx, func(tx *transaction) (ImportResult[E], error) {
		list, err := r.getList(tx, id)
		if err != nil {
			return ImportResult[E]{}, err
		}
		return r.stageImport(tx, list, options)
	})
}

// StreamAdditions returns the entries that the preceding DryRunImport would add.
func (r Roster[E]) StreamAdditions(ctx context.Context) domain.Rows[E] {
	return func(visit func(E) bool) error {
		return r.store.runReadTransaction(ctx, func(tx *transaction) error { return r.scanAdditions(tx)(visit) })
	}
}

// StreamChanges returns the updates that the preceding DryRunImport would make to list id.
func (r Roster[E]) StreamChanges(ctx context.Context, id ListID) domain.Rows[EntryChange[E]] {
	return func(visit func(EntryChange[E]) bool) error {
		return r.store.runReadTransaction(ctx, func(tx *transaction) error { return r.scanChanges(tx, id)(visit) })
	}
}

// Import adds options.Rows to list id, atomically, as one step of the journal.
func (r Roster[E]) Import(ctx context.Context, id ListID, options ImportOptions[E]) (ImportResult[E], error) {
	return r.store.writeValue(ctx, func(tx *transaction) (ImportResult[E], error) {
		list, err := r.getList(tx, id)
		if err != nil {
			return ImportResult[E]{}, err
		}
		result, err := r.stageImport(tx, list, options)
		if err == nil && result.AddedCount+result.UpdatedCount > 0 {
			err = r.applyImport(tx, list, result, options.StartProgress)
		}
		if err != nil {
			return result, err
		}
		return result, tx.ExecInterruptible(clearStagingTablesSQL)
	})
}

// applyImport saves the staged additions and updates that result counts.
func (r Roster[E]) applyImport(
	tx *transaction, list List, result ImportResult[E], startProgress func(label string) domain.ProgressFunc,
) error {
	firstPosition, lastPosition := list.NextPosition, list.NextPosition+result.AddedCount-1
	summary := StepSummary{
		Action: ActionImported, List: list.Name, EntryCount: result.AddedCount, UpdatedCount: result.UpdatedCount,
	}
	updatedRows := r.selectSamePositions(list.ID, rowSet{fromClause: ` FROM import_matches WHERE ` + isUpdateCondition})
	step, err := r.recordReplacedEntries(tx, list.ID, summary, updatedRows,
		positionRanges{{firstPosition, lastPosition}})
	if err != nil {
		return err
	}
	err = r.runBulkChange(tx, result.AddedCount+result.UpdatedCount, startProgress("Indexing"), func() error {
		return r.saveStagedRows(tx, list.ID, firstPosition, result, startProgress("Saving"))
	})
	if err != nil {
		return err
	}
	for _, rows := range []rowSet{updatedRows, r.selectRange(list.ID, firstPosition, lastPosition)} {
		if err := r.addToTotals(tx, list.ID, rows); err != nil {
			return err
		}
	}
	return r.store.Journal.updateStepWriter(tx, step)
}

// saveStagedRows applies the updates, and inserts the unmatched rows at consecutive positions from firstPosition.
func (r Roster[E]) saveStagedRows(
	tx *transaction, id ListID, firstPosition int64, result ImportResult[E], progress domain.ProgressFunc,
) error {
	const chunkSize = 5000 // the number of rows saved between calls to progress
	valueColumns, stagedColumns := r.schema.getStoredColumns(), r.schema.joinStagedColumns()
	updateSQL := `UPDATE OR FAIL ` + r.schema.entryTable + ` AS entry
		SET (` + strings.Join(valueColumns, ", ") + `) = (` + qualifyColumns("staged", valueColumns) + `)
		FROM import_matches AS match CROSS JOIN import_rows AS staged ON staged.rowid = row_id
		WHERE ` + r.schema.listIDColumn + ` = ?1 AND entry.position = match.position AND has_other_values
		AND row_id > ?2 AND row_id <= ?3`
	rowCount := result.AddedCount + result.UpdatedCount + result.SkippedCount
	rowNumber := `row_number() OVER (ORDER BY rowid)`
	if result.AddedCount == rowCount {
		rowNumber = `rowid - ?2` // the same value, without the cost of a window function
	}
	insertSQL := `INSERT OR FAIL INTO ` + r.schema.entryTable + ` (` + r.schema.listIDColumn + `, position, ` +
		stagedColumns + `) SELECT ?1, ?4 + ` + rowNumber + `, ` + stagedColumns + additionsFromClause + `
		AND rowid > ?2 AND rowid <= ?3`
	lastPosition := firstPosition - 1
	for savedCount := int64(0); savedCount < rowCount; savedCount += chunkSize {
		progress(savedCount, rowCount)
		if err := tx.Exec(updateSQL, id, savedCount, savedCount+chunkSize); err != nil {
			return err
		}
		if err := tx.Exec(insertSQL, id, savedCount, savedCount+chunkSize, lastPosition); err != nil {
			return err
		}
		insertedCount, err := tx.Get[int64](`SELECT changes()`)
		if err != nil {
			return err
		}
		lastPosition += insertedCount
	}
	return nil
}
