package repl

import (
	"os"
	"strings"
	"testing"
)

func TestTabCompletesCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	runScript(t, ".", `recruit Mr. Pink hacker 5 5
recruit Mr. Purple hacker 5 5
recruit Mr. Greedy hacker 5 99
recruit "'Tis" hacker 5 5
recruit 42 hacker 5 5
recruit Tony "Two Toes" Marsh-Pike muscle 5 5
add-member Émile Zola 5 1
team copy Night Shift
player Mary Ann
spree new 2027-01-02
spree rob a 1
recon
pick Glitch`)
	if err := os.Mkdir("My Lists", 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, "My Lists/Crew one.csv", "")
	writeFile(t, "My Lists/\x1b[2J", "")
	engine := newShell(newTestConfig())

	// Each expected value is the completed line, then | and any listed candidates.
	for input, expected := range map[string]string{
		"SIM":                          "simulate ",
		"re":                           "re|remove-member,recruit,recon,replay,redo",
		"ed":                           "edit-",
		"team IM":                      "team import ",
		"play ":                        "play |team,crew,hunt,spree",
		"help rolodex ex":              "help rolodex export ",
		"simulate 5 --d":               "simulate 5 --difficulty ",
		"simulate --show ":             "simulate --show all ",
		"plan ":                        "plan --",
		"plan --":                      "plan --|--min-odds,--with,--without,--apply,--json,--help",
		"hunt --color MA":              "hunt --color magenta ",
		"hunt --color=p":               "hunt --color=p|purple,pink",
		"hunt --player mary a":         "hunt --player Mary Ann ",
		"hunt --color red my":          "hunt --color red My Lists/",
		"team import My Lists/":        "team import My Lists/Crew one.csv ",
		"team use night ":              "team use Night Shift ",
		"edit-member éMILE":            "edit-member Émile Zola ",
		"edit-recruit 1 --specialty L": "edit-recruit 1 --specialty lock-specialist ",
		"recruit Mr. Blue H":           "recruit Mr. Blue hacker ",
		"recruit H":                    "recruit H",
		"recruit Bo hacker ":           "recruit Bo hacker ",
		"dismiss mr":                   "dismiss Mr. ",
		"dismiss mr. ":                 "dismiss mr. |Mr. Greedy,Mr. Pink,Mr. Purple",
		`dismiss "mr. g`:               "dismiss Mr. Greedy ",
		`dismiss "'t`:                  `dismiss "'Tis" `,
		"pick mr":                      "pick Mr. P",
		"pick Anvil mr. pi":            "pick Anvil Mr. Pink ",
		"pick Anvil an":                "pick Anvil an",
		"recruit Bo ":                  "recruit Bo |hacker,muscle,lock-specialist",
		"edit-recruit Mr. Pink ":       "edit-recruit Mr. Pink --",
		"pick 4":                       "pick 4",
		"pick gl":                      "pick gl",
		"drop ":                        "drop Glitch ",
		"dismiss pur":                  "dismiss Mr. Purple ",
		"dismiss pi":                   `dismiss pi|Mr. Pink,Tony "Two Toes" Marsh-Pike`,
		"dismiss 1 TOE":                `dismiss 1 Tony "Two Toes" Marsh-Pike `,
		"pick mars":                    `pick Tony "Two Toes" Marsh-Pike `,
		"pick gree":                    "pick gree",
		"plan --with gree":             "plan --with Mr. Greedy ",
		"remove-member zo":             "remove-member Émile Zola ",
		"team use shi":                 "team use Night Shift ",
		"player ":                      "player |list,rename,delete,Mary Ann,You",
		"rolodex --sort s":             "rolodex --sort s|specialty,skill",
		"team --sort c":                "team --sort courage ",
		"help ru":                      "help rules ",
		`team import My\ Lists/c`:      "team import My Lists/Crew one.csv ",
		"spree r":                      "spree r|rob,review,retry",
		"spree plan ":                  "spree plan |2,3,4,5,6,7,clear",
		"spree plan 5 ":                "spree plan 5 |a,b,wait",
		"spree plan 5b 2 wi":           "spree plan 5b 2 Wiretap ",
		"spree new x+he":               "spree new x+heat ",
		"spree rob ":                   "spree rob |a,b",
		"spree try b 2 wi":             "spree try b 2 Wiretap ",
		"spree try b 2 z":              "spree try b 2 z",
		"scores --code 2027-01-02":     "scores --code 2027-01-02 ",
		"nonsense x":                   "nonsense x",
	} {
		completion := engine.CompleteLine(t.Context(), input)
		actual := strings.TrimSuffix(completion.Prefix+"|"+strings.Join(completion.Choices, ","), "|")
		if actual != expected {
			t.Errorf("%q completed to %q, expected %q", input, actual, expected)
		}
	}
}
