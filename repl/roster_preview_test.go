package repl

import (
	"strings"
	"testing"
)

func TestRosterPreviewsStartWithExpectedText(t *testing.T) {
	t.Parallel()
	engine := newPreviewShell(t, "add-member José 60 1\nadd-member Joseph 5 1\nteam new blue\nteam use default")
	const (
		glitch = "Glitch (index 1): hacker, skill 75, cut 24%\n"
		anvil  = "Anvil (index 3): muscle, skill 85, cut 27%\n"
	)
	for input, expectedPrefix := range map[string]string{
		"team --find jose":       "José: skill 60, courage 1.0\nJoseph: skill 5, courage 1.0\n2 of 2 members",
		"team export --find eph": "Joseph: skill 5, courage 1.0\n1 of 2 members",
		"rolodex --find zz":      "0 of 6 operatives",
		"rolodex ":               "rolodex [",

		"rolodex --specialty hacker --min-skill 50": glitch + "1 of 6 operatives",
		"rolodex --sort name --limit 2":             anvil + glitch + "2 of 6 operatives",
		"rolodex --sort skill --reverse": anvil + "Tumbler (index 5): lock specialist, skill 80, cut 29%\n" + glitch +
			"and more",

		"add-member ":                "add-member [",
		"add-member Mr. Pink":        "Name \"Mr. Pink\"\nStill missing: skill (1 or more), courage (0.0 to 2.0)",
		"add-member Agent 47":        "Name \"Agent\", skill 47\nStill missing: courage",
		"add-member Agent 47 80 0,5": `Name "Agent 47", skill 80, courage 0.5`,
		"add-member Bo 5 9":          "courage",
		"add-member JOSÉ 5":          `"José" is already in team "default"`,

		"recruit Bo":                       "Name \"Bo\"\nStill missing: specialty (hacker, muscle or lock-specialist)",
		"recruit Bo lock specialist 70":    "Name \"Bo\", specialty lock-specialist, skill 70\nStill missing: cut",
		"recruit Mr. Pink hacker 50 20":    `Name "Mr. Pink", specialty hacker, skill 50, cut 20%`,
		"recruit Bo hacker 500":            "skill",
		"recruit Bo hacker 50 20 trailing": `unexpected "trailing" after the cut`,

		"dismiss 1 anvil":          glitch + strings.TrimSpace(anvil),
		"dismiss Nobody":           `rolodex "default" has no operative named "Nobody"`,
		"edit-recruit 1 --skill 5": strings.TrimSpace(glitch),
		"team use blue":            `Team "blue" has 0 members.`,
		"team delete red":          `there is no team named "red"`,
		"team new BLUE":            `there is already a team named "blue"`,
		"team rename Default":      "team rename NAME",
		"undo":                     `Would undo creating team "blue"`,
	} {
		actual := strings.Join(engine.PreviewLine(t.Context(), input, 200), "\n")
		if !strings.HasPrefix(actual, expectedPrefix) {
			t.Errorf("the preview of %q is %q, expected the prefix %q", input, actual, expectedPrefix)
		}
	}
}
