package crew

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
)

func formatEvaluation(evaluation Evaluation) string {
	var names []string
	for _, member := range evaluation.Crew {
		names = append(names, string(member.Name))
	}
	return fmt.Sprint(strings.Join(names, " "), " ", evaluation.Odds.WinCount)
}

func TestPlanMatchesKnownAnswers(t *testing.T) {
	planner := newTestPlanner(Crew{ada, bo, cy, di, ed, flo})
	for _, testCase := range []struct {
		recon               Recon
		strongestOdds       domain.Odds // the odds of Crew{ada, cy, ed}
		bestPlan, saferPlan string
	}{
		{
			recon: newRecon(3, 1, 2), strongestOdds: domain.Odds{WinCount: 57155, OutcomeCount: 166650},
			bestPlan: "Ada Bo Di Flo 94875", saferPlan: "Ada Bo Di Ed 138345",
		}, {
			recon: newRecon(2, 3, 1), strongestOdds: domain.Odds{WinCount: 94430, OutcomeCount: 166650},
			bestPlan: "Ada Cy Flo 92400", saferPlan: "Ada Cy Di Flo 128100",
		}, {
			recon: newRecon(1, 2, 3), strongestOdds: domain.Odds{WinCount: 119635, OutcomeCount: 166650},
			bestPlan: "Bo Cy Ed 94890", saferPlan: "Ada Cy Ed Flo 155135",
		}, {
			recon: newRecon(2, 2, 1), strongestOdds: domain.Odds{WinCount: 2485, OutcomeCount: 5050},
			bestPlan: "Ada Bo Cy Flo 3220", saferPlan: "Ada Bo Cy Di Flo 4060",
		}, {
			recon: newRecon(2, 1, 1), strongestOdds: domain.Odds{WinCount: 2485, OutcomeCount: 5050},
			bestPlan: "Ada Bo Di Flo 3565", saferPlan: "Ada Bo Cy Flo 4060",
		}, {
			recon: newRecon(1, 1, 1), strongestOdds: domain.Odds{WinCount: 71, OutcomeCount: 101},
			bestPlan: "Ada Di Flo 46", saferPlan: "Ada Bo Cy Ed 86",
		},
	} {
		recon := testCase.recon
		if actual := recon.ComputeOdds(Crew{ada, cy, ed}); actual != testCase.strongestOdds {
			t.Errorf("%v: odds are %#v, expected %#v", recon, actual, testCase.strongestOdds)
		}
		for minOdds, expected := range map[MinOdds]string{0: testCase.bestPlan, 75_000: testCase.saferPlan} {
			plan, err := planner.FindBestPlan(recon, minOdds, nil)
			if actual := formatEvaluation(plan.Evaluation); err != nil || actual != expected {
				t.Errorf("%v at %v: plan is %s, %v; expected %s", recon, minOdds, actual, err, expected)
			}
		}
	}
	if plan, _ := planner.FindBestPlan(newRecon(3, 1, 2), 0, nil); plan.ExpectedTake.String() != "$131,509.90" {
		t.Errorf("ExpectedTake is %v, expected $131,509.90", plan.ExpectedTake)
	}
}

// The planner's tests use ComputeOdds as their oracle, so it is verified against PerformSkill on every bank.
func TestOddsMatchRobbingEveryBank(t *testing.T) {
	if rankingCount := len(getBanksByRanking()); rankingCount != 13 {
		t.Fatalf("%d rankings, expected 13", rankingCount)
	}
	crews := []Crew{{}, {ada}, {bo, flo}, {ada, bo, di, ed}, {bo, cy, di, flo}, {ada, bo, cy, di, ed, flo}}
	for _, members := range crews {
		for _, banks := range getBanksByRanking() {
			recon := banks[0].ComputeRecon()
			if actual, expected := recon.ComputeOdds(members), robAllBanks(members, banks); actual != expected {
				t.Errorf("%v against %v: odds are %#v, expected %#v", members, recon, actual, expected)
			}
		}
	}
}

func robAllBanks(members Crew, banks []Bank) domain.Odds {
	var robbers []Robber
	for _, member := range members {
		robbers = append(robbers, member.NewRobber())
	}
	odds, bank := domain.Odds{OutcomeCount: int64(len(banks))}, new(Bank)
	for _, *bank = range banks {
		for _, robber := range robbers {
			robber.PerformSkill(bank)
		}
		if !bank.IsSecure() {
			odds.WinCount++
		}
	}
	return odds
}

// searchExhaustively evaluates every valid crew that consists of requiredCrew and a subset of rolodex.
func searchExhaustively(
	rolodex Crew, recon Recon, minOdds MinOdds, requiredCrew Crew,
) (bestCrew, safestCrew Evaluation) {
	computeValue := func(e Evaluation) int64 { return e.Odds.WinCount * int64(e.RemainingCut) }
	var visitSubsets func(members, candidates Crew)
	visitSubsets = func(members, candidates Crew) {
		if e := recon.EvaluateCrew(members); e.Odds.WinCount*100_000 >= int64(minOdds)*e.Odds.OutcomeCount {
			if cmp.Or(computeValue(e)-computeValue(bestCrew), e.Odds.WinCount-bestCrew.Odds.WinCount) > 0 {
				bestCrew = e
			}
			if cmp.Or(e.Odds.WinCount-safestCrew.Odds.WinCount, int64(e.RemainingCut-safestCrew.RemainingCut)) > 0 {
				safestCrew = e
			}
		}
		for i, operative := range candidates {
			if extendedCrew, err := members.PickOperatives(operative); err == nil {
				visitSubsets(extendedCrew, candidates[i+1:])
			}
		}
	}
	if requiredCrew.ComputeRemainingCut() >= 0 {
		visitSubsets(requiredCrew, rolodex)
	}
	return bestCrew, safestCrew
}

func assertOptimalPlan(t rapid.TB, rolodex Crew, recon Recon, minOdds MinOdds, requiredCrew, excludedCrew Crew) Plan {
	allowedOperatives, _ := rolodex.DropOperatives(excludedCrew...)
	bestCrew, safestCrew := searchExhaustively(allowedOperatives, recon, minOdds, requiredCrew)
	plan, err := newTestPlanner(rolodex, slices.Concat(requiredCrew, excludedCrew)...).
		FindBestPlan(recon, minOdds, requiredCrew)
	if domain.IsValidationError(err) != (bestCrew.Odds.WinCount == 0) {
		t.Fatalf("error is %v, but the exhaustive search found %+v", err, bestCrew)
	}
	if err != nil {
		return plan
	}
	rows := append([]Evaluation{plan.Evaluation}, plan.Alternatives...)
	lastRow := rows[len(rows)-1]
	if plan.Odds != bestCrew.Odds || plan.Cut != bestCrew.Cut || lastRow.Odds != safestCrew.Odds ||
		lastRow.Cut != safestCrew.Cut {
		t.Fatalf("plan is %+v, expected best %+v and safest %+v", plan, bestCrew, safestCrew)
	}
	for i, row := range rows {
		if i > 0 && (!row.Odds.IsGreaterThan(rows[i-1].Odds) || row.ExpectedTake > rows[i-1].ExpectedTake) {
			t.Fatalf("row %d of %+v is out of order", i, rows)
		}
		if _, err := (Crew{}).PickOperatives(row.Crew...); err != nil {
			t.Fatalf("row %d of %+v is invalid: %v", i, rows, err)
		}
		addedMembers, err := row.Crew.DropOperatives(requiredCrew...)
		if err != nil {
			t.Fatalf("row %d of %+v lacks a required operative: %v", i, rows, err)
		}
		for _, member := range addedMembers {
			if slices.Contains(excludedCrew, member) {
				t.Fatalf("%s is excluded, but is in %v", member.Name, row.Crew)
			}
			if otherMembers, _ := row.Crew.DropOperatives(member); recon.ComputeOdds(otherMembers) == row.Odds {
				t.Fatalf("%s is redundant in %v", member.Name, row.Crew)
			}
		}
	}
	return plan
}

func drawMinOdds(t *rapid.T) MinOdds {
	return MinOdds(rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 100_000)).Draw(t, "minOdds"))
}

func TestPlanMatchesExhaustiveSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		assertOptimalPlan(t, drawRolodex(t, 10), drawBank(t).ComputeRecon(), drawMinOdds(t), nil, nil)
	})
}

func TestConstrainedPlanMatchesExhaustiveSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rolodex := drawRolodex(t, 11)
		var requiredCrew, excludedCrew Crew
		for _, operative := range rolodex {
			switch rapid.IntRange(0, 6).Draw(t, "role") {
			case 2:
				requiredCrew = append(requiredCrew, operative)
			case 3:
				excludedCrew = append(excludedCrew, operative)
			}
		}
		assertOptimalPlan(t, rolodex, drawBank(t).ComputeRecon(), drawMinOdds(t), requiredCrew, excludedCrew)
	})
}

func TestConstrainedPlanErrorNamesCause(t *testing.T) {
	highCutOperative := newOperative(7, "Gus", SpecialtyHacker, 9, 90)
	for expected, testCase := range map[string]struct{ required, excluded Crew }{
		"lacks muscle skill for the guards":                         {required: Crew{cy}, excluded: Crew{flo}},
		"with the 90% promised to those you require, asks for 104%": {required: Crew{highCutOperative}},
		"Cy asks for a cut of 30%, but only 10%":                    {required: Crew{highCutOperative, cy}},
	} {
		planner := newTestPlanner(Crew{ada, flo}, testCase.excluded...)
		_, err := planner.FindBestPlan(newRecon(3, 1, 2), 0, testCase.required)
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error is %v, expected %q", err, expected)
		}
	}
}

// selectCandidates skips the most operatives when there are few distinct cuts and skills are low.
func TestPlanIsOptimalWithFewDistinctCuts(t *testing.T) {
	generator := rand.New(rand.NewPCG(1, 2))
	for seed := range domain.Seed(20) {
		rolodex := make(Crew, 12)
		for i := range rolodex {
			rolodex[i] = newOperative(i+1, "op", Specialties[i%3], 20+generator.IntN(60), 7*generator.IntN(3))
		}
		recon := NewBank(seed).ComputeRecon()
		plan := assertOptimalPlan(t, rolodex, recon, 0, nil, nil)
		if actual := robAllBanks(plan.Crew, getBanksByRanking()[recon.computeRanking()]); actual != plan.Odds {
			t.Errorf("%v beats %d banks, expected %d", plan.Crew, actual.WinCount, plan.Odds.WinCount)
		}
	}
}

func TestPlanHasNoCrewSizeLimit(t *testing.T) {
	rolodex := make(Crew, 600)
	for i := range rolodex {
		rolodex[i] = newOperative(i+1, "op", Specialties[i%3], 1, 0)
	}
	plan, err := newTestPlanner(rolodex).FindBestPlan(newRecon(3, 1, 2), 0, nil)
	if err != nil || !plan.Odds.IsCertain() || len(plan.Crew) != 100+99+98 {
		t.Errorf("plan has %d members and odds %v, error %v; expected 297 and 100%%", len(plan.Crew), plan.Odds, err)
	}
}

func TestPlanErrorNamesCause(t *testing.T) {
	for expected, rolodex := range map[string]Crew{
		"lacks muscle skill for the guards":        {ada, cy},
		"beat the alarm and guards asks for 112%":  {newOperative(1, "Gus", SpecialtyHacker, 9, 98), flo},
		"the safest has 58.217%, and lacks muscle": {ada, bo, cy, di, flo},
	} {
		_, err := newTestPlanner(rolodex).FindBestPlan(newRecon(3, 1, 2), 90_000, nil)
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error is %v, expected %q", err, expected)
		}
	}
}
