package spreecmd

import (
	"slices"
	"strings"

	"heist/db"
	"heist/domain"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output/render"
)

// This file parses, completes and previews the input at the prompts of guided play.

const playHelp = "A move is A or B and the crew's numbers or names, as in `b 3 6 9`; or `wait`. " +
	"`5b 3 6 9` or `5 wait` plans night 5, and `clear 5` undoes that. A blank line offers tonight's planned move. " +
	"Also: `options 5 without 3`, `rules`, `hint`, `end`."

// A guidedAction is a step of guided play.
type guidedAction int

const (
	askMoveAction guidedAction = iota
	showBoardAction
	showRulesAction
	showPlanAction
	editPlanAction
	listOptionsAction
	requestHintAction
	endSpreeAction
	offerPlanAction
	tryMoveAction
	playMoveAction
)

// A playerInput is a parsed input line: an action and its argument.
type playerInput struct {
	action guidedAction
	move   spree.Move
	edit   planEdit
	query  optionsQuery
	panel  func(*render.Writer) // displayed by askMoveAction; may be nil
}

// A keyword is a reserved word that can start an input line.
type keyword struct {
	name        string
	action      guidedAction
	description string
}

var keywords = []keyword{
	{"wait", tryMoveAction, "Robs nothing tonight."},
	{"options", listOptionsAction, "Lists the five best moves for a night alone, as in options 5 without 3."},
	{"plan", showPlanAction, "Plans a night, as in plan 5 b 3 6 9 or just 5b369."},
	{"clear", editPlanAction, "Clears the whole plan, or one night as in clear 5."},
	{"board", showBoardAction, "Shows the board."},
	{"rules", showRulesAction, "Shows how to play."},
	{"hint", requestHintAction, "Shows the perfect move, and makes this spree practice."},
	{"end", endSpreeAction, "Waits out the remaining nights, and grades the spree."},
}

func listKeywords() (names []string) {
	for _, entry := range keywords {
		names = append(names, entry.name)
	}
	return names
}

// trimCommandName removes a leading command name from args, such as `spree rob` in `spree rob b 3 6 9`.
func trimCommandName(args []string) []string {
	for len(args) > 1 && isKeyword(args[0], "spree", "rob", "try") {
		args = args[1:]
	}
	return args
}

// cutPlanEdit converts args to the equivalent arguments of `spree plan`, and reports whether args is a plan edit.
func cutPlanEdit(args []string) (editArgs []string, isEdit bool) {
	if len(args) > 1 && isKeyword(args[0], "plan") {
		return args[1:], true
	}
	return args, len(args) > 0 && (isKeyword(args[0], "clear") || '0' <= args[0][0] && args[0][0] <= '9')
}

func parsePlayerInput(s db.Spree, args []string) (playerInput, error) {
	args = trimCommandName(args)
	answer := text.Fold(strings.Join(args, " "))
	if _, isPlanned := s.Plan[s.Position.Night]; isPlanned && answer == "" {
		return playerInput{action: offerPlanAction, move: s.Week.ResolvePlannedMove(s.Position, s.Plan)}, nil
	}
	editArgs, isEdit := cutPlanEdit(args)
	keywordIndex := slices.Index(listKeywords(), answer)
	switch {
	case answer == "" || answer == "spree":
		return playerInput{action: showBoardAction}, nil
	case isWait(args):
		return playerInput{action: tryMoveAction}, nil
	case isEdit:
		edit, err := parsePlanEdit(s, editArgs)
		return playerInput{action: editPlanAction, edit: edit}, err
	case isKeyword(args[0], "options"):
		nightArgs, excludedArgs := args[1:], []string(nil)
		isWithout := func(arg string) bool { return isKeyword(arg, "without", "--without") }
		if i := slices.IndexFunc(args, isWithout); i >= 0 {
			nightArgs, excludedArgs = args[1:i], slices.DeleteFunc(slices.Clone(args[i:]), isWithout)
		}
		query, err := parseOptionsQuery(s, nightArgs, excludedArgs)
		return playerInput{action: listOptionsAction, query: query}, err
	case keywordIndex >= 0:
		return playerInput{action: keywords[keywordIndex].action}, nil
	}
	move, err := parseCurrentNightJob(s, args)
	suggestion := text.FormatSuggestion(answer, append(listKeywords(), "help"))
	if err != nil && len(answer) > 3 && suggestion != "" {
		err = domain.NewValidationError("%s is no move%s", text.QuoteInput(answer), suggestion)
	}
	return playerInput{action: tryMoveAction, move: move}, err
}

func completePlayerInput(s db.Spree, args []string) []string {
	if len(args) == 0 {
		return append(completeJob(s, nil), listKeywords()...)
	}
	args = trimCommandName(args)
	if len(args) == 1 && isKeyword(args[0], "plan") {
		return completePlanEdit(s, nil)
	}
	if editArgs, isEdit := cutPlanEdit(args); isEdit {
		return completePlanEdit(s, editArgs)
	}
	return completeJob(s, args)
}

func previewPlayerInput(w *render.Writer, s db.Spree, args []string) error {
	if args = trimCommandName(args); len(args) == 0 {
		return nil
	}
	input, err := parsePlayerInput(s, args)
	editArgs, isEdit := cutPlanEdit(args)
	keywordIndex := slices.Index(listKeywords(), text.Fold(args[0]))
	switch {
	case input.action == tryMoveAction && err == nil:
		spreeview.WriteMovePreview(w, s, s.Position.Night, input.move)
	case keywordIndex >= 0 && err == nil && input.edit.move == nil:
		w.WriteParagraph(render.Dim, "  "+keywords[keywordIndex].description)
	case isEdit:
		return previewPlanEdit(w, s, editArgs)
	case len(args) == 1 && previewTargets(w, s, s.Position.Night, args):
	default:
		return err
	}
	return nil
}
