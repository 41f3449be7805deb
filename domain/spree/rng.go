package spree

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"heist/domain"
)

// A stableRNG generates the same sequence on every platform and Go release. FNV-1a and ChaCha8 are fully specified;
// the range reduction of package rand is not, so drawInt implements range reduction.
type stableRNG struct{ source rand.Source }

// newStableRNG returns a generator seeded with the hash of seedParts, which must not contain newlines.
func newStableRNG(seedParts ...string) stableRNG {
	hash := fnv.New64a()
	hash.Write([]byte(strings.Join(seedParts, "\n")))
	return stableRNG{domain.Seed(hash.Sum64()).NewGenerator()}
}

// drawInt returns a uniformly distributed integer in [low, high].
func (rng stableRNG) drawInt(low, high int) int {
	rangeSize := uint64(high - low + 1)
	for {
		if n := rng.source.Uint64(); n < math.MaxUint64/rangeSize*rangeSize {
			return low + int(n%rangeSize)
		}
	}
}

// drawDistinctInts returns valueCount distinct integers in [low, high].
func (rng stableRNG) drawDistinctInts(valueCount, low, high int) (values []int) {
	for len(values) < valueCount {
		if value := rng.drawInt(low, high); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}
