package jsons

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/gridfield"
	"github.com/gridmill/gridmill/solver"
)

// strict is the [format.Syntax] of objects whose columns are the keys of the
// first, one to a line or in one array.
type strict struct {
	format.Strict
	keys []string
	// leads has what stands before each value of the first object, if that is compact.
	leads []string
	array *document // nil for JSON Lines
}

// Strict returns the layout, without puzzles, of JSON that starts with
// head, or nil if head holds no whole first object and more of it might.
func Strict(head []byte, final bool) *format.Layout {
	s := new(strict)
	l := &format.Layout{Syntax: s, Kind: format.KindJSONLines, Description: "JSON Lines", Keyed: true}
	at := skipSpace(head, 0)
	if head[at] == '[' {
		s.array, at = &document{path: "["}, skipSpace(head, at+1)
		l.Kind, l.Description = format.KindJSON, "JSON"
	}
	if _, err := valueEnd(head, at); errors.Is(err, errShort) && !final {
		return nil
	}
	if at < len(head) && head[at] == '{' {
		for c, before := newCursor(head[at:]), `{"`; c.next(); before = `,"` {
			s.keys, s.leads = append(s.keys, string(unescape(c.key))), append(s.leads, before+string(c.key)+`":`)
		}
	}
	s.Width, l.Columns = len(s.keys), s.keys
	return l
}

func (s *strict) Cut(b *format.Batch, w format.Window) (int, error) {
	if s.array != nil {
		return s.array.Cut(b, w)
	}
	return s.Strict.Cut(b, w)
}

func (s *strict) Parse(b *format.Batch) {
	b.Fields = slices.Grow(b.Fields[:0], len(b.Records)*s.Width)[:len(b.Records)*s.Width]
	clear(b.Fields)
	for i := range b.Records {
		err := s.split(b.Fields[i*s.Width:], b.Text, value(b.Raw(i)))
		if err != nil {
			err = fmt.Errorf("the row is not one JSON object (the file may be cut short): %w", err)
		}
		s.Judge(b, i, err)
	}
}

// split finds where each column of an object stands in text.
func (s *strict) split(fields []cells.Span, text, object []byte) error {
	switch {
	case len(object) == 0:
		return errShort
	case object[0] != '{':
		return unexpected(object)
	case s.splitUsual(fields, text, object):
		return nil
	}
	c := newCursor(object)
	for column := 0; c.next(); column++ {
		if column >= len(s.keys) || string(c.key) != s.keys[column] {
			column = slices.Index(s.keys, string(unescape(c.key)))
		}
		if column >= 0 {
			fields[column] = cells.Of(text, c.value)
		}
	}
	return c.finish()
}

// splitUsual is a quicker split for an object that is compact and has the keys
// of the first in their order. It reports whether this is one.
func (s *strict) splitUsual(fields []cells.Span, text, object []byte) bool {
	at := 0
	for column, lead := range s.leads {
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

func (s *strict) Field(b *format.Batch, i, column int) []byte {
	return fieldText(b, s.Written(b, i, column))
}

func (s *strict) Grid(b *format.Batch, i, column int, g *solver.Grid) error {
	_, err := readGrid(g, s.Written(b, i, column), gridfield.Format{})
	return err
}
