package db

import (
	"context"
	"fmt"

	"heist/db/sqlite"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
)

// SearchOptions filter and sort a list's entries. The zero value selects them all, in the order of insertion.
type SearchOptions struct {
	NameSubstring string // matched ignoring case and accents
	MinSkill      int64
	Specialty     crew.Specialty // Specialty and MaxCut apply only to operatives
	MaxCut        *crew.Cut

	SortBy  string // the JSON key of an entry's field; ties are in the order of insertion
	Reverse bool
	Limit   int // 0 for no limit
}

// sortColumns maps each SortBy to its column. A unary + stops SQLite from using an index that is slower than a scan.
var sortColumns = map[string]string{
	"": "position", "index": "position", "name": "sort_key",
	"skill": "skill", "courage": "courage_thousandths", "specialty": "+specialty", "cut": "cut",
}

// HasFilter reports whether the options have a condition other than Limit.
func (o SearchOptions) HasFilter() bool {
	conditions, _ := o.buildConditions()
	return conditions != ""
}

func (o SearchOptions) buildConditions() (conditions string, args []any) {
	addCondition := func(isEnabled bool, condition string, arg any) {
		if isEnabled {
			conditions, args = conditions+" AND "+condition, append(args, arg)
		}
	}
	addCondition(o.NameSubstring != "", `instr(name_key, ?)`, text.ComputeSearchKey(o.NameSubstring))
	addCondition(o.MinSkill > 0, `+skill >= ?`, o.MinSkill)
	addCondition(o.Specialty != "", `+specialty = ?`, o.Specialty)
	addCondition(o.MaxCut != nil, `+cut <= ?`, o.MaxCut)
	return conditions, args
}

func (o SearchOptions) buildOrderClause() (string, error) {
	column, found := sortColumns[o.SortBy]
	if !found {
		return "", fmt.Errorf("SortBy %q is not a sortable field", o.SortBy)
	}
	if column == "sort_key" && o.NameSubstring != "" { // the index lacks name_key, so sorting the matches is faster
		column = "+sort_key"
	}
	direction := " ASC"
	if o.Reverse {
		direction = " DESC"
	}
	if column == "position" {
		return ` ORDER BY position` + direction, nil
	}
	return ` ORDER BY ` + column + direction + `, position` + direction, nil
}

// Search returns the entries of list id that match options. The visit callback must not use the store.
func (r Roster[E]) Search(ctx context.Context, id ListID, options SearchOptions) domain.Rows[E] {
	return withPrefetch(func(visit func(E) bool) error {
		orderClause, err := options.buildOrderClause()
		if err != nil {
			return err
		}
		scope := r.getNameScope(id)
		conditions, args := options.buildConditions()
		fromClause, args := scope.buildFromClause()+conditions+orderClause, scope.appendArgs(args...)
		if options.Limit > 0 {
			fromClause, args = fromClause+` LIMIT ?`, append(args, options.Limit)
		}
		if sqlite.IsReadOnlyContext(ctx) { // the driver can interrupt a query only until its first row
			fromClause = ` FROM (WITH matches AS MATERIALIZED (SELECT *` + fromClause + `) SELECT * FROM matches)` +
				orderClause
		}
		return r.store.runReadTransaction(ctx, func(tx *transaction) error {
			return r.scanRows(tx, func(row entryRow[E]) bool { return visit(row.entry) }, fromClause, args...)
		})
	})
}

// CountMatches returns the number of entries of list id that match options, ignoring options.Limit.
func (r Roster[E]) CountMatches(ctx context.Context, id ListID, options SearchOptions) (int64, error) {
	return r.store.readValue(ctx, func(tx *transaction) (int64, error) {
		conditions, args := options.buildConditions()
		if conditions == "" {
			list, err := r.getList(tx, id)
			return list.Size, err
		}
		scope := r.getNameScope(id)
		return tx.Get[int64](`SELECT count(*)`+scope.buildFromClause()+conditions, scope.appendArgs(args...)...)
	})
}
