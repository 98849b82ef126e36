package lanes

import (
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// A changed cell breaks three units. Two cells exchanged can leave their rows or
// their columns right, and two rows or columns exchanged break only boxes.
func TestFollowsRulesSeesEveryKindOfClash(t *testing.T) {
	maker := specimen.NewMaker(1)
	check := func(g solver.Grid) {
		if got := boardOf(new(plain), g).followsRules(); got == specimen.Clashes(g.Board()) {
			t.Fatalf("%s: got %v", g, got)
		}
	}
	for range 3 {
		full := maker.Full()
		for a := range solver.NumCells {
			for b := range solver.NumCells {
				changed, exchanged, rows, columns := full, full, full, full
				changed[a] = full[b]
				exchanged[a], exchanged[b] = full[b], full[a]
				for i := range 9 {
					rows[a/9*9+i], rows[b/9*9+i] = full[b/9*9+i], full[a/9*9+i]
					columns[9*i+a%9], columns[9*i+b%9] = full[9*i+b%9], full[9*i+a%9]
				}
				for _, g := range []solver.Grid{changed, exchanged, rows, columns} {
					check(g)
				}
			}
		}
	}
}
