package db

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"heist/db/sqlite"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
)

// ErrNoStep means that there is no step to undo, or none to redo.
var ErrNoStep = errors.New("there is no such step")

// A Direction is Undo or Redo. Its value is the command's name.
type Direction string

// The directions.
const (
	Undo Direction = "undo"
	Redo Direction = "redo"
)

// An UndoResult describes a step that has been undone or redone.
type UndoResult struct {
	Step
	// SelectedList is the list to select if ChangesSelection is true, or if DeletedListID was selected.
	SelectedList     List
	ChangesSelection bool
	DeletedListID    ListID
}

// GetNextStep returns the step that Invert would apply to, or ErrNoStep.
func (j Journal) GetNextStep(ctx context.Context, direction Direction) (Step, error) {
	return j.store.readValue(ctx, func(tx *transaction) (Step, error) { return getNextStep(tx, direction) })
}

func getNextStep(tx *transaction, direction Direction) (Step, error) {
	clauses := `AND NOT undone ORDER BY id DESC LIMIT 1`
	if direction == Redo {
		clauses = `AND undone ORDER BY id LIMIT 1`
	}
	steps, err := loadSteps(tx, clauses)
	if len(steps) == 0 {
		return Step{}, cmp.Or(err, ErrNoStep)
	}
	return steps[0], err
}

// IsForeign reports whether another process recorded, undid or redid step after this one started. If another
// database was copied over the file, every step of another process is foreign, regardless of its write time.
func (j Journal) IsForeign(step Step) bool {
	return step.writerID != j.writerID && (step.writeTime > j.startTime.UnixNano() || j.store.GetGeneration() > 0)
}

// Invert undoes the newest step that is done, or redoes the oldest that is undone. If expected is not nil and is no
// longer that step, it fails with ErrConflict. With a validation error, the result holds the rejected step.
func (j Journal) Invert(ctx context.Context, direction Direction, expected *Step) (UndoResult, error) {
	return j.store.writeValue(ctx, func(tx *transaction) (UndoResult, error) {
		step, err := getNextStep(tx, direction)
		if err != nil {
			return UndoResult{}, err
		}
		if expected != nil && (step.id != expected.id || step.writeTime != expected.writeTime) {
			return UndoResult{}, ErrConflict
		}
		if step.ListNoun == TeamKind.ListNoun {
			return j.store.Teams.invertStep(tx, step)
		}
		return j.store.Rolodexes.invertStep(tx, step)
	})
}

func (l Lists) invertStep(tx *transaction, step Step) (UndoResult, error) {
	result := UndoResult{Step: step}
	inverse, err := loadInverse(tx, step.id)
	if err != nil {
		return result, err
	}
	switch {
	case inverse.Name != "":
		inverse.Name, err = l.swapName(tx, inverse.List, inverse.Name)
	case inverse.List != 0:
		err = l.swapEntries(tx, step, &inverse)
	default:
		result.DeletedListID = inverse.ListToDelete
		result.SelectedList, result.ChangesSelection, err = l.swapLists(tx, &inverse)
	}
	if sqlite.IsConstraintViolation(err) {
		err = domain.NewValidationError("the %s was changed by another program, and one of the names is taken",
			l.schema.ListNoun)
	}
	if err != nil {
		return result, err
	}
	result.IsUndone = !step.IsUndone
	return result, l.store.Journal.updateStep(tx, result.Step, inverse)
}

// swapName renames list id, restoring it if it is deleted, and returns its previous name. If name is empty, the list
// retains its previous name.
func (l Lists) swapName(tx *transaction, id ListID, name domain.Name) (domain.Name, error) {
	previousName, found, err := tx.Find[domain.Name](`SELECT name FROM `+l.schema.listTable+` WHERE id = ?`, id)
	if err != nil {
		return "", err
	}
	if !found {
		return "", domain.NewValidationError("the %s was removed by another program", l.schema.ListNoun)
	}
	if name == "" {
		name = previousName
	}
	existingList, found, err := l.findList(tx, name)
	if err != nil {
		return "", err
	}
	if found && existingList.ID != id && existingList.Name == name {
		return "", domain.NewValidationError("there is already a %s named %s", l.schema.ListNoun,
			text.QuoteInput(name))
	}
	return previousName, l.setName(tx, id, name)
}

// swapLists deletes and restores the lists of inverse, and returns the list that is then selected.
func (l Lists) swapLists(
	tx *transaction, inverse *inverseOperation,
) (selectedList List, changesSelection bool, err error) {
	if inverse.ListToDelete != 0 {
		if err := l.markListDeleted(tx, inverse.ListToDelete); err != nil {
			return List{}, false, err
		}
	}
	if inverse.ListToRestore != 0 {
		if _, err := l.swapName(tx, inverse.ListToRestore, ""); err != nil {
			return List{}, false, err
		}
	}
	selectedList, changesSelection, err = tx.Find[List](l.buildListQuery()+` AND id = ?`, inverse.PreviousSelection)
	if changesSelection {
		err = l.saveSelection(tx, selectedList.ID)
	}
	if err != nil {
		return List{}, false, err
	}
	inverse.ListToRestore, inverse.ListToDelete = inverse.ListToDelete, inverse.ListToRestore
	inverse.PreviousSelection, inverse.NextSelection = inverse.NextSelection, inverse.PreviousSelection
	selectedList, _, err = l.ensureValidSelection(tx)
	return selectedList, changesSelection, err
}

// swapEntries exchanges the undo rows of step with the entries at the same positions and in inverse.Ranges.
func (l Lists) swapEntries(tx *transaction, step Step, inverse *inverseOperation) error {
	id := inverse.List
	if _, err := l.getList(tx, id); err != nil {
		return err
	}
	currentCrew, err := l.loadCrewSnapshot(tx, id)
	if err != nil {
		return err
	}
	pickOrder, err := mergeCrewSnapshots(tx, id, currentCrew, inverse.Crew)
	if err != nil {
		return err
	}
	inverse.Crew = currentCrew
	incomingRows, outgoingRows := l.selectUndoRows(step.id, step.IsUndone), l.selectUndoRows(step.id, !step.IsUndone)
	for _, entries := range []rowSet{l.selectRanges(id, inverse.Ranges), l.selectSamePositions(id, incomingRows)} {
		if err := l.saveUndoRows(tx, step.id, !step.IsUndone, entries); err != nil {
			return err
		}
	}
	rowCount := max(step.EntryCount, step.UpdatedCount)
	if err := l.replaceEntries(tx, id, outgoingRows, incomingRows, rowCount); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE`+incomingRows.fromClause, incomingRows.args...); err != nil {
		return err
	}
	return restorePicks(tx, id, pickOrder)
}

// replaceEntries deletes outgoingRows from list id and inserts incomingRows. rowCount is the size of the larger set.
func (l Lists) replaceEntries(tx *transaction, id ListID, outgoingRows, incomingRows rowSet, rowCount int64) error {
	columns := l.schema.joinEntryColumns()
	err := l.runBulkChange(tx, rowCount, nil, func() error {
		if err := l.deleteEntries(tx, id, outgoingRows); err != nil {
			return err
		}
		return tx.ExecInterruptible(`INSERT OR FAIL INTO `+l.schema.entryTable+`
			(`+l.schema.listIDColumn+`, sort_key, `+columns+`) SELECT ?, sort_key(name), `+columns+
			incomingRows.fromClause, incomingRows.prependArgs(id)...)
	})
	if err != nil {
		return err
	}
	if err := l.subtractFromTotals(tx, id, outgoingRows); err != nil {
		return err
	}
	return l.addToTotals(tx, id, incomingRows)
}

// A crewSnapshot is the crew of a rolodex's open job. It is zero for a team. The JSON keys are part of the format.
type crewSnapshot struct {
	JobNumber int64   `json:"job"`
	Positions []int64 `json:"order"` // in pick order
}

func (l Lists) loadCrewSnapshot(tx *transaction, id ListID) (snapshot crewSnapshot, err error) {
	if l.schema != &rolodexSchema {
		return snapshot, nil
	}
	snapshot.Positions, err = tx.Select[int64](`SELECT position FROM picks WHERE rolodex_id = ?
		ORDER BY turn`, id)
	if err != nil {
		return snapshot, err
	}
	snapshot.JobNumber, _, err = tx.Find[int64](`SELECT job_number FROM rolodexes JOIN jobs ON rolodex_id = id
		WHERE id = ?`, id)
	return snapshot, err
}

// mergeCrewSnapshots returns the positions of currentCrew. If savedCrew has the same JobNumber, each position of
// savedCrew that is no longer in the rolodex is inserted at its index in savedCrew.
func mergeCrewSnapshots(tx *transaction, id ListID, currentCrew, savedCrew crewSnapshot) ([]int64, error) {
	positions := slices.Clone(currentCrew.Positions)
	if currentCrew.JobNumber != savedCrew.JobNumber {
		return positions, nil
	}
	for turn, position := range savedCrew.Positions {
		_, found, err := tx.store.Rolodexes.findByPosition(tx, id, position)
		if err != nil {
			return nil, err
		}
		if !found {
			positions = slices.Insert(positions, min(turn, len(positions)), position)
		}
	}
	return positions, nil
}

// restorePicks saves the operatives at positions as the crew, skipping positions that are not in the rolodex. It fails
// with a validation error if their cuts exceed 100%.
func restorePicks(tx *transaction, id ListID, positions []int64) error {
	if len(positions) == 0 {
		return nil
	}
	var members crew.Crew
	for _, position := range positions {
		member, found, err := tx.store.Rolodexes.findByPosition(tx, id, position)
		if err != nil {
			return err
		}
		if found {
			members = append(members, member)
		}
	}
	if err := members.ValidateCuts(); err != nil {
		return err
	}
	return saveCrew(tx, id, members)
}
