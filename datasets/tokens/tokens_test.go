package tokens

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

func TestReadUndoesWrite(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		want := solver.Grid(rapid.SliceOfN(rapid.Uint8Range(0, 9), 81, 81).Draw(t, "grid"))
		offset := rapid.IntRange(-maxOffset, maxOffset).Draw(t, "offset")
		stored := make([]byte, solver.NumCells)
		var got solver.Grid
		Write(stored, want[:], offset)
		if Read(got[:], stored, 9, offset) != -1 || got != want {
			t.Fatalf("%v reads as %v", stored, got)
		}
		cell, n := rapid.IntRange(0, 80).Draw(t, "cell"), rapid.IntRange(-300, 300).Draw(t, "number")
		stored[cell] = tabular.IntCell(int64(n))
		if offset <= n && n <= offset+9 || n == -1 && offset == 0 {
			cell = -1
		}
		if bad := Read(got[:], stored, 9, offset); bad != cell {
			t.Fatalf("the bad cell of %v is %d, want %d", stored, bad, cell)
		}
	})
}

func TestOffset(t *testing.T) {
	puzzle := gridtest.Grid(t, "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	solution := gridtest.Grid(t, "812753649943682175675491283154237896369845721287169534521974368438526917796318452")
	detect := func(g solver.Grid, offset int, edit func([]byte)) int {
		stored := make([]byte, solver.NumCells)
		var tally Tally
		Write(stored, g[:], offset)
		edit(stored)
		tally.Add(stored)
		return tally.Offset(nil)
	}
	for _, offset := range []int{-1, 0, 1} {
		for _, g := range []solver.Grid{puzzle, solution} {
			if got := detect(g, offset, func([]byte) {}); got != offset {
				t.Errorf("%v with offset %d is taken to have %d", g, offset, got)
			}
		}
	}
	for _, slip := range []byte{0, 1, 10, minusOne} {
		for _, g := range []solver.Grid{puzzle, solution} {
			if got := detect(g, 0, func(t []byte) { t[0] = slip }); got != 0 {
				t.Errorf("one %d in %v is taken for offset %d", slip, g, got)
			}
		}
	}
	if given := 0; (&Tally{grids: 1, plusOne: 1}).Offset(&given) != 0 {
		t.Error("the given offset does not settle it")
	}
}
