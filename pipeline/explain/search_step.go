package explain

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

const pencilIn = "pencil into each blank cell the digits that its row, column and box are not given"

// A graph is a unit's cells and digits. The arrays go by its cells.
type graph struct {
	Unit    string         `json:"unit"`
	Cells   [9]solver.Cell `json:"cells"`
	Matched [9]digits      `json:"matched"`
}

// componentHues has the reds last, since red marks what is removed.
var componentHues = [9]hue{"c0", "c1", "c2", "c4", "c5", "c6", "c7", "c3", "c8"}

// step words and draws the move.
func (m *move) step(puzzle *solver.Grid) *step {
	s := m.position()
	u, chosen := unitOf(&m.Step), digits(m.Digits)
	switch m.Kind {
	case matching.Start:
		s.Title = "start"
		s.say(pencilIn)
		s.showForced(puzzle)
	case matching.Filter:
		s.Title = m.Unit.String()
		m.showFilter(s, &u)
		if s.Clashing != nil {
			s.Warning = fmt.Sprint(clashesOf(&s.Grid)[0],
				": a dead end that the solver has yet to come to")
		}
	case matching.DeadEnd:
		s.Title, s.Sentences = "dead end in "+m.Unit.String(), u.deadEnd(chosen)
		s.outline(m.Unit)
		s.show(u.cells(u.confinedTo(chosen)), "bad", chosen)
	case matching.Guess:
		s.Title, s.Landmark = "guess", true
		s.say(fmt.Sprintf("no row, column or box shows anything more, and %s is %s, so try %d",
			m.Cell, oneOf(digitList(s.Candidates[m.Cell])), lowest(chosen)))
		s.show([]solver.Cell{m.Cell}, "warn", chosen)
	case matching.Retract:
		taken, rest := m.guesses[m.Depth], oneOf(digitList(s.Candidates[m.Cell]&^chosen))
		s.Title, s.Removed[m.Cell] = fmt.Sprintf("back to step %d", taken.number), chosen
		if m.solutions > taken.solutions {
			s.say(fmt.Sprintf("%d in %s leads to no other solution, so any other has %s there",
				lowest(chosen), m.Cell, rest))
		} else {
			s.say(fmt.Sprintf("%d in %s leads to no solution, so it must be %s",
				lowest(chosen), m.Cell, rest))
		}
		s.show([]solver.Cell{m.Cell}, "warn", ^chosen)
	case matching.Solution:
		s.Title = fmt.Sprintf("solution %d", m.solutions+1)
		s.Landmark = true
		s.solved = true
		s.say("every cell is filled")
	}
	if m.Kind == matching.Filter || m.Kind == matching.DeadEnd {
		s.Graph = &graph{Unit: m.Unit.String(), Cells: m.Unit.Cells()}
		for i, matched := range m.Matched {
			s.Graph.Matched[i] = digits(matched)
		}
	}
	return s
}

// position returns a step that has only the move's grid, and what that rests on.
func (m *move) position() *step {
	s := newStep(m.number, "")
	s.Depth = m.Depth
	for c, set := range m.Candidates {
		s.Candidates[c] = digits(set)
		if size(set) != 1 {
			continue
		}
		s.Grid[c] = lowest(digits(set))
		if slices.ContainsFunc(m.guesses[:m.Depth], func(g guess) bool { return int(g.cell) == c }) {
			s.Guessed = append(s.Guessed, c)
		} else if m.proven[c] != set {
			s.Unproven = append(s.Unproven, c)
		}
	}
	for _, c := range clashesOf(&s.Grid).cells() {
		s.Clashing = append(s.Clashing, int(c))
	}
	var notes []string
	if m.solutions > 0 {
		notes = append(notes, "looking for another solution")
	}
	if m.Depth > 0 {
		notes = append(notes, "resting on "+human.Plural(m.Depth, "guess"))
	}
	s.Note = list(notes, ", ")
	return s
}

// showForced tells of the blank cells that have one candidate from the start.
func (s *step) showForced(puzzle *solver.Grid) {
	var forced []string
	for _, c := range filledSince(&s.Grid, puzzle) {
		s.Tints[solver.Cell(c)] = placedHue
		forced = append(forced, mustBe(solver.Cell(c), s.Grid[c]))
	}
	if forced != nil {
		s.say("a cell with only one is filled: " + allOf(forced))
	}
}

func (m *move) components() *[9]digits {
	var components [9]digits
	for i, set := range m.Components {
		components[i] = digits(set)
	}
	return &components
}

// showFilter gives each component of the unit a colour, unless it is a filled
// cell that removes nothing.
func (m *move) showFilter(s *step, u *unit) {
	components := m.components()
	var coloured []digits
	for i, cell := range m.Unit.Cells() {
		set := components[i]
		if u.settled(i) {
			continue
		}
		if !slices.Contains(coloured, set) {
			coloured = append(coloured, set)
		}
		s.Tints[cell], s.Stressed[cell] = componentHues[slices.Index(coloured, set)], set
		s.Removed[cell] = u.candidates[i] &^ set
	}
	s.outline(m.Unit)
	s.Sentences = u.filter(components)
}
