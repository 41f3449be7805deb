// Package lexer tokenizes a command line. Unlike a Unix shell it has no escapes or
// operators, so that O'Brien and C:\lists\crew.csv need no quotes.
package lexer

import (
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Token is one argument.
type Token struct {
	Text         string // without enclosing quotes
	Raw          string // the unmodified input text
	LeadingSpace string
	Offset       int  // the byte offset of Raw in the line
	Quoted       bool // a quoted token is never a flag
	Unclosed     bool // the token starts with an unmatched quote, which remains in Text
	Literal      bool // the token is a process argument, so no character in it is special
}

// IsFlag reports whether the token is --name or -h. Other tokens that start
// with a dash, such as -5 and -Dash, are values.
func (t Token) IsFlag() bool {
	return !t.Quoted && (strings.HasPrefix(t.Text, "--") || t.Text == "-h")
}

// IsUnquoted reports whether the token was read from a line, without quotes.
func (t Token) IsUnquoted() bool { return !t.Quoted && !t.Literal }

type quotePair struct{ opening, closing string }

// quotePairs are in the order in which QuoteValue tries them.
var quotePairs = [...]quotePair{{`"`, `"`}, {`'`, `'`}, {"“", "”"}, {"‘", "’"}, {"„", "“"}}

// Tokenize splits line at white space, in linear time. A quote opens only at the start of a
// token or of the value in --flag=value, and closes only at the end of a token. A comment,
// which starts at a standalone #, and trailing semicolons are dropped.
func Tokenize(line string) (tokens Tokens) {
	s := scanner{line: line}
	for end := 0; !s.isLineEnd(end); {
		token := s.scanToken(len(line) - len(strings.TrimLeftFunc(line[end:], unicode.IsSpace)))
		token.LeadingSpace = line[end:token.Offset]
		tokens, end = append(tokens, token), token.Offset+len(token.Raw)
	}
	return tokens
}

// TokenizePartial tokenizes a line that is still being edited. The last token is at the
// cursor: it is empty after a space, and an unmatched quote extends it to the end of line.
func TokenizePartial(line string) Tokens {
	tokens := Tokenize(line)
	if index := slices.IndexFunc(tokens, func(t Token) bool { return t.Unclosed && !t.IsFlag() }); index >= 0 {
		token := tokens[index]
		_, quoteSize := utf8.DecodeRuneInString(token.Raw)
		token.Raw = line[token.Offset:]
		token.Text, token.Quoted = token.Raw[quoteSize:], true
		return append(tokens[:index], token)
	}
	if len(tokens) == 0 || strings.HasSuffix(line, " ") {
		tokens = append(tokens, Token{LeadingSpace: " ", Offset: len(line)})
	}
	return tokens
}

// NewLiteralTokens returns one token for each of args, which are already split.
func NewLiteralTokens(args ...string) Tokens {
	tokens := make(Tokens, len(args))
	for i, arg := range args {
		tokens[i] = Token{Text: arg, Raw: arg, LeadingSpace: " ", Literal: true}
	}
	return tokens
}

// IsComment reports whether line contains only a comment.
func IsComment(line string) bool {
	s := scanner{line: " " + line}
	return strings.Contains(line, "#") && s.isLineEnd(0)
}

// IsAmbiguousComment reports whether text is # followed by a letter, like #note, which could be a comment or a name.
func IsAmbiguousComment(text string) bool {
	rest, hasHash := strings.CutPrefix(text, "#")
	return hasHash && strings.IndexFunc(rest, unicode.IsLetter) == 0
}

// QuoteValue returns the input that tokenizes to value. It adds quotes only where they are needed.
func QuoteValue(value string) string {
	// Prepend a command name, because the first token of a line never starts a comment.
	tokens := Tokenize("command " + value)[1:]
	if tokens.String() == value && tokens.JoinPath() == value && !hasSpecialSyntax(tokens) {
		return value
	}
	for _, pair := range quotePairs {
		if tokens := Tokenize(pair.opening + value + pair.closing); len(tokens) == 1 && tokens[0].Text == value {
			return tokens[0].Raw
		}
	}
	return value
}

// hasSpecialSyntax reports whether the shell could reject tokens as a value, or read a flag in them.
func hasSpecialSyntax(tokens Tokens) bool {
	for operator := range tokens.FindOperators() {
		isConjunction := operator.Symbol == "&" && strings.IndexFunc(operator.Operand, unicode.IsUpper) == 0 &&
			!strings.Contains(operator.Operand, "-")
		if !isConjunction { // as in Smith & Sons
			return true
		}
	}
	return slices.ContainsFunc(tokens, func(t Token) bool {
		isShortFlag := len(t.Text) == 2 && t.Text[0] == '-'
		return t.IsFlag() || t.Unclosed || t.IsUnquoted() && (isShortFlag || IsAmbiguousComment(t.Text))
	})
}

// Tokens are consecutive tokens of one line.
type Tokens []Token

// String joins the tokens into one name. Quotes around the whole name are removed;
// other quotes are part of the name, as in Tony "Two Toes" Marsh.
func (tokens Tokens) String() string {
	return tokens.joinRawText(func(Token) string { return " " })
}

const escapableCharacters = " !\"#$&'()*,;<=>?[\\]^`{|}~"

// JoinPath joins the tokens into one path, preserving its white space. It removes quotes around the
// last element, and the backslashes that a file manager inserts before spaces and punctuation.
func (tokens Tokens) JoinPath() string {
	path := tokens.joinRawText(func(t Token) string { return t.LeadingSpace })
	if len(tokens) == 0 || !tokens[0].IsUnquoted() {
		return path
	}
	for _, pair := range quotePairs {
		directory, rest, hasQuote := strings.Cut(path, "/"+pair.opening)
		if name, isClosed := strings.CutSuffix(rest, pair.closing); hasQuote && isClosed {
			return directory + "/" + name
		}
	}
	if os.IsPathSeparator('\\') {
		return path
	}
	var unescapedPath strings.Builder
	for i := 0; i < len(path); i++ {
		if path[i] == '\\' && i+1 < len(path) && strings.IndexByte(escapableCharacters, path[i+1]) >= 0 {
			i++
		}
		unescapedPath.WriteByte(path[i])
	}
	return unescapedPath.String()
}

func (tokens Tokens) joinRawText(getSeparator func(Token) string) string {
	if len(tokens) == 1 && tokens[0].Quoted {
		return tokens[0].Text
	}
	var joinedText strings.Builder
	for i, token := range tokens {
		if i > 0 {
			joinedText.WriteString(getSeparator(token))
		}
		joinedText.WriteString(token.Raw)
	}
	return joinedText.String()
}

// ListTexts returns the Text of each token.
func (tokens Tokens) ListTexts() []string {
	texts := make([]string, len(tokens))
	for i, token := range tokens {
		texts[i] = token.Text
	}
	return texts
}

// FindFlagsEnd returns the index of the -- after which no token is a flag, or else len(tokens).
func (tokens Tokens) FindFlagsEnd() int {
	if index := slices.IndexFunc(tokens, func(t Token) bool { return t.IsFlag() && t.Text == "--" }); index >= 0 {
		return index
	}
	return len(tokens)
}
