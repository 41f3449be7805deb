package crew

import (
	"cmp"
	"slices"

	"heist/domain"
)

// A Valuation is a rolodex's expected take from a random bank, assuming the optimal crew for each Recon Report.
type Valuation struct {
	ExpectedTake Cents             `json:"expected_cents"`
	Operatives   []ValuedOperative `json:"operatives"` // positive values only; by descending value, then index
}

// A ValuedOperative is an operative and the decrease in ExpectedTake that removing it would cause.
type ValuedOperative struct {
	Operative
	MarginalValue Cents `json:"worth_cents"`
}

// A Valuator holds the part of a rolodex that its Valuation depends on.
type Valuator struct {
	candidates [len(Systems)][]Operative
	planner    Planner
}

// NewValuator reads the candidate operatives from source.
func NewValuator(source OperativeSource) (*Valuator, error) {
	var valuator Valuator
	for _, specialty := range Specialties {
		// The replacement table dominates every operative that is in neither table, so the candidates of both
		// tables remain sufficient when any one operative is removed.
		system := specialty.GetTargetSystem()
		valuator.planner[system] = newKnapsackTable()
		candidates, err := source.selectCandidates(specialty, &valuator.planner[system], new(newKnapsackTable()))
		if err != nil {
			return nil, err
		}
		valuator.candidates[system] = candidates
	}
	return &valuator, nil
}

// ComputeValuation weights the optimal expected take for each Recon Report by that report's probability.
func (v *Valuator) ComputeValuation() Valuation {
	var totalValue int64
	bestAllocations := map[systemRanking]allocation{}
	for _, ranking := range listRankings() {
		bestAllocations[ranking] = v.planner.findBestAllocation(ranking)
		totalValue += bestAllocations[ranking].computeValue()
	}
	return Valuation{computeMeanTake(totalValue), v.computeMarginalValues(bestAllocations)}
}

// computeMarginalValues returns the members of bestAllocations that have a positive marginal value. Every other
// operative has a marginal value of 0.
func (v *Valuator) computeMarginalValues(bestAllocations map[systemRanking]allocation) []ValuedOperative {
	members := map[Operative]bool{}
	for _, bestAllocation := range bestAllocations {
		for system, score := range bestAllocation.limits {
			for _, member := range v.planner[system][score].listMembers() {
				members[member] = true
			}
		}
	}
	valuedOperatives, lossCache := []ValuedOperative{}, map[Operative]int64{}
	for member := range members {
		cacheKey := Operative{Specialty: member.Specialty, Skill: member.Skill, Cut: member.Cut}
		loss, isCached := lossCache[cacheKey]
		if !isCached {
			loss = v.computeLossWithoutOperatives(member, bestAllocations)
			lossCache[cacheKey] = loss
		}
		if loss > 0 {
			valuedOperatives = append(valuedOperatives, ValuedOperative{member, computeMeanTake(loss)})
		}
	}
	slices.SortFunc(valuedOperatives, func(a, b ValuedOperative) int {
		return cmp.Or(cmp.Compare(b.MarginalValue, a.MarginalValue), cmp.Compare(a.Index, b.Index))
	})
	return valuedOperatives
}

// computeLossWithoutOperatives returns the total decrease in the value of bestAllocations when removedOperative is
// unavailable. It optimizes again only for the rankings whose allocation becomes more expensive.
func (v *Valuator) computeLossWithoutOperatives(
	removedOperative Operative, bestAllocations map[systemRanking]allocation,
) (loss int64) {
	system, reducedPlanner := removedOperative.Specialty.GetTargetSystem(), v.planner
	reducedPlanner[system] = newKnapsackTable()
	for _, operative := range v.candidates[system] {
		if operative.Index != removedOperative.Index {
			reducedPlanner[system].addOperative(operative)
		}
	}
	for ranking, bestAllocation := range bestAllocations {
		score := bestAllocation.limits[system]
		if entry := reducedPlanner[system][score]; entry == nil || entry.totalCut > v.planner[system][score].totalCut {
			loss += bestAllocation.computeValue() - reducedPlanner.findBestAllocation(ranking).computeValue()
		}
	}
	return loss
}

// findBestAllocation returns the allocation with the highest expected take, or the zero value if all odds are 0.
func (p *Planner) findBestAllocation(ranking systemRanking) allocation {
	if frontier := removeDominatedAllocations(p.computeFrontier(ranking, 0)); len(frontier) > 0 {
		return frontier[0]
	}
	return allocation{}
}

// computeMeanTake converts a sum of allocation values over all rankings to the mean take over all banks.
func computeMeanTake(totalValue int64) Cents {
	const scoreCount = MaxScore + 1
	odds := domain.Odds{WinCount: totalValue, OutcomeCount: scoreCount * scoreCount * scoreCount}
	return Cut(1).ComputeTake(MeanCash).ScaleByOdds(odds)
}

// listRankings returns the 13 weak orderings of the systems. Scores from 0 to 2 produce all of them.
func listRankings() (rankings []systemRanking) {
	for n := range 3 * 3 * 3 {
		bank := Bank{AlarmScore: n / 9, VaultScore: n / 3 % 3, SecurityGuardScore: n % 3}
		if ranking := bank.ComputeRecon().computeRanking(); !slices.Contains(rankings, ranking) {
			rankings = append(rankings, ranking)
		}
	}
	return rankings
}
