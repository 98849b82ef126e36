package symmetry

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
	"github.com/gridmill/gridmill/solver/gridtest"
)

func emptyBoard(shape solver.Shape) solver.Board {
	return solver.Board{Shape: shape, Cells: make([]uint8, shape.NumCells())}
}

func shapeOfSize(size int) solver.Shape {
	shape, _ := solver.ShapeOfSize(size)
	return shape
}

// randomSolution completes a few random givens.
func randomSolution(t *testing.T, shape solver.Shape, r *rand.Rand) solver.Board {
	t.Helper()
	for {
		puzzle := emptyBoard(shape)
		for range 3 * shape.Size() {
			cell := r.IntN(len(puzzle.Cells))
			puzzle.Cells[cell] = uint8(1 + r.IntN(shape.Size()))
			if _, clash := puzzle.Clash(); clash {
				puzzle.Cells[cell] = 0
			}
		}
		entry, err := anysize.Solve(t.Context(), puzzle, solver.Options{Limit: 1})
		if err != nil {
			t.Fatal(err)
		}
		if entry.Result.Status.HasSolution() {
			return entry.Solution
		}
	}
}

func imageOf(b solver.Board, index uint64) (image solver.Board) {
	transform := RandomFor(b.Shape, 1, index)
	transform.Apply(&image, b)
	return image
}

func TestTransformsKeepSolutionsAndClasses(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, shape := range solver.Shapes() {
		solution := randomSolution(t, shape, r)
		want, _ := Fingerprint(solution)
		for index := range uint64(30) {
			puzzle := solution.Clone()
			for _, cell := range r.Perm(len(puzzle.Cells))[:1+r.IntN(len(puzzle.Cells))] {
				puzzle.Cells[cell] = 0
			}
			p, s := imageOf(puzzle, index), imageOf(solution, index)
			if !s.Solves(p) || p.Clues() != puzzle.Clues() {
				t.Fatalf("%s became %s, and its solution %s", puzzle, p, s)
			}
			if got, ok := Fingerprint(s); !ok || got != want {
				t.Fatalf("%s and %s differ in their fingerprints", solution, s)
			}
			if _, ok := Fingerprint(p); ok {
				t.Fatalf("the puzzle %s has a fingerprint", p)
			}
			before, _ := BoardClass(puzzle)
			after, ok := BoardClass(p)
			if before != after || ok != slices.Contains([]int{4, 6, 9}, shape.Size()) {
				t.Fatalf("%s and %s have the classes %v and %v (%v)", puzzle, p, before, after, ok)
			}
		}
	}
}

func TestNineByNineIsAsForGrids(t *testing.T) {
	g, transform := gridtest.Grid(t, plainGrid), Random(1, 2)
	want := transform.Apply(&g)
	marked := solver.Board{Cells: make([]uint8, 81), Marks: make([]uint16, 81)}
	for cell, digit := range g {
		marked.Marks[cell] = 0b1_1111_1111 &^ (1 << (digit - 1))
	}
	for cell, marks := range imageOf(marked, 2).Marks {
		if marks != 0b1_1111_1111&^(1<<(want[cell]-1)) {
			t.Fatalf("cell %d has the marks %09b, want all but %d", cell, marks, want[cell])
		}
	}
	class, _ := BoardClass(g.Board())
	fingerprint, _ := Fingerprint(g.Board())
	if !imageOf(g.Board(), 2).Equal(want.Board()) || class != gridClass(&g) || fingerprint != class.Lo {
		t.Error("a grid and its board are treated differently")
	}
}

func TestRandomForReachesTheWholeGroup(t *testing.T) {
	for size, want := range map[int]int{4: 2 * 8 * 8, 6: 48 * 72} {
		seen := map[BoardTransform]bool{}
		for index := range uint64(15 * want) {
			transform := RandomFor(shapeOfSize(size), 1, index)
			clear(transform.digits[:])
			seen[transform] = true
		}
		if len(seen) != want {
			t.Errorf("size %d: %d ways to move the cells, want %d", size, len(seen), want)
		}
	}
}

// Users record seeds and splits, so these must never change.
func TestBoardsAreStable(t *testing.T) {
	b, err := solver.ParseBoard("8726145345138672125873647364582158316247647231853647251821854736")
	if err != nil {
		t.Fatal(err)
	}
	const want = "2174863538652741561348724287516315463287873214566451732873286514"
	if got := imageOf(b, 2).String(); got != want {
		t.Errorf("the image is %s, want %s", got, want)
	}
	if got, _ := Fingerprint(b); got != 0x73d5c2cc41e2d8bb {
		t.Errorf("the fingerprint is %#x", got)
	}
}

// smallForm returns the least equivalent of a small board, which BoardClass hashes.
func smallForm(b solver.Board) (form solver.Board, ok bool) {
	var search smallSearch
	ok = search.run(b)
	return solver.Board{Shape: b.Shape, Cells: search.best[:len(b.Cells)]}, ok
}

// classesOf returns the solutions of a puzzle, by their canonical form.
func classesOf(t *testing.T, puzzle solver.Board) map[string][]solver.Board {
	t.Helper()
	classes := map[string][]solver.Board{}
	for solution, err := range anysize.Solutions(t.Context(), puzzle, 0) {
		form, ok := smallForm(solution)
		if err != nil || !ok || !form.Solves(form) {
			t.Fatalf("%s has the form %s (%v)", solution, form, err)
		}
		classes[form.String()] = append(classes[form.String()], solution.Clone())
	}
	return classes
}

func TestThe6x6GridsAreIn49Classes(t *testing.T) {
	for _, shape := range []solver.Shape{shapeOfSize(6), shapeOfSize(6).Transposed()} {
		// Every class has a grid with this first row, and this start to its second,
		// or else with such columns.
		start := emptyBoard(shape)
		for i, digit := range []uint8{1, 2, 3, 4, 5, 6, 4} {
			line := i / 6
			if shape.BoxRows() == 3 {
				line += 6
			}
			start.Cells[shape.UnitCell(line, i%6)] = digit
		}
		if got := len(classesOf(t, start)); got != 49 {
			t.Errorf("%s: %d classes", shape, got)
		}
	}
}

func TestThe85632Minimal4x4PuzzlesAreIn36Classes(t *testing.T) {
	gridClasses := classesOf(t, emptyBoard(shapeOfSize(4)))
	var all []solver.Board
	for _, grids := range gridClasses {
		all = append(all, grids...)
	}
	puzzles, classes := 0, map[string]bool{}
	for _, grids := range gridClasses {
		for _, puzzle := range minimalPuzzles(grids[0], all) {
			form, _ := smallForm(puzzle)
			classes[form.String()] = true
			puzzles += len(grids)
		}
	}
	if len(gridClasses) != 2 || puzzles != 85_632 || len(classes) != 36 {
		t.Errorf("%d classes of grid, and %d puzzles in %d classes", len(gridClasses), puzzles, len(classes))
	}
}

// minimalPuzzles returns those of a 4×4 grid, given all the grids.
func minimalPuzzles(grid solver.Board, all []solver.Board) (puzzles []solver.Board) {
	var ambiguous [1 << 16]bool // by the set of cells that are given
	for _, other := range all {
		same := 0
		for cell, digit := range other.Cells {
			if digit == grid.Cells[cell] {
				same |= 1 << cell
			}
		}
		ambiguous[same] = !other.Equal(grid)
	}
	for givens := len(ambiguous) - 1; givens > 0; givens-- {
		for rest := uint(givens); ambiguous[givens] && rest != 0; rest &= rest - 1 {
			ambiguous[givens&^(1<<bits.TrailingZeros(rest))] = true
		}
	}
	for givens := range ambiguous {
		puzzle, minimal := grid.Clone(), !ambiguous[givens]
		for cell := range puzzle.Cells {
			if givens>>cell&1 == 0 {
				puzzle.Cells[cell] = 0
			} else if !ambiguous[givens&^(1<<cell)] {
				minimal = false
			}
		}
		if minimal {
			puzzles = append(puzzles, puzzle)
		}
	}
	return puzzles
}

func TestUnrelatedSolutionsDifferInTheirFingerprints(t *testing.T) {
	for size, count := range map[int]int{8: 1000, 12: 100, 16: 20} {
		r, seen := rand.New(rand.NewPCG(2, 0)), map[uint64]solver.Board{}
		for range count {
			solution := randomSolution(t, shapeOfSize(size), r)
			fingerprint, _ := Fingerprint(solution)
			if other, ok := seen[fingerprint]; ok {
				t.Fatalf("%s and %s have one fingerprint", solution, other)
			}
			seen[fingerprint] = solution
		}
	}
}
