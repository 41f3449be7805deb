package db

import (
	"database/sql"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/hunt"
)

func TestStandingsMatchRuns(t *testing.T) {
	s := openNewStore(t)
	rapid.Check(t, func(t *rapid.T) {
		player, seed := nameGenerator.Draw(t, "player"), domain.Seed(rapid.Int64Range(0, 1e6).Draw(t, "seed"))
		switch rapid.IntRange(0, 9).Draw(t, "action") {
		case 0:
			if storedPlayer, err := s.Players.Get(ctx, player); err == nil {
				requireValue(0, s.Players.Delete(ctx, storedPlayer))
			}
		case 1:
			if err := s.Players.Rename(ctx, requireValue(s.Players.Select(ctx, player)),
				nameGenerator.Draw(t, "new name")); err != nil && !domain.IsValidationError(err) {
				t.Fatal(err)
			}
		case 2, 3, 4, 5:
			positions := rapid.SampledFrom([][]int64{{1, 3, 5}, {2, 4, 6}, {1, 2, 3, 5, 6}}).Draw(t, "crew")
			job := requireValue(pickOperatives(s, openJob(s, defaultListID, seed), positions...))
			requireValue(s.Jobs.RunHeist(ctx, job, requireValue(s.Players.Select(ctx, player)), fixedTime))
		default:
			favoriteColor := rapid.SampledFrom(hunt.Colors[:3]).Draw(t, "color")
			saveHunt(s, player, favoriteColor,
				hunt.Course{{Color: favoriteColor, Value: hunt.Points(seed%7 - 4), Place: "A park"}})
		}
		var creditedCount int64
		for _, row := range requireValue(s.Heists.ListStandings(ctx, NoLimit).CollectAll()) {
			assertHeistStanding(t, s, row)
			creditedCount += row.AttemptCount
		}
		for _, row := range requireValue(s.Hunts.ListStandings(ctx, NoLimit).CollectAll()) {
			assertHuntStanding(t, s, row)
			creditedCount += row.HuntCount
		}
		runs := requireValue(s.Runs.List(ctx, RunFilter{Limit: NoLimit, RankedOnly: true}))
		if creditedCount != int64(len(runs)) {
			t.Fatalf("the standings count %d runs, expected %d", creditedCount, len(runs))
		}
	})
}

func listRuns(s *Store, game domain.Game, player domain.Name) []RunHeader {
	return requireValue(s.Runs.List(ctx, RunFilter{Game: game, Player: player, Limit: NoLimit, RankedOnly: true}))
}

func assertHeistStanding(t *rapid.T, s *Store, actual HeistStanding) {
	expected := crew.PlayerRecord{PredictedWins: actual.PredictedWins}
	var results string
	var predictedWins float64
	for _, run := range requireValue(s.Heists.LoadSummaries(ctx, listRuns(s, crew.Game, actual.Player))) {
		expected.Kept += run.Kept
		predictedWins += float64(run.Odds)
		results += map[bool]string{true: "w", false: "-"}[run.Success]
	}
	streaks := strings.Split(results, "-")
	expected.AttemptCount, expected.WinCount = int64(len(results)), int64(strings.Count(results, "w"))
	expected.Streak, expected.BestStreak = int64(len(streaks[0])), int64(len(slices.Max(streaks)))
	if actual.PlayerRecord != expected || math.Abs(predictedWins-actual.PredictedWins) > 1e-9 {
		t.Fatalf("actual %+v, expected %+v with %v predicted", actual, expected, predictedWins)
	}
}

func assertHuntStanding(t *rapid.T, s *Store, actual HuntStanding) {
	runs := requireValue(s.Hunts.LoadSummaries(ctx, listRuns(s, hunt.Game, actual.Player)))
	expected, colorCounts := hunt.Record{Best: math.MinInt64, HuntCount: int64(len(runs))}, map[hunt.Color]int{}
	for _, run := range runs {
		expected.Best, expected.Total = max(expected.Best, run.Score), expected.Total+run.Score
		colorCounts[run.Color]++
	}
	favoriteColor := slices.MaxFunc(runs,
		func(a, b HuntSummary) int { return colorCounts[a.Color] - colorCounts[b.Color] }).Color
	if actual.Record != expected || actual.Color != favoriteColor {
		t.Fatalf("actual %+v, expected %+v and %s", actual, expected, favoriteColor)
	}
}

func TestCourseIsStoredOnce(t *testing.T) {
	s := openNewStore(t)
	for _, course := range []hunt.Course{
		hunt.GenerateCourse(70, 1), hunt.GenerateCourse(70, 2), hunt.GenerateCourse(70, 1),
	} {
		run := saveHunt(s, "Dan", "red", course)
		if savedRun := requireValue(s.Hunts.Get(ctx, run.RunHeader)); !slices.Equal(savedRun.Course, course) {
			t.Errorf("run %d: actual course %v, expected %v", run.ID, savedRun.Course, course)
		}
	}
	if balloonCount := queryColumn[int](s, `SELECT count(*) FROM balloons`)[0]; balloonCount != 140 {
		t.Errorf("%d balloons are stored, expected 140", balloonCount)
	}
}

func TestMissingRunIsNotValidationError(t *testing.T) {
	s, header := openNewStore(t), RunHeader{ID: 1}
	_, teamErr := s.Simulations.Get(ctx, header)
	_, crewErr := s.Heists.Get(ctx, header)
	_, huntErr := s.Hunts.Get(ctx, header)
	_, spreeErr := s.Sprees.Get(ctx, header)
	for game, err := range map[string]error{"team": teamErr, "crew": crewErr, "hunt": huntErr, "spree": spreeErr} {
		if !errors.Is(err, sql.ErrNoRows) || domain.IsValidationError(err) {
			t.Errorf("%s: actual %v, expected sql.ErrNoRows and not a validation error", game, err)
		}
	}
}
