package jsons

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// Samples returns the replies in a list of them, failed ones too, with strings as
// their text. Lists within it are opened. It reports false for anything else, such
// as one grid of a size or a conversation.
func Samples(value []byte, size int) (samples [][]byte, ok bool) {
	value = lines.Trim(value)
	if !isContainer(value) || value[0] != '[' || isChat(value) || isBlocks(value) {
		return nil, false
	}
	elements, ok := elementsOf(value)
	if !ok || isOneGrid(elements, size) {
		return nil, false
	}
	for _, element := range elements {
		if inner, _ := Samples(element, size); len(inner) > 0 {
			samples = append(samples, inner...)
		} else {
			samples = append(samples, textOf(element))
		}
	}
	return samples, true
}

// isContainer reports whether a text is one whole array or object, and does not
// only start like one.
func isContainer(text []byte) bool {
	if len(text) == 0 || !isOpener(text[0]) {
		return false
	}
	end, err := containerEnd(text, 0)
	return err == nil && end == len(text)
}

func elementsOf(list []byte) (elements [][]byte, ok bool) {
	c := newCursor(list)
	for c.next() {
		elements = append(elements, c.value)
	}
	return elements, c.finish() == nil
}

func textOf(value []byte) []byte {
	if len(value) > 0 && isQuote(value[0]) {
		return unescape(unquoted(value))
	}
	return value
}

// isOneGrid reports whether the elements of a list are the cells or the rows of a
// grid, even a damaged one. Null and "" may be blanks or failed samples, and say nothing.
func isOneGrid(elements [][]byte, size int) bool {
	fewestCells, fewestRows := 2*size-1, size/2+1
	var numbers, singles, rows, others int
	for _, element := range elements {
		text := unquoted(element)
		_, isCell := cells.Token(element, size)
		isNumber := len(text) == len(element) && len(bytes.Trim(text, "-.0123456789")) == 0
		switch {
		case cells.Absent(text):
		case isNumber && len(text) < size*size/2:
			numbers++
		case isCell:
			singles++
		case isRowOfCells(element, size):
			rows++
		case element[0] == '{' || len(text) >= size*size:
			return false // a reply by itself
		default:
			others++
		}
	}
	enough := numbers > 0 || singles >= fewestCells || rows >= fewestRows
	return enough && numbers+singles+rows > others
}

// isRowOfCells reports whether a value is a list or a string of about a row's cells.
func isRowOfCells(value []byte, size int) bool {
	fewest, most := size/2+1, 2*size+2
	if value[0] == '[' {
		elements, _ := elementsOf(value)
		isPart := func(element []byte) bool { return isOpener(element[0]) || len(element) > most*2 }
		return fewest <= len(elements) && len(elements) <= most && !slices.ContainsFunc(elements, isPart)
	}
	n := 0
	for word := range bytes.FieldsFuncSeq(unquoted(value), isBetweenCells) {
		if cells.RunOf(word, size) < len(word) {
			return false
		}
		n += len(word)
	}
	return fewest <= n && n <= most
}

var (
	textParts = []string{"text", "output_text", "message"}
	// reasoningParts are types of parts, and keys of messages.
	reasoningParts = []string{
		"thinking", "redacted_thinking", "reasoning", "reasoning_content", "reasoning_details",
	}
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
	return isAmong(kind, textParts) || isAmong(kind, reasoningParts)
}

// Said returns what a model wrote, without the members and parts that hold its
// reasoning: its last message in a conversation, or the text parts of a message.
// Text that is no array or object is returned as it is.
func Said(text []byte) []byte {
	if value := lines.Trim(text); isContainer(value) {
		return said(value)
	}
	return text
}

func said(value []byte) []byte {
	switch {
	case len(value) == 0 || !isOpener(value[0]):
		return textOf(value)
	case isChat(value):
		return said(lastReply(value))
	case isBlocks(value):
		return joinParts(value)
	}
	if kind, _ := member(value, "type"); isAmong(kind, reasoningParts) {
		return nil
	}
	for _, key := range []string{"message", "content", "text", "value"} {
		if inner, _ := member(value, key); inner != nil {
			return said(inner)
		}
	}
	if !bytes.Contains(value, []byte("reasoning")) && !bytes.Contains(value, []byte("thinking")) {
		return unescape(value)
	}
	var text []byte
	for c := newCursor(value); c.next(); {
		if !isAmong(c.key, reasoningParts) {
			text = append(append(text, said(c.value)...), '\n')
		}
	}
	return text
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
func joinParts(parts []byte) []byte {
	var texts [][]byte
	var last []byte
	for c := newCursor(parts); c.next(); {
		if !isReply(c.value) {
			continue
		}
		last = c.value
		if kind, _ := member(last, "type"); isAmong(kind, textParts) {
			texts = append(texts, said(last))
		}
	}
	if len(texts) == 0 {
		return said(last)
	}
	return bytes.Join(texts, []byte("\n"))
}

// ReadArray reads a grid that is an array, and reports whether the value was meant for one.
func ReadArray(g *cells.Grid, value []byte) (isArray bool, err error) {
	if len(value) == 0 || value[0] != '[' || !resembles(value) {
		return false, nil
	}
	_, err = readGrid(g, value, notation.Format{})
	return true, err
}
