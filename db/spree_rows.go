package db

import (
	"cmp"

	"heist/db/sqlite"
	"heist/domain"
	"heist/domain/crew"
	"heist/domain/spree"
)

func isDealStored(tx *transaction, code spree.Code) (bool, error) {
	return tx.HasRows(`FROM spree_targets WHERE code = ?`, code)
}

// saveDeal inserts deal, unless a deal with its code is already stored.
func saveDeal(tx *transaction, deal spree.Deal) error {
	isStored, err := isDealStored(tx, deal.Code)
	if isStored || err != nil {
		return err
	}
	const operativesTable = `spree_operatives (code, position, name, specialty, skill, cut)`
	err = tx.insertRows(operativesTable, len(deal.Operatives), func(args []any, i int) []any {
		o := deal.Operatives[i]
		return append(args, deal.Code, o.Index, o.Name, o.Specialty, o.Skill, o.Cut)
	}, nil)
	if err != nil {
		return err
	}
	const targetsTable = `spree_targets (code, night, label, name, low, high, alarm, vault, guards, cash)`
	return tx.insertRows(targetsTable, 2*len(deal.Nights), func(args []any, i int) []any {
		target, bank := deal.Nights[i/2].Targets[i%2], deal.Banks[i/2][i%2]
		return append(args, deal.Code, i/2+1, target.Label, target.Name, target.Low, target.High,
			bank.AlarmScore, bank.VaultScore, bank.SecurityGuardScore, bank.CashOnHand)
	}, nil)
}

func loadDeal(tx *transaction, code spree.Code) (spree.Deal, error) {
	operatives, err := tx.Select[crew.Operative](`SELECT `+operativeColumns+`
		FROM spree_operatives WHERE code = ? ORDER BY position`, code)
	if err != nil {
		return spree.Deal{}, err
	}
	targets, err := tx.Select[spree.TargetRecord](`SELECT name, low, high, `+bankColumns+`
		FROM spree_targets WHERE code = ? ORDER BY night, label`, code)
	if err != nil {
		return spree.Deal{}, err
	}
	if len(operatives) != spree.OperativeCount || len(targets) != 2*spree.NightCount {
		return spree.Deal{}, sqlite.ErrCorrupt
	}
	return spree.AssembleDeal(code, [spree.OperativeCount]crew.Operative(operatives), targets), nil
}

// These types define the JSON in the heist and verdict columns of spree_nights. They are separate from the domain
// types, so that a change to a command's JSON cannot change the file format.
type (
	storedHeist struct {
		Success bool         `json:"success"`
		Kept    crew.Cents   `json:"kept_cents"`
		Odds    storedOdds   `json:"odds"`
		Turns   []storedTurn `json:"turns"`
	}
	storedOdds struct {
		WinCount     int64 `json:"wins"`
		OutcomeCount int64 `json:"of"`
	}
	storedTurn struct {
		RemainingScore int        `json:"score_left"`
		Take           crew.Cents `json:"take_cents"`
	}
	storedNightReview struct {
		Played storedEvaluation `json:"played"`
		Best   storedEvaluation `json:"best"`
		Cost   crew.Cents       `json:"cost_cents"`
		Luck   crew.Cents       `json:"luck_cents"`
	}
	storedEvaluation struct {
		Target       string     `json:"target"`
		Crew         uint16     `json:"crew"`
		Odds         storedOdds `json:"odds"`
		Cut          crew.Cut   `json:"cut"`
		Bail         crew.Cents `json:"bail_cents"`
		TonightValue crew.Cents `json:"tonight_cents"`
		LaterValue   crew.Cents `json:"later_cents"`
	}
)

func encodeEvaluation(e spree.MoveEvaluation) storedEvaluation {
	return storedEvaluation{
		Target: string(e.Target), Crew: uint16(e.Crew), Odds: storedOdds(e.Odds), Cut: e.Cut,
		Bail: e.Bail, TonightValue: e.TonightValue, LaterValue: e.LaterValue,
	}
}

func decodeEvaluation(e storedEvaluation) spree.MoveEvaluation {
	return spree.MoveEvaluation{
		Move: spree.Move{Target: spree.Label(e.Target), Crew: spree.Set(e.Crew)},
		Odds: domain.Odds(e.Odds), Cut: e.Cut, Bail: e.Bail, TonightValue: e.TonightValue, LaterValue: e.LaterValue,
	}
}

func insertTurn(tx *transaction, id SpreeID, turn spree.Turn) error {
	var heistJSON *string
	if outcome := turn.Outcome; outcome != nil {
		heistRecord := storedHeist{Success: outcome.Success, Kept: outcome.Kept, Odds: storedOdds(outcome.Odds)}
		for _, memberTurn := range outcome.Turns {
			heistRecord.Turns = append(heistRecord.Turns, storedTurn{memberTurn.RemainingScore, memberTurn.Take})
		}
		heistJSON = new(encodeJSON(heistRecord))
	}
	return tx.Exec(`INSERT INTO spree_nights (spree_id, night, target, crew, jailed, bail_cents, money_cents, heist)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		id, turn.Night, turn.Move.Target, turn.Move.Crew, turn.Jailed, turn.Bail, turn.Money, heistJSON)
}

func saveNightReview(tx *transaction, id SpreeID, review spree.NightReview) error {
	reviewRecord := storedNightReview{
		Played: encodeEvaluation(review.Played), Best: encodeEvaluation(review.Best),
		Cost: review.Cost, Luck: review.Luck,
	}
	return tx.Exec(`UPDATE spree_nights SET verdict = ? WHERE spree_id = ? AND night = ?`,
		encodeJSON(reviewRecord), id, review.Night)
}

type nightRow struct {
	Night int
	spree.Move
	Jailed spree.Set
	Bail   crew.Cents `db:"bail_cents"`
	Money  crew.Cents `db:"money_cents"`
	Heist  jsonColumn[*storedHeist]
	Review jsonColumn[*storedNightReview] `db:"verdict"`
}

func (row nightRow) decodeTurn(deal spree.Deal, position spree.Position) (spree.Turn, error) {
	turn := spree.Turn{Night: row.Night, Move: row.Move, Bail: row.Bail, Jailed: row.Jailed, Money: row.Money}
	heistRecord := row.Heist.Value
	if heistRecord == nil {
		return turn, nil
	}
	members := deal.GetCrew(row.Crew)
	if len(heistRecord.Turns) != len(members) {
		return turn, sqlite.ErrCorrupt
	}
	memberTurns := make([]crew.Turn, len(members))
	for i, turnRecord := range heistRecord.Turns {
		memberTurns[i] = crew.Turn{
			Operative: members[i], RemainingScore: turnRecord.RemainingScore, Take: turnRecord.Take,
		}
	}
	bank := deal.GetBank(position, row.Target)
	turn.Outcome = new(crew.RestoreOutcome(bank, memberTurns, heistRecord.Success, heistRecord.Kept))
	turn.Outcome.Odds = domain.Odds(heistRecord.Odds)
	return turn, nil
}

func (row nightRow) decodeReview() spree.NightReview {
	reviewRecord := row.Review.Value
	return spree.NightReview{
		Night: row.Night, Played: decodeEvaluation(reviewRecord.Played), Best: decodeEvaluation(reviewRecord.Best),
		Cost: reviewRecord.Cost, Luck: reviewRecord.Luck, Money: row.Money,
	}
}

type spreeRow struct {
	SpreeSummary
	SpreeID         SpreeID
	RunID           *RunID
	OnTime, IsRetry bool
}

// loadSpree returns the first spree that the SQL clauses select from sprees, as it was stored, or ErrNoSpree.
func loadSpree(tx *transaction, clauses string, args ...any) (s storedSpree, err error) {
	row, found, err := tx.Find[spreeRow](`SELECT id AS spreeid, run_id AS runid, retry AS isretry,
		ranked AND day IS NOT NULL AS ontime, `+spreeColumns+` FROM sprees `+clauses, args...)
	if !found {
		return s, cmp.Or(err, ErrNoSpree)
	}
	if s.deal, err = loadDeal(tx, row.Code); err != nil {
		return s, err
	}
	s.Spree = Spree{
		ID: row.SpreeID, Ranked: row.Ranked, OnTime: row.OnTime, IsRetry: row.IsRetry,
		Week: s.deal.Week, Position: spree.NewStartPosition(),
	}
	if row.RunID != nil {
		s.Run = &SpreeRun{SpreeSummary: row.SpreeSummary}
		if s.Run.RunHeader, err = tx.Get[RunHeader](runHeaderQuery+` WHERE id = ?`, row.RunID); err != nil {
			return s, err
		}
	}
	if s.Plan, err = loadPlan(tx, s.ID); err != nil {
		return s, err
	}
	err = s.loadNights(tx)
	return s, err
}

// loadNights applies the stored turns to s, and adds the night reviews to its Run if it is finished.
func (s *storedSpree) loadNights(tx *transaction) error {
	rows, err := tx.Select[nightRow](`SELECT night, target, crew, jailed, bail_cents, money_cents, heist, verdict
		FROM spree_nights WHERE spree_id = ? ORDER BY night`, s.ID)
	if err != nil {
		return err
	}
	for _, row := range rows {
		turn, err := row.decodeTurn(s.deal, s.Position)
		if err != nil {
			return err
		}
		s.Turns = append(s.Turns, turn)
		s.Position = s.deal.Rules.AdvancePosition(s.Position, turn.Move, turn.Jailed)
		s.Kept += turn.Money
		if s.Run != nil && row.Review.Value == nil {
			return sqlite.ErrCorrupt
		}
		if s.Run != nil {
			s.Run.Nights = append(s.Run.Nights, row.decodeReview())
		}
	}
	return nil
}
