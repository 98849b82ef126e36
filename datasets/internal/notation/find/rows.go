package find

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

const (
	noLabel = -1
	// maxWords and maxGap bound the words and the bytes between two rows of a grid.
	maxWords, maxGap = 5, 512
	// maxRun is how many grids' rows are gathered before the first is placed.
	maxRun = 4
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
	g.words++
	if g.words > maxWords || word == nil {
		return
	}
	word = bytes.Trim(word, "*_.-")
	starts := func(prefix string) bool {
		return len(word) >= len(prefix) && bytes.EqualFold(word[:len(prefix)], []byte(prefix))
	}
	numbered := len(word) == 2 && classes[word[1]]&(given|zero) != 0
	isLabel := len(word) == 1 || numbered && starts("r")
	g.namesRow = g.namesRow || isLabel || starts("row") || starts("line")
	isOtherLabel := numbered && (starts("c") || starts("b"))
	g.namesOther = g.namesOther || isOtherLabel ||
		slices.ContainsFunc([]string{"col", "box", "block", "sub", "square", "region"}, starts)
}

type row struct {
	cells      []cell // none if it is damaged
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
	right []cell
}

func (r *row) hasRight() bool { return len(r.right) > 0 }

// isHeading reports whether a row is empty, or the numbers of the columns.
func (r *row) isHeading() bool {
	for i, c := range r.cells {
		if r.hasGiven && c.digit != r.cells[0].digit+uint8(i) {
			return false
		}
	}
	return !r.damaged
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
	if len(r.rows) == 0 {
		return label <= 1
	}
	last := &r.rows[len(r.rows)-1]
	if label == 2 && last.afterOne {
		last.label = 1
	}
	return label <= 1 || last.label == label-1 || last.damaged
}

// isRule reports whether a row without givens is only drawn, in a grid with such blanks.
func (r *row) isRule(blank class, group int) bool {
	isOnlyMarks := !r.hasGiven && !r.damaged && r.blank&marks != 0
	return isOnlyMarks && (r.blank != blank || r.group != group)
}

func (s *scanner) addRow(r *row) {
	run := &s.run
	if n := len(run.rows); n > 0 && (s.gap.words > maxWords || r.start-run.rows[n-1].end > maxGap) {
		s.endRun()
	}
	if run.hasGiven && r.isRule(run.blank, run.group) && (len(run.rows)%s.size != 0 || r.blank != dot) {
		return
	}
	if r.hasGiven && !run.hasGiven && !r.isHeading() {
		run.rows = slices.DeleteFunc(run.rows, func(above row) bool {
			return above.isRule(r.blank, r.group)
		})
	}
	r.gap, s.gap = s.gap, gap{}
	if n := len(run.rows); n > 1 && r.gap.words != run.rows[1].gap.words {
		last := run.rows[n-1]
		mayStartNext := n <= s.size/2 // they are too few for a grid
		if mayStartNext {
			run.rows = run.rows[:n-1]
		}
		s.endRun()
		if mayStartNext {
			run.add(&last)
		}
	}
	run.add(r)
	if len(run.rows) == maxRun*s.size {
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
	n, size := s.firstGroup(rows), s.size
	if n == 1 && s.headsTable(rows) {
		n = size
	}
	ends := last || n < len(rows)
	group := rows[:n]
	hasOneMore := n%size == 1 && n > 1 && ends
	switch {
	case hasOneMore && (rows[0].damaged || rows[0].isHeading()),
		n > size && rows[0].damaged && !ends:
		return 1
	case n == size+1 && rows[size].damaged:
		group = rows[:size]
	case n > size && (n%size == 0 || !ends):
		// With nothing between grids, only their digits tell that they are grids.
		from := 0
		for !ends && from < size && !s.startsGrid(rows[from:]) {
			from++
		}
		if from > 0 {
			s.looseRows += from
			return from
		} else if s.startsGrid(rows) {
			group = rows[:size]
		}
	}
	s.takeRows(group)
	return len(group)
}

// headsTable reports whether the first row is set apart only as a table's header
// is, by a rule or by markup, and makes a grid with the rows below.
func (s *scanner) headsTable(rows []row) bool {
	if len(rows) < s.size || !bytes.ContainsAny(s.text[rows[0].end:rows[1].start], "-=─═<") {
		return false
	}
	first := &rows[0]
	countsColumns := first.hasGiven && first.isHeading() && !s.startsGrid(rows)
	if first.damaged || first.blank == empty && !first.hasGiven || countsColumns {
		return false
	}
	width := rows[1].gap.width
	rows[1].gap.width = min(rows[2].gap.width, rows[3].gap.width)
	n := s.firstGroup(rows)
	rows[1].gap.width = width
	return n == s.size
}

// startsGrid reports whether the first rows look like a Sudoku.
func (s *scanner) startsGrid(rows []row) bool {
	if rows[0].damaged || rows[1].damaged {
		return false
	}
	for c, cell := range rows[0].cells { // a quick way out for most that do not
		if cell.digit != 0 && cell.digit == rows[1].cells[c].digit {
			return false
		}
	}
	return s.arePlausible(rows) && s.rowsFault(rows[:s.size]) == nil
}

// firstGroup returns the number of rows before the first gap that sets them
// apart: one that is wider than those above it, and not between two bands.
func (s *scanner) firstGroup(rows []row) int {
	size, band := s.size, cells.ShapeOf(s.size).BoxRows()
	if len(rows) < size {
		return len(rows)
	}
	// The commonest width is that between the rows of a band.
	widths := make([]int, 0, solver.MaxSize)
	for i := 1; i < size; i++ {
		widths = append(widths, rows[i].gap.width)
	}
	slices.Sort(widths)
	usual := widths[(size-3)/2]
	for n := 1; n < len(rows); n++ {
		if rows[n].gap.width > usual && (n >= size || !cells.EndsBand(size, n)) {
			if n%band == 1 && n > 1 && n < size && rows[0].isHeading() {
				return 1
			}
			return n
		}
		if n == size && rows[band].gap.width > usual && rows[size-band].gap.width > usual {
			return n
		}
	}
	return len(rows)
}

// takeRows adds a grid, or a damaged one, if the rows are about as many as it has.
func (s *scanner) takeRows(rows []row) {
	sound, paired := 0, 0
	for i := range rows {
		r := &rows[i]
		isBlankRow := len(rows) == s.size && (s.run.hasGiven || r.blank&marks <= dot)
		if !r.damaged && (r.hasGiven || isBlankRow) {
			sound++
		}
		if r.hasRight() {
			paired++
		}
	}
	if sound <= s.size/2 || !s.belongTogether(rows) {
		if len(rows) > 1 || !rows[0].isHeading() {
			s.looseRows += sound
		}
		return
	}
	fault := s.rowsFault(rows)
	found := s.add(rows[0].start, rows[len(rows)-1].end, fault)
	found.put(s.cellsOf(rows))
	found.finish(s.text)
	found.InRows = true
	if paired < s.size || fault != nil {
		s.looseRows += paired
		return
	}
	found.End, found.Left = int(rows[0].end), true
	found = s.add(rows[0].right[0].start, rows[s.size-1].right[s.size-1].end, nil)
	for i := range rows {
		found.put(rows[i].right)
	}
	found.finish(s.text)
}

// belongTogether reports whether rows are those of one grid, going by the words between
// them, or failing that by their digits. Those are too few to go by in a small grid.
func (s *scanner) belongTogether(rows []row) bool {
	labelled := true
	for _, r := range rows[1:] {
		if r.gap.namesOther {
			return false
		}
		isLabel := r.gap.namesRow && (!s.isSmall() || r.gap.words <= 2)
		labelled = labelled && (r.gap.words == 0 || isLabel)
	}
	if s.isSmall() && !labelled {
		return false
	}
	return labelled && len(rows) <= s.size+s.size/2 || s.arePlausible(rows)
}

// cellsOf returns those of a grid of the first rows, with blanks for any that is
// damaged or missing. They are valid until the next call.
func (s *scanner) cellsOf(rows []row) []cell {
	s.joined = s.joined[:0]
	for i := range s.size {
		if i < len(rows) && !rows[i].damaged {
			s.joined = append(s.joined, rows[i].cells...)
		}
		for len(s.joined) < (i+1)*s.size {
			s.joined = append(s.joined, cell{char: '.'})
		}
	}
	return s.joined
}

func (s *scanner) arePlausible(rows []row) bool { return s.isPlausible(s.cellsOf(rows)) }

func (s *scanner) rowsFault(rows []row) error {
	var blank class
	for i := range rows {
		r := &rows[i]
		blank |= r.blank
		label := noLabel
		if rows[0].label != noLabel {
			label = rows[0].label + i
		}
		switch {
		case r.damaged:
			return cells.RowFault(r.count, i+1, s.size)
		case r.label != label:
			return fmt.Errorf("has a cell too many, or the wrong label, in one of its first %d rows", i+1)
		}
	}
	switch {
	case len(rows) != s.size:
		return cells.RowsFault(len(rows), s.size)
	case blank&(blank-1) != 0:
		return errMixedBlanks
	}
	return nil
}
