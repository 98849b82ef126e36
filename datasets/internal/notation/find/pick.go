package find

import (
	"bytes"
	"errors"

	"github.com/gridmill/gridmill/datasets/internal/reply"
	"github.com/gridmill/gridmill/solver"
)

// ErrNone is the fault of a text with nothing like the grid that is wanted.
var ErrNone = errors.New("has no grid in its text")

// Related reports whether a grid is another form of a puzzle: the puzzle again,
// a state on the way to its solution, or an answer, even a slightly wrong one.
func Related(puzzle, g *solver.Grid) bool {
	kept := 0
	for c, given := range puzzle {
		if given != 0 && given == g[c] {
			kept++
		}
	}
	return 2*kept > puzzle.Clues()
}

// HoldsAnother reports whether a text has a puzzle that is no form of a given one.
func HoldsAnother(text []byte, puzzle *solver.Grid) bool {
	for g := range All(text) {
		if g.IsPuzzle() && IsPlausible(&g.Digits) && g.Digits != *puzzle && !Related(puzzle, &g.Digits) {
			return true
		}
	}
	return false
}

// A Prompt is what a text has of puzzles. Other forms of a puzzle do not count.
type Prompt struct {
	// First and Last are the same if there is only one.
	First, Last solver.Grid
	// End is the offset after Last, or before it if its answer stands beside it.
	End int
	// Several says that those before Last are not worked examples: one of them
	// is unsolved, or Last is solved like them.
	Several bool
}

// Read finds the puzzles of a text. It fails if there is none, or if the last is damaged.
func (p *Prompt) Read(text []byte) error {
	*p = Prompt{}
	fault, answered, unanswered := ErrNone, true, false
	for g := range All(text) {
		switch {
		case g.Fault != nil:
			// Without blanks, or after a puzzle that awaits its answer, this is an attempt at that.
			if answered && count(g.In(text), zero|dot|underscore|symbol) > 9 {
				fault = g.Fault
			}
		case g.IsFull():
			answered = answered || Related(&p.Last, &g.Digits)
		case g.IsPuzzle() && !Related(&p.Last, &g.Digits):
			if p.First == (solver.Grid{}) {
				p.First = g.Digits
			}
			unanswered = unanswered || !answered
			if p.Last, p.End, fault, answered = g.Digits, g.End, nil, false; g.Left {
				p.End = g.Start
			}
		}
	}
	p.Several = unanswered || answered && p.First != p.Last
	return fault
}

// Answer reads the last full grid in the part of a text that [reply.Answer] picks.
// Failing that it gives the last grid with blanks, or a fault.
func Answer(g *solver.Grid, text []byte) error {
	answer, _ := reply.Answer(text)
	return lastGrid(g, answer)
}

// Reply reads the answer that follows the puzzle in a conversation. A tag without
// one may be the prompt's instruction, and is passed over.
func Reply(g *solver.Grid, text []byte, p *Prompt) error {
	// A message may have its reasoning after its content.
	if at := bytes.LastIndex(text, []byte(`"reasoning`)); at > p.End && Answer(g, text[p.End:at]) == nil && g.Clues() == solver.NumCells {
		return nil
	}
	if err := Answer(g, text[p.End:]); err == nil && g.Clues() == solver.NumCells {
		return nil
	}
	return lastGrid(g, text[p.End:])
}

func lastGrid(last *solver.Grid, text []byte) error {
	fault, full := ErrNone, false
	for g := range All(text) {
		if !full || g.IsFull() && !checks(&g.Digits, last) {
			*last, fault, full = g.Digits, g.Fault, g.IsFull()
		}
	}
	return fault
}

// checks reports whether nine rows only go over an answer again: they are its
// columns or its boxes, or each has the digits in order.
func checks(g, answer *solver.Grid) bool {
	columns, boxes, sorted := true, true, true
	for c, digit := range g {
		unit, i := c/9, c%9
		columns = columns && digit == answer[9*i+unit]
		boxes = boxes && digit == answer[unit/3*27+unit%3*3+i/3*9+i%3]
		sorted = sorted && int(digit) == i+1
	}
	return columns || boxes || sorted
}
