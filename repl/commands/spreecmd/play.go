package spreecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"heist/db"
	"heist/domain"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// revealDelay is the pause before each step of a job's result.
const revealDelay = 350 * time.Millisecond

// playCommand implements `play spree`. It sequences the prompts, and delegates each action to another command.
type playCommand struct {
	ui      app.UI
	tracker *spreeTracker
	deals   dealCommands
	moves   moveCommands
	plans   planCommands
	reviews reviewCommands
}

func (c playCommand) newCommand() *shell.Command {
	return &shell.Command{
		Name: "play spree", Args: "[CODE]", Action: shell.NewFlagAction(c.playSpree), Complete: c.deals.completeCode,
		Preview: shell.NewPreview(c.deals.previewCode), FeaturedRank: 2,
		Summary: "Play today's spree: seven nights, graded",
		Detail: "It continues your open spree, or else deals CODE, which defaults to today's daily. " +
			"You can leave at any question and lose nothing. `help rules` has the rules.",
		Examples: []string{"play spree"},
	}
}

// playFromMenu calls playSpree, with flags.Seed as the code if it is set.
func (c playCommand) playFromMenu(ctx context.Context, _ lexer.Tokens, flags app.PlayFlags) (output.Result, error) {
	return c.playSpree(ctx, lexer.NewLiteralTokens(listing.FormatOptionalInteger(flags.Seed)), app.YesFlag{})
}

func (c playCommand) playSpree(ctx context.Context, args lexer.Tokens, flags app.YesFlag) (output.Result, error) {
	hasPlayedBefore, err := c.deals.hasSpreeOnCode(ctx, "")
	if err != nil {
		return output.Result{}, err
	}
	s, err := c.deals.resumeOrStartSpree(ctx, args)
	if err != nil {
		return output.Result{}, err
	}
	game := &guidedGame{playCommand: c, spree: s, flags: flags, isBoardPinned: c.ui.CanShowHeader()}
	for _, move := range s.ListMoves() {
		game.addToHistory(formatInput(move))
	}
	input := playerInput{action: showBoardAction}
	if !hasPlayedBefore && c.ui.IsInteractive() {
		input.action = showRulesAction
	}
	for err == nil && game.spree.Run == nil {
		input, err = game.handleInput(ctx, input)
	}
	switch hasExited := errors.Is(err, shell.ErrPromptExited); {
	case game.spree.Run != nil && (err == nil || hasExited):
		return c.reviews.newFinalResult(ctx, game.spree), nil
	case hasExited:
		return output.Result{
			Data: newBoardJSON(game.spree),
			Text: output.NewTextRenderer("The spree is saved at night %d; `play spree` goes on with it.",
				game.spree.Position.Night),
		}, nil
	}
	return output.Result{}, err
}

// A guidedGame is the state of one run of `play spree`.
type guidedGame struct {
	playCommand
	spree          db.Spree
	flags          app.YesFlag
	history        []string // the earlier input lines and played moves, which the Up key recalls.
	unreadRowCount int      // the number of result rows to keep visible above the next board.
	// isBoardPinned is true if the board is redrawn above each prompt, and false if it is printed once per night.
	isBoardPinned bool
}

// handleInput performs input.action and returns the next input, which is undefined if the spree has finished.
func (g *guidedGame) handleInput(ctx context.Context, input playerInput) (playerInput, error) {
	var err error
	switch input.action {
	case showBoardAction:
		g.tracker.recordDisplayedVersion(g.spree)
		if !g.isBoardPinned {
			return g.askMove(ctx, g.writeBoard)
		}
	case showRulesAction:
		return g.showRules(ctx)
	case showPlanAction:
		if !g.isBoardPinned {
			return g.askMove(ctx, newPlanResult(g.spree).Text)
		}
	case editPlanAction:
		updatedSpree, err := g.plans.savePlanEdit(ctx, g.spree, input.edit)
		if err != nil {
			return g.recoverFromStaleBoard(ctx, err)
		}
		g.spree = updatedSpree
		return playerInput{action: showPlanAction}, nil
	case listOptionsAction:
		return g.askMove(ctx, newOptionsResult(g.spree, input.query).Text)
	case requestHintAction:
		var hint output.Result
		if hint, g.spree, err = g.moves.requestHint(ctx, g.spree, g.flags); err != nil {
			return input, err
		}
		return g.askMove(ctx, hint.Text)
	case endSpreeAction:
		if g.spree, err = g.moves.skipRemainingNights(ctx, g.spree, g.flags); err != nil || g.spree.Run != nil {
			return input, err
		}
	case offerPlanAction, tryMoveAction:
		return g.confirmMove(ctx, input)
	case playMoveAction:
		return g.playMove(ctx, input.move)
	}
	return g.askMove(ctx, input.panel)
}

func (g *guidedGame) writeBoard(w *render.Writer) {
	spreeview.WriteBoard(w, g.spree)
	w.WriteParagraph(render.Dim, g.formatUsage(w.Width))
}

// showRules prints the rules. In interactive mode it then waits for input, because printing the board would scroll the
// rules off the screen.
func (g *guidedGame) showRules(ctx context.Context) (playerInput, error) {
	err := g.ui.WritePromptText(ctx, func(w *render.Writer) {
		spreeview.WriteInstructions(w, g.spree.Week.Rules)
	})
	if err != nil || !g.ui.IsInteractive() {
		return playerInput{action: askMoveAction}, err
	}
	prompt := g.newPrompt("Press Enter for the board")
	prompt.Preview = nil
	prompt.ParseTokens = func(answer lexer.Tokens) (playerInput, error) {
		if answer.String() == "" {
			return playerInput{action: showBoardAction}, nil
		}
		return g.parseAnswer(answer)
	}
	return prompt.Ask(ctx, g.ui)
}

// findNightToPlan returns the unplanned future night of s whose target B has the most cash, or 0 if there is none.
func findNightToPlan(s db.Spree) (maxCashNight int) {
	maxCash := 0
	for night := s.Position.Night + 1; night <= spree.NightCount; night++ {
		_, isPlanned := s.Plan[night]
		if cash := s.Week.GetTarget(night, spree.TargetB).Cash; cash > maxCash && !isPlanned {
			maxCashNight, maxCash = night, cash
		}
	}
	return maxCashNight
}

// formatUsage returns the usage line that is displayed below the board, for a terminal of width columns.
func (g *guidedGame) formatUsage(width int) string {
	night := findNightToPlan(g.spree)
	if night == 0 {
		return "Also: options, clear, wait, rules, help."
	}
	example := fmt.Sprint(night, " wait")
	compactExample := example
	if move := findExampleMove(g.spree, night); !move.IsWait() {
		example = fmt.Sprint(night, formatInput(move))
		compactExample = strings.ReplaceAll(example, " ", "")
	}
	usage := fmt.Sprintf("Plan ahead: %s plans night %d; options %[2]d lists moves. Also: wait, help.", example, night)
	if width > 0 && len(usage) > width {
		return fmt.Sprintf("%s plans night %d. Also: options, wait, help.", compactExample, night)
	}
	return usage
}

func (g *guidedGame) newPrompt(promptText string) shell.Prompt[playerInput] {
	s := g.spree
	return shell.Prompt[playerInput]{
		Text: promptText, Help: playHelp, ParseTokens: g.parseAnswer, History: g.history,
		Preview: func(_ context.Context, w *render.Writer, answer lexer.Tokens) error {
			return previewPlayerInput(w, s, splitArguments(answer))
		},
		Complete: func(ctx context.Context, line string) ([]string, bool) {
			return completeLastArgument(ctx, s, line, completePlayerInput), false
		},
	}
}

// addToHistory appends answer to g.history and removes its duplicates. It ignores an empty answer.
func (g *guidedGame) addToHistory(answer string) {
	if answer != "" {
		g.history = append(slices.DeleteFunc(g.history, func(entry string) bool { return entry == answer }), answer)
	}
}

// parseAnswer adds answer to g.history and parses it with parsePlayerInput. If the board is pinned, it converts a
// validation error to an input whose panel displays it.
func (g *guidedGame) parseAnswer(answer lexer.Tokens) (playerInput, error) {
	g.addToHistory(answer.String())
	input, err := parsePlayerInput(g.spree, splitArguments(answer))
	if g.isBoardPinned && domain.IsValidationError(err) {
		panel := func(w *render.Writer) { w.WriteParagraph(render.Failure, text.EscapeControls(err.Error())) }
		return playerInput{action: askMoveAction, panel: panel}, nil
	}
	return input, err
}

// askWithPanel displays panel, which may be nil, and returns the input read at prompt. If the board is pinned, the
// prompt's header consists of the board, panel and the result of formatUsage.
func (g *guidedGame) askWithPanel(
	ctx context.Context, prompt shell.Prompt[playerInput],
	panel func(*render.Writer), formatUsage func(width int) string,
) (playerInput, error) {
	if g.isBoardPinned {
		unreadRowCount := g.unreadRowCount
		g.unreadRowCount = 0
		prompt.Header = func(w *render.Writer) {
			spreeview.WritePinnedBoard(w, g.spree, panel, formatUsage(w.Width), unreadRowCount)
		}
	} else if panel != nil {
		if err := g.ui.WriteStep(ctx, panel); err != nil {
			return playerInput{}, err
		}
	}
	return prompt.Ask(ctx, g.ui)
}

func (g *guidedGame) askMove(ctx context.Context, panel func(*render.Writer)) (playerInput, error) {
	s := g.spree
	suggestion := "blank for " + s.Week.ResolvePlannedMove(s.Position, s.Plan).String()
	if _, isPlanned := s.Plan[s.Position.Night]; !isPlanned {
		suggestion = "wait, or see options"
		if example := findExampleMove(s, s.Position.Night); !example.IsWait() {
			suggestion = "as in " + formatInput(example)
		}
	}
	return g.askWithPanel(ctx, g.newPrompt("Your move ("+suggestion+")"), panel, g.formatUsage)
}

// confirmMove displays the projection of input.move and prompts for confirmation. In interactive mode, input other than
// yes or no is passed to parseAnswer. The --yes flag skips the prompt, except after an empty interactive line, which
// may be an accidental keypress.
func (g *guidedGame) confirmMove(ctx context.Context, input playerInput) (playerInput, error) {
	s := g.spree
	confirmedInput := playerInput{action: playMoveAction, move: input.move}
	projection, err := s.Week.ProjectMove(s.Position, input.move)
	if err != nil {
		return input, err
	}
	panel := func(w *render.Writer) { spreeview.WriteProjection(w, s, projection) }
	if g.flags.Yes && (input.action == tryMoveAction || !g.ui.IsInteractive()) {
		return confirmedInput, g.ui.WriteStep(ctx, panel)
	}
	if g.isBoardPinned {
		panel = func(w *render.Writer) { spreeview.WriteMovePreview(w, s, s.Position.Night, input.move) }
	}
	prompt := g.newPrompt(fmt.Sprintf("Go ahead with %s? Enter yes or no", input.move))
	if input.move.IsWait() {
		prompt.Text = "Go ahead and wait? Enter yes or no"
	}
	previewInput := prompt.Preview
	prompt.Preview = func(ctx context.Context, w *render.Writer, answer lexer.Tokens) error {
		if _, err := g.ui.ParseYesOrNo(answer.String()); err == nil || isKeyword(answer.String(), "ye") {
			return nil
		}
		return previewInput(ctx, w, answer)
	}
	prompt.ParseTokens = func(answer lexer.Tokens) (playerInput, error) {
		isConfirmed, err := g.ui.ParseYesOrNo(answer.String())
		switch {
		case isConfirmed:
			return confirmedInput, nil
		case err != nil && g.ui.IsInteractive():
			return g.parseAnswer(answer)
		}
		return playerInput{action: askMoveAction}, err
	}
	return g.askWithPanel(ctx, prompt, panel, func(int) string { return "Or try another move; Up recalls this one." })
}

// playMove saves move, and shows the night's result.
func (g *guidedGame) playMove(ctx context.Context, move spree.Move) (playerInput, error) {
	night := g.spree.Position.Night
	s, err := g.tracker.playMoves(ctx, g.spree, move)
	if err != nil {
		return g.recoverFromStaleBoard(ctx, err)
	}
	g.spree = s
	feedback := g.reviews.describeLastMove(s)
	// The night is saved, so Ctrl-C only skips the pauses.
	err = g.ui.WriteStep(context.WithoutCancel(ctx), func(w *render.Writer) {
		w.WriteNewline()
		spreeview.WriteNight(w, s, night, func() { g.ui.Pause(ctx, revealDelay) })
		// The title and story rows may scroll off the screen (-2), and an empty row follows the result (+1).
		rows := w.RenderLines(func(w *render.Writer) { spreeview.WriteNight(w, s, night, func() {}) })
		g.unreadRowCount = len(rows) - 1
		spreeview.WriteFeedback(w, feedback)
		w.WriteNewline()
	})
	if err == nil && (s.Run != nil || feedback != "") && g.ui.IsInteractive() {
		acceptAnyAnswer := func(string) (bool, error) { return true, nil }
		prompt := shell.Prompt[bool]{Text: "Press Enter for your review", Parse: acceptAnyAnswer}
		if s.Run == nil {
			prompt.Text = fmt.Sprint("Press Enter for night ", s.Position.Night)
		}
		_, err = prompt.Ask(ctx, g.ui)
	}
	return playerInput{action: showBoardAction}, err
}

// recoverFromStaleBoard reloads the spree if err is db.ErrConflict or errStaleBoard, and otherwise returns err. In
// non-interactive mode it returns errStaleBoard, because the script's remaining lines assume the previous position.
func (g *guidedGame) recoverFromStaleBoard(ctx context.Context, err error) (playerInput, error) {
	if !errors.Is(err, db.ErrConflict) && !errors.Is(err, errStaleBoard) {
		return playerInput{}, err
	}
	s, err := g.tracker.loadOpenSpree(ctx)
	if err != nil || !g.ui.IsInteractive() {
		return playerInput{}, errStaleBoard
	}
	g.spree = s
	g.ui.WriteNotef("%v", errStaleBoard)
	return playerInput{action: showBoardAction}, nil
}
