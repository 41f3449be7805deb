package lexer

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestTokenize(t *testing.T) {
	for line, expected := range map[string][]string{
		"  add-member\tMr. Pink ":       {"add-member", "Mr.", "Pink"},
		`O'Brien D'Arcy ’Tis`:           {"O'Brien", "D'Arcy", "’Tis"},
		`C:\lists\crew.csv a;b & $c #(`: {`C:\lists\crew.csv`, "a;b", "&", "$c", "#("},
		`"Mr.  Pink" 'O'Brien' ""`:      {"Mr.  Pink", "O'Brien", ""},
		`"C:\my lists\" x`:              {`C:\my lists\`, "x"},
		`'Tony "T" Smith'`:              {`Tony "T" Smith`},
		`"Tony "T", Jr."`:               {`Tony "T", Jr.`},
		`"Ada","Bo", Cy`:                {"Ada", "Bo", "Cy"},
		`“Mr. Pink” ‘O’Hara’ „Bo“`:      {"Mr. Pink", "O’Hara", "Bo"},
		`--name="Mr. Pink" --cut=5`:     {"--name=Mr. Pink", "--cut=5"},
		"李\u3000雷":                      {"李", "雷"},
		`team # it's a "note`:           {"team"},
		`player Agent #1;`:              {"player", "Agent", "#1"},
		`player "a # b;"; ## note`:      {"player", "a # b;"},
		"x —force –-name=“A B” —Dash":   {"x", "--force", "--name=A B", "—Dash"},
		" ; ":                           {},
	} {
		if actual := Tokenize(line).ListTexts(); !slices.Equal(actual, expected) {
			t.Errorf("Tokenize(%q) = %q, expected %q", line, actual, expected)
		}
	}
}

func TestTokenizePartialExtendsUnmatchedQuote(t *testing.T) {
	const line = `pick "Mr. P`
	if actual := TokenizePartial(line); !Tokenize(line)[1].Unclosed || actual[1].Text != "Mr. P" {
		t.Errorf("TokenizePartial(%q) = %q, expected the unclosed token %q", line, actual.ListTexts(), "Mr. P")
	}
}

func TestJoinNameAndPath(t *testing.T) {
	for line, expected := range map[string]struct{ name, path string }{
		`Rock  'n' Roll`:           {`Rock 'n' Roll`, `Rock  'n' Roll`},
		`"a  b\ c"`:                {`a  b\ c`, `a  b\ c`},
		`my\ crew\ \(1\).csv`:      {`my\ crew\ \(1\).csv`, "my crew (1).csv"},
		`~/"my  crew.csv"`:         {`~/"my crew.csv"`, "~/my  crew.csv"},
		`C:\my lists\new\crew.csv`: {`C:\my lists\new\crew.csv`, `C:\my lists\new\crew.csv`},
	} {
		if tokens := Tokenize(line); tokens.String() != expected.name || tokens.JoinPath() != expected.path {
			t.Errorf("%q: name %q and path %q, expected %q", line, tokens.String(), tokens.JoinPath(), expected)
		}
	}
	if actual := NewLiteralTokens(`a\ b;`, `"c"`, "#").JoinPath(); actual != `a\ b; "c" #` {
		t.Errorf("JoinPath of literal tokens = %q, expected %q", actual, `a\ b; "c" #`)
	}
}

func TestQuoteValueQuotesOnlyWhereNeeded(t *testing.T) {
	for _, value := range []string{"Mr. O'Brien", "-Dash", `Tony "T" Smith`, "Smith & Sons", "Agent #1"} {
		if actual := QuoteValue(value); actual != value {
			t.Errorf("QuoteValue(%s) = %s, expected no quotes", value, actual)
		}
	}
	for value, expected := range map[string]string{
		"--json": `"--json"`, "'Tis": `"'Tis"`, "a  b": `"a  b"`, "a # b": `"a # b"`, "a;": `"a;"`,
		"Bo & crew": `"Bo & crew"`, "> a": `"> a"`, `"a" 'b' ;`: `“"a" 'b' ;”`,
	} {
		if actual := QuoteValue(value); actual != expected {
			t.Errorf("QuoteValue(%s) = %s, expected %s", value, actual, expected)
		}
	}
}

// Each pattern makes every token look ahead to the end of the line, which must take linear time in total.
func BenchmarkTokenizeLookahead(b *testing.B) {
	for _, pattern := range []string{`"a `, `"a", b `, `; `} {
		line := strings.Repeat(pattern, 64<<10/len(pattern)) + "x"
		b.Run(pattern, func(b *testing.B) {
			for b.Loop() {
				Tokenize(line)
			}
		})
	}
}

func FuzzTokenize(f *testing.F) {
	for _, seed := range []string{
		`a "b c" 'd'`, `--x="y z"`, `"`, `O'Brien`, "'a'\u3000b", `a; # b`, `"a", "b";`, `“a” —force=‘b’`,
		`a\ b > c | d`, `Rock 'n' Roll`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		// The raw tokens cover the line, except for trailing semicolons and a comment.
		var consumedText strings.Builder
		for _, token := range Tokenize(line) {
			consumedText.WriteString(token.LeadingSpace)
			if token.Offset != consumedText.Len() || token.Raw == "" || strings.TrimSpace(token.LeadingSpace) != "" {
				t.Fatalf("Tokenize(%q) returned %+v, expected a non-empty token at offset %d after white space",
					line, token, consumedText.Len())
			}
			consumedText.WriteString(token.Raw)
		}
		rest, isPrefix := strings.CutPrefix(line, consumedText.String())
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return r == ';' || unicode.IsSpace(r) })
		if !isPrefix || rest != "" && rest[0] != '#' {
			t.Errorf("Tokenize(%q) dropped %q, expected it to drop only semicolons and a comment", line, rest)
		}
		TokenizePartial(line)

		// A value round-trips through QuoteValue if it lacks at least one closing quote.
		isUnused := func(pair quotePair) bool { return !strings.Contains(line, pair.closing) }
		if line == "" || !slices.ContainsFunc(quotePairs[:], isUnused) {
			return
		}
		tokens := Tokenize("x " + QuoteValue(line))[1:]
		if tokens.String() != line || tokens.JoinPath() != line || slices.ContainsFunc(tokens, Token.IsFlag) {
			t.Errorf("QuoteValue(%q) = %q, which does not round-trip", line, QuoteValue(line))
		}
	})
}
