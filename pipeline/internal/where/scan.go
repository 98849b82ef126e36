package where

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/advice"
)

type kind uint8

const (
	end      kind = iota
	word          // a column, a number, a keyword, or text that needs no quotes
	text          // in single or double quotes
	name          // a column in backticks
	operator      // or a bracket
)

type token struct {
	kind   kind
	text   string
	offset int
}

// is reports whether the token is one of some operators or keywords.
func (t token) is(spellings ...string) bool {
	return (t.kind == word || t.kind == operator) && slices.Contains(spellings, strings.ToLower(t.text))
}

func (t token) String() string {
	if t.kind == end {
		return "the end"
	}
	return fmt.Sprintf("%.40q", t.text)
}

// operators has each before any that it starts with.
var operators = []string{"<=", ">=", "==", "!=", "<>", "&&", "||", "<", ">", "=", "!", "(", ")"}

func scan(source string) (tokens []token, err error) {
	for rest := source; ; {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		t := token{offset: len(source) - len(rest)}
		op := slices.IndexFunc(operators, func(op string) bool { return strings.HasPrefix(rest, op) })
		switch {
		case rest == "":
			return append(tokens, t), nil
		case op >= 0:
			t.kind, t.text, rest = operator, operators[op], rest[len(operators[op]):]
		case strings.ContainsRune("'\"`", rune(rest[0])):
			var closed bool
			t.kind = text
			if rest[0] == '`' {
				t.kind = name
			}
			if t.text, rest, closed = strings.Cut(rest[1:], rest[:1]); !closed {
				err := fmt.Errorf("the quote %c is not closed", source[t.offset])
				return nil, &advice.SyntaxError{Text: source, Offset: t.offset, Err: err}
			}
		default:
			after := strings.TrimLeftFunc(rest, inWord)
			t.kind, t.text, rest = word, rest[:len(rest)-len(after)], after
			if t.text == "" {
				stray, _ := utf8.DecodeRuneInString(rest)
				const message = "stray %q (text goes in quotes, and an odd column name in backticks)"
				err := fmt.Errorf(message, stray)
				return nil, &advice.SyntaxError{Text: source, Offset: t.offset, Err: err}
			}
		}
		tokens = append(tokens, t)
	}
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.-+", r)
}
