package spree

import "heist/domain/crew"

// A Deal is a week together with the hidden scores of its targets.
type Deal struct {
	Week
	Banks [][2]crew.Bank `json:"-"` // indexed like Week.Nights and Night.Targets
}

// GetBank returns the bank of the target identified by label in position p, with p.Heat added to each score.
func (d Deal) GetBank(p Position, label Label) crew.Bank {
	bank := d.Banks[p.Night-1][label.getIndex()]
	bank.AlarmScore += p.Heat
	bank.VaultScore += p.Heat
	bank.SecurityGuardScore += p.Heat
	return bank
}

// A TargetRecord is a target with its hidden scores, as it is drawn and stored.
type TargetRecord struct {
	Name string
	crew.ScoreRange
	crew.Bank
}

// AssembleDeal builds the deal of code from its drawn or stored parts. targets holds A and then B for each night.
func AssembleDeal(code Code, operatives [OperativeCount]crew.Operative, targets []TargetRecord) Deal {
	rules, calendar := code.GetVariant().GetRules(), drawCalendar(code)
	deal := Deal{Week: Week{Code: code, Rules: rules, Operatives: operatives}}
	for nightIndex := range NightCount {
		night, banks := Night{Number: nightIndex + 1, Away: calendar.away[nightIndex]}, [2]crew.Bank{}
		for i, label := range labels {
			record := targets[len(labels)*nightIndex+i]
			banks[i], night.Targets[i] = record.Bank, Target{
				Label: label, Name: record.Name, Cash: record.CashOnHand,
				ScoreRange: record.ScoreRange, Recon: record.ComputeRecon(),
				IsJackpot: label == TargetB && calendar.isJackpot[nightIndex],
			}
			if rules.AreScoresVisible {
				night.Targets[i].Scores = &Scores{record.AlarmScore, record.VaultScore, record.SecurityGuardScore}
			}
		}
		deal.Nights, deal.Banks = append(deal.Nights, night), append(deal.Banks, banks)
	}
	return deal
}

// A targetClass is the distribution that a target is drawn from.
type targetClass struct {
	crew.ScoreRange
	minCash, maxCash      int    // in thousands of dollars
	locations, businesses string // the lists that the two parts of the name are drawn from
}

var targetClasses = [...]targetClass{
	{Low: 0, High: 50, minCash: 100, maxCash: 250, locations: shopkeepers, businesses: shops},
	{Low: 0, High: 75, minCash: 250, maxCash: 450, locations: streets, businesses: branches},
	{Low: 0, High: 100, minCash: 450, maxCash: 700, locations: cities, businesses: institutions},
	{Low: 30, High: 100, minCash: 700, maxCash: 1000, locations: nations, businesses: treasuries},
}

// skillTiers are the skill ranges of each specialty's three operatives.
var skillTiers = [...]struct{ minSkill, maxSkill int }{{25, 45}, {46, 70}, {71, 95}}

// NewDeal returns the deal of code. Players compare sprees by code alone, so neither the draws nor their order may
// ever change. A variant's deal is selected by solving several candidates, so prefer a stored copy.
func NewDeal(code Code) Deal {
	if code.GetVariant() == "" {
		return drawDeal(code, newStableRNG("deal", string(code)))
	}
	return selectDeal(code)
}

func drawDeal(code Code, rng stableRNG) Deal {
	names, calendar := nameGenerator{newStableRNG("names", string(code)), map[string]bool{}}, drawCalendar(code)
	var operatives [OperativeCount]crew.Operative
	for i := range operatives {
		specialty, tier := crew.Specialties[i/len(skillTiers)], skillTiers[i%len(skillTiers)]
		skill := rng.drawInt(tier.minSkill, tier.maxSkill)
		operatives[i] = crew.Operative{
			Index: crew.Index(i + 1), Name: names.drawOperativeName(specialty), Specialty: specialty,
			Skill: crew.Skill(skill), Cut: crew.Cut((28*skill+50)/100 + rng.drawInt(-3, 3)),
		}
	}
	const topClass = len(targetClasses) - 1
	var targets []TargetRecord
	for night := 1; night <= NightCount; night++ {
		classA, classB := rng.drawInt(0, topClass-1), topClass
		if night < NightCount {
			classB = rng.drawInt(classA+1, topClass)
		}
		for _, class := range [...]targetClass{targetClasses[classA], targetClasses[classB]} {
			targets = append(targets, TargetRecord{names.drawTargetName(class), class.ScoreRange, class.drawBank(rng)})
		}
		if calendar.isJackpot[night-1] {
			targets[len(targets)-1].CashOnHand *= code.GetVariant().GetRules().JackpotMultiplier
		}
	}
	return AssembleDeal(code, operatives, targets)
}

func (c targetClass) drawBank(rng stableRNG) crew.Bank {
	return crew.Bank{
		AlarmScore:         rng.drawInt(c.Low, c.High),
		VaultScore:         rng.drawInt(c.Low, c.High),
		SecurityGuardScore: rng.drawInt(c.Low, c.High),
		CashOnHand:         1000 * rng.drawInt(c.minCash, c.maxCash),
	}
}
