// Package hunt holds the rules of Balloon Hunt: a player walks a course and
// scores the balloons of their favorite color.
package hunt

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"strconv"

	"heist/domain"
)

// Game identifies Balloon Hunt in commands and records.
const Game domain.Game = "hunt"

// A Color is one of Colors.
type Color string

// Colors lists every valid Color.
var Colors = []Color{
	"red", "orange", "yellow", "green", "cyan", "blue",
	"purple", "violet", "magenta", "pink", "black", "white",
}

// ParseColor parses a color in any letter case.
func ParseColor(input string) (Color, error) { return domain.ParseChoice("color", input, Colors) }

// Points are a balloon's value, or a sum of them. They may be negative.
type Points int64

// MaxPoints is the largest absolute value of a balloon.
const MaxPoints = 1_000_000

// ParsePoints parses the value of a balloon.
func ParsePoints(input string) (Points, error) {
	return domain.Range[Points]{Field: "value", Min: -MaxPoints, Max: MaxPoints}.Parse(input)
}

// A Balloon is one element of a Course.
type Balloon struct {
	Color Color
	Value Points
	Place string
}

// A Player is a balloon hunter.
type Player struct {
	Name     domain.Name
	Favorite Color
	Score    Points
}

// OfferBalloon adds the value of balloon to p.Score if its color is p.Favorite, and reports whether it did.
func (p *Player) OfferBalloon(balloon Balloon) bool {
	if balloon.Color != p.Favorite {
		return false
	}
	p.Score += balloon.Value
	return true
}

// A Course is a sequence of balloons, in the order in which they are found.
type Course []Balloon

// OfferResult is the result of offering one balloon to the player.
type OfferResult struct {
	Balloon Balloon
	IsTaken bool
	Score   Points // the player's score after this balloon
}

// Walk yields an OfferResult for each balloon, for a player who starts with a score of 0.
func (c Course) Walk(favorite Color) iter.Seq[OfferResult] {
	return func(yield func(OfferResult) bool) {
		player := Player{Favorite: favorite}
		for _, balloon := range c {
			isTaken := player.OfferBalloon(balloon)
			if !yield(OfferResult{balloon, isTaken, player.Score}) {
				return
			}
		}
	}
}

// ComputeScore returns the final score of a player with the given favorite color.
func (c Course) ComputeScore(favorite Color) (score Points) {
	for result := range c.Walk(favorite) {
		score = result.Score
	}
	return score
}

// FindBestColors returns the colors with the highest score, in the order of Colors, and that
// score. A color that is not on the course scores 0.
func (c Course) FindBestColors() (colors []Color, score Points) {
	scores := make(map[Color]Points, len(Colors))
	for _, balloon := range c {
		scores[balloon.Color] += balloon.Value
	}
	for _, color := range Colors {
		switch {
		case colors == nil || scores[color] > score:
			colors, score = []Color{color}, scores[color]
		case scores[color] == score:
			colors = append(colors, color)
		}
	}
	return colors, score
}

// A Record holds the totals of one player's hunts.
type Record struct {
	Best      Points `json:"best"`
	Total     Points `json:"total"`
	HuntCount int64  `json:"hunts"`
}

// Add adds the final score of one hunt to the totals of r.
func (r *Record) Add(score Points) {
	if r.HuntCount == 0 || score > r.Best {
		r.Best = score
	}
	r.Total += score
	r.HuntCount++
}

// ComputeDigest returns a hash of the balloons in order. It is stored, so its input format must not change.
func (c Course) ComputeDigest() string {
	hash := sha256.New()
	var line []byte
	for _, balloon := range c {
		line = append(append(line[:0], balloon.Color...), ':')
		line = append(strconv.AppendInt(line, int64(balloon.Value), 10), ':')
		line = append(append(line, balloon.Place...), '\n')
		hash.Write(line)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
