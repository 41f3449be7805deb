// Package spreecmd implements the commands of the spree. Package spreeview renders their results.
package spreecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output/listing"
	"heist/repl/shell"
)

// A nightNumber is a flag or argument from 1 to spree.NightCount.
type nightNumber int

var nightRange = domain.Range[nightNumber]{Field: "night", Min: 1, Max: spree.NightCount}

// NewGame returns the spree's commands and hooks.
func NewGame(services *app.Services) app.Game {
	store, selection, now := services.Store, services.Selection, services.Now
	tracker := &spreeTracker{store: store, selection: selection, now: now}
	deals := dealCommands{
		sprees: store.Sprees, selection: selection, now: now,
		ui: services.UI, tracker: tracker,
	}
	plans := planCommands{sprees: store.Sprees, tracker: tracker}
	runs := runLoader{
		sprees: store.Sprees, runs: store.Runs, selection: selection, guard: services.Spoilers,
	}
	reviews := reviewCommands{
		sprees: store.Sprees, selection: selection, now: now,
		ui: services.UI, tracker: tracker, runs: runs,
	}
	moves := moveCommands{
		sprees: store.Sprees, ui: services.UI,
		tracker: tracker, reviews: reviews,
	}
	shares := shareCommands{
		sprees: store.Sprees, players: store.Players, selection: selection, now: now,
		ui: services.UI, runs: runs,
	}
	records := recordLoader{sprees: store.Sprees, runs: store.Runs, now: now}
	guidedPlay := playCommand{
		ui:      services.UI,
		tracker: tracker, deals: deals, moves: moves, plans: plans, reviews: reviews,
	}
	return app.Game{
		Name:            spree.Game,
		Title:           "The spree",
		MenuDescription: "Today's seven nights, graded against perfect play.",
		Featured:        true,
		Commands: slices.Concat(
			deals.declareCommands(),
			plans.declareCommands(),
			moves.declareCommands(),
			reviews.declareCommands(),
			shares.declareCommands(),
		),
		FlagTypes: []shell.FlagType{
			shell.NewFlagType(spree.ParseCode).WithCompleter(deals.completeCode),
			shell.NewFlagType(nightRange.Parse),
			shell.NewFlagType(parseOperativeList),
		},
		PlayCommand:  guidedPlay.newCommand(),
		Play:         guidedPlay.playFromMenu,
		LoadGreeting: deals.loadGreeting,
		LoadStatus:   deals.loadStatus,
		ExplainError: explainError,
		Replay:       reviews.replayRun,
		LoadStats:    records.loadStats,
		Leaderboard: &app.Leaderboard{NewFilter: func() any { return new(leaderboardFlags) },
			Load: records.loadStandings},
		RunLog: app.NewRunLog(store.Sprees.LoadSummaries, describeResult, runColumns),
	}
}

func explainError(_ context.Context, err error) error {
	switch {
	case errors.Is(err, db.ErrNoSpree):
		return fmt.Errorf("%w; `play spree` or `spree new` deals today's", err)
	case errors.Is(err, errStaleBoard):
		return fmt.Errorf("%w; `spree` shows it", err)
	}
	return err
}

// runColumns are the spree's columns in the CSV of the history.
var runColumns = listing.Listing[db.SpreeSummary]{
	listing.NewNameColumn("", func(run db.SpreeSummary) domain.Name { return domain.Name(run.Code) }).WithKey("code"),
	listing.NewStringerColumn("", func(run db.SpreeSummary) spree.Grade { return run.Grade }).WithKey("grade"),
	listing.NewMoneyColumn("", func(run db.SpreeSummary) crew.Cents { return run.Par }).WithKey("par"),
	listing.NewMoneyColumn("", func(run db.SpreeSummary) crew.Cents { return run.Cost }).WithKey("cost"),
	listing.NewMoneyColumn("", func(run db.SpreeSummary) crew.Cents { return run.Luck }).WithKey("luck"),
	listing.NewMoneyColumn("", func(run db.SpreeSummary) crew.Cents { return run.Kept }).WithKey("kept"),
}

func describeResult(run db.SpreeSummary) string {
	return fmt.Sprintf("grade %s on %s, kept %s", run.Grade, run.Code, spreeview.FormatMoney(run.Kept))
}
