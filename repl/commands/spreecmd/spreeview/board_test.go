package spreeview

import (
	"strings"
	"testing"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/repl/output/render"
)

func TestBoardShowsJailAndBailOfOperativeWhoIsAlsoAway(t *testing.T) {
	week := spree.NewDeal("jailed-and-away").Week
	week.Nights[0].Away = spree.NewSet(4) | spree.NewSet(5)
	position := spree.NewStartPosition()
	position.Jailed = spree.NewSet(5)
	statuses := listBoardStatuses(week, position)
	if actual := statuses[3]; actual.State != spree.Away || actual.Bail != 0 {
		t.Errorf("operative 4: actual %+v, expected away with no bail", actual)
	}
	expectedBail := crew.Cents(statuses[4].Skill) * spree.BailPerSkillPoint * centsPerDollar
	if actual := statuses[4]; actual.State != spree.Jailed || actual.Bail != expectedBail {
		t.Errorf("operative 5: actual %+v, expected jailed with bail %s", actual, expectedBail)
	}
}

func TestBoardMentionsJailAndBailOnlyIfTheyAffectPlan(t *testing.T) {
	week := newUnselectedDeal("jail-note", spree.DaysOff).Week
	for i := range week.Nights {
		week.Nights[i].Away = 0
	}
	week.Nights[2].Away = spree.NewSet(3, 5, 8)
	newJob := func(members ...crew.Index) spree.Move {
		return spree.Move{Target: spree.TargetB, Crew: spree.NewSet(members...)}
	}
	for _, test := range []struct {
		name           string
		jailed         spree.Set
		plan           spree.Plan
		isNoteExpected bool
	}{
		{name: "member is away", plan: spree.Plan{3: newJob(2, 3, 6, 9)}},
		{name: "member is away and jailed", jailed: spree.NewSet(3), plan: spree.Plan{3: newJob(2, 3, 6, 9)}},
		{name: "crews are disjoint", plan: spree.Plan{1: newJob(1, 4, 7), 4: newJob(2, 3, 6, 9)}},
		{name: "bail is due", jailed: spree.NewSet(2), plan: spree.Plan{3: newJob(2, 3, 6, 9)}, isNoteExpected: true},
		{name: "member risks jail", plan: spree.Plan{1: newJob(2), 4: newJob(2, 3, 6, 9)}, isNoteExpected: true},
	} {
		s := db.Spree{Week: week, Position: spree.Position{Night: 1, Jailed: test.jailed}, Plan: test.plan}
		board := strings.Join(new(render.Writer).RenderLines(func(w *render.Writer) { WriteBoard(w, s) }), "\n")
		if hasNote := strings.Contains(board, "jail and bail"); hasNote != test.isNoteExpected {
			t.Errorf("%s: note shown = %t, expected %t:\n%s", test.name, hasNote, test.isNoteExpected, board)
		}
	}
}
