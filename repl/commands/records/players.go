package records

import (
	"context"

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

// playerCommands select, list, rename and delete players, and show their statistics.
type playerCommands struct {
	games     []app.Game
	players   db.Players
	selection *db.Selection
	ui        app.UI
	streamer  app.Streamer
}

func (c playerCommands) declareCommands() []*shell.Command {
	completePlayer := app.NewCompleter(c.players.Complete)
	namePreview := newValidationPreview(func(_ context.Context, input string) (domain.Name, error) {
		return domain.ParseName(input)
	})
	existingNamePreview := newValidationPreview(func(ctx context.Context, input string) (domain.Name, error) {
		return c.players.ResolveName(ctx, domain.Name(input))
	})
	return []*shell.Command{{
		Name: "stats", Args: "[PLAYER]", Action: shell.NewAction(c.showStats),
		Complete: completePlayer, Preview: existingNamePreview,
		Summary:  "Show a player's record in each game",
		Examples: []string{"stats", "stats Dan"},
	}, {
		Name: "player", Args: "[NAME]", Action: shell.NewAction(c.selectPlayer), FeaturedRank: 4,
		Complete: completePlayer, Preview: namePreview,
		Summary: "Show or set who is playing",
		Detail: `A new name makes a new player. To be called list, rename or delete, type player "list", ` +
			`or from your own shell heist player -- list.`,
		Examples: []string{"player", "player Mr. White"},
	}, {
		Name: "player list", Action: shell.NewAction(c.listPlayers),
		Summary:  "List the players",
		Examples: []string{"player list"},
	}, {
		Name: "player rename", Args: "NAME", Action: shell.NewAction(c.renamePlayer), Preview: namePreview,
		Summary:  "Rename the current player",
		Detail:   "The player keeps their runs and scores.",
		Examples: []string{"player rename Ms. Gold"},
	}, {
		Name: "player delete", Args: "NAME", Action: shell.NewFlagAction(c.deletePlayer),
		Complete: completePlayer, Preview: existingNamePreview,
		Summary:  "Delete a player with their runs and scores, after asking",
		Detail:   "This cannot be undone.",
		Examples: []string{"player delete Dan --yes"},
	}}
}

func (c playerCommands) selectPlayer(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	if len(args) > 0 {
		name, err := domain.ParseName(args.String())
		if err == nil {
			name, err = c.players.Select(ctx, name)
		}
		if err != nil {
			return output.Result{}, err
		}
		c.selection.Player = name
	}
	return output.Result{
		Data: map[string]domain.Name{"player": c.selection.Player},
		Text: output.NewTextRenderer("Heists are credited to %s.", c.selection.Player.FormatQuoted()),
	}, nil
}

type playerRow struct {
	db.Player
	IsCurrent bool `json:"current"`
}

func (c playerCommands) listPlayers(ctx context.Context, _ lexer.Tokens) (output.Result, error) {
	rows := c.players.List(ctx).MapRows(func(player db.Player) playerRow {
		return playerRow{player, player.Name == c.selection.Player}
	})
	columns := listing.Listing[playerRow]{
		listing.NewNameColumn("Name", func(row playerRow) domain.Name { return row.Name }),
		listing.NewCountColumn("Runs", func(row playerRow) int64 { return row.RunCount }),
		app.NewMarkerColumn("current", func(row playerRow) bool { return row.IsCurrent }),
	}
	return c.streamer.StreamResult(ctx, func() (output.Result, error) {
		return output.Result{
			Data:       output.Object{{Key: "players", Value: output.NewArray(rows)}},
			Text:       func(w *render.Writer) { columns.WriteTable(w, rows) },
			IsPageable: true,
		}, nil
	})
}

func (c playerCommands) renamePlayer(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	oldName := c.selection.Player
	newName, err := shell.Prompt[domain.Name]{
		Text: "Enter the new name for " + oldName.FormatQuoted(),
		Help: "Any name of up to 100 characters will do, if no other player has it.",
		Parse: func(answer string) (domain.Name, error) {
			name, err := domain.ParseName(answer)
			if err != nil {
				return "", err
			}
			return name, c.players.Rename(ctx, oldName, name)
		},
	}.ParseOrAsk(ctx, c.ui, args)
	if err != nil {
		return output.Result{}, err
	}
	c.selection.Player = newName
	return output.Result{
		Data: map[string]domain.Name{"player": newName, "from": oldName},
		Text: output.NewTextRenderer("Renamed player %s to %s.", oldName.FormatQuoted(), newName.FormatQuoted()),
	}, nil
}

func describePlayer(player db.Player) string {
	return "player " + player.Name.FormatQuoted() + " (" + text.FormatCount(player.RunCount, "run") + ")"
}

func (c playerCommands) deletePlayer(ctx context.Context, args lexer.Tokens, flags app.YesFlag) (output.Result, error) {
	player, err := shell.Prompt[db.Player]{
		Text:     "Enter the player to delete",
		Complete: app.NewCompleter(c.players.Complete),
		Parse:    func(answer string) (db.Player, error) { return c.players.Get(ctx, domain.Name(answer)) },
	}.ParseOrAsk(ctx, c.ui, args)
	if err != nil {
		return output.Result{}, err
	}
	isDeleted, err := c.ui.ConfirmAndApply(ctx, flags, app.Confirmation{
		FormatQuestion: func() string {
			return "Delete " + describePlayer(player) + " for good, with any game in progress?"
		},
		Apply: func() error { return c.players.Delete(ctx, player) },
		Reload: func() (err error) {
			player, err = c.players.Get(ctx, player.Name)
			return err
		},
	})
	message := "Nothing was deleted."
	if isDeleted {
		message = "Deleted " + describePlayer(player) + "."
	}
	if isDeleted && player.Name == c.selection.Player {
		c.selection.Player = db.DefaultPlayer
		message += " Now playing as " + c.selection.Player.FormatQuoted() + "."
	}
	return output.Result{
		Data: output.Object{{Value: player}, {Key: "deleted", Value: isDeleted}},
		Text: output.NewTextRenderer("%s", message),
	}, err
}
