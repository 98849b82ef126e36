package jsons

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/gridfield"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// AppendSamples appends the elements of a list of answers, with strings still escaped.
// It reports false for anything else, such as one grid or a conversation.
func AppendSamples(dst [][]byte, text []byte) (_ [][]byte, ok bool) {
	if text = lines.Trim(text); len(text) == 0 || text[0] != '[' || isChat(text) || isBlocks(text) {
		return dst, false
	}
	before, onlyCells := len(dst), true
	c := newCursor(text)
	for c.next() {
		onlyCells = onlyCells && len(c.value) < cells.NearlyFull && (!isQuote(c.value[0]) || cells.Givens(c.value) >= 9 || len(c.value) <= len(`"1"`))
		dst = append(dst, c.value)
	}
	if c.finish() != nil || onlyCells && len(dst) > before || resembles(text) {
		return dst[:before], false
	}
	return dst, true
}

// isBlocks reports whether a value is the parts of one message, such as its thinking and its text.
func isBlocks(value []byte) bool {
	if len(value) == 0 || value[0] != '[' {
		return false
	}
	c := newCursor(value)
	if !c.next() {
		return false
	}
	kind, _ := member(c.value, "type")
	return slices.Contains([]string{"text", "output_text", "thinking", "reasoning", "message"}, string(unquoted(kind)))
}

// Said returns what a model wrote: the last message of a conversation, the last
// part of a message's content, the text of a string, or else the value as it is.
func Said(value []byte) []byte {
	if isChat(value) || isBlocks(value) {
		for c := newCursor(value); c.next(); {
			value = c.value
		}
	}
	for _, key := range []string{"message", "content", "text", "value"} {
		if inner, _ := member(value, key); inner != nil {
			return Said(inner)
		}
	}
	return unescape(unquoted(value))
}

// ReadArray reads a grid that is an array, and reports whether the value was meant for one.
func ReadArray(g *solver.Grid, value []byte) (isArray bool, err error) {
	if len(value) == 0 || value[0] != '[' || !resembles(value) {
		return false, nil
	}
	_, err = readGrid(g, value, gridfield.Format{})
	return true, err
}
