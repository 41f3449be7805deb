// Package records implements the commands common to all games: history, replay, scores, stats, players and backup. It
// depends on no specific game.
package records

import (
	"context"
	"slices"

	"heist/domain"
	"heist/repl/app"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// NewCommands returns the commands for the records of games.
func NewCommands(services *app.Services, games []app.Game) []*shell.Command {
	store := services.Store
	history := historyCommands{
		games: games, runs: store.Runs, players: store.Players,
		ui: services.UI, streamer: services.Streamer, files: services.Files,
	}
	scores := scoreCommands{rankedGames: filterRankedGames(games), streamer: services.Streamer, files: services.Files}
	players := playerCommands{
		games: games, players: store.Players, selection: services.Selection,
		ui: services.UI, streamer: services.Streamer,
	}
	backup := backupCommand{store: store, files: services.Files}
	return slices.Concat(
		history.declareCommands(), scores.declareCommands(), players.declareCommands(), backup.declareCommands())
}

// A rankedGameName is the name of a game that has a leaderboard.
type rankedGameName domain.Game

// NewFlagTypes returns the types of the --game flags.
func NewFlagTypes(games []app.Game) []shell.FlagType {
	var names []domain.Game
	for _, game := range games {
		names = append(names, game.Name)
	}
	var rankedNames []rankedGameName
	for _, game := range filterRankedGames(games) {
		rankedNames = append(rankedNames, rankedGameName(game.Name))
	}
	return []shell.FlagType{shell.NewEnumFlagType("game", names), shell.NewEnumFlagType("game", rankedNames)}
}

func filterRankedGames(games []app.Game) []app.Game {
	return slices.DeleteFunc(slices.Clone(games), func(game app.Game) bool { return game.Leaderboard == nil })
}

// A mergedHeader is the union of the columns of several CSV headers, in order of first occurrence.
type mergedHeader []string

// addColumns merges header into m, and returns the index in m of each of its columns.
func (m *mergedHeader) addColumns(header []string) (indexes []int) {
	for _, column := range header {
		if !slices.Contains(*m, column) {
			*m = append(*m, column)
		}
		indexes = append(indexes, slices.Index(*m, column))
	}
	return indexes
}

// copyCellsToIndexes sets row[indexes[i]] to cells[i].
func copyCellsToIndexes(row []string, indexes []int, cells []string) {
	for i, cell := range cells {
		row[indexes[i]] = cell
	}
}

// newValidationPreview returns a preview that calls parse on the command's arguments and displays only its error.
func newValidationPreview[T any](parse func(context.Context, string) (T, error)) shell.Preview {
	return shell.NewPreview(func(ctx context.Context, _ *render.Writer, args lexer.Tokens) error {
		if len(args) == 0 {
			return nil
		}
		_, err := parse(ctx, args.String())
		return err
	})
}
