package cutter

import (
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// A Batch is a run of whole records, as the cutters work on it. Package datasets wraps
// it in a Block, so that none of this is public.
type Batch struct {
	Text []byte
	// Offset is where Text starts in the file.
	Offset int64
	// Nesting is the JSON containers that are open at the start of Text, and
	// after Cut those at its end.
	Nesting string
	// Style is that of the layout.
	Style *notation.Style
	// Fill asks the source to wait for all the records that are wanted.
	Fill bool
	// Lines counts the line ends in Text.
	Lines int
	// Plain says that every record is a line that ends at the first LF.
	Plain bool
	// Quoted says that a double quote in Text may hide a separator or a line end.
	Quoted bool

	Records []Record
	// Parts has the two parts of each record, in a cutter that joins them.
	Parts   [][2]Record
	Puzzles []solver.Grid
	// Boards has the puzzles of the records that are marked [Record.Board], in order.
	Boards []Board

	// Faults has the cause of each malformed record, in order.
	Faults []error
	// SolutionFaults has those that the text of a stored solution no longer shows.
	// The note of its record counts them from 1.
	SolutionFaults []error

	// Passed and Surplus are what the cutter has not read, in order.
	Passed  []Passed
	Surplus []Surplus
	// Skipped counts the lines and values that the audit has let pass.
	Skipped int
	// Unpaired is the first solution that stands apart from its puzzle, or nil.
	Unpaired *Passed

	// Fields holds the fields of record Split-1, so that asking for them one
	// at a time splits it only once.
	Fields []cells.Span
	Split  int
	// Grid is where a cutter reads a puzzle, for [Batch.Settle].
	Grid cells.Grid
	// Places is scratch for those of its cells.
	Places cells.Map
	// Scratch holds the last field that had to be unescaped.
	Scratch []byte

	// Rows stands for Text in a binary file, and Lines counts them. Text then
	// has the records that [Batch.RawRow] has been asked for.
	Rows tabular.Rows
	// Changes are those of the row that is being rewritten. They lie in Changed.
	Changes []tabular.Change
	Changed []byte
}

// A Record is a part of a batch's text.
type Record struct {
	Start, End int32
	// Line counts the line ends before it in the batch.
	Line int32
	// Blanks is cells.Bad if the record is malformed.
	Blanks cells.Blanks
	// Stray says that it is the audit's, and unknown to the cutter.
	Stray bool
	// Board says that its puzzle is among the batch's Boards, and not its Puzzles,
	// and InRows that such a one was written row by row.
	Board, InRows bool
	// Note is the cutter's own.
	Note int16
}

// Reset empties b and keeps its buffers.
func (b *Batch) Reset(offset int64, nesting string) {
	*b = Batch{
		Text: b.Text[:0], Offset: offset, Nesting: nesting, Style: b.Style,
		Records: b.Records[:0], Parts: b.Parts[:0], Faults: b.Faults[:0],
		Puzzles: b.Puzzles[:0], Boards: b.Boards[:0],
		Passed: b.Passed[:0], Surplus: b.Surplus[:0],
		Fields: b.Fields[:0], Scratch: b.Scratch, Places: b.Places,
		Rows: b.Rows, Changes: b.Changes, Changed: b.Changed,
	}
}

// EndLine gives a line end to the last line of a file, which has none.
func (b *Batch) EndLine(end string) {
	if n := len(b.Records); n > 0 && int(b.Records[n-1].End) == len(b.Text) {
		b.Records[n-1].End += int32(len(end))
	}
	if n := len(b.Passed); n > 0 && b.Passed[n-1].End == len(b.Text) {
		b.Passed[n-1].End += len(end)
	}
	b.Text = append(b.Text, end...)
	b.Lines++
}

// Raw returns record i as written.
func (b *Batch) Raw(i int) []byte { return b.Text[b.Records[i].Start:b.Records[i].End] }

// Add adds a record, and returns it.
func (b *Batch) Add(start, end, line int) *Record {
	// Built in place, since copying it whole from the stack stalls on the narrow stores.
	b.Records = append(b.Records, Record{})
	r := &b.Records[len(b.Records)-1]
	r.Start, r.End, r.Line = int32(start), int32(end), int32(line)
	return r
}

// Next returns the place of the next puzzle, which [Batch.Keep] then adds.
func (b *Batch) Next() *solver.Grid {
	n := len(b.Puzzles)
	if n == cap(b.Puzzles) {
		b.Puzzles = append(b.Puzzles, solver.Grid{})[:n]
	}
	return &b.Puzzles[:n+1][n]
}

// Keep makes the puzzle at [Batch.Next] that of r.
func (b *Batch) Keep(r *Record, blanks cells.Blanks) {
	r.Blanks = blanks
	b.Puzzles = b.Puzzles[:len(b.Puzzles)+1]
}
