package datasets

import (
	"errors"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// ErrEmpty is the error for a grid whose cell is empty or absent, or says that
// there is none, as "False" and JSON's null do.
var ErrEmpty = cells.ErrEmpty

// A Block is a run of whole records. The zero value is ready for [Reader.Read].
//
// A block owns its buffers and shares nothing that changes with its reader, so
// another goroutine may take it over. Its slices, and those that its methods
// return, are valid until it is read into again.
type Block struct {
	// Records has an element for each record, malformed ones too, after Parse.
	Records []Record
	// Puzzles has those of the well-formed records in order, after Parse.
	Puzzles []solver.Grid
	// Boards has those that Puzzles has no room for, after ParseAny.
	Boards []Board
	// Skipped counts the lines that are neither record, comment, header nor
	// empty, such as titles, after Parse.
	Skipped int
	// End is where the next block starts.
	End Position

	name   string // of the file
	layout *Layout
	line   int64 // the lines before the block
	batch  cutter.Batch
	parsed bool
	edit   notation.Edit
	grid   cells.Grid // scratch
}

// A Record is one puzzle's place in a file.
type Record struct {
	// Line is where it starts, from 1.
	Line int64
	// Index is that of its puzzle in [Block.Puzzles], or -1 if it is malformed.
	// Beyond those, it counts on through [Block.Boards].
	Index int
	// Zeros says that the puzzle was one field with 0 for blanks.
	Zeros bool
	// Err says why it is malformed, as in "puzzle has 80 cells, want 81". Any
	// of the file's text in it is quoted.
	Err error
}

func (b *Block) reset(r *Reader) {
	at := r.Position()
	b.Records = b.Records[:0]
	b.Puzzles = b.Puzzles[:0]
	b.Skipped = 0
	b.End = at
	b.Boards = nil
	b.name = r.name
	b.layout = r.layout
	b.line = at.Line
	b.parsed = false
	b.batch.Style = r.layout.found.Style
	b.batch.Reset(at.Offset, at.Nesting)
}

// Parse finds the block's records and reads their puzzles, for a caller that knows
// only 9×9 givens. Any other puzzle is malformed, with its kind as the cause.
func (b *Block) Parse() {
	b.ParseAny()
	for i := 0; len(b.Boards) > 0 && i < len(b.Records); i++ {
		if b.IsBoard(i) {
			b.Records[i].Index, b.Records[i].Err = -1, b.unfit(i)
		}
	}
	b.Boards = nil
}

// ParseAny is [Block.Parse] for puzzles of every size, and pencilmarks. It allocates
// nothing for a well-formed record.
func (b *Block) ParseAny() {
	if b.parsed || len(b.batch.Text) == 0 && b.batch.Lines == 0 {
		return
	}
	b.layout.found.Parse(&b.batch)
	audit.Batch(b.layout.found, &b.batch)
	found, faults := b.batch.Records, b.batch.Faults
	b.Records = slices.Grow(b.Records, len(found))[:len(found)]
	b.Puzzles, b.Skipped, b.parsed = b.batch.Puzzles, b.batch.Skipped, true
	clear(b.Records)
	b.Boards = b.batch.Boards
	nextBoard := len(b.Puzzles)
	records, first, index := b.Records[:len(found)], b.line+1, 0
	for i := range found {
		record, blanks := &records[i], found[i].Blanks
		record.Line, record.Zeros = first+int64(found[i].Line), blanks == cells.Zeros
		switch {
		case blanks == cells.Bad:
			record.Index, record.Err, faults = -1, withFlags(faults[0]), faults[1:]
		case found[i].Board:
			record.Index = nextBoard
			nextBoard++
		default:
			record.Index = index
			index++
		}
	}
}

// Layout returns the layout of the block's file.
func (b *Block) Layout() *Layout { return b.layout }

// Raw returns record i as written, with its line end, which is supplied if the
// last line has none. In a JSON document it is the value alone. In a binary file
// it is in a form that only [Layout.NewWriter] knows.
func (b *Block) Raw(i int) []byte {
	if b.layout.Kind().Binary() {
		return b.batch.RawRow(i)
	}
	return b.batch.Raw(i)
}

// Field returns a column of record i without its quoting and otherwise byte for
// byte, or nil if the record lacks it. A value of a binary file is given as text,
// a list or a struct as JSON, and a null as nil. It is valid until the next call.
func (b *Block) Field(i, column int) []byte {
	switch l := b.layout.found; {
	case !b.batch.Records[i].Stray:
		return l.Field(&b.batch, i, column)
	case column == l.Puzzle:
		return lines.Trim(b.Raw(i))
	}
	return nil
}

// Grid reads a column of record i as a grid, which may break the rules. An error
// is [ErrEmpty] or words to follow the column's name: "has 80 cells, want 81".
func (b *Block) Grid(i, column int, g *solver.Grid) error {
	return b.copyPlain(g, b.read(Board{}, i, column, false))
}

// Stored is [Block.Grid] for the stored solution.
func (b *Block) Stored(i int, g *solver.Grid) error {
	l := b.layout.found
	if l.QuickSolution != nil && !b.batch.Records[i].Stray && l.QuickSolution(&b.batch, i, g) {
		return nil
	}
	return b.copyPlain(g, b.read(Board{}, i, l.Solution, true))
}

func (b *Block) copyPlain(g *solver.Grid, err error) error {
	if err == nil {
		*g = *b.grid.Plain()
	}
	return err
}

// read reads a column of record i into b.grid, in the shape and the symbols of a
// puzzle. The stored solution may follow the puzzle in its own column.
func (b *Block) read(puzzle Board, i, column int, isStored bool) (err error) {
	l, size := b.layout.found, puzzle.Shape.Size()
	b.grid.Want = size
	switch {
	case column < 0 || b.batch.Records[i].Stray:
		return ErrEmpty
	case isStored && column == l.Puzzle:
		err = notation.Reply(&b.grid, b.Field(i, column))
	default:
		err = l.Grid(&b.batch, i, column, &b.grid)
	}
	if err != nil {
		return cells.ForSize(err, size)
	}
	if err := b.grid.Match(puzzle.Shape, puzzle.Symbols); err != nil {
		return withFlags(err)
	}
	return nil
}

// withFlags spells the options in the fault of a record as flags. It goes into warnings
// and findings as text, where the command can no longer do so.
func withFlags(fault error) error {
	text := advice.Message(fault, func(o advice.Option) string {
		return "--" + strings.ToLower(string(o))
	})
	if text == fault.Error() {
		return fault
	}
	return errors.New(text)
}

// UnseenSolution returns an [Error] for the first solution in a parsed block that
// [Block.Stored] does not give: one in a column that held none in the head of the file,
// or in a list of its own. A job that vouches for stored solutions must stop at it.
func (b *Block) UnseenSolution() error {
	return positioned(b.name, b.line, audit.Solutions(b.layout.found, &b.batch))
}

// UnpairedSolution is [Block.UnseenSolution] for only those that are in no record.
// A job that copies the records must stop at it, or lose it.
func (b *Block) UnpairedSolution() error {
	return positioned(b.name, b.line, audit.Unpaired(b.layout.found, &b.batch))
}

// ReadGrid reads a field that is one grid, in any notation. Its errors are as from [Block.Grid].
func ReadGrid(g *solver.Grid, field []byte) error {
	var read cells.Grid
	if _, err := (notation.Format{}).Read(&read, field); err != nil {
		return cells.ForSize(err, cells.Usual)
	}
	if err := read.Match(solver.Shape{}, ""); err != nil {
		return err
	}
	*g = *read.Plain()
	return nil
}
