package spreeview

import (
	"fmt"
	"strings"

	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/output/render"
)

// WriteInstructions writes the instructions for a new player, adapted to the variant in rules.
func WriteInstructions(w *render.Writer, rules spree.Rules) {
	jailRule := "; taking them on a later job costs $" + text.FormatInteger(spree.BailPerSkillPoint) +
		" a skill point in bail"
	if rules.IsJailPermanent {
		jailRule = " for the rest of the week"
	}
	scoresRule := " The scores are hidden: you see only their range and their order."
	if rules.AreScoresVisible {
		scoresRule = ""
	}
	lines := []string{
		"# The spree\n",
		"You have nine operatives and seven nights. Each night, rob target A or B, or wait.",
		"- A target has an alarm, a vault and guards, each with a score." + scoresRule,
		"- Each operative takes on one of the three. Skills add up, and must reach all three scores. " +
			"Each member takes their cut, and you keep the rest.",
		"- Anyone whose own system holds is jailed" + jailRule + ". " +
			"Everyone else who works tonight must rest tomorrow.",
		"- You can see the whole week, so plan it: `5b 3 6 9` sets that move for night 5, " +
			"and `options 5` lists good ones. At the end you are graded on your moves, not on your luck.",
	}
	if rules.Variant != "" {
		lines = append(lines, fmt.Sprintf("- This spree's variant is %s. %s", rules.Variant, rules.Summary))
	}
	w.WriteMarkdown(strings.Join(lines, "\n"))
}
