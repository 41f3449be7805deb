// Package migrations embeds the database's schema, one numbered file for each
// format. A released file is never edited: a change is a new file.
package migrations

import _ "embed"

// Each script is embedded as a string, which start-up does not have to copy.
var (
	//go:embed 001_initial.sql
	format1 string
	//go:embed 002_sprees_and_undo.sql
	format2 string
	//go:embed 003_variants_and_search.sql
	format3 string
)

// ListScripts returns the migrations in order. Script i converts a database from format i to format i+1.
func ListScripts() []string { return []string{format1, format2, format3} }
