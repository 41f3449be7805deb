package db

import (
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"

	"heist/domain"
	"heist/domain/text"
)

// An entryMapping converts between an entry type and its columns.
type entryMapping[E comparable] struct {
	getName     func(*E) *domain.Name
	setPosition func(*E, int64)
	// newValueScanner returns the Scan destinations of listSchema.valueColumns, and a function that returns an entry
	// with the values last scanned. Scanning into struct fields by reflection would double the time of a listing.
	newValueScanner func() (destinations []any, getValues func() E)
	// appendValues appends the values of entry's valueColumns and derivedColumns to args.
	appendValues func(args []any, entry E) []any
	// validateUpdates may reject new values for entries of list id. It is nil if all values are accepted.
	validateUpdates func(tx *transaction, id ListID, updatedRows domain.Rows[E]) error
}

// An entryRow is an entry and its position. A list never assigns a position twice.
type entryRow[E any] struct {
	position int64
	entry    E
}

// A rowSet is a FROM clause, with its arguments, that selects rows with the columns of an entry.
type rowSet struct {
	fromClause string
	args       []any
}

// prependArgs returns the arguments of a statement in which the parameters for args precede s.fromClause.
func (s rowSet) prependArgs(args ...any) []any { return slices.Concat(args, s.args) }

// selectRange returns the entries of list id with positions from firstPosition to lastPosition.
func (l Lists) selectRange(id ListID, firstPosition, lastPosition int64) rowSet {
	return rowSet{
		fromClause: ` FROM ` + l.schema.entryTable + ` WHERE ` + l.schema.listIDColumn + ` = ?
			AND position BETWEEN ? AND ?`,
		args: []any{id, firstPosition, lastPosition},
	}
}

// selectRanges returns the entries of list id with positions in ranges.
func (l Lists) selectRanges(id ListID, ranges positionRanges) rowSet {
	return rowSet{
		fromClause: ` FROM json_each(?) CROSS JOIN ` + l.schema.entryTable + ` ON ` + l.schema.listIDColumn + ` = ?
			AND position BETWEEN value ->> 0 AND value ->> 1`,
		args: []any{encodeJSON(ranges), id},
	}
}

// selectSamePositions returns the entries of list id that have the position of one of rows.
func (l Lists) selectSamePositions(id ListID, rows rowSet) rowSet {
	return rowSet{
		fromClause: ` FROM ` + l.schema.entryTable + ` WHERE ` + l.schema.listIDColumn + ` = ?
			AND position IN (SELECT position` + rows.fromClause + `)`,
		args: rows.prependArgs(id),
	}
}

// deleteEntries deletes the entries of list id that have the position of one of rows. It does not update the totals.
func (l Lists) deleteEntries(tx *transaction, id ListID, rows rowSet) error {
	entries := l.selectSamePositions(id, rows)
	return tx.Exec(`DELETE`+entries.fromClause, entries.args...)
}

// addToTotals updates the size, sums, last position and revision of list id after rows were inserted into it.
func (l Lists) addToTotals(tx *transaction, id ListID, rows rowSet) error {
	return l.updateTotals(tx, id, "+", rows)
}

// subtractFromTotals updates the size, sums and revision of list id for the deletion of rows.
func (l Lists) subtractFromTotals(tx *transaction, id ListID, rows rowSet) error {
	return l.updateTotals(tx, id, "-", rows)
}

func (l Lists) updateTotals(tx *transaction, id ListID, operator string, rows rowSet) error {
	columns := `revision, last_position, size`
	values := `list.revision + 1, max(list.last_position, coalesce(max(position), 0)),
		list.size` + operator + `count(*)`
	for _, column := range l.schema.sumColumns {
		columns += `, ` + column
		values += `, list.` + column + operator + `coalesce(sum(` + column + `), 0)`
	}
	return tx.Exec(`UPDATE `+l.schema.listTable+` AS list SET (`+columns+`) = (SELECT `+values+rows.fromClause+`)
		WHERE id = ?`, append(slices.Clone(rows.args), id)...)
}

func (r Roster[E]) getName(entry E) domain.Name { return *r.mapping.getName(&entry) }

// buildEntry returns an entry with position, name and the other values of source.
func (r Roster[E]) buildEntry(position int64, name domain.Name, source E) E {
	*r.mapping.getName(&source) = name
	r.mapping.setPosition(&source, position)
	return source
}

func (r Roster[E]) getNameScope(id ListID) nameScope {
	return nameScope{
		table: r.schema.entryTable, condition: r.schema.listIDColumn + ` = ?`, args: []any{id}, hasWordIndex: true,
	}
}

// scanRows calls visit for each row selected by fromClause, until visit returns false.
func (r Roster[E]) scanRows(tx *transaction, visit func(entryRow[E]) bool, fromClause string, args ...any) error {
	destinations, getRow := r.newRowScanner()
	return tx.ScanRows(func(rows *sqlx.Rows) (bool, error) {
		err := rows.Scan(destinations...)
		return err == nil && visit(getRow()), err
	}, `SELECT position, name, `+strings.Join(r.schema.valueColumns, ", ")+fromClause, args...)
}

// newRowScanner returns the Scan destinations of position, name and the value columns, and a function that returns the
// row that was scanned last.
func (r Roster[E]) newRowScanner() (destinations []any, getRow func() entryRow[E]) {
	var row entryRow[E] // reused, since its address escapes
	var name string
	valueDestinations, getValues := r.mapping.newValueScanner()
	return append([]any{&row.position, &name}, valueDestinations...), func() entryRow[E] {
		row.entry = getValues()
		*r.mapping.getName(&row.entry) = domain.Name(name)
		r.mapping.setPosition(&row.entry, row.position)
		return row
	}
}

func (r Roster[E]) findByPosition(tx *transaction, id ListID, position int64) (entry E, found bool, err error) {
	rows := r.selectRange(id, position, position)
	err = r.scanRows(tx, func(row entryRow[E]) bool {
		entry, found = row.entry, true
		return false
	}, rows.fromClause, rows.args...)
	return entry, found, err
}

func (r Roster[E]) findByName(tx *transaction, id ListID, name domain.Name) (entryRow[E], bool, error) {
	scope := r.getNameScope(id)
	var rows []entryRow[E]
	err := r.scanRows(tx, func(row entryRow[E]) bool {
		rows = append(rows, row)
		return true
	}, scope.buildFromClause()+keyRangeCondition, scope.appendArgs(getKeyBounds(name)...)...)
	row, found := selectClosestSpelling(rows, name, func(row entryRow[E]) domain.Name { return r.getName(row.entry) })
	return row, found, err
}

func (r Roster[E]) getByName(tx *transaction, id ListID, name domain.Name) (entryRow[E], error) {
	row, found, err := r.findByName(tx, id, name)
	if err == nil && !found {
		err = r.newUnknownNameError(tx, id, name)
	}
	return row, err
}

func (r Roster[E]) newUnknownNameError(tx *transaction, id ListID, name domain.Name) error {
	list, err := r.getList(tx, id)
	if err != nil {
		return err
	}
	return domain.NewValidationError("%s %s has no %s named %s%s", r.schema.ListNoun, text.QuoteInput(list.Name),
		r.schema.EntryNoun, text.QuoteInput(name), r.getNameScope(id).suggestNames(tx, string(name)))
}

func (r Roster[E]) checkNameAvailable(tx *transaction, list List, name domain.Name) error {
	existingRow, found, err := r.findByName(tx, list.ID, name)
	if !found {
		return err
	}
	return domain.NewValidationError("%s is already in %s %s; names must differ",
		text.QuoteInput(r.getName(existingRow.entry)), r.schema.ListNoun, text.QuoteInput(list.Name))
}

func (r Roster[E]) validateUpdates(tx *transaction, id ListID, updatedRows domain.Rows[E]) error {
	if r.mapping.validateUpdates == nil {
		return nil
	}
	return r.mapping.validateUpdates(tx, id, updatedRows)
}

func (r Roster[E]) insertEntry(tx *transaction, id ListID, position int64, entry E) error {
	name := r.getName(entry)
	target := r.schema.entryTable + ` (` + r.schema.listIDColumn + `, sort_key, ` + r.schema.joinEntryColumns() + `)`
	return tx.insertRows(target, 1, func(args []any, _ int) []any {
		args = append(args, id, text.ComputeSortKey(string(name)), position, name, name.ComputeKey())
		return r.mapping.appendValues(args, entry)
	}, nil)
}

// updateRow saves row. Unless hasNewKey is true it keeps the stored name_key, which may have a collision suffix.
func (r Roster[E]) updateRow(tx *transaction, id ListID, row entryRow[E], hasNewKey bool) error {
	name := r.getName(row.entry)
	args := r.mapping.appendValues([]any{name, hasNewKey, name.ComputeKey(), text.ComputeSortKey(string(name))},
		row.entry)
	return tx.Exec(`UPDATE `+r.schema.entryTable+` SET name = ?, name_key = iif(?, ?, name_key), sort_key = ?, `+
		strings.Join(r.schema.getStoredColumns(), " = ?, ")+` = ?
		WHERE `+r.schema.listIDColumn+` = ? AND position = ?`, append(args, id, row.position)...)
}
