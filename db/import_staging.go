package db

import (
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"

	"heist/domain"
	"heist/domain/text"
)

// An import is staged and compared in two temporary tables, which SQLite keeps on disk once they exceed its cache size.
//
// import_rows has the rows of the file, with consecutive rowids. import_matches has the rows that are not additions:
// each has the first_row_id of an earlier row with the same name, or else the position of the entry with that name.
// The tables last as long as the connection, because dropping one would invalidate every prepared statement.
const (
	clearStagingTablesSQL = `DELETE FROM import_rows; DELETE FROM import_matches`
	additionsFromClause   = ` FROM import_rows WHERE rowid NOT IN (SELECT row_id FROM import_matches)`
	isUpdateCondition     = `first_row_id IS NULL AND has_other_values`
)

// joinStagedColumns returns the columns that import_rows and the entry table share.
func (s *listSchema) joinStagedColumns() string {
	return "name, name_key, sort_key, " + strings.Join(s.getStoredColumns(), ", ")
}

// qualifyColumns returns columns as a list, each prefixed with table.
func qualifyColumns(table string, columns []string) string {
	return table + "." + strings.Join(columns, ", "+table+".")
}

// stageImport fills the staging tables, validates them against list, and returns the effect of saving them.
func (r Roster[E]) stageImport(tx *transaction, list List, options ImportOptions[E]) (ImportResult[E], error) {
	var result ImportResult[E]
	rowCount, err := r.stageRows(tx, options.Rows)
	if err != nil {
		return result, err
	}
	if err := r.matchStagedRows(tx, list); err != nil {
		return result, err
	}
	if err := checkStagedRows(tx, options.ShouldUpdate); err != nil {
		return result, err
	}
	changes := r.scanChanges(tx, list.ID)
	err = r.validateUpdates(tx, list.ID, changes.MapRows(func(change EntryChange[E]) E { return change.After }))
	if err != nil {
		return result, err
	}
	counts, err := tx.Get[struct{ Matched, Updated int64 }](`SELECT count(*) AS matched,
		count(*) FILTER (WHERE ` + isUpdateCondition + `) AS updated FROM import_matches`)
	if err != nil {
		return result, err
	}
	result.AddedCount = rowCount - counts.Matched
	result.UpdatedCount, result.SkippedCount = counts.Updated, counts.Matched-counts.Updated
	if result.FirstAdditions, err = r.scanAdditions(tx).LimitRows(options.SampleSize).CollectAll(); err != nil {
		return result, err
	}
	result.FirstChanges, err = changes.LimitRows(options.SampleSize).CollectAll()
	return result, err
}

// stageRows creates or empties the staging tables, inserts rows into import_rows, and returns the row count.
func (r Roster[E]) stageRows(tx *transaction, rows domain.Rows[ImportRow[E]]) (rowCount int64, err error) {
	columns := "line, " + r.schema.joinStagedColumns()
	valueColumns := slices.Concat(teamSchema.getStoredColumns(), rolodexSchema.getStoredColumns())
	slices.Sort(valueColumns)
	// The temporary file is unlinked, so zeroing its freed pages would protect nothing.
	err = tx.ExecInterruptible(`PRAGMA temp.secure_delete = false;
		CREATE TEMP TABLE IF NOT EXISTS import_rows (line, name, name_key, sort_key, ` +
		strings.Join(slices.Compact(valueColumns), ", ") + `);
		CREATE TEMP TABLE IF NOT EXISTS import_matches
			(row_id INTEGER PRIMARY KEY, first_row_id, position, has_other_values);` + clearStagingTablesSQL)
	if err != nil {
		return 0, err
	}
	// One goroutine parses the rows and computes the name keys, while another computes the sort keys and inserts.
	type keyedRow struct {
		ImportRow[E]
		nameKey string
	}
	keyedRows := withPrefetch(rows.MapRows(func(row ImportRow[E]) keyedRow {
		return keyedRow{row, r.getName(row.Entry).ComputeKey()}
	}))
	var pendingRows []keyedRow
	var insertErr error
	flushPending := func() {
		insertErr = tx.insertRows(`import_rows (`+columns+`)`, len(pendingRows), func(args []any, i int) []any {
			row := &pendingRows[i]
			name := string(*r.mapping.getName(&row.Entry))
			args = append(args, int64(row.Line), name, row.nameKey, text.ComputeSortKey(name))
			return r.mapping.appendValues(args, row.Entry)
		}, nil)
		rowCount, pendingRows = rowCount+int64(len(pendingRows)), pendingRows[:0]
	}
	err = keyedRows(func(row keyedRow) bool {
		if pendingRows = append(pendingRows, row); len(pendingRows) == 10*insertBatchSize {
			flushPending()
		}
		return insertErr == nil
	})
	if err == nil && insertErr == nil {
		flushPending()
	}
	if insertErr != nil {
		return 0, insertErr
	}
	return rowCount, err
}

// matchStagedRows inserts into import_matches each staged row whose name matches an earlier row or an entry of list.
func (r Roster[E]) matchStagedRows(tx *transaction, list List) error {
	if list.Size > 0 {
		if err := r.resolveKeyCollisions(tx, list.ID); err != nil {
			return err
		}
	}
	compareValues := func(table string) string {
		columns := r.schema.valueColumns
		return `(` + qualifyColumns("staged", columns) + `) <> (` + qualifyColumns(table, columns) + `)`
	}
	err := tx.ExecInterruptible(`INSERT OR FAIL INTO import_matches
		SELECT staged.rowid, first_row_id, NULL, ` + compareValues("first") + `
		FROM (SELECT name_key, min(rowid) AS first_row_id FROM import_rows GROUP BY 1 HAVING count(*) > 1) AS repeated
		CROSS JOIN import_rows AS first ON first.rowid = first_row_id
		CROSS JOIN import_rows AS staged ON staged.name_key = repeated.name_key AND staged.rowid > first_row_id`)
	if err != nil || list.Size == 0 {
		return err
	}
	return tx.ExecInterruptible(`INSERT OR IGNORE INTO import_matches
		SELECT staged.rowid, NULL, position, `+compareValues("entry")+` FROM import_rows AS staged
		CROSS JOIN `+r.schema.entryTable+` AS entry
		ON `+r.schema.listIDColumn+` = ? AND entry.name_key = staged.name_key`, list.ID)
}

// resolveKeyCollisions sets the name_key of each staged row whose name matches several entries of list id to the key of
// the entry with the closest spelling.
func (r Roster[E]) resolveKeyCollisions(tx *transaction, id ListID) error {
	entriesClause := ` FROM ` + r.schema.entryTable + ` WHERE ` + r.schema.listIDColumn + ` = ?`
	return tx.ScanRows(func(rows *sqlx.Rows) (bool, error) {
		var rowID int64
		var name domain.Name
		if err := rows.Scan(&rowID, &name); err != nil {
			return false, err
		}
		closestRow, err := r.getByName(tx, id, name)
		if err != nil {
			return false, err
		}
		return true, tx.Exec(`UPDATE import_rows SET name_key = (SELECT name_key`+entriesClause+` AND position = ?)
			WHERE rowid = ?`, id, closestRow.position, rowID)
	}, `SELECT rowid, name FROM import_rows AS staged WHERE EXISTS (SELECT 1`+entriesClause+`
		AND name_key > staged.name_key AND name_key < staged.name_key || char(2))`, id)
}

// checkStagedRows returns a domain.LineErrors for the staged rows that repeat an earlier row's name with different
// values. If shouldUpdate is false, it also reports the rows that differ from the stored entry with the same name.
func checkStagedRows(tx *transaction, shouldUpdate bool) error {
	type conflictRow struct {
		Line, FirstLine int
		Name            string
	}
	var lineErrors domain.LineErrors
	err := tx.VisitRows(func(row conflictRow) bool {
		name := text.QuoteInput(row.Name)
		if row.FirstLine == 0 {
			lineErrors.Add(row.Line,
				domain.NewValidationError("name %s is already saved with other values; --update replaces them", name))
		} else {
			lineErrors.Add(row.Line,
				domain.NewValidationError("name %s is also on line %d, with other values", name, row.FirstLine))
		}
		return !lineErrors.IsFull()
	}, `SELECT line, name, coalesce((SELECT line FROM import_rows WHERE rowid = first_row_id), 0) AS firstline
		FROM import_matches CROSS JOIN import_rows AS staged ON staged.rowid = row_id
		WHERE has_other_values AND (first_row_id IS NOT NULL OR NOT ?) ORDER BY row_id`, shouldUpdate)
	if err != nil {
		return err
	}
	return lineErrors.Err()
}

// scanAdditions returns the staged entries that are new, in line order. Their position is 0.
func (r Roster[E]) scanAdditions(tx *transaction) domain.Rows[E] {
	return func(visit func(E) bool) error {
		return r.scanRows(tx, func(row entryRow[E]) bool { return visit(row.entry) },
			` FROM (SELECT 0 AS position, *`+additionsFromClause+` ORDER BY rowid)`)
	}
}

// scanChanges returns the staged updates to list id, in line order. An update keeps the entry's spelling.
func (r Roster[E]) scanChanges(tx *transaction, id ListID) domain.Rows[EntryChange[E]] {
	columns := r.schema.valueColumns
	entryColumns := qualifyColumns("entry", slices.Concat([]string{"position", "name"}, columns))
	return func(visit func(EntryChange[E]) bool) error {
		beforeDestinations, getBefore := r.newRowScanner()
		afterDestinations, getAfter := r.mapping.newValueScanner()
		destinations := slices.Concat(beforeDestinations, afterDestinations)
		return tx.ScanRows(func(rows *sqlx.Rows) (bool, error) {
			if err := rows.Scan(destinations...); err != nil {
				return false, err
			}
			oldRow := getBefore()
			newEntry := r.buildEntry(oldRow.position, r.getName(oldRow.entry), getAfter())
			return visit(EntryChange[E]{Before: oldRow.entry, After: newEntry}), nil
		}, `SELECT `+entryColumns+`, `+qualifyColumns("staged", columns)+` FROM import_matches AS match
			CROSS JOIN import_rows AS staged ON staged.rowid = row_id CROSS JOIN `+r.schema.entryTable+` AS entry
			ON `+r.schema.listIDColumn+` = ? AND entry.position = match.position
			WHERE `+isUpdateCondition+` ORDER BY row_id`, id)
	}
}
