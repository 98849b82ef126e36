package cutter

import (
	"errors"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// A Trust says when a puzzle that is smaller than 9×9 is taken for one, and not for
// what is left of a 9×9.
type Trust uint8

// The degrees of trust.
const (
	Always      Trust = iota // the head has no 9×9
	IfSound                  // the head mixes sizes
	IfConfirmed              // the head is of 9×9s
)

// LearnSizes completes a layout with what its first records, read without a style, show
// of their sizes and symbols. It fails if they leave all in doubt.
func (l *Layout) LearnSizes(b *Batch, head *Head) error {
	style := head.Style
	l.Style = &style
	l.learnSymbols(b)
	if head.EveryLine { // its grids are answers, which are read for their puzzles
		return nil
	}
	l.Small = b.Trust()
	if len(b.Boards) == 0 {
		return nil
	}
	var first error
	for i := range b.Sound() {
		err := l.Grid(b, i, l.Puzzle, &b.Grid)
		if err == nil {
			err = l.Style.Apply(&b.Grid)
		}
		if err == nil {
			return nil
		}
		if first == nil {
			first = &LineError{Line: int(b.Records[i].Line) + 1, Err: Puzzle(err)}
		}
	}
	return first
}

// learnSymbols takes for each large size the symbols of most grids that are certain.
func (l *Layout) learnSymbols(b *Batch) {
	votes := map[string]int{}
	var best [solver.MaxSize + 1]string
	for i, puzzle := range b.Sound() {
		for _, column := range [...]int{l.Puzzle, l.Solution} {
			g, size := cells.Grid{Want: puzzle.Shape.Size()}, puzzle.Shape.Size()
			if size <= cells.Usual || column < 0 || l.Grid(b, i, column, &g) != nil {
				continue
			}
			if g.Guessed || g.Size() != size {
				continue
			}
			symbols := g.Spelling()
			votes[strings.ToUpper(symbols)]++
			if votes[strings.ToUpper(symbols)] > votes[strings.ToUpper(best[size])] {
				best[size] = symbols
			}
			break
		}
	}
	for _, symbols := range best {
		l.Style.Learn(symbols)
	}
}

// Trust tells a file of small puzzles, or of several sizes, from one of 9×9s in which
// a few have been cut short.
func (b *Batch) Trust() Trust {
	cut, others := 0, 0
	for _, fault := range b.Faults {
		count, ok := errors.AsType[cells.CountError](fault)
		if ok && count.Size == cells.Usual && count.Cells < solver.NumCells {
			cut++
		}
	}
	for _, board := range b.Boards {
		if len(b.Puzzles) == 0 || !cells.MayBeChance(board.Board) && !cells.Clashes(board.Board) {
			others++
		}
	}
	switch {
	case len(b.Puzzles) == 0 && others > cut:
		return Always
	case others > max(cut, 1):
		return IfSound
	}
	return IfConfirmed
}
