package find

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

const (
	noLabel = -1
	// maxWords and maxGap bound the words and the bytes between two rows of a grid.
	maxWords, maxGap = 5, 512
	// maxRun is how many rows are gathered before the first grid among them is placed.
	maxRun = 4 * 9
)

var errMixedBlanks = errors.New("writes its blanks in more than one way")

// A gap is what stands before a row.
type gap struct {
	width   int // line ends and closing brackets
	words   int
	newLine bool
	// namesRow says that a word is a row's label, and namesOther that it is that
	// of a column or a box, which a model lists when it checks its answer.
	namesRow, namesOther bool
}

func (g *gap) addWord(word []byte) {
	if g.words++; g.words > maxWords || word == nil {
		return
	}
	word = bytes.Trim(word, "*_.-")
	starts := func(prefix string) bool {
		return len(word) >= len(prefix) && bytes.EqualFold(word[:len(prefix)], []byte(prefix))
	}
	numbered := len(word) == 2 && classes[word[1]]&(given|zero) != 0
	g.namesRow = g.namesRow || len(word) == 1 || numbered && starts("r") || starts("row") || starts("line")
	g.namesOther = g.namesOther || numbered && (starts("c") || starts("b")) ||
		slices.ContainsFunc([]string{"col", "box", "block", "sub", "square", "region"}, starts)
}

type row struct {
	cells      [9]cell
	start, end int32
	// count is its number of cells, and group how many stand together.
	count, group      int
	label             int
	blank             class
	hasGiven, damaged bool
	gap               gap
	// afterOne says that a sentence before it ends in "1.", which may yet prove its label.
	afterOne bool
	// right is the row of an answer that is drawn beside its puzzle.
	right    [9]cell
	hasRight bool
}

// isHeading reports whether a row is empty, or the numbers of the columns.
func (r *row) isHeading() bool {
	for i, c := range r.cells {
		if r.damaged || r.hasGiven && c.digit != r.cells[0].digit+uint8(i) {
			return false
		}
	}
	return true
}

// A run is rows with as many words before each, the first aside.
type run struct {
	rows []row
	// hasGiven says that one has. Then blank and group are as they write them.
	hasGiven bool
	blank    class
	group    int
}

// expects reports whether a number may be the label of the next row.
func (r *run) expects(label int) bool {
	if n := len(r.rows); label == 2 && n > 0 && r.rows[n-1].afterOne {
		r.rows[n-1].label = 1
	}
	return label <= 1 || len(r.rows) > 0 && (r.rows[len(r.rows)-1].label == label-1 || r.rows[len(r.rows)-1].damaged)
}

// isRule reports whether a row without givens is only drawn, in a grid with such blanks.
func (r *row) isRule(blank class, group int) bool {
	return !r.hasGiven && !r.damaged && r.blank&marks != 0 && (r.blank != blank || r.group != group)
}

func (s *scanner) addRow(r *row) {
	run := &s.run
	if n := len(run.rows); n > 0 && (s.gap.words > maxWords || r.start-run.rows[n-1].end > maxGap) {
		s.endRun()
	}
	if run.hasGiven && r.isRule(run.blank, run.group) && (len(run.rows)%9 != 0 || r.blank != dot) {
		return
	}
	if r.hasGiven && !run.hasGiven && !r.isHeading() {
		run.rows = slices.DeleteFunc(run.rows, func(above row) bool { return above.isRule(r.blank, r.group) })
	}
	r.gap, s.gap = s.gap, gap{}
	if n := len(run.rows); n > 1 && r.gap.words != run.rows[1].gap.words {
		last := run.rows[n-1]
		if n < 5 { // too few for a grid, so the last may be the first of the next
			run.rows = run.rows[:n-1]
		}
		if s.endRun(); n < 5 {
			run.add(&last)
		}
	}
	if run.add(r); len(run.rows) == maxRun {
		run.rows = slices.Delete(run.rows, 0, s.place(run.rows, false))
	}
}

func (r *run) add(added *row) {
	r.rows = append(r.rows, *added)
	if added.hasGiven && !added.isHeading() {
		r.hasGiven, r.group = true, added.group
		if added.blank != 0 {
			r.blank = added.blank
		}
	}
}

func (s *scanner) endRun() {
	for rows := s.run.rows; len(rows) > 0; {
		rows = rows[s.place(rows, true):]
	}
	s.run = run{rows: s.run.rows[:0]}
}

// place deals with the first of some rows, and returns how many that took.
// Last says that no more follow.
func (s *scanner) place(rows []row, last bool) int {
	n := firstGroup(rows)
	if n == 1 && s.headsTable(rows) {
		n = 9
	}
	ends := last || n < len(rows)
	group := rows[:n]
	switch {
	case n%9 == 1 && n > 1 && ends && (rows[0].damaged || rows[0].isHeading()), n > 9 && rows[0].damaged && !ends:
		return 1
	case n == 10 && rows[9].damaged:
		group = rows[:9]
	case n > 9 && (n%9 == 0 || !ends):
		// With nothing between grids, only their digits tell that they are grids.
		from := 0
		for !ends && from < 9 && !startsGrid(rows[from:]) {
			from++
		}
		if from > 0 {
			s.looseRows += from
			return from
		} else if startsGrid(rows) {
			group = rows[:9]
		}
	}
	s.takeRows(group)
	return len(group)
}

// headsTable reports whether the first row is set apart only as a table's header
// is, by a rule or by markup, and makes a grid with the rows below.
func (s *scanner) headsTable(rows []row) bool {
	if len(rows) < 9 || !bytes.ContainsAny(s.text[rows[0].end:rows[1].start], "-=─═<") {
		return false
	}
	if first := &rows[0]; first.damaged || first.blank == empty && !first.hasGiven || first.hasGiven && first.isHeading() && !startsGrid(rows) {
		return false
	}
	width := rows[1].gap.width
	rows[1].gap.width = rows[2].gap.width
	n := firstGroup(rows)
	rows[1].gap.width = width
	return n == 9
}

// startsGrid reports whether the first nine rows look like a Sudoku.
func startsGrid(rows []row) bool {
	for c := range 9 { // a quick way out for most that do not
		if digit := rows[0].cells[c].digit; digit != 0 && (digit == rows[1].cells[c].digit || digit == rows[2].cells[c].digit) {
			return false
		}
	}
	g := gridOf(rows)
	return IsPlausible(&g) && rowsFault(rows[:9]) == nil
}

// firstGroup returns the number of rows before the first gap that sets them
// apart: one that is wider than those above it, and not between two bands.
func firstGroup(rows []row) int {
	if len(rows) < 9 {
		return len(rows)
	}
	// The commonest width is that between the rows of a band.
	var widths [8]int
	for i := range widths {
		widths[i] = rows[i+1].gap.width
	}
	slices.Sort(widths[:])
	usual := widths[3]
	for n := 1; n < len(rows); n++ {
		if rows[n].gap.width > usual && n != 3 && n != 6 {
			if n%3 == 1 && n > 1 && rows[0].isHeading() && n < 9 {
				return 1
			}
			return n
		}
		if n == 9 && rows[3].gap.width > usual && rows[6].gap.width > usual {
			return n
		}
	}
	return len(rows)
}

// takeRows adds a grid, or a damaged one, if the rows are about as many as it has.
func (s *scanner) takeRows(rows []row) {
	sound, paired, labelled, listed := 0, 0, true, false
	for i := range rows {
		r := &rows[i]
		if !r.damaged && (r.hasGiven || len(rows) == 9 && (s.run.hasGiven || r.blank&marks <= dot)) {
			sound++
		}
		if r.hasRight {
			paired++
		}
		if i > 0 {
			labelled = labelled && (r.gap.words == 0 || r.gap.namesRow)
			listed = listed || r.gap.namesOther
		}
	}
	fault, g := rowsFault(rows), gridOf(rows)
	if sound < 5 || listed || !labelled && !IsPlausible(&g) || len(rows) > 13 && !IsPlausible(&g) {
		if len(rows) > 1 || !rows[0].isHeading() {
			s.looseRows += sound
		}
		return
	}
	found := s.add(rows[0].start, rows[len(rows)-1].end, fault)
	for i := 0; i < 9 && fault == nil; i++ {
		found.set(9*i, rows[i].cells[:])
	}
	if paired < 9 || fault != nil {
		s.looseRows += paired
		return
	}
	found.End, found.Left = int(rows[0].cells[8].end), true
	found = s.add(rows[0].right[0].start, rows[8].right[8].end, nil)
	for i := range rows {
		found.set(9*i, rows[i].right[:])
	}
}

// pairs reports whether two rows on a line are those of a puzzle and its answer. The
// answer's is full, and unless the rows above are such pairs it keeps most givens.
func (r *run) pairs(left, right []cell) bool {
	givens, kept := 0, 0
	for i, c := range left {
		if right[i].digit == 0 {
			return false
		} else if c.digit == right[i].digit {
			kept++
		}
		givens += min(int(c.digit), 1)
	}
	return 2*kept > givens || givens == 0 || slices.ContainsFunc(r.rows[max(len(r.rows)-2, 0):], func(above row) bool { return above.hasRight })
}

// putBeside takes the cells of a row if they are the answer to the row before them on their line.
func (s *scanner) putBeside(right []cell) bool {
	n := len(s.run.rows)
	if n == 0 || s.gap.newLine || s.gap.words > maxWords {
		return false
	}
	last := &s.run.rows[n-1]
	// Elsewhere, the line may have the end of one grid and the start of the next.
	inPlace := n%9 == 1 && last.blank != 0 || n > 1 && s.run.rows[n-2].hasRight && last.gap.newLine
	if !inPlace || last.damaged || last.hasRight || !s.run.pairs(last.cells[:], right) {
		return false
	}
	last.right, last.hasRight, s.gap = [9]cell(right), true, gap{}
	return true
}

// gridOf returns the first nine rows, or as many as there are.
func gridOf(rows []row) (g solver.Grid) {
	for i := range min(len(rows), 9) {
		for c, cell := range &rows[i].cells {
			g[9*i+c] = cell.digit
		}
	}
	return g
}

func rowsFault(rows []row) error {
	var blank class
	for i := range rows {
		r := &rows[i]
		switch blank |= r.blank; {
		case r.damaged && r.count == 9:
			return fmt.Errorf("has its cells in uneven groups in row %d", i+1)
		case r.damaged:
			return fmt.Errorf("has %s in row %d, want 9", human.Plural(r.count, "cell"), i+1)
		case (r.label == noLabel) != (rows[0].label == noLabel) || r.label != noLabel && r.label != rows[0].label+i:
			return fmt.Errorf("has a cell too many, or the wrong label, in one of its first %d rows", i+1)
		}
	}
	switch {
	case len(rows) != 9:
		return fmt.Errorf("has %s, want 9", human.Plural(len(rows), "row"))
	case blank&(blank-1) != 0:
		return errMixedBlanks
	}
	return nil
}
