package cdcl

import (
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/internal/search"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// hurry makes a search restart and forget as often as a far longer one does.
func hurry(t *testing.T) {
	restarts, room := restartConflicts, firstRoom
	t.Cleanup(func() { restartConflicts, firstRoom = restarts, room })
	restartConflicts, firstRoom = 1, 2
}

func TestCountsSurviveRestartsAndForgetting(t *testing.T) {
	hurry(t)
	const limit = 500
	shape, _ := solver.ShapeOfSize(12)
	maker, searcher, forgot := specimen.NewMaker(1), new(Searcher), 0
	s := search.NewAnySize(searcher, solver.Options{Limit: limit})
	for range 25 {
		puzzle := maker.SolvableBoard(specimen.Kind{Shape: shape}, 44)
		got := conformance.SolveBoards(t, s, puzzle)[0]
		conformance.WantBoardCount(t, got, specimen.CountSolutions(puzzle, limit), limit)
		if searcher.store.room > firstRoom {
			forgot++
		}
	}
	if forgot < 5 {
		t.Errorf("only %d searches forgot a clause", forgot)
	}
}

// pigeonholes returns a 25×25 board whose first row has 13 digits for 12 cells.
// Clause learning takes exponential time to prove such a thing.
func pigeonholes() solver.Board {
	shape, _ := solver.ShapeOfSize(25)
	b := specimen.Kind{Shape: shape}.Empty()
	// Box 1 has the digits 1 to 13 below the first row, and so has box 2.
	for digit := range 13 {
		b.Cells[(1+digit/5)*25+digit%5] = uint8(digit + 1)
		b.Cells[(2+digit/5)*25+5+digit%5] = uint8(digit + 1)
	}
	b.Cells[22], b.Cells[23], b.Cells[24] = 23, 24, 25
	return b
}

func TestMemoryIsBounded(t *testing.T) {
	searcher := new(Searcher)
	empty := specimen.Kind{Marks: true}.Empty()
	conformance.SolveBoards(t, search.NewAnySize(searcher, solver.Options{Limit: 50_000}), empty)
	if st := &searcher.store; len(st.words)-st.fixed > 50_000 {
		t.Errorf("counting left %d words of clauses", len(st.words)-st.fixed)
	}

	hurry(t)
	s := search.NewAnySize(searcher, solver.Options{MaxGuesses: 2000})
	got := conformance.SolveBoards(t, s, pigeonholes())[0].Result
	if st := &searcher.store; got.Status != solver.Undecided || st.learned > st.room || st.room == firstRoom {
		t.Errorf("%s, with %d clauses in room for %d", got.Status, st.learned, st.room)
	}
}
