package spree

import "math/bits"

// A probability is a fixed-point fraction in units of 2^-62, so that every platform computes the same value.
type probability uint64

const certainty probability = 1 << 62

// multiplyByRatio returns value*numerator/denominator, rounded down. The result must fit in 64 bits.
func multiplyByRatio[N ~int64 | ~uint64](value N, numerator, denominator int64) N {
	high, low := bits.Mul64(uint64(value), uint64(numerator))
	quotient, _ := bits.Div64(high, low, uint64(denominator))
	return N(quotient)
}

// scaleAmount returns the expected value of receiving amount with probability p. amount must not be negative.
func (p probability) scaleAmount(amount fixedCents) fixedCents {
	return multiplyByRatio(amount, int64(p), int64(certainty))
}

// A policy returns the job to do in a position, or nil to wait. The job must be legal.
type policy func(Position) *job

// A nightExpectation is the result of one night under a policy, averaged over all outcomes of the earlier nights.
type nightExpectation struct {
	successProbability probability
	money              fixedCents
}

// evaluatePolicy returns the expectation of each night from start to the end of the week. It propagates the probability
// of each position forwards, so it visits only the positions that chooseJob can reach.
func (w Week) evaluatePolicy(start Position, chooseJob policy) (nights []nightExpectation) {
	jailedByOutcome, bails := w.listJailedSetsByOutcome(), w.listBails()
	currentWeights, nextWeights := map[Position]probability{start: certainty}, map[Position]probability{}
	for range len(w.Nights) - start.Night + 1 {
		var night nightExpectation
		for p, weight := range currentWeights {
			job := chooseJob(p)
			if job == nil {
				nextWeights[w.Rules.AdvancePosition(p, Move{}, 0)] += weight
				continue
			}
			night.successProbability += multiplyByRatio(weight, job.outcomeCounts[0], job.bankCount)
			night.money += weight.scaleAmount(job.expectedTake) - weight.scaleAmount(bails[job.move.Crew&p.Jailed])
			for outcome, bankCount := range job.outcomeCounts {
				if bankCount > 0 {
					successor := w.Rules.AdvancePosition(p, job.move, job.move.Crew&jailedByOutcome[outcome])
					nextWeights[successor] += multiplyByRatio(weight, bankCount, job.bankCount)
				}
			}
		}
		nights = append(nights, night)
		currentWeights, nextWeights = nextWeights, currentWeights
		clear(nextWeights)
	}
	return nights
}

// computePolicyValue returns the expected money of chooseJob over the whole week.
func (w Week) computePolicyValue(chooseJob policy) (total fixedCents) {
	for _, night := range w.evaluatePolicy(NewStartPosition(), chooseJob) {
		total += night.money
	}
	return total
}

// chooseGreedyJob returns the legal job with the largest expected take after bail in position p, or nil to wait. Ties
// are broken as in FindBestMove.
func (c *jobCatalog) chooseGreedyJob(p Position) (bestJob *job) {
	var bestValue fixedCents
	jobs, unavailableSet := c.listViableJobs(p), c.week.FindUnavailableOperatives(p)
	for i := range jobs {
		job := &jobs[i]
		value := job.expectedTake - c.bails[job.move.Crew&p.Jailed]
		if value > bestValue && job.move.Crew&unavailableSet == 0 {
			bestJob, bestValue = job, value
		}
	}
	return bestJob
}

// computeGreedyValue returns the expected money of greedy play over the whole week.
func (c *jobCatalog) computeGreedyValue() fixedCents {
	return c.week.computePolicyValue(c.chooseGreedyJob)
}

// ComputeGreedyGrade returns the expected grade of greedy play.
func (s *Solver) ComputeGreedyGrade() Grade {
	return computeExpectedGrade(s.computeGreedyValue(), s.getValue(NewStartPosition()))
}

// computeExpectedGrade returns the grade of a policy whose expected money is value. Luck has a mean of 0, so the
// expected total cost is par minus value.
func computeExpectedGrade(value, par fixedCents) Grade {
	return newGrade(par.roundToCents(), max(0, par.roundToCents()-value.roundToCents()))
}
