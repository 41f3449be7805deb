package db

import (
	"heist/domain"
	"heist/domain/text"
)

func (l Lists) getListNameScope() nameScope {
	return nameScope{table: l.schema.listTable, condition: "NOT deleted"}
}

func (l Lists) buildListQuery() string {
	return `SELECT id, name, size, revision, last_position + 1 AS nextposition` + l.getListNameScope().buildFromClause()
}

func (l Lists) getList(tx *transaction, id ListID) (List, error) {
	list, found, err := tx.Find[List](l.buildListQuery()+` AND id = ?`, id)
	if err == nil && !found {
		err = &ListDeletedError{l.schema.ListKind}
	}
	if found {
		l.store.contents.recordListName(l.schema, list)
	}
	return list, err
}

func (l Lists) findList(tx *transaction, name domain.Name) (List, bool, error) {
	lists, err := tx.Select[List](l.buildListQuery()+keyRangeCondition, getKeyBounds(name)...)
	list, found := selectClosestSpelling(lists, name, func(list List) domain.Name { return list.Name })
	return list, found, err
}

func (l Lists) getListByName(tx *transaction, name domain.Name) (List, error) {
	list, found, err := l.findList(tx, name)
	if err == nil && !found {
		err = domain.NewValidationError("there is no %s named %s%s",
			l.schema.ListNoun, text.QuoteInput(name), l.getListNameScope().suggestNames(tx, string(name)))
	}
	return list, err
}

// checkListNameAvailable returns a validation error if a list other than ownerID has name.
func (l Lists) checkListNameAvailable(tx *transaction, name domain.Name, ownerID ListID) error {
	list, found, err := l.findList(tx, name)
	if found && list.ID != ownerID {
		return domain.NewValidationError("there is already a %s named %s",
			l.schema.ListNoun, text.QuoteInput(list.Name))
	}
	return err
}

func (l Lists) insertList(tx *transaction, name domain.Name) (List, error) {
	if err := l.checkListNameAvailable(tx, name, 0); err != nil {
		return List{}, err
	}
	id, err := tx.Insert(`INSERT INTO `+l.schema.listTable+` (name, name_key) VALUES (?, ?)`, name, name.ComputeKey())
	if err != nil {
		return List{}, err
	}
	return List{ID: ListID(id), Name: name, NextPosition: 1}, l.saveSelection(tx, ListID(id))
}

// createAndRecordList inserts and selects a list, and records a step whose inverse selects currentID.
func (l Lists) createAndRecordList(
	tx *transaction, currentID ListID, name domain.Name, summary StepSummary,
) (List, error) {
	list, err := l.insertList(tx, name)
	if err != nil {
		return List{}, err
	}
	summary.List = name
	inverse := inverseOperation{ListToDelete: list.ID, PreviousSelection: currentID, NextSelection: list.ID}
	step, err := l.recordStep(tx, summary, inverse)
	tx.store.step = openStep{id: step, listID: list.ID, listRevision: list.Revision}
	return list, err
}

// markListDeleted marks list id as deleted, and releases its name by assigning a key that matches no name.
func (l Lists) markListDeleted(tx *transaction, id ListID) error {
	return tx.Exec(`UPDATE `+l.schema.listTable+` SET deleted = true, name_key = ? || id WHERE id = ?`,
		keyCollisionSuffix, id)
}

// setName renames list id, and restores it if it is deleted.
func (l Lists) setName(tx *transaction, id ListID, name domain.Name) error {
	if err := l.markListDeleted(tx, id); err != nil { // so that its current key is not a collision
		return err
	}
	key, err := l.getListNameScope().findUnusedKey(tx, name)
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE `+l.schema.listTable+` SET deleted = false, name = ?, name_key = ?, revision = revision + 1
		WHERE id = ?`, name, key, id)
}

func (l Lists) saveSelection(tx *transaction, id ListID) error {
	if _, err := l.getList(tx, id); err != nil { // records its name for RefreshSelection
		return err
	}
	return tx.Exec(`UPDATE choices SET `+l.schema.listIDColumn+` = ?1 WHERE `+l.schema.listIDColumn+` <> ?1`, id)
}

// ensureValidSelection selects the oldest list if the selected one is deleted. It reports whether any list exists.
func (l Lists) ensureValidSelection(tx *transaction) (List, bool, error) {
	list, found, err := tx.Find[List](l.buildListQuery() + `
		ORDER BY id = (SELECT ` + l.schema.listIDColumn + ` FROM choices) DESC, id LIMIT 1`)
	if found {
		err = l.saveSelection(tx, list.ID)
	}
	return list, found, err
}
