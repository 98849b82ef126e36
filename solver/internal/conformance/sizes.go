package conformance

import (
	"os"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
)

// sizes are the files of boards that are tested and timed.
var sizes = []struct {
	name   string
	sample int // how many to test
}{
	{"d1-4x4.csv", 0}, // many have several solutions
	{"minimal-6x6.csv", 500},
	{"minimal-8x8.csv", 20},
	{"minimal-12x12.csv", 20},
	{"minimal-16x16.csv", 20},
	{"janko-16x16.csv", 55},
	{"quick-25x25.csv", 1},
	{"frisch-25x25.csv", 0},
	{"pencilmarks-86.csv", 50},
	{"pencilmarks-hard.csv", 0},
}

// ReadBoards returns the puzzles and solutions of a public file of boards.
func ReadBoards(t testing.TB, name string) (puzzles, solutions []solver.Board) {
	t.Helper()
	text, err := os.ReadFile(testkit.Shared(t, "sizes/"+name))
	if err != nil {
		t.Fatal(err)
	}
	parse := func(field string) solver.Board {
		b, err := solver.ParseBoard(field)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return b
	}
	for _, row := range strings.Fields(string(text))[1:] {
		puzzle, solution, _ := strings.Cut(row, ",")
		puzzles = append(puzzles, parse(puzzle))
		solutions = append(solutions, parse(solution))
	}
	return puzzles, solutions
}

// WantUnique fails unless s proves each solution to be its puzzle's only one.
func WantUnique(t *testing.T, s solver.Solver, puzzles, solutions []solver.Board) {
	t.Helper()
	for i, got := range SolveBoards(t, s, puzzles...) {
		if got.Result.Status != solver.Unique || !got.Solution.Equal(solutions[i]) {
			t.Fatalf("got %+v, want only %s", got, solutions[i])
		}
	}
}

func (v Variant) testSizesSample(t *testing.T) {
	s := v.New(solver.Options{})
	for _, file := range sizes {
		puzzles, solutions := ReadBoards(t, file.name)
		WantUnique(t, s, puzzles[:file.sample], solutions)
	}
}

// BenchmarkSizes measures a solver on each whole file of boards.
func BenchmarkSizes(b *testing.B, newSolver func(solver.Options) solver.Solver) {
	b.Helper()
	for _, file := range sizes {
		b.Run(file.name, func(b *testing.B) {
			puzzles, _ := ReadBoards(b, file.name)
			measure(b, newSolver(solver.Options{}), boardBatch(puzzles...))
		})
	}
}
