package spreeview

import (
	"testing"

	"pgregory.net/rapid"

	"heist/domain/crew"
	"heist/domain/spree"
)

func assertWithinDollar(t *rapid.T, roundedAmount Dollars, exactAmount crew.Cents) {
	difference := crew.Cents(roundedAmount*centsPerDollar) - exactAmount
	if max(difference, -difference) >= centsPerDollar {
		t.Fatalf("%s was rounded to %s, expected a difference of less than one dollar", exactAmount, roundedAmount)
	}
}

func TestApportionedDollarsSumToTotal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		amounts := rapid.SliceOfN(rapid.Map(rapid.IntRange(-500, 500), func(n int) crew.Cents {
			return crew.Cents(n)
		}), 1, spree.NightCount).Draw(t, "amounts")
		var exactTotal crew.Cents
		for _, amount := range amounts {
			exactTotal += amount
		}
		expected := RoundToDollars(exactTotal)
		var actual Dollars
		for i, roundedAmount := range apportionDollars(expected, amounts...) {
			assertWithinDollar(t, roundedAmount, amounts[i])
			actual += roundedAmount
		}
		if actual != expected {
			t.Fatalf("the rounded amounts sum to %s, expected %s", actual, expected)
		}
	})
}

func TestRoundedKeptEqualsParMinusCostPlusLuck(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		result := spree.Result{
			Par:  crew.Cents(rapid.IntRange(0, 1000).Draw(t, "par")),
			Cost: crew.Cents(rapid.IntRange(0, 1000).Draw(t, "cost")),
			Kept: crew.Cents(centsPerDollar * rapid.IntRange(-10, 10).Draw(t, "kept")),
		}
		result.Luck = result.Kept - result.Par + result.Cost
		roundedResult := roundResult(result)
		assertWithinDollar(t, roundedResult.Cost, result.Cost)
		assertWithinDollar(t, roundedResult.Luck, result.Luck)
		if roundedResult.Kept != roundedResult.Par-roundedResult.Cost+roundedResult.Luck {
			t.Fatalf("%+v was rounded to %+v, expected Kept = Par - Cost + Luck", result, roundedResult)
		}
	})
}

func TestFormatMoneyRoundsHalvesAwayFromZero(t *testing.T) {
	for amount, expected := range map[crew.Cents]string{123449: "$1,234", 150: "$2", -150: "-$2", -49: "$0"} {
		if actual := FormatMoney(amount); actual != expected {
			t.Errorf("FormatMoney(%d) = %q, expected %q", amount, actual, expected)
		}
	}
}
