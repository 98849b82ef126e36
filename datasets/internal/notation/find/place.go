package find

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/frame"
	"github.com/gridmill/gridmill/solver"
)

// place deals with the first of some rows, and returns how many that took.
func (s *scanner) place(rows []row) int {
	if !s.headsTable(rows) {
		s.measure(rows, 1)
	}
	if s.hasEmptyHeader(&rows[0]) || s.frame.HasTitle() {
		return 1
	}
	n, _ := s.frame.Length()
	// With nothing between grids, only their digits tell that they are grids.
	needsDigits := n == s.size && (s.frame.RunsOn() || s.run.adrift)
	if needsDigits && !s.arePlausible(rows) {
		s.looseRows += n
		s.notePart(rows[:n])
		s.run.adrift = s.frame.RunsOn()
		return n
	}
	s.run.adrift = false
	s.takeRows(rows[:n])
	return n
}

// headsTable reports whether the first row is set apart only as a table's header is, by a
// rule or by markup, and makes a grid with the rows below. If so, s.frame has that grid.
func (s *scanner) headsTable(rows []row) bool {
	first := &rows[0]
	if len(rows) < s.size || first.isHeading() {
		return false
	}
	if !bytes.ContainsAny(s.text[first.end:rows[1].start], "-=─═<") {
		return false
	}
	s.measure(rows, 2)
	return s.frame.Len() == s.size || s.frame.HasBands()
}

// hasEmptyHeader reports whether the first row of s.frame is a table's header without names:
// it has no given, and is one too many for a grid, or has a rule below it.
func (s *scanner) hasEmptyHeader(first *row) bool {
	isRuledOff := first.blank == empty && s.frame.Gap(1) > 0
	return !first.hasGiven && !first.damaged && (s.frame.Len() == s.size+1 || isRuledOff)
}

// measure fills s.frame with some rows, and with what their gaps have beyond the usual
// one. The first gap that counts is the one after so many rows.
func (s *scanner) measure(rows []row, firstGap int) {
	usual := usualGap(rows[:min(len(rows), s.size)])
	s.frame.Reset(s.size)
	for i := 0; s.frame.WantsMore(); i++ {
		rows[i].addTo(s.frame)
		switch {
		case i == len(rows)-1:
			s.frame.Widen(frame.End)
		case i+1 >= firstGap:
			s.frame.Widen(max(rows[i+1].gap.width-usual, 0))
		}
	}
}

// usualGap returns the width of the gap between the rows of a band, which is the commonest.
func usualGap(rows []row) int {
	widths := make([]int, 0, solver.MaxSize)
	for _, r := range rows[1:] {
		widths = append(widths, r.gap.width)
	}
	if len(widths) == 0 {
		return 0
	}
	slices.Sort(widths)
	return widths[max(len(widths)-2, 0)/2]
}

func (r *row) addTo(run *frame.Run) {
	if r.damaged {
		run.AddDamaged()
		return
	}
	chars := make([]byte, 0, solver.MaxSize)
	for _, c := range r.cells {
		chars = append(chars, c.char)
	}
	run.Add(chars)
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
	together := sound > 0 && s.belongTogether(rows)
	if sound <= s.size/2 || !together {
		if len(rows) > 1 || !rows[0].isHeading() {
			s.looseRows += sound
		}
		if together || sound > s.size/2 && !rows[1].gap.namesOther {
			s.notePart(rows)
		}
		return
	}
	fault := s.rowsFault(rows)
	if fault == nil && s.size/2 < paired && paired < s.size {
		fault = fmt.Errorf("has an answer beside it that %w", cells.RowsFault(paired, s.size))
	}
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
	return labelled && len(rows) <= frame.Longest(s.size) || s.arePlausible(rows)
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
	var gappy *row // the last with empty fields
	for i := range rows {
		r := &rows[i]
		blank |= r.blank
		isShifted := r.blank == empty && gappy != nil && r.hasCorner != gappy.hasCorner
		if r.blank == empty {
			gappy = r
		}
		label := noLabel
		if rows[0].label != noLabel {
			label = rows[0].label + i
		}
		switch {
		case r.damaged:
			return cells.RowFault(r.count, i+1, s.size)
		case r.label != label || isShifted:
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
