package render

import (
	"math"
	"os"
	"slices"
	"strings"
)

const fullBlock = "█"

// CanDrawCharts reports whether charts may use block characters. With TERM=dumb, which screen readers
// set, every chart is an empty string, so callers must also print the values that a chart shows.
func CanDrawCharts() bool { return os.Getenv("TERM") != "dumb" }

// FormatBar returns a bar of whole blocks for value, where maxValue fills width columns.
// Every positive value has at least one block.
func FormatBar(value, maxValue int64, width int) string {
	return strings.Repeat(fullBlock, computeBarLength(value, maxValue, width))
}

// FormatFractionalBar returns a bar as FormatBar does, with a resolution of an eighth of a column.
func FormatFractionalBar(value, maxValue int64, width int) string {
	partialBlocks := [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	widthInEighths := computeBarLength(value, maxValue, 8*width)
	return strings.Repeat(fullBlock, widthInEighths/8) + partialBlocks[widthInEighths%8]
}

func computeBarLength(value, maxValue int64, maxLength int) int {
	if value <= 0 || !CanDrawCharts() {
		return 0
	}
	return max(1, int(float64(value)/float64(max(value, maxValue))*float64(maxLength)+0.5))
}

// FormatSparkline returns one block per value, whose height is scaled between the minimum and maximum of values.
// Equal values are drawn at half height.
func FormatSparkline(values []float64) string {
	if len(values) == 0 || !CanDrawCharts() {
		return ""
	}
	levels := []rune("▁▂▃▄▅▆▇█")
	minValue, maxValue := slices.Min(values), slices.Max(values)
	blocks := make([]rune, len(values))
	for i, value := range values {
		fraction := 0.5
		if maxValue > minValue {
			fraction = (value - minValue) / (maxValue - minValue)
		}
		blocks[i] = levels[int(math.Round(fraction*float64(len(levels)-1)))]
	}
	return string(blocks)
}
