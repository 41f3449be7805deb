package spreecmd

import (
	"context"
	"errors"
	"fmt"

	"heist/db"
	"heist/domain"
	"heist/domain/spree"
	"heist/repl/app"
	"heist/repl/commands/spreecmd/spreeview"
	"heist/repl/output"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

// shareCommands exchange finished sprees as share texts, and compare two players' sprees of one code.
type shareCommands struct {
	sprees    db.Sprees
	players   db.Players
	selection *db.Selection
	now       app.Clock
	ui        app.UI
	runs      runLoader
}

func (c shareCommands) declareCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "spree share", Args: "[RUN]", Action: shell.NewAction(c.shareSpree),
		Preview: shell.NewPreview(c.runs.previewFinishedSpree),
		Summary: "Print a finished spree as a text to post",
		Detail: "RUN defaults to your last finished spree. The text has the code, the grade, a square for each " +
			"night (green for a best move, yellow for a good one, orange for a mistake, red for a blunder) " +
			"and a line that holds the moves without showing them.",
		Examples: []string{"spree share"},
	}, {
		Name: "spree enter", Args: "TEXT", Action: shell.NewFlagAction(c.enterShare),
		Preview: shell.NewFlagPreview(previewEnteredShare), Verbatim: true, IsIncomplete: spree.IsShareIncomplete,
		Summary: "Add a friend's spree to your leaderboards",
		Detail: "Paste their whole text or only its line, even if a chat or mail has wrapped or quoted it. " +
			"Their moves are played and graded again here. It prints the result, and not the moves or banks, " +
			"so you can still play the code.",
		Examples: []string{"spree enter spree/Ada/friday-club/mph2w0ssxzqcs8pbxw2w3/ranked/hj3nx5h"},
	}, {
		Name: "spree compare", Args: "PLAYER [CODE]", Action: shell.NewAction(c.compareSprees),
		Complete: app.NewCompleter(c.players.Complete), Preview: shell.NewPreview(c.previewComparison),
		Summary: "Set your nights beside another player's",
		Detail: "Without CODE, it uses the latest code that you have both finished. " +
			"It compares each player's ranked spree on the code, or else their first.",
		Examples: []string{"spree compare Ada", "spree compare Ada friday-club"},
	}}
}

func (c shareCommands) shareSpree(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	s, err := c.runs.revealFinishedSpree(ctx, args)
	if err != nil {
		return output.Result{}, err
	}
	shareText := spreeview.FormatShareText(s)
	hint := "Post this. A friend pastes it after `spree enter`, and can then play the same code."
	if s.Run.Player == db.DefaultPlayer {
		hint += " To sign it, `player rename NAME` and share again."
	}
	return output.Result{
		Data: output.Object{{Key: "line", Value: s.NewShare().String()}, {Key: "text", Value: shareText}},
		Text: func(w *render.Writer) { w.WriteStrings(shareText, "\n") },
		Hint: hint,
	}, nil
}

type enterFlags struct {
	Player app.PlayerName `placeholder:"NAME" help:"The player to credit, instead of the name in the line"`
}

func previewEnteredShare(_ context.Context, w *render.Writer, args lexer.Tokens, _ enterFlags) error {
	if spree.IsShareIncomplete(args.String()) {
		return nil
	}
	share, err := spree.ParseShare(args.String())
	w.WriteLinef("Spree %s, signed %s", share.Code, share.Player.FormatQuoted())
	return err
}

func (c shareCommands) enterShare(ctx context.Context, args lexer.Tokens, flags enterFlags) (output.Result, error) {
	share, err := shell.Prompt[spree.Share]{
		Text: "Paste the text", Help: "It is what `spree share` printed for your friend.",
		Parse: spree.ParseShare, IsIncomplete: spree.IsShareIncomplete,
	}.ParseOrAsk(ctx, c.ui, args)
	if err != nil {
		return output.Result{}, err
	}
	owner := domain.Name(flags.Player)
	if owner == "" {
		if run, found, err := c.sprees.FindSharedSpree(ctx, share); found || err != nil {
			return newEnterResult(run, false), err
		}
	}
	sharedSpree, err := c.sprees.ReplayShare(ctx, share)
	if err != nil {
		return output.Result{}, err
	}
	if owner == "" {
		if owner, err = c.resolveOwner(ctx, share.Player); err != nil {
			return output.Result{}, err
		}
	}
	run, isAdded, err := c.sprees.AddSharedSpree(ctx, owner, sharedSpree, c.now())
	switch {
	case err != nil || !isAdded || run.Ranked || share.IsPractice:
	case !sharedSpree.IsCreditedToSigner(owner):
		c.ui.WriteNotef("the line is signed %s, so it is practice for %s",
			share.Player.FormatQuoted(), run.Player.FormatQuoted())
	default:
		c.ui.WriteNotef("%s has already played or been shown this code, so this spree is practice",
			run.Player.FormatQuoted())
	}
	return newEnterResult(run, isAdded), err
}

// resolveOwner returns the player to credit with a share line signed by signer. It prompts if signer is the current
// player or, in interactive mode, the default player, because that name is not unique across databases.
func (c shareCommands) resolveOwner(ctx context.Context, signer domain.Name) (domain.Name, error) {
	promptPrefix := "This line is signed " + signer.FormatQuoted()
	if signer.ComputeKey() == c.selection.Player.ComputeKey() {
		promptPrefix += ", as you are"
	} else if signer.ComputeKey() != db.DefaultPlayer.ComputeKey() || !c.ui.IsInteractive() {
		return signer, nil
	}
	name, err := shell.Prompt[domain.Name]{
		Text:     promptPrefix + ". Whose is it",
		Help:     "Give your friend's name, or your own if you played it somewhere else.",
		Parse:    domain.ParseName,
		Complete: app.NewCompleter(c.players.Complete),
	}.Ask(ctx, c.ui)
	if errors.Is(err, shell.ErrInputEnded) {
		err = fmt.Errorf("%w; --player says whose the line is", err)
	}
	return name, err
}

func newEnterResult(run db.SpreeSummary, isAdded bool) output.Result {
	return output.Result{
		Data: output.Object{{Value: run}, {Key: "title", Value: run.Grade.GetTitle()}, {Key: "added", Value: isAdded}},
		Text: func(w *render.Writer) {
			if !isAdded {
				w.WriteLinef("Nothing was added: that is %s, with grade %s.", spreeview.DescribeRun(run), run.Grade)
				return
			}
			w.WriteLinef("Entered %s.", spreeview.DescribeRun(run))
			spreeview.WriteGrade(w, run)
		},
		Hint: fmt.Sprintf("Next: `play spree %s` deals you the same week. Once you have finished it, "+
			"`spree compare %s` shows where you differed.", run.Code, lexer.QuoteValue(string(run.Player))),
	}
}
