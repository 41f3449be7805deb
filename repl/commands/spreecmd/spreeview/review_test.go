package spreeview

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"heist/db"
	"heist/domain/crew"
	"heist/domain/spree"
	"heist/repl/output/render"
)

// newUnselectedDeal returns the deal of a plain code under the rules of variant, which avoids the cost of selection.
func newUnselectedDeal(code spree.Code, variant spree.Variant) spree.Deal {
	plainDeal := spree.NewDeal(code)
	var targets []spree.TargetRecord
	for i, night := range plainDeal.Nights {
		for j, target := range night.Targets {
			record := spree.TargetRecord{Name: target.Name, ScoreRange: target.ScoreRange, Bank: plainDeal.Banks[i][j]}
			targets = append(targets, record)
		}
	}
	return spree.AssembleDeal(code.AppendVariant(variant), plainDeal.Operatives, targets)
}

// playReviewedSpree plays legal moves that differ at random from the best ones, and returns their annotated review.
func playReviewedSpree(t *testing.T, rng *rand.Rand, deal spree.Deal, solver *spree.Solver) Review {
	s := db.Spree{Week: deal.Week, Position: spree.NewStartPosition()}
	for !deal.IsFinished(s.Position) {
		move := solver.FindBestMove(s.Position)
		for range 1 + rng.IntN(4) {
			move.Crew ^= spree.NewSet(crew.Index(1 + rng.IntN(spree.OperativeCount)))
		}
		if move.IsWait() || move.Target == "" || rng.IntN(4) == 0 {
			move.Target = []spree.Label{spree.TargetA, spree.TargetB}[rng.IntN(2)]
		}
		if rng.IntN(12) == 0 {
			move = spree.Move{}
		}
		if nextPosition, turn, err := deal.PlayMove(s.Position, move); err == nil {
			s.Position, s.Turns = nextPosition, append(s.Turns, turn)
		}
	}
	review, err := solver.ReviewTurns(s.Turns)
	if err != nil {
		t.Fatal(err)
	}
	s.Run = &db.SpreeRun{
		SpreeSummary: db.SpreeSummary{Code: deal.Code, Result: review.Result},
		Nights:       solver.AnnotateNights(s.Turns, review.Nights),
	}
	return Review{Spree: s, GreedyGrade: solver.ComputeGreedyGrade()}
}

// assertFitsScreen checks that the output of write leaves three rows of an 80x24 terminal for a hint and the prompt.
func assertFitsScreen(t *testing.T, write func(*render.Writer)) {
	t.Helper()
	const width, height, reservedRowCount = 80, 24, 3
	var screen strings.Builder
	w := &render.Writer{Writer: bufio.NewWriter(&screen), Width: width, Height: height}
	write(w)
	w.Flush()
	lines := strings.Split(strings.TrimSuffix(screen.String(), "\n"), "\n")
	for _, line := range lines {
		if len(lines) > height-reservedRowCount || render.MeasureWidth(line) > width {
			t.Fatalf("actual %d rows, expected at most %d rows of at most %d columns:\n%s",
				len(lines), height-reservedRowCount, width, strings.Join(lines, "\n"))
		}
	}
}

// assertLessonMatchesCrews checks each operative and later night that the lesson's text names against the two moves.
func assertLessonMatchesCrews(t *testing.T, week spree.Week, night spree.NightReview, lesson string) {
	t.Helper()
	playedCrew, bestCrew := night.Played.Crew, night.Best.Crew
	for pattern, allowedCrew := range map[string]spree.Set{
		`(?:left|Leaving) out (.*?)(?:, and gave|\.$| raises| lifts)`: playedCrew &^ bestCrew,
		`gave (.*?) less risk`:                             playedCrew & bestCrew,
		`(?:Adding|Taking) (.*?) (?:instead|lifts|raises)`: bestCrew &^ playedCrew,
		`instead of (.*?) (?:lifts|raises)`:                playedCrew &^ bestCrew,
		`Bailing out (.*?) bought`:                         playedCrew &^ bestCrew,
		`Bailing out (.*?) was worth`:                      bestCrew &^ playedCrew,
		`(?:it used|risked jail for) (.*?), whom`:          playedCrew | bestCrew,
	} {
		match := regexp.MustCompile(pattern).FindStringSubmatch(lesson)
		if match == nil {
			continue
		}
		for _, operative := range week.Operatives {
			if strings.Contains(match[1], string(operative.Name)) && !allowedCrew.Has(operative.Index) {
				t.Fatalf("lesson %q names %s, expected only operatives %v",
					lesson, operative.Name, allowedCrew.ListIndexes())
			}
		}
	}
	laterNight := night.Lesson.Later.Night
	if _, move, found := strings.Cut(lesson, " would then play "); found {
		if step := night.Best.Continuation[laterNight-night.Night-1]; move != step.Move.String()+"." {
			t.Fatalf("actual lesson %q, expected it to name the continuation's move %v", lesson, step.Move)
		}
	}
	isMostlyLater := 2*(night.Best.LaterValue-night.Played.LaterValue) > night.Cost
	isWaitCompensated := night.Played.IsWait() && night.Played.LaterValue > night.Best.LaterValue
	if (isMostlyLater || isWaitCompensated) && laterNight != 0 &&
		!strings.Contains(lesson, fmt.Sprint("night ", laterNight)) {
		t.Fatalf("actual lesson %q, expected it to name night %d", lesson, laterNight)
	}
}

func assertContinuationTotals(t *testing.T, night spree.NightReview, cost Dollars) {
	t.Helper()
	continuations := listContinuations(night, cost)
	for _, c := range continuations {
		sum := c.remainder
		for _, amount := range c.amounts {
			sum += amount
		}
		if sum != c.total {
			t.Fatalf("actual continuation %+v, expected amounts that sum to its total", c)
		}
	}
	if continuations[len(continuations)-1].total-continuations[0].total != cost {
		t.Fatalf("actual continuations %+v, expected totals that differ by %v", continuations, cost)
	}
}

func TestReviewScreensAreAccurateAndFitTerminalForRandomPlay(t *testing.T) {
	rng, reasons := rand.New(rand.NewPCG(5, 6)), map[spree.Reason]bool{}
	for i, variant := range spree.ListVariants() {
		deal := newUnselectedDeal(spree.Code(fmt.Sprint("game-", i)), variant)
		solver := spree.NewSolver(deal.Week)
		for range 8 {
			review := playReviewedSpree(t, rng, deal, solver)
			assertFitsScreen(t, func(w *render.Writer) { WriteReview(w, review) })
			costs, _ := roundNights(review.Run)
			for j, night := range review.Run.Nights {
				assertFitsScreen(t, func(w *render.Writer) { WriteNightAnalysis(w, review, night.Night) })
				assertContinuationTotals(t, night, costs[j])
				if night.Quality != spree.QualityBest {
					assertLessonMatchesCrews(t, deal.Week, night, lessonFormatter{night, deal.Week}.formatLesson())
					reasons[night.Lesson.Reason] = true
				}
			}
		}
	}
	// ReasonLowerLaterValue rarely occurs in random play, so it has a separate test.
	if delete(reasons, spree.ReasonLowerLaterValue); len(reasons) != 10 {
		t.Errorf("actual reasons %v, expected 10 distinct reasons", reasons)
	}
}

func TestLowerLaterValueLessonNamesItsNightIfAny(t *testing.T) {
	for laterNight, expected := range map[int]string{
		5: "It cost the later nights about $12,300: it left a weaker move for night 5.",
		0: "It cost the later nights about $12,300, through its less likely outcomes.",
	} {
		night := spree.NightReview{
			Best: spree.MoveEvaluation{LaterValue: 12_345_00},
			Cost: 12_345_00,
			Lesson: spree.Lesson{
				Reason: spree.ReasonLowerLaterValue,
				Later:  spree.LaterEffect{Cause: spree.CauseOther, Night: laterNight},
			},
		}
		if actual := (lessonFormatter{night, spree.NewDeal("any").Week}).formatLesson(); actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}

func TestRepetitionsNameOtherNightsWithSameReason(t *testing.T) {
	nights := make([]spree.NightReview, 4)
	for i := range nights {
		nights[i].Night, nights[i].Lesson.Reason = i+1, spree.ReasonWrongTarget
	}
	nights[1].Lesson.Reason = spree.ReasonExcessiveCuts
	for nightCount, expected := range map[int]string{
		2: "",
		3: " Your move on night 3 had the same fault.",
		4: " Your moves on nights 3 and 4 had the same fault.",
	} {
		if actual := describeRepetitions(nights[:nightCount], nights[0]); actual != expected {
			t.Errorf("%d nights: actual %q, expected %q", nightCount, actual, expected)
		}
	}
}
