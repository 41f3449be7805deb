package team

import (
	"math/bits"

	"heist/domain"
)

// A seed's luck sequence is divided into blocks with independent generators, so that blocks can be generated in
// parallel. Each 64-bit word yields twelve luck values, as four triples. Stored runs are replayed from their seeds,
// so this layout must never change.
const (
	tripleValueCount = LuckValueCount * LuckValueCount * LuckValueCount
	wordValueCount   = tripleValueCount * tripleValueCount * tripleValueCount * tripleValueCount
	trialsPerWord    = 12
	wordsPerBlock    = 1 << 18
	trialsPerBlock   = wordsPerBlock * trialsPerWord

	// A word whose remainder is below rejectionThreshold would bias the result (Lemire's method).
	rejectionThreshold = (1 << 64) % wordValueCount
)

// A splitMix64 is the state of a SplitMix64 generator. It stays in a register, which makes the counting loop 1.5
// times as fast as with math/rand's PCG.
type splitMix64 uint64

const splitMixIncrement = 0x9e3779b97f4a7c15

// newBlockGenerator returns the generator for blockIndex. Blocks start much further apart in the sequence of seed
// than the number of words they consume, so they never overlap.
func newBlockGenerator(seed domain.Seed, blockIndex int64) splitMix64 {
	const blockStride = 16 * wordsPerBlock
	return splitMix64(seed.NewGenerator().Uint64() + uint64(blockIndex)*blockStride*splitMixIncrement)
}

// generateWord returns a word whose first twelve base-21 digits are exactly uniform, and the next state.
func (s splitMix64) generateWord() (uint64, splitMix64) {
	for {
		s += splitMixIncrement
		word := uint64(s^s>>30) * 0xbf58476d1ce4e5b9
		word = (word ^ word>>27) * 0x94d049bb133111eb
		if word ^= word >> 31; word*wordValueCount >= rejectionThreshold {
			return word, s
		}
	}
}

// extractTriple returns the first three base-21 digits of word, read as a fraction of 2^64, and the remainder.
func extractTriple(word uint64) (triple, remainder uint64) { return bits.Mul64(word, tripleValueCount) }

// splitTriple splits triple into three LuckHistogram indexes, in trial order.
func splitTriple(triple uint64) [3]uint8 {
	return [3]uint8{
		uint8(triple / (LuckValueCount * LuckValueCount)),
		uint8(triple / LuckValueCount % LuckValueCount),
		uint8(triple % LuckValueCount),
	}
}

// generateLuckIndexes yields the LuckHistogram index of each of the next trialCount trials of generator. It returns
// false if yield did.
func generateLuckIndexes(generator splitMix64, trialCount int64, yield func(index uint8) bool) bool {
	for trialCount > 0 {
		var word uint64
		word, generator = generator.generateWord()
		for range trialsPerWord / 3 {
			var triple uint64
			triple, word = extractTriple(word)
			for _, index := range splitTriple(triple) {
				if trialCount--; trialCount >= 0 && !yield(index) {
					return false
				}
			}
		}
	}
	return true
}

// countLuckIndexes adds to histogram the indexes that generateLuckIndexes would yield, one triple at a time.
func countLuckIndexes(generator splitMix64, trialCount int64, histogram *LuckHistogram) {
	var tripleCounts [tripleValueCount]uint32
	for range trialCount / trialsPerWord {
		var word uint64
		word, generator = generator.generateWord()
		triple, word := extractTriple(word) // unrolled by hand, because the compiler does not unroll loops
		tripleCounts[triple]++
		triple, word = extractTriple(word)
		tripleCounts[triple]++
		triple, word = extractTriple(word)
		tripleCounts[triple]++
		triple, _ = extractTriple(word)
		tripleCounts[triple]++
	}
	for triple, tripleCount := range &tripleCounts {
		if tripleCount > 0 {
			for _, index := range splitTriple(uint64(triple)) {
				histogram[index] += int64(tripleCount)
			}
		}
	}
	generateLuckIndexes(generator, trialCount%trialsPerWord, func(index uint8) bool {
		histogram[index]++
		return true
	})
}
