//go:build linux

package e2e

import (
	"strings"
	"testing"
)

// The tables are read from the schema, so a new table fails this test until the script inserts a player row into it.
func TestPlayerRenameAndDeleteCoverEveryTable(t *testing.T) {
	t.Parallel()
	env := newTestEnv(t)
	env.runScript(`player Bo
spree new first
spree end --yes
player Zoë
replay 1
recon --seed 4
heist --solo
hunt --player Zoë --color red --quiet
spree new second
spree end --yes
spree new third
spree plan 2 wait`)
	tables := strings.Fields(env.querySQL(`SELECT group_concat(s.name, ' ')
		FROM sqlite_schema AS s, pragma_table_info(s.name) AS c WHERE s.type = 'table' AND c.name = 'player_key'`))
	if len(tables) == 0 {
		t.Fatal("no table has a player_key column")
	}
	assertRowsExist := func(key string, expected bool) {
		t.Helper()
		for _, table := range tables {
			actual := env.querySQL(`SELECT 1 FROM `+table+` WHERE player_key = `+key) != ""
			if actual != expected {
				t.Errorf("table %s has rows for key %s: actual %t, expected %t", table, key, actual, expected)
			}
		}
		env.assertIntegrity()
	}
	const accentedKey = `'zoe' || char(2) || 'zoë'`
	assertRowsExist(accentedKey, true)

	env.runScript("player rename Zoe")
	assertRowsExist(accentedKey, false)
	assertRowsExist(`'zoe'`, true)

	env.runScript("player delete Zoe --yes")
	assertRowsExist(`'zoe'`, false)
	if actual := env.querySQL(`SELECT group_concat(code) FROM sprees`); actual != "first" {
		t.Errorf("the remaining sprees are %q, expected only the other player's", actual)
	}
}
