package results

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A setter puts the cell at an index into the row in hand.
type setter func(r *Reader, index int, cell []byte) error

var setters = map[string]setter{
	"file":      (*Reader).setFile,
	"line":      setCount(func(r *Reader, n int64) { r.row.Line = n }),
	"puzzle":    (*Reader).setPuzzle,
	"solution":  (*Reader).setSolution,
	"status":    func(r *Reader, _ int, cell []byte) error { return parseStatus(cell, &r.result.Status) },
	"solutions": setCount(func(r *Reader, n int64) { r.result.Solutions = n }),
	"guesses":   setCount(func(r *Reader, n int64) { r.result.Guesses = n }),
	"time_ns":   setCount(func(r *Reader, n int64) { r.result.Time = time.Duration(n) }),
	"clues":     (*Reader).setClues,
	"se_rating": (*Reader).setRating,
	"technique": (*Reader).setTechnique,
}

// errKept is for se_rating and technique, which [column.KeptName] does not reserve. A
// file may have kept a column of that name from its input, with anything in it.
var errKept = errors.New("the column is not gridmill's")

func (r *Reader) setRating(_ int, cell []byte) error {
	if len(cell) == 0 {
		return nil
	}
	if r.rating.Value.UnmarshalText(cell) != nil || r.rating.Value > rating.Tenths(ladder.Unsolved) {
		return errKept
	}
	r.rating.Level = ladder.Value(r.rating.Value).Level().String()
	r.row.Rating = &r.rating
	return nil
}

func (r *Reader) setTechnique(_ int, cell []byte) error {
	r.rating.LowerBound = string(cell) == column.LowerBound
	if r.rating.LowerBound || len(cell) == 0 {
		return nil
	}
	technique := ladder.TechniqueNamed(string(cell))
	if technique == ladder.NoTechnique {
		return errKept
	}
	r.rating.Technique = technique.String()
	return nil
}

func (r *Reader) setFile(_ int, cell []byte) error {
	if string(cell) != r.row.File {
		r.row.File = string(cell)
	}
	return nil
}

func (r *Reader) setPuzzle(index int, cell []byte) error {
	if len(cell) == 0 {
		return nil
	}
	r.view = r.puzzle.Board()
	r.row.Puzzle = &r.view
	r.row.Zeros = len(cell) == solver.NumCells && bytes.IndexByte(cell, '0') >= 0
	return r.readGrid(index, cell, &r.puzzle, &r.boards.puzzle)
}

func (r *Reader) setSolution(index int, cell []byte) error {
	if len(cell) == 0 {
		return nil
	}
	return r.readGrid(index, cell, &r.result.Solution, &r.boards.solution)
}

func (r *Reader) setClues(_ int, cell []byte) (err error) {
	if len(cell) == 0 {
		return nil
	}
	r.clues, err = parseCount(cell)
	if r.clues > solver.MaxSize*solver.MaxSize {
		return fmt.Errorf("no puzzle has %d", r.clues)
	}
	return err
}

func setCount(set func(*Reader, int64)) setter {
	return func(r *Reader, _ int, cell []byte) error {
		n, err := parseCount(cell)
		set(r, n)
		return err
	}
}

func parseCount(text []byte) (int64, error) {
	n, ok := column.ParseCount(text)
	switch {
	case ok:
		return n, nil
	case len(text) == 0:
		return 0, errors.New("the cell is empty")
	}
	return 0, fmt.Errorf("%.30q is not a whole number", text)
}

func parseStatus(text []byte, status *solver.Status) error {
	for known := solver.Unique; known <= solver.Malformed; known++ {
		if string(text) == known.String() {
			*status = known
			return nil
		}
	}
	return status.UnmarshalText(text[:min(len(text), 30)])
}
