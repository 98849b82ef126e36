package cutter

import (
	"iter"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// A Board is a puzzle that is not 9×9 givens in digits.
type Board struct {
	solver.Board
	// Symbols are its characters from 1 up, or "" for [solver.Symbols].
	Symbols string
}

// Settle keeps b.Grid as the puzzle of r, or notes the fault if there is one.
func (b *Batch) Settle(r *Record, blanks cells.Blanks, fault error) {
	g := &b.Grid
	if fault == nil {
		fault = Puzzle(b.Style.Apply(g))
	}
	if fault != nil {
		b.Faults = append(b.Faults, fault)
		return
	}
	if plain := g.Plain(); plain != nil {
		*b.Next() = *plain
		b.Keep(r, blanks)
		return
	}
	if g.Symbols != "" && strings.Contains(g.Symbols, "0") {
		blanks = cells.BlanksOf(g)
	}
	n := len(b.Boards)
	b.Boards = slices.Grow(b.Boards, 1)[:n+1] // with the memory of an earlier one
	b.Boards[n].CopyFrom(g.Board())
	b.Boards[n].Symbols = g.Symbols
	r.Blanks, r.Board, r.InRows = blanks, true, g.InRows
}

// Sound yields the index and the puzzle of each well-formed record.
func (b *Batch) Sound() iter.Seq2[int, solver.Board] {
	return func(yield func(int, solver.Board) bool) {
		puzzles, boards := b.Puzzles, b.Boards
		for i, r := range b.Records {
			var puzzle solver.Board
			switch {
			case r.Blanks == cells.Bad:
				continue
			case r.Board:
				puzzle, boards = boards[0].Board, boards[1:]
			default:
				puzzle, puzzles = puzzles[0].Board(), puzzles[1:]
			}
			if !yield(i, puzzle) {
				return
			}
		}
	}
}

// All returns the puzzles of every size, in order.
func (b *Batch) All() []solver.Board {
	all := make([]solver.Board, 0, len(b.Puzzles)+len(b.Boards))
	for _, puzzle := range b.Sound() {
		all = append(all, puzzle)
	}
	return all
}

// Reject makes some well-formed records malformed, with the faults for their indexes.
func (b *Batch) Reject(rejected map[int]error) {
	if len(rejected) == 0 {
		return
	}
	puzzles, boards, faults := b.Puzzles, b.Boards, b.Faults
	b.Puzzles, b.Boards, b.Faults = nil, nil, nil
	for i := range b.Records {
		r, fault := &b.Records[i], rejected[i]
		switch {
		case r.Blanks == cells.Bad:
			fault, faults = faults[0], faults[1:]
		case r.Board:
			if fault == nil {
				b.Boards = append(b.Boards, boards[0])
			}
			boards = boards[1:]
		default:
			if fault == nil {
				b.Puzzles = append(b.Puzzles, puzzles[0])
			}
			puzzles = puzzles[1:]
		}
		if fault != nil {
			r.Blanks = cells.Bad
			r.Board = false
			b.Faults = append(b.Faults, fault)
		}
	}
}
