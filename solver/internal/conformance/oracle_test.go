package conformance_test

import (
	"slices"
	"testing"

	sat "github.com/crillab/gophersat/solver"
	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
	"github.com/gridmill/gridmill/solver/registry"
)

// variable is true if the cell holds the digit.
func variable(cell, digit int) int { return cell*9 + digit }

// rules says in clauses that each cell has exactly one digit, and each row,
// column and box each digit exactly once.
var rules = func() (clauses [][]int) {
	exactlyOne := func(member func(k int) int) {
		var some []int
		for k := range 9 {
			for _, earlier := range some {
				clauses = append(clauses, []int{-earlier, -member(k)})
			}
			some = append(some, member(k))
		}
		clauses = append(clauses, some)
	}
	for i := range 9 {
		for j := range 9 {
			exactlyOne(func(k int) int { return variable(i*9+j, k+1) })
			exactlyOne(func(k int) int { return variable(i*9+k, j+1) })
			exactlyOne(func(k int) int { return variable(k*9+i, j+1) })
			exactlyOne(func(k int) int { return variable(i/3*27+i%3*3+k/3*9+k%3, j+1) })
		}
	}
	return clauses
}()

// satSolutions returns the puzzle's solutions, up to limit, as a SAT solver finds them.
func satSolutions(puzzle solver.Grid, limit int) (found []solver.Grid) {
	clauses := slices.Clone(rules)
	for cell, given := range puzzle {
		if given != 0 {
			clauses = append(clauses, []int{variable(cell, int(given))})
		}
	}
	for len(found) < limit {
		s := sat.New(sat.ParseSlice(clauses))
		if s.Solve() != sat.Sat {
			break
		}
		var solution solver.Grid
		var another []int
		for i, holds := range s.Model() {
			if holds {
				solution[i/9] = uint8(i%9 + 1)
				another = append(another, -(i + 1))
			}
		}
		found, clauses = append(found, solution), append(clauses, another)
	}
	return found
}

func TestEverySolverAgreesWithSAT(t *testing.T) {
	const limit = 3
	variants := registry.All()
	solvers := make([]solver.Solver, len(variants))
	for i, v := range variants {
		solvers[i] = v.New(solver.Options{Limit: limit, MaxGuesses: 200_000})
	}

	agreed := map[string]map[solver.Status]bool{}
	for _, v := range variants {
		agreed[v.Name] = map[solver.Status]bool{}
	}
	testkit.Check(t, func(t *rapid.T) {
		puzzle := position(specimen.NewMaker(rapid.Uint64().Draw(t, "seed")))
		want := satSolutions(puzzle, limit)
		for i, v := range variants {
			got, err := solver.Solve(t.Context(), solvers[i], puzzle)
			if err != nil {
				t.Fatal(err)
			}
			if v.Name == "backtrack" && got.Status == solver.Undecided {
				continue
			}
			if !agrees(puzzle, got, want, limit) {
				t.Fatalf("%s: %s gives %+v, but SAT gives %v", puzzle, v.Name, got, want)
			}
			agreed[v.Name][got.Status] = true
		}
	})
	for name, statuses := range agreed {
		if len(statuses) < 4 {
			t.Errorf("%s was compared only on %v", name, statuses)
		}
	}
}

// position draws a grid with few clues, with many, or with just enough.
func position(maker specimen.Maker) solver.Grid {
	switch maker.IntN(6) {
	case 0:
		return maker.Scatter(solver.Grid{}, 12+maker.IntN(15))
	case 1:
		return maker.Minimal()
	default:
		return maker.Any()
	}
}

func agrees(puzzle solver.Grid, got solver.Result, want []solver.Grid, limit int) bool {
	switch {
	case got.Solutions != int64(len(want)):
		return false
	case specimen.Clashes(puzzle.Board()):
		return got.Status == solver.Invalid
	case len(want) == 0:
		return got.Status == solver.Unsolvable
	case len(want) == 1:
		return got.Status == solver.Unique && got.Solution == want[0]
	case len(want) < limit:
		return got.Status == solver.Multiple && slices.Contains(want, got.Solution)
	default:
		return got.Status == solver.Multiple && specimen.Solves(got.Solution.Board(), puzzle.Board())
	}
}
