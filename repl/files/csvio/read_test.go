package csvio

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heist/domain"
	"heist/domain/team"
)

const (
	memberHeader = "name,skill,courage\n"
	twoMemberCSV = memberHeader + "Ada,50,0.5\nBo,40,1.2\n"
)

var (
	ada = team.Member{Name: "Ada", Skill: 50, Courage: 500}
	bo  = team.Member{Name: "Bo", Skill: 40, Courage: 1200}
)

func assertEntries[T comparable](t *testing.T, layout Layout[T], content string, expected []T,
	expectedNotes ...string) {
	t.Helper()
	actual, err := readContent(layout, content)
	if !slices.Equal(actual.Entries, expected) || !slices.Equal(actual.Notes, expectedNotes) || err != nil {
		t.Errorf("%q: actual %v, %q, %v; expected %v, %q", content, actual.Entries, actual.Notes, err, expected,
			expectedNotes)
	}
}

func TestReadNormalizesMarkupAndNumbers(t *testing.T) {
	for _, content := range []string{
		"sep=|\nname|skill|courage\nAda|50|0.5\nBo|40|1.2\n",
		"\"sep=^\"\nname^skill^courage\nAda^50^0.5\nBo^40^1.2\n",
		"| Name | **Skill** | Courage |\n|:--|---:|---:|\n| Ada | 50 | 0.5 |\n| Bo | 40 | 1.2 |\n",
		"|name|skill|courage|\n|-|-|-|\n| **Ada** | `50` | 0.5 |\n| *Bo* | **40** | 1.2 |\n",
		"Name | Skill | Courage\n--- | --- | ---\nAda | 50 | 0.5\nBo | 40 | 1.2",
		"```csv\n" + twoMemberCSV + "```\n",
		"\"name\" , skill , courage\n\"Ada\" , \"50\" , 0.5\n\"Bo\",40,\"1.2\" \n",
		memberHeader + "Ada,49.99999999999999,0.5\nBo,40.000000000000007,1.2000000000000002\n",
		"name;skill;courage\nAda;50;0,500\nBo;40;1,1999999999999997\n",
		"name;skill;courage\nAda;50;0,5\nBo;40;1,200\n",
		memberHeader + "Ada,50,0.5\n\nCourage,Name,Skill\n1.2,Bo,40\n",
		"name,skill,courage,notes\nAda,50,0.5,\"tall,\nquiet, quick, kind\nand new\"\nBo,40,1.2,\"\"\"\"\n",
		"notes,name,skill,courage\n\"tall\nand new\",Ada,50,0.5\n,Bo,40,1.2\n",
	} {
		assertEntries(t, memberLayout, content, []team.Member{ada, bo})
	}
	assertEntries(t, memberLayout, memberHeader+"Cy,5,5.55111512312578E-17\n", []team.Member{{Name: "Cy", Skill: 5}})
}

func TestReadSkipsTextAroundTables(t *testing.T) {
	expected := []team.Member{ada, bo}
	assertEntries(t, memberLayout, "Name Skill Courage\n"+memberHeader+
		"Ada,50,0.5\nSum,50,0.5\n\nTable 2, the rest\n"+memberHeader+"Bo,40,1.2\n", expected,
		`skipped 1 line above the header: "Name Skill Courage"`,
		`skipped 1 line outside the table: "Table 2, the rest"`, `skipped 1 line of totals: "Sum,50,0.5"`)
	assertEntries(t, memberLayout, "```\n"+twoMemberCSV+"```\nEnjoy, and good luck\n", expected,
		`skipped 1 line outside the table: "Enjoy, and good luck"`)
	assertEntries(t, memberLayout, "|name|skill|courage|\n|-|-|-|\n|Ada|50|0.5|\n|Bo|40|1.2|\n\nThat is all.\n",
		expected, `skipped 1 line outside the table: "That is all."`)
}

func TestReadAcceptsUnescapedQuotes(t *testing.T) {
	for cell, name := range map[string]domain.Name{
		`"Fingers" Malone`: `"Fingers" Malone`, `"Fingers" Malone "Jr"`: `"Fingers" Malone "Jr"`,
		`"Stone, Ada" `:    "Stone, Ada",
		`"Tony "T" Marsh"`: `Tony "T" Marsh`, `"Tony "T""`: `Tony "T"`, `"Tony \"T\", Jr"`: `Tony "T", Jr`,
		`6'2" Bob`: `6'2" Bob`,
	} {
		assertEntries(t, memberLayout, memberHeader+cell+",7,1\n\"Bo\",40,1.2\n",
			[]team.Member{{Name: name, Skill: 7, Courage: 1000}, bo})
	}
}

func TestReadSkipsMatchingTotalRows(t *testing.T) {
	for _, totalRow := range []string{"Total,90,1.7", "TOTAL:,90,", "Sum (2 members),90,0.85", "Total,90", "Total,,1.7",
		"Average,45,0.9", "Mean,45.0,7",
		"Grand Totals,90,1.7", "Sum of skill,90,1.7", "Sub-total,90,1.7", "Total Result,90,1.7", "Overall,90,1.7",
		"Overall average,45,0.85"} {
		assertEntries(t, memberLayout, twoMemberCSV+totalRow+"\n,,\n", []team.Member{ada, bo},
			`skipped 1 line of totals: "`+totalRow+`"`)
	}
	assertEntries(t, memberLayout, twoMemberCSV+"Total,90,1.7\nAverage,45,0.85\n", []team.Member{ada, bo},
		`skipped 2 lines of totals: ... "Average,45,0.85"`)
	assertEntries(t, memberLayout, twoMemberCSV+"Total,90,1.7\nCount,2,2\nMax,50,1.2\nMin,40,0.5\n",
		[]team.Member{ada, bo}, `skipped 4 lines of totals: ... "Min,40,0.5"`)
	for content, expectedCount := range map[string]int{
		"name,specialty,skill,cut\nAda,hacker,60,70%\nBo,muscle,90,40%\nTotal,,150,110%\n":        2,
		"no.;name;specialty;skill;cut\n1;Ada;hacker;60;5\n2;Bo;muscle;91;6\nAverage;;;75,5;5,5\n": 2,
		"name,specialty,skill,cut\nAda,hacker,60,10\nBo,muscle,30,10\nTotal,muscle,90,20\n":       3,
	} {
		if actual, err := readEntries(operativeLayout, content); len(actual) != expectedCount || err != nil {
			t.Errorf("%q: actual %v, %v; expected %d entries", content, actual, err, expectedCount)
		}
	}
	if actual, err := readEntries(memberLayout,
		memberHeader+"Ada,\"900,000\",2\nBo,\"200,500\",2\nTotal,\"1,100,500\",\n"); len(actual) != 2 || err != nil {
		t.Errorf("thousands separators: actual %v, %v; expected 2 entries", actual, err)
	}
}

func TestReadKeepsEntryNamedTotal(t *testing.T) {
	memberNamedTotal := team.Member{Name: "Total", Skill: 90, Courage: 1700}
	assertEntries(t, memberLayout, twoMemberCSV+"Total,91,1.7\n",
		[]team.Member{ada, bo, {Name: "Total", Skill: 91, Courage: 1700}})
	assertEntries(t, memberLayout, twoMemberCSV+"Total,90,1.7\nAda,50,0.5\n",
		[]team.Member{ada, bo, memberNamedTotal, ada})
	assertEntries(t, memberLayout, memberHeader+"Total,90,1.7\n", []team.Member{memberNamedTotal})
	assertEntries(t, memberLayout, memberHeader+"Ada,50,0.5\nTotal,50,2\n",
		[]team.Member{ada, {Name: "Total", Skill: 50, Courage: 2000}})
	for _, labelNamedMember := range []team.Member{
		{Name: "Mean Joe", Skill: 45, Courage: 850}, {Name: "Max", Skill: 50, Courage: 1200},
	} {
		assertEntries(t, memberLayout,
			fmt.Sprintf("%s%s,%d,%s\n", twoMemberCSV, labelNamedMember.Name, labelNamedMember.Skill,
				labelNamedMember.Courage), []team.Member{ada, bo, labelNamedMember})
	}
	assertRoundTrip(t, []team.Member{ada, bo, memberNamedTotal})
}

func TestReadErrorDescribesInvalidContent(t *testing.T) {
	const headerWithNotes = "name,skill,courage,notes\n"
	for content, expected := range map[string]string{
		headerWithNotes + "Bo,40,1,\"\nCy,30,1,\"\nDi,20,1,old\n":        "line 2: a quoted cell takes in line 3",
		headerWithNotes + "Bo,40,1,\"\nCy,,1,\"\n":                       "line 2: a quoted cell takes in line 3",
		headerWithNotes + "Bo,40,1,\"tall\nCy,30,1,\nDi,20,1,5 ft 2\"\n": "line 2: a quoted cell takes in line 3",
		"name,notes,skill,courage\nBo,\",40,1\nCy,\",30,1\n":             "line 2: a quoted cell takes in line 3",
		headerWithNotes + "Ada,50,1,\"a\nBo,40,1\"\nCy,3,1,z\n":          "line 2: a quoted cell takes in line 3",
		twoMemberCSV + "Max,,1\n":                                        "line 4: skill is missing",
		headerWithNotes + "Bo,40,1,new\nCy,30,1,\"":                      "line 3: a cell starts with a quote",
		twoMemberCSV +
			"Total,91,\n": `line 4: "Total,91," is neither a total that agrees`,
		memberHeader + ",points,-\n":              "a row of units",
		twoMemberCSV + "Cy\n":                     `line 4: "Cy" is one cell`,
		twoMemberCSV + "Cy,5,\n" + memberHeader:   "line 4: courage is missing",
		twoMemberCSV + "Cy,5,0.333333333333333\n": `at most 3 decimals, not "0.333333333333333"`,
		twoMemberCSV + "\nCrew\nname,specialty,skill,cut\n" +
			"Cy,hacker,5,5": "line 6: another table starts here, with no courage column",
		"|name|skill|courage|\n|-|-|-|\n|Ada|||\n":                    "2 problems",
		"Team \"a\" has 1 member.\nName  Skill  Courage\nAda  5  1.0": "lined up with spaces",
		`{"name":"a","members":[{"name":"李","skill":5,"courage":1}]}`: "this is JSON",
		"[\n {\n  \"name\": \"Ada\"\n }\n]\n":                         "this is JSON",
		"<html>\n<TABLE><tr><td>name":                                 "HTML",
	} {
		_, err := readEntries(memberLayout, content)
		if !domain.IsValidationError(err) || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: actual %v, expected %s", content, err, expected)
		}
	}
}

func TestLineNumbersIncludeSkippedLines(t *testing.T) {
	actual, err := readContent(memberLayout,
		"Crew\n\nname,\"skill\nlevel\",courage\n\n\"A\" B,1,1\nTotal,5,1\nBo,1,1\n")
	if !slices.Equal(actual.Lines, []int{6, 7, 8}) || err != nil {
		t.Errorf("line numbers are %v, %v; expected [6 7 8]", actual.Lines, err)
	}
}
