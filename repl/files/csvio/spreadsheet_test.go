package csvio

import (
	"strings"
	"testing"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/team"
)

func TestReadIgnoresUnusedColumns(t *testing.T) {
	for _, content := range []string{
		"Name,Skill,Courage,Power\nAda,50,0.5,25\n,,,0\nBo,40,1.2,48\n,,,0\n,,,#DIV/0!\n",
		"No.,Name,Skill,Courage,Paid\n1,Ada,50,0.5,TRUE\n2,Bo,40,1.2,FALSE\n" + strings.Repeat("3,,,,FALSE\n", 200),
		"Name,Skill,Courage,\nAda,50,0.5,25\nBo,40,1.2,48\n",
		"Name,Skill,Courage,,\nAda,50,0.5,1,2\nBo,40,1.2,,note\n,,,7,\n",
		",Name,,Skill,Courage\n1,Ada,9,50,0.5\n2,Bo,9,40,1.2\n",
		"Name;Skill;Courage;\nAda;50;0,5;75\nBo;40;1,2;5\n",
	} {
		assertEntries(t, memberLayout, content, []team.Member{ada, bo})
	}
	// Neither 2,60 nor 1,0 would be a different valid courage.
	assertEntries(t, memberLayout, "Name,Skill,Courage,\nCy,30,2,60\nDi,20,1,0\n",
		[]team.Member{{Name: "Cy", Skill: 30, Courage: 2000}, {Name: "Di", Skill: 20, Courage: 1000}})
}

func TestReadParsesStandaloneDashAsZero(t *testing.T) {
	assertEntries(t, operativeLayout, "Name,Specialty,Skill,Cut\nAda,Hacker, 75 , -   \nTotal,, 75 , -   \n",
		[]crew.Operative{{Name: "Ada", Specialty: crew.SpecialtyHacker, Skill: 75}},
		`skipped 1 line of totals: "Total,, 75 , -"`)
	assertEntries(t, memberLayout, memberHeader+"Cy,5, – \n", []team.Member{{Name: "Cy", Skill: 5}})
}

func TestReadRejectsAmbiguousSpreadsheetRows(t *testing.T) {
	for content, expected := range map[string]string{
		"Name,Skill,Courage,\nAda,50,0,75\n":                            `line 2: "0,75" could be two cells`,
		"Name,Courage,Skill,\nAda,0,75,50\n":                            `line 2: "0,75" could be two cells`,
		"Name,Skill,Courage,Power\n,50,1,50\n":                          "line 2: name is missing",
		"No.,Name,Skill,Courage\n1;Ada;50;1\n":                          "is one cell",
		memberHeader + "Ada, - ,1\n":                                    `skill must be a whole number from 1`,
		memberHeader + "\n\nAda,1,\"" + strings.Repeat("a\n", 1<<20):    "line 4: a cell starts with a quote",
		memberHeader + "\n\n\"" + strings.Repeat("a\n", 1<<20):          "line 4: a cell starts with a quote",
		memberHeader + "\"" + strings.Repeat("a", 2*maxRowBytes):        "line 2: the line is over the limit",
		memberHeader + "Ada,1,1\n" + strings.Repeat("a", 2*maxRowBytes): "line 3: the line is over the limit",
	} {
		_, err := readEntries(memberLayout, content)
		if !domain.IsValidationError(err) || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.60q: error is %v, expected %s", content, err, expected)
		}
	}
}
