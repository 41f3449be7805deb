package teamcmd

import (
	"context"

	"heist/domain"
	"heist/domain/team"
	"heist/domain/text"
	"heist/repl/app"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

type adviseFlags struct {
	Difficulty team.Difficulty `placeholder:"N" default:"${Difficulty}" help:"The bank's difficulty before luck"`
	Weighting  courageFlag     `embed:""`
}

type adviceJSON struct {
	Members      []team.Member       `json:"members"`
	Odds         domain.Odds         `json:"odds"`
	Share        domain.Odds         `json:"share"`
	MissingSkill team.Skill          `json:"missing_skill"`
	Options      []team.InviteOption `json:"options"`
}

func (c teamCommands) showAdvice(ctx context.Context, _ lexer.Tokens, flags adviseFlags) (output.Result, error) {
	advice, err := c.teams.ComputeAdvice(ctx, c.roster.GetCurrentID(), flags.Difficulty, flags.Weighting.Courage)
	if err != nil {
		return output.Result{}, err
	}
	bestOption, attempt := advice.FindBestOption(), advice.GetAttempt()
	members := make([]team.Member, bestOption.Size)
	for i := range members {
		members[i] = advice.Options[i].AddedMember
	}
	missingSkill := attempt.ComputeMissingSkill(team.MinLuck)
	result := output.Result{Data: adviceJSON{
		Members: members, Odds: bestOption.Odds, Share: bestOption.Share, MissingSkill: missingSkill,
		Options: advice.Options,
	}}
	switch {
	case bestOption.Size > 0:
		result.Text = func(w *render.Writer) {
			writeInviteOptions(w, advice.Options, bestOption)
			w.WriteLinef("Invite %s: odds %s, and you can expect %s of the money.",
				text.JoinTruncatedItems(c.roster.GetNames(members)), bestOption.Odds, bestOption.Share)
		}
	case missingSkill == 0:
		result.Text = output.NewTextRenderer("The team has nobody to invite.")
		result.Hint = c.roster.FormatEmptyHint()
	default:
		result.Text = output.NewTextRenderer("Nobody can win: the whole team has skill %s against difficulty %s. "+
			"It is missing %s skill for a chance, and %s to be sure.",
			text.FormatInteger(attempt.Skill), text.FormatInteger(flags.Difficulty),
			text.FormatInteger(missingSkill), text.FormatInteger(attempt.ComputeMissingSkill(team.MaxLuck)))
		result.Hint = "Next: `add-member` brings in more skill."
	}
	return result, nil
}

func writeInviteOptions(w *render.Writer, options []team.InviteOption, bestOption team.InviteOption) {
	isBest := func(row team.InviteOption) bool { return row.Size == bestOption.Size }
	listing.Listing[team.InviteOption]{
		listing.NewCountColumn("Size", func(row team.InviteOption) int64 { return row.Size }),
		listing.NewNameColumn("Adds", func(row team.InviteOption) domain.Name { return row.AddedMember.Name }),
		listing.NewCountColumn("Skill", func(row team.InviteOption) team.Skill { return row.Skill }).WithLowPriority(),
		listing.NewStringerColumn("Odds", func(row team.InviteOption) domain.Odds { return row.Odds }),
		listing.NewStringerColumn("Your share", func(row team.InviteOption) domain.Odds { return row.Share }),
		app.NewMarkerColumn("best", isBest),
	}.WithRowStyle(func(row team.InviteOption) render.Style {
		if isBest(row) {
			return render.Success
		}
		return render.Plain
	}).WriteRows(w, options...)
}
