package symmetry

import (
	"math"
	"sync"

	"github.com/gridmill/gridmill/solver"
)

// Minlex returns the smallest of the grids equivalent to g, comparing cell by
// cell in reading order with a blank before 1. A grid with a cell above 9 is
// returned as it is.
//
// To test for equivalence alone, [Canonical] is quicker on puzzles.
func Minlex(g *solver.Grid) solver.Grid {
	if g.Validate() != nil {
		return *g
	}
	if g.Solves(g) {
		return solutionMinlex(g)
	}
	return searchMinlex(g)
}

// searchMinlex returns the minlex of any grid.
func searchMinlex(g *solver.Grid) (minlex solver.Grid) {
	s := searches.Get().(*search)
	defer searches.Put(s)
	s.start(g)
	for r := range 9 {
		row := s.nextRow(r%3 == 0)
		for c := range 9 {
			minlex[9*r+c] = uint8(row >> (32 - 4*c) & 15)
		}
	}
	return minlex
}

// splitLines stores the rows of g, and then those of its transpose.
func splitLines(lines *[2][9][9]uint8, g *solver.Grid) {
	for r := range 9 {
		lines[0][r] = [9]uint8(g[9*r:])
		for c, digit := range &lines[0][r] {
			lines[1][c][r] = digit
		}
	}
}

var searches = sync.Pool{New: func() any { return new(search) }}

// A search builds the minlex row by row, keeping every way to reach the
// smallest rows so far.
type search struct {
	// lines holds the rows of the grid, then those of its transpose.
	lines [2][9][9]uint8
	// twins has, for each line, a bit for every earlier line of its band that
	// equals it. Swapping twins changes nothing, so they are taken in order.
	twins [2][9]uint16

	prefixes []prefix // the ways to reach the finished rows
	extended []prefix // the ways to reach best after them
	best     uint64   // the smallest next row so far, four bits a cell
	row      *[9]uint8
}

// A prefix is as much of a transform as its first rows determine.
//
// A column that is blank in all those rows is loose: it stands at the front of
// its stack, where it may still swap with other loose ones. So may stacks of
// three loose columns, which stand at the front of the grid. Leaving their
// order open is what keeps the prefixes of a sparse puzzle few.
type prefix struct {
	columns    [9]uint8  // the source of each column
	loose      [3]uint8  // how many columns of each stack are loose
	labels     [10]uint8 // the new name of each digit met, else 0
	labelled   uint8     // how many digits were met
	transposed uint8
	band       uint8  // the source of the last row's band
	used       uint16 // a bit for each source row taken
}

// label returns the new name of a digit, which is the least one free if it is
// met for the first time.
func (p *prefix) label(digit uint8) uint64 {
	if p.labels[digit] == 0 && digit != 0 {
		p.labelled++
		p.labels[digit] = p.labelled
	}
	return uint64(p.labels[digit])
}

func (s *search) start(g *solver.Grid) {
	splitLines(&s.lines, g)
	s.prefixes, s.twins = s.prefixes[:0], [2][9]uint16{}
	for t := range s.lines {
		for i := range 9 {
			for j := i / 3 * 3; j < i; j++ {
				if s.lines[t][i] == s.lines[t][j] {
					s.twins[t][i] |= 1 << j
				}
			}
		}
		s.prefixes = append(s.prefixes, prefix{
			columns:    [9]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8},
			loose:      [3]uint8{3, 3, 3},
			transposed: uint8(t),
		})
	}
}

// nextRow extends the prefixes by the smallest row possible, and returns it.
func (s *search) nextRow(newBand bool) uint64 {
	s.best, s.extended = math.MaxUint64, s.extended[:0]
	for i := range s.prefixes {
		p := &s.prefixes[i]
		first, end := 3*p.band, 3*p.band+3
		if newBand {
			first, end = 0, 9
		}
		for r := first; r < end; r++ {
			if p.used>>r&1 == 0 && s.twins[p.transposed][r]&^p.used == 0 {
				s.placeRow(*p, r)
			}
		}
	}
	s.prefixes, s.extended = s.extended, s.prefixes
	return s.best
}

// keep records a way to reach a row that is no greater than the best.
func (s *search) keep(p *prefix, row uint64) {
	if row < s.best {
		s.best, s.extended = row, s.extended[:0]
	}
	s.extended = append(s.extended, *p)
}

// placeRow tries source row r after the rows of p.
func (s *search) placeRow(p prefix, r uint8) {
	s.row = &s.lines[p.transposed][r]
	p.band, p.used = r/3, p.used|1<<r
	if p.loose != [3]uint8{} {
		s.placeStack(&p, 0, 0)
		return
	}
	var cells uint64
	for i, c := range &p.columns {
		cells = cells<<4 | p.label(s.row[c])
		if cells > s.best>>(32-4*uint(i)) {
			return
		}
	}
	s.keep(&p, cells)
}

// placeStack tries each stack that may stand at the given place, after the
// cells of the current row that are already written. It may change p.
func (s *search) placeStack(p *prefix, place int, cells uint64) {
	if place == 3 {
		s.keep(p, cells)
		return
	}
	end := place + 1
	for p.loose[place] == 3 && end < 3 && p.loose[end] == 3 {
		end++
	}
	if end == place+1 {
		s.placeColumns(p, place, cells)
		return
	}
	// Only the loose stacks with the fewest clues in this row can come first.
	var clues [3]int
	fewest := 3
	for i := place; i < end; i++ {
		clues[i] = s.clues(p, i)
		fewest = min(fewest, clues[i])
	}
	for i := place; i < end; i++ {
		if clues[i] > fewest {
			continue
		}
		q := *p
		a, b := (*[3]uint8)(q.columns[3*place:]), (*[3]uint8)(q.columns[3*i:])
		*a, *b = *b, *a
		s.placeColumns(&q, place, cells)
		if fewest == 0 {
			return // the stack stays loose, so this stands for every order
		}
	}
}

// clues counts the clues of the current row in the stack at the given place.
func (s *search) clues(p *prefix, place int) int {
	n := 0
	for _, c := range p.columns[3*place : 3*place+3] {
		if s.row[c] != 0 {
			n++
		}
	}
	return n
}

// placeColumns writes the stack at the given place. Its loose columns that are
// blank again go first, and stay loose. It may change p.
func (s *search) placeColumns(p *prefix, place int, cells uint64) {
	first := 3 * place
	open, end := first, first+int(p.loose[place])
	for i := first; i < end; i++ {
		if s.row[p.columns[i]] == 0 {
			p.columns[open], p.columns[i] = p.columns[i], p.columns[open]
			open++
		}
	}
	p.loose[place] = uint8(open - first)
	// The least that the stack can read in any order: 1 for its first clue.
	least := cells << 12
	if open < end {
		least |= 0x100 >> (4 * (open - first))
	}
	if least <= s.best>>(24-12*place) {
		s.placeCells(p, place, open, end, cells)
	}
}

// placeCells writes a stack from column at on, trying every order of the
// columns before end. It may change p.
func (s *search) placeCells(p *prefix, place, at, end int, cells uint64) {
	if end-at > 1 {
		var open uint16
		for _, c := range p.columns[at:end] {
			open |= 1 << c
		}
		for i := at; i < end; i++ {
			if s.twins[1-p.transposed][p.columns[i]]&open == 0 {
				q := *p
				q.columns[at], q.columns[i] = q.columns[i], q.columns[at]
				s.placeCells(&q, place, at+1, end, cells)
			}
		}
		return
	}
	for _, c := range p.columns[3*place : 3*place+3] {
		cells = cells<<4 | p.label(s.row[c])
	}
	if cells <= s.best>>(24-12*place) {
		s.placeStack(p, place+1, cells)
	}
}
