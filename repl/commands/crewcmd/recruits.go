package crewcmd

import (
	"context"
	"fmt"
	"slices"

	"heist/db"
	"heist/domain"
	"heist/domain/crew"
	"heist/repl/app"
	"heist/repl/commands/roster"
	"heist/repl/output"
	"heist/repl/output/listing"
	"heist/repl/shell"
	"heist/repl/shell/lexer"
)

type recruitCommands struct {
	roster    rolodexRoster
	rolodexes db.Rolodexes
	jobs      db.Jobs
	ui        app.UI
}

func (c recruitCommands) declareCommands() []*shell.Command {
	return slices.Concat([]*shell.Command{{
		Name: "recruit", Args: "[NAME SPECIALTY SKILL CUT]", Action: shell.NewAction(c.recruitOperatives),
		Complete: completeSpecialty, Preview: shell.NewPreview(c.roster.PreviewNewEntry),
		Summary: "Add operatives to the rolodex",
		Detail: "The specialty is hacker, muscle or lock-specialist; skill is 1 to 100, and the cut 0 to 100 " +
			"percent. It asks for any missing value. With no arguments, it adds operatives until a blank name.",
		Examples: []string{"recruit Mr. Pink hacker 50 20", "recruit O'Brien lock specialist 70 25%"},
	}, {
		Name: "edit-recruit", Args: "WHO", Action: shell.NewFlagAction(c.editOperative),
		Complete: c.roster.CompleteEntry, Preview: shell.NewPreview(c.roster.PreviewEntry),
		Summary:  "Change an operative",
		Detail:   "WHO is an index or a name. With no flags, it asks about each value.",
		Examples: []string{"edit-recruit Modem --skill 55 --cut 12", "edit-recruit 3 --specialty hacker"},
	}, {
		Name: "dismiss", Args: "WHO...", Action: shell.NewAction(c.roster.RemoveEntries),
		Complete: c.roster.CompleteEntry, MultiValue: true, Preview: shell.NewPreview(c.roster.PreviewEntries),
		Summary:  "Take operatives out of the rolodex, all or none",
		Detail:   "They leave the picked crew too. Nobody else's index changes, and theirs are never reused.",
		Examples: []string{"dismiss Hairpin", "dismiss 2 4"},
	}, {
		Name: "rolodex", Action: shell.NewFlagAction(c.showRolodex),
		Preview: shell.NewFlagPreview(c.roster.PreviewSearch[searchFlags]),
		Summary: "Show the rolodex; subcommands manage rolodexes",
		Examples: []string{
			"rolodex", "rolodex --find pin", "rolodex --specialty hacker --max-cut 20 --sort skill --reverse --limit 5",
		},
	}}, c.roster.NewListCommands[searchFlags](), []*shell.Command{{
		Name: "rolodex worth", Action: shell.NewAction(c.showValuation),
		Summary: "Say what the rolodex is worth, and who matters",
		Detail: "It is your expected take from a bank not yet cased, with the best crew for each Recon Report. " +
			"An operative's worth is how far that would fall without them. No job is needed, and nothing is saved.",
		Examples: []string{"rolodex worth"},
	}})
}

var (
	nameField = roster.Field[crew.Operative, domain.Name]{
		Title: "name", Parse: domain.ParseName, GetPointer: func(o *crew.Operative) *domain.Name { return &o.Name },
	}
	specialtyField = roster.Field[crew.Operative, crew.Specialty]{
		Label: "specialty", Title: "specialty", ValidValues: "hacker, muscle or lock-specialist",
		Prompt: "Select %s specialty", Help: "It decides which of a bank's three systems they attack.",
		Parse: crew.ParseSpecialty, GetPointer: func(o *crew.Operative) *crew.Specialty { return &o.Specialty },
		AskMenu: askSpecialty,
	}
	skillField = roster.Field[crew.Operative, crew.Skill]{
		Label: "skill", Title: "skill level", ValidValues: "1 to 100", Prompt: "Enter %s skill level (1 to 100)",
		Help:  "It is how many points they take off their system, whose score is at most 100.",
		Parse: crew.ParseSkill, GetPointer: func(o *crew.Operative) *crew.Skill { return &o.Skill },
	}
	cutField = roster.Field[crew.Operative, crew.Cut]{
		Label: "cut", Title: "cut", ValidValues: "0 to 100", Prompt: "Enter %s percentage cut (0 to 100)",
		Help:  "It is their share of the cash from each heist that they work.",
		Parse: crew.ParseCut, GetPointer: func(o *crew.Operative) *crew.Cut { return &o.Cut },
	}
)

var operativeColumns = listing.Listing[crew.Operative]{
	listing.NewIntegerColumn("Index", func(o crew.Operative) crew.Index { return o.Index }).
		WithKey("index").ExcludeFromCSV(),
	roster.NewNameColumn(nameField),
	listing.WithParser(
		listing.NewTextColumn("Specialty", func(o crew.Operative) string { return o.Specialty.GetTitle() }).
			WithKey("specialty").WithCSVFormat(func(o crew.Operative) string { return string(o.Specialty) }),
		specialtyField.GetPointer, crew.ParseSpecialty, "speciality", "role", "class", "type"),
	listing.WithParser(
		listing.NewIntegerColumn("Skill", func(o crew.Operative) crew.Skill { return o.Skill }).WithKey("skill"),
		skillField.GetPointer, crew.ParseSkill, roster.SkillHeaderAliases...),
	listing.WithParser(
		listing.NewStringerColumn("Cut", func(o crew.Operative) crew.Cut { return o.Cut }).
			WithKey("cut").WithCSVFormat(func(o crew.Operative) string { return listing.FormatInteger(o.Cut) }),
		cutField.GetPointer, crew.ParseCut,
		"percentagecut", "percentcut", "cutpercent", "cutpercentage", "cutpct", "percentage"),
}

func formatOperative(operative crew.Operative) string {
	return fmt.Sprintf("%s (index %d): %s, skill %d, cut %s",
		operative.Name, operative.Index, operative.Specialty.GetLowercaseTitle(), operative.Skill, operative.Cut)
}

// loadHint returns the next-step hint, which depends on whether a job is open. It runs no query if hints are disabled.
func (c recruitCommands) loadHint(ctx context.Context) string {
	if c.ui.AreHintsEnabled() {
		if job, err := c.jobs.Get(ctx, c.roster.GetCurrentID()); err == nil {
			return getJobHint(job)
		}
	}
	return "Next: `recon` cases a bank, and `pick` builds a crew for it."
}

type searchFlags struct {
	Common roster.SearchFlags[crew.Operative] `embed:""`

	Specialty crew.Specialty `placeholder:"SPECIALTY" aliases:"speciality" help:"Only those with this specialty"`
	MaxCut    *crew.Cut      `placeholder:"PERCENT" help:"Only those who ask for this cut or less"`
}

// GetSearchOptions implements roster.SearchOptionsProvider.
func (f searchFlags) GetSearchOptions() db.SearchOptions {
	options := f.Common.GetSearchOptions()
	options.Specialty, options.MaxCut = f.Specialty, f.MaxCut
	return options
}

func (c recruitCommands) showRolodex(ctx context.Context, _ lexer.Tokens, flags searchFlags) (output.Result, error) {
	return c.roster.ListEntries(ctx, flags.GetSearchOptions(), c.loadHint(ctx), nil)
}

func (c recruitCommands) recruitOperatives(ctx context.Context, args lexer.Tokens) (result output.Result, err error) {
	if len(args) == 0 {
		result, err = c.promptForRecruits(ctx)
	} else {
		result, err = c.roster.AddEntries(ctx, args)
	}
	result.Hint = c.loadHint(ctx)
	return result, err
}

// promptForRecruits prints the size of the rolodex, then adds operatives until the name is blank.
func (c recruitCommands) promptForRecruits(ctx context.Context) (output.Result, error) {
	rolodex, err := c.roster.LoadCurrentList(ctx)
	if err != nil {
		return output.Result{}, err
	}
	if err := c.ui.WriteStep(ctx, output.NewTextRenderer("%s", c.roster.FormatSize(rolodex))); err != nil {
		return output.Result{}, err
	}
	return c.roster.PromptForEntries(ctx, true)
}

func askSpecialty(ctx context.Context, ui app.UI, prompt shell.Prompt[crew.Specialty]) (crew.Specialty, error) {
	prompt.Complete = shell.NewListCompleter(crew.Specialties)
	return prompt.AskMenu(ctx, ui, crew.Specialties, func(specialty crew.Specialty) string {
		return specialty.GetTitle() + " (" + systemPhrases[specialty.GetTargetSystem()].menuDescription + ")"
	})
}

type editFlags struct {
	Name      *domain.Name    `placeholder:"NAME" help:"The new name"`
	Specialty *crew.Specialty `placeholder:"SPECIALTY" aliases:"speciality" help:"hacker, muscle or lock-specialist"`
	Skill     *crew.Skill     `placeholder:"N" help:"The new skill level"`
	Cut       *crew.Cut       `placeholder:"PERCENT" help:"The new cut; a picked crew's cuts cannot pass 100"`
}

func (c recruitCommands) editOperative(ctx context.Context, args lexer.Tokens, flags editFlags) (output.Result, error) {
	return c.roster.EditEntry(ctx, args,
		nameField.NewEdit(flags.Name), specialtyField.NewEdit(flags.Specialty),
		skillField.NewEdit(flags.Skill), cutField.NewEdit(flags.Cut))
}
