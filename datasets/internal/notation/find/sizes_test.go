package find_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/solver"
)

func TestNoGridIsMadeOfUnrelatedNumbers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		rows, columns, highest := 1+r.IntN(9), 3+r.IntN(7), 4+r.IntN(12)
		text, sep := "The counts are:\n", []string{" ", ", ", " | ", "\t"}[r.IntN(4)]
		for range rows {
			for range columns {
				text += fmt.Sprint(r.IntN(highest+1), sep)
			}
			text += "\n"
		}
		for g := range find.All([]byte(text)) {
			if g.Fault == nil && g.Size() != 9 {
				t.Fatalf("found %v in:\n%s", g, text)
			}
		}
	}
}

// Each large grid has a sound 4×4 in a corner, and few givens elsewhere.
func TestNoSmallGridIsMadeOfTheCornerOfALargeOne(t *testing.T) {
	const corner = "1..4" + ".4.." + "2..3" + "..2."
	r := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		size := []int{6, 8, 9, 12, 16, 25}[r.IntN(6)]
		grid, start := []byte(strings.Repeat(".", size*size)), r.IntN(2)*(size-4)
		for range size * r.IntN(3) {
			grid[r.IntN(len(grid))] = solver.Symbols[4+r.IntN(size-4)]
		}
		for c := range corner {
			grid[(start+c/4)*size+start+c%4] = corner[c]
		}
		text, sep, bar := "", []string{"", " ", ","}[r.IntN(3)], []string{"", "|", " | "}[r.IntN(3)]
		for c, cell := range grid[:len(grid)-r.IntN(2)*size] { // it may have lost a row
			text += string(cell) + sep
			if (c+1)%size == 0 {
				text += "\n"
			} else if (c%size+1)%4 == 0 {
				text += bar
			}
		}
		for g := range find.All([]byte(text)) {
			if g.Fault == nil && g.Size() < size {
				t.Fatalf("found %v in:\n%s", g, text)
			}
		}
	}
}
