package crew

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestExplainOddsCountsRemainingBanksPerStage(t *testing.T) {
	members := Crew{ada, bo, di, flo}
	for _, banks := range getBanksByRanking() {
		recon := banks[0].ComputeRecon()
		explanation := recon.ExplainOdds(members)
		stages := explanation.Stages
		if explanation.BankCount != int64(len(banks)) ||
			stages[2].RemainingCount != recon.ComputeOdds(members).WinCount {
			t.Errorf("%v: explanation is %+v, expected %d banks with %d remaining",
				recon, explanation, len(banks), recon.ComputeOdds(members).WinCount)
		}
		remainingBanks := slices.Clone(banks)
		for i, stage := range stages {
			if i > 0 {
				difference := banks[0].GetScore(stages[i-1].System) - banks[0].GetScore(stage.System)
				if difference < 0 || stage.IsTiedWithPrevious != (difference == 0) {
					t.Errorf("%v: stage %d is %+v with score difference %d, expected >= 0 and a tie only at 0",
						recon, i, stage, difference)
				}
			}
			isStanding := func(bank Bank) bool { return bank.GetScore(stage.System) > int(stage.Skill) }
			remainingBanks = slices.DeleteFunc(remainingBanks, isStanding)
			if stage.RemainingCount != int64(len(remainingBanks)) {
				t.Errorf("%v: stage %d has %d banks, expected %d", recon, i, stage.RemainingCount, len(remainingBanks))
			}
		}
	}
}

func TestOddsExplanationMarshalsToJSON(t *testing.T) {
	actual, err := json.Marshal(newRecon(2, 2, 1).ExplainOdds(Crew{ada, bo, cy, flo}))
	const expected = `{"banks":5050,"stages":[` +
		`{"system":"alarm","tied_with_previous":false,"skill":105,"remaining":5050},` +
		`{"system":"vault","tied_with_previous":true,"skill":85,"remaining":3655},` +
		`{"system":"guards","tied_with_previous":false,"skill":55,"remaining":3220}]}`
	if err != nil || string(actual) != expected {
		t.Errorf("Marshal = %s, %v; expected %s", actual, err, expected)
	}
}
