package db

import (
	"heist/db/sqlite"
	"heist/domain/text"
	"heist/migrations"
)

// applicationID identifies heist's databases. It is "HEST" in ASCII.
const applicationID = 0x48455354

func newSchema() sqlite.Schema {
	scripts := migrations.ListScripts()
	// The second migration scans crew_runs once for each rolodex. A released script must not change, so the index
	// is added here.
	scripts[1] = `CREATE INDEX crew_runs_by_rolodex ON crew_runs (rolodex);` + scripts[1] +
		`DROP INDEX crew_runs_by_rolodex;`
	return sqlite.Schema{
		ApplicationID: applicationID,
		Migrations:    scripts,
		IsDataCurrent: areNameKeysCurrent,
		UpdateData:    updateDerivedData,
	}
}

// areNameKeysCurrent reports whether the name_key columns were computed by this program's version of text.Fold.
func areNameKeysCurrent(tx *sqlite.Tx) (bool, error) {
	return tx.Get[bool](`SELECT fold_version = ? FROM choices`, text.FoldVersion)
}

// updateDerivedData recomputes the columns whose rules are written in Go, and so cannot be part of a migration.
func updateDerivedData(sqliteTx *sqlite.Tx) error {
	tx := &transaction{Tx: sqliteTx}
	if err := rebuildKeys(tx); err != nil {
		return err
	}
	return rebuildDailyTotals(tx)
}
