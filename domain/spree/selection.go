package spree

import (
	"cmp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
)

const (
	candidateCount = 16
	// selectionWorkerCount bounds the memory of a selection, because each worker holds one solver.
	selectionWorkerCount = 2
)

// selectDeal returns the first of the candidates of code on which the expected grade of the baseline is lowest. It
// solves the candidates in ascending order of a lower bound on that grade, and skips those that the bound excludes.
func selectDeal(code Code) Deal {
	type candidate struct {
		index         int
		deal          Deal
		baselineValue fixedCents
		minGrade      Grade
	}
	var candidates [candidateCount]candidate
	runInParallel(candidateCount, func(i int) {
		deal := drawCandidate(code, i)
		catalog := newJobCatalog(deal.Week)
		baselineValue := catalog.computeBaselineValue()
		minGrade := computeExpectedGrade(baselineValue, catalog.computeParUpperBound())
		candidates[i] = candidate{index: i, deal: deal, baselineValue: baselineValue, minGrade: minGrade}
	})
	slices.SortFunc(candidates[:], func(a, b candidate) int { return cmp.Compare(a.minGrade, b.minGrade) })

	var mutex sync.Mutex
	bestCandidate, lowestGrade := candidate{}, PerfectGrade+1
	runInParallel(candidateCount, func(i int) {
		c := candidates[i]
		mutex.Lock()
		isPruned := c.minGrade > lowestGrade
		mutex.Unlock()
		if isPruned {
			return
		}
		grade := computeExpectedGrade(c.baselineValue, NewSolver(c.deal.Week).getValue(NewStartPosition()))
		mutex.Lock()
		defer mutex.Unlock()
		if grade < lowestGrade || grade == lowestGrade && c.index < bestCandidate.index {
			bestCandidate, lowestGrade = c, grade
		}
	})
	return bestCandidate.deal
}

// computeBaselineValue returns the expected money of the best strategy that needs no planning. That is greedy play, or,
// under rules that reward waiting, greedy play on every other night and the last.
func (c *jobCatalog) computeBaselineValue() fixedCents {
	value := c.computeGreedyValue()
	if !c.week.Rules.IsWaitingRewarded {
		return value
	}
	for parity := range 2 {
		value = max(value, c.week.computePolicyValue(func(p Position) *job {
			if p.Night%2 == parity || p.Night == NightCount {
				return c.chooseGreedyJob(p)
			}
			return nil
		}))
	}
	return value
}

func drawCandidate(code Code, index int) Deal {
	return drawDeal(code, newStableRNG("deal", string(code), strconv.Itoa(index)))
}

// runInParallel calls task for each index below taskCount, starting the calls in ascending order.
func runInParallel(taskCount int, task func(index int)) {
	var nextIndex atomic.Int32
	var workers sync.WaitGroup
	for range selectionWorkerCount {
		workers.Go(func() {
			for i := int(nextIndex.Add(1)) - 1; i < taskCount; i = int(nextIndex.Add(1)) - 1 {
				task(i)
			}
		})
	}
	workers.Wait()
}

// computeParUpperBound returns the par of a relaxed game in which the jailed are released immediately without bail.
// Its stages have 512 positions instead of 19,683, since only the resting set remains.
func (c *jobCatalog) computeParUpperBound() fixedCents {
	tables := map[Position]*[setCount]fixedCents{} // keyed by stage; each is indexed by the set that is not resting
	var getTable func(Position) *[setCount]fixedCents
	getTable = func(stage Position) *[setCount]fixedCents {
		stage = c.week.normalizeStage(stage)
		if tables[stage] != nil {
			return tables[stage]
		}
		table := new([setCount]fixedCents)
		if tables[stage] = table; c.week.IsFinished(stage) {
			return table
		}
		table[0] = getTable(c.week.Rules.AdvancePosition(stage, Move{}, 0))[allOperatives]
		tableAfterJob := getTable(c.week.Rules.AdvancePosition(stage, Move{TargetA, allOperatives}, 0))
		jobs, unavailable := c.listViableJobs(stage), c.week.FindUnavailableOperatives(stage)
		for i := range jobs {
			job := &jobs[i]
			if job.move.Crew&unavailable != 0 {
				continue
			}
			sum := job.takeSum
			for outcome, bankCount := range job.outcomeCounts {
				resting := job.move.Crew &^ c.jailedByOutcome[outcome]
				sum += fixedCents(bankCount) * tableAfterJob[allOperatives&^resting]
			}
			table[job.move.Crew] = max(table[job.move.Crew], sum/fixedCents(job.bankCount))
		}
		for member := 1; member < setCount; member <<= 1 {
			for set := range table {
				table[set] = max(table[set], table[set&^member])
			}
		}
		return table
	}
	return getTable(NewStartPosition())[allOperatives]
}
