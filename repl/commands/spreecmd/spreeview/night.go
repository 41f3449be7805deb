package spreeview

import (
	"fmt"
	"strings"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
	"heist/repl/commands/crewcmd"
	"heist/repl/output/render"
)

// WriteNight writes the result of a night of s that has been played. It calls pause between the rows of a chart.
func WriteNight(w *render.Writer, s db.Spree, night int, pause func()) {
	turn, position := s.Turns[night-1], s.Week.ReplayTurns(s.Turns[:night-1])
	var kept crew.Cents
	for _, playedTurn := range s.Turns[:night] {
		kept += playedTurn.Money
	}
	if turn.Outcome == nil {
		w.WriteParagraph(render.Bold, fmt.Sprintf("Night %d: you wait.", night))
		w.WriteLinef("%s Kept so far: %s.", selectStoryLine(waitStoryLines, s.Week.Code, night), FormatMoney(kept))
		return
	}
	outcome, target := *turn.Outcome, s.Week.GetTarget(night, turn.Move.Target)
	w.WriteParagraph(render.Bold, fmt.Sprintf("Night %d: %s, at odds of %s.", night, target.Name, outcome.Odds))
	openingText := selectStoryLine(jobStoryLines, s.Week.Code, night)
	if turn.Bail > 0 {
		names := s.Week.FormatNames(turn.Move.Crew & position.Jailed)
		openingText = fmt.Sprintf("You post %s bail for %s. %s", FormatMoney(turn.Bail), names, openingText)
	}
	w.WriteLine(openingText)
	if isTerminal := w.Width > 0; isTerminal {
		writeOutcomeChart(w, outcome, pause)
	} else {
		writeOutcomeLog(w, outcome)
	}
	jailTerm := ""
	if s.Week.Rules.IsJailPermanent {
		jailTerm = " for the week"
	}
	jailedSentence := formatCrewSentence(s.Week, turn.Jailed, "is jailed"+jailTerm+". ", "are jailed"+jailTerm+". ")
	restingSentence := formatCrewSentence(s.Week, turn.Move.Crew&^turn.Jailed, "rests tomorrow. ", "rest tomorrow. ")
	if jobsLeft, isLimited := s.Week.Rules.CountJobsLeft(position); isLimited && jobsLeft == 1 {
		restingSentence = "That was your last job. "
	} else if night == spree.NightCount {
		restingSentence = ""
	}
	w.WriteLinef("%s%sKept so far: %s.", w.ApplyStyle(render.Failure, jailedSentence), restingSentence,
		FormatMoney(kept))
}

// writeOutcomeChart writes each system's score against the crew's skill, and then the verdict.
func writeOutcomeChart(w *render.Writer, outcome crew.Outcome, pause func()) {
	for _, row := range w.RenderLines(func(w *render.Writer) { crewcmd.WriteSystemResults(w, outcome) }) {
		w.WriteStrings(row, "\n")
		pause()
	}
	verdict := "The heist was a failure."
	if outcome.Success {
		verdict = "The heist was a success! You keep " + FormatMoney(outcome.Kept) + "."
	}
	remark := describeUnlikelyOutcome(outcome)
	if margins, isClose := describeMargins(outcome); isClose {
		remark = margins
	}
	verdict = w.ApplyStyle(render.GetOutcomeStyle(outcome.Success), verdict)
	if remark != "" {
		verdict += " " + remark
	}
	w.WriteLine(verdict)
}

// writeOutcomeLog writes a line for each member's action, and then the verdict, scores and takes.
func writeOutcomeLog(w *render.Writer, outcome crew.Outcome) {
	for _, turn := range outcome.Turns {
		crewcmd.WriteAction(w, turn)
	}
	crewcmd.WriteOutcomeMessage(w, outcome)
	var scores, takes []string
	for _, system := range crew.Systems {
		scores = append(scores, fmt.Sprint(system, " ", outcome.Bank.GetScore(system)))
	}
	margins, _ := describeMargins(outcome)
	w.WriteLinef("Scores: %s. %s", strings.Join(scores, ", "), margins)
	if remark := describeUnlikelyOutcome(outcome); remark != "" {
		w.WriteParagraph(render.Warning, remark)
	}
	if outcome.Success {
		for _, take := range outcome.Takes {
			takes = append(takes, fmt.Sprint(take.Name, " ", FormatMoney(take.Cents)))
		}
		w.WriteLinef("Takes: %s, and you %s.", strings.Join(takes, ", "), FormatMoney(outcome.Kept))
	}
}

// describeMargins describes the margin of each system that held in outcome, or the narrowest margin if none held.
// isClose reports whether the deciding margin was at most closeMargin points.
func describeMargins(outcome crew.Outcome) (sentence string, isClose bool) {
	const closeMargin = 5
	var heldSystems []string
	strongestSystem := crew.Alarm
	for _, system := range crew.Systems {
		remainingScore := outcome.FinalBank.GetScore(system)
		if outcome.FinalBank.HasPositiveScore(system) {
			heldSystems = append(heldSystems, fmt.Sprintf("the %s held by %d", system, remainingScore))
		}
		if remainingScore > outcome.FinalBank.GetScore(strongestSystem) {
			strongestSystem = system
		}
	}
	switch remainingScore := outcome.FinalBank.GetScore(strongestSystem); {
	case remainingScore > closeMargin:
		return text.CapitalizeFirstLetter(text.JoinSeries(heldSystems, "and")) + ".", false
	case remainingScore > 0:
		return "So close! " + text.CapitalizeFirstLetter(text.JoinSeries(heldSystems, "and")) + ".", true
	case remainingScore == 0:
		return fmt.Sprintf("The %s fell with not a point to spare!", strongestSystem), true
	case remainingScore >= -closeMargin:
		return fmt.Sprintf("The %s fell with only %d to spare!", strongestSystem, -remainingScore), true
	default:
		return fmt.Sprintf("Your narrowest margin was %d, on the %s.", -remainingScore, strongestSystem), false
	}
}

// formatCrewSentence returns the names of operatives followed by the singular or plural predicate, or "" for an empty
// set.
func formatCrewSentence(week spree.Week, operatives spree.Set, singular, plural string) string {
	switch operatives.Len() {
	case 0:
		return ""
	case 1:
		return week.FormatNames(operatives) + " " + singular
	}
	return week.FormatNames(operatives) + " " + plural
}
