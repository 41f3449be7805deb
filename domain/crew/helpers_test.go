package crew

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"pgregory.net/rapid"

	"heist/domain"
)

var (
	ada = newOperative(1, "Ada", SpecialtyHacker, 70, 22)
	bo  = newOperative(2, "Bo", SpecialtyHacker, 35, 8)
	cy  = newOperative(3, "Cy", SpecialtyLockSpecialist, 85, 30)
	di  = newOperative(4, "Di", SpecialtyLockSpecialist, 45, 12)
	ed  = newOperative(5, "Ed", SpecialtyMuscle, 90, 28)
	flo = newOperative(6, "Flo", SpecialtyMuscle, 55, 14)
)

func newOperative(index int, name domain.Name, specialty Specialty, skill, cut int) Operative {
	return Operative{Index: Index(index), Name: name, Specialty: specialty, Skill: Skill(skill), Cut: Cut(cut)}
}

func newBankWithScores(alarm, vault, guards int) Bank {
	return Bank{AlarmScore: alarm, VaultScore: vault, SecurityGuardScore: guards}
}

// newRecon returns the report on a bank with the given scores.
func newRecon(alarm, vault, guards int) Recon {
	return newBankWithScores(alarm, vault, guards).ComputeRecon()
}

// getBanksByRanking returns all 101^3 score combinations, grouped by ranking.
var getBanksByRanking = sync.OnceValue(func() map[systemRanking][]Bank {
	banks := map[systemRanking][]Bank{}
	for n := range 101 * 101 * 101 {
		bank := newBankWithScores(n/101/101, n/101%101, n%101)
		ranking := bank.ComputeRecon().computeRanking()
		banks[ranking] = append(banks[ranking], bank)
	}
	return banks
})

func drawRolodex(t *rapid.T, maxSize int) Crew {
	rolodex := make(Crew, rapid.IntRange(0, maxSize).Draw(t, "size"))
	for i := range rolodex {
		specialty := rapid.SampledFrom(Specialties).Draw(t, "specialty")
		skill := rapid.OneOf(rapid.IntRange(1, 100), rapid.IntRange(30, 70)).Draw(t, "skill")
		cut := rapid.OneOf(rapid.IntRange(0, 100), rapid.IntRange(0, 25)).Draw(t, "cut")
		rolodex[i] = newOperative(i+1, domain.Name(fmt.Sprint("op", i+1)), specialty, skill, cut)
	}
	return rolodex
}

// drawBank draws a bank with an increased probability of tied scores.
func drawBank(t *rapid.T) Bank {
	score := rapid.OneOf(rapid.IntRange(0, MaxScore), rapid.SampledFrom([]int{0, 50}))
	bank := newBankWithScores(score.Draw(t, "alarm"), score.Draw(t, "vault"), score.Draw(t, "guards"))
	bank.CashOnHand = rapid.IntRange(MinCash, MaxCash).Draw(t, "cash")
	return bank
}

func drawCrew(t *rapid.T) (members Crew) {
	for _, operative := range drawRolodex(t, 12) {
		if extendedCrew, err := members.PickOperatives(operative); err == nil {
			members = extendedCrew
		}
	}
	return members
}

func newTestSource(rolodex Crew) OperativeSource {
	sortedRolodex := slices.Clone(rolodex)
	slices.SortStableFunc(sortedRolodex, func(a, b Operative) int {
		return cmp.Or(cmp.Compare(a.Cut, b.Cut), cmp.Compare(b.Skill, a.Skill))
	})
	bySpecialty := map[Specialty]Crew{}
	for _, operative := range sortedRolodex {
		bySpecialty[operative.Specialty] = append(bySpecialty[operative.Specialty], operative)
	}
	return func(specialty Specialty, minCut Cut, visit func(Operative) bool) error {
		compareCut := func(operative Operative, cut Cut) int { return cmp.Compare(operative.Cut, cut) }
		startIndex, _ := slices.BinarySearchFunc(bySpecialty[specialty], minCut, compareCut)
		for _, operative := range bySpecialty[specialty][startIndex:] {
			if !visit(operative) {
				break
			}
		}
		return nil
	}
}

func newTestPlanner(rolodex Crew, excludedOperatives ...Operative) *Planner {
	planner, _ := NewPlanner(newTestSource(rolodex).ExcludeOperatives(excludedOperatives...))
	return planner
}
