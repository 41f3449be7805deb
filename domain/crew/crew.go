package crew

import (
	"slices"

	"heist/domain"
)

// A Crew is the operatives picked for a job, in pick order.
type Crew []Operative

// SumCuts returns the total of the members' cuts.
func (c Crew) SumCuts() (total Cut) {
	for _, member := range c {
		total += member.Cut
	}
	return total
}

// SumSkills returns the members' total skill against each system, indexed by System.
func (c Crew) SumSkills() (totals [len(Systems)]Skill) {
	for _, member := range c {
		totals[member.Specialty.GetTargetSystem()] += member.Skill
	}
	return totals
}

// ComputeRemainingCut returns the player's cut: MaxCut minus the members' cuts.
func (c Crew) ComputeRemainingCut() Cut { return MaxCut - c.SumCuts() }

// ValidateCuts returns a validation error if the members' cuts exceed MaxCut, as they can after an edit.
func (c Crew) ValidateCuts() error {
	if c.ComputeRemainingCut() < 0 {
		return domain.NewValidationError("that would take the picked crew's cuts to %s, past %s; drop someone first",
			c.SumCuts(), MaxCut)
	}
	return nil
}

// A PickFilter determines which operatives can be added to a crew.
type PickFilter struct {
	pickedIndexes map[Index]bool
	remainingCut  Cut
}

// NewPickFilter returns the filter for the current members of c.
func (c Crew) NewPickFilter() PickFilter {
	return PickFilter{c.buildIndexSet(), c.ComputeRemainingCut()}
}

func (c Crew) buildIndexSet() map[Index]bool {
	indexes := make(map[Index]bool, len(c))
	for _, member := range c {
		indexes[member.Index] = true
	}
	return indexes
}

// IsEligible reports whether operative is not yet picked and has a cut of at most the remaining cut.
func (f PickFilter) IsEligible(operative Operative) bool {
	return operative.Cut <= f.remainingCut && !f.pickedIndexes[operative.Index]
}

// PickOperatives returns c with operatives appended, or a validation error for the first that is not eligible.
func (c Crew) PickOperatives(operatives ...Operative) (Crew, error) {
	filter := c.NewPickFilter()
	for _, operative := range operatives {
		switch {
		case filter.IsEligible(operative):
			filter.pickedIndexes[operative.Index] = true
			filter.remainingCut -= operative.Cut
		case filter.pickedIndexes[operative.Index] && !slices.Contains(c, operative):
			return nil, domain.NewValidationError("%s is named twice; nobody joins the crew twice", operative.Name)
		case filter.pickedIndexes[operative.Index]:
			return nil, domain.NewValidationError("%s is already picked; nobody joins the crew twice", operative.Name)
		default:
			return nil, domain.NewValidationError("%s asks for a cut of %s, but only %s of the %s is left",
				operative.Name, operative.Cut, filter.remainingCut, MaxCut)
		}
	}
	return append(slices.Clip(c), operatives...), nil
}

// DropOperatives returns c without operatives, or a validation error for the first that is not a member.
func (c Crew) DropOperatives(operatives ...Operative) (Crew, error) {
	remainingIndexes := c.buildIndexSet()
	for _, operative := range operatives {
		if !remainingIndexes[operative.Index] {
			return nil, domain.NewValidationError("%s is not in the crew", operative.Name)
		}
		delete(remainingIndexes, operative.Index)
	}
	isDropped := func(member Operative) bool { return !remainingIndexes[member.Index] }
	return slices.DeleteFunc(slices.Clone(c), isDropped), nil
}
