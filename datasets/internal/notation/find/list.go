package find

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// fewCells is the most that a line has where a list has a cell or a box on each.
const fewCells = 3

// A list is cells on lines that are no rows: one to a line, or wrapped anywhere. Any
// two rows of a large grid would make a small one so, which must therefore be in brackets.
type list struct {
	cells []cell
	group int
	// closed is how many cells it had at the last closing bracket.
	closed int
}

func (s *scanner) isSmall() bool { return s.size < cells.Usual }

// completesList takes the piece if it is the short last line of a wrapped list.
func (s *scanner) completesList(group int) bool {
	before := len(s.list.cells)
	isWrapped := group == s.list.group && len(s.cells) > fewCells && before > fewCells
	if !isWrapped || before+len(s.cells) != s.total {
		return false
	}
	s.addToList(group)
	if !s.isSmall() && (group > fewCells || s.isPlausible(s.list.cells)) {
		s.endList()
	}
	return true
}

func (s *scanner) addToList(group int) {
	if len(s.cells) == 0 {
		return
	}
	startsAnew := len(s.cells) > fewCells && len(s.list.cells) <= fewCells
	if group != s.list.group || group > s.total/3 || startsAnew {
		s.endList()
	}
	if group == 0 {
		return
	}
	all := append(s.list.cells, s.cells...) //nolint:gocritic // it is put back below
	if len(all) >= 2*s.total {
		isFirstTime := len(s.list.cells) < 2*s.total
		if isFirstTime && !s.isSmall() && len(s.cells) <= fewCells && s.isPlausible(all[:s.total]) {
			s.takeList(all[:s.total]) // and the next follows with nothing between
			all = slices.Delete(all, 0, s.total)
		} else {
			all = all[:2*s.total]
		}
	}
	s.list.cells, s.list.group = all, group
}

// closeList deals with a closing bracket, which may only follow a whole row.
func (s *scanner) closeList() {
	n := len(s.list.cells)
	enclosed := n - s.list.closed
	switch {
	case s.isSmall() && enclosed != s.size && enclosed != s.total && enclosed != 0:
		s.endList()
	case n == s.total:
		s.takeList(s.list.cells)
		s.list.cells, s.list.closed = s.list.cells[:0], 0
	case n%s.size != 0:
		s.endList()
	default:
		s.list.closed = n
	}
}

// endList takes cells that no bracket closes only if they look like a Sudoku.
func (s *scanner) endList() {
	all := s.list.cells
	s.list.cells, s.list.closed = all[:0], 0
	switch n := len(all); {
	case s.isSmall() || n < s.total/2:
	case n >= 2*s.total:
		s.noteCrowd(all)
	case n == s.total && (s.list.group > fewCells || s.isPlausible(all)):
		s.takeList(all)
	case n != s.total && s.mayBeGrid(s.text[all[0].start:all[n-1].end]):
		s.endRun()
		s.add(all[0].start, all[n-1].end, cells.Miscount(n, s.size))
	}
}

// mayBeGrid reports whether a list of the wrong length has the digits of a grid.
func (s *scanner) mayBeGrid(list []byte) bool {
	isNumbers := s.size == cells.Usual && s.list.group <= fewCells && cells.AreOtherNumbers(list)
	return cells.Filled(list, s.size) >= s.size && !isNumbers
}

func (s *scanner) takeList(all []cell) {
	s.endRun()
	var fault error
	if _, alike := blanksOf(all); !alike {
		fault = errMixedBlanks
	}
	g := s.add(all[0].start, all[len(all)-1].end, fault)
	g.put(all)
	g.finish(s.text)
}

func (s *scanner) isPlausible(all []cell) bool {
	return s.finishTrial(all) && cells.IsPlausible(s.trial.Board())
}

// finishTrial makes s.trial of the cells of a grid, and reports whether they are one's.
func (s *scanner) finishTrial(all []cell) bool {
	s.trial.Reset()
	for _, c := range all {
		s.trial.Add(c.char)
	}
	blanks, _ := s.trial.Finish()
	return blanks != cells.Bad
}
