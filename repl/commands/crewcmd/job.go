package crewcmd

import (
	"context"
	"errors"
	"fmt"

	"heist/db"
	"heist/domain/crew"
	"heist/repl/app"
	"heist/repl/shell"
)

// jobCommands open, staff and run a job, and describe it in the greeting, the prompt and error messages.
type jobCommands struct {
	roster    rolodexRoster
	rolodexes db.Rolodexes
	jobs      db.Jobs
	selection *db.Selection
	now       app.Clock
	ui        app.UI
	streamer  app.Streamer
}

func (c jobCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "recon", Action: shell.NewFlagAction(c.showRecon),
		Summary: "Open a job on a random bank",
		Detail: "It prints the Recon Report. With a job open, it repeats the report. " +
			"A bank that you set yourself, or have robbed before, is for practice: " +
			"its heist is in the history, but on no leaderboard.",
		Examples: []string{
			"recon", "recon --new", "recon --seed 7", "recon --alarm 60 --vault 20 --guards 45 --cash 500000",
		},
	}, {
		Name: "pick", Args: "[WHO...]", Action: shell.NewAction(c.pickOperatives),
		Preview:  shell.NewPreview(c.newCrewPreview(crew.Crew.PickOperatives)),
		Complete: c.roster.NewEntryCompleter(c.jobs.CompleteAvailableOperative), MultiValue: true,
		Summary: "Add operatives to the crew",
		Detail: "Each WHO is an index or a name; all are picked or none. It then lists who is still available. " +
			"Without WHO, it lists the operatives and asks for picks until a blank line.",
		Examples: []string{"pick 3", "pick Modem Hairpin"},
	}, {
		Name: "drop", Args: "WHO...", Action: shell.NewAction(c.dropOperatives),
		Preview:  shell.NewPreview(c.newCrewPreview(crew.Crew.DropOperatives)),
		Complete: c.roster.NewEntryCompleter(c.completePickedOperative), MultiValue: true,
		Summary:  "Take operatives out of the crew",
		Examples: []string{"drop Glitch"},
	}, {
		Name: "crew", Args: "[WHO...]", Action: shell.NewFlagAction(c.showCrew),
		Preview:  shell.NewPreview(c.newCrewPreview(pickNewCrew)),
		Complete: c.roster.CompleteEntry, MultiValue: true,
		Summary: "Show the crew, its odds and your take",
		Detail: "The odds are the exact share of all banks with this Recon Report that the crew beats. " +
			"With WHO, it shows what that crew would have instead, and picks nobody.",
		Examples: []string{"crew", "crew 1 3 Hairpin --explain"},
	}, {
		Name: "plan", Action: shell.NewFlagAction(c.planCrew),
		Summary: "Find the crew with the best expected take",
		Detail: "It searches the whole rolodex exactly, and uses only the Recon Report. " +
			"Safer crews are listed under it, with what they cost you.",
		Examples: []string{"plan", "plan --with Modem --without 5", "plan --min-odds 75 --apply"},
	}, {
		Name: "heist", Action: shell.NewFlagAction(c.runOpenJob),
		Summary:  "Run the job, win or lose",
		Detail:   "Each member acts in pick order. If no system still stands, the cash is split.",
		Examples: []string{"heist"},
	}}
}

const noJobHint = "`recon` opens one"

func (c jobCommands) loadJob(ctx context.Context) (db.Job, error) {
	return c.jobs.Get(ctx, c.roster.GetCurrentID())
}

func (c jobCommands) loadGreeting(ctx context.Context) ([]string, error) {
	job, err := c.loadJob(ctx)
	lines := []string{c.roster.FormatSize(job.Rolodex)}
	if errors.Is(err, db.ErrNoJob) {
		return lines, nil
	}
	return append(lines, fmt.Sprintf("A job is in progress, with a crew of %d and %s left for you; `crew` shows it.",
		len(job.Crew), job.Crew.ComputeRemainingCut())), err
}

func (c jobCommands) loadStatus(ctx context.Context) (string, error) {
	job, err := c.loadJob(ctx)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("job, %s left", job.Crew.ComputeRemainingCut()), nil
}

func (c jobCommands) explainError(ctx context.Context, err error) error {
	switch {
	case errors.Is(err, db.ErrNoJob):
		return fmt.Errorf("%w; %s", err, noJobHint)
	case errors.Is(err, db.ErrJobReplaced):
		return fmt.Errorf("%w; `recon` shows it", err)
	}
	return c.roster.RecoverFromDeletion(ctx, err)
}
