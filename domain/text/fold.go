package text

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/collate"
	"golang.org/x/text/unicode/norm"
)

// FoldVersion identifies the rules and Unicode tables behind Fold, ComputeSearchKey and ComputeSortKey.
// Stored keys are rebuilt when it changes.
const FoldVersion = "3/" + unicode.Version + "/" + cases.UnicodeVersion + "/" + norm.Version + "/" +
	collate.UnicodeVersion + "/" + collate.CLDRVersion

// Fold removes differences of letter case, Unicode composition, spacing, the
// style of apostrophes and quotes, and formatting characters.
func Fold(text string) string {
	if isSimpleLatin(text) {
		return strings.ToLower(text)
	}
	return foldUnicode(text)
}

func foldUnicode(text string) string {
	mappedText := strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case isFormattingRune(r):
			return -1
		case strings.ContainsRune("‘’ʼ", r):
			return '\''
		case strings.ContainsRune("“”", r):
			return '"'
		}
		return r
	}, text)
	folded := norm.NFC.String(cases.Fold().String(norm.NFD.String(mappedText)))
	return strings.Join(strings.Fields(folded), " ")
}

func isFormattingRune(r rune) bool { return unicode.In(r, unicode.Cf, unicode.Variation_Selector) }

// IsBlank reports whether text has no visible character.
func IsBlank(text string) bool {
	const emptyBraille = '\u2800'
	return !strings.ContainsFunc(text, func(r rune) bool {
		if r < utf8.RuneSelf {
			return !unicode.IsSpace(r)
		}
		return !unicode.IsSpace(r) && !isFormattingRune(r) && r != emptyBraille &&
			!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
	})
}

// isSimpleLatin reports whether folding text is the same as lowering its case: it consists of printable ASCII and
// precomposed Latin letters, in words that are separated by single spaces.
func isSimpleLatin(text string) bool {
	previous := ' '
	for _, r := range text {
		isLatinLetter := 'À' <= r && r <= 'ž' && r != 'ß' && r != 'İ' && r != 'ŉ'
		if r < ' ' || r > '~' && !isLatinLetter || r == ' ' && previous == ' ' {
			return false
		}
		previous = r
	}
	return previous != ' '
}

// FoldPrefix is Fold for the start of a name, where a trailing space is significant.
func FoldPrefix(text string) string {
	folded := Fold(text)
	if folded != "" && strings.HasSuffix(text, " ") {
		folded += " "
	}
	return folded
}

// ExtractLetters folds text and keeps only its letters, so that "Skill Level",
// "skill_level" and "SkillLevel" are one spelling.
func ExtractLetters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, Fold(text))
}

// getBaseLetterReplacer maps the folded Latin letters that have no Unicode decomposition to their ASCII spellings.
var getBaseLetterReplacer = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"æ", "ae", "ð", "d", "đ", "d", "ə", "e", "ħ", "h", "ı", "i", "ĳ", "ij", "ł", "l", "ŀ", "l", "ŋ", "n",
		"ø", "o", "œ", "oe", "ŧ", "t", "þ", "th", "ɓ", "b", "ɗ", "d", "ƙ", "k", "ƴ", "y",
	)
})

// ComputeSearchKey returns Fold(text) without accents, so that "jose" matches "José". The key of a prefix of
// text is a prefix of the key of text.
func ComputeSearchKey(text string) string { return RemoveAccents(Fold(text)) }

// ComputeSearchPrefix is ComputeSearchKey for the start of a name, where a trailing space is significant.
func ComputeSearchPrefix(text string) string { return RemoveAccents(FoldPrefix(text)) }

// RemoveAccents returns the search key of folded, which must be a result of Fold.
func RemoveAccents(folded string) string {
	if !strings.ContainsFunc(folded, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return folded
	}
	stripped := strings.Map(func(r rune) rune {
		if isAccent(r) {
			return -1
		}
		return r
	}, norm.NFD.String(folded))
	return getBaseLetterReplacer().Replace(norm.NFC.String(stripped))
}

// isAccent matches the marks that a search usually omits: Latin, Greek and Cyrillic diacritics, and Hebrew and
// Arabic vowel points. Other combining marks, such as Devanagari vowel signs, are part of the spelling.
func isAccent(r rune) bool {
	return '\u0300' <= r && r <= '\u036f' || '\u05b0' <= r && r <= '\u05bd' || r == '\u05c1' || r == '\u05c2' ||
		'\u064b' <= r && r <= '\u0655'
}
