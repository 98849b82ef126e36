package findings

import (
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// Flaw says why g, which does not solve puzzle, does not, and where. The words
// follow a subject such as "the solution".
func Flaw(g, puzzle *solver.Grid) (string, Cells) {
	var blanks, changed Cells
	for c := range solver.Cell(solver.NumCells) {
		if g[c] == 0 || g[c] > 9 {
			blanks = append(blanks, c)
		} else if puzzle[c] != 0 && puzzle[c] != g[c] {
			changed = append(changed, c)
		}
	}
	if blanks != nil {
		return fmt.Sprintf("leaves %s blank, starting at %s", human.Plural(len(blanks), "cell"), blanks[0]), blanks
	}
	if changed != nil {
		c := changed[0]
		return fmt.Sprintf("contradicts %s: it has %d at %s, where the puzzle has %d", human.Plural(len(changed), "given"), g[c], c, puzzle[c]), changed
	}
	clash, _ := g.Clash()
	return "breaks a rule: " + clash.String(), clash.Cells[:]
}
