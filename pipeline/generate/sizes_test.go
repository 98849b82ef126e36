package generate

import (
	"slices"
	"testing"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
	"github.com/gridmill/gridmill/solver/learning"
)

func boxed(t *testing.T, box string) solver.Shape {
	t.Helper()
	shape, err := ParseShape(0, box)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

func solveBoard(t *testing.T, s solver.Solver, puzzle solver.Board) solver.Entry {
	t.Helper()
	var batch solver.Batch
	batch.AddBoard(puzzle)
	if err := solver.SolveBatch(t.Context(), s, &batch); err != nil {
		t.Fatal(err)
	}
	return batch.Boards[0]
}

func TestEverySizeMeetsTheRequest(t *testing.T) {
	judge := learning.New(solver.Options{})
	for _, shape := range solver.Shapes() {
		size := shape.Size()
		for symmetry := range Diagonal + 1 {
			request := Request{Seed: 3, Shape: shape, Symmetry: symmetry}
			if most := int64(size * size * 5 / 8); size > 12 || symmetry == Mirror {
				request.Clues = &Range{most - 1, most}
			}
			puzzles, err := Slice(t.Context(), request, 0, 2, 1)
			if err != nil {
				t.Fatalf("%+v: %v", request, err)
			}
			for _, p := range puzzles {
				e := solveBoard(t, judge, p.Givens)
				isSound := e.Result.Status == solver.Unique && e.Solution.Equal(p.Solution)
				if !isSound || p.Givens.Shape != shape || !holds(request.Clues, int64(p.Givens.Clues())) {
					t.Errorf("%+v: %s is %s, with %d clues", request, p.Givens, e.Result.Status, p.Givens.Clues())
				}
				checkPairs(t, p.Givens, &request)
			}
		}
	}
}

// checkPairs wants each clue to have its partner, and in a minimal puzzle to be needed.
func checkPairs(t *testing.T, puzzle solver.Board, request *Request) {
	t.Helper()
	s, size := anysize.New(solver.Options{}), puzzle.Shape.Size()
	for i, digit := range puzzle.Cells {
		if digit == 0 {
			continue
		}
		r, c, last := i/size, i%size, size-1
		image := [][2]int{{r, c}, {last - r, last - c}, {r, last - c}, {c, r}}[request.Symmetry]
		less, partner := puzzle.Clone(), image[0]*size+image[1]
		less.Cells[i], less.Cells[partner] = 0, 0
		isSpare := request.Clues == nil && solveBoard(t, s, less).Result.Status != solver.Multiple
		if isSpare || puzzle.Cells[partner] == 0 {
			t.Errorf("%+v: %s in %s is spare, or has no partner", request, puzzle.Shape.CellName(i), puzzle)
		}
	}
}

func TestRandomBoardsCoverAll4x4(t *testing.T) {
	const each = 100
	counts, stream := map[string]int{}, random.New(1, 0)
	var b solver.Board
	for range 288 * each {
		randomBoard(&b, boxed(t, "2x2"), &stream)
		counts[b.String()]++
	}
	for grid, n := range counts {
		if len(counts) != 288 || n < each/3 || n > each*3 {
			t.Fatalf("%s is one of %d grids, and came %d times", grid, len(counts), n)
		}
	}
}

// Users record seeds.
func TestSeedsKeepTheirBoards(t *testing.T) {
	for box, want := range map[string]string{
		"2x2": "3..1..3..2..4...",
		"2x3": "..56...6..2.4...5.2.1......2......61",
		"3x2": "4..........21...46.5.2..6.......31..",
	} {
		request := Request{Seed: 1, Shape: boxed(t, box)}
		var first []BoardPuzzle
		for p, err := range Boards(t.Context(), request) {
			if err != nil {
				t.Fatal(err)
			}
			if first = append(first, p); len(first) == 5 {
				break
			}
		}
		rest, err := Slice(t.Context(), request, 1, 4, 2)
		same := func(a, b BoardPuzzle) bool { return a.Givens.Equal(b.Givens) }
		if err != nil || first[0].Givens.String() != want || !slices.EqualFunc(first[1:], rest, same) {
			t.Errorf("%s: got %v and then %v, %v", box, first, rest, err)
		}
	}
}
