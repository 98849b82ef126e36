package ladder

import (
	"context"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// fataler is what [testing.T] and rapid.T have in common.
type fataler interface {
	Fatalf(format string, args ...any)
	Context() context.Context
}

// A solved puzzle is what [Rater.Rate] takes.
type solved struct{ puzzle, solution solver.Grid }

func search(t fataler, puzzle solver.Grid) solver.Result {
	res, err := bands.Solve(t.Context(), puzzle, solver.Options{})
	if err != nil {
		t.Fatalf("%s: %v", puzzle, err)
	}
	return res
}

func solve(t fataler, puzzle solver.Grid) solved {
	res := search(t, puzzle)
	if res.Status != solver.Unique {
		t.Fatalf("%s is %s", puzzle, res.Status)
	}
	return solved{puzzle, res.Solution}
}

func solveAll(t fataler, puzzles ...solver.Grid) (all []solved) {
	for _, puzzle := range puzzles {
		all = append(all, solve(t, puzzle))
	}
	return all
}

func (s *solved) rate(t fataler, r *Rater, opts Options) Result {
	res, err := r.Rate(t.Context(), &s.puzzle, &s.solution, opts)
	if err != nil {
		t.Fatalf("%s: %v", s.puzzle, err)
	}
	return res
}

func (s *solved) trace(t fataler, r *Rater, limit Value) (res Result, steps []Step) {
	res = s.rate(t, r, Options{Max: limit, Trace: func(s Step) { steps = append(steps, s) }})
	return res, steps
}

func shuffled(draw *random.Stream, n int) []uint8 {
	items := make([]uint8, n)
	for i := range items {
		items[i] = uint8(i)
	}
	draw.Shuffle(items)
	return items
}

// randomPuzzle returns a minimal puzzle.
func randomPuzzle(t fataler, seed uint64) solved {
	draw := random.New(seed, 0)
	var start solver.Grid
	for box := 18; box < solver.NumUnits; box += 4 { // these three constrain each other in no way
		for i, d := range shuffled(&draw, 9) {
			start[unitCells[box][i]] = d + 1
		}
	}
	solution := search(t, start).Solution
	puzzle := solution
	for _, cell := range shuffled(&draw, solver.NumCells) {
		if puzzle[cell] = 0; search(t, puzzle).Status != solver.Unique {
			puzzle[cell] = solution[cell]
		}
	}
	return solved{puzzle, solution}
}

// relative returns an equivalent puzzle, on which ties between steps fall otherwise.
func (s *solved) relative(seed uint64) (other solved) {
	draw := random.New(seed, 1)
	var lines [2][]uint8
	for i := range lines {
		for _, chute := range shuffled(&draw, 3) {
			for _, line := range shuffled(&draw, 3) {
				lines[i] = append(lines[i], 3*chute+line)
			}
		}
	}
	digits, transposed := shuffled(&draw, 9), draw.Below(2) == 1
	for cell := range solver.NumCells {
		row, column := lines[0][cell/9], lines[1][cell%9]
		if transposed {
			row, column = column, row
		}
		from := 9*row + column
		if other.solution[cell] = digits[s.solution[from]-1] + 1; s.puzzle[from] != 0 {
			other.puzzle[cell] = other.solution[cell]
		}
	}
	return other
}

// A specimen is a puzzle of testdata/specimens.txt.
type specimen struct {
	solved
	want Result
}

func specimens(t testing.TB) (all []specimen) {
	t.Helper()
	text, err := os.ReadFile("testdata/specimens.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		f := strings.Fields(line)
		s := specimen{solve(t, gridtest.Grid(t, f[0])), Result{Rating: parseValue(t, f[1]), Pearl: parseValue(t, f[2]), Diamond: parseValue(t, f[3])}}
		for s.want.Technique.String() != f[4] && s.want.Technique < NumTechniques {
			s.want.Technique++
		}
		all = append(all, s)
	}
	return all
}

func parseValue(t testing.TB, text string) Value {
	t.Helper()
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return Value(math.Round(f * 10))
}

// Two well-known puzzles that need nested chains.
const (
	inkala2012    = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.." // by Arto Inkala
	easterMonster = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1" // by JPF
)
