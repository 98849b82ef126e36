package freetext

import (
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/columns"
	"github.com/gridmill/gridmill/datasets/internal/find"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/solver"
)

// ErrApart is the error of [Guess] for puzzles that cannot be paired with their solutions.
var ErrApart = errors.New("the puzzles and their solutions are in separate lists")

var (
	errNoPuzzle = errors.New("is missing beside this solution")
	errCutShort = errors.New("has too few rows (the file may be cut short)")
)

// A form is what a grid is to the puzzle before it.
type form int

const (
	unrelated form = iota
	repeated
	advanced // it has more givens
	answered // it is full, and keeps most givens
)

func formOf(puzzle, g *solver.Grid) form {
	switch {
	case puzzle.Clues() == solver.NumCells || !find.Related(puzzle, g):
		return unrelated
	case g.Clues() == solver.NumCells:
		return answered
	case *g == *puzzle:
		return repeated
	}
	for c, given := range puzzle {
		if given != 0 && given != g[c] {
			return unrelated
		}
	}
	return advanced
}

// Forms counts the puzzles among some grids, and those that other forms of
// themselves follow. A full grid is such a form, and so is all before it. For any
// other, counts says whether grid i is, given that it is the same as the puzzle at
// an index or has more givens.
func Forms(grids []solver.Grid, counts func(puzzle, i int, same bool) bool) (puzzles, followed int) {
	for first, i := 0, 0; first < len(grids); first = i {
		own, isFollowed := 1, false
		for i = first + 1; i < len(grids); i++ {
			form := formOf(&grids[first], &grids[i])
			if form == unrelated {
				break
			}
			switch {
			case form == answered:
				own, isFollowed = 1, true
			case counts(first, i, form == repeated):
				isFollowed = true
			default:
				own++
			}
		}
		if puzzles += own; isFollowed {
			followed++
		}
	}
	return puzzles, followed
}

// areApart reports whether some grids start with a list of puzzles and a list of
// their solutions, in either order.
func areApart(grids []solver.Grid) bool {
	isFull := func(g solver.Grid) bool { return g.Clues() == solver.NumCells }
	pair := func(a, b int) bool {
		return formOf(&grids[a], &grids[b]) == answered || formOf(&grids[b], &grids[a]) == answered
	}
	n := slices.IndexFunc(grids, func(g solver.Grid) bool { return isFull(g) != isFull(grids[0]) })
	return n > 1 && pair(0, n) && !pair(n-1, n)
}

// Guess is [Detect], but fails where that would take solutions for more puzzles.
func Guess(head *format.Head) (*format.Layout, error) {
	l, err := Detect(head)
	if err == nil && l.Syntax.(*syntax).apart {
		return nil, ErrApart
	}
	return l, err
}

// Detect returns the layout of a head in which most grids look like Sudokus.
func Detect(head *format.Head) (*format.Layout, error) {
	var grids, puzzles []solver.Grid
	plausible, before, after := 0, 0, 0
	for g := range Uncommented(head.Text) {
		if g.Fault != nil || len(grids) == format.MaxSamples {
			continue
		}
		if n := len(grids); n > 0 && formOf(&grids[n-1], &g.Digits) == answered {
			after++
		} else if n > 0 && formOf(&g.Digits, &grids[n-1]) == answered {
			before++
		}
		if grids = append(grids, g.Digits); !g.IsFull() {
			puzzles = append(puzzles, g.Digits)
		}
		if find.IsPlausible(&g.Digits) {
			plausible++
		}
	}
	if len(grids) == 0 || 2*plausible < len(grids) && !head.Forced {
		return nil, format.ErrNoPuzzle
	}
	distinct, advancing := Forms(puzzles, func(_, _ int, same bool) bool { return !same })
	full := len(grids) - len(puzzles)
	s := &syntax{solved: before+after > 0 || len(puzzles) > 0 && 2*full > distinct, solutionFirst: before > after, states: 2*advancing > distinct}
	if areApart(grids) {
		s = &syntax{apart: true}
	}
	l := &format.Layout{
		Syntax: s, Kind: format.KindLines, Description: "grids within text", Notation: syntax{solved: s.solved},
		Columns: []string{"puzzle"}, Solution: -1, Evidence: len(grids), Full: full,
		Unsplittable: "its grids are found within text",
		// A few grids may be the start of a long record in a known format.
		Unsure: len(grids) < 16,
	}
	if s.solved {
		l.Kind, l.Columns, l.Solution, l.Head = format.KindCSV, append(l.Columns, "solution"), 1, "puzzle,solution\n"
		l.Description += ", each with its solution"
	}
	return l, columns.Fixed(l, head)
}
