package db

import (
	"context"
	"heist/domain"
	"heist/domain/spree"
)

// Each condition has two parameters: a player's key, and a seed or a code.
const (
	isSeedHiddenCondition = `NOT EXISTS (SELECT 1 FROM revealed_seeds WHERE player_key = ?1 AND seed = ?2)`
	// isCodeHiddenCondition is true if the player has neither started the code nor had it revealed.
	isCodeHiddenCondition = `NOT EXISTS (SELECT 1 FROM sprees WHERE player_key = ?1 AND code = ?2)
		AND NOT EXISTS (SELECT 1 FROM revealed_codes WHERE player_key = ?1 AND code = ?2)`
)

// CanPlayRankedHeist reports whether the named player's next heist on seed would be ranked.
func (h Heists) CanPlayRankedHeist(ctx context.Context, name domain.Name, seed domain.Seed) (bool, error) {
	return h.store.querySelectedPlayer(ctx, name, isSeedHiddenCondition, seed)
}

// CanFinishRankedSpree reports whether the named player could still finish a ranked spree on code, started or not.
func (r Sprees) CanFinishRankedSpree(ctx context.Context, name domain.Name, code spree.Code) (bool, error) {
	return r.store.querySelectedPlayer(ctx, name, isCodeHiddenCondition+`
		OR EXISTS (SELECT 1 FROM sprees WHERE player_key = ?1 AND code = ?2 AND ranked AND run_id IS NULL)`, code)
}

// MarkSeedRevealed records seed as revealed to the named player, so that their later heists on it are practice runs.
func (h Heists) MarkSeedRevealed(ctx context.Context, name domain.Name, seed domain.Seed) error {
	return h.store.runWriteTransaction(ctx, func(tx *transaction) error {
		player, err := getSelectedPlayer(tx, name)
		if err != nil {
			return err
		}
		return insertRevealedSeed(tx, player, seed)
	})
}

// MarkCodeRevealed marks the named player's open spree and future sprees on code as practice.
func (r Sprees) MarkCodeRevealed(ctx context.Context, name domain.Name, code spree.Code) error {
	return r.store.runWriteTransaction(ctx, func(tx *transaction) error {
		player, err := getSelectedPlayer(tx, name)
		if err != nil {
			return err
		}
		err = tx.Exec(`INSERT OR IGNORE INTO revealed_codes (player_key, code) VALUES (?, ?)`, player.Key, code)
		if err != nil {
			return err
		}
		return tx.Exec(`UPDATE sprees SET ranked = false WHERE player_key = ? AND code = ? AND run_id IS NULL`,
			player.Key, code)
	})
}

func insertRevealedSeed(tx *transaction, player playerRow, seed domain.Seed) error {
	return tx.Exec(`INSERT OR IGNORE INTO revealed_seeds (player_key, seed) VALUES (?, ?)`, player.Key, seed)
}

// isSeedRevealed reports whether player has robbed the seed of target, or replayed a heist on it. It returns false if
// target.Practice is true, since a bank that the player specified has no seed.
func isSeedRevealed(tx *transaction, player playerRow, target Target) (bool, error) {
	isHidden, err := tx.Get[bool](`SELECT `+isSeedHiddenCondition, player.Key, target.Seed)
	return !isHidden && !target.Practice, err
}

func isNewSpreeRanked(tx *transaction, player playerRow, code spree.Code) (bool, error) {
	return tx.Get[bool](`SELECT `+isCodeHiddenCondition, player.Key, code)
}
