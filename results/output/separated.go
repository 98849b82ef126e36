package output

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/column"
)

// separated encodes CSV and TSV.
type separated struct {
	*Table
	separator byte
	usual     int // the field at which [column.Usual] start, or -1
}

func separatedBy(separator byte) func(*Table) (*Encoder, error) {
	return func(table *Table) (*Encoder, error) {
		s := &separated{Table: table, separator: separator, usual: -1}
		var head []byte
		for i, f := range table.Fields {
			head = append(s.appendCell(head, []byte(f.Name)), separator)
			if run := table.Fields[i:min(i+len(column.Usual), len(table.Fields))]; slices.EqualFunc(run, column.Usual, computes) {
				s.usual = i
			}
		}
		if head[0] == '#' {
			head = s.quoteFirst(head, 0)
		}
		if head = endLine(head); table.NoHeader {
			head = nil
		}
		return &Encoder{Frame: Frame{Head: head}, Append: s.append}, nil
	}
}

func computes(f Field, name string) bool { return f.Computed != nil && f.Computed.Name == name }

func (s *separated) append(dst []byte, row *column.Row, cells Cells) ([]byte, error) {
	start := len(dst)
	for i := 0; i < len(s.Fields); i++ {
		switch f := &s.Fields[i]; {
		case i == s.usual && row.Puzzle != nil:
			dst, i = column.AppendUsual(dst, row, s.separator), i+len(column.Usual)-1
		case f.Computed == nil:
			dst = s.appendCell(dst, cells(f.Cell))
		case f.Type == column.Text || f.Type == column.JSON || f.Type == column.Steps:
			dst = ReplaceTail(f.Computed.Append(dst, row), len(dst), s.appendCell)
		default:
			dst = f.Computed.Append(dst, row)
		}
		dst = append(dst, s.separator)
	}
	if dst[start] == '#' {
		dst = s.quoteFirst(dst, start)
	}
	if len(dst) == start+1 {
		// CSV readers pass over an empty line, and would lose the row.
		return append(dst[:start], "\"\"\n"...), nil
	}
	return endLine(dst), nil
}

// quoteFirst quotes the first cell of the row at start, or readers would take the row
// for a comment.
func (s *separated) quoteFirst(dst []byte, start int) []byte {
	dst = slices.Insert(dst, start+bytes.IndexByte(dst[start:], s.separator), '"')
	return slices.Insert(dst, start, '"')
}

// endLine turns the last separator into a line end.
func endLine(dst []byte) []byte { return append(dst[:len(dst)-1], '\n') }

func (s *separated) appendCell(dst, cell []byte) []byte {
	if s.Terminal {
		cell = []byte(safetext.Terminal(string(cell)))
	}
	return safetext.AppendCell(dst, cell, s.separator)
}
