package crewcmd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

// An entryReference is a flag value that holds one or more unresolved indexes or names.
type entryReference string

type planFlags struct {
	MinOdds crew.MinOdds     `placeholder:"PERCENT" help:"Consider only crews with at least these odds"`
	With    []entryReference `placeholder:"WHO" sep:"none" help:"Only crews that have this operative; may be repeated"`
	Without []entryReference `placeholder:"WHO" sep:"none" help:"Only crews without this operative; may be repeated"`
	Apply   bool             `help:"Make it the crew, in place of whoever is picked"`
}

// planConstraints are the resolved values of planFlags.
type planConstraints struct {
	minOdds                    crew.MinOdds
	requiredCrew, excludedCrew crew.Crew
}

func (c jobCommands) planCrew(ctx context.Context, _ lexer.Tokens, flags planFlags) (output.Result, error) {
	return app.RetryOnConflict(func() (output.Result, error) {
		job, err := c.loadJob(ctx)
		if err != nil {
			return output.Result{}, err
		}
		constraints, err := c.resolveConstraints(ctx, flags)
		if err != nil {
			return output.Result{}, err
		}
		plan, err := c.findPlan(ctx, job.Recon, constraints)
		if err == nil && flags.Apply {
			replaceCrew := func(_ crew.Crew, members ...crew.Operative) (crew.Crew, error) { return members, nil }
			_, err = c.jobs.ChangeCrew(ctx, job, replaceCrew, plan.Crew)
		}
		return c.newPlanResult(plan, constraints, flags.Apply), err
	})
}

func (c jobCommands) resolveConstraints(ctx context.Context, flags planFlags) (constraints planConstraints, err error) {
	constraints.minOdds = flags.MinOdds
	if constraints.requiredCrew, err = c.resolveReferences(ctx, flags.With); err != nil {
		return constraints, err
	}
	if constraints.excludedCrew, err = c.resolveReferences(ctx, flags.Without); err != nil {
		return constraints, err
	}
	for _, operative := range constraints.requiredCrew {
		if slices.Contains(constraints.excludedCrew, operative) {
			return constraints, domain.NewValidationError("%s is given to both --with and --without", operative.Name)
		}
	}
	return constraints, nil
}

// resolveReferences returns the operatives that references name, without duplicates.
func (c jobCommands) resolveReferences(ctx context.Context, references []entryReference) (crew.Crew, error) {
	var members crew.Crew
	for _, reference := range references {
		operatives, err := c.roster.ResolveEntries(ctx, lexer.NewLiteralTokens(strings.Fields(string(reference))...))
		tokens := lexer.Tokenize(string(reference))
		if domain.IsValidationError(err) &&
			slices.ContainsFunc(tokens, func(token lexer.Token) bool { return token.Quoted }) {
			operatives, err = c.roster.ResolveEntries(ctx, tokens) // quotes delimit names, as in --with "Ada" "Bo"
		}
		if err != nil {
			return nil, err
		}
		for _, operative := range operatives {
			if !slices.Contains(members, operative) {
				members = append(members, operative)
			}
		}
	}
	return members, nil
}

func (c jobCommands) findPlan(ctx context.Context, recon crew.Recon, constraints planConstraints) (crew.Plan, error) {
	var planner *crew.Planner
	err := c.rolodexes.ReadOperativesByCut(ctx, c.roster.GetCurrentID(), func(source crew.OperativeSource) (err error) {
		constrainedOperatives := slices.Concat(constraints.requiredCrew, constraints.excludedCrew)
		planner, err = crew.NewPlanner(source.ExcludeOperatives(constrainedOperatives...))
		return err
	})
	if err != nil {
		return crew.Plan{}, err
	}
	plan, err := planner.FindBestPlan(recon, constraints.minOdds, constraints.requiredCrew)
	if err != nil {
		if constraints.excludedCrew != nil {
			err = fmt.Errorf("without %s, %w", c.formatAbbreviatedNames(constraints.excludedCrew), err)
		}
		return crew.Plan{}, err
	}
	var members []*crew.Operative
	for _, evaluation := range append([]crew.Evaluation{plan.Evaluation}, plan.Alternatives...) {
		for i := range evaluation.Crew {
			members = append(members, &evaluation.Crew[i])
		}
	}
	return plan, c.rolodexes.LoadNames(ctx, c.roster.GetCurrentID(), members)
}

func (c jobCommands) formatAbbreviatedNames(members crew.Crew) string {
	return text.JoinTruncatedItems(c.roster.GetNames(members))
}

func (c jobCommands) newPlanResult(plan crew.Plan, constraints planConstraints, isApplied bool) output.Result {
	var clauses []string
	if constraints.requiredCrew != nil {
		clauses = append(clauses, "with "+c.formatAbbreviatedNames(constraints.requiredCrew))
	}
	if constraints.excludedCrew != nil {
		clauses = append(clauses, "without "+c.formatAbbreviatedNames(constraints.excludedCrew))
	}
	if constraints.minOdds > 0 {
		clauses = append(clauses, "with odds of at least "+constraints.minOdds.String())
	}
	heading := strings.TrimSpace("The best crew " + strings.Join(clauses, ", "))
	if isApplied {
		heading += " is now picked"
	}
	hint := "Next: `plan --apply` makes this the crew; add `--min-odds N` for a safer one."
	switch {
	case isApplied && len(plan.Crew) == 0:
		hint = "Next: `heist --solo` runs the job."
	case isApplied:
		hint = "Next: `heist` runs the job."
	case clauses != nil:
		hint = "Next: the same line with `--apply` makes this the crew."
	}
	return output.Result{Data: plan, Hint: hint, Text: func(w *render.Writer) { c.writePlan(w, heading, plan) }}
}

// writePlan writes the most detailed layout that keeps the best crew on the screen.
func (c jobCommands) writePlan(w *render.Writer, heading string, plan crew.Plan) {
	formatNames := func(members crew.Crew) string {
		return strings.Join(text.ToStrings(c.roster.GetNames(members)), ", ")
	}
	formatSize := func(members crew.Crew) string { return text.FormatCount(len(members), "member") }
	// A nil formatBest selects the table, and a nil formatAlternative reduces the alternatives to one line.
	newLayout := func(formatBest, formatAlternative func(crew.Crew) string) func(*render.Writer) {
		return func(w *render.Writer) {
			w.WriteLinef("%s:", heading)
			if formatBest == nil {
				writeCrew(w, plan.Evaluation)
			} else {
				w.WriteLinef("%s.", formatBest(plan.Crew))
				writeEvaluation(w, plan.Evaluation)
			}
			writeAlternatives(w, plan, formatAlternative)
		}
	}
	const reservedRowCount = 3 // the hint and the prompt
	w.WriteFirstFittingLayout(reservedRowCount,
		newLayout(nil, formatNames),
		newLayout(nil, formatSize),
		newLayout(formatNames, formatSize),
		newLayout(c.formatAbbreviatedNames, nil))
}

// writeAlternatives writes a table of plan.Alternatives, or only the highest odds if formatCrew is nil.
func writeAlternatives(w *render.Writer, plan crew.Plan, formatCrew func(crew.Crew) string) {
	switch {
	case len(plan.Alternatives) == 0:
		w.WriteLine("No crew is safer.")
	case formatCrew == nil:
		w.WriteLinef("The safest crew has odds of %s.", plan.Alternatives[len(plan.Alternatives)-1].Odds)
	default:
		w.WriteNewline()
		w.WriteLine("Safer crews:")
		computeCost := func(row crew.Evaluation) crew.Cents { return plan.ExpectedTake - row.ExpectedTake }
		listing.Listing[crew.Evaluation]{
			listing.NewStringerColumn("Odds", func(row crew.Evaluation) domain.Odds { return row.Odds }),
			listing.NewStringerColumn("Your cut", func(row crew.Evaluation) crew.Cut { return row.RemainingCut }).
				WithLowPriority(),
			listing.NewMoneyColumn("Expected", func(row crew.Evaluation) crew.Cents { return row.ExpectedTake }),
			listing.NewMoneyColumn("Costs you", computeCost).WithLowPriority(),
			listing.NewWrappingColumn("Crew", func(row crew.Evaluation) string { return formatCrew(row.Crew) }),
		}.WriteRows(w, plan.Alternatives...)
	}
}
