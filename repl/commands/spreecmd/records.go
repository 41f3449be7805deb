package spreecmd

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
)

// A recordLoader loads the spree's sections of the `scores` and `stats` commands.
type recordLoader struct {
	sprees db.Sprees
	runs   db.Runs
	now    app.Clock
}

type leaderboardFlags struct {
	Code spree.Code `placeholder:"CODE" help:"Rank the sprees of one code, by grade and then money"`
}

func (l recordLoader) loadStandings(ctx context.Context, filter any, limit int) (app.Standings, error) {
	if app.IsFilterSet(filter) {
		return l.loadCodeStandings(ctx, filter.(*leaderboardFlags).Code, limit), nil
	}
	return l.loadOverallStandings(ctx, limit), nil
}

func (l recordLoader) loadOverallStandings(ctx context.Context, limit int) app.Standings {
	type row = db.SpreeStanding
	type sortKey struct {
		isProvisional bool
		grade         spree.Grade
	}
	title := fmt.Sprintf("The spree (by mean grade of the last %d on-time dailies)", spree.RecentDailyCount)
	return app.NewStandings(title, l.sprees.ListLeaders(ctx, l.now(), limit),
		func(r *row) (*domain.Ranking, sortKey) {
			return &r.Ranking, sortKey{r.Provisional, r.GetRankingGrade()}
		},
		listing.Listing[row]{
			listing.NewStringerColumn("Grade", row.GetRankingGrade),
			listing.NewTextColumn("Title", formatTitle),
			listing.NewCountColumn("Dailies", func(r row) int { return r.DailyCount }).WithLowPriority(),
			listing.NewCSVColumn("grade", func(r row) string { return r.Mean.String() }),
			listing.NewCountColumn("Sprees", func(r row) int64 { return r.SpreeCount }).WithKey("sprees").
				WithLowPriority(),
			listing.NewCountColumn("Streak", func(r row) int { return r.Streak }).WithKey("streak"),
			listing.NewMoneyColumn("", func(r row) crew.Cents { return r.Kept }).WithKey("kept").ExcludeFromTable(),
			listing.NewMoneyColumn("", func(r row) crew.Cents { return r.Luck }).WithKey("luck").ExcludeFromTable(),
			listing.NewCSVColumn("dailies", func(r row) string { return strconv.Itoa(r.DailyCount) }),
			listing.NewCSVColumn("daily_grade", formatDailyGrade),
			listing.NewCSVColumn("provisional", func(r row) string { return strconv.FormatBool(r.Provisional) }),
		})
}

// formatTitle returns the title of standing's grade, or its count of dailies if standing is provisional.
func formatTitle(standing db.SpreeStanding) string {
	if standing.Provisional {
		return fmt.Sprintf("provisional (%d of %d)", standing.DailyCount, spree.MinDailyCount)
	}
	return standing.GetRankingGrade().GetTitle()
}

func formatDailyGrade(standing db.SpreeStanding) string {
	if standing.DailyGrade == nil {
		return ""
	}
	return standing.DailyGrade.String()
}

func (l recordLoader) loadCodeStandings(ctx context.Context, code spree.Code, limit int) app.Standings {
	type row = db.CodeStanding
	type sortKey struct {
		grade spree.Grade
		kept  crew.Cents
	}
	roundLuck := func(r row) spreeview.Dollars { return spreeview.RoundToDollars(r.Luck) }
	title := fmt.Sprintf("Spree %s (ranked, by grade)", code)
	return app.NewStandings(title, l.sprees.ListCodeLeaders(ctx, code, limit),
		func(r *row) (*domain.Ranking, sortKey) { return &r.Ranking, sortKey{r.Grade, r.Kept} },
		listing.Listing[row]{
			listing.NewStringerColumn("Grade", func(r row) spree.Grade { return r.Grade }),
			listing.NewTextColumn("Title", func(r row) string { return r.Grade.GetTitle() }).WithLowPriority(),
			listing.NewRightAlignedColumn("Kept", func(r row) string { return spreeview.FormatMoney(r.Kept) }),
			listing.NewRightAlignedColumn("Luck", func(r row) string { return roundLuck(r).FormatSigned() }).
				WithStyle(func(r row) render.Style { return roundLuck(r).GetSignStyle() }),
			listing.NewIntegerColumn("Run", func(r row) db.RunID { return r.Run }).WithLowPriority(),
		})
}

func (l recordLoader) loadStats(ctx context.Context, player domain.Name) (app.Stats, error) {
	standing, err := l.sprees.GetStanding(ctx, player, l.now())
	if err != nil {
		return app.Stats{}, err
	}
	statistics, err := l.sprees.GetStatistics(ctx, player)
	if err != nil {
		return app.Stats{}, err
	}
	recentGrades, err := l.loadRecentGrades(ctx, player)
	stats := app.Stats{
		Fields: output.Object{{Key: "spree", Value: output.Object{
			{Value: standing.PlayerRecord},
			{Key: "streak", Value: standing.Streak},
			{Value: standing.DailyRecord},
			{Key: "recent_grades", Value: recentGrades},
			{Value: statistics},
		}}},
		WriteLines: func(w *render.Writer) { spreeview.WriteStanding(w, standing) },
	}
	if standing.SpreeCount > 0 {
		stats.WriteChart = func(w *render.Writer) { spreeview.WriteStatistics(w, statistics, recentGrades) }
	}
	return stats, err
}

// loadRecentGrades returns the grades of the latest ranked sprees of player, oldest first.
func (l recordLoader) loadRecentGrades(ctx context.Context, player domain.Name) ([]spree.Grade, error) {
	const maxCount = 30
	runs, err := l.runs.List(ctx, db.RunFilter{Game: spree.Game, Player: player, Limit: maxCount, RankedOnly: true})
	if err != nil {
		return nil, err
	}
	summaries, err := l.sprees.LoadSummaries(ctx, runs)
	grades := []spree.Grade{}
	for _, summary := range slices.Backward(summaries) {
		grades = append(grades, summary.Grade)
	}
	return grades, err
}
