package team

import (
	"heist/domain"
	"heist/domain/text"
	"strings"
)

// Game is this game's identifier in commands and stored runs.
const Game domain.Game = "team"

// Difficulty is the skill that is required to beat a bank.
type Difficulty int64

// DefaultDifficulty is used when no difficulty is specified.
const DefaultDifficulty Difficulty = 100

// ParseDifficulty parses a bank's base difficulty, which excludes luck.
func ParseDifficulty(input string) (Difficulty, error) {
	return domain.Range[Difficulty]{Field: "difficulty", Min: 0, Max: 1_000_000_000}.Parse(input)
}

// Luck is a random offset to the difficulty, independent for each trial.
type Luck int8

// Luck is uniformly distributed from MinLuck to MaxLuck, inclusive.
const (
	MinLuck        Luck = -10
	MaxLuck        Luck = 10
	LuckValueCount      = 21
)

// An Attempt is a team's combined skill against a bank's base difficulty.
type Attempt struct {
	Skill      Skill      `json:"skill"`
	Difficulty Difficulty `json:"difficulty"`
}

// A Trial is the result of an Attempt for one luck value.
type Trial struct {
	Luck       Luck
	Difficulty Difficulty // including Luck
	Success    bool
}

// ComputeMissingSkill returns the additional skill that a needs to succeed with luck.
func (a Attempt) ComputeMissingSkill(luck Luck) Skill {
	return max(0, Skill(a.Difficulty)+Skill(luck)-a.Skill)
}

// ComputeOdds returns the exact probability that one trial succeeds. Each point of skill that is missing for MaxLuck
// loses one luck value.
func (a Attempt) ComputeOdds() domain.Odds {
	return domain.Odds{WinCount: max(0, LuckValueCount-int64(a.ComputeMissingSkill(MaxLuck))),
		OutcomeCount: LuckValueCount}
}

// ListTrials returns the Trial for each luck value, in ascending order.
func (a Attempt) ListTrials() (trials [LuckValueCount]Trial) {
	for i := range trials {
		luck := MinLuck + Luck(i)
		difficulty := a.Difficulty + Difficulty(luck)
		trials[i] = Trial{Luck: luck, Difficulty: difficulty, Success: a.ComputeMissingSkill(luck) == 0}
	}
	return trials
}

// CountSuccesses returns the number of trials in histogram that a wins.
func (a Attempt) CountSuccesses(histogram LuckHistogram) (successCount int64) {
	for _, trialCount := range histogram[:a.ComputeOdds().WinCount] {
		successCount += trialCount
	}
	return successCount
}

// A DifficultyRange is the inclusive range from Low to High.
type DifficultyRange struct{ Low, High Difficulty }

// ParseDifficultyRange parses one difficulty, or a range such as 90..120.
func ParseDifficultyRange(input string) (r DifficultyRange, err error) {
	lowText, highText, isRange := strings.Cut(strings.NewReplacer("...", "..", "…", "..").Replace(input), "..")
	if !isRange {
		highText = lowText
	}
	if r.Low, err = ParseDifficulty(lowText); err == nil {
		r.High, err = ParseDifficulty(highText)
	}
	switch {
	case err != nil:
		return r, domain.NewValidationError("%w; a range is written 90..120", err)
	case r.Low > r.High:
		return r, domain.NewValidationError("a range goes from low to high: write %d..%d", r.High, r.Low)
	case r.High-r.Low >= domain.MaxRecords:
		return r, domain.NewValidationError("the range %d..%d has %s difficulties; the maximum is %s",
			r.Low, r.High, text.FormatInteger(r.High-r.Low+1), text.FormatInteger(domain.MaxRecords))
	}
	return r, nil
}

// ComputeUncertainRange returns the range from the highest difficulty that skill always beats to the highest difficulty
// that skill can beat.
func ComputeUncertainRange(skill Skill) DifficultyRange {
	return DifficultyRange{max(0, Difficulty(skill)-Difficulty(MaxLuck)), Difficulty(skill) - Difficulty(MinLuck)}
}

// DifficultyOdds is a team's odds at one difficulty.
type DifficultyOdds struct {
	Difficulty Difficulty  `json:"difficulty"`
	Odds       domain.Odds `json:"odds"`
}

// ListOdds returns the odds of skill at each difficulty in r.
func (r DifficultyRange) ListOdds(skill Skill) domain.Rows[DifficultyOdds] {
	return func(visit func(DifficultyOdds) bool) error {
		for difficulty := r.Low; difficulty <= r.High; difficulty++ {
			if !visit(DifficultyOdds{difficulty, Attempt{skill, difficulty}.ComputeOdds()}) {
				break
			}
		}
		return nil
	}
}
