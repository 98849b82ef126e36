package jsons

import (
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/solver"
)

// isText reports whether a value is a string or a conversation with a well-formed grid among its words.
func isText(value []byte) bool {
	if len(value) < cells.Fewest || !isQuote(value[0]) && !isChat(value) || cells.IsGrid(value) {
		return false
	}
	for g := range find.All(cells.Unescape(value)) {
		if g.Fault == nil {
			return true
		}
	}
	return false
}

// firstPuzzle returns the first puzzle within a value, or one without cells.
func firstPuzzle(value []byte) solver.Board {
	for g := range find.All(cells.Unescape(value)) {
		if g.IsPuzzle() && g.IsPlausible() {
			return g.Board().Clone()
		}
	}
	return solver.Board{}
}

// A prompts counts the different puzzles in some texts. Forms of the last do not count.
type prompts struct {
	last solver.Board
	n    int
}

// add reports whether a text has a new puzzle.
func (p *prompts) add(text []byte) bool {
	g := firstPuzzle(text)
	if g.Cells == nil || find.Related(p.last, g) {
		return false
	}
	p.last, p.n = g, p.n+1
	return true
}

// isDialogue reports whether an array is a prompt and the replies to it, without roles.
func isDialogue(array []byte) bool {
	const mostTurns = 16
	var asked prompts
	replied := false
	for c, i := newCursor(array), 0; c.next(); i++ {
		isGrid := resembles(c.value) && !isText(c.value)
		switch {
		case i == mostTurns || asked.n > 1:
			return false
		case isGrid && !isFull(c.value), !isGrid && isOpener(c.value[0]):
			return false
		case isGrid || !asked.add(c.value):
			var g cells.Grid
			replied = replied || find.Answer(&g, cells.Unescape(c.value)) == nil && g.IsFull()
		}
	}
	return asked.n == 1 && replied
}
