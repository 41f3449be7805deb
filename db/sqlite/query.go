package sqlite

import (
	"context"
	"database/sql"
	"errors"

	"github.com/jmoiron/sqlx"
)

// prepareStatement returns the cached statement for query, and the context to run it with.
func (tx *Tx) prepareStatement(query string) (*sqlx.Stmt, context.Context, error) {
	if err := tx.ctx.Err(); err != nil {
		return nil, nil, err
	}
	ctx := context.Background()
	if tx.conn.isInterruptible {
		ctx = tx.ctx
	}
	if statement, ok := tx.conn.statements[query]; ok {
		return statement, ctx, nil
	}
	statement, err := tx.conn.conn.PreparexContext(ctx, query)
	if err == nil {
		tx.conn.statements[query] = statement
	}
	return statement, ctx, err
}

func (tx *Tx) execWithResult(query string, args ...any) (sql.Result, error) {
	statement, ctx, err := tx.prepareStatement(query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

// Exec runs a short statement that returns no rows.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.execWithResult(query, args...)
	return err
}

// ExecInterruptible runs a long-running query, which cancellation interrupts. The statement is not cached.
func (tx *Tx) ExecInterruptible(query string, args ...any) error {
	_, err := tx.conn.conn.ExecContext(tx.ctx, query, args...)
	return err
}

// Insert runs an INSERT statement, and returns the new row's id.
func (tx *Tx) Insert(query string, args ...any) (int64, error) {
	result, err := tx.execWithResult(query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// Get returns the first row of query as a struct or scalar, or sql.ErrNoRows.
func (tx *Tx) Get[T any](query string, args ...any) (row T, err error) {
	statement, ctx, err := tx.prepareStatement(query)
	if err == nil {
		err = statement.GetContext(ctx, &row, args...)
	}
	return row, err
}

// Find returns the first row of query as a struct or scalar, and reports whether there is a row.
func (tx *Tx) Find[T any](query string, args ...any) (row T, found bool, err error) {
	row, err = tx.Get[T](query, args...)
	if errors.Is(err, sql.ErrNoRows) {
		return row, false, nil
	}
	return row, err == nil, err
}

// ScanRows calls scan with the cursor on each row of query, until scan returns false or an error.
func (tx *Tx) ScanRows(scan func(*sqlx.Rows) (bool, error), query string, args ...any) error {
	statement, ctx, err := tx.prepareStatement(query)
	if err != nil {
		return err
	}
	rows, err := statement.QueryxContext(ctx, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if shouldContinue, err := scan(rows); !shouldContinue || err != nil {
			return err
		}
		if err := tx.ctx.Err(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// VisitRows calls visit with each row of query as a struct, until visit returns false.
func (tx *Tx) VisitRows[T any](visit func(T) bool, query string, args ...any) error {
	var row, zeroRow T
	return tx.ScanRows(func(rows *sqlx.Rows) (bool, error) {
		row = zeroRow
		err := rows.StructScan(&row)
		return err == nil && visit(row), err
	}, query, args...)
}

// Select returns the rows of a short query as structs or scalars, in a slice that is never nil.
func (tx *Tx) Select[T any](query string, args ...any) ([]T, error) {
	rows := []T{}
	statement, ctx, err := tx.prepareStatement(query)
	if err == nil {
		err = statement.SelectContext(ctx, &rows, args...)
	}
	return rows, err
}

// HasRows reports whether fromClause selects any row.
func (tx *Tx) HasRows(fromClause string, args ...any) (bool, error) {
	return tx.Get[bool](`SELECT EXISTS (SELECT 1 `+fromClause+`)`, args...)
}
