package spree

import (
	"slices"
	"strings"

	"heist/domain"
	"heist/domain/text"
)

// A Share is a finished spree in the form that is sent to another player. It holds no results: the recipient replays
// the moves.
type Share struct {
	Player     domain.Name
	Code       Code
	Moves      []Move // one for each night
	IsPractice bool
	IsOnTime   bool // a ranked daily that was started on its date; ignored if IsPractice is set
}

// A share line is spree/PLAYER/CODE/MOVES/STATUS/CHECKSUM. It contains no spaces, so it may be wrapped anywhere, and no
// colons or dots, which chat clients convert to emoji and links. Released lines must stay valid, so the format is
// frozen.
const (
	fieldSeparator = "/"
	lineTag        = "spree"
	linePrefix     = lineTag + fieldSeparator
	rankedStatus   = "ranked"
	practiceStatus = "practice"
	onTimeStatus   = "ontime"
)

var fieldNames = [...]string{"player", "code", "moves", "word ranked or practice", "checksum"}

// String returns the share line.
func (s Share) String() string {
	// escapeField encodes a space as +, and a code contains no spaces, so this leaves the variant separator unescaped.
	code := escapeField(strings.ReplaceAll(string(s.Code), variantSeparator, " "))
	fields := []string{escapeField(string(s.Player)), code, s.encodeMoves(), s.formatStatus(), s.computeChecksum()}
	return linePrefix + strings.Join(fields, fieldSeparator)
}

func (s Share) formatStatus() string {
	switch {
	case s.IsPractice:
		return practiceStatus
	case s.IsOnTime:
		return onTimeStatus
	}
	return rankedStatus
}

// ParseShare finds and parses the share line in message. The caller must validate the moves with Deal.PlayMoves.
func ParseShare(message string) (Share, error) {
	var shares []Share
	var parseErr error
	for _, fields := range findCandidateLines(message) {
		share, err := parseFields(fields)
		switch {
		case err == nil:
			shares = append(shares, share)
		case parseErr == nil || hasAllFields(fields):
			parseErr = err
		}
	}
	isDifferent := func(other Share) bool { return !strings.EqualFold(other.String(), shares[0].String()) }
	switch {
	case slices.ContainsFunc(shares, isDifferent):
		return Share{}, domain.NewValidationError("that is more than one share line; give them one at a time")
	case len(shares) > 0:
		return shares[0], nil
	case parseErr != nil:
		return Share{}, parseErr
	}
	return Share{}, domain.NewValidationError("there is no share line in %s: its start, %q, is missing",
		text.QuoteInput(strings.TrimSpace(message)), linePrefix)
}

// IsShareIncomplete reports whether message has a truncated or missing share line that more text could complete.
func IsShareIncomplete(message string) bool {
	if _, err := ParseShare(message); err == nil {
		return false
	}
	candidates := findCandidateLines(message)
	if len(candidates) == 0 {
		return true
	}
	fields := candidates[len(candidates)-1]
	return len(fields) < len(fieldNames) || len(fields[len(fields)-1]) < checksumLength
}

// findCandidateLines returns the fields that follow each occurrence of linePrefix in message.
func findCandidateLines(message string) (lines [][]string) {
	fields := strings.Split(stripFormatting(message), fieldSeparator)
	for i, field := range fields[:len(fields)-1] {
		if strings.HasSuffix(strings.ToLower(field), lineTag) {
			lines = append(lines, fields[i+1:min(len(fields), i+1+len(fieldNames))])
		}
	}
	return lines
}

// hasAllFields reports whether fields has the field count of a share line and a valid status, which distinguishes a
// corrupt share line from other text that contains linePrefix.
func hasAllFields(fields []string) bool {
	return len(fields) == len(fieldNames) && new(Share).parseStatus(fields[len(fields)-2]) == nil
}

func parseFields(fields []string) (Share, error) {
	var s Share
	parsers := [...]func(string) error{s.parsePlayer, s.parseCode, s.parseMoves, s.parseStatus, s.verifyChecksum}
	for i, field := range fields {
		if i == len(fields)-1 && i < len(parsers)-1 {
			return Share{}, domain.NewValidationError(
				"the share line is cut short, or has lost a %q: it ends in the %s", fieldSeparator, fieldNames[i])
		}
		if err := parsers[i](field); err != nil {
			return Share{}, err
		}
	}
	return s, nil
}

func newCorruptLineError(location string) error {
	return domain.NewValidationError("the share line is damaged in %s", location)
}

func newCorruptFieldError(fieldName, value string) error {
	return newCorruptLineError("the " + fieldName + ", which reads " + text.QuoteInput(value))
}

func (s *Share) parsePlayer(field string) (err error) {
	if s.Player, err = domain.ParseName(unescapeField(field)); err != nil {
		return newCorruptFieldError("player", field)
	}
	return nil
}

func (s *Share) parseCode(field string) (err error) {
	if s.Code, err = ParseCode(strings.ReplaceAll(unescapeField(field), " ", variantSeparator)); err != nil {
		return newCorruptFieldError("code", field)
	}
	return nil
}

func (s *Share) parseStatus(field string) error {
	s.IsPractice, s.IsOnTime = strings.EqualFold(field, practiceStatus), strings.EqualFold(field, onTimeStatus)
	if !strings.EqualFold(field, s.formatStatus()) {
		return newCorruptFieldError("word ranked or practice", field)
	}
	return nil
}
