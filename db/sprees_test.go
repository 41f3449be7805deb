package db

import (
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/spree"
)

// drawLegalMove draws a random move, and returns a wait if that move is illegal in s.
func drawLegalMove(t *rapid.T, s Spree) spree.Move {
	move := spree.Move{
		Target: rapid.SampledFrom([]spree.Label{spree.TargetA, spree.TargetB}).Draw(t, "target"),
		Crew:   spree.Set(rapid.IntRange(0, 1<<spree.OperativeCount-1).Draw(t, "crew")) &^ s.Position.Resting,
	}
	if s.Week.ValidateMove(s.Position, move) != nil {
		return spree.Move{}
	}
	return move
}

func TestSpreeRoundTripsThroughStorage(t *testing.T) {
	s := openNewStore(t)
	execSQL(s, `PRAGMA synchronous = off`)
	deal := spree.NewDeal("read-back")
	solver := spree.NewSolver(deal.Week)
	rapid.Check(t, func(t *rapid.T) {
		playedSpree := requireValue(s.Sprees.StartSpree(ctx, DefaultPlayer, deal, fixedTime))
		for range spree.NightCount {
			night := rapid.IntRange(playedSpree.Position.Night, spree.NightCount).Draw(t, "planned night")
			playedSpree = requireValue(s.Sprees.PlanMove(ctx, playedSpree, night, drawLegalMove(t, playedSpree)))
			if rapid.Bool().Draw(t, "clears") {
				night = rapid.IntRange(0, spree.NightCount).Draw(t, "cleared night")
				playedSpree = requireValue(s.Sprees.ClearPlan(ctx, playedSpree, night))
			}
			savedSpree := requireValue(s.Sprees.GetOpenSpree(ctx, DefaultPlayer))
			if !reflect.DeepEqual(savedSpree, playedSpree) {
				t.Fatalf("GetOpenSpree = %+v\nexpected %+v", savedSpree, playedSpree)
			}
			previousSpree, move := playedSpree, []spree.Move{drawLegalMove(t, playedSpree)}
			playedSpree = requireValue(s.Sprees.PlayMoves(ctx, previousSpree, move, solver, fixedTime))
			if _, err := s.Sprees.PlayMoves(ctx, previousSpree, move, solver, fixedTime); !errors.Is(err, ErrConflict) {
				t.Fatalf("replaying a night: error %v, expected ErrConflict", err)
			}
		}
		if len(playedSpree.Plan) > 0 {
			t.Fatalf("the finished spree's plan is %v, expected an empty plan", playedSpree.Plan)
		}
		run := playedSpree.Run
		savedSpree := requireValue(s.Sprees.Get(ctx, run.RunHeader))
		if !reflect.DeepEqual(savedSpree, playedSpree) || run.Kept != run.Par-run.Cost+run.Luck ||
			run.Kept != savedSpree.Kept {
			t.Fatalf("the stored run is %+v\nexpected %+v, with Kept = Par - Cost + Luck", savedSpree.Run, run)
		}
	})
}

// addWaitOnlySpree saves a finished spree of seven waits, without running the solver.
func addWaitOnlySpree(s *Store, player domain.Name, code spree.Code) SpreeSummary {
	share := spree.Share{Player: player, Code: code, Moves: make([]spree.Move, spree.NightCount)}
	sharedSpree := SharedSpree{Share: share, Deal: spree.NewDeal(code)}
	_, sharedSpree.Turns = requireValues(sharedSpree.Deal.PlayMoves(sharedSpree.Moves))
	for _, turn := range sharedSpree.Turns {
		sharedSpree.Review.Nights = append(sharedSpree.Review.Nights, spree.NightReview{Night: turn.Night})
	}
	summary, _ := requireValues(s.Sprees.AddSharedSpree(ctx, player, sharedSpree, fixedTime))
	return summary
}

func TestDeletedPlayerRunIDsAreNotReused(t *testing.T) {
	s := openNewStore(t)
	deletedRunID := addWaitOnlySpree(s, "Ada", "one").ID
	requireValue(s.Sprees.StartSpree(ctx, "Ada", spree.NewDeal("open"), fixedTime))
	requireValue(0, s.Players.Delete(ctx, requireValue(s.Players.Get(ctx, "Ada"))))
	nextRunID := addWaitOnlySpree(s, "Bo", "one").ID
	nightCount := queryColumn[int](s, `SELECT count(*) FROM spree_nights`)[0]
	if nextRunID != deletedRunID+1 || nightCount != spree.NightCount {
		t.Errorf("run ID %d, %d nights; expected %d, %d", nextRunID, nightCount, deletedRunID+1, spree.NightCount)
	}
}
