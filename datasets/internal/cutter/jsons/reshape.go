package jsons

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/tabular"
)

// Value knows Python's words too.
func (s *records) Value(b *cutter.Batch, i, column int) ([]byte, tabular.Type) {
	found := s.written(b, i, column)
	switch string(found) {
	case "", "null", "None":
		return nil, tabular.Text
	case "true", "True":
		return []byte("true"), tabular.Boolean
	case "false", "False":
		return []byte("false"), tabular.Boolean
	}
	switch {
	case isQuote(found[0]):
		return fieldText(found, &b.Scratch), tabular.Text
	case isOpener(found[0]):
		return found, tabular.JSON
	case len(bytes.Trim(found, "-0123456789")) == 0:
		return found, tabular.Integer
	}
	return found, tabular.Float
}

func (s *records) CanReshape(cutter.Action) bool { return s.shape == object }

func (s *records) ReshapeHead(head []byte, _ []cutter.Cell) []byte { return head }

func (s *records) Reshape(dst, record []byte, b *cutter.Batch, i int, changes []cutter.Cell) []byte {
	start := len(dst)
	dst = append(dst, record...)
	for _, change := range changes {
		path := []string{change.Name}
		if change.Column >= 0 {
			path = s.paths[change.Column]
		}
		record = dst[start:]
		at, ok := findMember(record, path)
		if !ok {
			continue
		}
		var text []byte
		switch old := at.value.In(record); {
		case change.Action == cutter.Drop:
			at.value = at.whole
		case change.Action == cutter.Restore:
			text = s.written(b, i, change.Column)
		case len(old) > 0:
			text = appendValue(nil, change, isQuote(old[0]))
		default:
			text = appendValue(newKey(record, path[len(path)-1]), change, false)
		}
		dst = slices.Replace(dst, start+at.value.Start, start+at.value.End, text...)
	}
	return dst
}

// A memberPlace is where an object has a member. If it has none, both spans are
// empty, and lie where it could be added.
type memberPlace struct {
	value cells.Span
	whole cells.Span // with its key and one comma
}

// findMember fails if the record is damaged, or lacks the object around the member.
func findMember(record []byte, path []string) (at memberPlace, ok bool) {
	last := len(path) - 1
	object, err := memberAt(value(record), path[:last])
	if err != nil || len(object) == 0 || object[0] != '{' {
		return at, false
	}
	base := cells.Of(record, object).Start
	end := 1 // of the member before
	c := newCursor(object)
	for ; c.next() && c.err == nil; end = c.at {
		if string(unescape(c.key)) != path[last] {
			continue
		}
		whole := cells.Span{Start: end, End: c.at}
		if comma := skipSpace(object, c.at); end == 1 && comma < len(object) && object[comma] == ',' {
			whole = cells.Span{Start: skipSpace(object, 1), End: skipSpace(object, comma+1)}
		}
		at.value = cells.Of(record, c.value)
		at.whole = cells.Span{Start: base + whole.Start, End: base + whole.End}
		return at, true
	}
	at.value = cells.Span{Start: base + end, End: base + end}
	at.whole = at.value
	return at, c.err == nil && end > 1
}

// newKey returns what precedes the value of a further member, spaced like the record.
func newKey(record []byte, name string) []byte {
	space := ""
	if colon := bytes.IndexByte(record, ':'); bytes.HasPrefix(record[colon+1:], []byte(" ")) {
		space = " "
	}
	key := safetext.AppendJSON([]byte(","+space), []byte(name))
	return append(key, ":"+space...)
}

// appendValue appends a cell in its type, or as a string if it takes the place of one.
func appendValue(dst []byte, cell cutter.Cell, quoted bool) []byte {
	switch {
	case quoted || cell.Type == tabular.Text:
		return safetext.AppendJSON(dst, cell.Text)
	case len(cell.Text) == 0:
		return append(dst, "null"...)
	}
	return append(dst, cell.Text...)
}
