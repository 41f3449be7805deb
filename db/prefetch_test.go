package db

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
)

func TestPrefetchPreservesOrderAndStopsEarly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := make([]int, rapid.IntRange(0, 3000).Draw(t, "itemCount"))
		for i := range items {
			items[i] = i
		}
		limit := rapid.IntRange(1, 3000).Draw(t, "limit")
		actual, err := withPrefetch(domain.NewRows(items)).LimitRows(limit).CollectAll()
		if err != nil || !slices.Equal(actual, items[:min(limit, len(items))]) {
			t.Fatalf("actual %d rows and error %v, expected the first %d in order", len(actual), err,
				min(limit, len(items)))
		}
	})
}
