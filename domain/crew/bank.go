package crew

import (
	"strings"

	"heist/domain"
)

// A System is one of a bank's three security systems.
type System int

// The systems, in display order.
const (
	Alarm System = iota
	Vault
	Guards
)

// Systems lists every System in display order.
var Systems = [...]System{Alarm, Vault, Guards}

// GetTitle returns the capitalized name that the Recon Report uses.
func (s System) GetTitle() string { return [...]string{"Alarm", "Vault", "Guards"}[s] }

func (s System) String() string { return strings.ToLower(s.GetTitle()) }

// MarshalText encodes s as its lowercase name.
func (s System) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// The inclusive bounds of a generated bank's scores and cash. The minimum score is 0.
const (
	MaxScore = 100
	MinCash  = 50_000
	MaxCash  = 1_000_000
)

// MeanCash is the mean CashOnHand of a generated bank.
const MeanCash = (MinCash + MaxCash) / 2

// A Bank has a score for each System, and cash in dollars.
type Bank struct {
	AlarmScore         int `json:"alarm"`
	VaultScore         int `json:"vault"`
	SecurityGuardScore int `json:"guards"`
	CashOnHand         int `json:"cash"`
}

// NewBank generates the bank for seed. Seeds are stored and shared, so the mapping must never change.
func NewBank(seed domain.Seed) Bank {
	generator := seed.NewGenerator()
	return Bank{
		AlarmScore:         generator.IntN(MaxScore + 1),
		VaultScore:         generator.IntN(MaxScore + 1),
		SecurityGuardScore: generator.IntN(MaxScore + 1),
		CashOnHand:         MinCash + generator.IntN(MaxCash-MinCash+1),
	}
}

// IsSecure reports whether any system has a positive score.
func (b Bank) IsSecure() bool {
	return b.HasPositiveScore(Alarm) || b.HasPositiveScore(Vault) || b.HasPositiveScore(Guards)
}

// HasPositiveScore reports whether system has a positive score.
func (b Bank) HasPositiveScore(system System) bool { return b.GetScore(system) > 0 }

// GetScore returns the score of system.
func (b Bank) GetScore(system System) int { return *b.getScorePointer(system) }

func (b *Bank) getScorePointer(system System) *int {
	return [...]*int{&b.AlarmScore, &b.VaultScore, &b.SecurityGuardScore}[system]
}

// Recon is the Recon Report: all that the player learns before the heist. It holds no scores, so nothing computed
// from it can leak them.
type Recon struct {
	MostSecure  []System `json:"most_secure"`
	LeastSecure []System `json:"least_secure"`
}

// ComputeRecon returns the systems with the highest and the lowest score, including ties.
func (b Bank) ComputeRecon() (recon Recon) {
	for _, system := range Systems {
		if b.GetScore(system) == max(b.AlarmScore, b.VaultScore, b.SecurityGuardScore) {
			recon.MostSecure = append(recon.MostSecure, system)
		}
		if b.GetScore(system) == min(b.AlarmScore, b.VaultScore, b.SecurityGuardScore) {
			recon.LeastSecure = append(recon.LeastSecure, system)
		}
	}
	return recon
}

// A Score is the score of one system of a user-defined bank.
type Score int

// ParseScore parses a score from 0 to MaxScore, the range that the odds assume.
func ParseScore(input string) (Score, error) {
	return domain.Range[Score]{Field: "a score", Min: 0, Max: MaxScore}.Parse(input)
}

// Cash is the cash of a user-defined bank, in dollars.
type Cash int

// ParseCash parses an amount from MinCash to MaxCash, with an optional dollar sign.
func ParseCash(input string) (Cash, error) {
	return domain.Range[Cash]{Field: "cash", Min: MinCash, Max: MaxCash}.Parse(strings.TrimPrefix(input, "$"))
}
