// Package cutter is what the reader and its cutters agree on. A cutter makes records
// with fields of a file's bytes, and each has a package in this folder.
package cutter

import (
	"errors"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// A Cutter reads the files of one layout. It does not change after detection,
// so all workers share it. What it makes of a record depends only on the text
// from the start of that record on, which is why blocks can be any size.
type Cutter interface {
	// Cut returns the size of the whole records at the start of the window, or
	// 0 if it needs more text. It sets b.Lines, and may add records to b.
	Cut(b *Batch, w Window) (int, error)
	// Parse completes b.Records and sets b.Puzzles, once b.Text is what was cut.
	Parse(b *Batch)
	// Field returns a column of record i without its quoting, or nil.
	Field(b *Batch, i, column int) []byte
	// Grid reads a column of record i. Its errors are as from [cells.Fault].
	Grid(b *Batch, i, column int, g *solver.Grid) error
	// Rewrite appends record i, which is well formed, with its grids as e has them.
	Rewrite(dst []byte, b *Batch, i int, e *notation.Edit) []byte
}

// A Layout is what detection has found.
type Layout struct {
	Cutter
	Kind        Kind
	Description string
	Columns     []string
	// Inner names fields within the columns, by indexes beyond theirs.
	Inner map[int]string
	// Types has the type of each column and inner field, or is nil if all are text.
	Types []tabular.Type
	// Formats says how each column holds its grids.
	Formats notation.Formats
	// CellOffset is the one that was asked for, or nil.
	CellOffset *int
	// GridColumns is how many columns a grid takes, if that is more than one.
	GridColumns int
	// Declared says that the format is no guess: JSON, or valid CSV with a header.
	Declared bool
	// Notation is a comparable value with all else that detection has settled
	// and that decides how a record is read.
	Notation any
	// Keyed says that each record names its own columns.
	Keyed bool
	// Puzzle and Solution index Columns. Solution is -1 if there is none, and
	// Puzzle if a conversation holds both.
	Puzzle, Solution int
	// Graded has the columns of a model's answers.
	Graded []int
	// NoSolutions is the user's word that the file has none. LateSolution says
	// that the user has named a column for them which the head lacks.
	NoSolutions, LateSolution bool
	// OwnMarks says that each grid has its own pencilmarks below it.
	OwnMarks bool
	// FreeText says that the records are not the file's text, but made from it.
	FreeText bool
	// Count is the number on the count line, if CountLine is not 0, or that of
	// the rows of a binary file.
	Count, CountLine int64
	// Head, Between and Tail frame raw records.
	Head, Between, Tail string
	// NewWriter takes their place in a binary file.
	NewWriter func(io.Writer) io.WriteCloser
	// LineEnd is given to a last line that has none.
	LineEnd string
	// Unsplittable says why reading cannot start at any line, or is "".
	Unsplittable string
	// Reach is the greatest size of a record that spans lines, in a layout
	// that can be split.
	Reach int
	// Evidence counts the lines of the head that hold well-formed puzzles.
	Evidence int
	// Full counts those of the puzzles that are full grids.
	Full int
	// Unsure asks for a longer head, if there is one.
	Unsure bool
}

// FormatOption is the option that names a format.
const FormatOption advice.Option = "Source.Format"

// A Head is the start of a file, from which its layout is detected.
type Head struct {
	Text []byte
	// Final says that the text ends with a whole record, and More that the file goes on.
	Final, More bool
	// Forced says that the user vouches for the format, so that damaged
	// puzzles are enough to go by.
	Forced bool
	// Paused says that a pipe awaits the answer to what has come, so that names are
	// enough to go by.
	Paused bool
	// EveryLine makes a record of every line but the header and comments.
	EveryLine bool
	// The user's choice of columns.
	PuzzleColumn, SolutionColumn string
	NotSolution                  []string
	// CellOffset is the user's, or nil.
	CellOffset *int
	// Style is the user's word on boxes and symbols.
	Style notation.Style
}

// NoSolution is the [Head.SolutionColumn] of a file that stores none.
const NoSolution = "none"

// NamesSolution reports whether the user has named the solution's column.
func (h *Head) NamesSolution() bool { return h.SolutionColumn != "" && h.SolutionColumn != NoSolution }

// Grades reports whether the file holds a model's answers, which may be of any size.
func (h *Head) Grades() bool { return h.EveryLine || len(h.NotSolution) > 0 }

// ErrNoPuzzle is what detection returns, or wraps, when the head holds no
// well-formed puzzle in that format.
var ErrNoPuzzle = errors.New("no puzzle found")

// A Window is the text that is yet to be cut into records.
type Window struct {
	Text  []byte
	Final bool
	// Records is about how many are wanted.
	Records int
	// Before is the offset in Text before which they must start, at least 1.
	Before int
}

// A Batch is a run of whole records.
type Batch struct {
	Text []byte
	// Offset is where Text starts in the file.
	Offset int64
	// Nesting is the JSON containers that are open at the start of Text, and
	// after Cut those at its end.
	Nesting string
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
	// Board says that its puzzle is among the batch's Boards, and not its Puzzles.
	Board bool
	// Note is the cutter's own.
	Note int16
}

// Reset empties b and keeps its buffers.
func (b *Batch) Reset(offset int64, nesting string) {
	*b = Batch{
		Text: b.Text[:0], Offset: offset, Nesting: nesting,
		Records: b.Records[:0], Parts: b.Parts[:0], Puzzles: b.Puzzles[:0], Faults: b.Faults[:0],
		Boards: b.Boards[:0],
		Passed: b.Passed[:0], Surplus: b.Surplus[:0], Fields: b.Fields[:0], Scratch: b.Scratch,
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

// Settle keeps the puzzle at [Batch.Next], or notes the fault if there is one.
func (b *Batch) Settle(r *Record, blanks cells.Blanks, fault error) {
	if fault != nil {
		b.Faults = append(b.Faults, fault)
		return
	}
	b.Keep(r, blanks)
}

// Puzzle turns an error from [cells.Fault] into the fault of a record.
func Puzzle(fault error) error {
	if fault == nil {
		return nil
	}
	return fmt.Errorf("puzzle %w", fault)
}

// A LineError is an error at a line, counted from 1 in the text at hand.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return e.Err.Error() }

func (e *LineError) Unwrap() error { return e.Err }

// Errorf returns a [LineError].
func Errorf(line int, format string, args ...any) error {
	return &LineError{line, fmt.Errorf(format, args...)}
}

// NoPuzzle returns [ErrNoPuzzle] with the fault of record i, in a batch whose
// records are all malformed.
func (b *Batch) NoPuzzle(i int) error {
	if i < 0 || i >= len(b.Faults) || len(b.Puzzles) > 0 {
		return ErrNoPuzzle
	}
	return Errorf(int(b.Records[i].Line)+1, "%w: %w", ErrNoPuzzle, b.Faults[i])
}
