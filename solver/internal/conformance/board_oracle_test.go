package conformance_test

import (
	"testing"

	sat "github.com/crillab/gophersat/solver"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/internal/specimen"
	"github.com/gridmill/gridmill/solver/lanes"
	"github.com/gridmill/gridmill/solver/registry"
)

// boardClauses says that each cell has exactly one digit, and each row, column
// and box each digit exactly once, with a variable for each candidate.
func boardClauses(puzzle solver.Board) (clauses [][]int) {
	height, width, n := puzzle.Shape.BoxRows(), puzzle.Shape.BoxColumns(), puzzle.Shape.Size()
	groups, variables := make([][]int, 4*n*n), 0
	for cell := range puzzle.Cells {
		row, column := cell/n, cell%n
		box := row/height*height + column/width
		for _, digit := range specimen.Choices(puzzle, cell) {
			variables++
			d := int(digit - 1)
			for _, g := range []int{cell, (n+row)*n + d, (2*n+column)*n + d, (3*n+box)*n + d} {
				for _, earlier := range groups[g] {
					clauses = append(clauses, []int{-earlier, -variables})
				}
				groups[g] = append(groups[g], variables)
			}
		}
	}
	return append(clauses, groups...)
}

// satCount returns the number of solutions that a SAT solver finds, up to limit.
func satCount(puzzle solver.Board, limit int64) (count int64) {
	for clauses := boardClauses(puzzle); count < limit; count++ {
		s := sat.New(sat.ParseSlice(clauses))
		if s.Solve() != sat.Sat {
			break
		}
		var another []int
		for i, holds := range s.Model() {
			if holds {
				another = append(another, -(i + 1))
			}
		}
		clauses = append(clauses, another)
	}
	return count
}

func TestBoardSolversAgreeWithSAT(t *testing.T) {
	const limit = 4
	for _, kind := range specimen.Kinds() {
		t.Run(kind.String(), func(t *testing.T) {
			maker := specimen.NewMaker(7)
			puzzles := make([]solver.Board, max(300/kind.Shape.Size()/2, 10))
			counts, seen := make([]int64, len(puzzles)), map[int64]bool{}
			for i := range puzzles {
				puzzles[i] = maker.AnyBoard(kind, conformance.HardPercent(kind)+maker.IntN(16))
				counts[i] = satCount(puzzles[i], limit)
				seen[counts[i]] = true
			}
			if !seen[0] || len(seen) < 2 {
				t.Errorf("the counts are only %v", seen)
			}
			for _, v := range registry.All() {
				if !v.AnySize {
					continue
				}
				s := v.New(solver.Options{Limit: limit})
				for i, got := range conformance.SolveBoards(t, s, puzzles...) {
					conformance.WantBoardCount(t, got, counts[i], limit)
				}
			}
		})
	}
}

func TestTheDefaultsDecideTheHardestBoards(t *testing.T) {
	testkit.Long(t)
	for _, name := range []string{"minimal-16x16.csv", "pencilmarks-hard.csv", "frisch-25x25.csv"} {
		puzzles, solutions := conformance.ReadBoards(t, name)
		conformance.WantUnique(t, lanes.New(solver.Options{}), puzzles, solutions)
	}
}
