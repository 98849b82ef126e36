package format

import (
	"bytes"
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/gridfield"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/solver"
)

// Strict is the [Syntax] of a table without puzzles, in which every row is a record.
type Strict struct {
	Width int
	// Quotes says that a row goes on while a quote is open.
	Quotes bool
	// Body is the offset of the first record.
	Body int64
	// Document, if not nil, cuts the rows, which are then not lines.
	Document Syntax
	// Split appends where in text a row has each of its Width fields. One that it lacks ends at 0.
	Split func(fields []cells.Span, text, row []byte) ([]cells.Span, error)
	// Unquote returns the content of a field, which it builds in scratch if it must.
	Unquote func(field []byte, scratch *[]byte) []byte
}

// A row that gridmill wrote can be longer than the line it read, by its escapes.
var errLongRow = fmt.Errorf("the row is longer than %d MiB", quoted.MaxRow>>20)

// RowSize is like [lines.Size], for a row that ends with LF, and outside quotes
// if it has cells.
func RowSize(text []byte, final, hasCells bool) int {
	for at, quotes := 0, 0; ; {
		n := bytes.IndexByte(text[at:], '\n') + 1
		if n == 0 && final {
			return len(text)
		} else if n == 0 {
			return 0
		}
		if hasCells {
			quotes += bytes.Count(text[at:at+n], []byte{'"'})
		}
		if at += n; quotes%2 == 0 {
			return at
		}
	}
}

// Cut adds a record for every row that is not empty.
func (s *Strict) Cut(b *Batch, w Window) (int, error) {
	if s.Document != nil {
		return s.Document.Cut(b, w)
	}
	at := 0
	for len(b.Records) < w.Records && at < w.Before {
		rest := w.Text[at:]
		size := RowSize(rest, w.Final, s.Quotes)
		if at == 0 && size == 0 && len(rest) > quoted.MaxRow {
			return 0, &LineError{1, errLongRow}
		} else if size == 0 {
			break
		}
		if row := lines.Content(rest[:size]); len(row) > 0 && b.Offset+int64(at) >= s.Body {
			b.Add(at+lines.Mark(row), at+size, b.Lines)
		}
		b.Lines += bytes.Count(rest[:size], []byte{'\n'})
		at += size
	}
	return at, nil
}

// Parse puts the fields of all records in b.Fields.
func (s *Strict) Parse(b *Batch) {
	for i := range b.Records {
		fields, fault := s.Split(b.Fields, b.Text, b.Raw(i))
		if fault != nil {
			b.Records[i].Blanks, b.Faults = cells.Bad, append(b.Faults, fault)
			b.Fields = append(b.Fields, make([]cells.Span, s.Width)...)
			continue
		}
		b.Records[i].Blanks, b.Fields = cells.Full, fields
	}
}

// Field implements [Syntax].
func (s *Strict) Field(b *Batch, i, column int) []byte {
	if column < 0 || column >= s.Width || b.Fields[i*s.Width+column].End == 0 {
		return nil
	}
	return s.Unquote(b.Fields[i*s.Width+column].In(b.Text), &b.Scratch)
}

// Grid implements [Syntax].
func (s *Strict) Grid(b *Batch, i, column int, g *solver.Grid) error {
	_, err := gridfield.Format{}.Read(g, s.Field(b, i, column))
	return err
}

// Rewrite appends the record as it is, since it has no puzzle to replace.
func (s *Strict) Rewrite(dst []byte, b *Batch, i int, _ *gridfield.Edit) []byte {
	return append(dst, b.Raw(i)...)
}
