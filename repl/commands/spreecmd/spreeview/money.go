// Package spreeview renders the spree's screens. It does not access the database or prompt for input.
package spreeview

import (
	"slices"

	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/output/render"
)

// Dollars is an amount in whole dollars, as the spree's screens display it. JSON and CSV output uses cents.
type Dollars int64

const centsPerDollar = 100

// RoundToDollars rounds amount to the nearest dollar, and halves away from zero.
func RoundToDollars(amount crew.Cents) Dollars {
	if amount < 0 {
		return -RoundToDollars(-amount)
	}
	return Dollars((amount + centsPerDollar/2) / centsPerDollar)
}

// apportionDollars rounds each of amounts up or down so that the results sum to total, by the largest remainder
// method. total must be within one dollar of the exact sum, exclusive. A whole-dollar amount is unchanged.
func apportionDollars(total Dollars, amounts ...crew.Cents) []Dollars {
	roundedAmounts, remainders := make([]Dollars, len(amounts)), make([]crew.Cents, len(amounts))
	for i, amount := range amounts {
		remainders[i] = (amount%centsPerDollar + centsPerDollar) % centsPerDollar
		roundedAmounts[i] = Dollars((amount - remainders[i]) / centsPerDollar)
		total -= roundedAmounts[i]
	}
	for range total {
		largestIndex := slices.Index(remainders, slices.Max(remainders))
		if remainders[largestIndex] == 0 {
			break
		}
		roundedAmounts[largestIndex]++
		remainders[largestIndex] = 0
	}
	return roundedAmounts
}

// roundedResult is a spree.Result in whole dollars, in which Kept = Par - Cost + Luck still holds.
type roundedResult struct{ Par, Cost, Luck, Kept Dollars }

// roundResult rounds result to dollars. Par is rounded independently, so it is the same for every player of a code.
func roundResult(result spree.Result) roundedResult {
	par, kept := RoundToDollars(result.Par), RoundToDollars(result.Kept)
	changes := apportionDollars(kept-par, -result.Cost, result.Luck)
	return roundedResult{Par: par, Cost: -changes[0], Luck: changes[1], Kept: kept}
}

// String formats d as in "$1,200" or "-$5".
func (d Dollars) String() string {
	if d < 0 {
		return "-" + (-d).String()
	}
	return "$" + text.FormatInteger(d)
}

// FormatSigned formats d as String does, with a leading plus sign if d is positive.
func (d Dollars) FormatSigned() string {
	if d > 0 {
		return "+" + d.String()
	}
	return d.String()
}

// GetSignStyle returns the success style if d is positive, the failure style if negative, and render.Plain if zero.
func (d Dollars) GetSignStyle() render.Style {
	if d == 0 {
		return render.Plain
	}
	return render.GetOutcomeStyle(d > 0)
}

func (d Dollars) formatWithSignStyle(w *render.Writer) string {
	return w.ApplyStyle(d.GetSignStyle(), d.FormatSigned())
}

// FormatMoney formats amount in whole dollars. Amounts that are shown with their total need apportionDollars.
func FormatMoney(amount crew.Cents) string { return RoundToDollars(amount).String() }
