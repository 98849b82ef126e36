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
	// plain says of each field that it is computed, and has no value that needs quoting.
	plain []bool
}

func separatedBy(separator byte) func(*Table) (*Encoder, error) {
	return func(table *Table) (*Encoder, error) {
		s := &separated{Table: table, separator: separator}
		var head []byte
		for _, f := range table.Fields {
			s.plain = append(s.plain, s.isPlain(f.Computed))
			head = append(s.appendCell(head, []byte(f.Name)), separator)
		}
		if head[0] == '#' {
			head = s.quoteFirst(head, 0)
		}
		head = endLine(head)
		if table.NoHeader {
			head = nil
		}
		encoder := &Encoder{Frame: Frame{Head: head}, Append: s.append}
		if table.isUsual() {
			encoder.AppendGrids = s.appendGrids
		}
		return encoder, nil
	}
}

func (s *separated) isPlain(c *column.Column) bool {
	switch {
	case c == nil:
		return false
	case c.Words != nil:
		changes := func(word string) bool { return string(s.appendCell(nil, []byte(word))) != word }
		return !slices.ContainsFunc(c.Words, changes)
	}
	return c.Type != column.Text && c.Type != column.JSON && c.Type != column.Steps
}

func (s *separated) appendGrids(dst []byte, grids *column.Grids) []byte {
	var file []byte
	if s.startsWithFile() {
		file = append(s.appendCell(nil, []byte(grids.File)), s.separator)
		if file[0] == '#' {
			file = s.quoteFirst(file, 0)
		}
	}
	return grids.AppendLines(dst, file, s.separator)
}

func (s *separated) append(dst []byte, row *column.Row, cells Cells) ([]byte, error) {
	start := len(dst)
	for i := range s.Fields {
		switch f := &s.Fields[i]; {
		case s.plain[i]:
			dst = f.Computed.Append(dst, row)
		case f.Computed == nil:
			dst = s.appendCell(dst, cells(f.Cell))
		default:
			dst = ReplaceTail(f.Computed.Append(dst, row), len(dst), s.appendCell)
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
