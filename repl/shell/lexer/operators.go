package lexer

import (
	"iter"
	"strings"
)

// A ShellOperator is text that a Unix shell would interpret. Here it is either part of a value or an error.
type ShellOperator struct {
	Symbol      string // one of > < | & ; && ||
	Operand     string // the unquoted text that follows, up to white space or another operator
	StartsToken bool   // Symbol starts its token, or follows only a file descriptor, as in 2>
	EndsToken   bool
	EndsLine    bool
}

const operatorCharacters = ">|&;"

// FindOperators yields each operator that is neither quoted nor preceded by a backslash.
func (tokens Tokens) FindOperators() iter.Seq[ShellOperator] {
	return func(yield func(ShellOperator) bool) {
		for index, token := range tokens {
			if !token.IsUnquoted() || token.IsFlag() && token.Text != token.Raw {
				continue
			}
			for offset := 0; offset < len(token.Text); {
				symbol := matchOperator(token.Text, offset)
				if symbol == "" {
					offset++
					continue
				}
				prefix, rest := token.Text[:offset], token.Text[offset+len(symbol):]
				operator := ShellOperator{
					Symbol:      symbol,
					Operand:     findOperand(rest, tokens[index+1:]),
					StartsToken: prefix == "" || symbol == ">" && (prefix == "1" || prefix == "2" || prefix == "&"),
					EndsToken:   rest == "",
					EndsLine:    rest == "" && index == len(tokens)-1,
				}
				if !yield(operator) {
					return
				}
				offset += len(symbol)
			}
		}
	}
}

// matchOperator returns the operator at text[offset], or "".
func matchOperator(text string, offset int) string {
	switch rest := text[offset:]; {
	case strings.HasSuffix(text[:offset], `\`):
		return ""
	case strings.HasPrefix(rest, "&&") || strings.HasPrefix(rest, "||"):
		return rest[:2]
	case strings.IndexByte(operatorCharacters, rest[0]) >= 0:
		return rest[:1]
	case offset == 0 && text[0] == '<' && text != "<3" && !strings.Contains(text, ">"): // not an emoticon or a tag
		return "<"
	}
	return ""
}

// findOperand returns the operand that starts at rest or, if rest is empty, at the first of nextTokens.
func findOperand(rest string, nextTokens Tokens) string {
	if rest == "" && len(nextTokens) > 0 && nextTokens[0].IsUnquoted() {
		rest = nextTokens[0].Text
	}
	if end := strings.IndexAny(rest, operatorCharacters); end >= 0 {
		return rest[:end]
	}
	return rest
}
