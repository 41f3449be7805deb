package teamcmd

import (
	"context"

	"heist/domain"
	"heist/domain/team"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/commands/roster"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// playGame defines only the order of the guided game's prompts. Each step is implemented by another command.
func (c teamCommands) playGame(ctx context.Context, _ lexer.Tokens, flags app.PlayFlags) (output.Result, error) {
	writeWelcome := func(w *render.Writer) { w.WriteParagraph(render.Bold, app.WelcomeMessage) }
	if err := c.ui.WriteStep(ctx, writeWelcome); err != nil {
		return output.Result{}, err
	}
	difficulty, err := shell.Prompt[team.Difficulty]{
		Text: "Enter the bank's difficulty level", Parse: team.ParseDifficulty,
		Help: "It is how much skill the team needs, give or take 10 for luck.",
	}.WithValidationPreview().
		WithDefault("for "+text.FormatInteger(team.DefaultDifficulty), team.DefaultDifficulty).Ask(ctx, c.ui)
	if err != nil {
		return output.Result{}, err
	}
	writeTeamSize, err := c.promptForNewTeam(ctx)
	if err != nil {
		return output.Result{}, err
	}
	if err := c.ui.WriteStep(ctx, writeTeamSize); err != nil {
		return output.Result{}, err
	}
	trialCount, err := shell.Prompt[team.TrialCount]{
		Text: "Enter the number of trial runs", Help: "Each run draws new luck.", Parse: team.ParseTrialCount,
	}.WithValidationPreview().
		WithDefault("for "+text.FormatInteger(defaultTrialCount), defaultTrialCount).Ask(ctx, c.ui)
	if err != nil {
		return output.Result{}, err
	}
	return c.runTrials(ctx, trialCount,
		simulateFlags{Difficulty: difficulty, Seed: flags.Seed, Show: new(showAllTrials)})
}

// promptForNewTeam creates a team, prompts for its members, and returns the renderer of its size. The team is created
// only after the first member has been read, so that cancelling earlier saves nothing.
func (c teamCommands) promptForNewTeam(ctx context.Context) (func(*render.Writer), error) {
	name, err := c.roster.NewNamePrompt(domain.ParseName).Ask(ctx, c.ui)
	if err != nil {
		return nil, err
	}
	var firstMember team.Member
	if name != "" {
		if firstMember, err = c.roster.ReadEntry(ctx, name, roster.Arguments{}); err != nil {
			return nil, err
		}
	}
	newTeam, err := c.teams.CreateNumberedList(ctx, c.roster.GetCurrentID(), "game")
	if err != nil {
		return nil, err
	}
	c.roster.SelectList(newTeam)
	if name == "" {
		return output.NewTextRenderer("%s", c.roster.FormatSize(newTeam)), nil
	}
	if _, err := c.teams.Add(ctx, newTeam.ID, firstMember); err != nil {
		return nil, err
	}
	result, err := c.roster.PromptForEntries(ctx, false)
	return result.Text, err
}
