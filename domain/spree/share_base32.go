package spree

import (
	"fmt"
	"strconv"
	"strings"
)

// alphabet is Crockford's base 32, which omits the letters that resemble digits.
const alphabet = "0123456789abcdefghjkmnpqrstvwxyz"

// A night is encoded as two symbols for the move's ten bits, and one check symbol.
const (
	symbolsPerNight = 3
	radix           = len(alphabet)
	targetBBit      = 1 << OperativeCount // the bit above the crew bits
)

// newMaskGenerator returns a function that yields the XOR mask of each night in order. The masks depend on the player,
// so two players' lines do not reveal which moves are equal.
func (s Share) newMaskGenerator() func() int {
	rng := newStableRNG("moves", computeShareKey(string(s.Player)), string(s.Code))
	return func() int { return rng.drawInt(0, radix*radix-1) }
}

func (s Share) encodeMoves() (encodedMoves string) {
	drawMask := s.newMaskGenerator()
	for i, move := range s.Moves {
		moveBits := int(move.Crew&allOperatives) | move.Target.getIndex()*targetBBit
		encodedMoves += encodeNight(i+1, moveBits^drawMask())
	}
	return encodedMoves
}

// encodeNight encodes maskedBits, the masked move of night. The check symbol has odd weights, so it detects any
// single-symbol substitution.
func encodeNight(night, maskedBits int) string {
	high, low := maskedBits/radix, maskedBits%radix
	return string([]byte{alphabet[high], alphabet[low], alphabet[(3*high+5*low+7*night)%radix]})
}

// parseMoves decodes field into s.Moves. s.Player and s.Code must be set.
func (s *Share) parseMoves(field string) error {
	drawMask, remainingSymbols := s.newMaskGenerator(), strings.ToLower(field)
	for night := 1; night <= NightCount; night++ {
		maskedBits, isValid := decodeNight(night, remainingSymbols)
		if !isValid || night == NightCount && len(remainingSymbols) > symbolsPerNight {
			return newCorruptLineError(fmt.Sprint("the moves, at night ", night))
		}
		s.Moves = append(s.Moves, decodeMove(maskedBits^drawMask()))
		remainingSymbols = remainingSymbols[symbolsPerNight:]
	}
	return nil
}

// decodeNight decodes the first symbolsPerNight symbols of encodedMoves as the masked move of night.
func decodeNight(night int, encodedMoves string) (maskedBits int, isValid bool) {
	if len(encodedMoves) < symbolsPerNight {
		return 0, false
	}
	high, low := strings.IndexByte(alphabet, encodedMoves[0]), strings.IndexByte(alphabet, encodedMoves[1])
	maskedBits = high*radix + low
	return maskedBits, high >= 0 && low >= 0 && strings.HasPrefix(encodedMoves, encodeNight(night, maskedBits))
}

func decodeMove(moveBits int) Move {
	switch {
	case moveBits == 0:
		return Move{}
	case moveBits&targetBBit != 0:
		return Move{TargetB, Set(moveBits) & allOperatives}
	}
	return Move{TargetA, Set(moveBits)}
}

// A checksum has a part for the player, a part for the code and a part for the whole line, in that order, so that an
// error can name the corrupt field.
const (
	codePartOffset = 2
	linePartOffset = 4
	checksumLength = 7
)

func (s Share) computeChecksum() string {
	playerKey := computeShareKey(string(s.Player))
	seedParts := []string{"line", playerKey, string(s.Code), s.encodeMoves(), strconv.FormatBool(s.IsPractice)}
	if s.formatStatus() == onTimeStatus {
		seedParts = append(seedParts, onTimeStatus)
	}
	checksum, rng := computeFieldChecksum(playerKey)+computeFieldChecksum(string(s.Code)), newStableRNG(seedParts...)
	for len(checksum) < checksumLength {
		checksum += string(alphabet[rng.drawInt(0, radix-1)])
	}
	return checksum
}

// computeFieldChecksum returns two symbols that change if any single byte of field changes.
func computeFieldChecksum(field string) string {
	const primeModulus = 1021
	remainder := 1
	for _, b := range []byte(field) {
		remainder = (remainder<<8 + int(b)) % primeModulus
	}
	return string([]byte{alphabet[remainder/radix], alphabet[remainder%radix]})
}

// verifyChecksum compares the start of field with the checksum of s. The rest of the message may follow it in field.
func (s *Share) verifyChecksum(field string) error {
	expected, actual := s.computeChecksum(), strings.ToLower(field)
	if len(actual) < checksumLength {
		return newCorruptLineError("the checksum, which is cut short")
	}
	hasDifference := func(start, end int) bool { return actual[start:end] != expected[start:end] }
	isPlayerCorrupt, isCodeCorrupt := hasDifference(0, codePartOffset), hasDifference(codePartOffset, linePartOffset)
	switch {
	case !hasDifference(0, checksumLength):
		return nil
	case !hasDifference(linePartOffset, checksumLength), isPlayerCorrupt && isCodeCorrupt:
		return newCorruptLineError("the checksum")
	case isPlayerCorrupt:
		return newCorruptFieldError("player", string(s.Player))
	case isCodeCorrupt:
		return newCorruptFieldError("code", string(s.Code))
	}
	return newCorruptLineError("the checksum, or was changed after it was made")
}
