package spreeview

import (
	"fmt"
	"strings"

	"heist/domain/crew"
	"heist/domain/spree"
	"heist/domain/text"
)

// A lessonFormatter converts the lesson of an annotated night to sentences. The sentences use only information that
// was visible before the move.
type lessonFormatter struct {
	spree.NightReview
	week spree.Week
}

// DescribeQuality returns the quality of an annotated night, and its lesson if it has one. cost is the night's cost as
// it is displayed elsewhere.
func DescribeQuality(week spree.Week, night spree.NightReview, cost Dollars) string {
	subject, quality := fmt.Sprintf("On night %d, %s", night.Night, formatMoveSubject(night.Played.Move)), "good"
	switch {
	case night.Cost == 0:
		return subject + " was the best move."
	case night.Quality == spree.QualityBest:
		return fmt.Sprintf("%s counts as best. It was within %s of perfect, under 0.25%% of par.", subject, cost)
	case night.Quality != spree.QualityGood:
		quality = "a " + string(night.Quality)
	}
	return fmt.Sprintf("%s was %s, %s behind %s. %s",
		subject, quality, cost, formatMoveSubject(night.Best.Move), lessonFormatter{night, week}.formatLesson())
}

func formatMoveSubject(move spree.Move) string {
	if move.IsWait() {
		return "waiting"
	}
	return move.String()
}

// formatApproximateMoney rounds a large amount to hundreds of dollars, so that it cannot contradict a table whose rows
// were rounded to sum to a total.
func formatApproximateMoney(amount crew.Cents) string {
	dollars := RoundToDollars(amount)
	if dollars >= 1000 {
		dollars = (dollars + 50) / 100 * 100
	}
	return "about " + dollars.String()
}

// formatOperatives returns the name and index of each operative in set, because the tables show crews by index.
func (f lessonFormatter) formatOperatives(set spree.Set) string {
	var names []string
	for _, member := range f.week.GetCrew(set) {
		names = append(names, fmt.Sprintf("%s (%d)", member.Name, member.Index))
	}
	return text.JoinSeries(names, "and")
}

// formatLesson describes the part of the cost that arises on the night itself, and then the part that arises later.
func (f lessonFormatter) formatLesson() string {
	var sentences []string
	if sentence := f.describeCurrentNightCost(); sentence != "" {
		sentences = append(sentences, sentence)
	}
	laterGain := f.Best.LaterValue - f.Played.LaterValue
	switch {
	case 4*laterGain >= f.Cost:
		subject := text.CapitalizeFirstLetter(formatMoveSubject(f.Played.Move))
		if sentences == nil {
			subject = "It"
		} else if f.Played.TonightValue > f.Best.TonightValue {
			subject = "But " + formatMoveSubject(f.Played.Move)
		}
		sentences = append(sentences, f.describeLaterLoss(subject, formatApproximateMoney(laterGain)))
		if f.Lesson.Later.Cause == spree.CauseJail && !f.Best.IsWait() {
			sentences = append(sentences, f.describeJailAvoidance())
		}
	case f.Played.IsWait() && laterGain < 0:
		sentences = append(sentences, f.describeLaterLoss("It", "only "+formatApproximateMoney(-laterGain)))
		if laterNight := f.Lesson.Later.Night; laterNight != 0 {
			sentences = append(sentences, f.describeAdjustment(laterNight))
		}
	case f.Played.IsWait() && f.Night < spree.NightCount:
		sentences = append(sentences, "Waiting gained nothing for the later nights.")
	}
	return strings.Join(sentences, " ")
}

// describeCurrentNightCost describes the part of f.Cost that arises on the night itself. It returns "" if
// f.Lesson.Reason has no sentence of its own and that part is less than a quarter of f.Cost.
func (f lessonFormatter) describeCurrentNightCost() string {
	playedMove, bestMove, names := f.Played, f.Best, f.formatOperatives(f.Lesson.Operatives)
	playedShare, bestShare := crew.MaxCut-playedMove.Cut, crew.MaxCut-bestMove.Cut
	switch f.Lesson.Reason {
	case spree.ReasonWaitIsBetter:
		return describeJob(playedMove)
	case spree.ReasonJobIsBetter:
		return describeJob(bestMove)
	case spree.ReasonUnprofitableBail:
		return fmt.Sprintf("Bailing out %s bought less than it cost: that crew needed %s more in bail.",
			names, FormatMoney(playedMove.Bail-bestMove.Bail))
	case spree.ReasonProfitableBail:
		sentence := fmt.Sprintf("Bailing out %s was worth the extra %s", names,
			FormatMoney(bestMove.Bail-playedMove.Bail))
		if bestMove.Target == playedMove.Target && bestMove.Odds.IsGreaterThan(playedMove.Odds) {
			sentence += fmt.Sprintf(": that crew lifts the odds from %s to %s", playedMove.Odds, bestMove.Odds)
		}
		return sentence + "."
	case spree.ReasonWrongTarget:
		return fmt.Sprintf("Target %s paid better: %s, against %s.", bestMove.Target,
			f.describeTake(bestMove), f.describeTake(playedMove))
	case spree.ReasonInsufficientSkill:
		return fmt.Sprintf("%s lifts the odds from %s to %s, while your share falls only from %s to %s.",
			f.describeCrewChange(), playedMove.Odds, bestMove.Odds, playedShare, bestShare)
	case spree.ReasonWrongSkills:
		return fmt.Sprintf("%s lifts the odds from %s to %s, for no more in cuts.",
			f.describeCrewChange(), playedMove.Odds, bestMove.Odds)
	case spree.ReasonExcessiveCuts:
		oddsChange := "at the same odds"
		if playedMove.Odds.IsGreaterThan(bestMove.Odds) {
			oddsChange = fmt.Sprintf("while the odds fall only from %s to %s", playedMove.Odds, bestMove.Odds)
		}
		return fmt.Sprintf("%s raises your share from %s to %s, %s.",
			f.describeCrewChange(), playedShare, bestShare, oddsChange)
	}
	switch gain := bestMove.TonightValue - playedMove.TonightValue; {
	case 4*gain >= f.Cost:
		return fmt.Sprintf("It expected %s less that night.", formatApproximateMoney(gain))
	case -4*gain >= f.Cost:
		return fmt.Sprintf("It expected %s more that night.", formatApproximateMoney(-gain))
	}
	return ""
}

func describeJob(job spree.MoveEvaluation) string {
	switch {
	case job.Odds.WinCount == 0:
		return "The job could not succeed."
	case job.TonightValue < 0:
		return fmt.Sprintf("At odds of %s, the job alone did not repay %s in bail.", job.Odds, FormatMoney(job.Bail))
	}
	return fmt.Sprintf("The job expected %s, at odds of %s.", formatApproximateMoney(job.TonightValue), job.Odds)
}

func (f lessonFormatter) describeTake(job spree.MoveEvaluation) string {
	take := (crew.MaxCut - job.Cut).ComputeTake(f.week.GetTarget(f.Night, job.Target).Cash)
	description := fmt.Sprintf("%s at odds of %s", FormatMoney(take), job.Odds)
	if job.Bail > 0 {
		description += " less " + FormatMoney(job.Bail) + " bail"
	}
	return description
}

func (f lessonFormatter) describeCrewChange() string {
	addedCrew, droppedCrew := f.Best.Crew&^f.Played.Crew, f.Played.Crew&^f.Best.Crew
	switch {
	case addedCrew == 0:
		return "Leaving out " + f.formatOperatives(droppedCrew)
	case droppedCrew == 0:
		return "Adding " + f.formatOperatives(addedCrew)
	}
	return "Taking " + f.formatOperatives(addedCrew) + " instead of " + f.formatOperatives(droppedCrew)
}

// describeLaterLoss describes the lesson's later effect as a loss. subject refers to the move with the lower
// LaterValue.
func (f lessonFormatter) describeLaterLoss(subject, amount string) string {
	effect := f.Lesson.Later
	sentence := fmt.Sprintf("%s cost the later nights %s", subject, amount)
	names := f.formatOperatives(effect.Operatives)
	switch effect.Cause {
	case spree.CauseJail:
		return fmt.Sprintf("%s: it risked jail for %s, whom night %d needed.", sentence, names, effect.Night)
	case spree.CauseHeat:
		return fmt.Sprintf("%s: its heat raised the scores on night %d.", sentence, effect.Night)
	case spree.CauseJobLimit:
		return fmt.Sprintf("%s: it used a job that night %d needed.", sentence, effect.Night)
	case spree.CauseRest:
		return fmt.Sprintf("%s: it used %s, whom night %d needed.", sentence, names, effect.Night)
	case spree.CauseBail:
		return fmt.Sprintf("%s: it left %s in jail, and night %d needed them.", sentence, names, effect.Night)
	}
	if effect.Night != 0 {
		return fmt.Sprintf("%s: it left a weaker move for night %d.", sentence, effect.Night)
	}
	return sentence + ", through its less likely outcomes."
}

// describeAdjustment describes the move that the best move's continuation makes on laterNight.
func (f lessonFormatter) describeAdjustment(laterNight int) string {
	move := f.Best.Continuation[laterNight-f.Night-1].Move
	if move.IsWait() {
		return fmt.Sprintf("Night %d would then wait.", laterNight)
	}
	return fmt.Sprintf("Night %d would then play %s.", laterNight, move)
}

// describeJailAvoidance describes how the best move reduces the jail risk of f.Lesson.Later.Operatives.
func (f lessonFormatter) describeJailAvoidance() string {
	atRiskCrew := f.Lesson.Later.Operatives
	var clauses []string
	if omittedCrew := atRiskCrew &^ f.Best.Crew; omittedCrew != 0 {
		clauses = append(clauses, "left out "+f.week.FormatNames(omittedCrew))
	}
	if includedCrew := atRiskCrew & f.Best.Crew; includedCrew != 0 {
		clauses = append(clauses, "gave "+f.week.FormatNames(includedCrew)+" less risk")
	}
	return fmt.Sprintf("%s %s.", f.Best.Move, strings.Join(clauses, ", and "))
}
