package db

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/team"
)

// dumpLists returns the observable state of all teams and rolodexes, and the selection.
func dumpLists(s *Store) string {
	var dump strings.Builder
	for _, list := range requireValue(s.Teams.ListAll(ctx)) {
		_, strength := requireValues(s.Teams.GetSkillTotals(ctx, list.ID))
		fmt.Fprintln(&dump, list.Name, strength, loadEntries(s.Teams.Roster, list.ID))
	}
	for _, list := range requireValue(s.Rolodexes.ListAll(ctx)) {
		job, err := s.Jobs.Get(ctx, list.ID)
		fmt.Fprintln(&dump, list.Name, list.Size, loadEntries(s.Rolodexes.Roster, list.ID), job.Recon, job.Crew, err)
	}
	return fmt.Sprint(&dump, requireValue(s.LoadSelection(ctx)))
}

// runRandomCommand changes a list or its entries, unless the change fails validation.
func runRandomCommand[E comparable](t *rapid.T, r Roster[E], entryGenerator *rapid.Generator[E]) {
	selectedList, name := requireValue(r.GetSelectedList(ctx)), nameGenerator.Draw(t, "list")
	var err error
	switch rapid.IntRange(0, 11).Draw(t, "command") {
	case 0:
		_, err = r.Create(ctx, selectedList.ID, name)
	case 1:
		_, err = r.Rename(ctx, selectedList.ID, name)
	case 2:
		_, err = r.Copy(ctx, selectedList.ID, name)
	case 3:
		_, err = r.Delete(ctx, rapid.SampledFrom(requireValue(r.ListAll(ctx))).Draw(t, "deleted"), selectedList.ID)
	case 4: // several entries in one command
		for _, entry := range rapid.SliceOfN(entryGenerator, 2, 4).Draw(t, "entries") {
			_, err = r.Add(ctx, selectedList.ID, entry)
		}
	default:
		applyRandomChange(t, r, selectedList.ID, entryGenerator)
	}
	if err != nil && !domain.IsValidationError(err) {
		t.Fatal(err)
	}
}

func TestUndoAndRedoRestoreEveryState(t *testing.T) {
	templatePath := filepath.Join(t.TempDir(), "template.db")
	s := openStore(t, templatePath)
	for i, name := range []domain.Name{"Ada", "Bo", "Cy"} {
		requireValue(s.Rolodexes.Add(ctx, defaultListID,
			crew.Operative{Name: name, Specialty: crew.Specialties[i], Skill: 9, Cut: 20}))
	}
	requireValue(pickOperatives(s, openJob(s, defaultListID, 1), 8, 2, 9, 7))
	requireValue(s.Journal.Clear(ctx))
	s.Close()
	path := filepath.Join(t.TempDir(), "heist.db")
	rapid.Check(t, func(t *rapid.T) {
		requireValue(0, os.WriteFile(path, requireValue(os.ReadFile(templatePath)), 0o600))
		s := openStoreWithoutCleanup(path)
		defer s.Close()
		execSQL(s, `PRAGMA synchronous = off`)
		states, stateIndex := []string{dumpLists(s)}, 0
		assertInversion := func(direction Direction, offset int) {
			_, err := s.Journal.Invert(ctx, direction, nil)
			if stateIndex+offset < 0 || stateIndex+offset == len(states) {
				if !errors.Is(err, ErrNoStep) {
					t.Fatalf("expected ErrNoStep, actual %v", err)
				}
			} else if stateIndex += offset; err != nil || dumpLists(s) != states[stateIndex] {
				t.Fatalf("Invert returned %v; actual state\n%s\nexpected\n%s", err, dumpLists(s), states[stateIndex])
			}
		}
		for range rapid.IntRange(1, 20).Draw(t, "commands") {
			s.Journal.StartCommand()
			switch rapid.IntRange(0, 6).Draw(t, "kind") {
			case 0:
				assertInversion(Undo, -1)
			case 1:
				assertInversion(Redo, +1)
			case 2:
				runRandomCommand(t, s.Teams.Roster, memberGenerator)
			default:
				runRandomCommand(t, s.Rolodexes.Roster, operativeGenerator)
			}
			if state := dumpLists(s); state != states[stateIndex] {
				states, stateIndex = append(states[:stateIndex+1], state), stateIndex+1
			} else if steps := requireValue(s.Journal.ListSteps(ctx)); len(steps) != len(states)-1 ||
				stateIndex < len(steps) && !steps[0].IsUndone {
				// deleting the last list may not change the dump
				states, stateIndex = append(states[:stateIndex+1], state), stateIndex+1
			}
		}
		for range len(states) {
			assertInversion(Undo, -1)
		}
		for range len(states) {
			assertInversion(Redo, +1)
		}
	})
}

func TestRejectedUndoChangesNothing(t *testing.T) {
	s := openNewStore(t)
	job := requireValue(pickOperatives(s, openJob(s, defaultListID, 1), 1, 3, 5))
	requireValues(s.Rolodexes.Remove(ctx, defaultListID, "Tumbler"))
	requireValue(pickOperatives(s, job, 2, 4, 6))
	initialState := dumpLists(s)
	result, err := s.Journal.Invert(ctx, Undo, nil)
	if !domain.IsValidationError(err) || result.Action != ActionRemoved || dumpLists(s) != initialState {
		t.Errorf("Invert = %+v, %v with state\n%s\nexpected a rejected removal with state\n%s",
			result, err, dumpLists(s), initialState)
	}

	// In another job, the operative is restored to the rolodex but not to the crew.
	openJob(s, defaultListID, 1)
	requireValue(s.Journal.Invert(ctx, Undo, nil))
	if job := requireValue(s.Jobs.Get(ctx, defaultListID)); len(job.Crew) != 0 || job.Rolodex.Size != 6 {
		t.Errorf("the job is %+v, expected an empty crew and a rolodex of size 6", job)
	}
}

func TestConcurrentWriteSplitsOpenStep(t *testing.T) {
	s := openNewStore(t)
	otherStore := openStore(t, getDatabasePath(s))
	for i, writer := range []*Store{s, s, otherStore, s} {
		requireValue(writer.Teams.Add(ctx, defaultListID, team.Member{Name: domain.Name(fmt.Sprint("m", i)), Skill: 1}))
	}
	var actual []string
	for _, step := range requireValue(s.Journal.ListSteps(ctx)) {
		actual = append(actual, fmt.Sprint(step.Names))
	}
	if fmt.Sprint(actual) != "[[m3] [m2] [m0 m1]]" {
		t.Errorf("the steps have names %v, expected [[m3] [m2] [m0 m1]]", actual)
	}
}

func TestPrunedStepsAreErasedFromFile(t *testing.T) {
	s := openNewStore(t)
	isInFile := func(name string) bool {
		path := getDatabasePath(s)
		s.Close()
		defer func() { s = openStore(t, path) }()
		return bytes.Contains(requireValue(os.ReadFile(path)), []byte(name))
	}
	createFilledTeam := func(name domain.Name, memberCount int) List {
		list := requireValue(s.Teams.Create(ctx, defaultListID, name+" list"))
		members := make([]team.Member, memberCount)
		for i := range members {
			members[i] = team.Member{Name: domain.Name(fmt.Sprint(name, i)), Skill: 1}
		}
		requireValue(s.Teams.Import(ctx, list.ID, newImportOptions(members...)))
		return requireValue(s.Teams.Get(ctx, list.ID))
	}
	requireValue(s.Teams.Delete(ctx, createFilledTeam("Evicted", 3*purgeRowsPerStep), defaultListID))
	for i := range MaxSteps + 2 {
		if i == MaxSteps-1 && !isInFile("Evicted7") {
			t.Error("the team was purged before its step expired")
		}
		requireValue(s.Teams.Rename(ctx, defaultListID, domain.Name(fmt.Sprint(i))))
	}
	if steps := requireValue(s.Journal.ListSteps(ctx)); len(steps) != MaxSteps || isInFile("Evicted") {
		t.Errorf("%d steps, team in the file: %t; expected %d, false", len(steps), isInFile("Evicted"), MaxSteps)
	}

	requireValue(s.Teams.Delete(ctx, createFilledTeam("Cleared", 10), defaultListID))
	requireValues(s.Rolodexes.Remove(ctx, defaultListID, "Knuckles"))
	stepCount := requireValue(s.Journal.Clear(ctx))
	if hasDeletedName := isInFile("Cleared") || isInFile("Knuckles"); stepCount != MaxSteps || hasDeletedName {
		t.Errorf("Clear = %d, deleted name in the file: %t; expected %d, false", stepCount, hasDeletedName, MaxSteps)
	}
}

func TestUndoIsLimitedToMaxStepsBeforePruning(t *testing.T) {
	s, addedCount := openNewStore(t), 0
	addMembers := func(memberCount int) {
		for range memberCount {
			s.Journal.StartCommand()
			addedCount++
			requireValue(s.Teams.Add(ctx, defaultListID,
				team.Member{Name: domain.Name(fmt.Sprint("m", addedCount)), Skill: 1}))
		}
	}
	undoAll := func() (stepCount int) {
		for ; ; stepCount++ {
			if _, err := s.Journal.Invert(ctx, Undo, nil); err != nil {
				return stepCount
			}
		}
	}
	addMembers(MaxSteps + 25)
	listedCount := len(requireValue(s.Journal.ListSteps(ctx)))
	if undoneCount := undoAll(); listedCount != MaxSteps || undoneCount != MaxSteps {
		t.Errorf("%d steps were listed and %d undone, expected %d of each", listedCount, undoneCount, MaxSteps)
	}
	addMembers(MaxSteps + 25)
	for range 5 {
		requireValue(s.Journal.Invert(ctx, Undo, nil))
	}
	addMembers(1)
	if undoneCount := undoAll(); undoneCount != MaxSteps-4 {
		t.Errorf("%d steps were undone after a new step replaced 5 undone steps, expected %d", undoneCount, MaxSteps-4)
	}
}

func TestPositionsAreNeverReused(t *testing.T) {
	s := openNewStore(t)
	recruitOperative := func(id ListID) crew.Index {
		s.Journal.StartCommand()
		return requireValue(s.Rolodexes.Add(ctx, id,
			crew.Operative{Name: "New", Specialty: crew.SpecialtyHacker, Skill: 1})).Index
	}
	requireValues(s.Rolodexes.Remove(ctx, defaultListID, "Hairpin"))
	indexAfterDismissal := recruitOperative(defaultListID)
	requireValue(s.Journal.Invert(ctx, Undo, nil))
	indexAfterUndo := recruitOperative(defaultListID)
	requireValues(s.Rolodexes.Remove(ctx, defaultListID, "New"))
	indexInCopy := recruitOperative(requireValue(s.Rolodexes.Copy(ctx, defaultListID, "copy")).ID)
	if indexAfterDismissal != 7 || indexAfterUndo != 8 || indexInCopy != 9 {
		t.Errorf("indexes are %d, %d and %d; expected 7, 8 and 9", indexAfterDismissal, indexAfterUndo, indexInCopy)
	}
}
