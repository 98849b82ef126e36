package explain

import (
	"slices"
	"strings"
	"sync"

	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// An event is one change to the position, in the form that [EventsType] describes.
// docs/explaining.md says what each kind does.
type event struct{ kind, cell, digit, technique, depth byte }

// The kinds of event.
const (
	place = iota
	remove
	guessed
	deadEnd
	back
	solved
)

// none is the value of a member that does not apply.
const none = output.Absent

// techniqueNames has the rater's at their own numbers, and then the sets that only the
// matching method uses.
var techniqueNames = sync.OnceValue(func() (names []string) {
	for t := range ladder.Technique(ladder.NumTechniques) {
		names = append(names, t.String())
	}
	for _, set := range setNames[4:] {
		names = append(names, "naked-"+set, "hidden-"+set)
	}
	return names
})

// techniqueNumber takes a name such as "naked pair".
func techniqueNumber(name string) byte {
	return byte(slices.Index(techniqueNames(), strings.ReplaceAll(name, " ", "-")))
}

// EventsType returns the type of [Trace.Events].
var EventsType = sync.OnceValue(func() *output.Structs {
	kinds := []string{"place", "remove", "guess", "dead-end", "back", "solved"}
	return output.NewStructs(
		output.Member{Name: "kind", Words: kinds},
		output.Member{Name: "cell"},
		output.Member{Name: "digit"},
		output.Member{Name: "technique", Words: techniqueNames()},
		output.Member{Name: "depth"},
	)
})

func (t *Trace) add(e event) {
	t.Events = append(t.Events, e.kind, e.cell, e.digit, e.technique, e.depth)
}

// A sheet is a position as the events leave it. A filled cell has no candidates.
type sheet struct {
	grid       solver.Grid
	candidates [solver.NumCells]digits
}

// fill also takes the digit from the cells that see this one.
func (s *sheet) fill(cell solver.Cell, digit uint8) {
	s.grid[cell], s.candidates[cell] = digit, 0
	for _, u := range cell.Units() {
		for _, peer := range u.Cells() {
			s.candidates[peer] &^= only(digit)
		}
	}
}

// stuckCell returns an empty cell that has no candidate left.
func (s *sheet) stuckCell() (solver.Cell, bool) {
	for cell := range solver.Cell(solver.NumCells) {
		if s.grid[cell] == 0 && s.candidates[cell] == 0 {
			return cell, true
		}
	}
	return 0, false
}
