package db

import "context"

// Rows that no step can restore are purged in batches, so that no command is slow and none holds the lock for long.
const (
	purgeRowsPerStep        = 250
	purgeRowsPerTransaction = 50_000
)

// Clear deletes every step and every row that only a step could restore, and returns the number of steps. It purges in
// several transactions, then rewrites the file: secure_delete leaves stale keys in the free space of live index pages.
func (j Journal) Clear(ctx context.Context) (stepCount int, err error) {
	err = j.store.runWriteTransaction(ctx, func(tx *transaction) error {
		steps, err := loadSteps(tx, "")
		if err != nil {
			return err
		}
		stepCount = len(steps)
		return tx.Exec(expireStepsSQL)
	})
	for hasMore := true; hasMore && err == nil; {
		hasMore, err = j.store.writeValue(ctx, func(tx *transaction) (bool, error) {
			return purgeExpiredRows(tx, purgeRowsPerTransaction)
		})
	}
	if err != nil {
		return 0, err
	}
	return stepCount, j.store.database.Vacuum(ctx)
}

// needsPruning reports whether recording a step must expire or purge anything. Steps that only added entries hold no
// deleted data, so they expire in batches, which avoids one page write per commit in a long script.
func needsPruning(tx *transaction) (bool, error) {
	const expiryBatchSize = 16
	query := `SELECT EXISTS (SELECT 1 FROM steps WHERE undone OR expired)
		OR (SELECT coalesce(max(id), 0) % ?1 = 0 FROM steps)
		OR coalesce((SELECT summary ->> 'action' <> ?3 FROM steps ORDER BY id DESC LIMIT 1 OFFSET ?2), false)`
	for _, schema := range listSchemas {
		query += ` OR EXISTS (SELECT 1` + schema.buildDeletedListsClause() + `)`
	}
	return tx.Get[bool](query, expiryBatchSize, MaxSteps-1, string(ActionAdded))
}

// expireStepsSQL erases steps. An expired step keeps its row until its undo rows have been purged.
const expireStepsSQL = `UPDATE steps SET expired = true, hidden_id = 0, summary = '{}', reversal = '{}'
	WHERE NOT expired`

// expireOldSteps expires the steps that cannot be inverted after a new step is recorded: undone steps, steps that
// already exceed the MaxSteps limit, and the oldest step if there are MaxSteps.
func expireOldSteps(tx *transaction) error {
	return tx.Exec(expireStepsSQL+` AND (id <= (SELECT id FROM steps WHERE NOT expired ORDER BY id DESC LIMIT 1
		OFFSET ? + EXISTS (SELECT 1 FROM steps WHERE undone AND NOT expired)) OR undone)`, MaxSteps-1)
}

// purgeExpiredRows deletes up to limit undo rows of expired steps, and up to limit entries of a deleted list that no
// step can restore, for each kind of list. It reports whether it found any.
func purgeExpiredRows(tx *transaction, limit int64) (found bool, err error) {
	for _, schema := range listSchemas {
		lists := Lists{tx.store, schema}
		hasUndoRows, err := lists.purgeUndoRows(tx, limit)
		if err != nil {
			return false, err
		}
		hasList, err := lists.purgeDeletedList(tx, limit)
		if err != nil {
			return false, err
		}
		found = found || hasUndoRows || hasList
	}
	return found, nil
}

// purgeUndoRows deletes up to limit undo rows of expired steps, then the expired steps that have no undo rows. It
// reports whether there were any expired steps.
func (l Lists) purgeUndoRows(tx *transaction, limit int64) (found bool, err error) {
	const expiredSteps = ` FROM steps WHERE expired AND kind = ?1`
	if found, err := tx.HasRows(expiredSteps, l.schema.ListNoun); !found {
		return false, err
	}
	table := l.schema.getUndoTable()
	err = tx.Exec(`DELETE FROM `+table+` WHERE (step_id, undone, position) IN (
		SELECT step_id, undone, position FROM `+table+` WHERE step_id IN (SELECT id`+expiredSteps+`) LIMIT ?2)`,
		l.schema.ListNoun, limit)
	if err != nil {
		return false, err
	}
	return true, tx.Exec(`DELETE`+expiredSteps+` AND NOT EXISTS (SELECT 1 FROM `+table+` WHERE step_id = steps.id)`,
		l.schema.ListNoun)
}

// buildDeletedListsClause returns a FROM clause for the deleted lists. Their keys are adjacent in the name index.
func (s *listSchema) buildDeletedListsClause() string {
	return ` FROM ` + s.listTable + ` WHERE deleted AND name_key >= '` + keyCollisionSuffix + `' AND name_key < char(2)`
}

// purgeDeletedList deletes up to limit entries of a list that no step can restore, and reports whether there was one.
func (l Lists) purgeDeletedList(tx *transaction, limit int64) (found bool, err error) {
	table := l.schema.listTable
	list, found, err := tx.Find[List](`SELECT id, size`+l.schema.buildDeletedListsClause()+`
		AND NOT EXISTS (SELECT 1 FROM steps WHERE hidden_id = `+table+`.id AND kind = ?) LIMIT 1`, l.schema.ListNoun)
	if !found {
		return false, err
	}
	if list.Size <= limit {
		return true, tx.Exec(`DELETE FROM `+table+` WHERE id = ?`, list.ID)
	}
	entriesClause := ` FROM ` + l.schema.entryTable + ` WHERE ` + l.schema.listIDColumn + ` = ?1`
	err = l.runBulkChange(tx, limit, nil, func() error {
		return tx.Exec(`DELETE`+entriesClause+`
			AND position < (SELECT position`+entriesClause+` ORDER BY position LIMIT 1 OFFSET ?2)`, list.ID, limit)
	})
	if err != nil {
		return false, err
	}
	return true, tx.Exec(`UPDATE `+table+` SET size = size - ? WHERE id = ?`, limit, list.ID)
}
