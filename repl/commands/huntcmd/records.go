package huntcmd

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/hunt"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
)

var runColumns = listing.Listing[db.HuntSummary]{
	listing.NewCSVColumn("seed", func(run db.HuntSummary) string { return listing.FormatOptionalInteger(run.Seed) }),
	listing.NewCSVColumn("color", func(run db.HuntSummary) string { return string(run.Color) }),
	listing.NewIntegerColumn("", func(run db.HuntSummary) hunt.Points { return run.Score }).WithKey("score"),
	listing.NewIntegerColumn("", func(run db.HuntSummary) int64 { return run.BalloonCount }).WithKey("balloons"),
	listing.NewNameColumn("", func(run db.HuntSummary) domain.Name { return domain.Name(run.Name) }).WithKey("course"),
	listing.NewNameColumn("", func(run db.HuntSummary) domain.Name { return domain.Name(run.Digest) }).
		WithKey("digest"),
}

func formatCourse(course db.CourseName) string { return course.Name + " (" + course.Digest + ")" }

func formatRunOutcome(run db.HuntSummary) string {
	return "scored " + text.FormatInteger(run.Score) + " with " + string(run.Color) + ", from " +
		text.FormatCount(run.BalloonCount, "balloon") + " on " + formatCourse(run.CourseName)
}

func (c huntCommands) replayHunt(ctx context.Context, header db.RunHeader, isFull bool) (output.Result, error) {
	run, err := c.hunts.Get(ctx, header)
	if err != nil {
		return output.Result{}, err
	}
	run.Quiet = run.Quiet && !isFull
	return newHuntResult(run), nil
}

// A courseQuery is a course's name, seed or digest.
type courseQuery string

type leaderboardFlags struct {
	Course courseQuery `placeholder:"X" help:"Rank the hunts of one course, by its name, seed or digest"`
}

func (c huntCommands) loadStandings(ctx context.Context, filter any, limit int) (app.Standings, error) {
	type row = db.HuntStanding
	title, colorHeading, rows := "Balloon Hunt (free play)", "Favorite", c.hunts.ListStandings(ctx, limit)
	courseColumn := listing.NewNameColumn("Best on", func(r row) domain.Name { return domain.Name(r.Course) })
	digestColumn := listing.NewNameColumn("Digest", func(r row) domain.Name { return domain.Name(r.Digest) })
	if app.IsFilterSet(filter) {
		course, err := c.findCourse(ctx, string(filter.(*leaderboardFlags).Course))
		if err != nil {
			return app.Standings{}, err
		}
		title, colorHeading = title+" on "+formatCourse(course), "Best with"
		rows = c.hunts.ListCourseStandings(ctx, course, limit)
		courseColumn, digestColumn = courseColumn.ExcludeFromTable(), digestColumn.ExcludeFromTable()
	}
	columns := listing.Listing[row]{
		listing.NewCountColumn("Best", func(r row) hunt.Points { return r.Best }).WithKey("best"),
		listing.NewCountColumn("Total", func(r row) hunt.Points { return r.Total }).WithKey("total").WithLowPriority(),
		listing.NewCountColumn("Hunts", func(r row) int64 { return r.HuntCount }).WithKey("hunts"),
		listing.NewTextColumn(colorHeading, func(r row) string { return string(r.Color) }).WithKey("color"),
		courseColumn.WithKey("course"),
		digestColumn.WithKey("digest").WithLowPriority(),
	}
	getRanking := func(r *row) (*domain.Ranking, hunt.Points) { return &r.Ranking, r.Best }
	return app.NewStandings(title, rows, getRanking, columns), nil
}

// findCourse returns the unique course that matches query. A name or seed takes precedence over a digest prefix.
func (c huntCommands) findCourse(ctx context.Context, query string) (db.CourseName, error) {
	courses, err := c.hunts.ListCourses(ctx)
	if err != nil {
		return db.CourseName{}, err
	}
	const minDigestLength = 4
	foldedQuery, foldedFileName := text.Fold(query), text.Fold(filepath.Base(query))
	hasName := func(course db.CourseName) bool {
		return text.Fold(course.Name) == foldedFileName || listing.FormatOptionalInteger(course.Seed) == foldedQuery
	}
	hasDigest := func(course db.CourseName) bool {
		return len(foldedQuery) >= minDigestLength && strings.HasPrefix(course.Digest, foldedQuery)
	}
	for _, isMatch := range []func(db.CourseName) bool{hasName, hasDigest} {
		var digests []string
		for _, course := range courses {
			if isMatch(course) && !slices.Contains(digests, course.Digest) {
				digests = append(digests, course.Digest)
			}
		}
		if len(digests) == 1 {
			return courses[slices.IndexFunc(courses, isMatch)], nil
		}
		if len(digests) > 1 {
			return db.CourseName{}, domain.NewValidationError(
				"%s has meant different courses; give the digest of one: %s",
				text.QuoteInput(query), text.JoinTruncatedItems(digests))
		}
	}
	names := make([]string, len(courses))
	for i, course := range courses {
		names[i] = course.Name
	}
	hint := cmp.Or(text.FormatSuggestion(query, names), "; `course` lists those that have")
	return db.CourseName{},
		domain.NewValidationError("no course called %s has been hunted%s", text.QuoteInput(query), hint)
}

func (c huntCommands) loadStats(ctx context.Context, player domain.Name) (app.Stats, error) {
	standing, err := c.hunts.GetRecord(ctx, player)
	stats := app.Stats{
		Fields:     output.Object{{Key: "hunt", Value: standing.Record}},
		WriteLines: output.NewTextRenderer("Hunts: none yet"),
	}
	if standing.HuntCount > 0 {
		stats.Fields = append(stats.Fields, output.Field{Key: "color", Value: standing.Color})
		stats.WriteLines = output.NewTextRenderer("Hunts: %s; best score %s on %s, total %s, favorite color %s",
			text.FormatInteger(standing.HuntCount), text.FormatInteger(standing.Best), standing.Course,
			text.FormatInteger(standing.Total), standing.Color)
	}
	return stats, err
}
