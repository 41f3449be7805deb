package db

import (
	"context"

	"heist/domain"
)

// A Roster extends Lists with operations on entries of type E. Entry names are unique within a list.
type Roster[E comparable] struct {
	Lists
	mapping *entryMapping[E]
}

// FindByName returns the entry of list id that has name.
func (r Roster[E]) FindByName(ctx context.Context, id ListID, name domain.Name) (entry E, found bool, err error) {
	row, err := r.store.readValue(ctx, func(tx *transaction) (row entryRow[E], err error) {
		row, found, err = r.findByName(tx, id, name)
		return row, err
	})
	return row.entry, found, err
}

// FindByPosition returns the entry of list id at position.
func (r Roster[E]) FindByPosition(ctx context.Context, id ListID, position int64) (entry E, found bool, err error) {
	err = r.store.runReadTransaction(ctx, func(tx *transaction) (err error) {
		entry, found, err = r.findByPosition(tx, id, position)
		return err
	})
	return entry, found, err
}

// HasNamePrefix reports whether any name in list id begins with prefix.
func (r Roster[E]) HasNamePrefix(ctx context.Context, id ListID, prefix string) (bool, error) {
	lowerBound, upperBound := getPrefixBounds(prefix)
	fromClause := r.getNameScope(id).buildFromClause() + ` AND name_key BETWEEN ? AND ?`
	return r.store.readValue(ctx, func(tx *transaction) (bool, error) {
		return tx.HasRows(fromClause, id, lowerBound, upperBound)
	})
}

// NewUnknownNameError returns the validation error for a name that list id does not have.
func (r Roster[E]) NewUnknownNameError(ctx context.Context, id ListID, name domain.Name) error {
	return r.store.runReadTransaction(ctx, func(tx *transaction) error { return r.newUnknownNameError(tx, id, name) })
}

// CheckNameAvailable returns a validation error if an entry of list id has name.
func (r Roster[E]) CheckNameAvailable(ctx context.Context, id ListID, name domain.Name) error {
	return r.store.runReadTransaction(ctx, func(tx *transaction) error {
		list, err := r.getList(tx, id)
		if err != nil {
			return err
		}
		return r.checkNameAvailable(tx, list, name)
	})
}

// CompleteEntry returns up to limit names in list id that have a word beginning with prefix.
func (r Roster[E]) CompleteEntry(ctx context.Context, id ListID, prefix string, limit int) (Completions, error) {
	return r.store.readValue(ctx, func(tx *transaction) (Completions, error) {
		return r.getNameScope(id).completeName(tx, prefix, limit)
	})
}

// Add appends entry to list id, and returns it with its position.
func (r Roster[E]) Add(ctx context.Context, id ListID, entry E) (E, error) {
	name := r.getName(entry)
	return r.store.writeValue(ctx, func(tx *transaction) (E, error) {
		list, err := r.getList(tx, id)
		if err != nil {
			return entry, err
		}
		if err := r.checkNameAvailable(tx, list, name); err != nil {
			return entry, err
		}
		position := list.NextPosition
		if err := r.insertEntry(tx, id, position, entry); err != nil {
			return entry, err
		}
		if err := r.recordAddedEntry(tx, list, name, position); err != nil {
			return entry, err
		}
		return r.buildEntry(position, name, entry), r.addToTotals(tx, id, r.selectRange(id, position, position))
	})
}

// Edit replaces oldEntry with newEntry. It fails with ErrConflict if the stored entry no longer equals oldEntry.
func (r Roster[E]) Edit(ctx context.Context, id ListID, oldEntry, newEntry E) error {
	oldName, newName := r.getName(oldEntry), r.getName(newEntry)
	return r.store.runWriteTransaction(ctx, func(tx *transaction) error {
		list, err := r.getList(tx, id)
		if err != nil {
			return err
		}
		row, err := r.getByName(tx, id, oldName)
		if err != nil {
			return err
		}
		if row.entry != oldEntry {
			return ErrConflict
		}
		if row.entry = r.buildEntry(row.position, newName, newEntry); row.entry == oldEntry {
			return nil
		}
		hasNewKey := newName.ComputeKey() != oldName.ComputeKey()
		if hasNewKey {
			if err := r.checkNameAvailable(tx, list, newName); err != nil {
				return err
			}
		}
		if err := r.validateUpdates(tx, id, domain.NewRows([]E{row.entry})); err != nil {
			return err
		}
		summary := StepSummary{Action: ActionEdited, List: list.Name}
		summary.addName(oldName)
		editedRow := r.selectRange(id, row.position, row.position)
		if _, err := r.recordReplacedEntries(tx, id, summary, editedRow, nil); err != nil {
			return err
		}
		if err := r.updateRow(tx, id, row, hasNewKey); err != nil {
			return err
		}
		return r.addToTotals(tx, id, editedRow)
	})
}

// Remove deletes the entries with names atomically. It returns the updated list and the deleted entries.
func (r Roster[E]) Remove(
	ctx context.Context, id ListID, names ...domain.Name,
) (list List, removedEntries []E, err error) {
	list, err = r.store.writeValue(ctx, func(tx *transaction) (List, error) {
		list, err := r.getList(tx, id)
		if err != nil {
			return list, err
		}
		removedEntries = nil
		isRemoved := map[int64]bool{}
		summary := StepSummary{Action: ActionRemoved, List: list.Name}
		var positions positionRanges
		for _, name := range names {
			row, err := r.getByName(tx, id, name)
			if err != nil {
				return list, err
			}
			if isRemoved[row.position] {
				return list, domain.NewValidationError("%s is named twice", r.getName(row.entry))
			}
			isRemoved[row.position] = true
			removedEntries, positions = append(removedEntries, row.entry), positions.appendPosition(row.position)
			summary.addName(r.getName(row.entry))
		}
		step, err := r.recordReplacedEntries(tx, id, summary, r.selectRanges(id, positions), positions)
		if err != nil {
			return list, err
		}
		if err := r.deleteEntries(tx, id, r.selectUndoRows(step, false)); err != nil {
			return list, err
		}
		return r.getList(tx, id)
	})
	return list, removedEntries, err
}
