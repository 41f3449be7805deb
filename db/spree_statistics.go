package db

import (
	"context"

	"heist/domain"
	"heist/domain/spree"
)

// GetStatistics returns the breakdown of an existing player's ranked sprees. The number of rows that it reads is
// bounded, independently of the spree count.
func (r Sprees) GetStatistics(ctx context.Context, name domain.Name) (spree.Statistics, error) {
	return r.store.readValue(ctx, func(tx *transaction) (spree.Statistics, error) {
		player, err := getPlayer(tx, name)
		if err != nil {
			return spree.Statistics{}, err
		}
		buckets, err := tx.Select[spree.GradeBucket](`SELECT variant, min_grade AS mingrade, sprees AS spreecount,
			grade_sum AS gradesum, best_nights AS bestnightcount FROM spree_grade_totals`+playerCondition, player.Key)
		return spree.NewStatistics(buckets), err
	})
}

func addSpreeToStatistics(tx *transaction, player playerRow, run *SpreeRun) error {
	bucket := spree.NewGradeBucket(run.Code, spree.Review{Result: run.Result, Nights: run.Nights})
	return tx.Exec(`INSERT INTO spree_grade_totals (player_key, variant, min_grade, sprees, grade_sum, best_nights)
		VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET sprees = sprees + excluded.sprees,
			grade_sum = grade_sum + excluded.grade_sum, best_nights = best_nights + excluded.best_nights`,
		player.Key, bucket.Variant, bucket.MinGrade, bucket.SpreeCount, bucket.GradeSum, bucket.BestNightCount)
}

// FindFinishedSpree returns an existing player's ranked spree on code, or else their first finished spree on code.
func (r Sprees) FindFinishedSpree(ctx context.Context, name domain.Name, code spree.Code) (Spree, bool, error) {
	s, err := r.store.readValue(ctx, func(tx *transaction) (storedSpree, error) {
		player, err := getPlayer(tx, name)
		if err != nil {
			return storedSpree{}, err
		}
		return loadSpree(tx, `INDEXED BY sprees_by_player WHERE player_key = ? AND code = ? AND run_id IS NOT NULL
			ORDER BY ranked DESC, id LIMIT 1`, player.Key, code)
	})
	return s.Spree, err == nil, ignoreNoSpreeError(err)
}

// FindLatestCommonCode returns the code of the latest spree of either player that the other has finished too, or "" if
// there is none. Both players must exist.
func (r Sprees) FindLatestCommonCode(ctx context.Context, names [2]domain.Name) (spree.Code, error) {
	return r.store.readValue(ctx, func(tx *transaction) (_ spree.Code, err error) {
		var players [2]playerRow
		for i, name := range names {
			if players[i], err = getPlayer(tx, name); err != nil {
				return "", err
			}
		}
		// UNION ALL merges the two index scans, so the search stops at the first common code.
		const commonRunsQuery = `SELECT runs.id, code FROM runs CROSS JOIN sprees AS own ON run_id = runs.id
			WHERE runs.player_key = ? AND game = ? AND EXISTS (SELECT 1 FROM sprees INDEXED BY sprees_by_player
				WHERE player_key = ? AND code = own.code AND run_id IS NOT NULL)`
		row, _, err := tx.Find[struct {
			ID   RunID
			Code spree.Code
		}](commonRunsQuery+` UNION ALL `+commonRunsQuery+` ORDER BY 1 DESC LIMIT 1`,
			players[0].Key, spree.Game, players[1].Key, players[1].Key, spree.Game, players[0].Key)
		return row.Code, err
	})
}
