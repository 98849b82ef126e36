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
	Grid(b *Batch, i, column int, g *cells.Grid) error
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
	// Style has the boxes and the symbols. It is nil until detection has ended.
	Style *notation.Style
	// Small says how far to believe a puzzle that is smaller than 9×9.
	Small Trust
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
	// QuickSolution, unless it is nil, reads a stored one that is 81 digits, if that is easy.
	QuickSolution func(b *Batch, i int, g *solver.Grid) bool
	// Rivals has the other columns that are named as solutions and hold some.
	Rivals []int
	// Graded has the columns of a model's answers.
	Graded []int
	// NoSolutions is the user's word that the file has none. LateSolution says
	// that the user has named a column for them which the head lacks.
	NoSolutions, LateSolution bool
	// ListsSolutions says that the records which are full grids solve the others.
	ListsSolutions bool
	// OwnMarks says that each grid has its own pencilmarks below it.
	OwnMarks bool
	// FreeText says that the records are not the file's text, but made from it.
	FreeText bool
	// Lead is what stands before most puzzles of free text, as in `data="`, or is nil.
	Lead []byte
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

// NamesColumns reports whether the user has spoken of columns or lines, which free text has not.
func (h *Head) NamesColumns() bool { return h.PuzzleColumn != "" || h.NamesSolution() || h.EveryLine }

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
	// Stops says that reading ends at Before, and not only this batch.
	Stops bool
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
	if i < 0 || i >= len(b.Faults) || len(b.Puzzles)+len(b.Boards) > 0 {
		return ErrNoPuzzle
	}
	return Errorf(int(b.Records[i].Line)+1, "%w: %w", ErrNoPuzzle, b.Faults[i])
}
