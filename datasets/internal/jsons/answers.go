package jsons

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/gridfield"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// AppendSamples appends the elements of a list of answers, with strings still escaped.
// Lists within it are opened too. It reports false for anything else, such as one grid or a conversation.
func AppendSamples(dst [][]byte, text []byte) (_ [][]byte, ok bool) {
	if text = lines.Trim(text); len(text) == 0 || text[0] != '[' || isChat(text) || isBlocks(text) {
		return dst, false
	}
	before, onlyCells := len(dst), true
	c := newCursor(text)
	for c.next() {
		if inner, _ := AppendSamples(dst, c.value); len(inner) > len(dst) {
			dst, onlyCells = inner, false
			continue
		}
		onlyCells = onlyCells && len(c.value) < cells.NearlyFull && (!isQuote(c.value[0]) || cells.Givens(c.value) >= 9 || len(c.value) <= len(`"1"`))
		dst = append(dst, c.value)
	}
	if c.finish() != nil || onlyCells && len(dst) > before || resembles(text) {
		return dst[:before], false
	}
	return dst, true
}

var (
	textParts     = []string{"text", "output_text", "message"}
	thinkingParts = []string{"thinking", "redacted_thinking", "reasoning"}
)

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
	return isAmong(kind, textParts) || isAmong(kind, thinkingParts)
}

// Said returns what a model wrote: its last message in a conversation, the text
// parts of a message's content, the text of a string, or else the value as it is.
func Said(value []byte) []byte {
	switch {
	case isChat(value):
		return Said(lastReply(value))
	case isBlocks(value):
		return joinParts(value)
	}
	for _, key := range []string{"message", "content", "text", "value"} {
		if inner, _ := member(value, key); inner != nil {
			return Said(inner)
		}
	}
	return unescape(unquoted(value))
}

// lastReply returns the last message that is the model's own, or nil.
func lastReply(chat []byte) (reply []byte) {
	for c := newCursor(chat); c.next(); {
		if isReply(c.value) {
			reply = c.value
		}
	}
	return reply
}

// isReply reports whether a message is from none of the others, since models go by many names.
func isReply(message []byte) bool {
	for c := newCursor(message); message[0] == '{' && c.next(); {
		if slices.Contains(roleKeys, string(c.key)) && isAmong(c.value, otherRoles) {
			return false
		}
	}
	return true
}

// joinParts returns the text parts of a message, or its last part if none is text.
func joinParts(parts []byte) (text []byte) {
	var last []byte
	for c := newCursor(parts); c.next(); {
		if !isReply(c.value) {
			continue
		}
		last = c.value
		switch kind, _ := member(last, "type"); {
		case !isAmong(kind, textParts):
		case text == nil:
			text = slices.Clip(Said(last)) // so that appending leaves the record alone
		default:
			text = append(append(text, '\n'), Said(last)...)
		}
	}
	if text == nil {
		return Said(last)
	}
	return text
}

// ReadArray reads a grid that is an array, and reports whether the value was meant for one.
func ReadArray(g *solver.Grid, value []byte) (isArray bool, err error) {
	if len(value) == 0 || value[0] != '[' || !resembles(value) {
		return false, nil
	}
	_, err = readGrid(g, value, gridfield.Format{})
	return true, err
}
