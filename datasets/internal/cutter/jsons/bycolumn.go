package jsons

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/solver"
)

// A document may hold a table by column, as pandas' to_json() writes it:
//
//	{"puzzle": {"0": "53..7…", "1": …}, "solution": {"0": "53467…", "1": …}}
//	{"puzzles": ["53..7…", …], "solutions": ["53467…", …]}
//
// A record is then put together from each column, as an object.

// sampledRows is how many values of a column tell what it holds.
const sampledRows = 16

// A topMember is a member of the outermost object.
type topMember struct {
	key, value []byte
}

// topMembers returns the members of a text that is one object and no more, even if
// it is cut short, and whether it is whole.
func topMembers(text []byte) (members []topMember, whole bool) {
	start := skipSpace(text, 0)
	if start == len(text) || text[start] != '{' {
		return nil, false
	}
	c := newCursor(text[start:])
	for c.next() {
		members = append(members, topMember{c.key, c.value})
	}
	switch {
	case errors.Is(c.err, errShort):
		return members, false
	case c.err != nil || skipSpace(text, start+c.at) < len(text):
		return nil, false
	}
	return members, true
}

// puzzleColumn returns the member that is a column of puzzles, or -1. It fails if the
// members are something else: records, sets of puzzles, or the fields of one record.
func puzzleColumn(members []topMember) (column int, ok bool) {
	inText := search{inText: true}
	var first solver.Board
	column = -1
	for i, m := range members {
		if inText.namesSolutions(string(m.key)) {
			continue
		}
		if inText.isGrid(m.value) {
			return -1, false
		}
		puzzles, full := 0, 0
		c := newCursor(m.value)
		for n := 0; isOpener(m.value[0]) && n < sampledRows && c.next(); n++ {
			switch {
			case c.err != nil:
			case !inText.isGrid(c.value) && inText.holdsGrid(c.value):
				return -1, false
			case isFull(c.value):
				full++
			case resembles(c.value) || firstPuzzle(c.value).Cells != nil:
				puzzles++
			}
		}
		own := firstPuzzle(m.value[:min(len(m.value), limits.Head)])
		switch {
		case puzzles <= full:
		case column < 0:
			column, first = i, own
		case own.Cells != nil && !find.Related(first, own): // unlike a prompt beside its puzzle
			return -1, false
		}
	}
	return column, true
}

// MayBeByColumn reports whether a head starts a document that must be read to its end
// to tell whether it holds a table by column.
func MayBeByColumn(head []byte) bool {
	members, whole := topMembers(head)
	column, ok := puzzleColumn(members)
	if whole {
		return column >= 0
	}
	return ok && len(members) > 0 && isOpener(members[len(members)-1].value[0])
}

// sameRows reports whether two containers have as many values, under the same keys.
func sameRows(a, b []byte) bool {
	if a[0] != b[0] {
		return false
	}
	for first, second := newCursor(a), newCursor(b); ; {
		more := first.next()
		if more != second.next() || !bytes.Equal(first.key, second.key) {
			return false
		}
		if !more {
			return first.err == nil && second.err == nil
		}
	}
}

// ByColumn returns the source and the layout of a head that is a whole document with a
// table by column. For any other it returns nothing.
func ByColumn(head *cutter.Head) (cutter.Source, *cutter.Layout, error) {
	members, whole := topMembers(head.Text)
	puzzles, _ := puzzleColumn(members)
	if !whole || puzzles < 0 {
		return nil, nil, nil
	}
	s := &columnSource{text: head.Text}
	for i, m := range members {
		switch {
		case i == puzzles:
			s.puzzles = len(s.columns)
			s.columns = append(s.columns, m)
		case sameRows(members[puzzles].value, m.value):
			s.columns = append(s.columns, m)
		case (search{}).holdsGrid(m.value):
			return nil, nil, nil // a list of its own
		default:
			s.others = append(s.others, m)
		}
	}
	if len(s.columns) < 2 {
		return nil, nil, nil
	}
	s.indexed = hasOwnIndex(members[puzzles].value) &&
		!slices.ContainsFunc(s.columns, func(m topMember) bool { return string(m.key) == "index" })
	l, err := s.layout(head)
	if err != nil {
		return nil, nil, err
	}
	first := *s
	first.rewind()
	var b cutter.Batch
	_ = first.Read(&b, limits.Samples) // it fails only at the end
	l.Parse(&b)
	s.rewind()
	return s, l, l.LearnSizes(&b, head)
}

// hasOwnIndex reports whether a column's keys do more than count from 0.
func hasOwnIndex(column []byte) bool {
	for c, n := newCursor(column), 0; column[0] == '{' && c.next(); n++ {
		if string(c.key) != strconv.Itoa(n) {
			return true
		}
	}
	return false
}

// A columnSource is the [cutter.Source] of such a document. A record has the place and
// the line of its puzzle, as in any other document.
type columnSource struct {
	text            []byte
	columns, others []topMember
	puzzles         int  // an index of columns
	indexed         bool // the keys of the rows become a column
	cursors         []cursor
	at              cutter.Position
}

func (s *columnSource) layout(head *cutter.Head) (*cutter.Layout, error) {
	s.rewind()
	var samples [][]byte
	for size := 0; size < limits.LongestHead && len(samples) < limits.Samples && s.next(); {
		record := s.appendRecord(nil)
		samples = append(samples, record)
		size += len(record)
	}
	d := &document{records: records{search: search{inText: true}}}
	l, err := d.choose(samples, head, "JSON by column")
	if err != nil {
		return nil, err
	}
	d.describe(l)
	return l, nil
}

func (s *columnSource) rewind() {
	s.cursors = s.cursors[:0]
	for _, m := range s.columns {
		s.cursors = append(s.cursors, newCursor(m.value))
	}
}

// next steps to the next row, if there is one.
func (s *columnSource) next() bool {
	if c := s.cursors[s.puzzles]; !c.next() { // on a copy, so that the end stays the end
		return false
	}
	for i := range s.cursors {
		s.cursors[i].next()
	}
	return true
}

func (s *columnSource) appendRecord(dst []byte) []byte {
	dst = append(dst, '{')
	if s.indexed {
		dst = fmt.Appendf(dst, `"index": "%s", `, s.cursors[s.puzzles].key)
	}
	for i, m := range s.columns {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = append(append(append(dst, '"'), m.key...), `": `...)
		dst = append(dst, s.cursors[i].value...)
	}
	return append(dst, '}')
}

// advance moves the position on to an offset, and adds the lines on the way to b.
func (s *columnSource) advance(b *cutter.Batch, to int) {
	n := lines.Count(s.text[s.at.Offset:to])
	s.at.Offset, s.at.Line, b.Lines = int64(to), s.at.Line+int64(n), b.Lines+n
}

func (s *columnSource) Read(b *cutter.Batch, records int) error {
	if s.at.Offset == int64(len(s.text)) {
		return io.EOF
	}
	firstLine := int(s.at.Line)
	for len(b.Records) < records && len(b.Text) < limits.Block && s.next() {
		puzzle := cells.Of(s.text, s.cursors[s.puzzles].value)
		if int64(puzzle.Start) < s.at.Offset {
			continue // it is before where the run resumed
		}
		s.advance(b, puzzle.Start)
		start := len(b.Text)
		b.Text = s.appendRecord(b.Text)
		b.Add(start, len(b.Text), b.Lines)
		s.advance(b, puzzle.End)
	}
	if len(b.Records) > 0 {
		return nil
	}
	for _, m := range s.others {
		at := cells.Span{Start: len(b.Text), End: len(b.Text) + len(m.value)}
		b.Text = append(b.Text, m.value...)
		line := lines.Count(s.text[:cells.Of(s.text, m.value).Start])
		b.PassOver(at, line-firstLine, 1).Value = true
	}
	s.advance(b, len(s.text))
	return nil
}

func (s *columnSource) Position() cutter.Position { return s.at }

func (s *columnSource) Skip(to cutter.Position) error {
	if err := cutter.CheckSkip(s.at.Offset, to.Offset, int64(len(s.text)), "byte"); err != nil {
		return err
	}
	s.at = cutter.Position{Offset: to.Offset, Line: to.Line}
	return nil
}

func (s *columnSource) Range(int64, int64) error { return errors.ErrUnsupported }

func (s *columnSource) Close() {}
