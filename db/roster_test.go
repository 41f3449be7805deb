package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/crew"
	"heist/domain/team"
	"heist/domain/text"
)

func TestCancelledImportRollsBack(t *testing.T) {
	s := openNewStore(t)
	members := make([]team.Member, bulkRowThreshold) // enough for the indexes to be dropped
	for i := range members {
		members[i] = team.Member{Name: domain.Name(fmt.Sprint("m", i)), Skill: 1}
	}
	importCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	options := newImportOptions(members...)
	options.StartProgress = func(string) domain.ProgressFunc { return func(_, _ int64) { cancel() } }
	_, err := s.Teams.Import(importCtx, defaultListID, options)
	list, savedMembers := requireValue(s.Teams.Get(ctx, defaultListID)), loadEntries(s.Teams.Roster, defaultListID)
	if !errors.Is(err, context.Canceled) || list.Size != 0 || len(savedMembers) != 0 {
		t.Errorf("actual error %v and %d saved members, expected context.Canceled and 0", err, len(savedMembers))
	}
	requireValue(s.Teams.Add(ctx, defaultListID, members[0]))
	if actual, expected := loadSchemaSQL(s), loadSchemaSQL(openNewStore(t)); !slices.Equal(actual, expected) {
		t.Errorf("actual schema %v, expected %v", actual, expected)
	}
}

func loadSchemaSQL(s *Store) []string {
	return queryColumn[string](s, `SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name`)
}

// nameGenerator has few values, so that names collide.
var nameGenerator = rapid.SampledFrom([]domain.Name{"Ada", "ADA", "Bo", "Cy", "Di", "Éd", "éD", "Ed"})

var memberGenerator = rapid.Custom(func(t *rapid.T) team.Member {
	return team.Member{
		Name:    nameGenerator.Draw(t, "name"),
		Skill:   team.Skill(rapid.IntRange(1, 60).Draw(t, "skill")),
		Courage: team.Courage(rapid.IntRange(0, 2000).Draw(t, "courage")),
	}
})

var operativeGenerator = rapid.Custom(func(t *rapid.T) crew.Operative {
	return crew.Operative{
		Name:      nameGenerator.Draw(t, "name"),
		Specialty: rapid.SampledFrom(crew.Specialties).Draw(t, "specialty"),
		Skill:     crew.Skill(rapid.IntRange(1, 100).Draw(t, "skill")),
		Cut:       crew.Cut(rapid.SampledFrom([]int{0, 20, 40, 60, 61}).Draw(t, "cut")),
	}
})

// applyRandomChange makes one random change to a list, and asserts that a rejected one changed nothing.
func applyRandomChange[E comparable](t *rapid.T, roster Roster[E], id ListID, entryGenerator *rapid.Generator[E]) {
	oldEntries := loadEntries(roster, id)
	name, entry := nameGenerator.Draw(t, "name"), entryGenerator.Draw(t, "entry")
	var err error
	switch rapid.IntRange(0, 4).Draw(t, "change") {
	case 0, 1:
		_, err = roster.Add(ctx, id, entry)
	case 2:
		if len(oldEntries) > 0 {
			err = roster.Edit(ctx, id, rapid.SampledFrom(oldEntries).Draw(t, "edited"), entry)
		}
	case 3:
		_, _, err = roster.Remove(ctx, id,
			append([]domain.Name{name}, rapid.SliceOfN(nameGenerator, 0, 1).Draw(t, "others")...)...)
	case 4:
		options := newImportOptions(entry, entryGenerator.Draw(t, "second"))
		options.ShouldUpdate = rapid.Bool().Draw(t, "update")
		_, err = roster.Import(ctx, id, options)
	}
	list, newEntries := requireValue(roster.Get(ctx, id)), loadEntries(roster, id)
	if err != nil && (!domain.IsValidationError(err) || !slices.Equal(oldEntries, newEntries)) ||
		list.Size != int64(len(newEntries)) {
		t.Fatalf("actual error %v, entries %v and size %d; expected a size of %d, and entries %v if rejected",
			err, newEntries, list.Size, len(newEntries), oldEntries)
	}
}

func TestTeamTotalsMatchMembers(t *testing.T) {
	s := openNewStore(t)
	id, copyCount := defaultListID, 0
	rapid.Check(t, func(t *rapid.T) {
		for range 3 {
			applyRandomChange(t, s.Teams.Roster, id, memberGenerator)
		}
		copyCount++
		id = requireValue(s.Teams.Copy(ctx, id, domain.Name(fmt.Sprint(copyCount)))).ID
		members := loadEntries(s.Teams.Roster, id)
		var expected team.SkillTotals
		expected.AddMembers(members...)
		if _, actual := requireValues(s.Teams.GetSkillTotals(ctx, id)); actual != expected {
			t.Fatalf("actual %+v, expected %+v", actual, expected)
		}
	})
}

func TestAdviceMatchesExhaustiveSearch(t *testing.T) {
	s := openNewStore(t)
	rapid.Check(t, func(t *rapid.T) {
		members := rapid.SliceOfN(memberGenerator, 0, 8).Draw(t, "members")
		for i := range members {
			members[i].Name = domain.Name(fmt.Sprint("m", i))
		}
		difficulty, withCourage := rapid.IntRange(0, 150).Draw(t, "difficulty"), rapid.Bool().Draw(t, "courage")
		id := requireValue(s.Teams.Create(ctx, defaultListID, "test")).ID
		defer func() { requireValue(s.Teams.Delete(ctx, requireValue(s.Teams.Get(ctx, id)), id)) }()
		requireValue(s.Teams.Import(ctx, id, newImportOptions(members...)))

		var bestWins, bestSize int64
		for subset := 1; subset < 1<<len(members); subset++ {
			var subsetTotals team.SkillTotals
			for i, member := range members {
				if subset>>i&1 == 1 {
					subsetTotals.AddMembers(member)
				}
			}
			var winCount int64
			for luck := -10; luck <= 10; luck++ {
				if int(subsetTotals.ComputeCombinedSkill(withCourage)) >= difficulty+luck {
					winCount++
				}
			}
			shareComparison := cmp.Compare(winCount*(bestSize+1), bestWins*(subsetTotals.MemberCount+1))
			if shareComparison > 0 || shareComparison == 0 && subsetTotals.MemberCount < bestSize {
				bestWins, bestSize = winCount, subsetTotals.MemberCount
			}
		}
		advice := requireValue(s.Teams.ComputeAdvice(ctx, id, team.Difficulty(difficulty), withCourage))
		if bestOption := advice.FindBestOption(); bestOption.Odds.WinCount != bestWins || bestOption.Size != bestSize {
			t.Fatalf("actual best option %+v, expected %d members with %d wins", bestOption, bestSize, bestWins)
		}
		firstCertainIndex := slices.IndexFunc(advice.Options,
			func(o team.InviteOption) bool { return o.Odds.IsCertain() })
		if expected := cmp.Or(firstCertainIndex+1, len(members)); len(advice.Options) != expected {
			t.Fatalf("%d options, expected %d", len(advice.Options), expected)
		}
	})
}

func TestSearchMatchesFilteringAndSortingInMemory(t *testing.T) {
	s := openNewStore(t)
	rapid.Check(t, func(t *rapid.T) {
		applyRandomChange(t, s.Rolodexes.Roster, defaultListID, operativeGenerator)
		sortKeys := []string{"", "index", "name", "specialty", "skill", "cut"}
		options := SearchOptions{
			NameSubstring: rapid.SampledFrom([]string{"", "A", "É", "%", "_"}).Draw(t, "find"),
			MinSkill:      rapid.Int64Range(0, 60).Draw(t, "skill"),
			Specialty:     rapid.SampledFrom([]crew.Specialty{"", crew.SpecialtyHacker}).Draw(t, "specialty"),
			MaxCut:        rapid.SampledFrom([]*crew.Cut{nil, new(crew.Cut(0)), new(crew.Cut(40))}).Draw(t, "cut"),
			SortBy:        rapid.SampledFrom(sortKeys).Draw(t, "sort"),
			Reverse:       rapid.Bool().Draw(t, "reverse"),
			Limit:         rapid.IntRange(0, 5).Draw(t, "limit"),
		}
		expected := slices.DeleteFunc(loadEntries(s.Rolodexes.Roster, defaultListID), func(o crew.Operative) bool {
			return !strings.Contains(text.ComputeSearchKey(string(o.Name)),
				text.ComputeSearchKey(options.NameSubstring)) ||
				int64(o.Skill) < options.MinSkill ||
				options.Specialty != "" && o.Specialty != options.Specialty ||
				options.MaxCut != nil && o.Cut > *options.MaxCut
		})
		slices.SortStableFunc(expected, func(a, b crew.Operative) int {
			return map[string]int{
				"name":      text.CompareNames(a.Name, b.Name),
				"specialty": cmp.Compare(a.Specialty, b.Specialty),
				"skill":     cmp.Compare(a.Skill, b.Skill), "cut": cmp.Compare(a.Cut, b.Cut),
			}[options.SortBy]
		})
		if options.Reverse {
			slices.Reverse(expected)
		}
		actual, matchCount := requireValue(s.Rolodexes.Search(ctx, defaultListID, options).CollectAll()),
			requireValue(s.Rolodexes.CountMatches(ctx, defaultListID, options))
		if matchCount != int64(len(expected)) ||
			!slices.Equal(actual, expected[:min(len(expected), cmp.Or(options.Limit, len(expected)))]) {
			t.Fatalf("actual %d matches %v, expected %d matches %v", matchCount, actual, len(expected), expected)
		}
	})
}

// A completion reads a bounded number of rows, so only an index can find the last operative.
func TestCompletionUsesIndexesInLargeRolodex(t *testing.T) {
	s := openNewStore(t)
	operatives := make([]crew.Operative, maxScannedRows+100)
	for i := range operatives {
		operatives[i] = crew.Operative{Name: domain.Name(fmt.Sprintf("Agent No%d", i)),
			Specialty: crew.SpecialtyHacker, Skill: 1, Cut: 90}
	}
	operatives[len(operatives)-1] = crew.Operative{Name: "Zed Last", Specialty: crew.SpecialtyMuscle, Skill: 1, Cut: 1}
	requireValue(s.Rolodexes.Import(ctx, defaultListID, newImportOptions(operatives...)))
	job := openJob(s, defaultListID, 1)
	assertCompletions := func(actual Completions, expected string) {
		t.Helper()
		if fmt.Sprint(actual) != expected {
			t.Errorf("actual %v, expected %s", actual, expected)
		}
	}
	assertCompletions(requireValue(s.Rolodexes.CompleteEntry(ctx, defaultListID, "las", 2)), "{[Zed Last] false}")
	assertCompletions(requireValue(s.Jobs.CompleteAvailableOperative(ctx, defaultListID, "ag", 2)),
		"{[Agent No0 Agent No1] true}")
	job = requireValue(pickOperatives(s, job, 1, 3, 5, 4))
	assertCompletions(requireValue(s.Jobs.CompleteAvailableOperative(ctx, defaultListID, "", 2)), "{[Zed Last] false}")
	if availableCount := requireValue(s.Jobs.CountAvailableOperatives(ctx, job)); availableCount != 1 {
		t.Errorf("CountAvailableOperatives returned %d, expected 1", availableCount)
	}
	for _, sql := range listPreparedQueries(s) {
		if strings.Contains(sql, secondWordExpression) {
			plan := explainQueryPlan(s, sql, 1, "a", "b")
			if !strings.Contains(plan[0].Detail, "by_second_word") {
				t.Errorf("actual plan %q, expected a by_second_word index; query: %s", plan[0].Detail, sql)
			}
		}
	}
}
