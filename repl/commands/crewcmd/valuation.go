package crewcmd

import (
	"context"

	"heist/domain/crew"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

func (c recruitCommands) showValuation(ctx context.Context, _ lexer.Tokens) (output.Result, error) {
	valuation, err := app.RetryOnConflict(func() (crew.Valuation, error) { return c.computeValuation(ctx) })
	writeText := func(w *render.Writer) { writeValuation(w, valuation) }
	return output.Result{Data: valuation, Text: writeText, IsPageable: true}, err
}

func (c recruitCommands) computeValuation(ctx context.Context) (crew.Valuation, error) {
	var valuator *crew.Valuator
	err := c.rolodexes.ReadOperativesByCut(ctx, c.roster.GetCurrentID(), func(source crew.OperativeSource) (err error) {
		valuator, err = crew.NewValuator(source)
		return err
	})
	if err != nil {
		return crew.Valuation{}, err
	}
	valuation := valuator.ComputeValuation()
	operatives := make([]*crew.Operative, len(valuation.Operatives))
	for i := range operatives {
		operatives[i] = &valuation.Operatives[i].Operative
	}
	return valuation, c.rolodexes.LoadNames(ctx, c.roster.GetCurrentID(), operatives)
}

func writeValuation(w *render.Writer, valuation crew.Valuation) {
	w.WriteLinef("With the best crew for each Recon Report, you can expect %s from a bank.", valuation.ExpectedTake)
	if len(valuation.Operatives) == 0 {
		w.WriteLine("No one operative would be missed.")
		return
	}
	w.WriteLine("Without each of these, you would expect this much less:")
	columns := listing.MapColumns(operativeColumns, func(row crew.ValuedOperative) crew.Operative {
		return row.Operative
	})
	const requiredColumnCount = 2 // Index and Name
	for i := requiredColumnCount; i < len(columns); i++ {
		columns[i] = columns[i].WithLowPriority()
	}
	columns = append(columns,
		listing.NewMoneyColumn("Worth", func(row crew.ValuedOperative) crew.Cents { return row.MarginalValue }))
	columns.WriteRows(w, valuation.Operatives...)
}
