package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// A gameRegistry combines what each game contributes to the greeting, the prompt's status, errors and the menu.
type gameRegistry struct {
	games     []app.Game
	store     *db.Store
	selection *db.Selection
	ui        app.UI
}

func newGameRegistry(services *app.Services) gameRegistry {
	registry := gameRegistry{store: services.Store, selection: services.Selection, ui: services.UI}
	for _, newGame := range gameConstructors {
		registry.games = append(registry.games, newGame(services))
	}
	return registry
}

func (r gameRegistry) printGreeting(ctx context.Context) error {
	var lines []string
	if r.selection.Player != db.DefaultPlayer {
		lines = append(lines, "You are playing as "+r.selection.Player.FormatQuoted()+".")
	}
	for _, game := range r.games {
		if game.LoadGreeting != nil {
			gameLines, err := game.LoadGreeting(ctx)
			if err != nil {
				return err
			}
			lines = append(lines, gameLines...)
		}
	}
	return r.ui.WritePromptText(ctx, func(w *render.Writer) {
		w.WriteParagraph(render.Bold, app.WelcomeMessage)
		for _, line := range lines {
			w.WriteLine(line)
		}
		w.WriteLine("Type `play` for a guided game, or `help`.")
	})
}

// loadStatus omits any item that fails to load; the next command reports the error.
func (r gameRegistry) loadStatus(ctx context.Context) (items []string) {
	_ = r.store.RefreshSelection(ctx, r.selection)
	if r.selection.Player != db.DefaultPlayer {
		const maxNameWidth = 16
		rows := render.WrapText(string(r.selection.Player), maxNameWidth)
		if len(rows) > 1 {
			rows[0] += "..."
		}
		items = append(items, rows[0])
	}
	for _, game := range r.games {
		if game.LoadStatus == nil {
			continue
		}
		item, err := game.LoadStatus(ctx)
		if app.IsListDeleted(err) {
			r.ui.WriteNotef("%v", r.explainError(ctx, err))
			item, _ = game.LoadStatus(ctx)
		}
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// explainError appends a recovery hint to err, and replaces a selection that another process deleted.
func (r gameRegistry) explainError(ctx context.Context, err error) error {
	for _, game := range r.games {
		if game.ExplainError != nil {
			err = game.ExplainError(ctx, err)
		}
	}
	switch {
	case errors.Is(err, db.ErrUnusableFile):
		return fmt.Errorf("%w; --db chooses another file", err)
	case errors.Is(err, db.ErrPlayerDeleted):
		selection, loadErr := r.store.LoadSelection(ctx)
		if loadErr != nil {
			return loadErr
		}
		r.selection.Player = selection.Player
		return fmt.Errorf("%w; no changes were saved; now playing as %s", err, selection.Player.FormatQuoted())
	}
	return err
}

func (r gameRegistry) newPlayCommands() []*shell.Command {
	commands := []*shell.Command{{
		Name: "play", Action: shell.NewFlagAction(r.playFromMenu), FeaturedRank: 1,
		Summary:  "Play a guided game",
		Detail:   "It asks for each value in turn, and saves the same results as the separate commands.",
		Examples: []string{"play"},
	}}
	for _, game := range r.games {
		commands = append(commands, game.PlayCommand)
	}
	return commands
}

func (r gameRegistry) playFromMenu(ctx context.Context, _ lexer.Tokens, flags app.PlayFlags) (output.Result, error) {
	var names []domain.Game
	gamesByName := map[domain.Game]app.Game{}
	for _, game := range r.games {
		names, gamesByName[game.Name] = append(names, game.Name), game
	}
	prompt := shell.Prompt[domain.Game]{
		Text:     "Select a game",
		Complete: shell.NewListCompleter(names),
		Parse:    func(answer string) (domain.Game, error) { return domain.ParseChoice("game", answer, names) },
	}
	if i := slices.IndexFunc(r.games, func(game app.Game) bool { return game.Featured }); i >= 0 {
		prompt = prompt.WithDefault("for "+string(names[i]), names[i])
	}
	name, err := prompt.AskMenu(ctx, r.ui, names, func(name domain.Game) string {
		return string(name) + ": " + gamesByName[name].MenuDescription
	})
	if err != nil {
		return output.Result{}, err
	}
	return gamesByName[name].Play(ctx, nil, flags)
}
