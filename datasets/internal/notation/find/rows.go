package find

import (
	"bytes"
	"errors"
	"slices"
)

const (
	noLabel = -1
	// maxWords and maxGap bound the words and the bytes between two rows of a grid.
	maxWords, maxGap = 5, 512
	// maxRun is how many grids' rows are gathered before the first is placed. They are
	// more than a [frame.Run] wants.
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
	numbered := 1 < len(word) && len(word) <= len("R25") && count(word[1:], given|zero) == len(word)-1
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
	// hasCorner says that an empty field before its cells has been left out.
	hasCorner bool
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
	// adrift says that the next rows follow some that made no grid, with nothing between.
	adrift bool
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
		run.rows = slices.Delete(run.rows, 0, s.place(run.rows))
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
		rows = rows[s.place(rows):]
	}
	s.run = run{rows: s.run.rows[:0]}
}
