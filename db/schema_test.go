package db

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"heist/domain/crew"
	"heist/migrations"
)

func TestConnectionHasRequiredSettings(t *testing.T) {
	s := openNewStore(t)
	for pragma, expected := range map[string]string{
		"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "busy_timeout": "20",
		"fullfsync": "1", "secure_delete": "1", "user_version": "3",
	} {
		if actual := queryColumn[string](s, "PRAGMA "+pragma)[0]; actual != expected {
			t.Errorf("%s = %s, expected %s", pragma, actual, expected)
		}
	}
	tables := queryColumn[string](s, `SELECT name FROM pragma_table_list WHERE NOT strict AND name NOT LIKE 'sqlite%'`)
	if len(tables) > 0 {
		t.Errorf("tables %v are not STRICT, expected all to be", tables)
	}
	if s.runReadTransaction(ctx, func(tx *transaction) error { return tx.Exec(`SELECT "no such column"`) }) == nil {
		t.Error("a double-quoted unknown column was parsed as a string, expected an error")
	}
}

func TestPathWithURICharactersOpensNamedFile(t *testing.T) {
	directory := t.TempDir()
	for _, name := range []string{"a?b.db", "a#b.db", "a%41.db", "a b é.db"} {
		path := filepath.Join(directory, name)
		if err := openStoreWithoutCleanup(path).Close(); err != nil || requireValue(os.Stat(path)).Size() == 0 {
			t.Errorf("%s: actual error %v or an empty file, expected a non-empty database file", name, err)
		}
	}
	if files := requireValue(os.ReadDir(directory)); len(files) != 4 {
		t.Errorf("the directory contains %v, expected 4 files", files)
	}
}

func TestReleasedMigrationsMatchPinnedDigests(t *testing.T) {
	scripts := migrations.ListScripts()
	for i, expected := range []string{
		"f0ca051b758d0eebc1cac47cae76745983cb1b59b1a4ba8c063d867efbdb78d6",
		"af63885f1632cd6b909e7e70266e0b43b573421d022dd80dc054b340c9a64c82",
		"7486f62613077621f2bb64555d969770817d3052afec536f975805c103e54b04",
	} {
		if actual := fmt.Sprintf("%x", sha256.Sum256([]byte(scripts[i]))); actual != expected {
			t.Errorf("migration %d has digest %s, expected %s; add a new migration instead", i+1, actual, expected)
		}
	}
}

func TestStarterRolodexIsBalancedAndExceedsCutLimit(t *testing.T) {
	s := openNewStore(t)
	list := requireValue(s.Rolodexes.Get(ctx, defaultListID))
	operatives := loadEntries(s.Rolodexes.Roster, defaultListID)
	specialtyCounts := map[crew.Specialty]int{}
	for _, operative := range operatives {
		specialtyCounts[operative.Specialty]++
	}
	isBalanced := slices.Equal(slices.Collect(maps.Values(specialtyCounts)), []int{2, 2, 2})
	if list.Size != 6 || !isBalanced || crew.Crew(operatives).SumCuts() <= 100 {
		t.Errorf("actual %+v with %v, expected 2 operatives per specialty and a cut sum above 100", list, operatives)
	}
}

// createFormat1Database returns the path of a database in format 1 on which statements were run.
func createFormat1Database(t *testing.T, statements string) string {
	path := filepath.Join(t.TempDir(), "heist.db")
	database := requireValue(sql.Open("sqlite", path))
	defer database.Close()
	requireValue(database.Exec(fmt.Sprintf("BEGIN; %s; %s; PRAGMA application_id = %d; PRAGMA user_version = 1; "+
		"COMMIT", migrations.ListScripts()[0], statements, applicationID)))
	return path
}
