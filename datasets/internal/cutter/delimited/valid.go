package delimited

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
)

// A validTable is a head that is CSV by RFC 4180, or TSV or the like, with the same
// number of fields in each row. A few rows may differ, as titles and damage do.
type validTable struct {
	width int // 0 if the head is no such table
	// end is the offset after the last whole row.
	end int
	// first is the first row of that width.
	first []byte
	// quotes says that quotes hide separators or line ends.
	quotes bool
}

// anyWidth makes [separator.size] trust every quote that closes properly.
const anyWidth = -1

func (sep separator) validate(text []byte, final bool) (v validTable) {
	if sep != ',' && sep != ';' && sep != '\t' {
		return v
	}
	var r row
	var widths []int
	rows, firsts := 0, map[int][]byte{}
	hasQuotes := bytes.IndexByte(text, '"') >= 0
	for {
		size := sep.size(text[v.end:], final, anyWidth)
		if size == 0 {
			break
		}
		if rows == 64 && !hasQuotes { // enough to go by, and no row can be cut short
			v.end = len(text)
			break
		}
		r.split(sep, text[v.end:v.end+size])
		v.end += size
		if r.filled() == 0 || lines.IsComment(r.text) || bytes.HasPrefix(r.text, []byte("```")) {
			continue
		}
		rows++
		if !r.unclosed {
			widths = append(widths, len(r.fields))
			if firsts[len(r.fields)] == nil {
				firsts[len(r.fields)] = r.text
			}
			hidesSeparator := bytes.Count(r.text, []byte{byte(sep)}) >= len(r.fields)
			spansLines := lines.Size(r.text, true) < len(r.text)
			v.quotes = v.quotes || hidesSeparator || spansLines
		}
	}
	if width := mode(widths); 4*count(widths, width) >= max(3*rows, 8) && (width > 1 || v.quotes) {
		v.width, v.first = width, firsts[width]
	}
	return v
}

// QuotesJSON reports whether a head is a valid table in which the first line that
// starts like JSON stands within a quoted cell.
func QuotesJSON(head *cutter.Head) bool {
	text := lines.Whole(head.Text, head.Final)
	for at, line := range lines.All(text) {
		line = lines.TrimLeft(line)
		if len(line) > 0 && (line[0] == '[' || line[0] == '{') {
			isValid := func(sep separator) bool { return sep.validate(text, head.Final).width > 0 }
			isQuoted := bytes.Count(text[:at], []byte(`"`))%2 == 1
			return isQuoted && slices.ContainsFunc([]separator{',', ';', '\t'}, isValid)
		}
	}
	return false
}

// overrules reports whether the table is to be believed although another
// separator cuts out more grids: it has quotes, or a header without that one.
func (v *validTable) overrules(other separator) bool {
	hasOwnHeader := bytes.IndexByte(v.first, byte(other)) < 0 && !cells.HoldsStump(v.first)
	if v.width == 1 {
		return v.quotes && hasOwnHeader
	}
	return v.width > 1 && (v.quotes || hasOwnHeader)
}

// holdsText reports whether a row of a valid table has a grid within a field.
func (t *table) holdsText(r *row) bool {
	return t.validWidth > 0 && slices.ContainsFunc(r.fields, func(at cells.Span) bool {
		return find.Holds(at.In(r.text))
	})
}
