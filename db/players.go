package db

import (
	"context"
	"errors"

	"heist/domain"
	"heist/domain/text"
)

// Players stores the names that runs are credited to, each in its original spelling.
type Players struct{ store *Store }

// DefaultPlayer is the selected player of a new database.
const DefaultPlayer domain.Name = "You"

// ErrPlayerDeleted means that another process deleted or renamed the selected player.
var ErrPlayerDeleted = errors.New("the player in use was deleted or renamed by another process")

var playerScope = nameScope{table: "players", condition: "true"}

// A Selection is the team, rolodex and player that commands act on.
type Selection struct {
	Team, Rolodex ListID
	Player        domain.Name
}

// LoadSelection returns the selection that was saved last, by any process.
func (s *Store) LoadSelection(ctx context.Context) (Selection, error) {
	return s.readValue(ctx, func(tx *transaction) (Selection, error) {
		row, err := tx.Get[struct {
			Selection
			TeamName, RolodexName domain.Name
		}](`SELECT team_id AS team, rolodex_id AS rolodex, players.name AS player,
				teams.name AS teamname, rolodexes.name AS rolodexname
			FROM choices JOIN players ON players.name_key = player_key
			JOIN teams ON teams.id = team_id JOIN rolodexes ON rolodexes.id = rolodex_id`)
		s.contents.recordListName(s.Teams.schema, List{ID: row.Team, Name: row.TeamName})
		s.contents.recordListName(s.Rolodexes.schema, List{ID: row.Rolodex, Name: row.RolodexName})
		return row.Selection, err
	})
}

// A Player is a player's name and run count.
type Player struct {
	Name     domain.Name `json:"name"`
	RunCount int64       `json:"runs"`
}

const playerQuery = `SELECT name, (SELECT count(*) FROM runs WHERE runs.player_key = players.player_key) AS runcount
	FROM (SELECT name, name_key AS player_key FROM players) AS players`

// List returns the players in name order.
func (p Players) List(ctx context.Context) domain.Rows[Player] {
	return p.store.streamRows[Player](ctx, playerQuery+` ORDER BY sort_key(name), player_key`)
}

// ResolveName returns the stored spelling of name, or a validation error if there is no such player.
func (p Players) ResolveName(ctx context.Context, name domain.Name) (domain.Name, error) {
	player, err := p.store.readValue(ctx, func(tx *transaction) (playerRow, error) { return getPlayer(tx, name) })
	return player.Name, err
}

// Get returns the player with name, or a validation error if there is none.
func (p Players) Get(ctx context.Context, name domain.Name) (Player, error) {
	return p.store.loadPlayerRow[Player](ctx, name, playerQuery)
}

// Complete returns up to limit players with a word that begins with prefix.
func (p Players) Complete(ctx context.Context, prefix string, limit int) (Completions, error) {
	return p.store.readValue(ctx, func(tx *transaction) (Completions, error) {
		return playerScope.completeName(tx, prefix, limit)
	})
}

// Select creates the player if necessary, saves them as selected, and returns the stored spelling of name.
func (p Players) Select(ctx context.Context, name domain.Name) (domain.Name, error) {
	return p.store.writeValue(ctx, func(tx *transaction) (domain.Name, error) {
		player, err := findOrCreatePlayer(tx, name)
		if err != nil {
			return "", err
		}
		return player.Name, tx.Exec(`UPDATE choices SET player_key = ?1 WHERE player_key <> ?1`, player.Key)
	})
}

// Rename changes the selected player's name from oldName to newName, and retains their runs and scores.
func (p Players) Rename(ctx context.Context, oldName, newName domain.Name) error {
	return p.store.runWriteTransaction(ctx, func(tx *transaction) error {
		player, err := getSelectedPlayer(tx, oldName)
		if err != nil {
			return err
		}
		existingPlayer, nameExists, err := findPlayer(tx, newName)
		if err != nil {
			return err
		}
		if nameExists && existingPlayer != player {
			return domain.NewValidationError("there is already a player named %s",
				text.QuoteInput(existingPlayer.Name))
		}
		if err := tx.Exec(`UPDATE players SET name = ? WHERE name_key = ?`, newName, player.Key); err != nil {
			return err
		}
		if nameExists { // a new spelling of the same name keeps its key
			return updateLeaderboardSortKeys(tx, `name_key = ?`, player.Key)
		}
		return updatePlayerKey(tx, player.Key, newName.ComputeKey())
	})
}

// Delete removes a player with their runs and scores. It fails with ErrConflict if the stored player differs from
// expected. If the saved selection was that player, it becomes DefaultPlayer.
func (p Players) Delete(ctx context.Context, expected Player) error {
	return p.store.runWriteTransaction(ctx, func(tx *transaction) error {
		player, _, err := findPlayer(tx, expected.Name)
		if err != nil {
			return err
		}
		actual, _, err := tx.Find[Player](playerQuery+playerCondition, player.Key)
		if err != nil {
			return err
		}
		if actual != expected {
			return newConflictError("player", expected.Name)
		}
		// The row of choices must not be deleted as a dependent, so it temporarily references no player.
		const replaceSelectionSQL = `UPDATE choices SET player_key = ? WHERE player_key = ?`
		err = tx.ExecInterruptible(`PRAGMA defer_foreign_keys = true;
			UPDATE choices SET last_run_id = max(last_run_id, (SELECT coalesce(max(id), 0) FROM runs))`)
		if err != nil {
			return err
		}
		if err := tx.Exec(replaceSelectionSQL, keyCollisionSuffix, player.Key); err != nil {
			return err
		}
		if err := deleteWithDependents(tx, playerScope.table, `name_key = ?`, player.Key); err != nil {
			return err
		}
		defaultPlayer, err := findOrCreatePlayer(tx, DefaultPlayer)
		if err != nil {
			return err
		}
		return tx.Exec(replaceSelectionSQL, defaultPlayer.Key, keyCollisionSuffix)
	})
}

// A playerRow is a player's name and primary key.
type playerRow struct {
	Name domain.Name
	Key  string
}

func findPlayer(tx *transaction, name domain.Name) (playerRow, bool, error) {
	query := `SELECT name, name_key AS "key"` + playerScope.buildFromClause() + keyRangeCondition
	rows, err := tx.Select[playerRow](query, getKeyBounds(name)...)
	row, found := selectClosestSpelling(rows, name, func(p playerRow) domain.Name { return p.Name })
	return row, found, err
}

func getPlayer(tx *transaction, name domain.Name) (playerRow, error) {
	player, found, err := findPlayer(tx, name)
	if err == nil && !found {
		err = domain.NewValidationError("there is no player named %s%s", text.QuoteInput(name),
			playerScope.suggestNames(tx, string(name)))
	}
	return player, err
}

// getSelectedPlayer returns the player with name, or ErrPlayerDeleted if there is none.
func getSelectedPlayer(tx *transaction, name domain.Name) (playerRow, error) {
	player, found, err := findPlayer(tx, name)
	if err == nil && !found {
		err = ErrPlayerDeleted
	}
	return player, err
}

func findOrCreatePlayer(tx *transaction, name domain.Name) (playerRow, error) {
	if player, found, err := findPlayer(tx, name); found || err != nil {
		return player, err
	}
	player := playerRow{name, name.ComputeKey()}
	return player, tx.Exec(`INSERT INTO players (name_key, name) VALUES (?, ?)`, player.Key, name)
}

// querySelectedPlayer returns the result of condition, an SQL expression whose parameters are the key of the selected
// player with name, and then args.
func (s *Store) querySelectedPlayer(
	ctx context.Context, name domain.Name, condition string, args ...any,
) (bool, error) {
	return s.readValue(ctx, func(tx *transaction) (bool, error) {
		player, err := getSelectedPlayer(tx, name)
		if err != nil {
			return false, err
		}
		return tx.Get[bool](`SELECT `+condition, append([]any{player.Key}, args...)...)
	})
}

// loadPlayerRow returns the row of query for the existing player with name, or the zero T if query has none. query must
// have a player_key column and no WHERE clause.
func (s *Store) loadPlayerRow[T any](ctx context.Context, name domain.Name, query string, args ...any) (T, error) {
	return s.readValue(ctx, func(tx *transaction) (row T, err error) {
		player, err := getPlayer(tx, name)
		if err == nil {
			row, _, err = tx.Find[T](query+playerCondition, append(args, player.Key)...)
		}
		return row, err
	})
}

const playerCondition = ` WHERE player_key = ?`
