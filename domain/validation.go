package domain

import (
	"errors"
	"fmt"
	"heist/domain/text"
)

// ValidationError reports invalid user input, so a prompt may repeat. Any other error is internal, and never causes a
// prompt to repeat.
type ValidationError struct{ Cause error }

func (e ValidationError) Error() string { return e.Cause.Error() }
func (e ValidationError) Unwrap() error { return e.Cause }

// NewValidationError formats a validation error, as fmt.Errorf does.
func NewValidationError(format string, args ...any) error {
	return ValidationError{fmt.Errorf(format, args...)}
}

// IsValidationError reports whether err is or wraps a validation error.
func IsValidationError(err error) bool {
	_, ok := errors.AsType[ValidationError](err)
	return ok
}

// Limits on input lines and files.
const (
	MaxLineBytes = 64 << 10
	MaxFileBytes = 64 << 20
	MaxRecords   = 1_000_000
)

// Validation errors for input over the limits.
var (
	ErrLineTooLong    = NewValidationError("the line is over the limit of %d KiB", MaxLineBytes>>10)
	ErrFileTooLarge   = NewValidationError("the file is over the limit of %d MiB", MaxFileBytes>>20)
	ErrTooManyRecords = NewValidationError("the file is over the limit of %s records", text.FormatInteger(MaxRecords))
)

// LineErrors collects the errors of a file's lines, and reports the first maxReportedErrors.
type LineErrors struct{ messages []string }

const maxReportedErrors = 10

// Add records cause as an error of line lineNumber.
func (e *LineErrors) Add(lineNumber int, cause error) {
	if !e.IsFull() {
		e.messages = append(e.messages, fmt.Sprintf("line %d: %v", lineNumber, cause))
	}
}

// IsFull reports whether there are more than maxReportedErrors errors, so that the caller can stop reading.
func (e *LineErrors) IsFull() bool { return len(e.messages) > maxReportedErrors }

// Err returns e as a validation error, or nil if it is empty.
func (e *LineErrors) Err() error {
	if e.messages == nil {
		return nil
	}
	return ValidationError{e}
}

// Error returns the message of a single error, and otherwise a heading for ListDetails.
func (e *LineErrors) Error() string {
	switch {
	case len(e.messages) == 1:
		return e.messages[0]
	case e.IsFull():
		return fmt.Sprintf("more than %d problems; the first are:", maxReportedErrors)
	}
	return fmt.Sprintf("%d problems:", len(e.messages))
}

// ListDetails returns the messages to print after Error.
func (e *LineErrors) ListDetails() []string {
	if len(e.messages) == 1 {
		return nil
	}
	return e.messages[:min(len(e.messages), maxReportedErrors)]
}
