package external

import (
	"bufio"
	"io"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/solver"
)

// A scanner finds the solutions in an output: the runs of [solver.Symbols] that have
// exactly the cells of one of the puzzles, and no zero.
type scanner struct {
	text    *bufio.Reader
	shapes  []solver.Shape // of the puzzles
	letters byte           // how many, from A, are digits of the largest
	marks   bool           // some puzzle has pencilmarks
	run     []uint8
}

func newScanner(output io.Reader, known []mixed.Answer) *scanner {
	s := &scanner{text: bufio.NewReaderSize(output, 64<<10)}
	for i := range known {
		puzzle := &known[i].Puzzle
		s.marks = s.marks || puzzle.Marks != nil
		if !slices.Contains(s.shapes, puzzle.Shape) {
			s.shapes = append(s.shapes, puzzle.Shape)
			s.letters = max(s.letters, byte(max(puzzle.Shape.Size()-9, 0)))
		}
	}
	return s
}

// next returns a board that is valid until the next call.
func (s *scanner) next() (solver.Board, error) {
	const longest = solver.MaxSize * solver.MaxSize
	for s.run = s.run[:0]; ; {
		c, err := s.text.ReadByte()
		digit, isDigit := s.digit(c)
		if err == nil && isDigit {
			s.run = append(s.run[:min(len(s.run), longest)], digit)
			continue
		}
		if g, ok := s.solution(); ok {
			return g, nil
		}
		if err != nil {
			return solver.Board{}, err
		}
		s.run = s.run[:0]
	}
}

func (s *scanner) digit(c byte) (uint8, bool) {
	if c-'A' < s.letters {
		return c - 'A' + 10, true
	}
	return c - '0', c-'0' <= 9
}

// solution returns the run that has just ended, if that is meant as one.
func (s *scanner) solution() (solver.Board, bool) {
	for _, shape := range s.shapes {
		if len(s.run) != shape.NumCells() {
			continue
		}
		// An echo of pencilmarks may have nine open cells together: 123456789123456789…
		isEcho := s.marks && slices.Equal(s.run[9:], s.run[:len(s.run)-9])
		inRange := slices.Min(s.run) > 0 && int(slices.Max(s.run)) <= shape.Size()
		return solver.Board{Shape: shape, Cells: s.run}, inRange && !isEcho
	}
	return solver.Board{}, false
}
