package find

import (
	"bytes"
	"errors"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/reply"
	"github.com/gridmill/gridmill/solver"
)

// ErrNone is the fault of a text with nothing like the grid that is wanted.
var ErrNone = errors.New("has no grid in its text")

// Related reports whether a grid is another form of a puzzle: the puzzle again,
// a state on the way to its solution, or an answer, even a slightly wrong one.
func Related(puzzle, g solver.Board) bool {
	if len(puzzle.Cells) != len(g.Cells) {
		return false
	}
	givens, kept := 0, 0
	for c, given := range puzzle.Cells {
		digit := g.Cells[c]
		switch {
		case puzzle.Marks != nil:
			givens++
			kept += int(puzzle.Allowed(c) << 1 >> digit & 1)
		case given != 0 && given == digit:
			givens, kept = givens+1, kept+1
		case given != 0:
			givens++
		}
	}
	if puzzle.Marks != nil { // most cells allow most digits
		return 10*kept > 9*givens
	}
	return 2*kept > givens
}

// HoldsAnother reports whether a text has a puzzle that is no form of a given one.
func HoldsAnother(text []byte, puzzle solver.Board) bool {
	for g := range All(text) {
		if g.IsPuzzle() && g.IsPlausible() && !g.Is(puzzle) && !Related(puzzle, g.Board()) {
			return true
		}
	}
	return false
}

// A Prompt is what a text has of puzzles. Other forms of a puzzle do not count.
type Prompt struct {
	// First and Last are the same if there is only one.
	First, Last cells.Grid
	// End is the offset after Last, or before it if its answer stands beside it.
	End int
	// Several says that those before Last are not worked examples: one of them
	// is unsolved, or Last is solved like them.
	Several bool
}

// Read finds the puzzles of a text. It fails if there is none, or if the last is damaged.
// A smaller grid beside a puzzle only shows how to write one.
func (p *Prompt) Read(text []byte) error {
	p.First.Reset()
	p.Last.Reset()
	p.End = 0
	fault, answered, unanswered := ErrNone, true, false
	for g := range All(text) {
		switch {
		case !answered && g.Size() < p.Last.Size() && g.Size() < cells.Usual:
		case g.Fault != nil:
			// Without blanks, or after a puzzle that awaits its answer, this is an attempt at that.
			isLarger := g.Size() > p.Last.Size()
			if (answered || isLarger) && count(g.In(text), zero|dot|underscore|symbol) > g.Size() {
				fault = g.Fault
			}
		case g.IsFull():
			answered = answered || Related(p.Last.Board(), g.Board())
		case g.IsPuzzle() && !Related(p.Last.Board(), g.Board()):
			if p.Last.Len() == 0 || !answered && p.Last.Size() < min(g.Size(), cells.Usual) {
				p.First, answered, unanswered = g.Grid, true, false
			}
			unanswered = unanswered || !answered
			p.Last = g.Grid
			p.End = g.End
			fault = nil
			answered = false
			if g.Left {
				p.End = g.Start
			}
		}
	}
	p.Several = unanswered || answered && !p.First.Is(p.Last.Board())
	return fault
}

// Answer reads the last full grid in the part of a text that [reply.Answer] picks, of
// the size that g wants. Failing that it gives the last grid with blanks, or a fault.
func Answer(g *cells.Grid, text []byte) error {
	answer, _ := reply.Answer(text)
	return lastGrid(g, answer)
}

// Reply reads the answer that follows the puzzle in a conversation. A tag without
// one may be the prompt's instruction, and is passed over.
func Reply(g *cells.Grid, text []byte, p *Prompt) error {
	if p.Last.Len() > 0 {
		g.Want = p.Last.Size()
	}
	// A message may have its reasoning after its content.
	reasoning := bytes.LastIndex(text, []byte(`"reasoning`))
	if reasoning > p.End && Answer(g, text[p.End:reasoning]) == nil && g.IsFull() {
		return nil
	}
	if Answer(g, text[p.End:]) == nil && g.IsFull() {
		return nil
	}
	return lastGrid(g, text[p.End:])
}

func lastGrid(last *cells.Grid, text []byte) error {
	fault, full, want := ErrNone, false, last.Want
	for g := range Of(text, want) {
		if !full || g.IsFull() && !checks(g.Board(), last.Board()) {
			*last, fault, full = g.Grid, g.Fault, g.IsFull()
		}
	}
	last.Want = want
	return fault
}

// checks reports whether some rows only go over an answer again: they are its
// columns or its boxes, each has the digits in order, or they are a smaller part of it.
func checks(g, answer solver.Board) bool {
	if len(g.Cells) != len(answer.Cells) {
		return len(g.Cells) < len(answer.Cells)
	}
	size := g.Shape.Size()
	columns, boxes, sorted := true, true, true
	for c, digit := range g.Cells {
		unit, i := c/size, c%size
		columns = columns && digit == answer.Cells[g.Shape.UnitCell(size+unit, i)]
		boxes = boxes && digit == answer.Cells[g.Shape.UnitCell(2*size+unit, i)]
		sorted = sorted && int(digit) == i+1
	}
	return columns || boxes || sorted
}
