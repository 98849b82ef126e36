package input

import (
	"fmt"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
)

// CheckBoards returns the first error that check has for one of the block's Boards,
// with its file and line.
func (b *Block) CheckBoards(check func(solver.Board) error) error {
	for i := 0; len(b.Boards) > 0 && i < len(b.Records); i++ {
		if !b.IsBoard(i) {
			continue
		}
		if err := check(b.Puzzle(i)); err != nil {
			return &datasets.Error{File: b.File.Name, Line: b.Records[i].Line, Err: err}
		}
	}
	return nil
}

// Refusal is the error of a job that cannot take such a puzzle.
func Refusal(job string, puzzle solver.Board) error {
	return fmt.Errorf("%s cannot take %s puzzles", job, puzzle.Kind())
}
