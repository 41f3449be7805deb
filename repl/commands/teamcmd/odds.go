package teamcmd

import (
	"context"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/domain/team"
	"heist/domain/text"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell/lexer"
)

type courageFlag struct {
	Courage bool `help:"Count each member as skill x courage"`
}

func (c teamCommands) loadSkill(ctx context.Context, weighting courageFlag) (db.List, team.Skill, error) {
	teamList, totals, err := c.teams.GetSkillTotals(ctx, c.roster.GetCurrentID())
	return teamList, totals.ComputeCombinedSkill(weighting.Courage), err
}

func (c teamCommands) warnIfTeamIsEmpty(teamList db.List) {
	if teamList.Size == 0 {
		c.ui.WriteNotef("team %s has no members, so its skill is 0; `add-member` adds some",
			teamList.Name.FormatQuoted())
	}
}

func formatSkill(skill team.Skill, withCourage bool) string {
	if withCourage {
		return text.FormatInteger(skill) + " with courage"
	}
	return text.FormatInteger(skill)
}

func writeTeamSkill(w *render.Writer, teamList db.List, skill team.Skill, withCourage bool) {
	w.WriteLinef("Team %s has skill %s.", teamList.Name.FormatQuoted(), formatSkill(skill, withCourage))
}

type oddsFlags struct {
	Difficulty *team.DifficultyRange `placeholder:"N|A..B" help:"The bank's difficulty before luck, or a range"`
	Weighting  courageFlag           `embed:""`
}

func (f oddsFlags) resolveRange(skill team.Skill) team.DifficultyRange {
	if f.Difficulty != nil {
		return *f.Difficulty
	}
	return team.ComputeUncertainRange(skill)
}

var oddsColumns = listing.Listing[team.DifficultyOdds]{
	listing.NewCountColumn("Difficulty", func(row team.DifficultyOdds) team.Difficulty { return row.Difficulty }),
	listing.NewStringerColumn("Odds", func(row team.DifficultyOdds) domain.Odds { return row.Odds }),
	listing.NewBarColumn(func(row team.DifficultyOdds) int64 { return row.Odds.WinCount },
		team.LuckValueCount, team.LuckValueCount),
}

func (c teamCommands) showOdds(ctx context.Context, _ lexer.Tokens, flags oddsFlags) (output.Result, error) {
	teamList, skill, err := c.loadSkill(ctx, flags.Weighting)
	if err != nil {
		return output.Result{}, err
	}
	c.warnIfTeamIsEmpty(teamList)
	rows := flags.resolveRange(skill).ListOdds(skill)
	return output.Result{
		Data:       output.Object{{Key: "skill", Value: skill}, {Key: "rows", Value: output.NewArray(rows)}},
		IsPageable: true,
		Text: func(w *render.Writer) {
			writeTeamSkill(w, teamList, skill, flags.Weighting.Courage)
			oddsColumns.WriteTable(w, rows)
		},
	}, nil
}

// previewOdds writes the odds at the minimum, midpoint and maximum of the difficulty range in flags.
func (c teamCommands) previewOdds(ctx context.Context, w *render.Writer, _ lexer.Tokens, flags oddsFlags) error {
	teamList, skill, err := c.loadSkill(ctx, flags.Weighting)
	writeTeamSkill(w, teamList, skill, flags.Weighting.Courage)
	bounds := flags.resolveRange(skill)
	difficulties := []team.Difficulty{bounds.Low, (bounds.Low + bounds.High) / 2, bounds.High}
	for _, difficulty := range slices.Compact(difficulties) {
		odds := team.Attempt{Skill: skill, Difficulty: difficulty}.ComputeOdds()
		w.WriteLinef("Difficulty %s: odds %s", text.FormatInteger(difficulty), odds)
	}
	return err
}
