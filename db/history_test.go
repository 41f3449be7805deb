package db

import (
	"fmt"
	"testing"
)

func TestCommandHistoryIsBounded(t *testing.T) {
	s := openNewStore(t)
	lines := make([]string, MaxHistoryLines+5)
	for i := range lines {
		lines[i] = fmt.Sprint(i)
	}
	requireValue(0, s.CommandHistory.Append(ctx, lines))
	if actual := requireValue(s.CommandHistory.Load(ctx)); len(actual) != MaxHistoryLines || actual[0] != "5" {
		t.Errorf("actual %d lines from %q, expected %d from \"5\"", len(actual), actual[0], MaxHistoryLines)
	}
}
