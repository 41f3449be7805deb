package domain

// Rows is an iterator that can fail: it calls visit for each item until visit returns false.
type Rows[T any] func(visit func(T) bool) error

// NewRows returns items as Rows.
func NewRows[T any](items []T) Rows[T] {
	return func(visit func(T) bool) error {
		for _, item := range items {
			if !visit(item) {
				break
			}
		}
		return nil
	}
}

// CollectAll returns the rows in a slice that is never nil.
func (r Rows[T]) CollectAll() ([]T, error) {
	items := []T{}
	err := r(func(item T) bool {
		items = append(items, item)
		return true
	})
	return items, err
}

// MapRows returns an iterator over the results of convert.
func (r Rows[T]) MapRows[U any](convert func(T) U) Rows[U] {
	return func(visit func(U) bool) error { return r(func(item T) bool { return visit(convert(item)) }) }
}

// LimitRows returns an iterator over at most maxRowCount rows.
func (r Rows[T]) LimitRows(maxRowCount int) Rows[T] {
	return func(visit func(T) bool) error {
		remainingCount := maxRowCount
		return r(func(item T) bool {
			remainingCount--
			return remainingCount >= 0 && visit(item) && remainingCount > 0
		})
	}
}

// ProgressFunc is a callback that receives the number of completed work units and the total number.
type ProgressFunc func(completedCount, totalCount int64)

// Ranking is a player's rank on a leaderboard.
type Ranking struct {
	Rank   int  `json:"rank"`
	Player Name `json:"player"`
}

// AssignRanks assigns ranks to rows, which are sorted best first. Equal scores share a rank: 1, 1, 3. getFields
// returns a row's ranking and its score.
func AssignRanks[Row any, Score comparable](rows Rows[Row], getFields func(*Row) (*Ranking, Score)) Rows[Row] {
	return func(visit func(Row) bool) error {
		var previousScore Score
		rowCount, rank := 0, 0
		return rows(func(row Row) bool {
			ranking, score := getFields(&row)
			if rowCount++; rowCount == 1 || score != previousScore {
				rank, previousScore = rowCount, score
			}
			ranking.Rank = rank
			return visit(row)
		})
	}
}
