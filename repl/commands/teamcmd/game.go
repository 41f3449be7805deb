// Package teamcmd implements the commands of Plan Your Heist.
package teamcmd

import (
	"slices"

	"heist/db"
	"heist/domain/team"
	"heist/repl/app"
	"heist/repl/commands/roster"
	"heist/repl/shell"
)

type teamCommands struct {
	roster      *roster.Roster[team.Member]
	teams       db.Teams
	simulations db.Simulations
	now         app.Clock
	ui          app.UI
}

// NewGame returns the commands and hooks of Plan Your Heist.
func NewGame(s *app.Services) app.Game {
	members := roster.New(s, roster.Config[team.Member]{
		ListKind:       db.TeamKind,
		PluralNoun:     "teams",
		Columns:        memberColumns,
		Repository:     s.Store.Teams.Roster,
		FormatEntry:    formatMember,
		AddCommand:     "add-member",
		AddedVerb:      "Added",
		RemoveVerb:     "remove",
		RemovedVerb:    "Removed",
		NamePrompt:     "Enter a team member's name",
		NameField:      nameField,
		ValueFields:    []roster.ValueField[team.Member]{skillField, courageField},
		SplitArguments: splitMemberArguments,
	})
	c := teamCommands{roster: members, teams: s.Store.Teams, simulations: s.Store.Simulations, now: s.Now, ui: s.UI}
	return app.Game{
		Name:            team.Game,
		Title:           "Plan Your Heist",
		MenuDescription: "Plan Your Heist. Build a team and try it against a bank.",
		Commands: slices.Concat(
			c.declareMemberCommands(), members.NewListCommands[searchFlags](), c.declareBankCommands()),
		FlagTypes: []shell.FlagType{
			shell.NewFlagType(team.ParseSkill),
			shell.NewFlagType(team.ParseCourage),
			shell.NewFlagType(team.ParseDifficulty).WithDefault(team.DefaultDifficulty),
			shell.NewFlagType(team.ParseDifficultyRange).AllowSpaces(),
			shell.NewFlagType(parseShownTrialCount).WithCompleter(shell.NewListCompleter([]string{"all"})),
			members.NewSortFlagType(),
		},
		PlayCommand: &shell.Command{
			Name: "play team", Action: shell.NewFlagAction(c.playGame),
			Summary:  "Plan Your Heist: build a team and try it",
			Detail:   "The members are saved in a new team, which becomes the current one.",
			Examples: []string{"play team --seed 7"},
		},
		Play:         c.playGame,
		ExplainError: members.RecoverFromDeletion,
		Replay:       c.replayRun,
		RunLog:       app.NewRunLog(c.simulations.LoadSummaries, formatRunOutcome, runColumns),
	}
}

// declareBankCommands returns the commands that evaluate the team against a bank.
func (c teamCommands) declareBankCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "simulate", Args: "[TRIALS]", Action: shell.NewFlagAction(c.runSimulation),
		Preview: shell.NewFlagPreview(c.previewSimulation),
		Summary: "Try the team against a bank, with luck",
		Detail: "Each trial adds luck, from -10 to 10, to the difficulty, and succeeds if the team's skill is at " +
			"least that. The default is 10 trials. Up to 20 are listed one by one, and more are charted.",
		Examples: []string{"simulate", "simulate 1e6 --difficulty 120", "simulate 50 --seed 7 --show all --courage"},
	}, {
		Name: "advise", Action: shell.NewFlagAction(c.showAdvice),
		Summary: "Say whom to invite for the best share",
		Detail: "For the strongest 1, 2, 3... members, up to the first team that cannot lose, it gives the exact " +
			"odds and your expected share of the money: odds / (members + 1).",
		Examples: []string{"advise", "advise --difficulty 60 --courage"},
	}, {
		Name: "odds", Action: shell.NewFlagAction(c.showOdds), Preview: shell.NewFlagPreview(c.previewOdds),
		Summary: "Chart the team's exact odds against a range of banks",
		Detail: "By default, it starts at the highest difficulty that the team always beats, " +
			"and covers those at which luck decides. " +
			"Nothing is saved.",
		Examples: []string{"odds", "odds --difficulty 50..70 --courage"},
	}}
}
