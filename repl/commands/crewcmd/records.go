package crewcmd

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
)

// heistRecords supplies the game's part of `replay`, `scores` and `stats`.
type heistRecords struct {
	heists   db.Heists
	runs     db.Runs
	spoilers app.SpoilerGuard
}

var runColumns = listing.Listing[db.HeistSummary]{
	listing.NewCSVColumn("seed", func(run db.HeistSummary) string { return listing.FormatOptionalInteger(run.Seed) }),
	listing.NewNameColumn("", func(run db.HeistSummary) domain.Name { return run.Rolodex }).WithKey("rolodex"),
	listing.NewCSVColumn("success", func(run db.HeistSummary) string { return strconv.FormatBool(run.Success) }),
	listing.NewCSVColumn("odds", func(run db.HeistSummary) string {
		return strconv.FormatFloat(float64(run.Odds), 'f', -1, 64)
	}),
	listing.NewIntegerColumn("", func(run db.HeistSummary) int { return run.Cash }).WithKey("cash"),
	listing.NewMoneyColumn("", func(run db.HeistSummary) crew.Cents { return run.Kept }).WithKey("kept"),
}

func formatRunOutcome(run db.HeistSummary) string {
	outcome := app.FormatOutcome(run.Success) + " at odds of " + run.Odds.String()
	if run.Success {
		outcome += ", kept " + run.Kept.String()
	}
	return outcome
}

func (r heistRecords) replayRun(ctx context.Context, header db.RunHeader, _ bool) (output.Result, error) {
	run, err := r.heists.Get(ctx, header)
	if err == nil && run.Seed != nil {
		seed := *run.Seed
		err = r.spoilers.ConfirmReveal(ctx, app.Spoiler{
			Subject: fmt.Sprintf("the bank of seed %d", seed),
			CanPlayRanked: func(player domain.Name) (bool,
				error) {
				return r.heists.CanPlayRankedHeist(ctx, player, seed)
			},
			MarkRevealed: func(player domain.Name) error { return r.heists.MarkSeedRevealed(ctx, player, seed) },
		})
	}
	if err != nil {
		return output.Result{}, err
	}
	return newHeistResult(run), nil
}

func (r heistRecords) loadStandings(ctx context.Context, _ any, limit int) (app.Standings, error) {
	return app.NewStandings("Heist Part II (free play)", r.heists.ListStandings(ctx, limit),
		func(row *db.HeistStanding) (*domain.Ranking, crew.Cents) { return &row.Ranking, row.Kept },
		listing.Listing[db.HeistStanding]{
			listing.NewMoneyColumn("Kept", func(row db.HeistStanding) crew.Cents { return row.Kept }).WithKey("kept"),
			listing.NewCountColumn("Wins", func(row db.HeistStanding) int64 { return row.WinCount }).WithKey("wins"),
			listing.NewCountColumn("Attempts", func(row db.HeistStanding) int64 { return row.AttemptCount }).
				WithKey("attempts").WithLowPriority(),
			listing.NewCountColumn("Best streak", func(row db.HeistStanding) int64 { return row.BestStreak }).
				WithKey("best_streak").WithLowPriority(),
		}), nil
}

func (r heistRecords) loadStats(ctx context.Context, player domain.Name) (app.Stats, error) {
	const recentHeistCount = 10
	record, err := r.heists.GetRecord(ctx, player)
	if err != nil {
		return app.Stats{}, err
	}
	runs, err := r.runs.List(ctx,
		db.RunFilter{Game: crew.Game, Player: player, Limit: recentHeistCount, RankedOnly: true})
	if err != nil {
		return app.Stats{}, err
	}
	recentHeists, err := r.heists.LoadSummaries(ctx, runs)
	stats := app.Stats{
		Fields:     output.Object{{Key: "crew", Value: record}, {Key: "recent_heists", Value: recentHeists}},
		WriteLines: output.NewTextRenderer("Heists: none yet"),
	}
	if record.AttemptCount > 0 {
		stats.WriteChart = func(w *render.Writer) { writeTakesChart(w, recentHeists) }
		stats.WriteLines = func(w *render.Writer) {
			w.WriteLinef("Heists: %s in %s; the odds predicted %.2f",
				text.FormatCount(record.WinCount, "win"), text.FormatCount(record.AttemptCount, "attempt"),
				record.PredictedWins)
			w.WriteLinef("Streak: %s now, %s at best", text.FormatInteger(record.Streak),
				text.FormatInteger(record.BestStreak))
			w.WriteLinef("Kept: %s", record.Kept)
		}
	}
	return stats, err
}

// writeTakesChart charts heists, which are newest first, in chronological order.
func writeTakesChart(w *render.Writer, heists []db.HeistSummary) {
	const barWidth = 30
	rows := slices.Clone(heists)
	slices.Reverse(rows)
	var maxKept int64
	for _, run := range rows {
		maxKept = max(maxKept, int64(run.Kept))
	}
	listing.Listing[db.HeistSummary]{
		listing.NewIntegerColumn("Run", func(run db.HeistSummary) db.RunID { return run.ID }),
		listing.NewStringerColumn("Odds", func(run db.HeistSummary) domain.Probability { return run.Odds }),
		listing.NewTextColumn("Result", func(run db.HeistSummary) string { return app.FormatOutcome(run.Success) }),
		listing.NewMoneyColumn("Take", func(run db.HeistSummary) crew.Cents { return run.Kept }),
		listing.NewBarColumn(func(run db.HeistSummary) int64 { return int64(run.Kept) }, maxKept, barWidth),
	}.WriteRows(w, rows...)
}
