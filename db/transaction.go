package db

import (
	"context"
	"encoding/json"

	"heist/db/sqlite"
	"heist/domain"
)

// NoLimit is the limit that selects every row.
const NoLimit = -1

// A transaction has the query methods of sqlite.Tx, and its store's repositories.
type transaction struct {
	*sqlite.Tx
	store     *Store
	isPreview bool // the transaction serves a preview or a completion, which must finish between keystrokes
}

// runReadTransaction calls callback in a read transaction. If a snapshot is open, it uses the snapshot's transaction.
func (s *Store) runReadTransaction(ctx context.Context, callback func(*transaction) error) error {
	return s.database.View(ctx, func(tx *sqlite.Tx) error {
		if err := s.contents.checkFileNotReplaced(ctx, tx); err != nil {
			return err
		}
		return callback(&transaction{Tx: tx, store: s, isPreview: sqlite.IsReadOnlyContext(ctx)})
	})
}

// runWriteTransaction calls callback in a write transaction, and commits unless callback fails.
func (s *Store) runWriteTransaction(ctx context.Context, callback func(*transaction) error) error {
	var token writeToken
	var connectionID int
	err := s.database.Update(ctx, func(tx *sqlite.Tx) (err error) {
		if err := s.contents.checkFileNotReplaced(ctx, tx); err != nil {
			return err
		}
		if err := callback(&transaction{Tx: tx, store: s}); err != nil {
			return err
		}
		connectionID = tx.GetConnectionID()
		token, err = s.contents.insertWriteToken(tx)
		return err
	})
	if err == nil {
		s.contents.recordCommit(token, connectionID)
	}
	return err
}

// readValue calls callback in a read transaction, as runReadTransaction does, and returns the result of callback.
func (s *Store) readValue[T any](ctx context.Context, callback func(*transaction) (T, error)) (result T, err error) {
	err = s.runReadTransaction(ctx, captureResult(&result, callback))
	return result, err
}

// writeValue calls callback in a write transaction, as runWriteTransaction does, and returns the result of callback.
func (s *Store) writeValue[T any](ctx context.Context, callback func(*transaction) (T, error)) (result T, err error) {
	err = s.runWriteTransaction(ctx, captureResult(&result, callback))
	return result, err
}

func captureResult[T any](result *T, callback func(*transaction) (T, error)) func(*transaction) error {
	return func(tx *transaction) (err error) {
		*result, err = callback(tx)
		return err
	}
}

// streamRows returns the rows of a query whose result may be large. The query runs each time they are visited.
func (s *Store) streamRows[T any](ctx context.Context, query string, args ...any) domain.Rows[T] {
	return func(visit func(T) bool) error {
		return s.runReadTransaction(ctx, func(tx *transaction) error { return tx.VisitRows(visit, query, args...) })
	}
}

// A jsonColumn is a Scan destination that decodes a column's JSON text into Value. NULL leaves Value zero.
type jsonColumn[T any] struct{ Value T }

// Scan implements sql.Scanner.
func (c *jsonColumn[T]) Scan(source any) error {
	if source == nil {
		return nil
	}
	jsonText, _ := source.(string) // another type fails to parse
	return json.Unmarshal([]byte(jsonText), &c.Value)
}

// encodeJSON returns value as the text of a JSON column or of an argument to json_each.
func encodeJSON(value any) string {
	encodedJSON, _ := json.Marshal(value) // callers pass only types that always encode
	return string(encodedJSON)
}
