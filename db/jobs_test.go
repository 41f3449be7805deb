package db

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"heist/domain"
	"heist/domain/crew"
)

func TestRosterChangesRespectCrewCutLimit(t *testing.T) {
	s := openNewStore(t)
	id := requireValue(s.Rolodexes.Create(ctx, defaultListID, "test")).ID
	job := openJob(s, id, 1)
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			applyRandomChange(t, s.Rolodexes.Roster, id, operativeGenerator)
			operative, found := requireValues(s.Rolodexes.FindByName(ctx, id, nameGenerator.Draw(t, "pick")))
			if found {
				_, err := pickOperatives(s, job, int64(operative.Index))
				if err != nil && !domain.IsValidationError(err) {
					t.Fatal(err)
				}
			}
			if job := requireValue(s.Jobs.Get(ctx, id)); job.Crew.SumCuts() > 100 {
				t.Fatalf("the cuts of crew %v sum to %d, expected at most 100", job.Crew, job.Crew.SumCuts())
			}
		}
	})
}

func TestStaleCrewIsRejected(t *testing.T) {
	s := openNewStore(t)
	job := requireValue(pickOperatives(s, openJob(s, defaultListID, 1), 1))
	oldOperative, newOperative := job.Crew[0], job.Crew[0]
	newOperative.Cut = 100
	requireValue(0, s.Rolodexes.Edit(ctx, defaultListID, oldOperative, newOperative))
	for operation, err := range map[string]error{
		"drop":  getError(s.Jobs.ChangeCrew(ctx, job, crew.Crew.DropOperatives, job.Crew)),
		"heist": getError(s.Jobs.RunHeist(ctx, job, "You", fixedTime)),
		"edit":  s.Rolodexes.Edit(ctx, defaultListID, oldOperative, oldOperative),
		"names": s.Rolodexes.LoadNames(ctx, defaultListID, []*crew.Operative{&oldOperative}),
	} {
		if !errors.Is(err, ErrConflict) {
			t.Errorf("%s: actual %v, expected ErrConflict", operation, err)
		}
	}
	// A job with the same seed is still a different job.
	previousJob := Job{Rolodex: job.Rolodex, Number: openJob(s, defaultListID, 1).Number - 1}
	if _, err := s.Jobs.RunHeist(ctx, previousJob, "You", fixedTime); !errors.Is(err, ErrJobReplaced) {
		t.Errorf("actual %v, expected ErrJobReplaced", err)
	}
}
