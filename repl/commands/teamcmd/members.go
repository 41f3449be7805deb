package teamcmd

import (
	"context"
	"fmt"

	"heist/domain"
	"heist/domain/team"
	"heist/domain/text"
	"heist/repl/commands/roster"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/output/render"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

func (c teamCommands) declareMemberCommands() []*shell.Command {
	return []*shell.Command{{
		Name: "add-member", Args: "[NAME SKILL COURAGE]", Action: shell.NewAction(c.addMembers),
		Preview: shell.NewPreview(c.roster.PreviewNewEntry),
		Summary: "Add members to the team",
		Detail: "Skill is a whole number from 1 to 1,000,000, and courage a number from 0 to 2. " +
			"It asks for any missing value. With no arguments, it adds members until a blank name.",
		Examples: []string{"add-member Mr. Pink 50 1.2", `add-member "Agent 47" 80 0,5`},
	}, {
		Name: "edit-member", Args: "NAME", Action: shell.NewFlagAction(c.editMember),
		Complete: c.roster.CompleteEntry, Preview: shell.NewPreview(c.roster.PreviewEntry),
		Summary:  "Change a member",
		Detail:   "With no flags, it asks about each value.",
		Examples: []string{"edit-member Ada --skill 65", "edit-member Ada --name Ada Two --courage 2"},
	}, {
		Name: "remove-member", Args: "NAME...", Action: shell.NewAction(c.roster.RemoveEntries),
		Complete: c.roster.CompleteEntry, MultiValue: true, Preview: shell.NewPreview(c.roster.PreviewEntries),
		Summary:  "Take members off the team, all or none",
		Examples: []string{"remove-member Ada"},
	}, {
		Name: "team", Action: shell.NewFlagAction(c.showTeam),
		Preview:  shell.NewFlagPreview(c.roster.PreviewSearch[searchFlags]),
		Summary:  "Show the team; subcommands manage teams",
		Examples: []string{"team", "team --find ada --sort skill --reverse"},
	}}
}

const teamHint = "Next: `simulate` tries the team on a bank, and `advise` says whom to invite."

var (
	nameField = roster.Field[team.Member, domain.Name]{
		Title: "name", Parse: domain.ParseName, GetPointer: func(m *team.Member) *domain.Name { return &m.Name },
	}
	skillField = roster.Field[team.Member, team.Skill]{
		Label: "skill", Title: "skill level", ValidValues: "1 or more", Prompt: "Enter %s skill level (1 or more)",
		Help:  "It is a whole number. The team's skills add up against the bank's difficulty, which is usually 100.",
		Parse: team.ParseSkill, GetPointer: func(m *team.Member) *team.Skill { return &m.Skill },
	}
	courageField = roster.Field[team.Member, team.Courage]{
		Label: "courage", Title: "courage factor", ValidValues: "0.0 to 2.0",
		Prompt: "Enter %s courage factor (0.0 to 2.0)",
		Help:   "1 is ordinary. It multiplies their skill, but only where you add --courage.",
		Parse:  team.ParseCourage, GetPointer: func(m *team.Member) *team.Courage { return &m.Courage },
	}
)

var memberColumns = listing.Listing[team.Member]{
	roster.NewNameColumn(nameField),
	listing.WithParser(
		listing.NewCountColumn("Skill", func(m team.Member) team.Skill { return m.Skill }).WithKey("skill"),
		skillField.GetPointer, team.ParseSkill, roster.SkillHeaderAliases...),
	listing.WithParser(
		listing.NewStringerColumn("Courage", func(m team.Member) team.Courage { return m.Courage }).WithKey("courage"),
		courageField.GetPointer, team.ParseCourage, "couragefactor", "couragelevel"),
}

func formatMember(member team.Member) string {
	return fmt.Sprintf("%s: skill %s, courage %s", member.Name, text.FormatInteger(member.Skill), member.Courage)
}

func (c teamCommands) addMembers(ctx context.Context, args lexer.Tokens) (output.Result, error) {
	result, err := c.roster.AddEntries(ctx, args)
	result.Hint = teamHint
	return result, err
}

// splitMemberArguments splits NAME SKILL COURAGE from the end, because NAME may be several unquoted words.
func splitMemberArguments(args lexer.Tokens) (roster.Arguments, error) {
	lastIndex := len(args) - 1
	if lastIndex >= 2 {
		skill, courage := args[lastIndex-1:lastIndex], args[lastIndex:]
		if domain.ResemblesNumber(skill.String()) {
			return roster.Arguments{Name: args[:lastIndex-1], Values: []lexer.Tokens{skill, courage}}, nil
		}
		if _, courageErr := team.ParseCourage(courage.String()); courageErr == nil {
			// The input is ambiguous: either the skill is invalid, or it is part of the name and courage is missing.
			_, err := team.ParseSkill(skill.String())
			return roster.Arguments{}, fmt.Errorf("%w; put a name in quotes if this is part of it", err)
		}
	}
	arguments := roster.Arguments{Name: args}
	if lastIndex >= 1 && domain.ResemblesNumber(args[lastIndex].Text) {
		arguments = roster.Arguments{Name: args[:lastIndex], Values: []lexer.Tokens{args[lastIndex:]}}
	}
	return arguments, roster.CheckNoValuesInName(arguments.Name)
}

type editFlags struct {
	Name    *domain.Name  `placeholder:"NAME" help:"The new name"`
	Skill   *team.Skill   `placeholder:"N" help:"The new skill level"`
	Courage *team.Courage `placeholder:"X" help:"The new courage factor"`
}

func (c teamCommands) editMember(ctx context.Context, args lexer.Tokens, flags editFlags) (output.Result, error) {
	return c.roster.EditEntry(ctx, args,
		nameField.NewEdit(flags.Name), skillField.NewEdit(flags.Skill), courageField.NewEdit(flags.Courage))
}

type searchFlags = roster.SearchFlags[team.Member]

func (c teamCommands) showTeam(ctx context.Context, _ lexer.Tokens, flags searchFlags) (output.Result, error) {
	options := flags.GetSearchOptions()
	return c.roster.ListEntries(ctx, options, teamHint, func(result *output.Result) error {
		_, totals, err := c.teams.GetSkillTotals(ctx, c.roster.GetCurrentID())
		result.Data = append(result.Data.(output.Object), output.Field{Key: "skill", Value: totals.Skill})
		if writeTable := result.Text; totals.MemberCount > 0 {
			result.Text = func(w *render.Writer) {
				writeTable(w)
				label := "Combined skill"
				if roster.IsPartial(options) {
					label += " of the whole team"
				}
				w.WriteLinef("%s: %s", label, text.FormatInteger(totals.Skill))
			}
		}
		return err
	})
}
