// Package huntcmd implements the commands of Balloon Hunt.
package huntcmd

import (
	"context"

	"heist/db"
	"heist/domain/hunt"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

type huntCommands struct {
	hunts   db.Hunts
	players db.Players
	now     app.Clock
	ui      app.UI
	files   app.FileAccess
}

// NewGame returns the commands and hooks of Balloon Hunt.
func NewGame(services *app.Services) app.Game {
	c := huntCommands{
		hunts: services.Store.Hunts, players: services.Store.Players, now: services.Now,
		ui: services.UI, files: services.Files,
	}
	playHunt := func(ctx context.Context, _ lexer.Tokens, _ app.PlayFlags) (output.Result, error) {
		return c.runHunt(ctx, nil, huntFlags{})
	}
	return app.Game{
		Name: hunt.Game, Title: "Balloon Hunt",
		MenuDescription: "Balloon Hunt. Score the balloons of your favorite color.",
		Commands:        c.declareCommands(),
		FlagTypes: []shell.FlagType{
			shell.NewFlagType(hunt.ParseColor).WithCompleter(shell.NewListCompleter(hunt.Colors)),
			shell.NewFlagType(hunt.ParseCourseLength),
			shell.NewFlagType(func(input string) (courseQuery, error) { return courseQuery(input), nil }).
				WithCompleter(app.NewCompleter(c.hunts.CompleteCourse)).AllowSpaces(),
		},
		PlayCommand: &shell.Command{
			Name: "play hunt", Action: shell.NewFlagAction(playHunt),
			Summary:  "Balloon Hunt: walk the course",
			Detail:   "It uses the same course as `hunt` without arguments, so --seed has no effect.",
			Examples: []string{"play hunt"},
		},
		Play:        playHunt,
		Replay:      c.replayHunt,
		LoadStats:   c.loadStats,
		Leaderboard: &app.Leaderboard{NewFilter: func() any { return new(leaderboardFlags) }, Load: c.loadStandings},
		RunLog:      app.NewRunLog(c.hunts.LoadSummaries, formatRunOutcome, runColumns),
	}
}

func (c huntCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "hunt", Args: "[FILE]", Action: shell.NewFlagAction(c.runHunt), HasPathArgument: true,
		Summary: "Walk a course and score your favorite color",
		Detail: "It uses FILE or --random. Without either, it uses " + defaultCourseFile +
			" in the current directory, or else the built-in course. " +
			"Each line of a file is Color:Value:description. " + colorListSentence,
		Examples: []string{
			"hunt --player Dan --color blue",
			"hunt park.dat --player Mary Ann --color red",
			"hunt --random 1000 --seed 7 --player Dan --color pink --quiet",
		},
	}, {
		Name: "course", Action: shell.NewAction(c.listCourses),
		Summary:  "List the courses that have been hunted",
		Detail:   "Courses with the same digest have the same balloons. `scores --course` takes a name or a digest.",
		Examples: []string{"course"},
	}, {
		Name: "course export", Args: "[FILE]", Action: shell.NewFlagAction(c.exportCourse), HasPathArgument: true,
		Summary:  "Write the built-in course, or a generated one, as a handout",
		Detail:   "Without FILE, it writes to standard output. `hunt FILE` plays the course.",
		Examples: []string{"course export", "course export class.dat --random 30 --seed 7"},
	}}
}
