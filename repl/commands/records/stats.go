package records

import (
	"cmp"
	"context"

	"heist/domain"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

func (c playerCommands) showStats(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	return c.streamer.StreamResult(ctx, func() (output.Result, error) {
		player, err := c.players.ResolveName(ctx, cmp.Or(domain.Name(args.String()), c.selection.Player))
		if err != nil {
			return output.Result{}, err
		}
		data := output.Object{{Key: "player", Value: player}}
		var sections []app.Stats
		for _, game := range c.games {
			if game.LoadStats == nil {
				continue
			}
			section, err := game.LoadStats(ctx, player)
			if err != nil {
				return output.Result{}, err
			}
			data, sections = append(data, section.Fields...), append(sections, section)
		}
		writeText := func(w *render.Writer) { writeStats(w, player, sections) }
		return output.Result{Data: data, Text: writeText, IsPageable: true}, nil
	})
}

func writeStats(w *render.Writer, player domain.Name, sections []app.Stats) {
	w.WriteParagraph(render.Bold, "Player: "+string(player))
	for _, section := range sections {
		section.WriteLines(w)
	}
	for _, section := range sections {
		if section.WriteChart != nil {
			w.WriteNewline()
			section.WriteChart(w)
		}
	}
}
