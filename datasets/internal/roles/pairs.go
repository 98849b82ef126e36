package roles

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// Where a file has no columns, a grid has its role from the grid next to it.

// ErrApart refuses puzzles that cannot be paired with their solutions.
var ErrApart = advice.Errorf("the puzzles and their solutions are in separate lists; "+
	"cut the file between them, or name the format with %s to read every grid as a puzzle",
	cutter.FormatOption)

// A Form is what a grid is to a puzzle.
type Form int

// The forms.
const (
	Unrelated Form = iota
	Repeated
	Advanced // it has more givens, and none clash
	Answered // it is full, and keeps most givens
)

// FormOf returns what a grid is to a puzzle.
func FormOf(puzzle, g solver.Board) Form {
	switch {
	case cells.IsFull(puzzle) || g.Marks != nil || !find.Related(puzzle, g):
		return Unrelated
	case cells.IsFull(g):
		return Answered
	case slices.Equal(g.Cells, puzzle.Cells):
		return Repeated
	}
	for c, given := range puzzle.Cells {
		if given != 0 && given != g.Cells[c] {
			return Unrelated
		}
	}
	if cells.Clashes(g) {
		return Unrelated
	}
	return Advanced
}

// Pairs counts what some grids are to their neighbours.
type Pairs struct {
	Puzzles, Full int
	// After and Before count the full grids that stand so to a puzzle which they answer.
	After, Before int
}

// CountPairs counts the pairs among the grids of a head.
func CountPairs(grids []solver.Board) (p Pairs) {
	var last solver.Board
	for _, g := range grids {
		p.Add(last, g)
		last = g
	}
	return p
}

// Add counts a grid, which follows another or one without cells.
func (p *Pairs) Add(last, g solver.Board) {
	if cells.IsFull(g) {
		p.Full++
	} else {
		p.Puzzles++
	}
	if FormOf(last, g) == Answered {
		p.After++
	} else if FormOf(g, last) == Answered {
		p.Before++
	}
}

// Stacked reports whether most puzzles are followed by their solutions, and by no other.
func (p Pairs) Stacked() bool { return 2*p.After > max(p.Full, p.Puzzles) }

// CountForms counts the puzzles among some grids, and those that other forms of
// themselves follow. A full grid is such a form, and so is all before it. For any
// other, counts says whether grid i is, given that it is the same as the puzzle at
// an index or has more givens.
func CountForms(
	grids []solver.Board, counts func(puzzle, i int, same bool) bool,
) (puzzles, followed int) {
	for first, i := 0, 0; first < len(grids); first = i {
		own, isFollowed := 1, false
		for i = first + 1; i < len(grids); i++ {
			form := FormOf(grids[first], grids[i])
			if form == Unrelated {
				break
			}
			switch {
			case form == Answered:
				own, isFollowed = 1, true
			case counts(first, i, form == Repeated):
				isFollowed = true
			default:
				own++
			}
		}
		puzzles += own
		if isFollowed {
			followed++
		}
	}
	return puzzles, followed
}

// AreApart reports whether some grids start with a list of puzzles and a list of
// their solutions, in either order.
func AreApart(grids []solver.Board) bool {
	pair := func(a, b int) bool {
		return FormOf(grids[a], grids[b]) == Answered || FormOf(grids[b], grids[a]) == Answered
	}
	n := slices.IndexFunc(grids, func(g solver.Board) bool {
		return cells.IsFull(g) != cells.IsFull(grids[0])
	})
	return n > 1 && pair(0, n) && !pair(n-1, n)
}

// AnswerMost reports whether some grids are puzzles and the solutions of half of them
// or more, in any order.
func AnswerMost(grids []solver.Board) bool {
	const sampled = 32
	full := slices.DeleteFunc(slices.Clone(grids), func(g solver.Board) bool { return !cells.IsFull(g) })
	puzzles, answered := 0, 0
	for _, puzzle := range grids {
		if len(full) > 0 && puzzles < sampled && !cells.IsFull(puzzle) {
			answers := func(g solver.Board) bool { return FormOf(puzzle, g) == Answered }
			puzzles++
			answered += oneIf(slices.ContainsFunc(full, answers))
		}
	}
	return answered > 0 && 2*answered >= puzzles && 2*len(full) >= puzzles
}
