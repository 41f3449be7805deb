package db

import (
	"context"

	"heist/db/sqlite"
)

// CommandHistory stores the lines entered at the shell's prompt.
type CommandHistory struct{ store *Store }

// MaxHistoryLines is the number of lines that are retained.
const MaxHistoryLines = 1000

// Load returns the retained lines, oldest first.
func (c CommandHistory) Load(ctx context.Context) ([]string, error) {
	return c.store.readValue(ctx, func(tx *transaction) ([]string, error) {
		return tx.Select[string](`SELECT line FROM command_history ORDER BY id`)
	})
}

// Append saves lines, and deletes all but the newest MaxHistoryLines. It fails immediately if the database is locked,
// so that it never delays the prompt. It uses no previously read id, so it needs no check for a replaced file.
func (c CommandHistory) Append(ctx context.Context, lines []string) error {
	return c.store.database.UpdateWithTimeout(ctx, 0, func(tx *sqlite.Tx) error {
		for _, line := range lines {
			if err := tx.Exec(`INSERT INTO command_history (line) VALUES (?)`, line); err != nil {
				return err
			}
		}
		return tx.Exec(`DELETE FROM command_history WHERE id <= (SELECT max(id) FROM command_history) - ?`,
			MaxHistoryLines)
	})
}
