package findings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// A GridSample tells whether wrong answers are the solutions of other puzzles of the
// input, in flat memory. Each element is the hash of a grid, whose lowest two bits say
// what that was seen as. A block lists all of its own. Merging keeps the lowest, in
// order, so the sample is the same however the input is cut into blocks or shards.
type GridSample []uint64

const (
	asSolution = 1 << iota
	asWrongAnswer
	asBoth = asSolution | asWrongAnswer

	sampledGrids = 512
)

// AddSolution notes the solution of a puzzle.
func (s *GridSample) AddSolution(g *solver.Board) { s.note(g, asSolution) }

// AddWrong notes a valid grid that does not solve the puzzle that it was given for. A 4×4
// one says nothing: there are only 288, so it solves some other puzzle by chance.
func (s *GridSample) AddWrong(g *solver.Board) {
	if g.Shape.Size() > 4 {
		s.note(g, asWrongAnswer)
	}
}

func (s *GridSample) note(g *solver.Board, as uint64) {
	*s = append(*s, xxh3.Hash(g.Cells)&^asBoth|as)
}

func (s *GridSample) merge(mark uint64) {
	marks := *s
	if len(marks) >= sampledGrids && mark > marks[len(marks)-1]|asBoth {
		return
	}
	i, found := slices.BinarySearchFunc(marks, mark, func(a, b uint64) int {
		return cmp.Compare(a&^asBoth, b&^asBoth)
	})
	if found {
		marks[i] |= mark
		return
	}
	marks = slices.Insert(marks, i, mark)
	*s = marks[:min(len(marks), sampledGrids)]
}

// OutOfOrder returns an error if the answers mostly solve other puzzles of the input
// than their own, so that their grades would say nothing of the model. A model that
// repeats a few grids, such as the examples in its prompt, is only wrong.
func (p *Predictions) OutOfOrder() error {
	var solutions, misplaced int
	for _, mark := range p.Grids {
		if mark&asSolution != 0 {
			solutions++
		}
		if mark&asBoth == asBoth {
			misplaced++
		}
	}
	validButWrong := p.Total.Valid - p.Total.Correct
	if validButWrong <= p.Total.Correct || misplaced < 2 || 4*misplaced <= solutions {
		return nil
	}
	return fmt.Errorf("%s: the answers are out of order: only %s of %s solve their own puzzle, "+
		"and more solve others of the input; give them in the order of the puzzles, with none left out",
		p.Name, human.Count(p.Total.Correct), human.Count(p.Total.Puzzles))
}
