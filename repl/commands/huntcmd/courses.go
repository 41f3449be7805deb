package huntcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"heist/db"
	"heist/domain"
	"heist/domain/hunt"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/files"
	"heist/repl/files/coursefile"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

const (
	defaultCourseFile = "game.dat"
	builtInCourseName = "built-in"
)

type generatorFlags struct {
	Random hunt.CourseLength `placeholder:"N" help:"Generate a course of N balloons"`
	Seed   *domain.Seed      `placeholder:"S" help:"The same seed generates the same course"`
}

func (c huntCommands) generateCourse(flags generatorFlags) (hunt.Course, db.CourseName) {
	seed := app.ResolveSeed(flags.Seed)
	c.ui.WriteNotef("the course is %s generated with seed %d", text.FormatCount(flags.Random, "balloon"), seed)
	return hunt.GenerateCourse(flags.Random, seed),
		db.CourseName{Name: "seed " + listing.FormatInteger(seed), Seed: &seed}
}

// loadCourse returns the course that inputPath and flags select, and prints a note that identifies it.
func (c huntCommands) loadCourse(
	ctx context.Context, inputPath string, flags huntFlags,
) (course hunt.Course, name db.CourseName, err error) {
	if inputPath == "" && flags.Generated.Random > 0 {
		course, name = c.generateCourse(flags.Generated)
		return course, name, nil
	}
	path := cmp.Or(inputPath, defaultCourseFile)
	err = c.files.ReadFile(ctx, path, flags.EncodingFlag, func(source *files.Text) (notes []string, err error) {
		content, err := source.ReadAll()
		if err == nil {
			course, notes, err = coursefile.Parse(content)
		}
		return notes, err
	})
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case isMissing && inputPath == "":
		c.ui.WriteNotef("the course is the built-in one, as there is no %s here", defaultCourseFile)
		return hunt.NewBuiltInCourse(), db.CourseName{Name: builtInCourseName}, nil
	case isMissing && flags.Player != "" && filepath.Ext(path) == "" && filepath.Dir(path) == ".":
		err = fmt.Errorf("%w; if it is part of the player's name, put the name in quotes", err)
	}
	if err != nil {
		return nil, name, err
	}
	c.ui.WriteNotef("the course is %s, with %s", path, text.FormatCount(len(course), "balloon"))
	return course, db.CourseName{Name: text.EscapeControls(filepath.Base(path))}, nil
}

func (c huntCommands) listCourses(ctx context.Context, _ lexer.Tokens) (output.Result, error) {
	courses, err := c.hunts.ListCourses(ctx)
	data := map[string][]db.CourseName{"courses": courses}
	return output.Result{Data: data, IsPageable: true, Text: func(w *render.Writer) {
		if len(courses) == 0 {
			w.WriteLine("No course has been hunted yet.")
		}
		listing.Listing[db.CourseName]{
			listing.NewTextColumn("Digest", func(course db.CourseName) string { return course.Digest }),
			listing.NewWrappingColumn("Course", func(course db.CourseName) string { return course.Name }),
		}.WriteRows(w, courses...)
	}}, err
}

type exportFlags struct {
	Generated generatorFlags `embed:""`
	app.ForceFlag
}

func (c huntCommands) exportCourse(ctx context.Context, args lexer.Tokens, flags exportFlags) (output.Result, error) {
	course := hunt.NewBuiltInCourse()
	if flags.Generated.Random > 0 {
		course, _ = c.generateCourse(flags.Generated)
	} else if flags.Generated.Seed != nil {
		return output.Result{}, shell.NewUsageError("--seed goes with --random N; the built-in course has none")
	}
	return c.files.RunExport(ctx, args, flags.ForceFlag, "text", func(w io.Writer, _ bool) (int64, error) {
		return int64(len(course)), coursefile.Write(w, course)
	})
}
