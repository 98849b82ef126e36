package results

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// A Reader streams the rows of a result file, in any format that gridmill writes as
// a table, with any of the columns in any order. It passes over kept columns. A file
// without a header must have the default columns.
type Reader struct {
	// Box and Symbols may be set before the first Read, for the puzzles of their size.
	// Rows do not say whether boxes are on end, nor in which order unusual symbols stand.
	Box     solver.Shape
	Symbols string

	name    string
	table   table
	columns []readColumn // those that the file has
	// keyed says that a row can lack a column, as a JSON object can.
	keyed, hasPuzzle, hasStatus bool

	row    Row
	result solver.Result
	puzzle solver.Grid
	view   solver.Board // of that
	boards boardCells
	clues  int64
	rating rating.Rating
}

// A readColumn is a column that a [Row] can hold, and its place in the file.
type readColumn struct {
	name  string
	index int
	set   setter
	// kept says that a cell has shown it to be the input's, with only the name of one of ours.
	kept bool
}

var errNotResults = errors.New("not a result file: want the rows that gridmill solve or rate " +
	"writes, with their header")

// NewReader finds out how r holds its rows. Its errors, and those of the reader,
// are each a [datasets.Error] with that name.
func NewReader(r io.Reader, name string) (*Reader, error) {
	table, err := openTable(r, name)
	if err != nil {
		return nil, errorAt(name, 0, err)
	}
	reader := &Reader{name: name, table: table}
	_, reader.keyed = table.(*jsonTable)
	for i, name := range table.columns() {
		if set := setters[name]; set != nil {
			reader.columns = append(reader.columns, readColumn{name: name, index: i, set: set})
		}
	}
	if len(reader.columns) == 0 {
		table.Close()
		return nil, &datasets.Error{File: name, Err: errNotResults}
	}
	reader.hasPuzzle, reader.hasStatus = reader.Has("puzzle"), reader.Has("status")
	return reader, nil
}

// errorAt returns err as a [datasets.Error] of a file. If it is one, it keeps its line.
func errorAt(name string, line int64, err error) error {
	if placed, ok := errors.AsType[*datasets.Error](err); ok {
		line, err = placed.Line, placed.Err
	}
	return &datasets.Error{File: name, Line: line, Err: err}
}

// Has reports whether the file has the column of that name. It stops doing so for
// se_rating and technique once a cell shows that the column was kept from an input.
func (r *Reader) Has(name string) bool {
	return slices.ContainsFunc(r.columns, func(c readColumn) bool { return c.name == name && !c.kept })
}

// Cell returns the text of any column, a kept one too, in the row that Read last
// returned, and whether the file's header has that name. A CRLF within it comes as LF.
// It is valid until the next call.
func (r *Reader) Cell(name string) (text []byte, found bool) {
	index := slices.Index(r.table.columns(), name)
	if index < 0 {
		return nil, false
	}
	return r.table.cell(index), true
}

// Close releases the decompressor. It never closes the underlying reader.
func (r *Reader) Close() error { return r.table.Close() }

// Read returns the next row, which is valid until the next call, or io.EOF.
// What the file has no column for is zero, so the status may be [solver.Pending].
func (r *Reader) Read() (*Row, error) {
	line, err := r.table.next()
	if errors.Is(err, io.EOF) {
		return nil, io.EOF
	}
	if err == nil {
		err = r.parse()
	}
	if err != nil {
		return nil, errorAt(r.name, line, err)
	}
	return &r.row, nil
}

func (r *Reader) parse() error {
	hadOffset := r.boards.offset
	r.result, r.clues, r.rating = solver.Result{}, -1, rating.Rating{}
	r.row = Row{File: r.row.File, Result: &r.result}
	r.boards.reset()
	for i := range r.columns {
		c := &r.columns[i]
		if c.kept {
			continue
		}
		cell := r.table.cell(c.index)
		if cell == nil && r.keyed {
			return fmt.Errorf("the row has no %s", c.name)
		}
		if err := c.set(r, c.index, cell); errors.Is(err, errKept) {
			c.kept = true
		} else if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	if r.boards.offset && !hadOffset {
		return r.parse() // since an earlier cell of the row has that offset too
	}
	if err := r.readBoards(); err != nil {
		return err
	}
	if r.result.Status == solver.Malformed && r.row.Puzzle != nil && r.row.Clues() == 0 {
		r.row.Puzzle = nil
	}
	if r.hasPuzzle && r.row.Puzzle == nil {
		if r.hasStatus && r.result.Status != solver.Malformed {
			return fmt.Errorf("the status is %s, yet the puzzle is empty", r.result.Status)
		}
		r.result.Status = solver.Malformed
	}
	return nil
}

// Summarize adds up the rows that are left. The file does not say how the run
// was set up or how long it took, so neither does the summary.
func (r *Reader) Summarize() (*Summary, error) {
	s := new(Summary)
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			s.Inputs = []Input{{Name: r.name, Records: s.Records}}
			r.forgetKept(&s.Ratings)
			return s, nil
		} else if err != nil {
			return nil, err
		}
		s.Add(row)
		if row.Puzzle == nil && r.clues >= 0 {
			s.ByClues[r.clues].Puzzles++
			s.ByClues[r.clues].Time += row.Result.Time
		}
	}
}

// forgetKept drops what was counted of a column before it turned out to be kept.
func (r *Reader) forgetKept(ratings *Ratings) {
	if !r.Has("se_rating") {
		*ratings = Ratings{}
	} else if !r.Has("technique") {
		ratings.Techniques = nil
		for i := range ratings.Hardest {
			ratings.Hardest[i].Technique = ""
		}
	}
}
