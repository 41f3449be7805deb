package db

import (
	"context"

	"heist/domain"
	"heist/domain/team"
)

// Teams is the repository of teams and their members.
type Teams struct{ Roster[team.Member] }

func newTeams(s *Store) Teams {
	return Teams{Roster[team.Member]{Lists{s, &teamSchema}, &memberMapping}}
}

// TeamKind holds the nouns for teams.
var TeamKind = ListKind{ListNoun: "team", EntryNoun: "member"}

var teamSchema = listSchema{
	ListKind:       TeamKind,
	listTable:      "teams",
	entryTable:     "members",
	listIDColumn:   "team_id",
	sumColumns:     []string{"skill", "weighted_skill"},
	valueColumns:   []string{"skill", "courage_thousandths"},
	derivedColumns: []string{"weighted_skill"},
}

var memberMapping = entryMapping[team.Member]{
	getName:     func(m *team.Member) *domain.Name { return &m.Name },
	setPosition: func(*team.Member, int64) {}, // a member has no index
	newValueScanner: func() ([]any, func() team.Member) {
		var skill, courage int64
		return []any{&skill, &courage}, func() team.Member {
			return team.Member{Skill: team.Skill(skill), Courage: team.Courage(courage)}
		}
	},
	appendValues: func(args []any, m team.Member) []any {
		return append(args, int64(m.Skill), int64(m.Courage), m.ComputeWeightedSkill())
	},
}

// GetSkillTotals returns team id and its stored totals. It does not read the members.
func (r Teams) GetSkillTotals(ctx context.Context, id ListID) (list List, totals team.SkillTotals, err error) {
	totals, err = r.store.readValue(ctx, func(tx *transaction) (team.SkillTotals, error) {
		if list, err = r.getList(tx, id); err != nil {
			return team.SkillTotals{}, err
		}
		return tx.Get[team.SkillTotals](`SELECT size AS membercount, skill, weighted_skill AS weightedskill FROM teams
			WHERE id = ?`, id)
	})
	return list, totals, err
}

// ComputeAdvice reads the members of team id, strongest first, until the remaining members cannot change the advice.
func (r Teams) ComputeAdvice(
	ctx context.Context, id ListID, difficulty team.Difficulty, withCourage bool,
) (*team.Advice, error) {
	orderClause := ` ORDER BY skill DESC, position`
	if withCourage {
		orderClause = ` ORDER BY weighted_skill DESC, position`
	}
	return r.store.readValue(ctx, func(tx *transaction) (*team.Advice, error) {
		if _, err := r.getList(tx, id); err != nil {
			return nil, err
		}
		advice := &team.Advice{Difficulty: difficulty, WithCourage: withCourage, Options: []team.InviteOption{}}
		return advice, r.scanRows(tx, func(row entryRow[team.Member]) bool { return advice.AddCandidate(row.entry) },
			r.getNameScope(id).buildFromClause()+orderClause, id)
	})
}
