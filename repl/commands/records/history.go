package records

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"heist/db"
	"heist/domain"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// historyCommands list, export and replay the runs of every game.
type historyCommands struct {
	games    []app.Game
	runs     db.Runs
	players  db.Players
	ui       app.UI
	streamer app.Streamer
	files    app.FileAccess
}

func (c historyCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "history", Action: shell.NewFlagAction(c.listRuns),
		Summary:  "List past runs, newest first",
		Examples: []string{"history", "history --player Dan --limit 5"},
	}, app.NewExportCommand("history", "every run", shell.NewFlagAction(c.exportRuns)), {
		Name: "replay", Args: "RUN", Action: shell.NewFlagAction(c.replayRun),
		Preview: newValidationPreview(c.findRun),
		Summary: "Print a run again as it happened",
		Detail: "Later edits and deletions do not affect it, and no new run is saved. " +
			"Replaying a heist or a spree that you have not finished yourself makes its seed or code practice for you.",
		Examples: []string{"replay 1", "replay 1 --full"},
	}}
}

const localTimeLayout = "2006-01-02 15:04"

type logEntry = app.RunLogEntry

// leadingColumns are the columns common to all games. In the CSV, the game-specific columns follow them.
var leadingColumns = listing.Listing[logEntry]{
	listing.NewIntegerColumn("Run", func(e logEntry) db.RunID { return e.Run.ID }).WithKey("run"),
	listing.NewTextColumn("When", func(e logEntry) string { return e.Run.At.Format(localTimeLayout) }).
		WithLowPriority().WithKey("at").WithCSVFormat(func(e logEntry) string { return e.Run.At.Format(time.RFC3339) }),
	listing.NewTextColumn("Game", func(e logEntry) string { return string(e.Run.Game) }).WithKey("game"),
	listing.NewNameColumn("Player", func(e logEntry) domain.Name { return e.Run.Player }).WithKey("player"),
	listing.NewWrappingColumn("Result", formatResult),
}

// trailingColumns are the last columns of the CSV.
var trailingColumns = listing.Listing[logEntry]{
	listing.NewCSVColumn("practice", func(e logEntry) string { return strconv.FormatBool(e.Run.Practice) }),
}

func formatResult(entry logEntry) string {
	if entry.Run.Practice {
		return entry.FormatOutcome() + " (practice)"
	}
	return entry.FormatOutcome()
}

type historyFlags struct {
	Game   domain.Game    `help:"Only this game's runs"`
	Player app.PlayerName `placeholder:"NAME" help:"Only this player's runs"`
	Limit  app.RowLimit   `placeholder:"N" default:"20" help:"How many to list"`
}

func (c historyCommands) listRuns(ctx context.Context, _ lexer.Tokens, flags historyFlags) (output.Result, error) {
	return c.streamer.StreamResult(ctx, func() (output.Result, error) {
		filter := db.RunFilter{Game: flags.Game, Player: domain.Name(flags.Player), Limit: int(flags.Limit)}
		if filter.Player != "" {
			if _, err := c.players.ResolveName(ctx, filter.Player); domain.IsValidationError(err) {
				c.ui.WriteNotef("%v", err)
			}
		}
		entries := c.streamEntries(ctx, filter)
		summaries := entries.MapRows(func(entry logEntry) any { return entry.Summary })
		result := output.Result{
			Data:       output.Object{{Key: "runs", Value: output.NewArray(summaries)}},
			Text:       func(w *render.Writer) { leadingColumns.WriteTable(w, entries) },
			Hint:       "Next: `replay RUN` prints one again.",
			IsPageable: true,
		}
		newestRuns, err := c.runs.List(ctx, db.RunFilter{Game: filter.Game, Player: filter.Player, Limit: 1})
		if len(newestRuns) == 0 {
			result.Text = output.NewTextRenderer("There are no runs to show.")
			result.Hint = "Next: `play` starts a game."
		}
		return result, err
	})
}

// streamEntries returns the runs that match filter, newest first. It reads them in batches.
func (c historyCommands) streamEntries(ctx context.Context, filter db.RunFilter) domain.Rows[logEntry] {
	const batchSize = 500
	return func(visit func(logEntry) bool) error {
		batchFilter := filter
		for remainingCount := filter.Limit; remainingCount > 0; remainingCount -= batchSize {
			batchFilter.Limit = min(remainingCount, batchSize)
			runs, err := c.runs.List(ctx, batchFilter)
			if err != nil {
				return err
			}
			entries, err := c.loadEntries(ctx, runs)
			if err != nil {
				return err
			}
			for _, entry := range entries {
				if !visit(entry) {
					return nil
				}
			}
			if len(runs) < batchFilter.Limit {
				return nil
			}
			batchFilter.BeforeID = runs[len(runs)-1].ID
		}
		return nil
	}
}

// unknownGameDescription describes a game that is not registered because a later version added it.
const unknownGameDescription = "a game that this version does not have"

// loadEntries returns the log entry of each element of runs. It calls RunLog.Load at most once per game.
func (c historyCommands) loadEntries(ctx context.Context, runs []db.RunHeader) ([]logEntry, error) {
	entries := make([]logEntry, len(runs))
	for i, run := range runs {
		entries[i] = logEntry{
			Run:           run,
			Summary:       run,
			FormatOutcome: func() string { return unknownGameDescription },
			AppendCells:   func(cells []string) []string { return cells },
		}
	}
	for _, game := range c.games {
		var gameRuns []db.RunHeader
		var indexes []int
		for i, run := range runs {
			if run.Game == game.Name {
				gameRuns, indexes = append(gameRuns, run), append(indexes, i)
			}
		}
		if gameRuns == nil {
			continue
		}
		gameEntries, err := game.RunLog.Load(ctx, gameRuns)
		if err != nil {
			return nil, err
		}
		for i, entry := range gameEntries {
			entries[indexes[i]] = entry
		}
	}
	return entries, nil
}

func (c historyCommands) exportRuns(
	ctx context.Context, args lexer.Tokens, flags app.ForceFlag,
) (output.Result, error) {
	var header mergedHeader
	leadingIndexes := header.addColumns(leadingColumns.GetCSVHeader())
	gameIndexes := map[domain.Game][]int{}
	for _, game := range c.games {
		gameIndexes[game.Name] = header.addColumns(game.RunLog.Header)
	}
	trailingIndexes := header.addColumns(trailingColumns.GetCSVHeader())
	row, cellBuffer := make([]string, len(header)), make([]string, 0, len(header))
	rows := c.streamEntries(ctx, db.RunFilter{Limit: math.MaxInt}).MapRows(func(entry logEntry) []string {
		clear(row)
		copyCellsToIndexes(row, leadingIndexes, leadingColumns.AppendCSVCells(cellBuffer, entry))
		copyCellsToIndexes(row, gameIndexes[entry.Run.Game], entry.AppendCells(cellBuffer))
		copyCellsToIndexes(row, trailingIndexes, trailingColumns.AppendCSVCells(cellBuffer, entry))
		return row
	})
	return c.files.RunExport(ctx, args, flags, "csv", app.NewCSVExport(listing.CSVTable{Header: header, Rows: rows}))
}

type replayFlags struct {
	Full bool `help:"Print every trial or balloon, even those that were not shown"`
}

func (c historyCommands) findRun(ctx context.Context, input string) (db.RunHeader, error) {
	return app.FindRun(ctx, c.runs, input)
}

func (c historyCommands) replayRun(ctx context.Context, args lexer.Tokens, flags replayFlags) (output.Result, error) {
	run, err := shell.Prompt[db.RunHeader]{
		Text:  "Enter the run's number",
		Help:  "It is in the first column of `history`.",
		Parse: func(answer string) (db.RunHeader, error) { return c.findRun(ctx, answer) },
	}.ParseOrAsk(ctx, c.ui, args)
	if err != nil {
		return output.Result{}, err
	}
	gameIndex := slices.IndexFunc(c.games, func(game app.Game) bool { return game.Name == run.Game })
	if gameIndex < 0 {
		return output.Result{},
			fmt.Errorf("run %d is of %s, %s", run.ID, text.QuoteInput(run.Game), unknownGameDescription)
	}
	c.ui.WriteNotef("run %d was played on %s", run.ID, run.At.Format(localTimeLayout))
	result, err := c.games[gameIndex].Replay(ctx, run, flags.Full)
	result.Hint = ""
	return result, err
}
