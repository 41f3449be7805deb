package crewcmd

import (
	"context"
	"errors"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

func (c jobCommands) completePickedOperative(
	ctx context.Context, rolodexID db.ListID, prefix string, _ int,
) (completions db.Completions, _ error) {
	job, err := c.jobs.Get(ctx, rolodexID)
	for _, member := range job.Crew {
		if text.HasWordPrefix(text.ComputeSearchKey(string(member.Name)), text.ComputeSearchPrefix(prefix)) {
			completions.Names = append(completions.Names, member.Name)
		}
	}
	return completions, err
}

// A crewUpdate is the job after a pick or a drop, and the names of the operatives that were picked or dropped.
type crewUpdate struct {
	job   db.Job
	names []domain.Name
}

// changeCrew atomically applies change to the operatives that args names.
func (c jobCommands) changeCrew(
	ctx context.Context, job db.Job, change db.CrewChange, args lexer.Tokens,
) (crewUpdate, error) {
	return app.RetryOnConflict(func() (crewUpdate, error) {
		operatives, err := c.roster.ResolveEntries(ctx, args)
		if err != nil {
			return crewUpdate{}, err
		}
		updatedJob, err := c.jobs.ChangeCrew(ctx, job, change, operatives)
		return crewUpdate{updatedJob, c.roster.GetNames(operatives)}, err
	})
}

func (c jobCommands) pickOperatives(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	job, err := c.loadJob(ctx)
	if err != nil {
		return output.Result{}, err
	}
	if len(args) == 0 {
		if _, err = c.promptForPicks(ctx, job); err == nil {
			job, err = c.loadJob(ctx)
		}
		return newCrewResult(job), err
	}
	update, err := c.changeCrew(ctx, job, crew.Crew.PickOperatives, args)
	if err != nil {
		return output.Result{}, err
	}
	return c.newPickResult(ctx, update)
}

// newPickResult lists the names in update, the operatives that are still available, and the crew's evaluation.
func (c jobCommands) newPickResult(ctx context.Context, update crewUpdate) (output.Result, error) {
	ctx = context.WithoutCancel(ctx) // the pick is committed, so cancellation must not suppress its result
	evaluation := update.job.EvaluateCrew()
	writeFooter := func(w *render.Writer) {
		if len(evaluation.Crew) > 0 {
			writeEvaluation(w, evaluation)
		}
	}
	return c.streamer.StreamResult(ctx, func() (output.Result, error) {
		availableRows := output.NewArray(c.jobs.ListAvailableOperatives(ctx, update.job))
		return output.Result{
			Data: output.Object{{Value: evaluation}, {Key: "available", Value: availableRows}},
			Hint: getJobHint(update.job),
			Text: func(w *render.Writer) {
				if update.names != nil {
					w.WriteLinef("Picked %s.", text.JoinTruncatedItems(update.names))
				}
				c.writeAvailableOperatives(ctx, w, update.job, writeFooter)
			},
		}, nil
	})
}

// writeAvailableOperatives lists the available operatives, then calls writeFooter. At a terminal it truncates the list
// so that both fit on one screen.
func (c jobCommands) writeAvailableOperatives(
	ctx context.Context, w *render.Writer, job db.Job, writeFooter func(*render.Writer),
) {
	availableCount, err := c.jobs.CountAvailableOperatives(ctx, job)
	w.RecordError(err)
	if availableCount == 0 {
		w.WriteLine("Nobody else is available.")
		writeFooter(w)
		return
	}
	w.WriteLine("Available:")
	availableRows := c.jobs.ListAvailableOperatives(ctx, job)
	if w.Height == 0 {
		operativeColumns.WriteTable(w, availableRows)
		writeFooter(w)
		return
	}
	const minRowCount = 3
	// Rows are reserved for the picked names or the Recon Report, the heading, a hint, the prompt, and its preview.
	const reservedRowCount = 6 + shell.MaxPreviewRows
	rows, err := availableRows.LimitRows(max(w.Height, minRowCount)).CollectAll()
	w.RecordError(err)
	var layouts []func(*render.Writer)
	for rowCount := len(rows); rowCount >= min(minRowCount, len(rows)); rowCount-- {
		layouts = append(layouts, func(w *render.Writer) {
			operativeColumns.WriteRows(w, rows[:rowCount]...)
			if omittedCount := availableCount - int64(rowCount); omittedCount > 0 {
				w.WriteLinef("and %s more; Tab completes their names, and `rolodex --find` searches them.",
					text.FormatInteger(omittedCount))
			}
			writeFooter(w)
		})
	}
	w.WriteFirstFittingLayout(reservedRowCount, layouts...)
}

// promptForPicks adds operatives to the crew of job until the answer is blank, and returns the job as last displayed.
func (c jobCommands) promptForPicks(ctx context.Context, job db.Job) (db.Job, error) {
	lastUpdate := crewUpdate{job: job}
	prompt := shell.Prompt[*crewUpdate]{
		Text: "Enter an index to add to the crew", Preview: c.newCrewPreview(crew.Crew.PickOperatives),
		Complete: c.roster.NewEntryCompleter(c.jobs.CompleteAvailableOperative), MultiValue: true,
		Help: "Give indexes or names from the list. Each member's skill comes off one system, and all three must fall.",
		ParseTokens: func(answer lexer.Tokens) (*crewUpdate, error) {
			currentJob, err := c.loadJob(ctx)
			if err != nil {
				return nil, err
			}
			if currentJob.Number == job.Number && currentJob.Rolodex.Revision != lastUpdate.job.Rolodex.Revision {
				c.ui.WriteNotef("the rolodex was modified by another process, so nobody was picked")
				return &crewUpdate{job: currentJob}, nil
			}
			update, err := c.changeCrew(ctx, job, crew.Crew.PickOperatives, answer)
			return &update, err
		},
	}.WithDefault("to finish", nil)
	for {
		result, err := c.newPickResult(ctx, lastUpdate)
		if err != nil {
			return db.Job{}, err
		}
		if err := c.ui.WriteStepResult(ctx, result); err != nil {
			return db.Job{}, err
		}
		update, err := prompt.Ask(ctx, c.ui)
		if err != nil || update == nil {
			return lastUpdate.job, err
		}
		lastUpdate = *update
	}
}

func (c jobCommands) dropOperatives(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	job, err := c.loadJob(ctx)
	if err != nil {
		return output.Result{}, err
	}
	if len(job.Crew) == 0 && len(args) == 0 {
		return output.Result{}, errors.New("nobody is in the crew to drop")
	}
	update, err := shell.Prompt[crewUpdate]{
		Text: "Enter the operative to drop", Help: "Give indexes or names from the crew.",
		Preview:  c.newCrewPreview(crew.Crew.DropOperatives),
		Complete: c.roster.NewEntryCompleter(c.completePickedOperative), MultiValue: true,
		ParseTokens: func(answer lexer.Tokens) (crewUpdate, error) {
			return c.changeCrew(ctx, job, crew.Crew.DropOperatives, answer)
		},
	}.ParseOrAsk(ctx, c.ui, args)
	if err != nil {
		return output.Result{}, err
	}
	return newCrewResult(update.job).
		PrependText(output.NewTextRenderer("Dropped %s.", text.JoinTruncatedItems(update.names))), nil
}
