package spreecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// dealCommands deal a spree, and display the open spree in the board, the greeting and the shell prompt.
type dealCommands struct {
	sprees    db.Sprees
	selection *db.Selection
	now       app.Clock
	ui        app.UI
	tracker   *spreeTracker
}

func (c dealCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "spree", Action: shell.NewAction(c.showBoard),
		Summary: "Show the spree's board; subcommands play it",
		Detail: "A spree is seven nights of Heist Part II on a dealt hand. Tonight's crew cannot work tomorrow, " +
			"and a member whose system holds is jailed. `play spree` is the guided way through it.",
		Examples: []string{"spree"},
	}, {
		Name: "spree new", Args: "[CODE]", Action: shell.NewAction(c.dealSpree), Complete: c.completeCode,
		Preview: shell.NewPreview(c.previewCode),
		Summary: "Deal a spree",
		Detail: "CODE is up to 40 letters, digits and dashes, and may end in +VARIANT, which is " +
			text.JoinSeries(spree.ListVariants(), "or") + ". Without CODE it deals the daily: today's date, with the " +
			"weekday's variant. A code deals the same week for everyone. Only your first spree on a code is ranked.",
		Examples: []string{"spree new friday-club"},
	}}
}

func (c dealCommands) showBoard(ctx context.Context, _ lexer.Tokens) (output.Result, error) {
	s, err := c.tracker.loadOpenSpree(ctx)
	if err != nil {
		return output.Result{}, err
	}
	return c.tracker.newBoardResult(s), nil
}

func (c dealCommands) dealSpree(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	code, err := c.parseCodeOrDaily(args)
	if err != nil {
		return output.Result{}, err
	}
	s, err := c.startSpree(ctx, code)
	if err != nil {
		return output.Result{}, err
	}
	return c.tracker.newBoardResult(s), nil
}

// parseCodeOrDaily parses args as a code that can be dealt today, and returns the daily's code if args is empty.
func (c dealCommands) parseCodeOrDaily(args lexer.Tokens) (spree.Code, error) {
	if args.String() == "" {
		return spree.NewDay(c.now()).FormatDailyCode(), nil
	}
	return c.parseCode(args.String())
}

// parseCode parses input with spree.ParseCode, and rejects the daily code of a future date.
func (c dealCommands) parseCode(input string) (spree.Code, error) {
	code, err := spree.ParseCode(input)
	today := spree.NewDay(c.now())
	if day, isDaily := code.ParseDailyDay(); isDaily && day > today {
		return "", domain.NewValidationError(
			"%s is a future daily, which cannot be dealt before its date; today's is %s", code, today.FormatDailyCode())
	}
	return code, err
}

// previewCode validates args as a code, and writes the rule of its variant.
func (c dealCommands) previewCode(_ context.Context, w *render.Writer, args lexer.Tokens) error {
	code, err := c.parseCodeOrDaily(args)
	if summary := code.GetVariant().GetRules().Summary; summary != "" && args.String() != "" {
		w.WriteParagraph(render.Dim, summary)
	}
	return err
}

func (c dealCommands) startSpree(ctx context.Context, code spree.Code) (db.Spree, error) {
	s, err := c.tracker.openSpree(ctx, func() (db.Spree, error) {
		deal, err := c.sprees.GetDeal(ctx, code)
		if err != nil {
			return db.Spree{}, err
		}
		return c.sprees.StartSpree(ctx, c.selection.Player, deal, c.now())
	})
	if err != nil {
		return s, err
	}
	if !s.Ranked {
		c.ui.WriteNotef("you have played or been shown %s before, so this spree is practice", code)
	}
	if day, isDate := code.ParseDay(); isDate {
		c.ui.WriteNotef("%s is a plain code; the daily of that date is %s", code, day.FormatDailyCode())
	}
	return s, nil
}

// resumeOrStartSpree returns the open spree, unless args is a different code. If no spree is open and args is empty, it
// deals the daily; in interactive mode it first prompts for a code if the daily has been played.
func (c dealCommands) resumeOrStartSpree(ctx context.Context, args lexer.Tokens) (db.Spree, error) {
	code, err := c.parseCodeOrDaily(args)
	if err != nil {
		return db.Spree{}, err
	}
	hasCode := args.String() != ""
	switch s, err := c.tracker.loadOpenSpree(ctx); {
	case errors.Is(err, db.ErrNoSpree):
	case err != nil || !hasCode || s.Week.Code == code:
		return s, err
	}
	hasPlayed, err := c.hasSpreeOnCode(ctx, code)
	if err == nil && hasPlayed && !hasCode && c.ui.IsInteractive() {
		code, err = shell.Prompt[spree.Code]{
			Text:  "You have played today's spree. Enter another code, as in rematch+heat",
			Help:  "Each code deals its own week, the same for everyone. Only your first spree on a code is ranked.",
			Parse: c.parseCode, Complete: c.completeCode,
		}.WithDefault("to practice today's", code).Ask(ctx, c.ui)
	}
	if err != nil {
		return db.Spree{}, err
	}
	return c.startSpree(ctx, code)
}

// hasSpreeOnCode reports whether the current player has a spree on code. An empty code matches every spree.
func (c dealCommands) hasSpreeOnCode(ctx context.Context, code spree.Code) (bool, error) {
	return c.sprees.HasSpreeOnCode(ctx, c.selection.Player, code)
}

// completeCode completes prefix with today's daily and the latest codes, or with the variants if prefix contains "+".
func (c dealCommands) completeCode(ctx context.Context, prefix string) ([]string, bool) {
	var codes []string
	if baseCode, _, hasVariant := strings.Cut(prefix, "+"); hasVariant {
		for _, variant := range spree.ListVariants() {
			codes = append(codes, string(spree.Code(baseCode).AppendVariant(variant)))
		}
	} else {
		codes, _ = app.NewCompleter(c.sprees.CompleteCode)(ctx, prefix)
		if dailyCode := string(spree.NewDay(c.now()).FormatDailyCode()); !slices.Contains(codes, dailyCode) {
			codes = append(codes, dailyCode)
		}
	}
	return shell.NewListCompleter(codes)(ctx, prefix)
}

func (c dealCommands) loadGreeting(ctx context.Context) ([]string, error) {
	today := spree.NewDay(c.now())
	s, err := c.tracker.loadOpenSpree(ctx)
	if !errors.Is(err, db.ErrNoSpree) {
		lines := []string{fmt.Sprintf("Your spree %s is at night %d, with %s kept; `play spree` goes on.",
			s.Week.Code, s.Position.Night, spreeview.FormatMoney(s.Kept))}
		if s.Week.Code != today.FormatDailyCode() {
			lines = append(lines, fmt.Sprintf("Today's variant is %s.", today.GetVariant()))
		}
		return lines, err
	}
	if hasPlayed, err := c.hasSpreeOnCode(ctx, today.FormatDailyCode()); hasPlayed || err != nil {
		return []string{fmt.Sprintf("You have played today's spree (%s); tomorrow's is %s.",
			today.GetVariant(), (today + 1).GetVariant())}, err
	}
	standing, err := c.sprees.GetStanding(ctx, c.selection.Player, c.now())
	greeting := fmt.Sprintf("Today's spree has not been played; `play spree` deals it (%s)", today.GetVariant())
	if standing.Streak > 0 {
		greeting += ", and keeps your streak of " + text.FormatCount(standing.Streak, "day")
	}
	return []string{greeting + "."}, err
}

// loadStatus returns the open spree's night for the shell prompt. If no night is recorded as displayed, it records the
// current night.
func (c dealCommands) loadStatus(ctx context.Context) (string, error) {
	s, err := c.tracker.loadOpenSpree(ctx)
	if err != nil {
		return "", err
	}
	_, found, err := c.tracker.findDisplayedVersion(ctx)
	if err != nil {
		return "", err
	}
	if !found {
		c.tracker.recordDisplayedVersion(s)
	}
	return fmt.Sprint("spree night ", s.Position.Night), nil
}

type boardJSON struct {
	Code       spree.Code              `json:"code"`
	Night      int                     `json:"night"`
	Kept       crew.Cents              `json:"kept_cents"`
	Ranked     bool                    `json:"ranked"`
	Operatives []spree.OperativeStatus `json:"operatives"`
	Nights     []spree.Night           `json:"nights"`
	Variant    spree.Variant           `json:"variant"`
	Heat       *int                    `json:"heat,omitzero"`
	JobsLeft   *int                    `json:"jobs_left,omitzero"`
}

func newBoardJSON(s db.Spree) boardJSON {
	board := boardJSON{
		Code: s.Week.Code, Night: s.Position.Night, Kept: s.Kept, Ranked: s.Ranked,
		Operatives: s.Week.ListStatuses(s.Position), Nights: s.Week.Nights, Variant: s.Week.Rules.Variant,
	}
	if s.Week.Rules.HeatPerJob > 0 {
		board.Heat = &s.Position.Heat
	}
	if remainingJobCount, isLimited := s.Week.Rules.CountJobsLeft(s.Position); isLimited {
		board.JobsLeft = &remainingJobCount
	}
	return board
}
