package roster

import (
	"path/filepath"
	"strings"
	"testing"

	"heist/db"
	"heist/domain"
	"heist/domain/team"
	"heist/repl/shell/lexer"
)

func TestResolveEntriesSplitsTokensIntoEntries(t *testing.T) {
	names := []domain.Name{"Ada", "Bo", "Ada Bo", "Bo Cy", "Smith, John", "Mr. Pink", `Tony "Two Toes" Marsh`,
		`"Fingers" Malone`, "1", "2"}
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "heist.db")
	store := db.New(db.Config{ResolvePath: func() (string, error) { return path, nil }})
	t.Cleanup(func() { _ = store.Close() })
	selection, err := store.LoadSelection(ctx)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		if _, err := store.Teams.Add(ctx, selection.Team, team.Member{Name: name, Skill: 1}); err != nil {
			t.Fatal(err)
		}
	}
	members := &Roster[team.Member]{Repository: store.Teams.Roster, selectedID: &selection.Team}
	formatError := func(name domain.Name) string {
		return store.Teams.NewUnknownNameError(ctx, selection.Team, name).Error()
	}
	for input, expected := range map[string]string{
		"Mr. Pink 1 bo": "Mr. Pink|1|Bo", "Ada Bo": "Ada Bo", "Ada, Bo": "Ada|Bo", "Ada Bo Cy": "Ada|Bo Cy",
		"smith, john ada": "Smith, John|Ada",
		"1,2":             "1|2", "1 , 2": "1|2", "ada,mr. pink": "Ada|Mr. Pink",
		`"Ada" "Bo"`: "Ada|Bo", `"Ada", "Bo"`: "Ada|Bo", `“Ada” Bo`: "Ada|Bo", `"Ada Bo"`: "Ada Bo",
		`Tony "Two Toes" Marsh, Ada`: `Tony "Two Toes" Marsh|Ada`, `tony “two toes” marsh`: `Tony "Two Toes" Marsh`,
		`Bo "Fingers" Malone`: `Bo|"Fingers" Malone`,
		"1 Mr. Pinc 2":        formatError("Mr. Pinc"), "Mr. Pink Zed": formatError("Zed"),
		"1 99 2": formatError("99"), `"Al" "Cy"`: formatError("Al"),
	} {
		entries, err := members.ResolveEntries(ctx, lexer.Tokenize(input))
		var actualNames []string
		for _, member := range entries {
			actualNames = append(actualNames, string(member.Name))
		}
		actual := strings.Join(actualNames, "|")
		if err != nil {
			actual = err.Error()
		}
		if actual != expected {
			t.Errorf("ResolveEntries(%q) = %q, expected %q", input, actual, expected)
		}
	}
}
