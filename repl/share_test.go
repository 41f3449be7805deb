package repl

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	releasedShareLine = "spree/Ada/friday-club/mph2w0ssxzqcs8pbxw2w3/ranked/hj3nx5h"
	enteredMessage    = `Entered spree friday-club by "Ada" (run 1, ranked).`
)

// listPastedShares returns messages that contain releasedShareLine, by format name. Line feeds separate their rows.
func listPastedShares() map[string]string {
	const heading = "Heist spree friday-club\nGrade 19.59, Usual Suspect\n🟥🟥🟥🟩🟥🟥🟥\n"
	wrappedLine := releasedShareLine[:30] + "\n" + releasedShareLine[30:]
	quoteRows := func(message string) string { return "> " + strings.ReplaceAll(message, "\n", "\n> ") }
	return map[string]string{
		"text":         heading + releasedShareLine,
		"wrapped line": wrappedLine,
		"quoted line":  quoteRows(wrappedLine),
		"quoted mail":  "Hi Bo,\n\nit's Ada -- beat this; #1!\n" + quoteRows("\n"+heading+wrappedLine),
	}
}

func TestScriptEntersShareSpanningRows(t *testing.T) {
	t.Parallel()
	for name, message := range listPastedShares() {
		for _, separator := range []string{" ", "\n"} {
			actual := runScript(t, t.TempDir(), "spree enter"+separator+message+"\nplayer list")
			if !strings.Contains(actual, enteredMessage) || !strings.Contains(actual, "Runs") {
				t.Errorf("%s after %q: the output is\n%s\nexpected %q and the player list",
					name, separator, actual, enteredMessage)
			}
		}
	}
}

func TestScriptEntersLineWrappedAtEveryColumn(t *testing.T) {
	t.Parallel()
	var script strings.Builder
	for column := range len(releasedShareLine) {
		fmt.Fprintf(&script, "spree enter > %s\r\n> %s --json\r\n", releasedShareLine[:column],
			releasedShareLine[column:])
	}
	actual := runScript(t, t.TempDir(), script.String())
	if gradeCount := strings.Count(actual, `"grade":19.59`); gradeCount != len(releasedShareLine) {
		t.Errorf("%d lines were recognized, expected %d, in\n%s", gradeCount, len(releasedShareLine), actual)
	}
}

// runJSONCommand runs command with --json in directory, and returns the decoded output.
func runJSONCommand[T any](t *testing.T, directory, command string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(runScript(t, directory, command+" --json")), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestVariantShareTextEntersWithSameGrade(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	runScript(t, directory, "player Spree\nspree new spree+heat\nspree rob b 3 6 9\nspree end --yes")
	share := runJSONCommand[struct{ Text, Line string }](t, directory, "spree share")
	if actual := runScript(t, directory, "spree share"); actual != share.Text+"\n" ||
		!strings.HasSuffix(share.Text, "\n"+share.Line) {
		t.Fatalf("the output is %q, expected the Text of %+v, ending with its Line", actual, share)
	}
	type spreeResult struct {
		Player, Code, Title string
		Grade               float64
	}
	expected := runJSONCommand[spreeResult](t, directory, "spree review")
	if actual := runJSONCommand[spreeResult](t, t.TempDir(), "spree enter "+share.Text); actual != expected {
		t.Errorf("the entered spree is %+v, expected %+v", actual, expected)
	}
}

// The statistics combine totals that the migration computes for format 2 sprees with totals recorded for new sprees.
func TestSpreeStatisticsMatchReviews(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	fixture, err := os.ReadFile("testdata/formats/2.db")
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(directory, "heist.db"), string(fixture))
	runScript(t, directory, "player Zoë\nplayer rename Zed\nspree end --yes\n"+
		"spree new friday\nspree end --yes\nspree new two+no-bail\nspree end --yes")

	type titleCount struct {
		Title  string
		Sprees int
	}
	var expectedGrades []float64
	expectedBestNightCount, expectedTitles := 0, map[string]int{}
	history := runJSONCommand[struct {
		Runs []struct {
			Run    int
			Player string
			Ranked bool
		}
	}](t, directory, "history --game spree")
	for _, run := range slices.Backward(history.Runs) {
		if !run.Ranked || run.Player != "Zed" {
			continue
		}
		review := runJSONCommand[struct {
			Grade  float64
			Title  string
			Nights []struct{ Quality string }
		}](t, directory, fmt.Sprint("spree review ", run.Run))
		expectedGrades = append(expectedGrades, review.Grade)
		expectedTitles[review.Title]++
		for _, night := range review.Nights {
			if night.Quality == "best" {
				expectedBestNightCount++
			}
		}
	}
	actual := runJSONCommand[struct {
		Spree struct {
			RecentGrades   []float64 `json:"recent_grades"`
			BestNightCount int       `json:"best_nights"`
			Nights         int
			Titles         []titleCount
			Variants       []struct{ Grade float64 }
		}
	}](t, directory, "stats").Spree
	if !reflect.DeepEqual(actual.RecentGrades, expectedGrades) || actual.Nights != 28 ||
		actual.BestNightCount != expectedBestNightCount || actual.Variants[0].Grade != expectedGrades[3] {
		t.Errorf("the statistics are %+v, expected grades %v and %d best nights of 28",
			actual, expectedGrades, expectedBestNightCount)
	}
	for _, row := range actual.Titles {
		if row.Sprees != expectedTitles[row.Title] {
			t.Errorf("title %s has %d sprees, expected %d", row.Title, row.Sprees, expectedTitles[row.Title])
		}
	}
}
