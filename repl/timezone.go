package repl

import (
	"os"
	"strings"
	"time"
)

// LoadLocalZone returns the time zone that the TZ variable selects. Package time reads TZ only as the name of a
// zoneinfo file, and silently falls back to UTC for a POSIX rule such as PST8 or CET-1CEST,M3.5.0,M10.5.0/3.
func LoadLocalZone() *time.Location {
	rule := os.Getenv("TZ")
	if rule == "" || time.Local.String() != "UTC" {
		return time.Local
	}
	zone, err := time.LoadLocationFromTZData(rule, encodeZoneFile(rule))
	if err != nil {
		return time.Local
	}
	return zone
}

// encodeZoneFile returns a TZif version 2 file (RFC 8536) with no transitions, so that its footer, posixRule, applies
// at all times. Its one time type is UTC, which applies if posixRule is malformed, as in the C library.
func encodeZoneFile(posixRule string) []byte {
	block := "TZif2" +
		strings.Repeat("\x00", 15+4*4) + // the reserved bytes, and the indicator, leap second and transition counts
		"\x00\x00\x00\x01" + // the time type count
		"\x00\x00\x00\x04" + // the abbreviation's length
		"\x00\x00\x00\x00\x00\x00" + // the time type
		"UTC\x00"
	// With no transitions, the 32-bit block and the 64-bit block are identical.
	return []byte(block + block + "\n" + posixRule + "\n")
}
