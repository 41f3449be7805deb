package db

import "fmt"

// A foreignKey is a column that references another table's primary key. Foreign keys are read from the schema, so that
// renaming or deleting a player covers a new game's tables without a hard-coded list.
type foreignKey struct{ Table, Column string }

func listForeignKeys(tx *transaction, table string) ([]foreignKey, error) {
	return tx.Select[foreignKey](`SELECT s.name AS "table", f."from" AS "column"
		FROM sqlite_schema s, pragma_foreign_key_list(s.name) f WHERE s.type = 'table' AND f."table" = ?`, table)
}

// updateReferences changes each foreign key to table from oldKey to newKey. The caller must update the row itself.
func updateReferences(tx *transaction, table string, oldKey, newKey any) error {
	foreignKeys, err := listForeignKeys(tx, table)
	if err != nil {
		return err
	}
	if err := tx.ExecInterruptible(`PRAGMA defer_foreign_keys = true`); err != nil {
		return err
	}
	for _, reference := range foreignKeys {
		column := quoteIdentifier(reference.Column)
		query := fmt.Sprintf(`UPDATE %s SET %[2]s = ? WHERE %[2]s = ?`, quoteIdentifier(reference.Table), column)
		if err := tx.ExecInterruptible(query, newKey, oldKey); err != nil {
			return err
		}
	}
	return nil
}

// deleteWithDependents deletes the rows of table that satisfy condition, after the rows that reference them. arg is
// condition's one parameter.
func deleteWithDependents(tx *transaction, table, condition string, arg any) error {
	foreignKeys, err := listForeignKeys(tx, table)
	if err != nil {
		return err
	}
	fromClause := ` FROM ` + quoteIdentifier(table) + ` WHERE ` + condition
	for _, reference := range foreignKeys {
		keyColumn, err := tx.Get[string](`SELECT name FROM pragma_table_info(?) WHERE pk = 1`, table)
		if err != nil {
			return err
		}
		isDependent := fmt.Sprintf(`%s IN (SELECT %s%s)`,
			quoteIdentifier(reference.Column), quoteIdentifier(keyColumn), fromClause)
		if err := deleteWithDependents(tx, reference.Table, isDependent, arg); err != nil {
			return err
		}
	}
	return tx.ExecInterruptible(`DELETE`+fromClause, arg)
}
