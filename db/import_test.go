package db

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/team"
)

// An importModel is the effect of an import, computed in memory.
type importModel struct {
	members, additions []team.Member
	changes            []EntryChange[team.Member]
	lineErrors         domain.LineErrors
}

func computeImportModel(storedMembers, rows []team.Member, shouldUpdate bool) *importModel {
	model := &importModel{members: slices.Clone(storedMembers)}
	for i, row := range rows {
		hasSameName := func(member team.Member) bool { return member.Name.ComputeKey() == row.Name.ComputeKey() }
		hasSameValues := func(member team.Member) bool { return member.Skill == row.Skill }
		firstIndex, storedIndex := slices.IndexFunc(rows, hasSameName), slices.IndexFunc(storedMembers, hasSameName)
		switch {
		case model.lineErrors.IsFull():
		case firstIndex < i:
			if !hasSameValues(rows[firstIndex]) {
				model.lineErrors.Add(i+1,
					fmt.Errorf("name %q is also on line %d, with other values", row.Name, firstIndex+1))
			}
		case storedIndex < 0:
			model.members, model.additions = append(model.members, row), append(model.additions, row)
		case hasSameValues(storedMembers[storedIndex]):
		case shouldUpdate:
			model.members[storedIndex].Skill = row.Skill
			model.changes = append(model.changes,
				EntryChange[team.Member]{storedMembers[storedIndex], model.members[storedIndex]})
		default:
			model.lineErrors.Add(i+1,
				fmt.Errorf("name %q is already saved with other values; --update replaces them", row.Name))
		}
	}
	return model
}

func TestImportMatchesInMemoryModel(t *testing.T) {
	s := openNewStore(t)
	execSQL(s, `PRAGMA synchronous = off`)
	teamCount := 0
	rapid.Check(t, func(t *rapid.T) {
		maxSkill := rapid.IntRange(1, 2).Draw(t, "maxSkill")
		rowGenerator := rapid.Custom(func(t *rapid.T) team.Member {
			skill := team.Skill(rapid.IntRange(1, maxSkill).Draw(t, "skill"))
			return team.Member{Name: nameGenerator.Draw(t, "name"), Skill: skill, Courage: 1000}
		})
		teamCount++
		id := requireValue(s.Teams.Create(ctx, defaultListID, domain.Name(fmt.Sprint(teamCount)))).ID
		getKey := func(member team.Member) string { return member.Name.ComputeKey() }
		storedMembers := rapid.SliceOfNDistinct(rowGenerator, 0, 4, getKey).Draw(t, "stored")
		requireValue(s.Teams.Import(ctx, id, newImportOptions(storedMembers...)))
		rows := rapid.SliceOfN(rowGenerator, 0, 40).Draw(t, "rows")
		options := newImportOptions(rows...)
		options.ShouldUpdate = rapid.Bool().Draw(t, "update")
		expected := computeImportModel(storedMembers, rows, options.ShouldUpdate)

		endSnapshot := requireValue(s.BeginSnapshot(ctx))
		if _, err := s.Teams.DryRunImport(ctx, id, options); err == nil {
			additions := requireValue(s.Teams.StreamAdditions(ctx).CollectAll())
			changes := requireValue(s.Teams.StreamChanges(ctx, id).CollectAll())
			if !slices.Equal(additions, expected.additions) || !slices.Equal(changes, expected.changes) {
				t.Errorf("dry run: actual %v and %v, expected %+v", additions, changes, expected)
			}
		}
		requireValue(0, endSnapshot())

		result, err := s.Teams.Import(ctx, id, options)
		if expected.lineErrors.Err() != nil {
			actual, isLineErrors := errors.AsType[*domain.LineErrors](err)
			if !isLineErrors ||
				fmt.Sprint(actual, actual.ListDetails()) != fmt.Sprint(&expected.lineErrors,
					expected.lineErrors.ListDetails()) {
				t.Fatalf("actual %v, expected %+v", err, expected.lineErrors)
			}
			expected.members = storedMembers
		} else if err != nil || !slices.Equal(result.FirstAdditions, expected.additions) ||
			!slices.Equal(result.FirstChanges, expected.changes) ||
			int(result.SkippedCount) != len(rows)-len(expected.additions)-len(expected.changes) {
			t.Fatalf("actual %+v and %v, expected %+v", result, err, expected)
		}
		if actual := loadEntries(s.Teams.Roster, id); !slices.Equal(actual, expected.members) {
			t.Fatalf("actual %v, expected %v", actual, expected.members)
		}
		lastPosition := queryColumn[int](s, `SELECT last_position FROM teams WHERE id = ?`, id)[0]
		if lastPosition != len(expected.members) {
			t.Fatalf("last_position is %d, expected %d", lastPosition, len(expected.members))
		}
	})
}

func generateMembers(memberCount int, skill team.Skill) []team.Member {
	members := make([]team.Member, memberCount)
	for i := range members {
		members[i] = team.Member{Name: domain.Name(fmt.Sprint("m", i)), Skill: skill}
	}
	return members
}

func TestImportSavesNothingIfReadingFails(t *testing.T) {
	s := openNewStore(t)
	options, errRead := newImportOptions(generateMembers(2000, 1)...), errors.New("read failed")
	validRows := options.Rows
	options.Rows = func(visit func(ImportRow[team.Member]) bool) error { return errors.Join(validRows(visit), errRead) }
	_, err := s.Teams.Import(ctx, defaultListID, options)
	if savedCount := len(loadEntries(s.Teams.Roster, defaultListID)); !errors.Is(err, errRead) || savedCount > 0 {
		t.Errorf("actual error %v and %d saved members, expected %v and 0", err, savedCount, errRead)
	}
}

func TestUndoRowsArePurgedInBatches(t *testing.T) {
	s := openNewStore(t)
	const rowCount = 2*purgeRowsPerStep + 10
	requireValue(s.Teams.Import(ctx, defaultListID, newImportOptions(generateMembers(rowCount, 1)...)))
	requireValue(s.Journal.Invert(ctx, Undo, nil))
	for i, expected := range []int{rowCount - purgeRowsPerStep, 10, 0} {
		s.Journal.StartCommand()
		requireValue(s.Teams.Add(ctx, defaultListID, team.Member{Name: domain.Name(fmt.Sprint("new", i)), Skill: 1}))
		actual := queryColumn[int](s, `SELECT count(*) FROM shelved_members`)[0]
		if steps := requireValue(s.Journal.ListSteps(ctx)); actual != expected || len(steps) != i+1 {
			t.Errorf("change %d: %d undo rows, expected %d; steps %+v", i, actual, expected, steps)
		}
		if _, err := s.Journal.Invert(ctx, Redo, nil); !errors.Is(err, ErrNoStep) {
			t.Errorf("change %d: redo returned %v, expected ErrNoStep", i, err)
		}
	}
}

func TestStepSizeIsIndependentOfUpdatedRows(t *testing.T) {
	s := openNewStore(t)
	members := generateMembers(400, 1)
	requireValue(s.Teams.Import(ctx, defaultListID, newImportOptions(members...)))
	originalDump := dumpLists(s)
	for i := 0; i < len(members); i += 2 {
		members[i].Skill = 2
	}
	requireValue(s.Teams.Import(ctx, defaultListID, newImportOptions(members...)))
	if byteCount := queryColumn[int](s, `SELECT max(length(reversal)) FROM steps`)[0]; byteCount > 100 {
		t.Errorf("the largest steps.reversal value has %d bytes, expected at most 100", byteCount)
	}
	requireValue(s.Journal.Invert(ctx, Undo, nil))
	if actual := dumpLists(s); actual != originalDump {
		t.Errorf("after undo: actual %.200s, expected %.200s", actual, originalDump)
	}
}

func TestLargeImportAssignsConsecutivePositions(t *testing.T) {
	s := openNewStore(t)
	members := generateMembers(5010, 1) // more than one chunk
	requireValue(s.Teams.Import(ctx, defaultListID, newImportOptions(members[3], members[5005])))
	members[5005].Skill = 2
	requireValue(s.Teams.Import(ctx, defaultListID, newImportOptions(members...)))
	expected := slices.Concat(members[3:4], members[5005:5006], members[:3], members[4:5005], members[5006:])
	lastPosition := queryColumn[int](s, `SELECT max(position) FROM members`)[0]
	if actual := loadEntries(s.Teams.Roster, defaultListID); !slices.Equal(actual, expected) {
		t.Errorf("actual members %.200s, expected %.200s", fmt.Sprint(actual), fmt.Sprint(expected))
	}
	if lastPosition != len(members) {
		t.Errorf("the last position is %d, expected %d", lastPosition, len(members))
	}
}
