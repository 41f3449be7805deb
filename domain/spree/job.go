package spree

import (
	"math/bits"
	"slices"

	"heist/domain/crew"
)

// fixedCents is money in units of 1/65,536 cent. Integer sums and comparisons give the same result on every platform
// and in any order. A week's expected money times a target's bank count fits in 63 bits.
type fixedCents int64

const fractionBits = 16

func toFixedCents(amount crew.Cents) fixedCents { return fixedCents(amount) << fractionBits }

func (f fixedCents) roundToCents() crew.Cents {
	return crew.Cents((f + 1<<(fractionBits-1)) >> fractionBits)
}

// outcomeCount is the number of outcomes of a job: one for each set of systems that hold. Outcome 0 is success.
const outcomeCount = len(crew.OutcomeCounts{})

// A job is a move that robs, evaluated over all the banks that are consistent with its target.
type job struct {
	move          Move
	outcomeCounts crew.OutcomeCounts // the number of banks that give each outcome
	bankCount     int64
	takeSum       fixedCents // the player's take, summed over the banks
	expectedTake  fixedCents // takeSum divided by bankCount
}

// A bankModel counts the outcomes of a crew over all the banks that are consistent with a target.
type bankModel interface {
	CountBanks() int64
	CountOutcomes(members crew.Crew) crew.OutcomeCounts
}

// A knownBank is the bankModel of a target whose scores are visible.
type knownBank struct {
	scores Scores
	heat   int
}

func (knownBank) CountBanks() int64 { return 1 }

func (b knownBank) CountOutcomes(members crew.Crew) (counts crew.OutcomeCounts) {
	skills, outcome := members.SumSkills(), 0
	for _, system := range crew.Systems {
		if int(skills[system]) < b.scores.GetScore(system)+b.heat {
			outcome |= 1 << system
		}
	}
	counts[outcome] = 1
	return counts
}

func (t Target) newBankModel(heat int) bankModel {
	if t.Scores != nil {
		return knownBank{*t.Scores, heat}
	}
	return t.NewDistribution(crew.ScoreRange{Low: t.Low + heat, High: t.High + heat})
}

// A jobBuilder returns the job of a crew, given as a set and as its members, against one target.
type jobBuilder func(Set, crew.Crew) job

// newJobBuilder returns the jobBuilder of the target identified by label in position p.
func (w Week) newJobBuilder(p Position, label Label) jobBuilder {
	target := w.GetTarget(p.Night, label)
	model := target.newBankModel(p.Heat)
	bankCount := model.CountBanks()
	return func(set Set, members crew.Crew) job {
		j := job{move: Move{label, set}, outcomeCounts: model.CountOutcomes(members), bankCount: bankCount}
		take := members.ComputeRemainingCut().ComputeTake(target.Cash)
		j.takeSum = toFixedCents(take) * fixedCents(j.outcomeCounts[0])
		j.expectedTake = j.takeSum / fixedCents(bankCount)
		return j
	}
}

// newJob returns the job of move in position p. move must not be a wait.
func (w Week) newJob(p Position, move Move) job {
	return w.newJobBuilder(p, move.Target)(move.Crew, w.GetCrew(move.Crew))
}

// A jobCatalog caches the jobs of a week, and its rules for each set of operatives.
type jobCatalog struct {
	week            Week
	crews           [setCount]crew.Crew
	bails           [setCount]fixedCents
	jailedByOutcome [outcomeCount]Set
	jobLists        map[jobListKey][]job
	jobBuffer       [len(labels) * setCount]job
}

// A jobListKey holds the fields of a position that a job's outcomes depend on.
type jobListKey struct{ night, heat int }

func newJobCatalog(week Week) *jobCatalog {
	catalog := &jobCatalog{
		week: week, bails: week.listBails(), jailedByOutcome: week.listJailedSetsByOutcome(),
		jobLists: map[jobListKey][]job{},
	}
	for set := range Set(setCount) {
		catalog.crews[set] = week.GetCrew(set)
	}
	return catalog
}

// listBails returns the bail of each set of operatives.
func (w Week) listBails() (bails [setCount]fixedCents) {
	for set := uint(1); set < setCount; set++ {
		bails[set] = bails[set&(set-1)] + toFixedCents(w.Rules.ComputeBail(w.Operatives[bits.TrailingZeros(set)]))
	}
	return bails
}

// listJailedSetsByOutcome returns, for each outcome, the operatives whom it jails if they are in the crew.
func (w Week) listJailedSetsByOutcome() (jailedByOutcome [outcomeCount]Set) {
	for outcome := range jailedByOutcome {
		jailedByOutcome[outcome] = w.findJailedOperatives(crew.SystemSet(outcome).Contains)
	}
	return jailedByOutcome
}

// listViableJobs returns the jobs with a positive expected take on the night and heat of p, ignoring availability.
// No other job is ever better than waiting, since any bail that it pays costs the same later.
//
// The jobs are in tie-break order: smallest crew, then the crew without the highest index, then target A.
func (c *jobCatalog) listViableJobs(p Position) []job {
	key := jobListKey{p.Night, p.Heat}
	if jobs, isCached := c.jobLists[key]; isCached {
		return jobs
	}
	jobs := c.jobBuffer[:0]
	builders := [...]jobBuilder{c.week.newJobBuilder(p, TargetA), c.week.newJobBuilder(p, TargetB)}
	requiredSets := [...][]Set{c.listRequiredSpecialties(builders[0]), c.listRequiredSpecialties(builders[1])}
	for crewSize := 1; crewSize <= OperativeCount; crewSize++ {
		for set := range Set(setCount) {
			if set.Len() != crewSize || c.crews[set].ComputeRemainingCut() < 0 {
				continue
			}
			for i, buildJob := range builders {
				if slices.ContainsFunc(requiredSets[i], func(specialists Set) bool { return set&specialists == 0 }) {
					continue
				}
				if job := buildJob(set, c.crews[set]); job.takeSum > 0 {
					jobs = append(jobs, job)
				}
			}
		}
	}
	c.jobLists[key] = slices.Clone(jobs)
	return c.jobLists[key]
}

// listRequiredSpecialties returns, as sets of operatives, the specialties without which buildJob cannot succeed.
func (c *jobCatalog) listRequiredSpecialties(buildJob jobBuilder) (requiredSets []Set) {
	for _, system := range crew.Systems {
		specialists := c.jailedByOutcome[1<<system]
		otherOperatives := allOperatives &^ specialists
		if buildJob(otherOperatives, c.crews[otherOperatives]).outcomeCounts[0] == 0 {
			requiredSets = append(requiredSets, specialists)
		}
	}
	return requiredSets
}
