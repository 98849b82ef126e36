package solver_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
)

func TestBoardsAreSpelledCountedAndStoredCellByCell(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom(solver.Shapes()).Draw(t, "shape")
		n, size := shape.NumCells(), uint8(shape.Size())
		b := solver.Board{Shape: shape, Cells: rapid.SliceOfN(rapid.Uint8Max(size), n, n).Draw(t, "cells")}
		want, clues := []byte("x"), 0
		for _, digit := range b.Cells {
			want, clues = append(want, ("_" + solver.Symbols)[digit]), clues+int(min(digit, 1))
		}
		if got := b.Append([]byte("x"), solver.Symbols, '_'); string(got) != string(want) || b.Clues() != clues {
			t.Fatalf("got %s with %d clues, want %s with %d", got, b.Clues(), want, clues)
		}

		var back solver.Board
		text, _ := b.MarshalText()
		if err := back.UnmarshalText(text); err != nil || !back.Equal(b) || b.Validate() != nil {
			t.Fatalf("%s is read as the %s %s, %v", text, back.Shape, back, err)
		}

		bad := rapid.IntRange(0, n-1).Draw(t, "bad")
		b.Cells[bad] = rapid.Uint8Min(size+1).Draw(t, "value")
		if b.Validate() == nil || b.String()[bad] != '?' {
			t.Fatalf("%v passes as %s", b.Cells, b)
		}
	})
}
