package table

import (
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// strict is the [format.Syntax] of CSV or TSV in which every row is a record,
// and has as many fields as the header.
type strict struct {
	format.Strict
	sep separator
}

// Strict returns the layout, without puzzles, of a table whose header
// is the last row of head, and starts at an offset.
func Strict(head []byte, start int) *format.Layout {
	s := &strict{format.Strict{Quotes: true, Body: int64(len(head))}, ','}
	l := &format.Layout{Syntax: s, Kind: format.KindCSV, Description: "CSV with header"}
	// CSV quotes its tabs, but TSV need not quote its commas.
	header, inQuotes := lines.Content(head[start:]), false
	for _, c := range header {
		if inQuotes = inQuotes != (c == '"'); c == '\t' && !inQuotes {
			s.sep, l.Kind, l.Description = '\t', format.KindTSV, "TSV with header"
		}
	}
	names, _ := s.sep.split(nil, header)
	for _, name := range names {
		l.Columns = append(l.Columns, string(unquote(name.In(header), new([]byte))))
	}
	s.Width = len(names)
	return l
}

func (s *strict) Parse(b *format.Batch) {
	for i, record := range b.Records {
		var fault error
		fields, unclosed := s.sep.split(b.Fields, lines.Content(b.Raw(i)))
		if n := len(fields) - len(b.Fields); unclosed {
			fault = errUnclosed
		} else if n != s.Width {
			fault = fmt.Errorf("the row has %s, want %d (the file may be cut short)", cells.Plural(n, "cell"), s.Width)
		}
		if s.Judge(b, i, fault); fault != nil {
			b.Fields = append(b.Fields, make([]cells.Span, s.Width)...)
			continue
		}
		for c := len(b.Fields); c < len(fields); c++ {
			fields[c].Start += int(record.Start)
			fields[c].End += int(record.Start)
		}
		b.Fields = fields
	}
}

func (s *strict) Field(b *format.Batch, i, column int) []byte {
	field := s.Written(b, i, column)
	if len(field) == 0 || field[0] != '"' {
		return field
	}
	return unquote(field, &b.Scratch)
}

func (s *strict) Grid(b *format.Batch, i, column int, g *solver.Grid) error {
	field := s.Field(b, i, column)
	if len(field) == 0 {
		return cells.ErrEmpty
	}
	if form, _ := cells.Read(g, field); form == cells.None {
		return cells.Fault(field)
	}
	return nil
}
