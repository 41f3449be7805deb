package crew

import (
	"fmt"

	"heist/domain"
	"heist/domain/text"
)

// Cents is an amount of money. An integer percentage of whole dollars is whole cents, so takes are never rounded.
type Cents int64

// ConvertDollars converts whole dollars to Cents.
func ConvertDollars(dollars int) Cents { return Cents(dollars) * 100 }

// ComputeTake returns c percent of dollars.
func (c Cut) ComputeTake(dollars int) Cents {
	return ConvertDollars(dollars) * Cents(c) / Cents(MaxCut)
}

// ScaleByOdds returns the expected value of winning c at odds, rounded to the nearest cent.
func (c Cents) ScaleByOdds(odds domain.Odds) Cents {
	if odds.WinCount == 0 {
		return 0
	}
	return Cents((2*int64(c)*odds.WinCount + odds.OutcomeCount) / (2 * odds.OutcomeCount))
}

func (c Cents) String() string {
	if c < 0 {
		return "-" + (-c).String()
	}
	return fmt.Sprintf("$%s.%02d", text.FormatInteger(c/100), int64(c%100))
}
