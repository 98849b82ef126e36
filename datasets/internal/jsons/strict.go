package jsons

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/format"
)

// keys are those of a first object, which are the columns of all.
type keys struct {
	names []string
	// leads has what stands before each value, if the object is compact.
	leads []string
}

// Strict returns the layout, without puzzles, of objects that stand one to a line or
// in one array. It is nil if head holds no whole first object and more of it might.
func Strict(head []byte, final bool) *format.Layout {
	var k keys
	s := &format.Strict{Split: k.split, Unquote: fieldText}
	l := &format.Layout{Syntax: s, Kind: format.KindJSONLines, Description: "JSON Lines", Keyed: true}
	at := skipSpace(head, 0)
	if head[at] == '[' {
		s.Document, at = &document{path: "["}, skipSpace(head, at+1)
		l.Kind, l.Description = format.KindJSON, "JSON"
	}
	if _, err := valueEnd(head, at); errors.Is(err, errShort) && !final {
		return nil
	}
	if at < len(head) && head[at] == '{' {
		for c, before := newCursor(head[at:]), `{"`; c.next(); before = `,"` {
			k.names, k.leads = append(k.names, string(unescape(c.key))), append(k.leads, before+string(c.key)+`":`)
		}
	}
	s.Width, l.Columns = len(k.names), k.names
	return l
}

func (k *keys) split(before []cells.Span, text, row []byte) ([]cells.Span, error) {
	// Under the race detector, an append of a make would allocate for each row.
	fields := slices.Grow(before, len(k.names))[:len(before)+len(k.names)]
	clear(fields[len(before):])
	if err := k.locate(fields[len(before):], text, value(row)); err != nil {
		return nil, fmt.Errorf("the row is not one JSON object (the file may be cut short): %w", err)
	}
	return fields, nil
}

// locate finds where each column of an object stands in text.
func (k *keys) locate(fields []cells.Span, text, object []byte) error {
	switch {
	case len(object) == 0:
		return errShort
	case object[0] != '{':
		return unexpected(object)
	case k.locateUsual(fields, text, object):
		return nil
	}
	c := newCursor(object)
	for column := 0; c.next(); column++ {
		if column >= len(k.names) || string(c.key) != k.names[column] {
			column = slices.Index(k.names, string(unescape(c.key)))
		}
		if column >= 0 {
			fields[column] = cells.Of(text, c.value)
		}
	}
	return c.finish()
}

// locateUsual is quicker for an object that is compact and has the keys
// of the first in their order. It reports whether this is one.
func (k *keys) locateUsual(fields []cells.Span, text, object []byte) bool {
	at := 0
	for column, lead := range k.leads {
		start := at + len(lead)
		if start > len(object) || string(object[at:start]) != lead {
			return false
		}
		var err error
		if at, err = valueEnd(object, start); err != nil {
			return false
		}
		fields[column] = cells.Of(text, object[start:at])
	}
	return string(object[at:]) == "}"
}
