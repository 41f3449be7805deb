package db

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/spree"
)

var firstDay = spree.NewDay(fixedTime)

// newUnselectedDeal returns a deal with code, but skips the costly selection of a variant's deal.
func newUnselectedDeal(code spree.Code) spree.Deal {
	deal := spree.NewDeal("unselected")
	deal.Code = code
	return deal
}

// enterGradedShare enters share for player with seven waits and grade, without running the solver.
func enterGradedShare(s *Store, player domain.Name, share spree.Share, grade spree.Grade, now time.Time) SpreeSummary {
	share.Moves = make([]spree.Move, spree.NightCount)
	sharedSpree := SharedSpree{Share: share, Deal: newUnselectedDeal(share.Code)}
	_, sharedSpree.Turns = requireValues(sharedSpree.Deal.PlayMoves(sharedSpree.Moves))
	sharedSpree.Review.Grade = grade
	for _, turn := range sharedSpree.Turns {
		sharedSpree.Review.Nights = append(sharedSpree.Review.Nights, spree.NightReview{Night: turn.Night})
	}
	summary, _ := requireValues(s.Sprees.AddSharedSpree(ctx, player, sharedSpree, now))
	return summary
}

func enterOnTimeDaily(s *Store, player domain.Name, day spree.Day, grade spree.Grade) {
	share := spree.Share{Player: player, Code: day.FormatDailyCode(), IsOnTime: true}
	enterGradedShare(s, player, share, grade, day.ToTime())
}

// skipAllNights plays a wait on each remaining night of openSpree, which finishes it at finishTime.
func skipAllNights(s *Store, openSpree Spree, finishTime time.Time) Spree {
	waitMoves := make([]spree.Move, spree.NightCount-len(openSpree.Turns))
	return requireValue(s.Sprees.PlayMoves(ctx, openSpree, waitMoves, spree.NewSolver(openSpree.Week), finishTime))
}

func TestStreakIgnoresInsertionOrder(t *testing.T) {
	s := openNewStore(t)
	execSQL(s, `PRAGMA synchronous = off`)
	rapid.Check(t, func(t *rapid.T) {
		isPlayed := map[spree.Day]bool{}
		for _, offset := range rapid.SliceOfN(rapid.IntRange(0, 6), 1, 6).Draw(t, "offsets") {
			day := firstDay + spree.Day(offset)
			isPlayed[day] = true
			enterOnTimeDaily(s, "Ada", day, 0)
		}
		defer func() { requireValue(0, s.Players.Delete(ctx, requireValue(s.Players.Get(ctx, "Ada")))) }()
		lastDay, streakLength := firstDay+6, 0
		for !isPlayed[lastDay] {
			lastDay--
		}
		for isPlayed[lastDay-spree.Day(streakLength)] {
			streakLength++
		}
		for daysLater, expected := range []int{streakLength, streakLength, 0} {
			actual := requireValue(s.Sprees.GetStanding(ctx, "Ada", (lastDay + spree.Day(daysLater)).ToTime()))
			if actual.Streak != expected || actual.DailyCount != len(isPlayed) {
				t.Fatalf("%d days after %v: actual %+v, expected streak %d", daysLater, isPlayed, actual, expected)
			}
		}
	})
}

func TestTimeZoneChangeNeverShortensStreak(t *testing.T) {
	s := openNewStore(t)
	westZone, eastZone := time.FixedZone("west", -11*3600), time.FixedZone("east", 14*3600)
	playDaily := func(now time.Time) {
		deal := newUnselectedDeal(spree.NewDay(now).FormatDailyCode())
		skipAllNights(s, requireValue(s.Sprees.StartSpree(ctx, DefaultPlayer, deal, now)), now)
	}
	assertStreak := func(now time.Time, expected int) {
		t.Helper()
		if actual := requireValue(s.Sprees.GetStanding(ctx, DefaultPlayer, now)).Streak; actual != expected {
			t.Errorf("at %v the streak is %d, expected %d", now, actual, expected)
		}
	}
	firstPlayTime := time.Date(2027, 1, 2, 23, 30, 0, 0, westZone)
	playDaily(firstPlayTime)
	assertStreak(firstPlayTime.In(eastZone), 1) // 4 January
	assertStreak(firstPlayTime.Add(24*time.Hour).In(eastZone), 1)
	assertStreak(firstPlayTime.Add(25*time.Hour), 0)

	playDaily(firstPlayTime.Add(10 * time.Hour).In(eastZone)) // 3 January was skipped by crossing the date line
	assertStreak(firstPlayTime.Add(10*time.Hour).In(eastZone), 2)
	assertStreak(firstPlayTime.Add(10*time.Hour), 2) // 3 January, before the last daily's date
}

func TestOverallLeaderboardRanksRecentDailies(t *testing.T) {
	s := openNewStore(t)
	execSQL(s, `PRAGMA synchronous = off`)
	for offset := range spree.Day(spree.RecentDailyCount) {
		enterOnTimeDaily(s, "Improved", firstDay+1+offset, 80_00)
	}
	enterOnTimeDaily(s, "Improved", firstDay, 0) // entered last, but outside the window of recent dailies
	for offset := range spree.Day(spree.MinDailyCount) {
		enterOnTimeDaily(s, "Steady", firstDay+offset, 79_00)
	}
	enterGradedShare(s, "Steady", spree.Share{Player: "Steady", Code: "chosen"}, 100_00, fixedTime)
	enterOnTimeDaily(s, "Newcomer", firstDay, 90_00)
	enterOnTimeDaily(s, "Newcomer", firstDay+1, 90_00)
	enterGradedShare(s, "Picker", spree.Share{Player: "Picker", Code: "chosen"}, 100_00, fixedTime)

	var actual []string
	for _, row := range requireValue(s.Sprees.ListLeaders(ctx, fixedTime, NoLimit).CollectAll()) {
		actual = append(actual, fmt.Sprint(row.Player, " ", row.GetRankingGrade(), row.DailyCount, row.Provisional))
	}
	expected := []string{"Improved 80.00 31 false", "Steady 79.00 3 false", "Picker 100 0 true",
		"Newcomer 90.00 2 true"}
	if !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestTiedSpreesAreOrderedByNameAfterRename(t *testing.T) {
	s := openNewStore(t)
	for _, player := range []domain.Name{"Zed", "Agent 10", "Abe", "Agent 2"} {
		enterGradedShare(s, player, spree.Share{Player: player, Code: "tie"}, 50_00, fixedTime)
	}
	requireValue(0, s.Players.Rename(ctx, "Abe", "Émile"))
	var overallLeaders, codeLeaders []domain.Name
	for _, row := range requireValue(s.Sprees.ListLeaders(ctx, fixedTime, NoLimit).CollectAll()) {
		overallLeaders = append(overallLeaders, row.Player)
	}
	for _, row := range requireValue(s.Sprees.ListCodeLeaders(ctx, "tie", NoLimit).CollectAll()) {
		codeLeaders = append(codeLeaders, row.Player)
	}
	expected := []domain.Name{"Agent 2", "Agent 10", "Émile", "Zed"}
	if !slices.Equal(overallLeaders, expected) || !slices.Equal(codeLeaders, expected) {
		t.Errorf("the leaderboards have %q and %q, expected %q", overallLeaders, codeLeaders, expected)
	}
}

func TestEnteredShareIsOnTimeOnlyIfRankedForItsDate(t *testing.T) {
	s := openNewStore(t)
	code := firstDay.FormatDailyCode()
	for player, testCase := range map[domain.Name]struct {
		share              spree.Share
		isRanked, isOnTime bool
	}{
		"signer":       {spree.Share{Player: "SIGNER", Code: code, IsOnTime: true}, true, true},
		"default name": {spree.Share{Player: DefaultPlayer, Code: code, IsOnTime: true}, true, true},
		"other name":   {spree.Share{Player: "Ada", Code: code, IsOnTime: true}, false, false},
		"late":         {spree.Share{Player: "late", Code: code}, true, false},
		"not a daily":  {spree.Share{Player: "not a daily", Code: "friday", IsOnTime: true}, true, false},
		"east": {spree.Share{Player: "east", Code: (firstDay + 1).FormatDailyCode(), IsOnTime: true}, true,
			true},
		"future": {spree.Share{Player: "future", Code: (firstDay + 2).FormatDailyCode(), IsOnTime: true}, true, false},
	} {
		summary := enterGradedShare(s, player, testCase.share, 0, fixedTime)
		actual := requireValue(s.Sprees.Get(ctx, summary.RunHeader))
		if actual.Ranked != testCase.isRanked || actual.OnTime != testCase.isOnTime {
			t.Errorf("%s: Ranked and OnTime are %t and %t, expected %t and %t",
				player, actual.Ranked, actual.OnTime, testCase.isRanked, testCase.isOnTime)
		}
	}
}

// openFormat2Fixture runs statements on a copy of the fixture of format 2, and then migrates it. Zoë has the finished
// dailies of 3 and 4 January 2027 (runs 8 and 9), and an open spree.
func openFormat2Fixture(t *testing.T, statements string) *Store {
	path := filepath.Join(t.TempDir(), "heist.db")
	requireValue(0, os.WriteFile(path, requireValue(os.ReadFile("../repl/testdata/formats/2.db")), 0o600))
	database := requireValue(sql.Open("sqlite", path))
	requireValue(database.Exec(statements))
	requireValue(0, database.Close())
	return openStore(t, path)
}

func TestMigratedDailyIsOnTimeIfFinishedOnItsDateInAnyTimeZone(t *testing.T) {
	for finishTime, expected := range map[string]int{
		"2027-01-02T09:59:59Z": 1, "2027-01-02T10:00:00Z": 2, "2027-01-04T11:59:59Z": 2, "2027-01-04T12:00:00Z": 1,
	} {
		s := openFormat2Fixture(t, `UPDATE runs SET at = '`+finishTime+`' WHERE id = 8`)
		actual := requireValue(s.Sprees.GetStanding(ctx, "Zoë", (firstDay + 2).ToTime()))
		if actual.Streak != expected || actual.DailyCount != expected || actual.SpreeCount != 2 {
			t.Errorf("finished at %s: actual %+v, expected %d consecutive dailies", finishTime, actual, expected)
		}
	}
}

func TestMigratedOpenDailyIsClassifiedWhenFinished(t *testing.T) {
	_, dayEnd := (firstDay + 3).ComputeTimeRange()
	for finishTime, expected := range map[time.Time]int{dayEnd.Add(-time.Second): 2, dayEnd: 1} {
		s := openFormat2Fixture(t, `UPDATE sprees SET code = '2027-01-05' WHERE code = 'friday';
			UPDATE spree_operatives SET code = '2027-01-05' WHERE code = 'friday';
			UPDATE spree_targets SET code = '2027-01-05' WHERE code = 'friday'`)
		finishedSpree := skipAllNights(s, requireValue(s.Sprees.GetOpenSpree(ctx, "Zoë")), finishTime)
		actual := requireValue(s.Sprees.GetStanding(ctx, "Zoë", finishTime))
		if actual.DailyCount != expected || finishedSpree.OnTime != (expected == 2) {
			t.Errorf("finished at %v: actual %+v, expected %d dailies", finishTime, actual, expected)
		}
	}
}
