package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func renderText(width int, writeText func(*Writer)) string {
	return strings.Join((&Writer{Width: width}).RenderLines(writeText), "\n")
}

func renderTable(width int, columns []Column, rows ...[]string) string {
	return renderText(width, func(w *Writer) {
		table := NewTable(w, columns)
		for _, row := range rows {
			table.AddRow(row...)
		}
		table.Close()
	})
}

func assertText(t *testing.T, actual, expected string) {
	t.Helper()
	if actual != expected {
		t.Errorf("actual\n%.500s\nexpected\n%.500s", actual, expected)
	}
}

var nameAndCutColumns = []Column{{Title: "Name", Kind: WrappingColumn}, {Title: "Cut", Kind: NumberColumn}}

func TestTableAlignsWideCombinedAndStyledText(t *testing.T) {
	const styledName = "\x1b[31mBo\x1b[0m"
	rows := [][]string{{"李雷x", "5%"}, {"Zoe\u0308", "5%"}, {"👩‍👩‍👧", "5%"}, {styledName, "5%"}}
	expected := "Name   Cut\n" + "李雷x   5%\n" + "Zoe\u0308     5%\n" + "👩‍👩‍👧      5%\n" + styledName + "      5%"
	assertText(t, renderTable(0, nameAndCutColumns, rows...), expected)
}

func TestLongTableInPipeAlignsWithLastRow(t *testing.T) {
	rows := append(slices.Repeat([][]string{{"Bo", "5%"}}, 3*batchRowCount), []string{"Mary Ann", "5%"})
	expected := "Name      Cut\n" + strings.Repeat("Bo         5%\n", 3*batchRowCount) + "Mary Ann   5%"
	assertText(t, renderTable(0, nameAndCutColumns, rows...), expected)
}

func TestNarrowTableShrinksThenOmitsThenMovesColumns(t *testing.T) {
	t.Setenv("TERM", "xterm")
	columns := []Column{
		{Title: "N", Kind: NumberColumn}, {Title: "Name", Kind: WrappingColumn}, {Title: "When", IsOptional: true},
		{Title: "Kind"}, {Kind: BarColumn},
	}
	row := []string{"1", "Mary Ann Smith-Jones", "today", "Lock Specialist", FormatBar(1, 1, 12)}
	for width, expected := range map[int]string{
		55: "N  Name                  When   Kind\n1  Mary Ann Smith-Jones  today  Lock Specialist  ██████",
		47: "N  Name          When   Kind\n1  Mary Ann      today  Lock Specialist  ██████\n   Smith-Jones",
		40: "N  Name          Kind\n1  Mary Ann      Lock Specialist  ██████\n   Smith-Jones",
		31: "N  Name\n1  Mary Ann Smith-Jones  ██████\n  Kind: Lock Specialist",
	} {
		assertText(t, renderTable(width, columns, row), expected)
	}
}

func TestOptionalColumnsWithEqualTitlesAreOmittedTogether(t *testing.T) {
	odds := Column{Title: "Odds", IsOptional: true}
	columns, row := []Column{{Title: "Played"}, odds, {Title: "Best"}, odds}, []string{"A 1", "5%", "B 2", "9%"}
	assertText(t, renderTable(24, columns, row), "Played  Odds  Best  Odds\nA 1     5%    B 2   9%")
	assertText(t, renderTable(23, columns, row), "Played  Best\nA 1     B 2")
}

func TestTableFitsWidthWithoutSplittingShortWords(t *testing.T) {
	kinds := rapid.SampledFrom([]ColumnKind{TextColumn, NumberColumn, WrappingColumn})
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(20, 80).Draw(t, "width")
		var columns []Column
		var row []string
		for i := range rapid.IntRange(1, 6).Draw(t, "columnCount") {
			column := Column{Title: fmt.Sprint("T", i), Kind: kinds.Draw(t, "kind")}
			pattern := `[a-z]{1,18}`
			if column.Kind == WrappingColumn {
				pattern += `( [a-z李]{1,9}){0,6}`
			}
			columns, row = append(columns, column), append(row, rapid.StringMatching(pattern).Draw(t, "cell"))
		}
		actual := renderTable(width, columns, row)
		for line := range strings.SplitSeq(actual, "\n") {
			if MeasureWidth(line) > width {
				t.Fatalf("line width is %d, expected at most %d:\n%s", MeasureWidth(line), width, actual)
			}
		}
		for word := range strings.FieldsSeq(strings.Join(row, " ")) {
			if MeasureWidth(word) < width-len("  ;") && !strings.Contains(actual, word) {
				t.Fatalf("word %q is split, expected it on one line:\n%s", word, actual)
			}
		}
	})
}

func TestWrapTextKeepsCharacterWiderThanLine(t *testing.T) {
	assertText(t, strings.Join(WrapText("李雷", 1), "\n"), "李\n雷")
}

func TestMarkdownWrapsParagraphsAndLists(t *testing.T) {
	const source = "# Title\n\nSee **the**\n[rules](rules.md) for more.\n\n- one two three four five\n- six\n\n" +
		"| A | B |\n|---|---|\n| c | d |\n"
	const expected = "Title\n\nSee the rules for\nmore.\n\n- one two three four\n  five\n- six\n\nA  B\nc  d"
	assertText(t, renderText(20, func(w *Writer) { w.WriteMarkdown(source) }), expected)
}

func TestChartsAreEmptyOnDumbTerminal(t *testing.T) {
	for terminalType, expected := range map[string]string{"xterm": "|█|███|██▊|▁▅█|▅▅", "dumb": "|||||"} {
		t.Setenv("TERM", terminalType)
		charts := []string{
			FormatBar(0, 100, 5), FormatBar(1, 100, 5), FormatBar(55, 100, 5), FormatFractionalBar(55, 100, 5),
			FormatSparkline([]float64{10, 15, 20}), FormatSparkline([]float64{7, 7}),
		}
		assertText(t, strings.Join(charts, "|"), expected)
	}
}
