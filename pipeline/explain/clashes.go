package explain

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// A clash is a digit that stands more than once in a unit.
type clash struct {
	digit uint8
	unit  solver.Unit
	cells []solver.Cell
}

type clashes []clash

// clashesOf returns all of a grid's. Cells that share a box and a line count once.
func clashesOf(g *solver.Grid) (all clashes) {
	if _, found := g.Clash(); !found {
		return nil
	}
	for u := range solver.Unit(solver.NumUnits) {
		for digit := range allDigits.All() {
			inUnit := u.Cells()
			cells := slices.DeleteFunc(inUnit[:], func(c solver.Cell) bool { return g[c] != digit })
			known := slices.ContainsFunc(all, func(c clash) bool { return c.covers(cells) })
			if len(cells) > 1 && !known {
				all = append(all, clash{digit, u, cells})
			}
		}
	}
	return all
}

func (c clash) covers(cells []solver.Cell) bool {
	return !slices.ContainsFunc(cells, func(cell solver.Cell) bool {
		return !slices.Contains(c.cells, cell)
	})
}

// String returns "5 stands twice in row 1, at r1c1 and r1c2".
func (c clash) String() string {
	times := "twice"
	if len(c.cells) > 2 {
		times = human.Plural(len(c.cells), "time")
	}
	return fmt.Sprintf("%d stands %s in %s, at %s", c.digit, times, c.unit, allOf(c.cells))
}

// String names the first few, and counts the rest.
func (all clashes) String() string {
	const named = 5
	if len(all) > named+1 {
		return fmt.Sprintf("%s; and there are %d more clashes", all[:named], len(all)-named)
	}
	text := all[0].String()
	for _, c := range all[1:] {
		text += "; " + c.String()
	}
	return text
}

func (all clashes) cells() (cells []solver.Cell) {
	for _, c := range all {
		cells = append(cells, c.cells...)
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}
