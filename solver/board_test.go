package solver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

func parseBoard(t *testing.T, text string) solver.Board {
	t.Helper()
	b, err := solver.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestShapes(t *testing.T) {
	var names []string
	for _, s := range solver.Shapes() {
		names = append(names, s.String())
		if byBox, err := solver.ParseBox(s.Box()); err != nil || byBox != s {
			t.Errorf("the box of %s gives %s", s, byBox)
		}
		wide, ok := solver.ShapeOfSize(s.Size())
		if !ok || wide.BoxRows() > wide.BoxColumns() || s != wide && s != wide.Transposed() {
			t.Errorf("the size of %s gives %s", s, wide)
		}
	}
	want := "4×4, 6×6, 6×6 with 3×2 boxes, 8×8, 8×8 with 4×2 boxes, 9×9, " +
		"12×12, 12×12 with 4×3 boxes, 16×16, 25×25"
	if got := strings.Join(names, ", "); got != want {
		t.Errorf("got %s", got)
	}
	if nine, _ := solver.ShapeOfCells(81); nine != (solver.Shape{}) {
		t.Errorf("81 cells are %#v, want the zero value", nine)
	}
	if s, ok := solver.ShapeOfSize(10); ok {
		t.Errorf("size 10 is %s", s)
	}
}

func TestUnitsHoldPeers(t *testing.T) {
	for _, s := range solver.Shapes() {
		for unit := range s.NumUnits() {
			for i := range s.Size() {
				cell := s.UnitCell(unit, i)
				if s.Units(cell)[unit/s.Size()] != unit {
					t.Fatalf("%s: %s is not in %s", s, s.CellName(cell), s.UnitName(unit))
				}
				for j := range i {
					if other := s.UnitCell(unit, j); other >= cell || !specimen.ArePeers(s, other, cell) {
						t.Fatalf("%s: %s has cell %d before %d", s, s.UnitName(unit), other, cell)
					}
				}
			}
		}
	}
}

func TestBoardRulesAgreeWithThePlainOnes(t *testing.T) {
	maker := specimen.NewMaker(1)
	for _, kind := range specimen.Kinds() {
		full, size := maker.FullBoard(kind.Shape), kind.Shape.Size()
		if !full.Solves(kind.Empty()) || full.Clues() != size*size {
			t.Fatalf("%s does not solve the empty board", full)
		}
		for range 200 {
			sparse := kind.Empty()
			for range size {
				sparse.Cells[maker.IntN(size*size)] = uint8(1 + maker.IntN(size))
			}
			if _, got := sparse.Clash(); got != specimen.Clashes(sparse) {
				t.Fatalf("%s: Clash says %v", sparse, got)
			}

			puzzle, answer := kind.Empty(), full.Clone()
			cell, value := maker.IntN(size*size), uint8(maker.IntN(size+2))
			switch {
			case maker.IntN(2) == 0:
				answer.Cells[cell] = value
			case kind.Marks:
				puzzle.Marks[cell] = uint16(maker.IntN(512))
			default:
				puzzle.Cells[cell] = value
			}
			if got := answer.Solves(puzzle); got != specimen.Solves(answer, puzzle) {
				t.Fatalf("%s solves %s: %v", answer, puzzle, got)
			}
		}
	}
}

func TestBoardClashNamesItsCells(t *testing.T) {
	b := parseBoard(t, strings.Repeat(".", 238)+"C"+strings.Repeat(".", 16)+"C")
	clash, _ := b.Clash()
	if want := "12 stands twice in box 16, at r15c15 and r16c16"; clash.String() != want {
		t.Errorf("got %s, want %s", clash, want)
	}
	b.Cells[238], b.Cells[255] = 17, 17
	if clash, ok := b.Clash(); ok {
		t.Errorf("values that are no digits gave %s", clash)
	}
}

func TestBoardText(t *testing.T) {
	maker := specimen.NewMaker(2)
	for _, kind := range specimen.Kinds() {
		text := maker.SolvableBoard(kind, 70).String()
		if got := parseBoard(t, text).String(); got != text {
			t.Errorf("%s came back as %s", text, got)
		}
	}
	four := parseBoard(t, "0_-2*4x.1.....3.")
	four.Cells[15] = 5
	if got := string(four.Append(nil, "abcdefgh", '_')); got != "___b_d__a_____c?" {
		t.Errorf("got %s", got)
	}
	marked := parseBoard(t, "........9"+"1.3......"+strings.Repeat("123456789", 79))
	if !slices.Equal(marked.Marks[:3], []uint16{256, 5, 511}) || marked.Cells[0] != 9 || marked.Clues() != 1 {
		t.Errorf("got %#v", marked)
	}
	for text, want := range map[string]string{
		"1234":                          "4 cells, want 16, 36",
		"...5............":              "'5' at position 4",
		strings.Repeat("213456789", 81): "'2' at position 1",
	} {
		if _, err := solver.ParseBoard(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}

func TestBoardAndGridShareTheirCells(t *testing.T) {
	var g solver.Grid
	b := g.Board()
	if b.Grid() != &g {
		t.Error("the grid was copied")
	}
	b.Marks = make([]uint16, 81)
	if b.Grid() != nil || parseBoard(t, "................").Grid() != nil {
		t.Error("a board that is more than a grid gave one")
	}
}

func TestAddBoardCopiesAndReuses(t *testing.T) {
	marked, four := specimen.Kind{Marks: true}.Empty(), parseBoard(t, "...2.4..1.....1.")
	var batch solver.Batch
	batch.AddBoard(marked)
	batch.Boards[0].Result.Status = solver.Unique
	allocations := testing.AllocsPerRun(1, func() {
		batch.Boards = batch.Boards[:0]
		batch.AddBoard(four)
	})
	want := four.Clone()
	clear(four.Cells)
	if e := batch.Boards[0]; allocations > 0 || !e.Puzzle.Equal(want) || e.Result.Status != solver.Pending {
		t.Errorf("got %+v, after %v allocations", e, allocations)
	}
}
