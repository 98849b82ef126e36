// Package serve answers the calls of the Python package, which keeps one gridmill
// process and talks to it over two pipes. The two ship together, so the protocol
// is no promise, and has no version.
//
//  1. A request is a line of JSON, and then its rows. A row has a value for each
//     input: either a grid with a byte for each cell, or text that ends in 0xFF.
//  2. The reply's first line of JSON describes the columns.
//  3. Each block of rows is a line of JSON with a list for each plain column, and
//     then the bytes of each packed one.
//  4. The last line has the warnings, or an error. An error may come at any point.
//
// A new call is a function in calls.go, and any options of its own in [request].
package serve

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// readAhead is how many bytes of rows are read before any reply is written. A client
// that sends more must read while it writes, or both pipes would fill.
const readAhead = 1 << 20

// A request has the arguments of any call. Zero values are the defaults.
type request struct {
	Call string `json:"call"`
	// Rows counts the rows that follow, and Size their bytes.
	Rows   int        `json:"rows"`
	Size   int        `json:"size"`
	Inputs []argument `json:"inputs"`
	// Cells, unless 0, asks for packed columns, whose grids have that many cells.
	Cells      int      `json:"cells"`
	CellOffset int      `json:"cell_offset"`
	Columns    []string `json:"columns"`
	Box        string   `json:"box"`
	Symbols    string   `json:"symbols"`

	Workers    int    `json:"workers"`
	Solver     string `json:"solver"`
	Limit      int64  `json:"limit"`
	MaxGuesses int64  `json:"max_guesses"`
	MaxRating  string `json:"max_rating"`

	Method   string `json:"method"`
	MaxSteps int64  `json:"max_steps"`

	Seed         uint64 `json:"seed"`
	Start        uint64 `json:"start"`
	Copies       int64  `json:"copies"`
	WithOriginal bool   `json:"with_original"`

	Count     int    `json:"count"`
	GridSize  int    `json:"grid_size"`
	Level     string `json:"level"`
	Technique string `json:"technique"`
	Rating    string `json:"rating"`
	Clues     string `json:"clues"`
	Guesses   string `json:"guesses"`
	Symmetry  string `json:"symmetry"`

	Files           [][]byte `json:"files"` // since a name need not be UTF-8
	InputFormat     string   `json:"input_format"`
	PuzzleColumn    string   `json:"puzzle_column"`
	SolutionColumn  string   `json:"solution_column"`
	InputCellOffset *int     `json:"input_cell_offset"`
}

// An ending is the last line of a reply.
type ending struct {
	Warnings []string `json:"warnings,omitempty"`
	Error    string   `json:"error,omitempty"`
	// Missing says that the error is that of a file which does not exist.
	Missing bool `json:"missing,omitempty"`
}

// A session is what the calls share.
type session struct {
	ctx context.Context
	in  *bufio.Reader
	out *bufio.Writer
	// These do the calls that are over before a pool would have started.
	run    *run.Run
	worker *run.Worker
	block  block
}

// A call is one request on its way to a reply.
type call struct {
	*session
	request
	config  run.Config
	options datasets.Options // for the values
	unread  int              // bytes of the rows
	ending  ending
}

// Run answers the requests from in, one at a time, until in or ctx ends.
func Run(ctx context.Context, in io.Reader, out io.Writer) error {
	const writeBehind = 256 << 10
	s := &session{
		ctx: ctx, in: bufio.NewReaderSize(in, readAhead), out: bufio.NewWriterSize(out, writeBehind),
	}
	_, err := run.Do(ctx, run.Config{}, func(r *run.Run) error {
		s.run, s.worker = r, r.NewWorker(ctx)
		for {
			if err := s.answer(); err != nil {
				return err
			}
		}
	})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// answer takes the next request. Its error is one that ends the session.
func (s *session) answer() error {
	line, err := s.in.ReadBytes('\n')
	if err != nil {
		return err
	}
	c := &call{session: s}
	if err := json.Unmarshal(line, &c.request); err != nil {
		return fmt.Errorf("not a request of the Python package: %w", err)
	}
	c.unread = c.Size
	if _, err := s.in.Peek(min(c.Size, readAhead)); err != nil {
		return err
	}
	err = c.do()
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	if err != nil {
		c.ending = ending{Error: advice.Message(err, spell), Missing: errors.Is(err, fs.ErrNotExist)}
	}
	if _, err := s.in.Discard(c.unread); err != nil {
		return err
	}
	if err := json.NewEncoder(s.out).Encode(c.ending); err != nil {
		return err
	}
	return s.out.Flush()
}

func (c *call) do() error {
	function, known := functions[c.Call]
	if !known {
		return fmt.Errorf("unknown call %q", c.Call)
	}
	if err := c.checkNotation(); err != nil {
		return err
	}
	c.config = run.Config{
		Solver: c.Solver, Workers: c.Workers,
		Search: solver.Options{Limit: c.Limit, MaxGuesses: c.MaxGuesses},
	}
	if c.MaxRating != "" {
		if err := c.config.MaxRating.UnmarshalText([]byte(c.MaxRating)); err != nil {
			return fmt.Errorf("max_rating: %w", err)
		}
		if c.config.MaxRating < 10 { // tenths
			return errors.New("max_rating must be at least 1.0")
		}
	}
	return function(c)
}

// checkNotation checks the arguments that say how grids are written, and gives each array
// its style.
func (c *call) checkNotation() (err error) {
	c.options = datasets.Options{Box: c.Box, Symbols: c.Symbols, CellOffset: &c.CellOffset}
	for i := range c.Inputs {
		in := &c.Inputs[i]
		if in.style, err = c.styleOf(in.Name, in.Cells); err != nil {
			return err
		}
	}
	if _, err := c.styleOf("shape", c.Cells); err != nil {
		return err
	}
	return tokens.Check(c.CellOffset, "CellOffset")
}

// styleOf returns the shape and the symbols of an array's grids. Text has 0 cells.
func (c *call) styleOf(name string, cells int) (datasets.Board, error) {
	cells = cmp.Or(cellsOfSolution(cells), solver.NumCells)
	if _, ok := solver.ShapeOfCells(cells); !ok {
		const message = "%s: a grid has 16, 36, 64, 81, 144, 256 or 625 cells, " +
			"or 729 pencilmarks, not %d"
		return datasets.Board{}, fmt.Errorf(message, name, cells)
	}
	return c.options.Style(cells)
}

// cellsOfSolution returns how many cells solve a puzzle that an array holds as so many numbers.
func cellsOfSolution(numbers int) int {
	if numbers == solver.NumMarks {
		return solver.NumCells
	}
	return numbers
}

func (c *call) warn(message string) { c.ending.Warnings = append(c.ending.Warnings, message) }

// spell spells an option as Python's argument: PuzzleColumn as puzzle_column.
func spell(option advice.Option) string {
	return strings.ReplaceAll(strings.TrimLeft(advice.Flag(option), "-"), "-", "_")
}
