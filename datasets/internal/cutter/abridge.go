package cutter

import (
	"bytes"
	"math"

	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
)

const (
	// tooLong stands for a value that an [Abridger] has left out.
	tooLong = "over the size limit"
	// shortValue is the size of a value that is always kept, as a puzzle must be.
	shortValue = 16 << 10
	// spare is the room that long values leave for the short ones after them.
	spare = 64 << 10
)

// An Abridger brings a line of JSON or a row of a table within the limits, by leaving
// out the values that do not fit. So a model that never stops talking loses its own
// answer and no more. It takes the record in parts, however long that is.
type Abridger struct {
	// Out is the abridged record so far.
	Out []byte
	// InDocument says that the record is a value of a JSON document, and not a line.
	InDocument bool

	depth     int  // of brackets, in a document
	closed    bool // one of them has closed
	isHead    bool // it takes many records as one, so that their sum has no limit
	separator byte // 0 in JSON
	start     int  // of the value in hand, in Out
	// quoted says that a quote is open, and escaped that the last character was a
	// backslash in JSON, or a closing quote in a table.
	quoted, escaped bool
	dropping, full  bool // the rest of the value, or of the record, is left out
}

// NewAbridger returns one for the file that starts with a head.
func NewAbridger(head []byte) Abridger {
	head = lines.TrimLeft(head)
	if len(head) > 0 && (head[0] == '{' || head[0] == '[') {
		return Abridger{}
	}
	first := head[:lines.Size(head, true)]
	if i := bytes.IndexAny(first, ",;\t"); i >= 0 {
		return Abridger{separator: first[i]}
	}
	return Abridger{separator: '\n'}
}

// Feed takes more of the record. It returns how much of text belongs to the record,
// and whether that is now whole.
func (a *Abridger) Feed(text []byte) (n int, whole bool) {
	for i, c := range text {
		if c == '\n' && !a.InDocument && (a.separator == 0 || !a.quoted) {
			a.Out = append(a.Out, c)
			return i + 1, true
		}
		if a.InDocument && !a.quoted && a.endsValue(c) {
			return i, true
		}
		if a.separator == 0 {
			a.addJSON(c)
		} else {
			a.addDelimited(c)
		}
	}
	return len(text), false
}

// endsValue follows the brackets of a document, and reports whether c is beyond the record.
func (a *Abridger) endsValue(c byte) bool {
	switch c {
	case '[', '{':
		if a.depth == 0 && a.closed {
			return true
		}
		a.depth++
	case ']', '}':
		a.depth--
		a.closed = true
	case ',':
		return a.depth == 0
	}
	return a.depth < 0
}

// InQuotes reports whether a row of a table has a quote that is still open.
func (a *Abridger) InQuotes() bool { return a.quoted && a.separator != 0 }

func (a *Abridger) addJSON(c byte) {
	if c == '"' && !a.escaped {
		a.quoted = !a.quoted
		a.addBoundary(c)
		return
	}
	a.escaped = c == '\\' && !a.escaped
	a.add(c, limits.Line)
}

func (a *Abridger) addDelimited(c byte) {
	if c == a.separator && !a.quoted {
		a.escaped = false
		a.addBoundary(c)
		return
	}
	isQuote := c == '"' && (a.quoted || a.escaped || len(a.Out) == a.start)
	a.quoted, a.escaped = a.quoted != isQuote, a.quoted && isQuote
	a.add(c, limits.QuotedRecord)
}

func (a *Abridger) addBoundary(c byte) {
	a.dropping = false
	a.add(c, math.MaxInt) // which leaves out no value
	a.start = len(a.Out)
}

func (a *Abridger) add(c byte, limit int) {
	if a.dropping || a.full {
		return
	}
	a.Out = append(a.Out, c)
	switch {
	case len(a.Out) >= limits.Line-len("\r\n") && !a.isHead:
		a.Out = append(a.Out[:0], `"`+tooLong+`"`...)
		a.full = true
	case len(a.Out) > limit-spare && len(a.Out)-a.start > shortValue:
		a.Out = append(a.Out[:a.start], tooLong...)
		a.dropping = true
	}
}

// Abridge returns a head in which each record that is over a limit is abridged.
func Abridge(head []byte) []byte {
	if len(head) < limits.QuotedRecord {
		return head
	}
	var out []byte
	for rest := head; len(rest) > 0; {
		a := NewAbridger(head)
		a.isHead = a.separator == 0 // a line may be a whole document
		n, _ := a.Feed(rest)
		out = append(out, a.Out...)
		rest = rest[n:]
	}
	return out
}
