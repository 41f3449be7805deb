package crew

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"heist/domain"
	"heist/domain/text"
)

// MinOdds is a lower bound on the odds, in thousandths of a percent.
type MinOdds int64

const maxMinOdds MinOdds = 100_000

// ParseMinOdds parses a percentage with at most 3 decimals and an optional percent sign.
func ParseMinOdds(input string) (MinOdds, error) {
	number, err := domain.TrimPercent("min-odds", input)
	if err != nil {
		return 0, err
	}
	thousandths, ok := domain.ParseDecimal(number, 3)
	if !ok || thousandths < 0 || MinOdds(thousandths) > maxMinOdds {
		return 0, domain.NewValidationError(
			"min-odds must be a percentage from 0 to 100 with at most 3 decimals, not %s", text.QuoteInput(input))
	}
	return MinOdds(thousandths), nil
}

func (m MinOdds) String() string { return strconv.FormatFloat(float64(m)/1000, 'f', -1, 64) + "%" }

// A Plan is the crew with the highest expected take, and alternatives with higher odds.
type Plan struct {
	Evaluation
	Alternatives []Evaluation `json:"alternatives"` // by ascending odds; the last has the highest possible odds
}

const maxAlternatives = 4

// A Planner is a rolodex reduced to one knapsackTable per System.
type Planner [len(Systems)]knapsackTable

// NewPlanner builds the exact tables for source, reading only the operatives that can improve them.
func NewPlanner(source OperativeSource) (*Planner, error) {
	var planner Planner
	for _, specialty := range Specialties {
		table := &planner[specialty.GetTargetSystem()]
		*table = newKnapsackTable()
		if _, err := source.selectCandidates(specialty, table); err != nil {
			return nil, err
		}
	}
	return &planner, nil
}

// An allocation divides a total cut among the systems.
type allocation struct {
	limits      scoreLimits
	totalCut    Cut
	beatenCount int64
}

// computeValue returns an exact integer proportional to the expected take.
func (a allocation) computeValue() int64 { return a.beatenCount * int64(MaxCut-a.totalCut) }

// floorOdds returns the odds of a against the banks with ranking, rounded down.
func (a allocation) floorOdds(ranking systemRanking) MinOdds {
	return MinOdds(a.beatenCount * int64(maxMinOdds) / ranking.countBeatenBanks(maxScoreLimits))
}

// FindBestPlan returns the crew with the highest expected take among those that include requiredCrew and have odds of
// at least minOdds. Ties are broken by higher odds. The source of p must have excluded requiredCrew.
func (p *Planner) FindBestPlan(recon Recon, minOdds MinOdds, requiredCrew Crew) (Plan, error) {
	if _, err := (Crew{}).PickOperatives(requiredCrew...); err != nil {
		return Plan{}, err
	}
	ranking, planner := recon.computeRanking(), p.offsetByCrew(requiredCrew)
	frontier := planner.computeFrontier(ranking, requiredCrew.SumCuts())
	if len(frontier) == 0 {
		return Plan{}, planner.newZeroOddsError(ranking, requiredCrew)
	}
	startIndex := slices.IndexFunc(frontier, func(a allocation) bool { return a.floorOdds(ranking) >= minOdds })
	if startIndex < 0 {
		return Plan{}, newMinOddsError(ranking, frontier[len(frontier)-1], minOdds)
	}
	frontier = removeDominatedAllocations(frontier[startIndex:])
	plan := Plan{recon.EvaluateCrew(planner.buildCrew(ranking, frontier[0], requiredCrew)), []Evaluation{}}
	alternatives := frontier[1:]
	sampleCount := min(len(alternatives), maxAlternatives)
	for i := 1; i <= sampleCount; i++ {
		members := planner.buildCrew(ranking, alternatives[i*len(alternatives)/sampleCount-1], requiredCrew)
		plan.Alternatives = append(plan.Alternatives, recon.EvaluateCrew(members))
	}
	return plan, nil
}

// offsetByCrew returns the planner for the skill that is needed in addition to that of members.
func (p *Planner) offsetByCrew(members Crew) *Planner {
	var shiftedPlanner Planner
	for system, skill := range members.computeScoreLimits() {
		for score := range MaxScore + 1 {
			shiftedPlanner[system][score] = p[system][max(0, score-skill)]
		}
	}
	return &shiftedPlanner
}

// computeFrontier returns, by ascending total cut, each allocation that beats more banks than all cheaper ones.
// Each total cut includes baseCut.
func (p *Planner) computeFrontier(ranking systemRanking, baseCut Cut) (frontier []allocation) {
	var bestByCut [MaxCut + 1]allocation
	highTable, middleTable, lowTable := &p[ranking.high], &p[ranking.middle], &p[ranking.low]
	middleScores, lowScores := middleTable.listBreakpoints(), lowTable.listBreakpoints()
	for _, highScore := range highTable.listBreakpoints() {
		middleScores := truncateBreakpoints(middleScores, highScore)
		for _, lowScore := range truncateBreakpoints(lowScores, highScore) {
			partialCut := baseCut + highTable[highScore].totalCut + lowTable[lowScore].totalCut
			for _, middleScore := range middleScores {
				totalCut := partialCut + middleTable[middleScore].totalCut
				if totalCut > MaxCut {
					break
				}
				bestAllocation := &bestByCut[totalCut]
				beatenCount := ranking.countBanks(highScore, middleScore, lowScore)
				if beatenCount > bestAllocation.beatenCount {
					bestAllocation.totalCut, bestAllocation.beatenCount = totalCut, beatenCount
					bestAllocation.limits[ranking.high] = highScore
					bestAllocation.limits[ranking.middle] = middleScore
					bestAllocation.limits[ranking.low] = lowScore
				}
			}
		}
	}
	var maxBeatenCount int64
	for _, candidate := range bestByCut {
		if candidate.beatenCount > maxBeatenCount {
			frontier, maxBeatenCount = append(frontier, candidate), candidate.beatenCount
		}
	}
	return frontier
}

// truncateBreakpoints removes the scores after the first that is at least highLimit. No score of a beaten bank exceeds
// highLimit, so those would cost more and beat no more banks.
func truncateBreakpoints(scores []int, highLimit int) []int {
	index, _ := slices.BinarySearch(scores, highLimit)
	return scores[:min(index+1, len(scores))]
}

// removeDominatedAllocations returns the allocations of frontier whose value exceeds that of every later one. The first
// of them is optimal, and each later one has a lower value and higher odds.
func removeDominatedAllocations(frontier []allocation) (paretoSet []allocation) {
	for _, candidate := range slices.Backward(frontier) {
		if len(paretoSet) == 0 || candidate.computeValue() > paretoSet[len(paretoSet)-1].computeValue() {
			paretoSet = append(paretoSet, candidate)
		}
	}
	slices.Reverse(paretoSet)
	return paretoSet
}

// buildCrew returns requiredCrew and the operatives of chosenAllocation, sorted by index. Operatives with a cut of 0
// may be redundant, and are then removed in ascending order of skill.
func (p *Planner) buildCrew(ranking systemRanking, chosenAllocation allocation, requiredCrew Crew) Crew {
	members := Crew{}
	for system, score := range chosenAllocation.limits {
		members = append(members, p[system][score].listMembers()...)
	}
	slices.SortStableFunc(members, func(a, b Operative) int { return cmp.Compare(b.Skill, a.Skill) })
	for i := range slices.Backward(members) {
		otherMembers := slices.Concat(requiredCrew, members[:i], members[i+1:])
		if ranking.countBeatenBanks(otherMembers.computeScoreLimits()) == chosenAllocation.beatenCount {
			members = slices.Delete(members, i, i+1)
		}
	}
	members = append(members, requiredCrew...)
	slices.SortFunc(members, func(a, b Operative) int { return cmp.Compare(a.Index, b.Index) })
	return members
}

// newZeroOddsError returns an error that explains why no crew that includes requiredCrew beats any bank with ranking.
func (p *Planner) newZeroOddsError(ranking systemRanking, requiredCrew Crew) error {
	var missingSkills, systemNames []string
	minCut := requiredCrew.SumCuts()
	for _, specialty := range Specialties {
		system := specialty.GetTargetSystem()
		score := ranking.computeMinScores()[system]
		if entry := p[system][score]; entry == nil {
			missingSkills = append(missingSkills, specialty.FormatRequiredSkill())
		} else if score > 0 {
			systemNames = append(systemNames, system.String())
			minCut += entry.totalCut
		}
	}
	if len(missingSkills) > 0 {
		return domain.NewValidationError("no crew has a chance: the rolodex lacks %s",
			text.JoinSeries(missingSkills, "and"))
	}
	requiredClause := ""
	if len(requiredCrew) > 0 {
		requiredClause = fmt.Sprintf(", with the %s promised to those you require,", requiredCrew.SumCuts())
	}
	return domain.NewValidationError("no crew has a chance: the cheapest that could beat the %s%s asks for %s, past %s",
		text.JoinSeries(systemNames, "and"), requiredClause, minCut, MaxCut)
}

// newMinOddsError returns an error that names the specialties that limit the odds of safestAllocation to less than
// minOdds.
func newMinOddsError(ranking systemRanking, safestAllocation allocation, minOdds MinOdds) error {
	var specialtyNames []string
	for _, specialty := range Specialties {
		system := specialty.GetTargetSystem()
		limits := maxScoreLimits
		limits[system] = safestAllocation.limits[system]
		if ranking.countBeatenBanks(limits) < ranking.countBeatenBanks(maxScoreLimits) {
			specialtyNames = append(specialtyNames, specialty.GetLowercaseTitle())
		}
	}
	return domain.NewValidationError("no crew reaches odds of %s: the safest has %s, and lacks %s skill",
		minOdds, safestAllocation.floorOdds(ranking), text.JoinSeries(specialtyNames, "and"))
}
