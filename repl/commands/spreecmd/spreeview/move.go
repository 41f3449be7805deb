package spreeview

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/commands/crewcmd"
	"heist/repl/output/render"
)

// formatCompactMove formats move without spaces, as in "B369", which is also valid input.
func formatCompactMove(move spree.Move) string { return removeSpaces(move.String()) }

// DescribeMove returns move in its input syntax, followed by the names of its target and crew.
func DescribeMove(week spree.Week, night int, move spree.Move) string {
	if move.IsWait() {
		return "to wait"
	}
	return fmt.Sprintf("%s: %s with %s", move, week.GetTarget(night, move.Target).Name, week.FormatNames(move.Crew))
}

// WriteProjection writes the odds, money and risks of projection, whose move is for tonight.
func WriteProjection(w *render.Writer, s db.Spree, projection spree.MoveProjection) {
	if projection.IsWait() {
		sentence := "Waiting earns nothing and risks nobody"
		if s.Position.Night < spree.NightCount {
			sentence += ", and nobody has to rest tomorrow"
		}
		w.WriteLinef("%s.", sentence)
		return
	}
	bailClause := ""
	if projection.Bail > 0 {
		bailClause = " after " + FormatMoney(projection.Bail) + " bail"
	}
	w.WriteLinef("%s, %s: odds %s to keep %s. Expected%s: %s.",
		projection.Target, s.Week.GetTarget(s.Position.Night, projection.Target).Name,
		w.ApplyStyle(render.Bold, projection.Odds.String()), FormatMoney(projection.Take),
		bailClause, w.ApplyStyle(render.Bold, FormatMoney(projection.Expected)))
	var risks, unopposedSystems []string
	for _, member := range projection.Members {
		risks = append(risks, fmt.Sprint(member.Name, " ", member.JailRisk))
	}
	w.WriteLinef("Risk of jail: %s.", strings.Join(risks, ", "))
	for _, specialty := range crew.Specialties {
		hasSpecialty := func(member spree.MemberProjection) bool { return member.Specialty == specialty }
		if !slices.ContainsFunc(projection.Members, hasSpecialty) {
			unopposedSystems = append(unopposedSystems, specialty.GetTargetSystem().String())
		}
	}
	if unopposedSystems != nil {
		w.WriteParagraph(render.Warning,
			"Nobody is taking on the "+text.JoinSeries(unopposedSystems, "or")+", and all three systems must fall.")
	}
}

// WriteMovePreview writes the expected take of move on night, and the expected total of the plan with move added. It
// uses at most four rows unless the terminal is very narrow. For a later night it assumes that the plan is followed and
// no operative is jailed. Members who are unavailable on night are excluded from the projection and listed in a
// warning.
func WriteMovePreview(w *render.Writer, s db.Spree, night int, move spree.Move) {
	plan := maps.Clone(s.Plan)
	plan[night] = move
	evaluation, position := s.Week.EvaluatePlan(s.Position, plan), s.Week.ProjectPosition(s.Position, plan, night)
	weekTotal := FormatMoney(evaluation.Expected)
	move.Crew &^= s.Week.FindUnavailableOperatives(position)
	projection, err := s.Week.ProjectMove(position, move)
	if move.IsWait() || err != nil {
		w.WriteLinef("No job on night %d. Week with this move: %s", night, weekTotal)
		writeMoveWarning(w, evaluation, projection)
		return
	}
	odds, expectedTake := w.ApplyStyle(render.Bold, projection.Odds.String()), FormatMoney(projection.Expected)
	barWidth, summaries := 12, []string{
		s.Week.GetTarget(night, move.Target).Name + ": odds " + odds,
		fmt.Sprintf("Keep %s; expected %s", FormatMoney(projection.Take), w.ApplyStyle(render.Bold, expectedTake)),
		"Week with this move: " + weekTotal,
	}
	const minWidthForBars = 78
	if !canFitWidth(w, minWidthForBars) {
		barWidth, summaries = 0, []string{"Odds " + odds, "Expected " + expectedTake, "Week " + weekTotal}
	}
	for i, specialty := range crew.Specialties {
		w.WriteLine(formatSystemRisk(w, projection, specialty, barWidth) + "  " + summaries[i])
	}
	writeMoveWarning(w, evaluation, projection)
}

// formatSystemRisk returns the crew's skill in specialty, as a number and a bar, and the odds that its system holds.
func formatSystemRisk(w *render.Writer, projection spree.MoveProjection, specialty crew.Specialty,
	barWidth int) string {
	const riskWidth = len("holds >99.9%")
	var skill crew.Skill
	risk := w.ApplyStyle(render.Warning, "nobody")
	for _, member := range projection.Members {
		if member.Specialty == specialty {
			skill += member.Skill
			risk = fmt.Sprintf("holds %6s", member.JailRisk)
		}
	}
	return crewcmd.FormatSkillBar(w, specialty.GetTargetSystem(), skill, barWidth) + padRight(risk, riskWidth)
}

// writeMoveWarning writes the bail of projection and the conflicts of evaluation, if any, truncated to one row.
func writeMoveWarning(w *render.Writer, evaluation spree.PlanEvaluation, projection spree.MoveProjection) {
	warning := summarizeConflicts(evaluation)
	if projection.Bail > 0 {
		warning = "Pays " + FormatMoney(projection.Bail) + " bail. " + warning
	}
	if warning != "" {
		w.WriteParagraph(render.Warning, render.WrapText("  "+strings.TrimSpace(warning), w.Width)[0])
	}
}

// WriteTargetPreview writes a row for each target in labels on night, with its name and unabbreviated score order.
func WriteTargetPreview(w *render.Writer, week spree.Week, night int, labels ...spree.Label) {
	for _, label := range labels {
		target := week.GetTarget(night, label)
		scores := fmt.Sprintf("%d-%d, %s", target.Low, target.High, target.FormatOrder())
		if visibleScores := target.Scores; visibleScores != nil {
			scores = fmt.Sprintf("alarm %d, vault %d, guards %d", visibleScores.Alarm, visibleScores.Vault,
				visibleScores.Guards)
		}
		w.WriteLinef("  %s, %s: $%s; %s", label, target.Name, text.FormatInteger(target.Cash), scores)
	}
}
