package teamcmd

import (
	"context"

	"heist/db"
	"heist/domain"
	"heist/domain/team"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

const (
	defaultTrialCount team.TrialCount = 10
	// A run of more than maxListedTrialCount trials is reported as a histogram by default.
	maxListedTrialCount team.TrialCount = 20
)

type simulateFlags struct {
	Difficulty team.Difficulty  `placeholder:"N" default:"${Difficulty}" help:"The bank's difficulty before luck"`
	Seed       *domain.Seed     `placeholder:"S" help:"The same seed gives the same luck"`
	Show       *shownTrialCount `placeholder:"N|all" help:"How many trials to report one by one"`
	Weighting  courageFlag      `embed:""`
}

// shownTrialCount is the number of trials to report individually.
type shownTrialCount team.TrialCount

const showAllTrials = shownTrialCount(team.MaxTrials)

func parseShownTrialCount(input string) (shownTrialCount, error) {
	if text.Fold(input) == "all" {
		return showAllTrials, nil
	}
	return domain.Range[shownTrialCount]{Field: `show, unless it is "all",`, Min: 0, Max: showAllTrials}.Parse(input)
}

func parseTrialArguments(args lexer.Tokens) (team.TrialCount, error) {
	switch len(args) {
	case 0:
		return defaultTrialCount, nil
	case 1:
		return team.ParseTrialCount(args.String())
	}
	return 0, shell.NewUsageError("unexpected %s after the number of trials; a difficulty goes after --difficulty",
		text.QuoteInput(args[1:].String()))
}

func (c teamCommands) runSimulation(
	ctx context.Context, args lexer.Tokens, flags simulateFlags,
) (output.Result, error) {
	trialCount, err := parseTrialArguments(args)
	if err != nil {
		return output.Result{}, err
	}
	return c.runTrials(ctx, trialCount, flags)
}

func (c teamCommands) previewSimulation(
	ctx context.Context, w *render.Writer, args lexer.Tokens, flags simulateFlags,
) error {
	if _, err := parseTrialArguments(args); err != nil {
		return err
	}
	_, skill, err := c.loadSkill(ctx, flags.Weighting)
	writeExactOdds(w, team.Attempt{Skill: skill, Difficulty: flags.Difficulty}, flags.Weighting.Courage)
	return err
}

func (c teamCommands) runTrials(
	ctx context.Context, trialCount team.TrialCount, flags simulateFlags,
) (output.Result, error) {
	teamList, skill, err := c.loadSkill(ctx, flags.Weighting)
	if err != nil {
		return output.Result{}, err
	}
	c.warnIfTeamIsEmpty(teamList)
	run := &db.Simulation{
		Team:        teamList.Name,
		MemberCount: teamList.Size,
		WithCourage: flags.Weighting.Courage,
		Attempt:     team.Attempt{Skill: skill, Difficulty: flags.Difficulty},
		TrialCount:  trialCount,
		Seed:        app.ResolveSeed(flags.Seed),
	}
	if flags.Show != nil {
		run.ShownCount = min(trialCount, team.TrialCount(*flags.Show))
	} else if trialCount <= maxListedTrialCount {
		run.ShownCount = trialCount
	}

	// The trials are printed before the run is saved, so that Ctrl-C during the output saves nothing.
	err = c.ui.BeginResult(ctx, func(w *render.Writer) { writeTrials(w, run, c.ui.StartProgress("Reporting")) })
	if err != nil {
		return output.Result{}, err
	}
	if run.Luck, err = trialCount.ComputeHistogram(ctx, run.Seed, c.ui.StartProgress("Simulating")); err != nil {
		return output.Result{}, err
	}
	run.SuccessCount = run.Attempt.CountSuccesses(run.Luck)
	if err := c.simulations.Save(ctx, run, c.now()); err != nil {
		return output.Result{}, err
	}
	return newTotalsResult(run), nil
}

func (c teamCommands) replayRun(ctx context.Context, header db.RunHeader, isFull bool) (output.Result, error) {
	run, err := c.simulations.Get(ctx, header)
	if err != nil {
		return output.Result{}, err
	}
	if isFull {
		run.ShownCount = run.TrialCount
	}
	return newTotalsResult(run).PrependText(func(w *render.Writer) { writeTrials(w, run, func(_, _ int64) {}) }), nil
}
