package crewcmd

import (
	"context"
	"slices"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

type reconFlags struct {
	New    bool         `help:"Abandon the open job and case another bank"`
	Seed   *domain.Seed `placeholder:"S" help:"Like --new, with the bank that this seed generates"`
	Alarm  *crew.Score  `placeholder:"A" help:"Like --new, with a bank you set: its alarm, 0 to 100"`
	Vault  *crew.Score  `placeholder:"V" help:"The set bank's vault"`
	Guards *crew.Score  `placeholder:"G" help:"The set bank's guards"`
	Cash   *crew.Cash   `placeholder:"C" help:"The set bank's cash, from 50,000 to 1,000,000"`
}

// resolveTarget returns the user-defined bank, or else generates one from the given seed or a random seed.
func (f reconFlags) resolveTarget() (db.Target, error) {
	isFlagSet := []bool{f.Alarm != nil, f.Vault != nil, f.Guards != nil, f.Cash != nil}
	switch {
	case !slices.Contains(isFlagSet, true):
		seed := app.ResolveSeed(f.Seed)
		return db.Target{Bank: crew.NewBank(seed), Seed: seed}, nil
	case f.Seed != nil:
		return db.Target{}, shell.NewUsageError("a bank comes from --seed or is set by hand, not both")
	case slices.Contains(isFlagSet, false):
		return db.Target{}, shell.NewUsageError("a set bank needs all of --alarm, --vault, --guards and --cash")
	}
	bank := crew.Bank{
		AlarmScore:         int(*f.Alarm),
		VaultScore:         int(*f.Vault),
		SecurityGuardScore: int(*f.Guards),
		CashOnHand:         int(*f.Cash),
	}
	return db.Target{Bank: bank, Practice: true}, nil
}

func (c jobCommands) showRecon(ctx context.Context, _ lexer.Tokens, flags reconFlags) (output.Result, error) {
	job, err := c.openJob(ctx, flags)
	return newReconResult(job), err
}

// openJob returns the open job if no flag is set and there is one. Otherwise it opens a new job.
func (c jobCommands) openJob(ctx context.Context, flags reconFlags) (db.Job, error) {
	target, err := flags.resolveTarget()
	if err != nil {
		return db.Job{}, err
	}
	shouldReplace := flags != reconFlags{}
	job, wasOpen, err := c.jobs.Open(ctx, c.roster.GetCurrentID(), target, shouldReplace)
	if err != nil {
		return db.Job{}, err
	}
	if wasOpen && shouldReplace {
		c.ui.WriteNotef("walked away from the job that was open")
	}
	if job.Practice {
		c.ui.WriteNotef("this bank was set by hand, so its heist is practice")
	}
	// The job is saved, so an error here only omits the note: the heist repeats the check.
	if isRevealed, _ := c.jobs.IsSeedRevealed(ctx, job, c.selection.Player); isRevealed {
		c.ui.WriteNotef("player %s has already seen this bank, so its heist is practice",
			c.selection.Player.FormatQuoted())
	}
	return job, nil
}

func newReconResult(job db.Job) output.Result {
	return output.Result{Data: job.Recon, Hint: getJobHint(job), Text: func(w *render.Writer) {
		w.WriteParagraph(render.Bold, "Recon Report")
		w.WriteLinef("Most Secure: %s", formatSystemTitles(job.Recon.MostSecure))
		w.WriteLinef("Least Secure: %s", formatSystemTitles(job.Recon.LeastSecure))
	}}
}

func formatSystemTitles(systems []crew.System) string {
	titles := make([]string, len(systems))
	for i, system := range systems {
		titles[i] = system.GetTitle()
	}
	return strings.Join(titles, ", ")
}

func getJobHint(job db.Job) string {
	if len(job.Crew) == 0 || job.Recon.ListMissingSpecialties(job.Crew) != nil {
		return "Next: `pick` adds to the crew, or `plan` finds the best one."
	}
	return "Next: `heist` runs the job; `pick`, `drop` and `plan` change the crew."
}
