package app

import (
	"context"
	"math/rand/v2"

	"heist/db"
	"heist/domain"
)

// ResolveSeed returns *seed or, if seed is nil, a random seed that is short
// enough to type and for a spreadsheet to display without an exponent.
func ResolveSeed(seed *domain.Seed) domain.Seed {
	if seed != nil {
		return *seed
	}
	return rand.N(domain.Seed(1e11))
}

// FindRun returns the run whose number is input.
func FindRun(ctx context.Context, runs db.Runs, input string) (db.RunHeader, error) {
	id, err := domain.Range[db.RunID]{Field: "run", Min: 1, Max: 1e12}.Parse(input)
	if err != nil {
		return db.RunHeader{}, err
	}
	run, found, err := runs.Find(ctx, id)
	if err == nil && !found {
		err = domain.NewValidationError("there is no run %d; `history` lists the runs", id)
	}
	return run, err
}
