package repl

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heist/repl/output/render"
)

func TestPreviewValuesMatchCommandOutput(t *testing.T) {
	t.Parallel()
	const setupScript = "add-member Ada 60 1.5\nadd-member Bo 41 0.5\nrecon --seed 4\npick Glitch Knuckles\n"
	engine := newPreviewShell(t, setupScript)
	for _, line := range []string{
		"pick 6", "pick hairpin, modem", "pick 3 5 --json", "drop knuckles", "crew", "crew 1 3 Hairpin --explain",
		"simulate", "simulate 30 --difficulty 110 --courage",
	} {
		rows := engine.PreviewLine(t.Context(), line, 100)
		commandOutput := runScript(t, t.TempDir(), setupScript+strings.TrimSuffix(line, " --json"))
		if summary := rows[len(rows)-1]; !strings.Contains(summary, "dds: ") ||
			!strings.Contains(commandOutput, summary+"\n") {
			t.Errorf("%s: the preview ends with %q, expected the odds line of the output\n%s",
				line, summary, commandOutput)
		}
	}
	const oddsLine = "odds --difficulty 95..105 --courage"
	table := strings.Join(strings.Fields(runScript(t, t.TempDir(), setupScript+oddsLine)), " ")
	rows := engine.PreviewLine(t.Context(), oddsLine, 100)
	for i, expected := range []string{
		"Team \"default\" has skill 110 with courage.", "95 100%", "100 100%", "105 76.2%",
	} {
		actual := strings.NewReplacer("Difficulty ", "", ": odds", "").Replace(rows[i])
		if actual != expected || !strings.Contains(table, expected) {
			t.Errorf("preview row %d is %q, expected %q, which is also expected in %q", i, actual, expected, table)
		}
	}
}

func TestCrewPreviewReportsValidationErrors(t *testing.T) {
	t.Parallel()
	engine := newPreviewShell(t, "recon --seed 4\npick 1 3 5")
	for line, expected := range map[string]string{
		"pick 1 ":      "Glitch is already picked",
		"pick 2 4 ":    "Knuckles asks for a cut of 13%, but only 11% of the 100% is left",
		"drop 2 ":      "Modem is not in the crew",
		"crew Nemo ":   `"Nemo"`,
		"simulate 0 ":  "trials must be",
		"simulate 1 2": `unexpected "2"`,
	} {
		if actual := engine.PreviewLine(t.Context(), line, 200); !strings.Contains(actual[0], expected) {
			t.Errorf("the preview of %q is %q, expected %q", line, actual, expected)
		}
	}
	const expected = "no job is open; `recon` opens one"
	if actual := newPreviewShell(t, "team").PreviewLine(t.Context(), "pick 1", 80); actual[0] != expected {
		t.Errorf("the preview without a job is %q, expected %q", actual, expected)
	}
}

func TestPreviewSuggestsNamesOnlyInSmallRolodex(t *testing.T) {
	t.Parallel()
	const reason, suggestion = `rolodex "default" has no operative named "Anvl"`, `; did you mean "Anvil"?`
	for recruitCount, expected := range map[int]string{0: reason + suggestion, 200: reason} {
		script := "recon\n"
		for i := range recruitCount {
			script += fmt.Sprintf("recruit R%d hacker 1 1\n", i)
		}
		if actual := newPreviewShell(t, script).PreviewLine(t.Context(), "pick Anvl", 200); actual[0] != expected {
			t.Errorf("with %d recruits the preview is %q, expected %q", recruitCount, actual, expected)
		}
	}
}

func TestCrewPreviewDependsOnlyOnReconReport(t *testing.T) {
	t.Parallel()
	weakBankShell := newPreviewShell(t, "recon --alarm 2 --vault 1 --guards 3 --cash 50000\npick 1")
	strongBankShell := newPreviewShell(t, "recon --alarm 99 --vault 98 --guards 100 --cash 1000000\npick 1")
	for _, line := range []string{"pick ", "pick 3 6", "drop 1", "crew 2 4 5"} {
		expected := weakBankShell.PreviewLine(t.Context(), line, 80)
		actual := strongBankShell.PreviewLine(t.Context(), line, 80)
		if len(actual) != 4 || !slices.Equal(actual, expected) {
			t.Errorf("the previews of %q are %q and %q, expected the same four rows", line, expected, actual)
		}
	}
}

func TestCrewPreviewShowsSummaryAtEveryWidth(t *testing.T) {
	t.Parallel()
	engine := newPreviewShell(t, "recon --seed 4")
	for width := 20; width <= 130; width++ {
		rows := engine.PreviewLine(t.Context(), "pick 1 3 6", width)
		isTooWide := func(row string) bool { return render.MeasureWidth(row) > width }
		if text := fmt.Sprint(rows); slices.ContainsFunc(rows, isTooWide) || !strings.Contains(text, "$108,207.65") {
			t.Errorf("the preview at width %d is %q, expected rows within that width that contain $108,207.65",
				width, rows)
		}
	}
}
