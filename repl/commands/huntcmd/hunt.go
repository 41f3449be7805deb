package huntcmd

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"heist/db"
	"heist/domain"
	"heist/domain/hunt"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

var colorListSentence = "The colors are " + text.JoinSeries(hunt.Colors, "and") + "."

type huntFlags struct {
	Player    app.PlayerName `placeholder:"NAME" help:"The player; asked for if not given"`
	Color     hunt.Color     `placeholder:"COLOR" aliases:"colour" help:"Their favorite color; asked for if not given"`
	Generated generatorFlags `embed:""`
	Quiet     bool           `help:"Print the final score only"`
	app.EncodingFlag
}

func (c huntCommands) runHunt(ctx context.Context, args lexer.Tokens, flags huntFlags) (output.Result, error) {
	run := &db.HuntRun{Quiet: flags.Quiet}
	var err error
	if run.Course, run.CourseName, err = c.loadCourse(ctx, args.JoinPath(), flags); err != nil {
		return output.Result{}, err
	}
	name, err := shell.Prompt[domain.Name]{
		Text: "Enter the player's name", Help: "The score goes on the leaderboard under it.", Parse: domain.ParseName,
		Complete: app.NewCompleter(c.players.Complete),
	}.WithValidationPreview().ParseOrAsk(ctx, c.ui, lexer.NewLiteralTokens(string(flags.Player)))
	if err != nil {
		return output.Result{}, err
	}
	run.Color, err = c.newColorPrompt().ParseOrAsk(ctx, c.ui, lexer.NewLiteralTokens(string(flags.Color)))
	if err != nil {
		return output.Result{}, err
	}
	run.Score = run.Course.ComputeScore(run.Color)
	if err := c.hunts.Save(ctx, run, name, c.now(), c.ui.StartProgress("Saving the course")); err != nil {
		return output.Result{}, err
	}
	result := newHuntResult(run)
	if c.ui.AreHintsEnabled() {
		result.Hint = formatBestColorHint(run) + " Next: `scores --course " + run.Digest + "` ranks its hunters."
	}
	return result, nil
}

func formatBestColorHint(run *db.HuntRun) string {
	colors, score := run.Course.FindBestColors()
	if slices.Contains(colors, run.Color) {
		return "No color does better than " + string(run.Color) + " on this course."
	}
	return fmt.Sprintf("%s would have done best on this course, with %s.",
		text.CapitalizeFirstLetter(text.JoinSeries(colors, "or")), text.FormatInteger(score))
}

func (c huntCommands) newColorPrompt() shell.Prompt[hunt.Color] {
	return shell.Prompt[hunt.Color]{
		Text: "Enter the player's favorite color", Help: "Only balloons of that color score. " + colorListSentence,
		Parse: hunt.ParseColor, Complete: shell.NewListCompleter(hunt.Colors),
		FormatRejection: func(answer string) []string {
			lines := []string{"Sorry " + text.TruncateInput(answer) + " is not a valid color."}
			if answer == "" {
				lines[0] = "Sorry, a color is needed."
			}
			if c.ui.IsInteractive() {
				lines = append(lines, colorListSentence)
			}
			return append(lines, "Please select again")
		},
	}.WithValidationPreview()
}

func newHuntResult(run *db.HuntRun) output.Result {
	return output.Result{Data: run, Text: func(w *render.Writer) {
		if !run.Quiet {
			writeBalloonOffers(w, run)
		}
		w.WriteLinef("%s your final score is %d.", run.Player, run.Score)
	}}
}

// writeBalloonOffers writes the exercise's dialogue for run verbatim, including the errors "a orange" and "1 points".
func writeBalloonOffers(w *render.Writer, run *db.HuntRun) {
	styledColors := make(map[hunt.Color]string, len(hunt.Colors))
	for _, color := range hunt.Colors {
		styledColors[color] = w.ApplyStyle(getBalloonStyle(color), string(color))
	}
	writeLine := func(parts ...string) {
		if w.Width > 0 {
			w.WriteLine(strings.Join(parts, ""))
		} else { // Unwrapped output avoids strings.Join, because a course can have a million balloons.
			w.WriteStrings(parts...)
			w.WriteNewline()
		}
	}
	for offer := range run.Course.Walk(run.Color) {
		balloon, color := offer.Balloon, styledColors[offer.Balloon.Color]
		firstRune, runeSize := utf8.DecodeRuneInString(balloon.Place)
		writeLine("You found a ", color, " balloon in ", string(unicode.ToLower(firstRune)), balloon.Place[runeSize:],
			" worth ", listing.FormatInteger(balloon.Value), " points.")
		if offer.IsTaken {
			writeLine("Thank you, I love ", color, " balloons!")
		} else {
			writeLine("No thank you, I don't like ", color, " balloons.")
		}
		writeLine("Balloon Hunter: ", string(run.Player))
		if !w.WriteStrings("Favorite Color: ", styledColors[run.Color], "\nScore: ",
			listing.FormatInteger(offer.Score), "\n\n") {
			return
		}
	}
}

// getBalloonStyle returns the ANSI style of color. Black and white have a background color, so that they are visible on
// any terminal.
func getBalloonStyle(color hunt.Color) render.Style {
	return map[hunt.Color]render.Style{
		"red": "31", "orange": "38;5;208", "yellow": "33", "green": "32", "cyan": "36", "blue": "38;5;33",
		"purple": "38;5;93", "violet": "38;5;141", "magenta": "35", "pink": "38;5;212",
		"black": "30;47", "white": "97;100",
	}[color]
}
