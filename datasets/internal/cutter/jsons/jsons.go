// Package jsons reads JSON Lines and JSON documents. A record is a grid, or an
// object or a short array that holds one.
package jsons

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// A shape is what kind of value a record is.
type shape byte

const (
	bare   shape = 0   // the grid itself, which is column 0
	object shape = '{' // its keys are the columns
	tuple  shape = '[' // its elements are
)

// records is the part of a [cutter.Cutter] that lines and documents share.
type records struct {
	shape   shape
	search  search
	formats notation.Formats
	// paths has the keys that lead to each column of an object: more than one
	// where a grid is in an object within it.
	paths            [][]string
	index            map[string]int // the columns with one key
	puzzle, solution int
	// inner has the keys of the fields within columns. Their indexes follow that
	// of the unknown members, which follows the columns.
	inner [][]string
	blank byte
	// anyKey says that no record has shown the puzzle's key, so that any usual one will do.
	anyKey bool
}

// value returns a record without what stands around it on its line.
func value(raw []byte) []byte {
	text := lines.Trim(raw)
	if n := len(text); n > 1 && text[n-1] == ',' {
		return lines.Trim(text[:n-1])
	}
	return text
}

// member returns the value of a key, or nil. It checks the whole object.
func member(object []byte, key string) (found []byte, err error) {
	if len(object) == 0 || object[0] != '{' {
		return nil, nil
	}
	c := newCursor(object)
	for c.next() {
		if string(unescape(c.key)) != key {
			continue
		}
		if found != nil {
			return nil, fmt.Errorf("the key %q stands twice", key)
		}
		found = c.value
	}
	return found, c.finish()
}

// memberAt returns the value to which some keys lead, or nil.
func memberAt(value []byte, path []string) (_ []byte, err error) {
	for _, key := range path {
		if value, err = member(value, key); err != nil {
			return nil, err
		}
	}
	return value, nil
}

// element returns an element of an array, or nil. It checks the whole array.
func element(array []byte, index int) (found []byte, err error) {
	c := newCursor(array)
	for i := 0; c.next(); i++ {
		if i == index {
			found = c.value
		}
	}
	return found, c.finish()
}

// lookUp returns a column of a record, or nil.
func (s *records) lookUp(record []byte, column int) (found []byte, err error) {
	switch {
	case column < 0 || column >= len(s.paths) || len(record) == 0:
		return nil, nil
	case s.shape == object && record[0] == '{':
		return memberAt(record, s.paths[column])
	case s.shape == tuple && record[0] == '[' && !resembles(record):
		return element(record, column)
	case column != s.puzzle:
		return nil, nil
	}
	end, err := valueEnd(record, 0)
	if end < len(record) && err == nil {
		err = errTrailing
	} else if errors.Is(err, errShort) && !isQuote(record[0]) && !isOpener(record[0]) {
		err = nil // a number or a word ends with its line
	}
	return record, err
}

func (s *records) parse(b *cutter.Batch, i int) {
	record := value(b.Raw(i))
	puzzle, err := s.lookUp(record, s.puzzle)
	if puzzle == nil && err == nil && s.anyKey {
		puzzle = underUsualKey(record)
	}
	blanks := cells.Bad
	switch {
	case err != nil:
	case puzzle == nil && s.shape == object && len(record) > 0:
		err = fmt.Errorf("puzzle is missing: the record has no key %q",
			strings.Join(s.paths[s.puzzle], "."))
	default:
		blanks, err = readGrid(&b.Grid, puzzle, s.formats.Of(s.puzzle))
		err = cutter.Puzzle(err)
	}
	b.Settle(&b.Records[i], blanks, err)
}

// underUsualKey returns the first member of an object that is named like a puzzle
// or a prompt, and holds a grid.
func underUsualKey(record []byte) []byte {
	for c := newCursor(record); len(record) > 0 && record[0] == '{' && c.next(); {
		if roles.MayHoldPuzzle(string(c.key)) && (search{inText: true}).isGrid(c.value) {
			return c.value
		}
	}
	return nil
}

// written returns a column of record i as written, or nil.
func (s *records) written(b *cutter.Batch, i, column int) []byte {
	record := value(b.Raw(i))
	hasColumns := s.shape != bare && len(record) > 0 && shape(record[0]) == s.shape
	if column == len(s.paths) && hasColumns && !resembles(record) {
		return s.unknown(record, nil)
	}
	if k := column - len(s.paths) - 1; 0 <= k && k < len(s.inner) {
		found, _ := memberAt(record, s.inner[k])
		return found
	}
	isObject := s.shape == object && len(record) > 0 && record[0] == '{'
	hasOneKey := 0 <= column && column < len(s.paths) && len(s.paths[column]) == 1
	if !isObject || !hasOneKey {
		found, _ := s.lookUp(record, column)
		return found
	}
	if b.Split != i+1 {
		b.Fields = append(b.Fields[:0], make([]cells.Span, len(s.paths))...)
		b.Split = i + 1
		for c := newCursor(record); c.next() && c.err == nil; {
			if known, ok := s.index[string(unescape(c.key))]; ok {
				b.Fields[known] = cells.Of(record, c.value)
			}
		}
	}
	if b.Fields[column].End == 0 {
		return nil
	}
	return b.Fields[column].In(record)
}

func (s *records) Field(b *cutter.Batch, i, column int) []byte {
	return fieldText(s.written(b, i, column), &b.Scratch)
}

// fieldText returns a string's text, nothing for null, and other values as written.
func fieldText(found []byte, scratch *[]byte) []byte {
	switch {
	case string(found) == "null":
		return found[:0]
	case len(found) > 0 && isQuote(found[0]):
		return unescapeIn(scratch, unquoted(found))
	default:
		return found
	}
}

// unknown returns the first member of a record, or of the object at a path within
// it, that is in no column.
func (s *records) unknown(container []byte, path []string) []byte {
	for c, i := newCursor(container), 0; c.next(); i++ {
		_, known := s.index[string(c.key)]
		if s.shape == tuple && i < len(s.paths) || known && path == nil {
			continue
		}
		inner := append(slices.Clip(path), string(unescape(c.key)))
		n := slices.IndexFunc(s.paths, func(p []string) bool {
			return slices.Equal(p[:min(len(p), len(inner))], inner)
		})
		if n < 0 {
			return c.value
		}
		if len(s.paths[n]) > len(inner) && c.value[0] == '{' {
			if found := s.unknown(c.value, inner); found != nil {
				return found
			}
		}
	}
	return nil
}

func (s *records) Grid(b *cutter.Batch, i, column int, g *cells.Grid) error {
	_, err := readGrid(g, s.written(b, i, column), s.formats.Of(column))
	return err
}

// jsonLines is the [cutter.Cutter] of a file with a record on each line.
type jsonLines struct {
	records
	// body is the offset of the first record.
	body      int64
	everyLine bool
}

func (s *jsonLines) Cut(b *cutter.Batch, w cutter.Window) (int, error) { return cutter.CutLines(b, w) }

func (s *jsonLines) Parse(b *cutter.Batch) {
	line := 0
	for at, raw := range lines.All(b.Text) {
		switch text := lines.Trim(raw); {
		case lines.IsComment(text) || len(text) == 0 && !s.everyLine:
		case !s.everyLine && (b.Offset+int64(at) < s.body || isFence(text)):
			b.PassOver(cells.Span{Start: at, End: at + len(raw)}, line, 1)
		default:
			b.Add(at+lines.Mark(raw), at+len(raw), line)
			s.parse(b, len(b.Records)-1)
		}
		line++
	}
}
