package spreecmd

import (
	"context"
	"errors"
	"fmt"

	"heist/db"
	"heist/domain/text"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// planCommands edit and evaluate the plan. They never use the solver, so the spree stays ranked.
type planCommands struct {
	sprees  db.Sprees
	tracker *spreeTracker
}

func (c planCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "spree plan", Args: "[NIGHT TARGET WHO...]", Action: shell.NewAction(c.runPlan),
		Complete: c.tracker.newCompleter(completePlanEdit), Preview: c.tracker.newPreview(previewPlanEdit),
		Summary: "Plan a night's move, or show what the plan expects",
		Detail: "`spree plan NIGHT wait` plans a night off, and `spree plan clear [NIGHT]` clears one night or all. " +
			"The plan is saved with the spree, and makes no move. Its total is the exact expected money of making " +
			"each planned move with those of its crew who can work then, and of waiting on the other nights.",
		Examples: []string{"spree plan 7 b 3 6 9", "spree plan 6 wait", "spree plan", "spree plan clear 6"},
	}, {
		Name: "spree options", Args: "[NIGHT]", Action: shell.NewFlagAction(c.showOptions),
		Preview: shell.NewFlagPreview(c.validateOptions),
		Summary: "List the five best moves for one night, taken alone",
		Detail: "They ignore the later nights, and so are often not the best for the week. For a later night, " +
			"it assumes that the plan is followed until then and that nobody is jailed.",
		Examples: []string{"spree options", "spree options 7 --without 3"},
	}}
}

func (c planCommands) runPlan(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	s, err := c.tracker.loadOpenSpree(ctx)
	if err != nil {
		return output.Result{}, err
	}
	if editArgs := splitArguments(args); len(editArgs) > 0 {
		edit, err := parsePlanEdit(s, editArgs)
		if err != nil {
			return output.Result{}, err
		}
		if s, err = c.savePlanEdit(ctx, s, edit); err != nil {
			return output.Result{}, err
		}
	}
	return newPlanResult(s), nil
}

// savePlanEdit applies edit to the stored plan of s, and returns the updated spree. It fails with errStaleBoard if
// another process has played since s was loaded.
func (c planCommands) savePlanEdit(ctx context.Context, s db.Spree, edit planEdit) (updatedSpree db.Spree, err error) {
	if edit.move == nil {
		updatedSpree, err = c.sprees.ClearPlan(ctx, s, edit.night)
	} else {
		updatedSpree, err = c.sprees.PlanMove(ctx, s, edit.night, *edit.move)
	}
	if errors.Is(err, db.ErrConflict) {
		err = errStaleBoard
	}
	return updatedSpree, err
}

func newPlanResult(s db.Spree) output.Result {
	evaluation := s.Week.EvaluatePlan(s.Position, s.Plan)
	return output.Result{
		Data: evaluation,
		Text: func(w *render.Writer) { spreeview.WritePlan(w, evaluation) },
		Hint: "Next: `spree plan NIGHT TARGET WHO...` plans a night; `spree options NIGHT` lists moves for it.",
	}
}

// An operativeList is a flag's value: indexes or names, separated by commas.
type operativeList string

func parseOperativeList(input string) (operativeList, error) { return operativeList(input), nil }

type optionsFlags struct {
	Without []operativeList `placeholder:"WHO" sep:"none" help:"Exclude these operatives, as in 3,6; may be repeated"`
}

func (c planCommands) loadOptionsQuery(
	ctx context.Context, args lexer.Tokens, flags optionsFlags,
) (db.Spree, optionsQuery, error) {
	s, err := c.tracker.loadOpenSpree(ctx)
	if err != nil {
		return s, optionsQuery{}, err
	}
	excludedArgs := splitArguments(lexer.NewLiteralTokens(text.ToStrings(flags.Without)...))
	query, err := parseOptionsQuery(s, splitArguments(args), excludedArgs)
	return s, query, err
}

func (c planCommands) showOptions(ctx context.Context, args lexer.Tokens, flags optionsFlags) (output.Result, error) {
	s, query, err := c.loadOptionsQuery(ctx, args, flags)
	if err != nil {
		return output.Result{}, err
	}
	return newOptionsResult(s, query), nil
}

func (c planCommands) validateOptions(
	ctx context.Context, _ *render.Writer, args lexer.Tokens, flags optionsFlags,
) error {
	_, _, err := c.loadOptionsQuery(ctx, args, flags)
	return err
}

func newOptionsResult(s db.Spree, query optionsQuery) output.Result {
	position := s.Week.ProjectPosition(s.Position, s.Plan, query.night)
	options := s.Week.ListJobCandidates(position, s.Plan, query.excludedOperatives)
	result := output.Result{
		Data: output.Object{{Key: "night", Value: query.night}, {Key: "options", Value: options}},
		Text: func(w *render.Writer) { spreeview.WriteOptions(w, s.Position.Night, query.night, options) },
	}
	if len(options) > 0 {
		result.Hint = fmt.Sprintf("Next: `spree plan %d %s` plans the first.",
			query.night, formatInput(options[0].Move))
	}
	return result
}
