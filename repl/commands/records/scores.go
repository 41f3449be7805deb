package records

import (
	"context"
	"io"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// scoreCommands show and export the leaderboards.
type scoreCommands struct {
	rankedGames []app.Game
	streamer    app.Streamer
	files       app.FileAccess
}

func (c scoreCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "scores", Action: shell.NewPluginAction(c.newFlags, c.showScores), FeaturedRank: 3,
		Summary:  "Show the leaderboards",
		Detail:   "Equal scores share a rank. Practice runs are not counted.",
		Examples: []string{"scores", "scores --limit 3"},
	}, app.NewExportCommand("scores", "every leaderboard", shell.NewFlagAction(c.exportScores))}
}

type scoreFlags struct {
	Game  rankedGameName `help:"Only this game's leaderboard"`
	Limit app.RowLimit   `placeholder:"N" default:"20" help:"How many players to list on each"`
	shell.Plugins
	filters map[domain.Game]any // filters indexes the elements of Plugins by game.
}

func (c scoreCommands) newFlags() *scoreFlags {
	flags := &scoreFlags{filters: map[domain.Game]any{}}
	for _, game := range c.rankedGames {
		if game.Leaderboard.NewFilter != nil {
			flags.filters[game.Name] = game.Leaderboard.NewFilter()
			flags.Plugins = append(flags.Plugins, flags.filters[game.Name])
		}
	}
	return flags
}

// resolveGame returns the single game that flags select, or "" if they select every game.
func (c scoreCommands) resolveGame(flags scoreFlags) (domain.Game, error) {
	selectedGame := domain.Game(flags.Game)
	for _, game := range c.rankedGames {
		if !app.IsFilterSet(flags.filters[game.Name]) {
			continue
		}
		if selectedGame != "" && selectedGame != game.Name {
			return "", shell.NewUsageError("these flags ask for both the %s board and the %s board; "+
				"`help scores` says which goes with which", selectedGame, game.Name)
		}
		selectedGame = game.Name
	}
	return selectedGame, nil
}

func (c scoreCommands) showScores(ctx context.Context, _ lexer.Tokens, flags scoreFlags) (output.Result, error) {
	selectedGame, err := c.resolveGame(flags)
	if err != nil {
		return output.Result{}, err
	}
	return c.streamer.StreamResult(ctx, func() (output.Result, error) {
		var data output.Object
		var boards []app.Standings
		for _, game := range c.rankedGames {
			if selectedGame != "" && selectedGame != game.Name {
				data = append(data, output.Field{Key: string(game.Name), Value: []struct{}{}})
				continue
			}
			standings, err := game.Leaderboard.Load(ctx, flags.filters[game.Name], int(flags.Limit))
			if err != nil {
				return output.Result{}, err
			}
			data = append(data, output.Field{Key: string(game.Name), Value: standings.JSON})
			if game.Featured {
				boards = slices.Insert(boards, 0, standings)
			} else {
				boards = append(boards, standings)
			}
		}
		return output.Result{Data: data, Text: func(w *render.Writer) { writeLeaderboards(w, boards) },
			IsPageable: true}, nil
	})
}

func writeLeaderboards(w *render.Writer, boards []app.Standings) {
	for i, board := range boards {
		if i > 0 {
			w.WriteNewline()
		}
		w.WriteParagraph(render.Bold, board.Title)
		if rowCount := board.WriteTable(w); rowCount == 0 {
			w.WriteLine("Nobody has played yet.")
		}
	}
}

func (c scoreCommands) exportScores(
	ctx context.Context, args lexer.Tokens, flags app.ForceFlag,
) (output.Result, error) {
	return c.files.RunExport(ctx, args, flags, "csv", func(w io.Writer, isFile bool) (int64, error) {
		table, err := c.loadMergedTable(ctx)
		if err != nil {
			return 0, err
		}
		return app.NewCSVExport(table)(w, isFile)
	})
}

// loadMergedTable returns every leaderboard's rows under one header, with the game in the first column.
func (c scoreCommands) loadMergedTable(ctx context.Context) (listing.CSVTable, error) {
	header := mergedHeader{"game"}
	tables, columnIndexes := make([]listing.CSVTable, len(c.rankedGames)), make([][]int, len(c.rankedGames))
	for i, game := range c.rankedGames {
		standings, err := game.Leaderboard.Load(ctx, nil, db.NoLimit)
		if err != nil {
			return listing.CSVTable{}, err
		}
		tables[i], columnIndexes[i] = standings.CSVRows, header.addColumns(standings.CSVRows.Header)
	}
	return listing.CSVTable{Header: header, Rows: func(visit func([]string) bool) error {
		for i, game := range c.rankedGames {
			row := make([]string, len(header))
			row[0] = string(game.Name)
			err := tables[i].Rows(func(cells []string) bool {
				copyCellsToIndexes(row, columnIndexes[i], cells)
				return visit(row)
			})
			if err != nil {
				return err
			}
		}
		return nil
	}}, nil
}
