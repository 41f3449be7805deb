package db

import (
	"context"
	"errors"
	"slices"
	"time"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/text"
)

// Jobs stores each rolodex's open job. It returns a job's bank only as part of a finished heist.
type Jobs struct{ store *Store }

// A Job is an open job without its hidden scores.
type Job struct {
	Rolodex  List
	Number   int64 // unique among the rolodex's jobs
	Practice bool  // its bank was specified by the player, not generated
	Recon    crew.Recon
	Crew     crew.Crew
}

// EvaluateCrew returns the odds and expected take of the job's crew.
func (j Job) EvaluateCrew() crew.Evaluation { return j.Recon.EvaluateCrew(j.Crew) }

// Errors for a job that another process has finished or replaced.
var (
	ErrNoJob       = errors.New("no job is open")
	ErrJobReplaced = errors.New("the job was replaced by another process; no changes were saved")
)

// A Target is the bank of a job.
type Target struct {
	crew.Bank
	Seed     domain.Seed // the seed that generated Bank; unused if Practice is true
	Practice bool
}

const bankColumns = `alarm AS alarmscore, vault AS vaultscore, guards AS securityguardscore, cash AS cashonhand`

// Get returns the open job, or ErrNoJob.
func (j Jobs) Get(ctx context.Context, rolodexID ListID) (Job, error) {
	return j.store.readValue(ctx, func(tx *transaction) (Job, error) {
		job, _, err := j.loadJob(tx, rolodexID)
		return job, err
	})
}

// Open starts a job on target. If a job is already open it returns that one instead, unless shouldReplace is true.
func (j Jobs) Open(
	ctx context.Context, rolodexID ListID, target Target, shouldReplace bool,
) (job Job, wasOpen bool, err error) {
	job, err = j.store.writeValue(ctx, func(tx *transaction) (Job, error) {
		job, _, err := j.loadJob(tx, rolodexID)
		if err != nil && !errors.Is(err, ErrNoJob) {
			return job, err
		}
		if wasOpen = err == nil; wasOpen && !shouldReplace {
			return job, nil
		}
		if err := j.deleteJob(tx, rolodexID); err != nil {
			return job, err
		}
		if err := tx.Exec(`UPDATE rolodexes SET job_number = job_number + 1 WHERE id = ?`, rolodexID); err != nil {
			return job, err
		}
		err = tx.Exec(`INSERT INTO jobs (rolodex_id, seed, practice, alarm, vault, guards, cash)
			VALUES (?, ?, ?, ?, ?, ?, ?)`, rolodexID, target.Seed, target.Practice,
			target.AlarmScore, target.VaultScore, target.SecurityGuardScore, target.CashOnHand)
		if err != nil {
			return job, err
		}
		job, _, err = j.loadJob(tx, rolodexID)
		return job, err
	})
	return job, wasOpen, err
}

// IsSeedRevealed reports whether the seed of the expected job has been revealed to playerName. If so, the job's heist
// is a practice run.
func (j Jobs) IsSeedRevealed(ctx context.Context, expected Job, playerName domain.Name) (bool, error) {
	return j.store.readValue(ctx, func(tx *transaction) (bool, error) {
		_, target, err := j.reloadJob(tx, expected)
		if err != nil {
			return false, err
		}
		player, found, err := findPlayer(tx, playerName)
		if err != nil || !found {
			return false, err
		}
		return isSeedRevealed(tx, player, target)
	})
}

// A CrewChange returns the picked crew with operatives added or removed, or a validation error.
type CrewChange func(pickedCrew crew.Crew, operatives ...crew.Operative) (crew.Crew, error)

// ChangeCrew applies change to the current crew of the expected job. It fails with ErrConflict if one of operatives
// differs from its stored row.
func (j Jobs) ChangeCrew(
	ctx context.Context, expected Job, change CrewChange, operatives []crew.Operative,
) (Job, error) {
	return j.store.writeValue(ctx, func(tx *transaction) (Job, error) {
		job, _, err := j.reloadJob(tx, expected)
		if err != nil {
			return job, err
		}
		if err := j.store.Rolodexes.checkOperativesUnchanged(tx, job.Rolodex.ID, operatives); err != nil {
			return job, err
		}
		if job.Crew, err = change(job.Crew, operatives...); err != nil {
			return job, err
		}
		return job, saveCrew(tx, job.Rolodex.ID, job.Crew)
	})
}

// ListAvailableOperatives returns the operatives who can still join job's crew, in index order.
func (j Jobs) ListAvailableOperatives(ctx context.Context, job Job) domain.Rows[crew.Operative] {
	filter := job.Crew.NewPickFilter()
	options := SearchOptions{MaxCut: new(job.Crew.ComputeRemainingCut())}
	affordableRows := j.store.Rolodexes.Search(ctx, job.Rolodex.ID, options)
	return func(visit func(crew.Operative) bool) error {
		return affordableRows(func(operative crew.Operative) bool {
			return !filter.IsEligible(operative) || visit(operative)
		})
	}
}

// affordableClause selects a rolodex's operatives up to a maximum cut. buildAffordableArgs returns its arguments.
const affordableClause = ` FROM operatives INDEXED BY operatives_by_price
	WHERE rolodex_id = ? AND specialty IN (SELECT value FROM json_each(?)) AND cut <= ?`

func (j Job) buildAffordableArgs(extraArgs ...any) []any {
	return append([]any{j.Rolodex.ID, encodeJSON(crew.Specialties), j.Crew.ComputeRemainingCut()}, extraArgs...)
}

// CountAvailableOperatives returns the number of rows of ListAvailableOperatives.
func (j Jobs) CountAvailableOperatives(ctx context.Context, job Job) (int64, error) {
	return j.store.readValue(ctx, func(tx *transaction) (int64, error) {
		availableCount, err := tx.Get[int64](`SELECT count(*)`+affordableClause, job.buildAffordableArgs()...)
		for _, member := range job.Crew {
			if member.Cut <= job.Crew.ComputeRemainingCut() {
				availableCount--
			}
		}
		return availableCount, err
	})
}

// CompleteAvailableOperative returns up to limit names of available operatives that have a word beginning with prefix.
func (j Jobs) CompleteAvailableOperative(ctx context.Context, rolodexID ListID, prefix string,
	limit int) (Completions, error) {
	return j.store.readValue(ctx, func(tx *transaction) (completions Completions, err error) {
		job, _, err := j.loadJob(tx, rolodexID)
		if err != nil {
			return completions, err
		}
		filter := job.Crew.NewPickFilter()
		affordableCount, err := tx.Get[int](`SELECT count(*) FROM (SELECT 1`+affordableClause+` LIMIT ?)`,
			job.buildAffordableArgs(maxIndexedRows)...)
		if err != nil {
			return completions, err
		}
		if affordableCount == maxIndexedRows {
			return completeFilteredNames(tx, j.store.Rolodexes.getNameScope(rolodexID), operativeColumns, prefix, limit,
				func(operative crew.Operative) (domain.Name, bool) {
					return operative.Name, filter.IsEligible(operative)
				})
		}
		// Few operatives are affordable, so a search by name could scan the whole rolodex to find them.
		err = tx.VisitRows(func(operative crew.Operative) bool {
			if filter.IsEligible(operative) {
				completions.addNameIfMatching(operative.Name, text.ComputeSearchPrefix(prefix))
			}
			completions.HasMore = len(completions.Names) > limit
			return !completions.HasMore
		}, `SELECT `+operativeColumns+affordableClause+` ORDER BY sort_key, position`, job.buildAffordableArgs()...)
		completions.Names = completions.Names[:min(len(completions.Names), limit)]
		return completions, err
	})
}

// RunHeist runs the expected job, deletes it, and credits player. It fails with ErrConflict if the stored crew differs
// from expected.Crew.
func (j Jobs) RunHeist(ctx context.Context, expected Job, player domain.Name, finishedAt time.Time) (*HeistRun, error) {
	return j.store.writeValue(ctx, func(tx *transaction) (*HeistRun, error) {
		job, target, err := j.reloadJob(tx, expected)
		if err != nil {
			return nil, err
		}
		if !slices.Equal(job.Crew, expected.Crew) {
			return nil, ErrConflict
		}
		run, err := saveHeist(tx, job, target, player, finishedAt)
		if err != nil {
			return nil, err
		}
		return run, j.deleteJob(tx, job.Rolodex.ID)
	})
}

func (j Jobs) loadJob(tx *transaction, rolodexID ListID) (job Job, target Target, err error) {
	if job.Rolodex, err = j.store.Rolodexes.getList(tx, rolodexID); err != nil {
		return job, target, err
	}
	row, isOpen, err := tx.Find[struct {
		Target
		Number int64
	}](`SELECT job_number AS number, seed, practice, `+bankColumns+`
		FROM jobs JOIN rolodexes ON id = rolodex_id WHERE id = ?`, rolodexID)
	if err != nil {
		return job, target, err
	}
	if !isOpen {
		return job, target, ErrNoJob
	}
	job.Number, job.Practice, job.Recon = row.Number, row.Practice, row.ComputeRecon()
	job.Crew, err = loadPickedCrew(tx, rolodexID)
	return job, row.Target, err
}

// reloadJob returns the open job of expected.Rolodex, or ErrJobReplaced if its number is not expected.Number.
func (j Jobs) reloadJob(tx *transaction, expected Job) (Job, Target, error) {
	job, target, err := j.loadJob(tx, expected.Rolodex.ID)
	if err == nil && job.Number != expected.Number {
		err = ErrJobReplaced
	}
	return job, target, err
}

func loadPickedCrew(tx *transaction, rolodexID ListID) (crew.Crew, error) {
	// CROSS JOIN makes picks, the smaller table, the outer loop.
	return tx.Select[crew.Operative](`SELECT `+operativeColumns+`
		FROM picks CROSS JOIN operatives USING (rolodex_id, position) WHERE rolodex_id = ? ORDER BY turn`, rolodexID)
}

func saveCrew(tx *transaction, rolodexID ListID, members crew.Crew) error {
	if err := tx.Exec(`DELETE FROM picks WHERE rolodex_id = ?`, rolodexID); err != nil {
		return err
	}
	return tx.insertRows(`picks (rolodex_id, position, turn)`, len(members), func(args []any, i int) []any {
		return append(args, rolodexID, members[i].Index, i+1)
	}, nil)
}

func (j Jobs) deleteJob(tx *transaction, rolodexID ListID) error {
	return tx.Exec(`DELETE FROM jobs WHERE rolodex_id = ?`, rolodexID)
}
