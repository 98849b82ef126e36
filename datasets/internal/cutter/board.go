package cutter

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// A Board is a puzzle that is not 9×9 givens in digits.
type Board struct {
	solver.Board
	// Symbols are its characters from 1 up, or "" for [solver.Symbols].
	Symbols string
}

// NextBoard is [Batch.Next] for a board. That has the memory of an earlier one.
func (b *Batch) NextBoard() *Board {
	n := len(b.Boards)
	b.Boards = slices.Grow(b.Boards, 1)
	return &b.Boards[:n+1][n]
}

// SettleBoard is [Batch.Settle] for the board at [Batch.NextBoard].
func (b *Batch) SettleBoard(r *Record, blanks cells.Blanks, fault error) {
	if fault != nil {
		b.Faults = append(b.Faults, fault)
		return
	}
	r.Blanks, r.Board = blanks, true
	b.Boards = b.Boards[:len(b.Boards)+1]
}
