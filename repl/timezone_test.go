package repl

import (
	"testing"
	"time"
)

func TestZoneFileAppliesDaylightSavingRule(t *testing.T) {
	zone, err := time.LoadLocationFromTZData("test", encodeZoneFile("CET-1CEST,M3.5.0,M10.5.0/3"))
	if err != nil {
		t.Fatal(err)
	}
	for month, expected := range map[time.Month]string{time.January: "13:00 CET", time.July: "14:00 CEST"} {
		if actual := time.Date(2027, month, 1, 12, 0, 0, 0, time.UTC).In(zone).Format("15:04 MST"); actual != expected {
			t.Errorf("noon UTC in %s is %s, expected %s", month, actual, expected)
		}
	}
}
