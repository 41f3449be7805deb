package spreecmd

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// This file parses, completes and previews the arguments that the commands share with guided play.

// splitArguments splits tokens at spaces and commas.
func splitArguments(tokens lexer.Tokens) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(tokens.ListTexts(), " "), ",", " "))
}

// splitIndexes splits each element of args that has three or more index digits, such as 369, into single digits. A
// two-digit argument is not split, so that it is reported as an invalid index.
func splitIndexes(args []string) (expandedArgs []string) {
	for _, arg := range args {
		if len(arg) > 2 && strings.Trim(arg, indexDigits) == "" {
			expandedArgs = append(expandedArgs, strings.Split(arg, "")...)
		} else {
			expandedArgs = append(expandedArgs, arg)
		}
	}
	return expandedArgs
}

const indexDigits = "123456789"

func isKeyword(arg string, keywords ...string) bool {
	return slices.Contains(keywords, text.Fold(arg))
}

func isWait(args []string) bool { return len(args) == 1 && isKeyword(args[0], "wait", "w") }

// formatInput formats move in the syntax of the move prompt.
func formatInput(move spree.Move) string { return strings.ToLower(move.String()) }

// findExampleMove returns the option for night with the largest positive expected take and a success probability of at
// least 0.5, or a wait if there is none. It excludes the planned crew of night+1 and otherwise ignores the later
// nights, so it does not reveal the optimal move.
func findExampleMove(s db.Spree, night int) spree.Move {
	position := s.Week.ProjectPosition(s.Position, s.Plan, night)
	for _, option := range s.Week.ListJobCandidates(position, nil, s.Plan[night+1].Crew) {
		if option.Expected > 0 && option.Odds.ToFloat() >= 0.5 {
			return option.Move
		}
	}
	return spree.Move{}
}

const moveSyntax = "a move is a target and a crew, as in b 3 6 9"

// parseJob parses args as a target and a crew, which may be joined as in b369. It does not validate the move.
func parseJob(week spree.Week, args []string) (spree.Move, error) {
	if len(args) == 0 {
		return spree.Move{}, domain.NewValidationError(moveSyntax)
	}
	label, members := args[0], splitIndexes(args[1:])
	if len(strings.TrimRight(label, indexDigits)) == 1 {
		label, members = label[:1], append(strings.Split(label[1:], ""), members...)
	}
	if _, err := spree.ParseLabel(label); err != nil {
		return spree.Move{}, fmt.Errorf("%w; %s", err, moveSyntax)
	}
	return week.ParseMove(label, members...)
}

// parseCurrentNightJob parses args with parseJob, and validates the move against s.Position.
func parseCurrentNightJob(s db.Spree, args []string) (spree.Move, error) {
	move, err := parseJob(s.Week, args)
	if err != nil {
		return move, err
	}
	return move, s.Week.ValidateMove(s.Position, move)
}

// parseRemainingNight parses input as a night of s that has not been played.
func parseRemainingNight(s db.Spree, input string) (int, error) {
	night, err := nightRange.Parse(input)
	if err == nil && int(night) < s.Position.Night {
		err = domain.NewValidationError("night %d has been played; tonight is night %d", night, s.Position.Night)
	}
	return int(night), err
}

// splitNight splits args, which must not be empty, into a night number and the remaining arguments. The number may be
// a prefix of args[0], as in 5b or 5wait.
func splitNight(args []string) (night string, remainingArgs []string) {
	suffix := strings.TrimLeft(args[0], "0"+indexDigits)
	if suffix == "" || suffix == args[0] {
		return args[0], args[1:]
	}
	return strings.TrimSuffix(args[0], suffix), append([]string{suffix}, args[1:]...)
}

// A planEdit sets or clears the planned move of a night.
type planEdit struct {
	night int         // 0 if the edit clears every night.
	move  *spree.Move // nil if the edit clears the planned move.
}

// parsePlanEdit parses args, which must not be empty, as NIGHT TARGET WHO..., NIGHT wait or clear [NIGHT].
func parsePlanEdit(s db.Spree, args []string) (planEdit, error) {
	if isKeyword(args[0], "clear") {
		if len(args) == 1 {
			return planEdit{}, nil
		}
		night, err := parseRemainingNight(s, strings.Join(args[1:], " "))
		return planEdit{night: night}, err
	}
	nightText, remainingArgs := splitNight(args)
	night, err := parseRemainingNight(s, nightText)
	if err != nil {
		return planEdit{}, err
	}
	var move spree.Move
	switch {
	case len(remainingArgs) == 0:
		return planEdit{}, domain.NewValidationError("night %d needs a move, as in %[1]d b 3 6 9 or %[1]d wait", night)
	case len(remainingArgs) == 1 && isKeyword(remainingArgs[0], "clear"):
		return planEdit{night: night}, nil
	case !isWait(remainingArgs):
		if move, err = parseJob(s.Week, remainingArgs); err != nil {
			return planEdit{}, err
		}
	}
	return planEdit{night, &move}, s.Week.ValidatePlannedMove(s.Position, night, move)
}

// An optionsQuery holds the arguments of `spree options`.
type optionsQuery struct {
	night              int
	excludedOperatives spree.Set
}

func parseOptionsQuery(s db.Spree, nightArgs, excludedArgs []string) (query optionsQuery, err error) {
	query.night = s.Position.Night
	if len(nightArgs) > 0 {
		if query.night, err = parseRemainingNight(s, strings.Join(nightArgs, " ")); err != nil {
			return query, err
		}
	}
	for _, arg := range splitIndexes(excludedArgs) {
		operative, err := s.Week.FindOperative(arg)
		if err != nil {
			return query, err
		}
		query.excludedOperatives |= spree.NewSet(operative.Index)
	}
	return query, nil
}

// An argumentCompleter returns the candidates for the argument that follows args in s.
type argumentCompleter func(s db.Spree, args []string) []string

// completeLastArgument applies complete to the last argument of line, and returns whole lines.
func completeLastArgument(ctx context.Context, s db.Spree, line string, complete argumentCompleter) []string {
	linePrefix := line[:strings.LastIndexByte(line, ' ')+1]
	candidates := complete(s, splitArguments(lexer.NewLiteralTokens(linePrefix)))
	matches, _ := shell.NewListCompleter(candidates)(ctx, line[len(linePrefix):])
	for i := range matches {
		matches[i] = linePrefix + matches[i]
	}
	return matches
}

// listAcceptedArguments returns the targets, operatives and keywords that parse accepts after args. A target is
// accepted if some operative could follow it.
func listAcceptedArguments[T any](s db.Spree, args []string, parse func(db.Spree, []string) (T, error)) []string {
	isAccepted := func(suffix ...string) bool {
		_, err := parse(s, slices.Concat(args, suffix))
		return err == nil
	}
	var acceptedArgs []string
	for _, operative := range s.Week.Operatives {
		if name := string(operative.Name); isAccepted(name) {
			acceptedArgs = append(acceptedArgs, name)
		} else if isAccepted("a", name) {
			acceptedArgs = []string{"a", "b"}
			break
		}
	}
	if isAccepted("wait") {
		acceptedArgs = append(acceptedArgs, "wait")
	}
	return acceptedArgs
}

func completeJob(s db.Spree, args []string) []string {
	return listAcceptedArguments(s, args, parseCurrentNightJob)
}

func completePlanEdit(s db.Spree, args []string) (candidates []string) {
	if len(args) == 0 || len(args) == 1 && isKeyword(args[0], "clear") {
		for night := s.Position.Night; night <= spree.NightCount; night++ {
			candidates = append(candidates, strconv.Itoa(night))
		}
		if len(args) == 0 {
			candidates = append(candidates, "clear")
		}
		return candidates
	}
	return listAcceptedArguments(s, args, parsePlanEdit)
}

// previewTargets writes the targets of night if args is empty or only a target label, and reports whether it did.
func previewTargets(w *render.Writer, s db.Spree, night int, args []string) bool {
	if len(args) == 0 {
		spreeview.WriteTargetPreview(w, s.Week, night, spree.TargetA, spree.TargetB)
		return true
	}
	label, err := spree.ParseLabel(strings.Join(args, " "))
	if err == nil {
		spreeview.WriteTargetPreview(w, s.Week, night, label)
	}
	return err == nil
}

func previewJob(w *render.Writer, s db.Spree, args []string) error {
	if len(args) == 0 || previewTargets(w, s, s.Position.Night, args) {
		return nil
	}
	move, err := parseCurrentNightJob(s, args)
	if err == nil {
		spreeview.WriteMovePreview(w, s, s.Position.Night, move)
	}
	return err
}

func previewWait(w *render.Writer, s db.Spree, _ []string) error {
	spreeview.WriteMovePreview(w, s, s.Position.Night, spree.Move{})
	return nil
}

func previewPlanEdit(w *render.Writer, s db.Spree, args []string) error {
	if len(args) == 0 {
		return nil
	}
	nightText, remainingArgs := splitNight(args)
	if night, err := parseRemainingNight(s, nightText); err == nil && previewTargets(w, s, night, remainingArgs) {
		return nil
	}
	edit, err := parsePlanEdit(s, args)
	if err == nil && edit.move != nil {
		spreeview.WriteMovePreview(w, s, edit.night, *edit.move)
	}
	return err
}
