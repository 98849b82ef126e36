// Package typed reads puzzles from a [tabular.Table], whatever file that is in. A
// record is a row, and its line is the row's number.
package typed

import (
	"io"
	"math/bits"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/internal/tabular"
)

// A source is the [cutter.Source] of a table. Its offsets count rows.
type source struct {
	table tabular.Table
	size  int64 // of the file in bytes
	at    cutter.Position
	end   int64
	close func()
}

// NewSource returns the source of a table whose file has that size. Closing it
// closes the table, and then calls closeFile.
func NewSource(table tabular.Table, size int64, closeFile func()) cutter.Source {
	return &source{table: table, size: size, end: table.Len(), close: closeFile}
}

func (s *source) Read(b *cutter.Batch, records int) error {
	if s.at.Offset >= s.end {
		return io.EOF
	}
	rows, err := s.table.Read(b.Rows, s.at.Offset, int(min(int64(records), s.end-s.at.Offset)))
	if err != nil {
		return err
	}
	b.Rows, b.Lines = rows, rows.Len()
	s.at.Offset, s.at.Line = s.at.Offset+int64(b.Lines), s.at.Line+int64(b.Lines)
	return nil
}

// Narrow lets a source leave unread all but the puzzle and some columns of its layout,
// if it is that of a table that can.
func Narrow(from cutter.Source, l *cutter.Layout, columns []int) {
	s, isTable := from.(*source)
	if !isTable {
		return
	}
	table, ok := s.table.(tabular.Narrower)
	if !ok {
		return
	}
	var ids []int
	all := l.Cutter.(*syntax).columns //nolint:forcetypeassert // a table has no other
	for c := range all {
		if c != l.Puzzle && !slices.Contains(columns, c) {
			continue
		}
		for _, part := range all[c:][:max(all[c].spread, 1)] {
			ids = append(ids, part.ID)
		}
	}
	table.Narrow(ids)
}

func (s *source) Position() cutter.Position { return s.at }

func (s *source) Skip(to cutter.Position) error {
	if err := cutter.CheckSkip(s.at.Offset, to.Offset, s.table.Len(), "row"); err != nil {
		return err
	}
	s.at = to
	return nil
}

func (s *source) Range(start, end int64) error {
	s.at, s.end = cutter.Position{Offset: s.rowAt(start)}, s.rowAt(end)
	return nil
}

// rowAt returns the row at an offset in the file, as if all had one size.
func (s *source) rowAt(offset int64) int64 {
	high, low := bits.Mul64(uint64(min(offset, s.size)), uint64(s.table.Len()))
	row, _ := bits.Div64(high, low, uint64(s.size))
	return int64(row)
}

func (s *source) Close() {
	s.table.Close()
	s.close()
}
