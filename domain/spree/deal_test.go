package spree

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"heist/domain/crew"
)

func formatDeal(deal Deal) (lines string) {
	for _, operative := range deal.Operatives {
		lines += fmt.Sprintf("%d %s %s %d %d\n", operative.Index, operative.Name, operative.Specialty,
			operative.Skill, operative.Cut)
	}
	for _, night := range deal.Nights {
		for _, target := range night.Targets {
			lines += fmt.Sprintln(night.Number, target.Label, target.Name, target.ScoreRange,
				deal.GetBank(Position{Night: night.Number}, target.Label))
		}
	}
	return lines
}

// A failure here means that shared codes and lines no longer give the same game.
func TestDealsMatchPinnedValues(t *testing.T) {
	const expected = `1 Token hacker 41 13
2 Zener hacker 46 10
3 Wiretap hacker 75 23
4 Mammoth muscle 39 14
5 Forklift muscle 56 19
6 Lumber muscle 95 26
7 Yawn lock-specialist 38 11
8 Caliper lock-specialist 56 19
9 Deadbolt lock-specialist 81 25
1 A Gullhaven Tax Office {0 75} {63 75 64 341000}
1 B Orsenne Racecourse {0 100} {78 35 59 467000}
2 A Castavel Casino {0 100} {17 40 2 487000}
2 B Meldovar Privy Purse {30 100} {99 79 35 914000}
3 A Dimsford Mutual {0 75} {53 71 34 362000}
3 B Solavento Bond House {0 100} {72 77 41 568000}
4 A Oatfield Cash Depot {0 75} {69 51 12 320000}
4 B Dravenna Gem Bourse {0 100} {100 43 70 450000}
5 A Elmer's Roller Rink {0 50} {0 44 0 147000}
5 B Vantessa Gold Depot {0 100} {97 97 32 474000}
6 A Rivamonte Trust {0 100} {99 11 67 580000}
6 B Fennovar Royal Hoard {30 100} {52 34 65 919000}
7 A Argenport Opera House {0 100} {65 30 85 525000}
7 B Galdavia Royal Mint {30 100} {95 48 61 913000}
`
	if actual := formatDeal(NewDeal("2027-01-02")); actual != expected {
		t.Errorf("got\n%s\nexpected\n%s", actual, expected)
	}
	hash := sha256.New()
	for n := range 500 { // enough to draw every name
		hash.Write([]byte(formatDeal(newNumberedDeal(n))))
	}
	const expectedDigest = "d33ede44a51cd4d0925ef191ec290a63c2da994e163eeaa1be381700b1035a31"
	if actual := fmt.Sprintf("%x", hash.Sum(nil)); actual != expectedDigest {
		t.Errorf("500 deals have the digest %s, expected %s", actual, expectedDigest)
	}
}

// A histogram counts draws that should be uniform.
type histogram struct {
	low, high int
	counts    map[int]float64
	total     float64
}

func (h *histogram) assertUniform(t *testing.T, name string) {
	binCount := float64(h.high - h.low + 1)
	mean, chiSquare := h.total/binCount, 0.0
	for value := h.low; value <= h.high; value++ {
		chiSquare += (h.counts[value] - mean) * (h.counts[value] - mean) / mean
	}
	limit := binCount + 5*math.Sqrt(2*binCount)
	if chiSquare > limit || len(h.counts) != int(binCount) || h.counts[h.low] == 0 || h.counts[h.high] == 0 {
		t.Errorf("%s: %d distinct values, chi-square %.0f; expected every value from %d to %d, chi-square <= %.0f",
			name, len(h.counts), chiSquare, h.low, h.high, limit)
	}
}

func TestDealsAreUniformOverTheirRanges(t *testing.T) {
	histograms := map[string]*histogram{}
	addSample := func(value, low, high int, label ...any) {
		name := fmt.Sprintln(label...)
		if histograms[name] == nil {
			histograms[name] = &histogram{low: low, high: high, counts: map[int]float64{}}
		}
		histograms[name].counts[value]++
		histograms[name].total++
	}
	ranges := []crew.ScoreRange{{Low: 0, High: 50}, {Low: 0, High: 75}, {Low: 0, High: 100}, {Low: 30, High: 100}}
	cashBounds := []int{100, 250, 450, 700, 1000}
	for n := range 1500 {
		deal := newNumberedDeal(n)
		for i, operative := range deal.Operatives {
			addSample(int(operative.Skill), []int{25, 46, 71}[i%3], []int{45, 70, 95}[i%3], "skill", i)
			addSample(int(operative.Cut)-int(math.Round(0.28*float64(operative.Skill))), -3, 3, "cut", i)
		}
		for _, night := range deal.Nights {
			classA := slices.Index(ranges, night.Targets[0].ScoreRange)
			classB := slices.Index(ranges, night.Targets[1].ScoreRange)
			addSample(classA, 0, 2, "A on night", night.Number)
			if night.Number == 7 {
				addSample(classB, 3, 3, "the last B")
			} else {
				addSample(classB, classA+1, 3, "B above", classA)
			}
			for _, target := range night.Targets {
				class := slices.Index(ranges, target.ScoreRange)
				bank := deal.GetBank(Position{Night: night.Number}, target.Label)
				addSample(target.Cash/1000, cashBounds[class], cashBounds[class+1], "cash", class)
				addSample(target.Cash%1000, 0, 0, "cash modulo 1000")
				for _, system := range crew.Systems {
					addSample(bank.GetScore(system), target.Low, target.High, system, class)
				}
				if target.Cash != bank.CashOnHand || !reflect.DeepEqual(target.Recon, bank.ComputeRecon()) {
					t.Fatalf("target %v does not describe bank %v", target, bank)
				}
			}
		}
	}
	for name, histogram := range histograms {
		histogram.assertUniform(t, name)
	}
}

func TestNamesAreShortAndDistinct(t *testing.T) {
	usedNames := map[string]bool{"Wait": true, "Glitch": true, "Modem": true, "Anvil": true, "Knuckles": true,
		"Tumbler": true, "Hairpin": true}
	for _, specialty := range crew.Specialties {
		names := strings.Fields(getNicknames(specialty))
		if len(names) < 60 {
			t.Errorf("got %d names for %s, expected at least 60", len(names), specialty)
		}
		for _, name := range names {
			if usedNames[name] || len(name) < 2 || len(name) > 10 ||
				strings.Trim(name[1:], "abcdefghijklmnopqrstuvwxyz") != "" {
				t.Errorf("%q is a duplicate, too long or malformed", name)
			}
			usedNames[name] = true
		}
	}
	for _, class := range targetClasses {
		for _, location := range strings.Fields(class.locations) {
			for _, business := range splitPhrases(class.businesses) {
				name := location + " " + business
				if usedNames[name] || len(name) > 22 {
					t.Errorf("%q is a duplicate, too long or malformed", name)
				}
				usedNames[name] = true
			}
		}
	}
}

func TestDealsHaveDistinctInitialsAndTargetNames(t *testing.T) {
	for n := range 200 {
		deal, uniqueKeys := newNumberedDeal(n), map[string]bool{}
		for _, operative := range deal.Operatives {
			uniqueKeys[string(operative.Name[:1])] = true
		}
		for _, night := range deal.Nights {
			uniqueKeys[night.Targets[0].Name], uniqueKeys[night.Targets[1].Name] = true, true
		}
		if len(uniqueKeys) != 9+14 {
			t.Fatalf("got %d distinct initials and names, expected %d:\n%s", len(uniqueKeys), 9+14, formatDeal(deal))
		}
	}
}

// newMinimalBank returns the bank with the lowest scores that has the report of target.
func newMinimalBank(target Target) crew.Bank {
	getScore := func(system crew.System) int {
		switch {
		case slices.Contains(target.LeastSecure, system):
			return target.Low
		case slices.Contains(target.MostSecure, system):
			return target.Low + 2
		}
		return target.Low + 1
	}
	return crew.Bank{
		AlarmScore: getScore(crew.Alarm), VaultScore: getScore(crew.Vault), SecurityGuardScore: getScore(crew.Guards),
		CashOnHand: target.Cash,
	}
}

func TestWeekDoesNotDependOnHiddenScores(t *testing.T) {
	deal := newNumberedDeal(1)
	var targets []TargetRecord
	for _, night := range deal.Nights {
		for _, target := range night.Targets {
			targets = append(targets, TargetRecord{target.Name, target.ScoreRange, newMinimalBank(target)})
		}
	}
	minimalDeal := AssembleDeal(deal.Code, deal.Operatives, targets)
	if reflect.DeepEqual(deal.Banks, minimalDeal.Banks) || !reflect.DeepEqual(deal.Week, minimalDeal.Week) ||
		encodeJSON(deal) != encodeJSON(minimalDeal) {
		t.Errorf("%s\nis distinguishable from\n%s", formatDeal(deal), formatDeal(minimalDeal))
	}
}

func encodeJSON(value any) string { return string(requireValue(json.Marshal(value))) }

func TestJSONUsesReleasedKeys(t *testing.T) {
	week := newKnownDeal(Classic).Week
	assertJSON := func(value any, expected string) {
		if actual := encodeJSON(value); actual != expected {
			t.Errorf("got %s, expected %s", actual, expected)
		}
	}
	assertJSON(week.GetTarget(3, TargetA), `{"label":"A","name":"Bank","cash":140000,"low":0,"high":50,`+
		`"most_secure":["alarm","guards"],"least_secure":["vault"],"jackpot":false}`)
	assertJSON(week.ListStatuses(Position{Night: 2, Jailed: NewSet(1)})[0],
		`{"index":1,"name":"Ann","specialty":"hacker","skill":34,"cut":9,"state":"jailed","bail_cents":6800000}`)
	assertJSON([]Move{{}, newMove(TargetB, 9, 3)}, `[{"target":null,"crew":[]},{"target":"B","crew":[3,9]}]`)
	assertJSON(Result{Grade: 87_05, Par: 1, Cost: 2, Luck: 3, Kept: 2},
		`{"grade":87.05,"par_cents":1,"cost_cents":2,"luck_cents":3,"kept_cents":2}`)
}
