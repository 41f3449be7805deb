package spreeview

import (
	"hash/crc32"

	"heist/domain/crew"
	"heist/domain/spree"
)

// jobStoryLines and waitStoryLines hold the story text of nights with and without a job. No line depends on the hidden
// scores.
var (
	jobStoryLines = []string{
		"Rain on the windshield, and one lamp lit inside.",
		"The last tram rattles past. The street is yours.",
		"Two in the morning. The van's engine ticks as it cools.",
		"Fog off the river hides everything but the door.",
		"A dog barks twice, three streets away, and stops.",
		"The cleaners leave at midnight. You count them out.",
		"No moon. Somebody's hands are shaking; you do not ask whose.",
		"A wedding next door, and the band is very loud.",
		"Snow is falling, which is bad for footprints.",
		"The church clock strikes three. Gloves on.",
		"A patrol car slows, thinks better of it, and drives on.",
		"The roadworks outside are yours, cones and all.",
		"Thunder, right on cue.",
		"The night porter's radio is playing something slow.",
		"You synchronize watches. One of them is stolen already.",
		"Hot and still, with every window on the street open.",
		"The laundry van backs up to the side door.",
		"Fireworks over the harbor, and every head turned away.",
		"The power flickers across the whole district. That was not you.",
		"A cat watches from the wall, the only witness.",
		"Four flights down, the service lift sighs open.",
		"The bakery's ovens are lit. You have until the first loaf.",
		"Wind in the scaffolding covers the sound of the ladder.",
	}
	waitStoryLines = []string{
		"Cards in the back room, for matchsticks.",
		"You drive past twice, and go home.",
		"Somebody makes soup. Nobody mentions the job.",
		"The floor plans stay rolled up tonight.",
		"You oil the hinges of your own front door, for practice.",
		"An early night. The city never knows how close it came.",
		"You sit through the same film twice, and keep the stubs.",
	}
)

// selectStoryLine returns the element of lines for night. The selection depends only on code and night, and is
// distinct for each night of one code.
func selectStoryLine(lines []string, code spree.Code, night int) string {
	const stride = 5 // coprime with the length of each list
	return lines[(crc32.ChecksumIEEE([]byte(code))%1000+uint32(stride*night))%uint32(len(lines))]
}

// describeUnlikelyOutcome returns a remark on an outcome whose probability was low, or else "".
func describeUnlikelyOutcome(outcome crew.Outcome) string {
	switch odds := outcome.Odds.ToFloat(); {
	case outcome.Success && odds < 0.15:
		return "Nobody will ever believe this one."
	case outcome.Success && odds < 0.4:
		return "Against the odds. Nobody speaks until the van is over the bridge."
	case !outcome.Success && odds > 0.85:
		return "It should have worked. Bad luck does not touch your grade."
	case !outcome.Success && odds > 0.6:
		return "Most nights, that crew gets in. Sirens say that this is not one of them."
	}
	return ""
}
