// Package roles says which of a file's columns is the puzzle and which the stored
// solution: by what they hold first, and by their names second. Where a file has no
// columns, it pairs grids with their neighbours.
package roles

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/solver"
)

// A Column counts what a column holds in the head of a file.
type Column struct {
	Name string
	// Plain says not to look for grids within text.
	Plain bool
	// Late says that the user has named it, and that the head lacks it.
	Late bool

	puzzles        int // grids with blanks
	full           int // grids without
	fullFromZero   int // of the puzzles, those that are full if 0 is a symbol
	damaged        int // other fields that were meant for grids
	damagedPuzzles int // of those, the ones with blanks
	// Grids that a spreadsheet took for numbers are also counted above.
	scientific, rounded int
	numbers             int // short ones, such as counts and ratings
	other               int // any other text
	// stumps counts the numbers that are over half as long as the least grid, and
	// highest is the greatest digit in those.
	stumps, highest int
	// tokens counts the texts that are kept as a model's tokens.
	tokens int
	// sound says that some grid is no chance, and that its digits do not clash.
	sound bool
	// size is the largest, and plausible counts the small grids that are no chance.
	size, plausible int

	grids series
	texts texts
	// inText says that most of the grids are within text, and have been added
	// to those above; plainFull counts the full ones that are not.
	inText    bool
	plainFull int
	// values has the fields of numbers, and joined says that those are strings of digits.
	values [][]byte
	joined bool
}

// AddGrid counts a well-formed grid.
func (c *Column) AddGrid(g solver.Board) {
	c.grids.add(g)
	if cells.IsFull(g) {
		c.full++
	} else {
		c.puzzles++
		c.fullFromZero += oneIf(cells.IsNearlyFull(g) && int(slices.Max(g.Cells)) < g.Shape.Size())
	}
	c.size = max(c.size, g.Shape.Size())
	c.plausible += oneIf(g.Shape.Size() < cells.Usual && cells.IsPlausible(g))
	c.sound = c.sound || !cells.Clashes(g) && !cells.MayBeChance(g)
}

// mayBeChance reports whether the column's small grids may as well be ids.
func (c *Column) mayBeChance() bool {
	return 0 < c.size && c.size < cells.Usual && 2*c.plausible <= c.Grids()+c.damaged+c.numbers
}

// AddDamaged counts something that was meant for a grid.
func (c *Column) AddDamaged(text []byte) {
	size := cells.LikelySize(text)
	c.damaged, c.size = c.damaged+1, max(c.size, size)
	if bytes.ContainsAny(text, ".0_-*") || !cells.WasSolution(text, size) {
		c.damagedPuzzles++
	}
}

// AddTokens counts a text that is kept as a model's tokens.
func (c *Column) AddTokens() { c.other, c.tokens = c.other+1, c.tokens+1 }

// Add counts a field.
func (c *Column) Add(field []byte) {
	var g cells.Grid
	form, _ := cells.Detect(&g, field)
	if form == cells.Trailed && !c.Plain {
		if rest := cells.Trailer(field); !lines.IsComment(rest) && find.Holds(rest) {
			form = cells.None // a text that happens to start with one of its grids
		}
	}
	if form == cells.None {
		c.AddText(field)
	} else {
		c.AddNumbers(field)
	}
	switch {
	case form != cells.None:
		c.AddGrid(g.Board())
	case cells.Scientific(field):
		c.damaged++
		c.damagedPuzzles++
		c.scientific++
		c.size = max(c.size, cells.Usual)
	case cells.Resembles(field):
		c.AddDamaged(field)
	case cells.Stump(field):
		c.addNumber(field)
	case !cells.Absent(field):
		c.other++
	}
	if len(field) >= cells.Half && cells.Rounded(field) {
		c.rounded++
	}
}

func (c *Column) addNumber(field []byte) {

	c.numbers++
	if run := cells.LongestRun(field); len(run) > cells.Fewest/2 {
		c.stumps++
		for _, char := range run {
			c.highest = max(c.highest, int(cells.Value(char)))
		}
	}
}

// isWhatIsLeftOf reports whether the column's numbers are the puzzles of some small
// solutions, short of cells. A spreadsheet drops their leading zeros. An id has other digits.
func (c *Column) isWhatIsLeftOf(solutions *Column) bool {
	areSmall := solutions.full > solutions.puzzles && solutions.size < cells.Usual
	return areSmall && 2*c.stumps > c.numbers+c.other+c.full && c.highest <= solutions.size
}

// Grids returns how many well-formed grids the column holds.
func (c *Column) Grids() int { return c.puzzles + c.full }

// HoldsGrids reports whether anything in the column was meant for a grid.
func (c *Column) HoldsGrids() bool { return c.Grids()+c.damaged > 0 }

// HoldsPuzzles reports whether the column holds well-formed grids with blanks.
func (c *Column) HoldsPuzzles() bool { return c.puzzles > 0 }

// Names returns the names of the columns.
func Names(columns []Column) []string {
	names := make([]string, len(columns))
	for i := range columns {
		names[i] = columns[i].Name
	}
	return names
}
