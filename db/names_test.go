package db

import (
	"fmt"
	"testing"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/hunt"
	"heist/domain/team"
)

func TestMigrationKeepsNamesWithCollidingKeys(t *testing.T) {
	s := openStore(t, createFormat1Database(t, `
		INSERT INTO operatives VALUES (1, 7, 'O’Hara', 'o’hara', 'hacker', 7, 7),
			(1, 8, 'O''Hara', 'o''hara', 'hacker', 8, 8), (1, 9, 'D’Arcy', 'd’arcy', 'hacker', 9, 9);
		UPDATE rolodexes SET size = 9;
		INSERT INTO teams (name, name_key) VALUES ('❤', '❤'), ('❤' || char(0xfe0f), '❤' || char(0xfe0f));
		INSERT INTO players VALUES ('o’hara', 'O’Hara'), ('o''hara', 'O''Hara');
		INSERT INTO courses (id, digest, size) VALUES (1, 'digest', 1);
		INSERT INTO runs (id, game, at, player_key) VALUES (1, 'hunt', '2027-01-01T00:00:00Z', 'o’hara');
		INSERT INTO hunt_runs VALUES (1, 1, 'red', 5, false);
		INSERT INTO hunt_scores VALUES ('o’hara', 5, 5, 1);
		INSERT INTO hunt_colors VALUES ('o’hara', 'red', 1, 1);
		UPDATE choices SET player_key = 'o’hara'`))
	assertIndexes := func(expected map[domain.Name]crew.Index) {
		t.Helper()
		for name, index := range expected {
			if actual, _ := requireValues(s.Rolodexes.FindByName(ctx, defaultListID, name)); actual.Index != index {
				t.Errorf("FindByName(%q) returned %+v, expected index %d", name, actual, index)
			}
		}
	}
	originalIndexes := map[domain.Name]crew.Index{"O’Hara": 7, "o’hara": 7, "O'Hara": 8, "O'HARA": 8, "D'Arcy": 9}
	assertIndexes(originalIndexes)
	plainTeam, emojiTeam := requireValue(s.Teams.GetByName(ctx, "❤")), requireValue(s.Teams.GetByName(ctx, "❤\ufe0f"))
	if plainTeam.ID == emojiTeam.ID {
		t.Errorf("both names resolve to team %d, expected different teams", plainTeam.ID)
	}
	saveHunt(s, "O’Hara", "red", hunt.NewBuiltInCourse())
	curlyQuoteRecord := requireValue(s.Hunts.GetRecord(ctx, requireValue(s.LoadSelection(ctx)).Player))
	asciiQuoteRecord := requireValue(s.Hunts.GetRecord(ctx, "O'Hara"))
	if curlyQuoteRecord.HuntCount != 2 || asciiQuoteRecord.HuntCount != 0 {
		t.Errorf("actual %+v and %+v, expected 2 hunts and 0 hunts", curlyQuoteRecord, asciiQuoteRecord)
	}

	// Both operatives are preserved by an edit, a reimport, a removal and its undo.
	// A third name with the same key is rejected.
	oldOperative, _ := requireValues(s.Rolodexes.FindByPosition(ctx, defaultListID, 7))
	newOperative := oldOperative
	newOperative.Skill = 70
	requireValue(0, s.Rolodexes.Edit(ctx, defaultListID, oldOperative, newOperative))
	options := newImportOptions(loadEntries(s.Rolodexes.Roster, defaultListID)...)
	result := requireValue(s.Rolodexes.Import(ctx, defaultListID, options))
	if result.AddedCount+result.UpdatedCount > 0 {
		t.Errorf("actual %+v, expected no additions or updates", result)
	}
	requireValues(s.Rolodexes.Remove(ctx, defaultListID, "O'Hara"))
	assertIndexes(map[domain.Name]crew.Index{"O'Hara": 7})
	_, err := s.Rolodexes.Add(ctx, defaultListID,
		crew.Operative{Name: "O'Hara", Specialty: crew.SpecialtyHacker, Skill: 1})
	if !domain.IsValidationError(err) {
		t.Errorf("actual %v, expected a validation error", err)
	}
	requireValue(s.Journal.Invert(ctx, Undo, nil))
	assertIndexes(originalIndexes)
}

func TestFoldVersionChangeRebuildsKeys(t *testing.T) {
	s := openNewStore(t)
	requireValue(s.Teams.Add(ctx, defaultListID, team.Member{Name: "Ɤana", Skill: 1}))
	execSQL(s, `UPDATE members SET name_key = 'as other tables fold it'; UPDATE choices SET fold_version = 'other'`)
	path := getDatabasePath(s)
	s.Close()
	if _, found := requireValues(openStore(t, path).Teams.FindByName(ctx, defaultListID, "Ɤana")); !found {
		t.Error(`FindByName("Ɤana") found no member, expected one`)
	}
}

func TestFoldVersionChangeRebuildsSortKeys(t *testing.T) {
	s := openNewStore(t)
	for _, name := range []domain.Name{"Zed", "Ängel"} {
		requireValue(s.Teams.Add(ctx, defaultListID, team.Member{Name: name, Skill: 1}))
		saveHunt(s, name, "red", hunt.NewBuiltInCourse())
	}
	execSQL(s, `UPDATE members SET sort_key = CAST(name AS BLOB); UPDATE hunt_scores SET sort_key = CAST(
		(SELECT name FROM players WHERE name_key = player_key) AS BLOB); UPDATE choices SET fold_version = 'other'`)
	path := getDatabasePath(s)
	s.Close()
	s = openStore(t, path)
	members := requireValue(s.Teams.Search(ctx, defaultListID, SearchOptions{SortBy: "name"}).CollectAll())
	standings := requireValue(s.Hunts.ListStandings(ctx, NoLimit).CollectAll())
	if members[0].Name != "Ängel" || standings[0].Player != "Ängel" {
		t.Errorf("actual %v and %v, expected Ängel first", members, standings)
	}
}

func TestUndoRestoresEntryWithRebuiltKey(t *testing.T) {
	s := openNewStore(t)
	requireValue(s.Teams.Add(ctx, defaultListID, team.Member{Name: "José", Skill: 1}))
	requireValues(s.Teams.Remove(ctx, defaultListID, "José"))
	execSQL(s, `UPDATE shelved_members SET name_key = 'josé'; UPDATE choices SET fold_version = 'other'`)
	path := getDatabasePath(s)
	s.Close()
	s = openStore(t, path)
	requireValue(s.Journal.Invert(ctx, Undo, nil))
	if _, found := requireValues(s.Teams.FindByName(ctx, defaultListID, "JOSÉ")); !found {
		t.Error(`FindByName("JOSÉ") found no member, expected one`)
	}
}

func TestCompletionIgnoresAccents(t *testing.T) {
	s := openNewStore(t)
	for _, name := range []domain.Name{"Łukasz Núñez", "René", "Rene", "Ana de Ávila", "Agent 10", "Agent 2"} {
		requireValue(s.Teams.Add(ctx, defaultListID, team.Member{Name: name, Skill: 1}))
	}
	for prefix, expected := range map[string]string{
		"luk": "[Łukasz Núñez]", "lukasz nu": "[Łukasz Núñez]", "nun": "[Łukasz Núñez]", "avi": "[Ana de Ávila]",
		"rene": "[Rene René]", "RENÉ": "[Rene René]", "ag": "[Agent 2 Agent 10]",
	} {
		actual := requireValue(s.Teams.CompleteEntry(ctx, defaultListID, prefix, 10)).Names
		if fmt.Sprint(actual) != expected {
			t.Errorf("prefix %q: actual %v, expected %s", prefix, actual, expected)
		}
	}
}
