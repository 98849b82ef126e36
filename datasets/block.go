package datasets

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/solver"
)

// ErrEmpty reports a cell that is empty or absent.
var ErrEmpty = errors.New("the cell is empty")

// A Block is a run of whole records.
type Block struct {
	Records []Record      // set by Parse: one per record, malformed ones too
	Puzzles []solver.Grid // set by Parse: those of the well-formed records
	Skipped int           // set by Parse: lines that were neither record, comment, header nor empty
	End     Position      // set by Read: where the next block starts

	layout *Layout
	start  Position
	text   []byte
	raw    [][]byte
}

// A Record is one puzzle's place in the input.
type Record struct {
	Line  int64
	Index int   // in Block.Puzzles, or -1 if malformed
	Zeros bool  // the puzzle was one field with 0 for blanks
	Err   error // the cause, if malformed
}

// Parse finds the block's records and their puzzles.
func (b *Block) Parse() {
	b.Records, b.Puzzles, b.raw = b.Records[:0], b.Puzzles[:0], b.raw[:0]
	at := b.start
	for raw := range bytes.Lines(b.text) {
		at.Line++
		at.Offset += int64(len(raw))
		line := bytes.TrimSpace(raw)
		if len(line) == 0 || line[0] == '#' || at.Offset == b.layout.countEnd || bytes.Equal(raw, b.layout.header) {
			continue
		}
		b.raw = append(b.raw, raw)
		field := b.Field(len(b.Records), b.layout.puzzle)
		g, err := solver.ParseGrid(string(field))
		if err != nil {
			b.Records = append(b.Records, Record{Line: at.Line, Index: -1, Err: fmt.Errorf("puzzle has %w", err)})
			continue
		}
		b.Records = append(b.Records, Record{Line: at.Line, Index: len(b.Puzzles), Zeros: bytes.IndexByte(field, '0') >= 0})
		b.Puzzles = append(b.Puzzles, g)
	}
}

// Layout returns the layout of the block's file.
func (b *Block) Layout() *Layout { return b.layout }

// Raw returns record i as written, with its line end.
func (b *Block) Raw(i int) []byte { return b.raw[i] }

// Field returns a column of record i, or nil if the record is too short.
func (b *Block) Field(i, column int) []byte {
	for field := range bytes.SplitSeq(b.raw[i], b.layout.separator) {
		if column == 0 {
			return bytes.TrimSpace(field)
		}
		column--
	}
	return nil
}

// Grid reads a column of record i as a grid.
func (b *Block) Grid(i, column int, g *solver.Grid) error {
	field := b.Field(i, column)
	if len(field) == 0 {
		return ErrEmpty
	}
	return g.UnmarshalText(field)
}

// Stored reads the stored solution of record i.
func (b *Block) Stored(i int, g *solver.Grid) error { return b.Grid(i, b.layout.solution, g) }

// AppendRewritten appends record i with another puzzle and, unless nil, solution.
func (b *Block) AppendRewritten(dst []byte, i int, puzzle, solution *solver.Grid) []byte {
	blank := byte('.')
	if b.Records[i].Zeros {
		blank = '0'
	}
	start := len(dst)
	dst = append(dst, b.raw[i]...)
	for column, field := range bytes.Split(dst[start:], b.layout.separator) {
		switch {
		case len(field) < solver.NumCells:
		case column == b.layout.puzzle:
			puzzle.Append(field[:0], blank)
		case column == b.layout.solution && solution != nil:
			solution.Append(field[:0], blank)
		}
	}
	return dst
}
