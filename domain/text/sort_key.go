package text

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// A sortKeyBuilder holds a collator, which is not safe for concurrent use, and its buffer.
type sortKeyBuilder struct {
	collator      *collate.Collator
	buffer        collate.Buffer
	commonWeights []uint32 // the primary weight of each of commonCharacters
}

// commonCharacters are in ascending collation order, and have only default secondary weights.
const commonCharacters = " 0123456789abcdefghijklmnopqrstuvwxyz"

var sortKeyBuilders = sync.Pool{New: func() any {
	builder := &sortKeyBuilder{collator: collate.New(language.Und, collate.IgnoreCase)}
	for _, character := range commonCharacters {
		weight, _ := readPrimaryWeight(builder.collator.KeyFromString(&builder.buffer, string(character)))
		builder.commonWeights = append(builder.commonWeights, weight)
	}
	return builder
}}

// ComputeSortKey returns a key whose byte order is dictionary order: the root order of the Unicode collation
// algorithm, which is the same in every locale, with case ignored and numbers compared by value. It is never nil.
//
// Keys are stored and indexed, so they are compacted in ways that preserve the order: a common primary weight takes
// one byte, and trailing default secondary weights are omitted.
func ComputeSortKey(text string) []byte {
	text = prefixNumberLengths(Fold(text))
	key := make([]byte, len(text))
	for i := range key {
		index := strings.IndexByte(commonCharacters, text[i])
		if index < 0 {
			return computeCollatedKey(text)
		}
		key[i] = encodeCommonWeight(index)
	}
	return key
}

// encodeCommonWeight returns the byte for commonCharacters[index]. The odd values prefix the weights in between.
func encodeCommonWeight(index int) byte { return byte(2*index + 2) }

// computeCollatedKey returns the key of any folded text. It is three times slower than the lookup above.
func computeCollatedKey(text string) []byte {
	builder := sortKeyBuilders.Get().(*sortKeyBuilder)
	defer sortKeyBuilders.Put(builder)
	builder.buffer.Reset()
	weights := builder.collator.KeyFromString(&builder.buffer, text)

	const levelSeparator, defaultSecondary = "\x00\x00", "\x00\x20"
	key := make([]byte, 0, len(text)+4)
	for len(weights) > 0 && !bytes.HasPrefix(weights, []byte(levelSeparator)) {
		weight, size := readPrimaryWeight(weights)
		if index, isCommon := slices.BinarySearch(builder.commonWeights, weight); isCommon {
			key = append(key, encodeCommonWeight(index))
		} else {
			key = append(append(key, encodeCommonWeight(index)-1), weights[:size]...)
		}
		weights = weights[size:]
	}
	secondaries := bytes.TrimPrefix(weights, []byte(levelSeparator))
	for bytes.HasSuffix(secondaries, []byte(defaultSecondary)) {
		secondaries = secondaries[:len(secondaries)-len(defaultSecondary)]
	}
	if len(secondaries) == 0 {
		return key
	}
	key = append(key, 0)
	for weight := range slices.Chunk(secondaries, 2) {
		if weight[0] != 0 || weight[1] == 0xff {
			key = append(key, 0xff, weight[0])
		}
		key = append(key, weight[1])
	}
	return key
}

// readPrimaryWeight decodes the first weight of a collation key. A three-byte weight has its high bit set.
func readPrimaryWeight(key []byte) (weight uint32, size int) {
	weight = uint32(key[0])<<8 | uint32(key[1])
	if key[0] < 0x80 {
		return weight, 2
	}
	return weight<<8 | uint32(key[2]), 3
}

// prefixNumberLengths drops each number's leading zeros and puts its digit count before it, so that numbers sort by
// value as text. It replaces collate.Numeric, which sorts "a0b" after "a1b".
func prefixNumberLengths(text string) string {
	const digits = "0123456789"
	var prefixedText []byte
	for {
		start := strings.IndexAny(text, digits)
		if start < 0 {
			return string(prefixedText) + text
		}
		unpaddedText := strings.TrimLeft(text[start:], "0")
		rest := strings.TrimLeft(unpaddedText, digits)
		digitCount := len(unpaddedText) - len(rest)
		// Each 9 in the prefix counts nine digits, and the digit after them counts the remainder.
		prefixedText = append(append(prefixedText, text[:start]...), strings.Repeat("9", digitCount/9)...)
		prefixedText = append(append(prefixedText, digits[digitCount%9]), unpaddedText[:digitCount]...)
		text = rest
	}
}

// CompareNames orders a and b by their sort keys, and names with equal keys by their folded text.
func CompareNames[S ~string](a, b S) int {
	if order := bytes.Compare(ComputeSortKey(string(a)), ComputeSortKey(string(b))); order != 0 {
		return order
	}
	return cmp.Compare(Fold(string(a)), Fold(string(b)))
}
