package app

import (
	"context"
	"reflect"

	"heist/db"
	"heist/domain"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// A Game holds the commands and hooks that a game's package registers.
type Game struct {
	Name            domain.Game
	Title           string // the heading of its commands in the help
	MenuDescription string
	Featured        bool // whether the game is the menu's default and its leaderboard is shown first
	Commands        []*shell.Command
	FlagTypes       []shell.FlagType

	// PlayCommand declares "play NAME", and Play is called when the game is chosen from the menu.
	PlayCommand *shell.Command
	Play        func(context.Context, lexer.Tokens, PlayFlags) (output.Result, error)

	RunLog RunLog
	Replay func(ctx context.Context, run db.RunHeader, isFull bool) (output.Result, error)

	// The remaining fields may be nil.
	Leaderboard  *Leaderboard
	LoadStats    func(ctx context.Context, player domain.Name) (Stats, error)
	LoadGreeting func(context.Context) (lines []string, err error)
	LoadStatus   func(context.Context) (string, error) // an item for the prompt, or ""
	ExplainError func(context.Context, error) error    // returns other games' errors unchanged
}

// PlayFlags are the flags of a guided game.
type PlayFlags struct {
	Seed *domain.Seed `placeholder:"S" help:"The same seed gives the same luck or bank"`
}

// A RunLog supplies one game's rows in the history.
type RunLog struct {
	Header []string // the game's columns in the CSV export
	// Load returns one entry for each of runs, in the same order.
	Load func(ctx context.Context, runs []db.RunHeader) ([]RunLogEntry, error)
}

// A RunLogEntry is one row of the history.
type RunLogEntry struct {
	Run           db.RunHeader
	Summary       any // marshalled as JSON
	FormatOutcome func() string
	AppendCells   func([]string) []string // appends the cells under RunLog.Header
}

// NewRunLog returns the RunLog of a game whose runs have summaries of type S.
func NewRunLog[S any](
	loadSummaries func(context.Context, []db.RunHeader) ([]S, error),
	formatOutcome func(S) string,
	columns listing.Listing[S],
) RunLog {
	loadEntries := func(ctx context.Context, runs []db.RunHeader) ([]RunLogEntry, error) {
		summaries, err := loadSummaries(ctx, runs)
		entries := make([]RunLogEntry, len(summaries))
		for i := range summaries {
			summary := &summaries[i]
			entries[i] = RunLogEntry{
				Run:           runs[i],
				Summary:       summary,
				FormatOutcome: func() string { return formatOutcome(*summary) },
				AppendCells:   func(cells []string) []string { return columns.AppendCSVCells(cells, *summary) },
			}
		}
		return entries, err
	}
	return RunLog{Header: columns.GetCSVHeader(), Load: loadEntries}
}

// Leaderboard is a game's leaderboard.
type Leaderboard struct {
	// NewFilter, if set, returns a pointer to a struct of the flags that filter the leaderboard.
	NewFilter func() any
	// Load returns the first limit players. filter is a value from NewFilter, or nil.
	Load func(ctx context.Context, filter any, limit int) (Standings, error)
}

// IsFilterSet reports whether any flag in filter, a value from Board.NewFilter or nil, was given.
func IsFilterSet(filter any) bool { return filter != nil && !reflect.ValueOf(filter).Elem().IsZero() }

// Standings are a leaderboard's rows in each output format.
type Standings struct {
	Title      string
	WriteTable func(*render.Writer) (rowCount int64)
	CSVRows    listing.CSVTable
	JSON       any
}

// NewStandings ranks rows, which must be sorted best first. getRankFields returns
// a row's rank and player, and the score that decides ties.
func NewStandings[Row any, Score comparable](
	title string,
	rows domain.Rows[Row],
	getRankFields func(*Row) (*domain.Ranking, Score),
	scoreColumns listing.Listing[Row],
) Standings {
	rows = domain.AssignRanks(rows, getRankFields)
	getRanking := func(row Row) *domain.Ranking {
		ranking, _ := getRankFields(&row)
		return ranking
	}
	columns := append(listing.Listing[Row]{
		listing.NewIntegerColumn("Rank", func(row Row) int { return getRanking(row).Rank }).WithKey("rank"),
		listing.NewNameColumn("Player", func(row Row) domain.Name { return getRanking(row).Player }).WithKey("player"),
	}, scoreColumns...)
	return Standings{
		Title:      title,
		WriteTable: func(w *render.Writer) int64 { return columns.WriteTable(w, rows) },
		CSVRows:    columns.BuildCSVTable(rows),
		JSON:       output.NewArray(rows),
	}
}

// Stats are one game's section of a player's statistics.
type Stats struct {
	Fields     output.Object
	WriteLines func(*render.Writer)
	WriteChart func(*render.Writer) // called after every game's WriteLines; may be nil
}
