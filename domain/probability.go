package domain

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
)

// Odds are an exact probability: Wins out of Of equally likely cases.
type Odds struct{ WinCount, OutcomeCount int64 }

// ToFloat returns the probability, from 0 to 1.
func (o Odds) ToFloat() float64 {
	if o.WinCount == 0 {
		return 0
	}
	return float64(o.WinCount) / float64(o.OutcomeCount)
}

// IsCertain reports whether every case wins.
func (o Odds) IsCertain() bool { return o.WinCount > 0 && o.WinCount == o.OutcomeCount }

// IsGreaterThan reports whether o is greater than other, without rounding.
func (o Odds) IsGreaterThan(other Odds) bool {
	return o.WinCount*max(other.OutcomeCount, 1) > other.WinCount*max(o.OutcomeCount, 1)
}

// String formats o as a percentage, which is never rounded to 0% or 100%.
func (o Odds) String() string {
	switch {
	case o.WinCount == 0:
		return "0%"
	case o.IsCertain():
		return "100%"
	}
	tenths := (2000*o.WinCount + o.OutcomeCount) / (2 * o.OutcomeCount)
	switch tenths {
	case 0:
		return "<0.1%"
	case 1000:
		return ">99.9%"
	}
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}

// MarshalJSON encodes o as a number from 0 to 1.
func (o Odds) MarshalJSON() ([]byte, error) { return json.Marshal(o.ToFloat()) }

// Probability is a stored probability, from 0 to 1.
type Probability float64

// String formats p as Odds does, using a denominator that is large enough to round identically.
func (p Probability) String() string {
	const denominator = 1e12
	return Odds{int64(math.Round(float64(p) * denominator)), denominator}.String()
}

// A Seed determines every random value of one game. Seeds are below 2^53, so that JSON parsers lose no precision.
type Seed int64

// ParseSeed parses a seed from 0 to 2^53 - 1.
func ParseSeed(input string) (Seed, error) {
	return Range[Seed]{Field: "seed", Min: 0, Max: 1<<53 - 1}.Parse(input)
}

// NewGenerator returns the seed's generator. ChaCha8 is fully specified, so a seed
// produces the same sequence on every platform, and adjacent seeds are uncorrelated.
func (s Seed) NewGenerator() *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], uint64(s))
	return rand.New(rand.NewChaCha8(key))
}
