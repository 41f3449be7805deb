package spree

import (
	"reflect"
	"slices"

	"heist/domain/crew"
)

// A Solver computes perfect play for a week by backward induction. It caches its tables, so it is not safe for
// concurrent use.
type Solver struct {
	*jobCatalog
	tables      map[Position]*valueTable // keyed by stage
	bufferTable valueTable
	// successorIndexes maps a crew and outcome to the next position's table index, if no other operative is jailed.
	successorIndexes [setCount][outcomeCount]int
}

// NewSolver solves every stage of week that is reachable from the start position. Other stages are solved lazily.
func NewSolver(week Week) *Solver {
	s := &Solver{jobCatalog: newJobCatalog(week), tables: map[Position]*valueTable{}}
	for members := range Set(setCount) {
		for outcome, jailed := range s.jailedByOutcome {
			nextPosition := week.Rules.AdvancePosition(NewStartPosition(), Move{TargetA, members}, members&jailed)
			s.successorIndexes[members][outcome] = computeTableIndex(nextPosition.Jailed, nextPosition.Resting)
		}
	}
	// A second goroutine prepares each stage while this one solves the previous stage. It is the only user of the job
	// cache until it closes the channel.
	stages := s.appendStages(nil, NewStartPosition())
	inputs := make(chan stageInput, len(stages))
	go func() {
		defer close(inputs)
		for _, stage := range stages {
			inputs <- s.prepareStage(stage)
		}
	}()
	for input := range inputs {
		s.solveStage(input)
	}
	return s
}

// appendStages appends each stage that is reachable from p and not yet in stages, after its successors.
func (s *Solver) appendStages(stages []Position, p Position) []Position {
	stage := s.week.normalizeStage(p)
	if s.isFinalStage(p) || slices.Contains(stages, stage) {
		return stages
	}
	for _, move := range []Move{{}, {TargetA, allOperatives}} {
		stages = s.appendStages(stages, s.week.Rules.AdvancePosition(stage, move, 0))
	}
	return append(stages, stage)
}

func (s *Solver) isFinalStage(p Position) bool {
	return s.week.IsFinished(p) || s.week.Rules.IsJobLimitReached(p)
}

// A stageInput is the part of solving a stage that does not depend on any other stage.
type stageInput struct {
	stage Position
	jobs  []job
	table *valueTable
}

func (s *Solver) prepareStage(stage Position) stageInput {
	table := new(valueTable)
	for i := 0; i < tableSize; i += 512 {
		table[i] = 0 // pre-faults the page; in a short-lived process, page faults take as long as the arithmetic
	}
	return stageInput{stage, s.listViableJobs(stage), table}
}

// solveStage fills and caches the table of input.
func (s *Solver) solveStage(input stageInput) {
	s.evaluateCrews(input)
	s.maximizeOverCrews(input.stage, input.table)
	s.tables[input.stage] = input.table
}

// HasWeek reports whether s was created for a week equal to week.
func (s *Solver) HasWeek(week Week) bool { return reflect.DeepEqual(s.week, week) }

// ComputePositionValue returns the expected money of perfect play from p to the end of the week.
func (s *Solver) ComputePositionValue(p Position) crew.Cents { return s.getValue(p).roundToCents() }

// FindBestMove returns a perfect move in position p. Ties are broken in favor of waiting, and then by the order of
// listViableJobs. In a finished position it returns a wait.
func (s *Solver) FindBestMove(p Position) (bestMove Move) {
	if s.week.IsFinished(p) {
		return bestMove
	}
	bestValue := s.computeMoveValue(p, bestMove)
	jobs, unavailable, afterJob := s.listViableJobs(p), s.week.FindUnavailableOperatives(p), s.getTableAfterJob(p)
	for i := range jobs {
		job, members := &jobs[i], jobs[i].move.Crew
		if members&unavailable != 0 {
			continue
		}
		if value := s.computeJobValue(job, p.Jailed&^members, afterJob) - s.bails[members&p.Jailed]; value > bestValue {
			bestMove, bestValue = job.move, value
		}
	}
	return bestMove
}

// computeMoveValue returns the expected total of playing move in position p, and perfectly after it. move must be
// legal.
func (s *Solver) computeMoveValue(p Position, move Move) fixedCents {
	if move.IsWait() {
		return s.getValue(s.week.Rules.AdvancePosition(p, move, 0))
	}
	value := s.computeJobValue(new(s.week.newJob(p, move)), p.Jailed&^move.Crew, s.getTableAfterJob(p))
	return value - s.bails[move.Crew&p.Jailed]
}

// computeJobValue returns the mean over the outcomes of j of its take plus the value of the next position, before bail.
// stayingJailed are the jailed operatives outside the crew. This is the solver's inner loop, so the sum is unrolled.
func (s *Solver) computeJobValue(j *job, stayingJailed Set, afterJob *valueTable) fixedCents {
	if afterJob == &finalTable {
		return j.expectedTake
	}
	values := afterJob[ternaryIndexes[stayingJailed]:]
	counts, indexes := &j.outcomeCounts, &s.successorIndexes[j.move.Crew]
	sum := j.takeSum +
		fixedCents(counts[0])*values[indexes[0]] + fixedCents(counts[1])*values[indexes[1]] +
		fixedCents(counts[2])*values[indexes[2]] + fixedCents(counts[3])*values[indexes[3]] +
		fixedCents(counts[4])*values[indexes[4]] + fixedCents(counts[5])*values[indexes[5]] +
		fixedCents(counts[6])*values[indexes[6]] + fixedCents(counts[7])*values[indexes[7]]
	return sum / fixedCents(j.bankCount)
}

func (s *Solver) getValue(p Position) fixedCents {
	return s.getTable(p)[computeTableIndex(p.Jailed, p.Resting)]
}

// tableSize is 3^OperativeCount: each operative is free, jailed or resting.
const tableSize = 19_683

// A valueTable holds the value of each position of one stage, as normalizeStage defines it. The index has one ternary
// digit for each operative: 0 for free, 1 for jailed and 2 for resting.
type valueTable [tableSize]fixedCents

// finalTable holds the values after the last night or the last job, which are all 0.
var finalTable valueTable

// ternaryIndexes maps each set to the table index that has the digit 1 for its members.
var ternaryIndexes = func() (indexes [setCount]int) {
	for set := 1; set < setCount; set++ {
		indexes[set] = 3*indexes[set>>1] + set&1
	}
	return indexes
}()

func computeTableIndex(jailed, resting Set) int {
	return ternaryIndexes[jailed] + 2*ternaryIndexes[resting]
}

// getTable returns the table of the stage of p, and solves it on first use.
func (s *Solver) getTable(p Position) *valueTable {
	if s.isFinalStage(p) {
		return &finalTable
	}
	stage := s.week.normalizeStage(p)
	if s.tables[stage] == nil {
		s.solveStage(s.prepareStage(stage))
	}
	return s.tables[stage]
}

// getTableAfterJob returns the table of the stage that follows any job in position p.
func (s *Solver) getTableAfterJob(p Position) *valueTable {
	return s.getTable(s.week.Rules.AdvancePosition(p, Move{TargetA, allOperatives}, 0))
}

// evaluateCrews fills input.table with the value before bail of each crew at its better target, for each set of other
// operatives who stay in jail. An operative's digit is 0 for unassigned, 1 for still jailed and 2 for in the crew. A
// crew with no viable job keeps the value 0, which never exceeds the value of waiting.
func (s *Solver) evaluateCrews(input stageInput) {
	stage, jobs, values := input.stage, input.jobs, input.table
	tableAfterWait := s.getTable(s.week.Rules.AdvancePosition(stage, Move{}, 0))
	for _, index := range ternaryIndexes {
		values[index] = tableAfterWait[index]
	}
	unavailable, afterJob := s.week.FindUnavailableOperatives(stage), s.getTableAfterJob(stage)
	for i := range jobs {
		job := &jobs[i]
		if job.move.Crew&unavailable != 0 {
			continue
		}
		nonMembers := allOperatives &^ job.move.Crew
		for jailed := nonMembers; ; jailed = (jailed - 1) & nonMembers {
			value := &values[computeTableIndex(jailed, job.move.Crew)]
			*value = max(*value, s.computeJobValue(job, jailed, afterJob))
			if jailed == 0 {
				break
			}
		}
	}
}

// maximizeOverCrews converts the result of evaluateCrews into position values, in place. Each pass decides whether one
// operative works, for all positions at once, so the maximum over 512 crews takes nine comparisons. A pass also rotates
// the lowest digit of the index to the highest, so that every pass reads sequentially.
func (s *Solver) maximizeOverCrews(stage Position, table *valueTable) {
	const prohibitiveCost, blockSize = 1 << 62, tableSize / 3
	source, destination := table, &s.bufferTable
	for _, operative := range s.week.Operatives {
		member := NewSet(operative.Index)
		computeCost := func(jailed, resting Set) fixedCents {
			stage.Jailed, stage.Resting = jailed, resting
			if s.week.FindUnavailableOperatives(stage)&member != 0 {
				return prohibitiveCost
			}
			return s.bails[jailed]
		}
		freeCost, jailedCost, restingCost := computeCost(0, 0), computeCost(member, 0), computeCost(0, member)
		for i := range blockSize {
			idleValue, jailedValue, crewValue := source[3*i], source[3*i+1], source[3*i+2]
			destination[i] = max(idleValue, crewValue-freeCost)
			destination[i+blockSize] = max(jailedValue, crewValue-jailedCost)
			destination[i+2*blockSize] = max(idleValue, crewValue-restingCost)
		}
		source, destination = destination, source
	}
	*table = *source
}
