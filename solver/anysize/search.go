package anysize

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/cdcl"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// patience returns the number of dead ends with no new solution after which the
// search hands over. The larger the board, the sooner learning pays. Tests lower it.
var patience = func(shape solver.Shape) int {
	switch {
	case shape.Size() <= 9:
		return 200
	case shape.Size() == 12:
		return 50
	default:
		return 4
	}
}

// A stack holds the position that is being explored, above those that wait.
type stack interface {
	// start puts the puzzle at depth 0. It returns false if the givens clash.
	start(puzzle solver.Board) bool
	// settle makes deductions until there are none.
	settle(depth int) outcome
	// split chooses a candidate of a stuck position. It rules that out at depth,
	// and places it in a copy at depth+1.
	split(depth int) cdcl.Candidate
	// write stores a solved position.
	write(depth int, cells []uint8)
}

type outcome int

const (
	dead outcome = iota
	stuck
	solved
)

type searcher struct {
	small    smallStack
	large    largeStack
	path     []cdcl.Branch // from the puzzle to the position on top of the stack
	solution [solver.MaxSize * solver.MaxSize]uint8
	learner  *cdcl.Searcher // made on first use
}

// SearchBoard implements [search.BoardSearcher].
func (s *searcher) SearchBoard(puzzle solver.Board, tally *search.Tally) {
	if len(puzzle.Cells) == fourCells {
		if solution := fours().onlySolution((*[fourCells]uint8)(puzzle.Cells)); solution != nil {
			tally.FoundBoard(solution)
			return
		}
	}
	var positions stack = &s.large
	if puzzle.Shape.Size() <= smallSize {
		positions = &s.small
	}
	if !positions.start(puzzle) {
		return
	}
	s.path = s.path[:0]
	solution := s.solution[:len(puzzle.Cells)]

	enough := patience(puzzle.Shape)
	for depth, deadEnds := 0, 0; deadEnds < enough; {
		switch positions.settle(depth) {
		case stuck:
			if !tally.Guess() {
				return
			}
			s.path = append(s.path, cdcl.Branch{Candidate: positions.split(depth)})
			depth++
			continue
		case solved:
			if tally.ReadsNextBoard() {
				positions.write(depth, solution)
			}
			if !tally.FoundBoard(solution) {
				return
			}
			deadEnds = 0
		case dead:
			deadEnds++
		}
		if depth == 0 {
			return
		}
		depth--
		s.finishBranch()
	}

	if s.learner == nil {
		s.learner = new(cdcl.Searcher)
	}
	s.learner.Resume(puzzle, s.path, tally)
}

// finishBranch marks the last open branch as done, and drops those within it.
func (s *searcher) finishBranch() {
	last := len(s.path) - 1
	for s.path[last].Done {
		last--
	}
	s.path = s.path[:last+1]
	s.path[last].Done = true
}
