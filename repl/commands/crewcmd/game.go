// Package crewcmd holds the commands of Heist Part II.
package crewcmd

import (
	"heist/db"
	"heist/domain/crew"
	"heist/repl/app"
	"heist/repl/commands/roster"
	"heist/repl/shell"
)

type rolodexRoster = *roster.Roster[crew.Operative]

// NewGame returns the commands and hooks of Heist Part II.
func NewGame(s *app.Services) app.Game {
	jobs, rolodexes := s.Store.Jobs, s.Store.Rolodexes
	operatives := roster.New(s, roster.Config[crew.Operative]{
		ListKind:       db.RolodexKind,
		PluralNoun:     "rolodexes",
		HasIndexes:     true,
		Columns:        operativeColumns,
		Repository:     rolodexes.Roster,
		FormatEntry:    formatOperative,
		AddCommand:     "recruit",
		AddedVerb:      "Recruited",
		RemoveVerb:     "dismiss",
		RemovedVerb:    "Dismissed",
		NamePrompt:     "Enter a new operative's name",
		NameField:      nameField,
		ValueFields:    []roster.ValueField[crew.Operative]{specialtyField, skillField, cutField},
		SplitArguments: splitRecruitArguments,
	})
	recruits := recruitCommands{roster: operatives, rolodexes: rolodexes, jobs: jobs, ui: s.UI}
	job := jobCommands{
		roster: operatives, rolodexes: rolodexes, jobs: jobs,
		selection: s.Selection, now: s.Now, ui: s.UI, streamer: s.Streamer,
	}
	play := playCommand{recruitCommands: recruits, jobCommands: job, ui: s.UI}
	records := heistRecords{heists: s.Store.Heists, runs: s.Store.Runs, spoilers: s.Spoilers}
	return app.Game{
		Name:            crew.Game,
		Title:           "Heist Part II",
		MenuDescription: "Heist Part II. Case a bank, pick a crew, split the take.",
		Commands:        append(recruits.declareCommands(), job.declareCommands()...),
		FlagTypes: []shell.FlagType{
			shell.NewFlagType(crew.ParseSpecialty).
				WithCompleter(shell.NewListCompleter(crew.Specialties)).AllowSpaces(),
			shell.NewFlagType(crew.ParseSkill),
			shell.NewFlagType(crew.ParseCut).AllowSpaces(),
			shell.NewFlagType(crew.ParseMinOdds).AllowSpaces(),
			shell.NewFlagType(crew.ParseScore),
			shell.NewFlagType(crew.ParseCash),
			shell.NewFlagType(func(input string) (entryReference, error) { return entryReference(input), nil }).
				WithCompleter(operatives.CompleteEntry).AllowSpaces(),
			operatives.NewSortFlagType(),
		},
		PlayCommand: &shell.Command{
			Name: "play crew", Action: shell.NewFlagAction(play.playGame),
			Summary:  "Heist Part II: recruit, recon, pick and rob",
			Detail:   "It cases a new bank, in place of any open job.",
			Examples: []string{"play crew --seed 7"},
		},
		Play:         play.playGame,
		LoadGreeting: job.loadGreeting,
		LoadStatus:   job.loadStatus,
		ExplainError: job.explainError,
		Replay:       records.replayRun,
		LoadStats:    records.loadStats,
		Leaderboard:  &app.Leaderboard{Load: records.loadStandings},
		RunLog:       app.NewRunLog(s.Store.Heists.LoadSummaries, formatRunOutcome, runColumns),
	}
}
