package app

import "heist/repl/output/listing"

// WelcomeMessage is the first line of the shell and of `play team`.
const WelcomeMessage = "Plan Your Heist!"

// FormatOutcome returns "won" or "lost".
func FormatOutcome(success bool) string {
	if success {
		return "won"
	}
	return "lost"
}

// NewMarkerColumn returns an untitled column that has "<- label" in each row for which isMarked is true.
func NewMarkerColumn[T any](label string, isMarked func(T) bool) listing.Column[T] {
	return listing.NewTextColumn("", func(row T) string {
		if isMarked(row) {
			return "<- " + label
		}
		return ""
	})
}
