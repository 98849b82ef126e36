package jsons

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
)

// The scanner finds where values end without building them. encoding/json
// cannot do that without allocating, nor carry on after an error. The scanner
// also lets through what Python prints: single quotes, None and NaN.

var (
	errShort  = errors.New("JSON ends too soon")
	errDeep   = fmt.Errorf("JSON is nested deeper than the limit of %d", limits.JSONDepth)
	errString = errors.New("a JSON string is not closed on its line")
)

func unexpected(text []byte) error {
	return fmt.Errorf("JSON is damaged at %q", text[:1])
}

// skipSpace returns the offset of the next character that is not white space.
func skipSpace(text []byte, at int) int {
	for at < len(text) && (text[at] <= ' ' || text[at] >= 0x80) {
		n := lines.Space(text[at:])
		if n == 0 {
			break
		}
		at += n
	}
	return at
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isOpener(c byte) bool { return c == '[' || c == '{' }

func isCloser(c byte) bool { return c == ']' || c == '}' }

// closer returns the bracket that matches an opening one.
func closer(opener byte) byte { return opener + 2 }

// valueEnd returns the offset after the value that starts at an offset. Within
// arrays and objects it checks only that quotes and brackets match.
func valueEnd(text []byte, at int) (int, error) {
	switch {
	case at == len(text):
		return at, errShort
	case isQuote(text[at]):
		return stringEnd(text, at)
	case isOpener(text[at]):
		return containerEnd(text, at)
	}
	for end := at; end < len(text); end++ {
		if c := text[end]; c <= ' ' || c == ',' || c == ':' || c == '"' || isCloser(c) || isOpener(c) {
			if end == at {
				return at, unexpected(text[at:])
			}
			return end, nil
		}
	}
	return len(text), errShort
}

func stringEnd(text []byte, open int) (int, error) {
	quote := text[open]
	if rest := text[open+1:]; len(rest) > 1 && rest[1] == quote {
		if rest[0] >= ' ' && rest[0] != '\\' && rest[0] != quote {
			return open + 3, nil // one cell
		}
	}
	for at := open + 1; ; {
		i := bytes.IndexByte(text[at:], quote)
		part := text[at:]
		if i >= 0 {
			part = part[:i]
		}
		if line := lines.Content(part[:lines.Size(part, true)]); len(line) < len(part) {
			return at + len(line), errString
		}
		if i < 0 {
			return len(text), errShort
		}
		at += i + 1
		if escapes := len(part) - len(bytes.TrimRight(part, `\`)); escapes%2 == 0 {
			return at, nil
		}
	}
}

func containerEnd(text []byte, at int) (int, error) {
	var closers [limits.JSONDepth]byte
	for depth := 0; at < len(text); at++ {
		switch c := text[at]; {
		case isQuote(c):
			end, err := stringEnd(text, at)
			if err != nil && !errors.Is(err, errString) { // which spoils this value, but no other
				return end, err
			}
			at = end - 1
		case isOpener(c):
			if depth == limits.JSONDepth {
				return at, errDeep
			}
			closers[depth] = closer(c)
			depth++
		case isCloser(c):
			depth--
			if closers[depth] != c {
				return at, unexpected(text[at:])
			}
			if depth == 0 {
				return at + 1, nil
			}
		}
	}
	return at, errShort
}

// A cursor steps through the members of an object or the elements of an array.
type cursor struct {
	text []byte // from the opening bracket on
	at   int

	// key is still escaped, and nil in an array.
	key, value []byte
	// err is set by the step that meets damage. If that is errShort, the step
	// still yields what there is of the value.
	err error
}

func newCursor(container []byte) cursor { return cursor{text: container, at: 1} }

func (c *cursor) next() bool {
	if c.err != nil {
		return false
	}
	at := skipSpace(c.text, c.at)
	if c.at > 1 && at < len(c.text) && !isCloser(c.text[at]) {
		at = c.expect(at, ',')
		if c.err != nil {
			return false
		}
	}
	if at < len(c.text) && c.text[at] == closer(c.text[0]) {
		c.at = at + 1
		return false
	}
	if c.text[0] == '{' {
		at = c.readKey(at)
		if c.err != nil {
			return false
		}
	}
	c.at, c.err = valueEnd(c.text, at)
	c.value = c.text[at:c.at]
	return len(c.value) > 0 && (c.err == nil || errors.Is(c.err, errShort))
}

// readKey reads the key at an offset, and returns the offset of its value.
func (c *cursor) readKey(at int) int {
	var end int
	if end, c.err = valueEnd(c.text, at); c.err != nil {
		return at
	}
	c.key = unquoted(c.text[at:end])
	return c.expect(skipSpace(c.text, end), ':')
}

// expect returns the offset of what follows the character that must be at an offset.
func (c *cursor) expect(at int, want byte) int {
	switch {
	case at == len(c.text):
		c.err = errShort
	case c.text[at] != want:
		c.err = unexpected(c.text[at:])
	default:
		return skipSpace(c.text, at+1)
	}
	return at
}

// finish returns the fault of a container that has been stepped through.
func (c *cursor) finish() error {
	if c.err == nil && c.at < len(c.text) {
		return errTrailing
	}
	return c.err
}

var errTrailing = errors.New("more follows the JSON value on its line")

// unquoted returns a string without its quotes, and any other value as it is.
func unquoted(value []byte) []byte {
	if n := len(value); n >= 2 && isQuote(value[0]) && value[n-1] == value[0] {
		return value[1 : n-1]
	}
	return value
}
