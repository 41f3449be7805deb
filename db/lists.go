package db

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"heist/domain"
)

// A ListID identifies a team or a rolodex. Ids are never reused.
type ListID int64

// A List is a team or a rolodex, without its entries.
type List struct {
	ID           ListID      `json:"-"`
	Name         domain.Name `json:"name"`
	Size         int64       `json:"size"`
	Revision     int64       `json:"-"` // increases with each change to the name or entries
	NextPosition int64       `json:"-"` // the position of the next entry to be added
}

// Lists is the repository of all teams or all rolodexes. It has the operations that do not depend on the entry type.
type Lists struct {
	store  *Store
	schema *listSchema
}

// A ListKind holds the nouns for a kind of list and for its entries.
type ListKind struct{ ListNoun, EntryNoun string }

// A listSchema names the tables and columns of one kind of list.
type listSchema struct {
	ListKind
	listTable, entryTable string
	listIDColumn          string   // the column of entryTable and of choices that references listTable
	valueColumns          []string // an entry's fields other than its position and name
	derivedColumns        []string // computed from valueColumns, and stored only to be indexed
	sumColumns            []string // listTable columns; each is the sum of the entry column with the same name
}

var listSchemas = []*listSchema{&teamSchema, &rolodexSchema}

// getUndoTable returns the table of the entries that the journal can restore.
func (s *listSchema) getUndoTable() string { return "shelved_" + s.entryTable }

// joinEntryColumns returns the columns that the entry table and the undo table share.
func (s *listSchema) joinEntryColumns() string {
	return "position, name, name_key, " + strings.Join(s.getStoredColumns(), ", ")
}

func (s *listSchema) getStoredColumns() []string {
	return slices.Concat(s.valueColumns, s.derivedColumns)
}

// A ListDeletedError means that another process deleted the selected list.
type ListDeletedError struct{ Kind ListKind }

func (e *ListDeletedError) Error() string {
	return fmt.Sprintf("the %s in use was deleted by another process", e.Kind.ListNoun)
}

// fallbackListName is the name of the list that is created when the last one is deleted.
const fallbackListName domain.Name = "default"

// ListAll returns the lists, sorted by name.
func (l Lists) ListAll(ctx context.Context) ([]List, error) {
	return l.store.streamRows[List](ctx, l.buildListQuery()+` ORDER BY sort_key(name), name_key`).CollectAll()
}

// Get returns list id, or a ListDeletedError.
func (l Lists) Get(ctx context.Context, id ListID) (List, error) {
	return l.store.readValue(ctx, func(tx *transaction) (List, error) { return l.getList(tx, id) })
}

// GetByName returns the list that has name, or a validation error.
func (l Lists) GetByName(ctx context.Context, name domain.Name) (List, error) {
	return l.store.readValue(ctx, func(tx *transaction) (List, error) { return l.getListByName(tx, name) })
}

// CheckListNameAvailable returns a validation error if a list other than ownerID has name.
func (l Lists) CheckListNameAvailable(ctx context.Context, name domain.Name, ownerID ListID) error {
	return l.store.runReadTransaction(ctx,
		func(tx *transaction) error { return l.checkListNameAvailable(tx, name, ownerID) })
}

// GetSelectedList returns the list that a new process starts with.
func (l Lists) GetSelectedList(ctx context.Context) (List, error) {
	return l.store.readValue(ctx, func(tx *transaction) (List, error) {
		return tx.Get[List](l.buildListQuery() + ` AND id = (SELECT ` + l.schema.listIDColumn + ` FROM choices)`)
	})
}

// CompleteName returns up to limit list names that have a word beginning with prefix.
func (l Lists) CompleteName(ctx context.Context, prefix string, limit int) (Completions, error) {
	return l.store.readValue(ctx, func(tx *transaction) (Completions, error) {
		return l.getListNameScope().completeName(tx, prefix, limit)
	})
}

// SelectByName saves the list that has name as the selection for new processes.
func (l Lists) SelectByName(ctx context.Context, name domain.Name) (List, error) {
	return l.store.writeValue(ctx, func(tx *transaction) (List, error) {
		list, err := l.getListByName(tx, name)
		if err != nil {
			return List{}, err
		}
		return list, l.saveSelection(tx, list.ID)
	})
}

// Create creates an empty list and selects it. Undoing that selects currentID again.
func (l Lists) Create(ctx context.Context, currentID ListID, name domain.Name) (List, error) {
	return l.store.writeValue(ctx, func(tx *transaction) (List, error) {
		return l.createAndRecordList(tx, currentID, name, StepSummary{Action: ActionCreated})
	})
}

// CreateNumberedList creates and selects an empty list, whose name is prefix, a space and the lowest unused number from
// 1. Undoing that selects currentID again.
func (l Lists) CreateNumberedList(ctx context.Context, currentID ListID, prefix string) (List, error) {
	return l.store.writeValue(ctx, func(tx *transaction) (List, error) {
		for number := 1; ; number++ {
			name := domain.Name(prefix + " " + strconv.Itoa(number))
			_, found, err := l.findList(tx, name)
			if err != nil {
				return List{}, err
			}
			if !found {
				return l.createAndRecordList(tx, currentID, name, StepSummary{Action: ActionCreated})
			}
		}
	})
}

// Rename changes the name of list id.
func (l Lists) Rename(ctx context.Context, id ListID, name domain.Name) (List, error) {
	return l.store.writeValue(ctx, func(tx *transaction) (List, error) {
		list, err := l.getList(tx, id)
		if err != nil || name == list.Name {
			return list, err
		}
		if err := l.checkListNameAvailable(tx, name, id); err != nil {
			return List{}, err
		}
		if err := l.setName(tx, id, name); err != nil {
			return List{}, err
		}
		summary := StepSummary{Action: ActionRenamed, List: name, SourceList: list.Name}
		if _, err := l.recordStep(tx, summary, inverseOperation{List: id, Name: list.Name}); err != nil {
			return List{}, err
		}
		return l.getList(tx, id)
	})
}

// Copy creates a list with the entries of list id at the same positions, and selects it.
func (l Lists) Copy(ctx context.Context, id ListID, name domain.Name) (List, error) {
	return l.store.writeValue(ctx, func(tx *transaction) (List, error) {
		sourceList, err := l.getList(tx, id)
		if err != nil {
			return List{}, err
		}
		summary := StepSummary{Action: ActionCopied, SourceList: sourceList.Name, EntryCount: sourceList.Size}
		list, err := l.createAndRecordList(tx, id, name, summary)
		if err != nil {
			return List{}, err
		}
		err = l.runBulkChange(tx, sourceList.Size, nil, func() error {
			return tx.ExecInterruptible(fmt.Sprintf(`INSERT OR FAIL INTO %[1]s (%[2]s, sort_key, %[3]s)
				SELECT ?, sort_key, %[3]s FROM %[1]s WHERE %[2]s = ?`,
				l.schema.entryTable, l.schema.listIDColumn, l.schema.joinEntryColumns()), list.ID, id)
		})
		if err != nil {
			return List{}, err
		}
		list.Size, list.NextPosition = sourceList.Size, sourceList.NextPosition
		totalColumns := strings.Join(append([]string{"size", "last_position"}, l.schema.sumColumns...), ", ")
		err = tx.Exec(fmt.Sprintf(`UPDATE %[1]s SET (%[2]s) = (SELECT %[2]s FROM %[1]s WHERE id = ?) WHERE id = ?`,
			l.schema.listTable, totalColumns), id, list.ID)
		if err != nil {
			return List{}, err
		}
		return list, l.store.Journal.updateStepWriter(tx, l.store.step.id)
	})
}

// Delete marks list as deleted, and returns the list that is then selected; if no list remains, it creates an empty
// list. It fails with ErrConflict if list has changed. The entries remain in their table until the step expires.
func (l Lists) Delete(ctx context.Context, list List, currentID ListID) (List, error) {
	return l.store.writeValue(ctx, func(tx *transaction) (List, error) {
		storedList, _, err := tx.Find[List](l.buildListQuery()+` AND id = ?`, list.ID)
		if err != nil {
			return List{}, err
		}
		if storedList != list {
			return List{}, newConflictError(l.schema.ListNoun, list.Name)
		}
		if err := l.markListDeleted(tx, list.ID); err != nil {
			return List{}, err
		}
		inverse := inverseOperation{ListToRestore: list.ID}
		nextList, found, err := l.ensureValidSelection(tx)
		if err == nil && !found {
			nextList, err = l.insertList(tx, fallbackListName)
			inverse.ListToDelete = nextList.ID
		}
		if err != nil {
			return List{}, err
		}
		if currentID == list.ID {
			inverse.PreviousSelection, inverse.NextSelection = currentID, nextList.ID
		}
		_, err = l.recordStep(tx, StepSummary{Action: ActionDeleted, List: list.Name, EntryCount: list.Size}, inverse)
		return nextList, err
	})
}
