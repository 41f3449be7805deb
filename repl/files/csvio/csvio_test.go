package csvio

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/team"
	"heist/domain/text"
	"heist/repl/files"
)

func newField[T, V any](getField func(*T) *V, parse func(string) (V, error), isNumeric bool,
	spellings ...string) Field[T] {
	return Field[T]{Spellings: spellings, IsNumeric: isNumeric, Set: func(record *T, cell string) (err error) {
		*getField(record), err = parse(cell)
		return err
	}}
}

func parseName(cell string) (domain.Name, error) { return domain.ParseName(UnescapeFormula(cell)) }

var (
	memberLayout = Layout[team.Member]{
		newField(func(m *team.Member) *domain.Name { return &m.Name }, parseName, false, "name"),
		newField(func(m *team.Member) *team.Skill { return &m.Skill }, team.ParseSkill, true, "skill", "skilllevel"),
		newField(func(m *team.Member) *team.Courage { return &m.Courage }, team.ParseCourage, true, "courage",
			"couragefactor"),
	}
	operativeLayout = Layout[crew.Operative]{
		newField(func(o *crew.Operative) *domain.Name { return &o.Name }, parseName, false, "name"),
		newField(func(o *crew.Operative) *crew.Specialty { return &o.Specialty }, crew.ParseSpecialty, false,
			"specialty", "speciality", "class"),
		newField(func(o *crew.Operative) *crew.Skill { return &o.Skill }, crew.ParseSkill, true, "skill", "skilllevel"),
		newField(func(o *crew.Operative) *crew.Cut { return &o.Cut }, crew.ParseCut, true, "cut", "percentagecut"),
	}
)

type readResult[T any] struct {
	Entries []T
	Lines   []int
	Notes   []string
}

// readContent runs layout.Read on a temporary file that contains raw.
func readContent[T any](layout Layout[T], raw string) (result readResult[T], err error) {
	file, err := os.CreateTemp("", "csvio")
	if err != nil {
		return result, err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(raw)
	if err := errors.Join(err, file.Close()); err != nil {
		return result, err
	}
	source, err := files.OpenText(context.Background(), file.Name(), files.Encoding{})
	if err != nil {
		return result, err
	}
	defer source.Close()
	result.Notes, err = layout.Read(context.Background(), source, func(_, _ int64) {}, func(entry T, line int) bool {
		result.Entries, result.Lines = append(result.Entries, entry), append(result.Lines, line)
		return true
	})
	return result, err
}

func readEntries[T any](layout Layout[T], raw string) ([]T, error) {
	result, err := readContent(layout, raw)
	return result.Entries, err
}

func encodeUTF16(byteOrder unicode.Endianness, bomPolicy unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(byteOrder, bomPolicy).NewEncoder().String(text)
	return encoded
}

const cleanCSV = "name,specialty,skill,cut\n\"O'Brien, Zoë\",lock-specialist,70,25\n李雷,hacker,5,0\n"

func TestReadAcceptsSpreadsheetDialects(t *testing.T) {
	expected := []crew.Operative{
		{Name: "O'Brien, Zoë", Specialty: crew.SpecialtyLockSpecialist, Skill: 70, Cut: 25},
		{Name: "李雷", Specialty: crew.SpecialtyHacker, Skill: 5},
	}
	tabSeparatedContent := "Name\tSpecialty\tSkill\tCut\r\nO'Brien, Zoë\tLock Specialist\t70\t25%\r\n" +
		"李雷\tHacker\t5\t0%\r\n"
	for name, raw := range map[string]string{
		"clean":           cleanCSV,
		"CSV UTF-8":       "\ufeff" + strings.ReplaceAll(cleanCSV, "\n", "\r\n"),
		"Unicode Text":    encodeUTF16(unicode.LittleEndian, unicode.UseBOM, tabSeparatedContent),
		"big-endian":      encodeUTF16(unicode.BigEndian, unicode.UseBOM, cleanCSV),
		"CR":              strings.ReplaceAll(cleanCSV, "\n", "\r"),
		"no last newline": strings.TrimSuffix(cleanCSV, "\n"),
		"title":           "My \"crew; by name\n,,,\n\n" + cleanCSV + ",,,\n , ,,\n",
		"two files":       cleanCSV + "\ufeffname,specialty,skill,cut\n",
		"semicolons":      "sep=;\nname;specialty;skill;cut\nO'Brien, Zoë;lock;70,0;25,00 %\n李雷;hacker;5;0\n",
		"other headers": "Notes,PercentageCut,\"Skill\nLevel\",SPECIALITY,Name (in full)\n\"a\n" +
			"b\",25,70,LockSpecialist,\"O'Brien, Zoë\"\n,0,5,hacker,李雷\n",
		"spaces":         "name, specialty , skill, cut (%)\n \"O'Brien, Zoë\", lock , 70, 25\n李雷 , hacker, 5, 0,\n",
		"empty tab cell": "\tname\tspecialty\tskill\tcut\n\tO'Brien, Zoë\tlock\t70\t25\n2\t李雷\thacker\t5\t0\n",
	} {
		if actual, err := readEntries(operativeLayout, raw); !slices.Equal(actual, expected) || err != nil {
			t.Errorf("%s: actual %v, %v; expected %v", name, actual, err, expected)
		}
	}
}

func TestReadAcceptsDecimalCommasAndBareQuotes(t *testing.T) {
	expected := []team.Member{{Name: `Tony "T" Smith`, Skill: 1200, Courage: 1500}}
	for _, raw := range []string{
		"Name;Skill Level;Courage Factor\nTony \"T\" Smith;1200;1,5\n",
		"name,skill,courage\n\"Tony \"\"T\"\" Smith\",\"1,200\",\"1,5\"\n",
	} {
		if actual, err := readEntries(memberLayout, raw); !slices.Equal(actual, expected) || err != nil {
			t.Errorf("%q: actual %v, %v; expected %v", raw, actual, err, expected)
		}
	}
}

func TestAmbiguousFileErrorNamesCause(t *testing.T) {
	const header = "name,specialty,skill,cut\n"
	for raw, expected := range map[string]string{
		header + "Zo\xeb,hacker,5,5\n":                                 "line 2 is not UTF-8",
		encodeUTF16(unicode.LittleEndian, unicode.IgnoreBOM, cleanCSV): "CSV UTF-8",
		"PK\x03\x04\x14\x00":                                           ".xlsx",
		"":                                                             "no header row",
		"Ada,hacker,5,5\n":                                             "no header row",
		"Crew\nname,specialty,skill\n":                                 "line 2: the header has no cut column",
		"name,specialty,skill,cut,Cut\n":                               "two columns",
		header + "Ada,hacker,5,0.25\n":                                 `line 2: cut "0.25" is ambiguous: for 25%`,
		"Crew\n\n" + header + "\nAda,hacker,,5\n":                      "line 5: skill is missing",
		header + "Smith, Ada,hacker,5,5\n":                             "line 2: the row has more cells",
		"name,specialty,skill,cut,notes\nAda,hacker,5,5,\"6 ft\nBo,muscle,5,5,\n": "line 2: a cell starts with a quote",
		header + "\x1b[2J,hacker,5,5\n":                                           `name "\x1b[2J" has a control`,
		header + strings.Repeat("a,b,c,d\n", 9):                                   "more than 10 problems",
		header + strings.Repeat("a\n", domain.MaxRecords+1):                       "limit of 1,000,000 records",
	} {
		_, err := readEntries(operativeLayout, raw)
		if err == nil || !strings.Contains(err.Error(), expected) || !domain.IsValidationError(err) {
			t.Errorf("%.60q: actual %v, expected %s", raw, err, expected)
		}
	}
	for raw, expected := range map[string]string{
		"name,skill,courage\nAda,50,1,5\n":                                 `"1,5" could be two cells`,
		"name,skill,courage,,\nAda,1,000,1\n":                              `"1,000" could be two cells`,
		"name,skill,courage,notes\nAda,1,1," + strings.Repeat("x", 70_000): "64 KiB",
		"name;skill;courage\nAda;50,000;1\n":                               "ambiguous",
		"name;skill;courage\nAda;1.000;1\n":                                "ambiguous",
	} {
		if _, err := readEntries(memberLayout, raw); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: actual %v, expected %s", raw, err, expected)
		}
	}
}

func assertRoundTrip(t rapid.TB, expected []team.Member) {
	for _, isForExcel := range []bool{false, true} {
		var file strings.Builder
		writer := NewWriter(&file, isForExcel)
		err := writer.Write(strings.Split(memberLayout.formatHeader(), ","))
		for _, m := range expected {
			err = errors.Join(err,
				writer.Write([]string{EscapeFormula(string(m.Name)), fmt.Sprint(m.Skill), m.Courage.String()}))
		}
		if err := errors.Join(err, writer.Flush()); err != nil {
			t.Fatal(err)
		}
		if actual, err := readEntries(memberLayout, file.String()); !slices.Equal(actual, expected) || err != nil {
			t.Fatalf("%q was parsed as %v, %v; expected %v", &file, actual, err, expected)
		}
	}
}

func TestSpecialNamesRoundTrip(t *testing.T) {
	fragmentGenerator := rapid.SampledFrom([]string{"'", `"`, "=", "-", "@", ",", ";", " ", "#", "1", "e", "Total",
		"T", ":",
		"＝", "|", "```", "name", "é", "李", "🎈", `\.`})
	rapid.Check(t, func(t *rapid.T) {
		var members []team.Member
		for _, parts := range rapid.SliceOf(rapid.SliceOfN(fragmentGenerator, 1, 5)).Draw(t, "names") {
			if name, err := domain.ParseName(strings.Join(parts, "")); err == nil {
				members = append(members, team.Member{Name: name, Skill: rapid.SampledFrom([]team.Skill{1, 2, 1e6}).
					Draw(t, "skill"), Courage: team.Courage(rapid.IntRange(0, 2000).Draw(t, "courage"))})
			}
		}
		assertRoundTrip(t, members)
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"name,skill,courage\n'=1,5,1\n", "T\nname;skill;courage\r\"a\"\"b\";1e3;1,5",
		"\xff\xfen\x00",
		"sep=|\nname|skill|courage\n|-|\n\"a\" b|1|1\nTotal|1|1.0000000000000002\n```\nx",
		"name,skill,courage,n\nA,1,1,\"\nB,1,1,\"\nname,courage,skill\nMean,1,1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		if members, err := readEntries(memberLayout, raw); err == nil {
			assertRoundTrip(t, members)
		} else if !text.IsPrintable(err.Error()) {
			t.Errorf("unprintable error %q", err)
		}
	})
}
