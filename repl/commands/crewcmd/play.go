package crewcmd

import (
	"context"
	"errors"

	"heist/db"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

// playCommand defines only the order of the guided game's prompts. Each step is implemented by another command.
type playCommand struct {
	recruitCommands recruitCommands
	jobCommands     jobCommands
	ui              app.UI
}

func (c playCommand) playGame(ctx context.Context, _ lexer.Tokens, flags app.PlayFlags) (output.Result, error) {
	if _, err := c.jobCommands.loadJob(ctx); err == nil {
		c.ui.WriteNotef("this game will replace the open job; Ctrl-C now keeps it")
	}
	if _, err := c.recruitCommands.promptForRecruits(ctx); err != nil {
		return output.Result{}, err
	}
	job, err := c.jobCommands.openJob(ctx, reconFlags{New: true, Seed: flags.Seed})
	if err != nil {
		return output.Result{}, err
	}
	if err := c.ui.WriteStepResult(ctx, newReconResult(job)); err != nil {
		return output.Result{}, err
	}
	for {
		if job, err = c.promptForCrew(ctx, job); err != nil {
			return output.Result{}, err
		}
		if result, err := c.jobCommands.runJob(ctx, job); !errors.Is(err, db.ErrConflict) {
			return result, err
		}
		c.ui.WriteNotef("the crew was modified by another process, so the heist was not run")
		if job, err = c.jobCommands.loadJob(ctx); err != nil {
			return output.Result{}, err
		}
		writeMembers := func(w *render.Writer) { operativeColumns.WriteRows(w, job.Crew...) }
		if err := c.ui.WriteStep(ctx, writeMembers); err != nil {
			return output.Result{}, err
		}
	}
}

// promptForCrew prompts for picks. At a terminal an empty crew must be confirmed, because an accidental Enter would
// otherwise lose the job.
func (c playCommand) promptForCrew(ctx context.Context, job db.Job) (_ db.Job, err error) {
	for {
		job, err = c.jobCommands.promptForPicks(ctx, job)
		if err != nil || len(job.Crew) > 0 || !c.ui.IsInteractive() {
			return job, err
		}
		if isConfirmed, err := c.ui.Confirm(ctx, "Nobody is picked. Go in alone?"); isConfirmed || err != nil {
			return job, err
		}
	}
}
