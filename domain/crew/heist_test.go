package crew

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
)

func TestPickOperativesRejectsDuplicatesAndExcessCuts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rolodex := append(drawRolodex(t, 8), Operative{Index: 99, Cut: 50})
		var members Crew
		for _, operative := range rapid.SliceOf(rapid.SampledFrom(rolodex)).Draw(t, "picks") {
			isEligible := !slices.Contains(members, operative) && members.SumCuts()+operative.Cut <= 100
			extendedCrew, err := members.PickOperatives(operative)
			if (err == nil) != isEligible || members.NewPickFilter().IsEligible(operative) != isEligible {
				t.Fatalf("picking %v into %v: error %v, expected eligibility %t", operative, members, err, isEligible)
			}
			if isEligible {
				members = extendedCrew
			} else if reducedCrew, err := members.DropOperatives(operative); err == nil {
				members = reducedCrew
			}
		}
	})
}

func TestPickOperativesValidatesAllArguments(t *testing.T) {
	a, b, c := Operative{Index: 1, Cut: 60}, Operative{Index: 2, Cut: 40}, Operative{Index: 3, Cut: 1}
	if members, err := (Crew{}).PickOperatives(a, b); err != nil || members.ComputeRemainingCut() != 0 {
		t.Errorf("PickOperatives = %v, %v; expected a crew with a total cut of 100", members, err)
	}
	for _, invalidCrew := range []Crew{{a, b, c}, {c, c}} {
		if _, err := (Crew{}).PickOperatives(invalidCrew...); err == nil {
			t.Errorf("PickOperatives(%v) succeeded, expected an error", invalidCrew)
		}
	}
}

func TestRobBankSucceedsOnlyWhenAllSystemsAreDisabled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		members, bank := drawCrew(t), drawBank(t)
		outcome := members.RobBank(bank)
		scores := map[Specialty]int{
			SpecialtyHacker:         bank.AlarmScore,
			SpecialtyLockSpecialist: bank.VaultScore,
			SpecialtyMuscle:         bank.SecurityGuardScore,
		}
		for i, member := range members {
			scores[member.Specialty] -= int(member.Skill)
			action := outcome.Turns[i]
			if action.Name != member.Name || action.IsSystemDisabled() != (scores[member.Specialty] <= 0) {
				t.Fatalf("action %d is %+v, expected robber %s and IsSystemDisabled %t",
					i, action, member.Name, scores[member.Specialty] <= 0)
			}
		}
		expected := max(scores[SpecialtyHacker], scores[SpecialtyLockSpecialist], scores[SpecialtyMuscle]) <= 0
		if outcome.Success != expected || outcome.Bank != bank {
			t.Fatalf("outcome is %+v, expected success %t at bank %v", outcome, expected, bank)
		}
	})
}

func TestTakesSumToCash(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		members, cash := drawCrew(t), drawBank(t).CashOnHand
		successOutcome := members.RobBank(Bank{CashOnHand: cash})
		totalCents := successOutcome.Kept
		for i, take := range successOutcome.Takes {
			totalCents += take.Cents
			if take.Cents != Cents(cash*int(members[i].Cut)) {
				t.Fatalf("the take of %v is %v, expected %v of $%d", members[i], take.Cents, members[i].Cut, cash)
			}
		}
		if totalCents != Cents(100*cash) || successOutcome.Kept < 0 {
			t.Fatalf("the takes sum to %v with Kept %v, expected $%d with Kept >= 0", totalCents, successOutcome.Kept,
				cash)
		}
		failureOutcome := members.RobBank(Bank{AlarmScore: 9999, CashOnHand: cash})
		if failureOutcome.Kept != 0 || len(failureOutcome.Takes) != 0 {
			t.Fatalf("the failed heist's outcome is %+v, expected no payout", failureOutcome)
		}
	})
}

func TestReconListsAllTiedSystems(t *testing.T) {
	for bank, expected := range map[Bank]Recon{
		newBankWithScores(90, 10, 50): {[]System{Alarm}, []System{Vault}},
		newBankWithScores(7, 7, 3):    {[]System{Alarm, Vault}, []System{Guards}},
		newBankWithScores(0, 9, 0):    {[]System{Vault}, []System{Alarm, Guards}},
		newBankWithScores(5, 5, 5):    {Systems[:], Systems[:]},
	} {
		if actual := bank.ComputeRecon(); !reflect.DeepEqual(actual, expected) {
			t.Errorf("%v: report is %v, expected %v", bank, actual, expected)
		}
	}
}

func TestNewBankIsUniformOverInclusiveRanges(t *testing.T) {
	const bankCount = 30_300
	const expectedCount = bankCount / 101
	const criticalValue = 149.4 // chi-square, 100 degrees of freedom, p = 0.001
	var histograms [4][101]float64
	for seed := range domain.Seed(bankCount) {
		bank := NewBank(seed)
		for _, system := range Systems {
			histograms[system][bank.GetScore(system)]++
		}
		histograms[3][(bank.CashOnHand-MinCash)*101/(MaxCash-MinCash+1)]++
	}
	for i, histogram := range histograms {
		var chiSquare float64
		for _, observedCount := range histogram {
			chiSquare += (observedCount - expectedCount) * (observedCount - expectedCount) / expectedCount
		}
		if chiSquare > criticalValue {
			t.Errorf("field %d: chi-square is %.1f, expected at most %.1f", i, chiSquare, criticalValue)
		}
	}
}

// The last two seeds produce MinCash and MaxCash.
func TestNewBankMatchesPinnedValues(t *testing.T) {
	for seed, expected := range map[domain.Seed]Bank{
		1:      {AlarmScore: 11, VaultScore: 28, SecurityGuardScore: 20, CashOnHand: 871194},
		73359:  {AlarmScore: 41, VaultScore: 71, SecurityGuardScore: 16, CashOnHand: 50000},
		457268: {AlarmScore: 73, VaultScore: 16, SecurityGuardScore: 66, CashOnHand: 1000000},
	} {
		if actual := NewBank(seed); actual != expected {
			t.Errorf("NewBank(%d) = %v, expected %v", seed, actual, expected)
		}
	}
}

func TestParseCutAcceptsCommonFormats(t *testing.T) {
	for input, expected := range map[string]Cut{
		"25": 25, "25%": 25, "25 %": 25, "25.0%": 25, "0": 0, "0.0": 0, "100%": 100, "1": 1,
	} {
		if actual, err := ParseCut(input); actual != expected || err != nil {
			t.Errorf("ParseCut(%q) = %d, %v; expected %d", input, actual, err, expected)
		}
	}
	for _, input := range []string{"", "%", "0.25", "0,25", "0.25%", "12.5", "101", "-1", "25%%"} {
		if actual, err := ParseCut(input); err == nil {
			t.Errorf("ParseCut(%q) = %d, expected an error", input, actual)
		}
	}
}
