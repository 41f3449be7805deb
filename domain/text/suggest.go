package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	maxInputLength = 200 // in characters; longer input gets no suggestion
	maxSuggestions = 4
)

// WordSeparators are the characters after which a new word of a folded name starts.
const WordSeparators = ` "'(-`

// HasWordPrefix reports whether some word of key begins with prefix. Both are search keys.
func HasWordPrefix(key, prefix string) bool {
	for !strings.HasPrefix(key, prefix) {
		index := strings.IndexAny(key, WordSeparators)
		if index < 0 {
			return false
		}
		key = key[index+1:]
	}
	return true
}

// FormatSuggestion returns `; did you mean "x"?` for the candidate nearest to input, or
// "" if no candidate is within the cost limit. It lists up to maxSuggestions candidates of equal cost.
func FormatSuggestion[S ~string](input string, candidates []S) string {
	input = Fold(input)
	length := utf8.RuneCountInString(input)
	if length == 0 || length > maxInputLength {
		return ""
	}
	var suggestions []string
	minCost := editCost * max(min(length-1, 2), length/3)
	for _, candidate := range candidates {
		cost, quoted := computeMatchCost(input, Fold(string(candidate))), `"`+string(candidate)+`"`
		if cost == 0 || cost > minCost || slices.Contains(suggestions, quoted) {
			continue
		}
		if cost < minCost {
			suggestions, minCost = nil, cost
		}
		if len(suggestions) <= maxSuggestions {
			suggestions = append(suggestions, quoted)
		}
	}
	if suggestions == nil {
		return ""
	}
	if len(suggestions) > maxSuggestions {
		suggestions[maxSuggestions] = "another like them"
	}
	return "; did you mean " + JoinSeries(suggestions, "or") + "?"
}

// Match costs. A whole word of the name ranks before one edit, and any other substring after it.
const (
	wordCost      = 1
	editCost      = 4
	substringCost = editCost + 2
)

func computeMatchCost(input, key string) int {
	cost := editCost * computeEditDistance(input, key)
	if strings.Contains(key, input) {
		cost = min(cost, substringCost)
	}
	for word := range strings.FieldsFuncSeq(key, func(r rune) bool { return strings.ContainsRune(WordSeparators, r) }) {
		cost = min(cost, wordCost+editCost*computeEditDistance(input, word))
	}
	return cost
}

// computeEditDistance returns the Levenshtein distance, except that a single transposition counts as one edit.
func computeEditDistance(input, candidate string) int {
	distance := levenshtein.ComputeDistance(input, candidate)
	if distance == 2 && len(input) == len(candidate) {
		letters := []rune(input)
		for i := range len(letters) - 1 {
			if string(letters[:i])+string(letters[i+1])+string(letters[i])+string(letters[i+2:]) == candidate {
				return 1
			}
		}
	}
	return distance
}
