package spreecmd

import (
	"context"
	"fmt"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// parseComparedPlayer returns the player and the optional code in args. The last token is a code unless all of args is
// a player's name, because a name may consist of several unquoted words.
func (c shareCommands) parseComparedPlayer(ctx context.Context, args lexer.Tokens) (domain.Name, spree.Code, error) {
	player, err := c.players.ResolveName(ctx, domain.Name(args.String()))
	if !domain.IsValidationError(err) || len(args) < 2 {
		return player, "", err
	}
	lastIndex := len(args) - 1
	if player, err = c.players.ResolveName(ctx, domain.Name(args[:lastIndex].String())); err != nil {
		return "", "", err
	}
	code, err := spree.ParseCode(args[lastIndex].Text)
	return player, code, err
}

// loadComparison loads the sprees that args selects. It does not mark their code as revealed.
func (c shareCommands) loadComparison(ctx context.Context, args lexer.Tokens) (spreeview.Comparison, error) {
	otherPlayer, code, err := c.parseComparedPlayer(ctx, args)
	if err != nil {
		return nil, err
	}
	currentPlayer := c.selection.Player
	if otherPlayer == currentPlayer {
		return nil, domain.NewValidationError("%s is the current player; name another, from `player list`",
			otherPlayer.FormatQuoted())
	}
	if code == "" {
		if code, err = c.sprees.FindLatestCommonCode(ctx, [2]domain.Name{currentPlayer, otherPlayer}); err != nil {
			return nil, err
		}
	}
	if code == "" {
		return nil, domain.NewValidationError("%s and %s have not finished a spree on the same code; "+
			"`history --game spree` lists the codes", currentPlayer.FormatQuoted(), otherPlayer.FormatQuoted())
	}
	otherSpree, found, err := c.sprees.FindFinishedSpree(ctx, otherPlayer, code)
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, domain.NewValidationError("player %s has not finished spree %s", otherPlayer.FormatQuoted(), code)
	}
	ownSpree, found, err := c.sprees.FindFinishedSpree(ctx, currentPlayer, code)
	if !found {
		return spreeview.Comparison{otherSpree}, err
	}
	return spreeview.Comparison{ownSpree, otherSpree}, err
}

// previewComparison writes the grades of the sprees that args selects, which are public on the leaderboards. It omits
// the moves.
func (c shareCommands) previewComparison(ctx context.Context, w *render.Writer, args lexer.Tokens) error {
	if len(args) == 0 {
		return nil
	}
	comparison, err := c.loadComparison(ctx, args)
	for _, s := range comparison {
		w.WriteLinef("Grade %s for %s", s.Run.Grade, spreeview.DescribeRun(s.Run.SpreeSummary))
	}
	return err
}

func (c shareCommands) compareSprees(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	comparison, err := shell.Prompt[spreeview.Comparison]{
		Text: "Enter the player to compare with", Complete: app.NewCompleter(c.players.Complete),
		Help:        "Give their name, and a code unless it is the latest that you have both finished.",
		ParseTokens: func(answer lexer.Tokens) (spreeview.Comparison, error) { return c.loadComparison(ctx, answer) },
	}.ParseOrAsk(ctx, c.ui, args)
	if err != nil {
		return output.Result{}, err
	}
	if err := c.runs.confirmReveal(ctx, comparison[0].Run.Code); err != nil {
		return output.Result{}, err
	}
	result := output.Result{
		Data: newComparisonJSON(comparison),
		Text: func(w *render.Writer) { spreeview.WriteComparison(w, comparison) },
	}
	if night := comparison.FindLargestDifference(); night != 0 {
		costlierRun := comparison[0].Run
		if otherRun := comparison[1].Run; otherRun.Nights[night-1].Cost > costlierRun.Nights[night-1].Cost {
			costlierRun = otherRun
		}
		result.Hint = fmt.Sprintf("Next: `spree review %d --night %d` explains it.", costlierRun.ID, night)
	}
	return result, nil
}

type (
	comparisonJSON struct {
		Code              spree.Code          `json:"code"`
		Sprees            []comparedSpreeJSON `json:"sprees"`
		FirstDifference   int                 `json:"first_difference,omitzero"`
		LargestDifference int                 `json:"largest_difference,omitzero"`
	}
	comparedSpreeJSON struct {
		db.SpreeSummary
		Title  string              `json:"title"`
		Nights []comparedNightJSON `json:"nights"`
	}
	comparedNightJSON struct {
		Night int `json:"night"`
		spree.Move
		Quality spree.Quality `json:"quality"`
		Cost    crew.Cents    `json:"cost_cents"`
		Luck    crew.Cents    `json:"luck_cents"`
		Money   crew.Cents    `json:"money_cents"`
	}
)

func newComparisonJSON(comparison spreeview.Comparison) comparisonJSON {
	data := comparisonJSON{
		Code:              comparison[0].Run.Code,
		FirstDifference:   comparison.FindFirstDifference(),
		LargestDifference: comparison.FindLargestDifference(),
	}
	for _, s := range comparison {
		entry := comparedSpreeJSON{SpreeSummary: s.Run.SpreeSummary, Title: s.Run.Grade.GetTitle()}
		for _, night := range s.Run.Nights {
			entry.Nights = append(entry.Nights, comparedNightJSON{
				Night: night.Night, Move: night.Played.Move, Quality: spree.NewQuality(s.Run.Par, night.Cost),
				Cost: night.Cost, Luck: night.Luck, Money: night.Money,
			})
		}
		data.Sprees = append(data.Sprees, entry)
	}
	return data
}
