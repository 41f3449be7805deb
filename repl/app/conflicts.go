package app

import (
	"context"
	"errors"

	"heist/db"
)

// YesFlag is embedded in the flags of each command that asks for confirmation.
type YesFlag struct {
	Yes bool `help:"Do not ask for confirmation"`
}

// A Confirmation is a change that the user must confirm.
type Confirmation struct {
	FormatQuestion func() string
	// Apply fails with db.ErrConflict if the data that the prompt displayed is stale.
	Apply func() error
	// Reload loads that data again.
	Reload func() error
}

// ConfirmAndApply prompts unless flags.Yes is set, applies change, and reports whether it was applied.
// If another process modifies the data after the prompt is displayed, it reloads the data and prompts again.
func (ui UI) ConfirmAndApply(ctx context.Context, flags YesFlag, change Confirmation) (bool, error) {
	for {
		if !flags.Yes {
			if isConfirmed, err := ui.Confirm(ctx, change.FormatQuestion()); !isConfirmed {
				return false, err
			}
		}
		applyErr := change.Apply()
		if !errors.Is(applyErr, db.ErrConflict) {
			return applyErr == nil, applyErr
		}
		if err := change.Reload(); err != nil {
			return false, err
		}
		if !flags.Yes {
			ui.WriteNotef("%v", applyErr)
		}
	}
}

// RetryOnConflict calls attempt until it returns an error other than db.ErrConflict, or none.
func RetryOnConflict[T any](attempt func() (T, error)) (T, error) {
	for {
		if result, err := attempt(); !errors.Is(err, db.ErrConflict) {
			return result, err
		}
	}
}

// IsListDeleted reports whether err means that another process deleted the selected team or rolodex.
func IsListDeleted(err error) bool {
	_, ok := errors.AsType[*db.ListDeletedError](err)
	return ok
}
