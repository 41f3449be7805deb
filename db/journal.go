package db

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"heist/domain"
)

// The Journal records the latest changes to teams and rolodexes, each in the transaction that makes it. Steps are
// undone strictly newest first, so each undo starts from the list state that its step produced.
type Journal struct {
	store *Store
	// writerID identifies the steps that this Journal saved last, and startTime is when it was created.
	writerID  int64
	startTime time.Time
}

func newJournal(s *Store) Journal {
	return Journal{store: s, writerID: rand.Int64(), startTime: time.Now()}
}

// MaxSteps is the number of steps that can be undone.
const MaxSteps = 50

// A StepAction is the kind of change that a step made.
type StepAction string

// The first four actions change entries, and the others change a whole list.
const (
	ActionAdded    StepAction = "added"
	ActionEdited   StepAction = "edited"
	ActionRemoved  StepAction = "removed"
	ActionImported StepAction = "imported"
	ActionCreated  StepAction = "created"
	ActionRenamed  StepAction = "renamed"
	ActionCopied   StepAction = "copied"
	ActionDeleted  StepAction = "deleted"
)

// A StepSummary describes a step to the user.
type StepSummary struct {
	Action       StepAction    `json:"action"`
	List         domain.Name   `json:"list"`              // the list's name after the step
	SourceList   domain.Name   `json:"from,omitempty"`    // its previous name, or the name of the copied list
	EntryCount   int64         `json:"count"`             // for an import, the number of added entries
	UpdatedCount int64         `json:"updated,omitempty"` // for an import only
	Names        []domain.Name `json:"names,omitempty"`   // the names of the first maxSummaryNames entries
}

const maxSummaryNames = 3

func (s *StepSummary) addName(name domain.Name) {
	s.EntryCount++
	if len(s.Names) < maxSummaryNames {
		s.Names = append(s.Names, name)
	}
}

// A Step is the change made by one command.
type Step struct {
	ListNoun string `json:"kind"`
	StepSummary
	IsUndone bool `json:"undone"`

	id        stepID
	writerID  int64 // the id of the Journal that last recorded, undid or redid the step
	writeTime int64 // the Unix time of that write, in nanoseconds
}

type stepID int64

// An inverseOperation is the data needed to invert a step. Applying it produces its own inverse, so undo and redo are
// one operation. The JSON keys are part of the database format.
type inverseOperation struct {
	List ListID      `json:"list,omitempty"`
	Name domain.Name `json:"name,omitempty"` // the name to assign to List
	// The step's undo rows replace List's entries at the same positions and in Ranges.
	Ranges positionRanges `json:"spans,omitempty"`
	Crew   crewSnapshot   `json:"picks,omitzero"` // the crew at the time the undo rows were saved

	ListToRestore ListID `json:"hidden,omitempty"`
	ListToDelete  ListID `json:"shown,omitempty"`

	// These are set if the step changed which list is selected.
	PreviousSelection ListID `json:"left,omitempty"`
	NextSelection     ListID `json:"entered,omitempty"`
}

// positionRanges holds the first and last position of each range.
type positionRanges [][2]int64

func (r positionRanges) appendPosition(position int64) positionRanges {
	if lastIndex := len(r) - 1; lastIndex >= 0 && r[lastIndex][1] == position-1 {
		r[lastIndex][1] = position
		return r
	}
	return append(r, [2]int64{position, position})
}

// An openStep is the step of the current command, to which further added entries belong.
type openStep struct {
	id           stepID
	listID       ListID
	listRevision int64 // the list's revision after the step's last change
}

// StartCommand makes the next change a new step.
func (j Journal) StartCommand() { j.store.step = openStep{} }

// ListSteps returns the steps that can be undone or redone, newest first.
func (j Journal) ListSteps(ctx context.Context) ([]Step, error) {
	return j.store.readValue(ctx, func(tx *transaction) ([]Step, error) { return loadSteps(tx, `ORDER BY id DESC`) })
}

// loadSteps returns those of the last MaxSteps steps that the SQL clauses select.
func loadSteps(tx *transaction, clauses string) ([]Step, error) {
	type stepRow struct {
		ID                  stepID
		Undone              bool
		Kind                string
		Summary             jsonColumn[StepSummary]
		WriterID, WriteTime int64
	}
	rows, err := tx.Select[stepRow](`SELECT id, undone, kind, summary, writer_id AS writerid, write_time AS writetime
		FROM steps WHERE id IN (SELECT id FROM steps WHERE NOT expired ORDER BY id DESC LIMIT ?) `+clauses, MaxSteps)
	steps := make([]Step, len(rows))
	for i, row := range rows {
		steps[i] = Step{
			ListNoun: row.Kind, StepSummary: row.Summary.Value, IsUndone: row.Undone,
			id: row.ID, writerID: row.WriterID, writeTime: row.WriteTime,
		}
	}
	return steps, err
}

func loadInverse(tx *transaction, id stepID) (inverseOperation, error) {
	inverse, err := tx.Get[jsonColumn[inverseOperation]](`SELECT reversal FROM steps WHERE id = ?`, id)
	return inverse.Value, err
}

func (j Journal) updateStep(tx *transaction, step Step, inverse inverseOperation) error {
	err := tx.Exec(`UPDATE steps SET undone = ?, hidden_id = ?, summary = ?, reversal = ? WHERE id = ?`,
		step.IsUndone, inverse.ListToRestore, encodeJSON(step.StepSummary), encodeJSON(inverse), step.id)
	if err != nil {
		return err
	}
	return j.updateStepWriter(tx, step.id)
}

// updateStepWriter marks step id as written now by this Journal. A long transaction calls it last, so that a process
// that started during the transaction treats the step as concurrent.
func (j Journal) updateStepWriter(tx *transaction, id stepID) error {
	return tx.Exec(`UPDATE steps SET writer_id = ?, write_time = ? WHERE id = ?`, j.writerID, time.Now().UnixNano(), id)
}

// recordStep saves a new step. It expires the undone steps, and those that are no longer among the last MaxSteps.
func (l Lists) recordStep(tx *transaction, summary StepSummary, inverse inverseOperation) (stepID, error) {
	shouldPrune, err := needsPruning(tx)
	if err != nil {
		return 0, err
	}
	if shouldPrune {
		if err := expireOldSteps(tx); err != nil {
			return 0, err
		}
	}
	id, err := tx.Insert(`INSERT INTO steps (undone, kind, hidden_id, summary, reversal, writer_id, write_time)
		VALUES (false, ?, ?, ?, ?, ?, ?)`, l.schema.ListNoun, inverse.ListToRestore, encodeJSON(summary),
		encodeJSON(inverse), l.store.Journal.writerID, time.Now().UnixNano())
	if err == nil && shouldPrune {
		_, err = purgeExpiredRows(tx, purgeRowsPerStep)
	}
	return stepID(id), err
}

// recordAddedEntry adds the entry at position to the current command's step. It records a new step if there is none, or
// if another change has been made since.
func (l Lists) recordAddedEntry(tx *transaction, list List, name domain.Name, position int64) error {
	currentStep := &l.store.step
	if currentStep.listID == list.ID && currentStep.listRevision == list.Revision {
		if isExtended, err := l.extendStep(tx, *currentStep, name, position); isExtended || err != nil {
			currentStep.listRevision++
			return err
		}
	}
	summary := StepSummary{Action: ActionAdded, List: list.Name}
	summary.addName(name)
	id, err := l.recordStep(tx, summary, inverseOperation{List: list.ID, Ranges: positionRanges{{position, position}}})
	*currentStep = openStep{id: id, listID: list.ID, listRevision: list.Revision + 1}
	return err
}

// extendStep adds the entry at position to currentStep if it is still the newest step, and reports whether it did.
func (l Lists) extendStep(tx *transaction, currentStep openStep, name domain.Name, position int64) (bool, error) {
	steps, err := loadSteps(tx, `ORDER BY id DESC LIMIT 1`)
	// An emptied journal reuses ids, so the writer is compared too.
	if err != nil || len(steps) == 0 || steps[0].id != currentStep.id || steps[0].writerID != l.store.Journal.writerID {
		return false, err
	}
	step := steps[0]
	inverse, err := loadInverse(tx, step.id)
	listID := cmp.Or(inverse.List, inverse.ListToDelete)
	if err != nil || step.ListNoun != l.schema.ListNoun || listID != currentStep.listID {
		return false, err
	}
	step.addName(name)
	if step.Action == ActionAdded { // undoing the creation of a list needs no positions
		inverse.Ranges = inverse.Ranges.appendPosition(position)
	}
	return true, l.store.Journal.updateStep(tx, step, inverse)
}

// recordReplacedEntries records a step that is about to update or delete replacedRows, and to add or delete the entries
// in ranges. It saves replacedRows as the step's undo rows, and subtracts them from the totals of list id.
func (l Lists) recordReplacedEntries(
	tx *transaction, id ListID, summary StepSummary, replacedRows rowSet, ranges positionRanges,
) (stepID, error) {
	crew, err := l.loadCrewSnapshot(tx, id)
	if err != nil {
		return 0, err
	}
	step, err := l.recordStep(tx, summary, inverseOperation{List: id, Ranges: ranges, Crew: crew})
	if err != nil {
		return 0, err
	}
	if err := l.saveUndoRows(tx, step, false, replacedRows); err != nil {
		return 0, err
	}
	return step, l.subtractFromTotals(tx, id, l.selectUndoRows(step, false))
}

// saveUndoRows saves entries as the rows to restore when step is inverted from state isUndone. It skips duplicates.
func (l Lists) saveUndoRows(tx *transaction, step stepID, isUndone bool, entries rowSet) error {
	return tx.Exec(`INSERT OR IGNORE INTO `+l.schema.getUndoTable()+`
		SELECT ?, ?, `+l.schema.joinEntryColumns()+entries.fromClause, entries.prependArgs(step, isUndone)...)
}

// selectUndoRows returns the rows that saveUndoRows saved for step and isUndone.
func (l Lists) selectUndoRows(step stepID, isUndone bool) rowSet {
	return rowSet{` FROM ` + l.schema.getUndoTable() + ` WHERE step_id = ? AND undone = ?`, []any{step, isUndone}}
}
