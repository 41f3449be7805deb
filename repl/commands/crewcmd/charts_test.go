package crewcmd

import (
	"strings"
	"testing"

	"heist/repl/output/render"
)

func TestGaugeShadesShortfallOnlyWhenSystemHolds(t *testing.T) {
	for _, width := range []int{15, 34} {
		for score := range 121 {
			for skill := range 200 {
				gauge := formatGauge(skill, score, max(100, score), width)
				if strings.Contains(gauge, "░") != (skill < score) || render.MeasureWidth(gauge) > width {
					t.Fatalf("formatGauge(skill %d, score %d, width %d) = %q", skill, score, width, gauge)
				}
			}
		}
	}
}
