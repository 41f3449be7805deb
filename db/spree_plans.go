package db

import (
	"cmp"
	"context"
	"maps"

	"heist/domain/spree"
)

// PlanMove saves move as the plan for night, and returns the updated spree. It fails with ErrConflict unless the spree
// is still at the position of displayedSpree.
func (r Sprees) PlanMove(ctx context.Context, displayedSpree Spree, night int, move spree.Move) (Spree, error) {
	return r.updateSpree(ctx, displayedSpree, func(tx *transaction, s *storedSpree) error {
		if err := s.Week.ValidatePlannedMove(s.Position, night, move); err != nil {
			return err
		}
		s.Plan[night] = move
		return tx.Exec(`REPLACE INTO spree_plans (spree_id, night, target, crew) VALUES (?, ?, ?, ?)`,
			s.ID, night, move.Target, move.Crew)
	})
}

// ClearPlan removes the planned move of night, or of every night if night is 0, and returns the updated spree. It fails
// with ErrConflict unless the spree is still at the position of displayedSpree.
func (r Sprees) ClearPlan(ctx context.Context, displayedSpree Spree, night int) (Spree, error) {
	return r.updateSpree(ctx, displayedSpree, func(tx *transaction, s *storedSpree) error {
		return deletePlannedMoves(tx, s.Spree, night, cmp.Or(night, spree.NightCount))
	})
}

// deletePlannedMoves removes the nights from firstNight to lastNight from openSpree.Plan and from the database.
func deletePlannedMoves(tx *transaction, openSpree Spree, firstNight, lastNight int) error {
	maps.DeleteFunc(openSpree.Plan, func(night int, _ spree.Move) bool {
		return firstNight <= night && night <= lastNight
	})
	return tx.Exec(`DELETE FROM spree_plans WHERE spree_id = ? AND night BETWEEN ? AND ?`,
		openSpree.ID, firstNight, lastNight)
}

type plannedMoveRow struct {
	Night int
	spree.Move
}

// loadPlan returns the plan of the spree with id. The result is never nil.
func loadPlan(tx *transaction, id SpreeID) (spree.Plan, error) {
	rows, err := tx.Select[plannedMoveRow](`SELECT night, target, crew FROM spree_plans WHERE spree_id = ?`, id)
	plan := spree.Plan{}
	for _, row := range rows {
		plan[row.Night] = row.Move
	}
	return plan, err
}
