package crew

import "slices"

// memberList is an immutable linked list of operatives of one specialty. Lists share their tails, so prepending
// copies nothing.
type memberList struct {
	totalCut Cut
	length   int
	head     *Operative
	tail     *memberList // nil for the empty list
}

func (l *memberList) listMembers() (members Crew) {
	for ; l.tail != nil; l = l.tail {
		members = append(members, *l.head)
	}
	return members
}

// A knapsackTable maps each score to the memberList with the lowest total cut whose skill is at least that score, or
// to nil if there is none. Of two lists with equal total cuts, it stores the shorter.
type knapsackTable [MaxScore + 1]*memberList

func newKnapsackTable() knapsackTable { return knapsackTable{0: &memberList{}} }

// addOperative runs one step of the 0/1 knapsack, and reports whether operative improved any entry.
func (t *knapsackTable) addOperative(operative Operative) (isImproved bool) {
	for score := MaxScore; score > 0; score-- {
		tail := t[max(0, score-int(operative.Skill))]
		if tail == nil {
			continue
		}
		totalCut, length := tail.totalCut+operative.Cut, tail.length+1
		currentEntry := t[score]
		if currentEntry == nil || totalCut < currentEntry.totalCut ||
			totalCut == currentEntry.totalCut && length < currentEntry.length {
			t[score] = &memberList{totalCut: totalCut, length: length, head: &operative, tail: tail}
			isImproved = true
		}
	}
	return isImproved
}

// listBreakpoints returns, in ascending order, the highest score for each distinct total cut up to MaxCut. Every
// other score is dominated by one of these.
func (t *knapsackTable) listBreakpoints() (scores []int) {
	for score, entry := range t {
		if entry == nil || entry.totalCut > MaxCut {
			break
		}
		if score == MaxScore || t[score+1] == nil || t[score+1].totalCut > entry.totalCut {
			scores = append(scores, score)
		}
	}
	return scores
}

// An OperativeSource calls visit for each operative of specialty whose cut is at least minCut, until visit returns
// false. The order is ascending cut, then descending skill.
type OperativeSource func(specialty Specialty, minCut Cut, visit func(Operative) bool) error

// ExcludeOperatives returns a source that skips operatives, which are compared by Index.
func (s OperativeSource) ExcludeOperatives(operatives ...Operative) OperativeSource {
	excludedIndexes := Crew(operatives).buildIndexSet()
	return func(specialty Specialty, minCut Cut, visit func(Operative) bool) error {
		return s(specialty, minCut, func(operative Operative) bool {
			return excludedIndexes[operative.Index] || visit(operative)
		})
	}
}

// selectCandidates adds each operative of specialty to the first of tables that it improves, and returns the added
// operatives. Two bounds prune most of s. If an operative improves no table, the operatives with the same cut and a
// lower skill are skipped. The scan stops when an operative's cut exceeds the cost of MaxScore in every table.
func (s OperativeSource) selectCandidates(specialty Specialty, tables ...*knapsackTable) ([]Operative, error) {
	var candidates []Operative
	for nextCut := Cut(0); nextCut <= MaxCut; {
		minCut := nextCut
		nextCut = MaxCut + 1
		err := s(specialty, minCut, func(operative Operative) bool {
			canImprove := func(t *knapsackTable) bool {
				return t[MaxScore] == nil || t[MaxScore].totalCut >= operative.Cut
			}
			if !slices.ContainsFunc(tables, canImprove) {
				return false
			}
			for _, table := range tables {
				if table.addOperative(operative) {
					candidates = append(candidates, operative)
					return true
				}
			}
			nextCut = operative.Cut + 1
			return false
		})
		if err != nil {
			return nil, err
		}
	}
	return candidates, nil
}
