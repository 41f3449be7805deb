package db

import (
	"context"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
)

// Completions are the names that have a word beginning with a prefix, ignoring case and accents.
type Completions struct {
	Names   []domain.Name
	HasMore bool // other names may match
}

// Completion must not delay keyboard input, so each of its queries reads a limited number of rows.
const (
	maxIndexedRows = 1000
	maxScannedRows = 20_000
	// scannedRowsPerName shortens the scan when the caller's limit is small.
	scannedRowsPerName = 400
)

const secondWordExpression = `substr(name_key, instr(name_key, ' ') + 1)`

type nameRow struct{ Name domain.Name }

// completeName returns up to limit completions of prefix in the scope.
func (s nameScope) completeName(tx *transaction, prefix string, limit int) (Completions, error) {
	acceptRow := func(row nameRow) (domain.Name, bool) { return row.Name, true }
	return completeFilteredNames(tx, s, "name", prefix, limit, acceptRow)
}

// completeFilteredNames returns up to limit completions of prefix among the rows of scope for which acceptRow returns
// true. Indexes find first and second words in a scope of any size; later words are found only by a scan of at most
// maxScannedRows rows.
func completeFilteredNames[T any](
	tx *transaction, scope nameScope, columns, prefix string, limit int, acceptRow func(T) (domain.Name, bool),
) (completions Completions, err error) {
	prefixKey, upperBound := getPrefixBounds(prefix)
	runQuery := func(fromClause string, args ...any) {
		if err != nil || len(completions.Names) > limit {
			return
		}
		rowCount, previousCount := 0, len(completions.Names)
		err = tx.VisitRows(func(row T) bool {
			if name, isAccepted := acceptRow(row); isAccepted {
				completions.addNameIfMatching(name, prefixKey)
			}
			rowCount++
			isAtLimit := rowCount == maxIndexedRows || len(completions.Names) > limit
			completions.HasMore = completions.HasMore || isAtLimit
			return !isAtLimit
		}, `SELECT `+columns+fromClause, scope.appendArgs(args...)...)
		slices.SortFunc(completions.Names[previousCount:], text.CompareNames)
	}
	fromClause := scope.buildFromClause()
	runQuery(fromClause+` AND name_key BETWEEN ? AND ? ORDER BY name_key`, prefixKey, upperBound)
	if prefixKey != "" && scope.hasWordIndex {
		runQuery(fromClause+` AND instr(name_key, ' ') AND `+secondWordExpression+` BETWEEN ? AND ?`,
			prefixKey, upperBound)
	}
	if prefixKey != "" && !strings.Contains(prefixKey, " ") {
		escapedKey := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(prefixKey)
		runQuery(` FROM (SELECT *`+fromClause+` LIMIT ?) WHERE instr(name_key, ?) AND name_key GLOB ?`,
			min(maxScannedRows, limit*scannedRowsPerName), prefixKey, "*["+text.WordSeparators+"]"+escapedKey+"*")
	}
	completions.Names = completions.Names[:min(len(completions.Names), limit)]
	return completions, err
}

// completeRecentNames returns up to limit completions of prefix among the first maxIndexedRows names of query.
func completeRecentNames(ctx context.Context, s *Store, prefix string, limit int, query string) (Completions, error) {
	var completions Completions
	prefixKey := text.ComputeSearchPrefix(prefix)
	err := s.streamRows[nameRow](ctx, query+` LIMIT ?`, maxIndexedRows)(func(row nameRow) bool {
		completions.addNameIfMatching(row.Name, prefixKey)
		completions.HasMore = len(completions.Names) == limit
		return !completions.HasMore
	})
	return completions, err
}

// addNameIfMatching adds name if it is new and the search key of one of its words begins with prefixKey.
func (c *Completions) addNameIfMatching(name domain.Name, prefixKey string) {
	if text.HasWordPrefix(text.ComputeSearchKey(string(name)), prefixKey) && !slices.Contains(c.Names, name) {
		c.Names = append(c.Names, name)
	}
}
