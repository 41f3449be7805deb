package spree

import (
	"encoding/json"
	"slices"
	"time"
)

// A Variant names a set of rules. A plain code has the empty variant.
type Variant string

// The variants.
const (
	Blueprints Variant = "blueprints"
	Classic    Variant = "classic"
	Jackpot    Variant = "jackpot"
	DaysOff    Variant = "days-off"
	Heat       Variant = "heat"
	FourJobs   Variant = "four-jobs"
	NoBail     Variant = "no-bail"
)

// variantRules holds the rules of each weekday's daily, from Monday. Deals depend on these values, so they must never
// change; only the Summary fields may be edited.
var variantRules = [...]Rules{
	{Variant: Blueprints, Summary: "Every score is shown, so there is no luck.", AreScoresVisible: true},
	{Variant: Classic, Summary: "No extra rule: whoever works tonight rests tomorrow, so plan ahead."},
	{
		Variant: Jackpot, Summary: "On two nights, target B holds triple cash.",
		JackpotNightCount: 2, JackpotMultiplier: 3,
	},
	{
		Variant: DaysOff, Summary: "Each operative is away on two nights, and cannot work or be bailed out then.",
		DaysOffCount: 2,
	},
	{
		Variant: Heat, Summary: "Scores are 10 higher after a job, and 20 after two in a row. Waiting resets it.",
		HeatPerJob: 10, MaxHeat: 20, IsWaitingRewarded: true,
	},
	{
		Variant: FourJobs, Summary: "You have only four jobs, won or lost. The fourth ends the spree.",
		MaxJobCount: 4, IsWaitingRewarded: true,
	},
	{Variant: NoBail, Summary: "There is no bail: jail lasts the week.", IsJailPermanent: true},
}

// ListVariants returns the variants in the order of their weekdays, from Monday.
func ListVariants() []Variant {
	variants := make([]Variant, len(variantRules))
	for i, rules := range variantRules {
		variants[i] = rules.Variant
	}
	return variants
}

// GetRules returns the rules of v. It returns the zero Rules for the empty variant.
func (v Variant) GetRules() Rules {
	if i := slices.IndexFunc(variantRules[:], func(rules Rules) bool { return rules.Variant == v }); i >= 0 {
		return variantRules[i]
	}
	return Rules{}
}

// MarshalJSON encodes the empty variant as null.
func (v Variant) MarshalJSON() ([]byte, error) { return marshalNullableString(string(v)) }

func marshalNullableString(value string) ([]byte, error) {
	if value == "" {
		return []byte("null"), nil
	}
	return json.Marshal(value)
}

// GetVariant returns the variant of the daily of d.
func (d Day) GetVariant() Variant {
	const dayCount = len(variantRules)
	return variantRules[(int(d.ToTime().Weekday()-time.Monday)+dayCount)%dayCount].Variant
}

// A calendar holds the parts of a variant's week that depend only on its code. They are the same for every candidate
// deal, and are derived again when a stored deal is loaded.
type calendar struct {
	isJackpot [NightCount]bool
	away      [NightCount]Set
}

func drawCalendar(code Code) (c calendar) {
	rules, rng := code.GetVariant().GetRules(), newStableRNG("calendar", string(code))
	for _, night := range rng.drawDistinctInts(rules.JackpotNightCount, 2, NightCount) {
		c.isJackpot[night-1] = true
	}
	for operative := range OperativeCount {
		for _, night := range rng.drawDistinctInts(rules.DaysOffCount, 1, NightCount) {
			c.away[night-1] |= 1 << operative
		}
	}
	return c
}
