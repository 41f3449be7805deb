package db

import (
	"slices"
	"strings"

	"heist/db/sqlite"
	"heist/domain"
	"heist/domain/text"
)

// Queries and migrations may call these functions. The schema must not, so that other programs can use the file.
func init() {
	sqlite.RegisterTextFunction("name_key", func(name string) string { return domain.Name(name).ComputeKey() })
	sqlite.RegisterTextFunction("sort_key", text.ComputeSortKey)
}

// A nameScope is a set of rows whose names are unique.
type nameScope struct {
	table, condition string
	args             []any // the arguments of condition
	hasWordIndex     bool  // whether table has an index on secondWordExpression
}

func (s nameScope) buildFromClause() string { return ` FROM ` + s.table + ` WHERE ` + s.condition }

func (s nameScope) appendArgs(args ...any) []any { return slices.Concat(s.args, args) }

// Names that had different keys when they were saved may have the same key in a later version. Both rows are kept, and
// keyCollisionSuffix, which no name can contain, is appended to the key of one.
const keyCollisionSuffix = "\x01"

// keyRangeCondition, with the arguments from getKeyBounds, selects a name's key with any number of collision suffixes.
const keyRangeCondition = ` AND name_key >= ? AND name_key < ?`

func getKeyBounds(name domain.Name) []any {
	key := name.ComputeKey()
	return []any{key, key + "\x02"}
}

// selectClosestSpelling returns the element of rows whose name best matches name. The keys of rows must collide.
func selectClosestSpelling[T any](rows []T, name domain.Name, getName func(T) domain.Name) (row T, found bool) {
	if len(rows) == 0 {
		return row, false
	}
	index := slices.IndexFunc(rows, func(row T) bool { return getName(row) == name })
	if index < 0 {
		index = slices.IndexFunc(rows, func(row T) bool {
			return strings.EqualFold(string(getName(row)), string(name))
		})
	}
	return rows[max(0, index)], true
}

// findUnusedKey returns the key of name, with as many collision suffixes as make it unique in the scope.
func (s nameScope) findUnusedKey(tx *transaction, name domain.Name) (string, error) {
	usedKeys, err := tx.Select[string](`SELECT name_key`+s.buildFromClause()+keyRangeCondition,
		s.appendArgs(getKeyBounds(name)...)...)
	key := name.ComputeKey()
	for slices.Contains(usedKeys, key) {
		key += keyCollisionSuffix
	}
	return key, err
}

// These constants limit the rows of each query in suggestNames, and the size of a scope that it scans for a preview.
const (
	maxSuggestionCandidates   = 1000
	maxPreviewSuggestionScope = 200
)

// suggestNames returns a hint with the names closest to input, among those that contain it or sort near it.
// This scans the scope, so in a preview it returns "" if the scope has more than maxPreviewSuggestionScope rows.
func (s nameScope) suggestNames(tx *transaction, input string) string {
	if tx.isPreview {
		_, isLarge, err := tx.Find[int](`SELECT 1`+s.buildFromClause()+` LIMIT 1 OFFSET ?`,
			s.appendArgs(maxPreviewSuggestionScope)...)
		if isLarge || err != nil {
			return ""
		}
	}
	var candidates []domain.Name
	for _, clause := range []string{
		`name_key >= ? ORDER BY name_key`, `name_key < ? ORDER BY name_key DESC`, `instr(name_key, ?)`,
	} {
		// The hint is part of an error message, so a failed query only shortens it.
		names, _ := tx.Select[domain.Name](`SELECT name`+s.buildFromClause()+` AND `+clause+` LIMIT ?`,
			s.appendArgs(text.ComputeSearchKey(input), maxSuggestionCandidates)...)
		candidates = append(candidates, names...)
	}
	slices.Sort(candidates)
	return text.FormatSuggestion(input, candidates)
}

// getPrefixBounds returns the range of the keys of names that begin with prefix, ignoring case and accents.
func getPrefixBounds(prefix string) (lowerBound, upperBound string) {
	lowerBound = text.ComputeSearchPrefix(prefix)
	return lowerBound, lowerBound + strings.Repeat("\U0010ffff", 2)
}

// hasOutdatedKeyCondition selects the rows whose name_key another version computed differently. The key of an ASCII
// name is the same in all versions.
const hasOutdatedKeyCondition = `length(name) <> octet_length(name) AND rtrim(name_key, char(1)) <> name_key(name)`

// rebuildKeys recomputes every name_key and sort_key, and records text.FoldVersion.
func rebuildKeys(tx *transaction) error {
	if err := rebuildPlayerKeys(tx); err != nil {
		return err
	}
	for _, schema := range listSchemas {
		if err := schema.rebuildKeys(tx); err != nil {
			return err
		}
	}
	return tx.Exec(`UPDATE choices SET fold_version = ?`, text.FoldVersion)
}

func (s *listSchema) rebuildKeys(tx *transaction) error {
	// The temporary index makes keys collide among a step's undo rows as they will when the rows are restored.
	err := tx.ExecInterruptible(`UPDATE ` + s.entryTable + ` SET sort_key = sort_key(name)
		WHERE sort_key <> sort_key(name);
		CREATE UNIQUE INDEX undo_rows_by_name ON ` + s.getUndoTable() + ` (step_id, undone, name_key)`)
	if err != nil {
		return err
	}
	for _, scope := range []nameScope{
		{table: s.listTable, condition: "NOT deleted"},
		{table: s.entryTable, condition: "true"},
		{table: s.getUndoTable(), condition: "true"},
	} {
		if err := scope.rebuildNameKeys(tx); err != nil {
			return err
		}
	}
	return tx.ExecInterruptible(`DROP INDEX undo_rows_by_name`)
}

// rebuildNameKeys updates the outdated keys and keeps their collision suffixes. A row whose new key violates a unique
// index is skipped, and retried with one more suffix.
func (s nameScope) rebuildNameKeys(tx *transaction) error {
	condition := s.condition + ` AND ` + hasOutdatedKeyCondition
	for suffix := ""; ; suffix += keyCollisionSuffix {
		isOutdated, err := tx.HasRows(`FROM ` + s.table + ` WHERE ` + condition)
		if err != nil || !isOutdated {
			return err
		}
		err = tx.ExecInterruptible(`UPDATE OR IGNORE `+s.table+`
			SET name_key = name_key(name) || substr(name_key, length(rtrim(name_key, char(1))) + 1) || ?
			WHERE `+condition, suffix)
		if err != nil {
			return err
		}
	}
}

func rebuildPlayerKeys(tx *transaction) error {
	players, err := tx.Select[playerRow](`SELECT name, name_key AS "key" FROM players WHERE ` + hasOutdatedKeyCondition)
	if err != nil {
		return err
	}
	for _, player := range players {
		key, err := playerScope.findUnusedKey(tx, player.Name)
		if err != nil {
			return err
		}
		if err := updatePlayerKey(tx, player.Key, key); err != nil {
			return err
		}
	}
	return updateLeaderboardSortKeys(tx, "true")
}

// updateLeaderboardSortKeys recomputes the sort keys that order ties, for the players who satisfy condition.
func updateLeaderboardSortKeys(tx *transaction, condition string, args ...any) error {
	for _, table := range []string{"hunt_scores", "spree_scores", "sprees"} {
		query := `UPDATE ` + table + ` SET sort_key = sort_key(name) FROM players WHERE name_key = player_key AND `
		if err := tx.Exec(query+condition, args...); err != nil {
			return err
		}
	}
	return nil
}

// updatePlayerKey changes a player's primary key, every reference to it, and their stored sort key.
func updatePlayerKey(tx *transaction, oldKey, newKey string) error {
	if err := updateReferences(tx, "players", oldKey, newKey); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE players SET name_key = ? WHERE name_key = ?`, newKey, oldKey); err != nil {
		return err
	}
	return updateLeaderboardSortKeys(tx, `name_key = ?`, newKey)
}
