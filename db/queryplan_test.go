package db

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"heist/domain/crew"
	"heist/domain/hunt"
	"heist/domain/spree"
	"heist/domain/team"
)

// listPreparedQueries returns the keys of the connection's statement cache, which package sqlite does not export.
func listPreparedQueries(s *Store) (queries []string) {
	statements := reflect.ValueOf(s.database).Elem().FieldByName("conn").Elem().FieldByName("statements")
	for _, key := range statements.MapKeys() {
		queries = append(queries, key.String())
	}
	return queries
}

// A planStep is a row of EXPLAIN QUERY PLAN.
type planStep struct {
	ID, Parent, Notused int
	Detail              string
}

func explainQueryPlan(s *Store, sql string, args ...any) []planStep {
	return requireValue(s.readValue(ctx, func(tx *transaction) ([]planStep, error) {
		return tx.Select[planStep]("EXPLAIN QUERY PLAN "+sql, args...)
	}))
}

func TestQueriesOfGrowingTablesUseIndexes(t *testing.T) {
	s := openStore(t, getDatabasePath(openNewStore(t))) // without the statements of the migration
	requireValue(s.Teams.Add(ctx, defaultListID, team.Member{Name: "Ada", Skill: 1}))
	requireValue(s.Teams.ComputeAdvice(ctx, defaultListID, 100, false))
	requireValue(s.Teams.ComputeAdvice(ctx, defaultListID, 100, true))
	job := requireValue(pickOperatives(s, openJob(s, defaultListID, 1), 1, 3))
	requireValue(0, s.Rolodexes.ReadOperativesByCut(ctx, defaultListID,
		func(source crew.OperativeSource) error { return getError(crew.NewPlanner(source)) }))
	requireValue(s.Jobs.CountAvailableOperatives(ctx, job))
	requireValues(s.Rolodexes.Remove(ctx, defaultListID, "modem"))
	requireValue(s.Heists.Get(ctx, requireValue(s.Jobs.RunHeist(ctx, job, "You", fixedTime)).RunHeader))
	requireValue(s.Hunts.Get(ctx, saveHunt(s, "Dan", "red", hunt.NewBuiltInCourse()).RunHeader))
	for _, filter := range []RunFilter{{}, {Game: "crew"}, {Player: "Dan"}, {Game: "crew", Player: "Dan"}} {
		requireValue(s.Runs.List(ctx, filter))
	}
	requireValue(s.Heists.ListStandings(ctx, 20).CollectAll())
	requireValue(s.Sprees.Get(ctx, addWaitOnlySpree(s, "Dan", "2027-01-02").RunHeader))
	requireValue(s.Sprees.StartSpree(ctx, "Dan", spree.NewDeal("2027-01-02"), fixedTime))
	requireValues(s.Sprees.FindSharedSpree(ctx,
		spree.Share{Player: "Dan", Code: "other", Moves: make([]spree.Move, spree.NightCount)}))
	requireValue(s.Sprees.ListLeaders(ctx, fixedTime, 20).CollectAll())
	requireValue(s.Sprees.ListCodeLeaders(ctx, "2027-01-02", 20).CollectAll())
	requireValue(s.Sprees.CanFinishRankedSpree(ctx, "Dan", "other"))
	requireValue(s.Hunts.ListStandings(ctx, 20).CollectAll())
	requireValue(s.Heists.GetRecord(ctx, "Dan"))
	requireValue(s.Hunts.GetRecord(ctx, "Dan"))
	requireValue(s.Rolodexes.CompleteEntry(ctx, defaultListID, "m", 5))

	boundedScan := regexp.MustCompile(`^SCAN (steps|write_tokens|choices|json_each|CONSTANT)`)
	for _, sql := range listPreparedQueries(s) {
		if !strings.HasPrefix(sql, "SELECT") || strings.Contains(sql, "sqlite_schema") {
			continue
		}
		for _, step := range explainQueryPlan(s, sql, make([]any, strings.Count(sql, "?"))...) {
			isBounded := strings.Contains(sql, "LIMIT ?") || boundedScan.MatchString(step.Detail)
			isScan := strings.HasPrefix(step.Detail, "SCAN") && !isBounded
			sortsOnlyTies := strings.Contains(step.Detail, "TEMP B-TREE FOR LAST")
			isSort := strings.Contains(step.Detail, "TEMP B-TREE") && !sortsOnlyTies && step.Parent == 0 &&
				!strings.Contains(sql, "FROM picks")
			if isScan || isSort {
				t.Errorf("actual plan step %q, expected no full scan or sort; query: %s", step.Detail, sql)
			}
		}
	}
}
