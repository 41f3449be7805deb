package db

import (
	"context"
	"time"

	"heist/domain"
	"heist/domain/team"
)

// Simulations stores the runs of Plan Your Heist.
type Simulations struct{ store *Store }

// A SimulationSummary holds the fields of a simulation that are listed in one table row.
type SimulationSummary struct {
	RunHeader
	Team domain.Name `json:"team"`
	team.Attempt
	TrialCount   team.TrialCount `json:"trials"`
	SuccessCount int64           `json:"successes"`
	Seed         domain.Seed     `json:"seed"`
}

const simulationColumns = `team, skill, difficulty, trials AS trialcount, successes AS successcount, seed`

// A Simulation is a finished run. Its trials are regenerated from its seed.
type Simulation struct {
	SimulationSummary
	MemberCount int64              `json:"members"`
	WithCourage bool               `json:"courage" db:"with_courage"`
	ShownCount  team.TrialCount    `json:"-"`
	Luck        team.LuckHistogram `json:"luck"`
}

// Save inserts run, and sets its header.
func (r Simulations) Save(ctx context.Context, run *Simulation, finishedAt time.Time) error {
	return r.store.runWriteTransaction(ctx, func(tx *transaction) (err error) {
		if run.RunHeader, err = insertRun(tx, team.Game, playerRow{}, finishedAt, false); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO team_runs
			(run_id, team, members, with_courage, skill, difficulty, seed, trials, shown, successes, luck)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			run.ID, run.Team, run.MemberCount, run.WithCourage, run.Skill, run.Difficulty,
			run.Seed, run.TrialCount, run.ShownCount, run.SuccessCount, encodeJSON(run.Luck))
	})
}

// Get returns the run with header, as it was saved.
func (r Simulations) Get(ctx context.Context, header RunHeader) (*Simulation, error) {
	return r.store.readValue(ctx, func(tx *transaction) (*Simulation, error) {
		row, err := tx.Get[struct {
			Simulation
			LuckJSON jsonColumn[team.LuckHistogram]
		}](`SELECT `+simulationColumns+`, members AS membercount, with_courage, shown AS showncount,
			luck AS luckjson FROM team_runs WHERE run_id = ?`, header.ID)
		row.RunHeader, row.Luck = header, row.LuckJSON.Value
		return &row.Simulation, err
	})
}

// LoadSummaries returns the summary of each of runs, in order.
func (r Simulations) LoadSummaries(ctx context.Context, runs []RunHeader) ([]SimulationSummary, error) {
	return r.store.loadSummaries[SimulationSummary](ctx, runs, simulationColumns, `team_runs`)
}
