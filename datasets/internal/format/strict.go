package format

import (
	"bytes"
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/gridfield"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/quoted"
)

// Strict is the part of a [Syntax] that the layouts of tables without puzzles share.
// Their Parse puts the fields of all records in [Batch.Fields], Width for each,
// as spans of the batch's text.
type Strict struct {
	Width int
	// Quotes says that a row goes on while a quote is open.
	Quotes bool
	// Body is the offset of the first record.
	Body int64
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

// Judge notes the fault of record i, or that it has none.
func (s *Strict) Judge(b *Batch, i int, fault error) {
	if b.Records[i].Blanks = cells.Full; fault != nil {
		b.Records[i].Blanks, b.Faults = cells.Bad, append(b.Faults, fault)
	}
}

// Written returns a field of record i as written, or nil.
func (s *Strict) Written(b *Batch, i, column int) []byte {
	if column < 0 || column >= s.Width || b.Fields[i*s.Width+column].End == 0 {
		return nil
	}
	return b.Fields[i*s.Width+column].In(b.Text)
}

// Rewrite appends the record as it is, since it has no puzzle to replace.
func (s *Strict) Rewrite(dst []byte, b *Batch, i int, _ *gridfield.Edit) []byte {
	return append(dst, b.Raw(i)...)
}
