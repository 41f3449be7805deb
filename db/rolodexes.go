package db

import (
	"context"

	"heist/domain"
	"heist/domain/crew"
)

// Rolodexes is the repository of rolodexes and their operatives.
type Rolodexes struct{ Roster[crew.Operative] }

func newRolodexes(s *Store) Rolodexes {
	return Rolodexes{Roster[crew.Operative]{Lists{s, &rolodexSchema}, &operativeMapping}}
}

// RolodexKind holds the nouns for rolodexes.
var RolodexKind = ListKind{ListNoun: "rolodex", EntryNoun: "operative"}

var rolodexSchema = listSchema{
	ListKind:     RolodexKind,
	listTable:    "rolodexes",
	entryTable:   "operatives",
	listIDColumn: "rolodex_id",
	valueColumns: []string{"specialty", "skill", "cut"},
}

const operativeColumns = `position AS "index", name, specialty, skill, cut`

var operativeMapping = entryMapping[crew.Operative]{
	getName:     func(o *crew.Operative) *domain.Name { return &o.Name },
	setPosition: func(o *crew.Operative, position int64) { o.Index = crew.Index(position) },
	newValueScanner: func() ([]any, func() crew.Operative) {
		var specialty string
		var skill, cut int64
		return []any{&specialty, &skill, &cut}, func() crew.Operative {
			return crew.Operative{Specialty: crew.Specialty(specialty), Skill: crew.Skill(skill), Cut: crew.Cut(cut)}
		}
	},
	appendValues: func(args []any, o crew.Operative) []any {
		return append(args, string(o.Specialty), int64(o.Skill), int64(o.Cut))
	},
	validateUpdates: checkPickedCuts,
}

// checkPickedCuts returns a validation error if updatedRows would make the cuts of the open job's crew exceed 100%.
func checkPickedCuts(tx *transaction, id ListID, updatedRows domain.Rows[crew.Operative]) error {
	pickedCrew, err := loadPickedCrew(tx, id)
	if err != nil || len(pickedCrew) == 0 {
		return err
	}
	turnsByIndex := make(map[crew.Index]int, len(pickedCrew))
	for turn, member := range pickedCrew {
		turnsByIndex[member.Index] = turn
	}
	err = updatedRows(func(operative crew.Operative) bool {
		if turn, isPicked := turnsByIndex[operative.Index]; isPicked {
			pickedCrew[turn] = operative
		}
		return true
	})
	if err != nil {
		return err
	}
	return pickedCrew.ValidateCuts()
}

// ReadOperativesByCut calls read with a source of the operatives of rolodex id in order of cut, in one transaction.
// Their Name fields are empty, so that the index covers the query; LoadNames sets them.
func (r Rolodexes) ReadOperativesByCut(ctx context.Context, id ListID, read func(crew.OperativeSource) error) error {
	return r.store.runReadTransaction(ctx, func(tx *transaction) error {
		if _, err := r.getList(tx, id); err != nil {
			return err
		}
		return read(func(specialty crew.Specialty, minCut crew.Cut, visit func(crew.Operative) bool) error {
			return tx.VisitRows(visit, `SELECT position AS "index", specialty, skill, cut FROM operatives
				WHERE rolodex_id = ? AND specialty = ? AND cut >= ? ORDER BY cut, skill DESC, position`,
				id, specialty, minCut)
		})
	})
}

// LoadNames sets the names of operatives from ReadOperativesByCut. It fails with ErrConflict if one has changed since.
func (r Rolodexes) LoadNames(ctx context.Context, id ListID, operatives []*crew.Operative) error {
	return r.store.runReadTransaction(ctx, func(tx *transaction) error {
		names := map[crew.Index]domain.Name{}
		for _, operative := range operatives {
			if names[operative.Index] == "" {
				storedOperative, _, err := r.findByPosition(tx, id, int64(operative.Index))
				if err != nil {
					return err
				}
				if operative.Name = storedOperative.Name; storedOperative != *operative {
					return ErrConflict
				}
				names[operative.Index] = storedOperative.Name
			}
			operative.Name = names[operative.Index]
		}
		return nil
	})
}

// checkOperativesUnchanged fails with ErrConflict unless each of expected equals the stored operative with its index.
func (r Rolodexes) checkOperativesUnchanged(tx *transaction, id ListID, expected []crew.Operative) error {
	for _, operative := range expected {
		storedOperative, _, err := r.findByPosition(tx, id, int64(operative.Index))
		if err != nil {
			return err
		}
		if storedOperative != operative {
			return ErrConflict
		}
	}
	return nil
}
