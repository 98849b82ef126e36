package audit

import (
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// A Misfit says that a layout does not account for a head, and that the finder sees
// what it reads, so that a later step of detection loses nothing.
type Misfit struct{ Err error }

func (m Misfit) Error() string { return m.Err.Error() }
func (m Misfit) Unwrap() error { return m.Err }

var errOtherKind = advice.Errorf("the grids are written in more than one way; name the format with %s",
	cutter.FormatOption)

// Account returns nil if a layout accounts for a head: it passes over no puzzle, and takes
// no solution for one. Damage is no objection, since it makes malformed records. An error
// that is no [Misfit] leaves no room for free text.
//
// It asks for a longer head if this one starts as a program does, and notes for
// [Solutions] whether the full grids among the records solve the others.
func Account(l *cutter.Layout, head *cutter.Head) error {
	if l.Declared && head.NamesColumns() {
		return nil
	}
	t := try(l, head)
	l.Unsure = l.Unsure || t.startsAsCode()
	if head.NamesColumns() { // only drawn or stacked grids have columns too
		if t.isMostlyDrawn() || t.isStacked() && !head.EveryLine && l.Kind != cutter.KindGrids {
			return Misfit{errOtherKind}
		}
		return nil
	}
	objection := t.objection()
	switch {
	case objection != nil && t.fitsFreeText(head, objection):
		return Misfit{objection}
	case objection != nil:
		return objection
	case t.isMostlyDrawn() || t.isOtherKind() && t.fitsFreeText(head, nil):
		return Misfit{errOtherKind}
	}
	namesPuzzles := l.Declared && roles.NamesPuzzle(l.Columns[l.Puzzle])
	l.ListsSolutions = l.Solution < 0 && !namesPuzzles && roles.AnswerMost(t.puzzles)
	return nil
}

// A trial is a head as a layout reads it.
type trial struct {
	*cutter.Layout
	*cutter.Batch
	// puzzles are those of the batch, but for small ones that may be chance.
	puzzles []solver.Board
	// unread has the sound puzzles of the head that are no record's.
	unread []sighting
	// drawnLines counts the malformed rows of a table that are those of drawn grids.
	drawnLines int
	// seen counts the grids that the finder sees, with only those pairs that the layout parts.
	seen roles.Pairs
}

// A sighting is a grid that the finder sees.
type sighting struct {
	cells.Span
	digits solver.Board
	// record is the one in which it stands, or nil.
	record *cutter.Record
}

func try(l *cutter.Layout, head *cutter.Head) *trial {
	b := l.Sample(head)
	t := &trial{Layout: l, Batch: b}
	mayBeRows := len(b.Boards) > 0 && l.Solution < 0 && !l.Declared // of larger grids
	if len(b.Passed)+len(b.Faults)+l.Full > 0 || mayBeRows {
		t.findUnread()
	}
	sized := *l
	if len(b.Boards) > 0 && !head.EveryLine {
		sized.Style, sized.Small = &head.Style, b.Trust()
	}
	Batch(&sized, b)
	t.puzzles = slices.DeleteFunc(b.All(), cells.MayBeChance)
	return t
}

// findUnread holds the grids that the finder sees against the records.
func (t *trial) findUnread() {
	read := setOf(t.All())
	records := slices.Clone(t.Records)
	var last sighting
	for g := range find.Uncommented(t.Text) {
		for len(records) > 0 && int(records[0].End) <= g.Start {
			records = records[1:]
		}
		if g.Fault != nil {
			continue
		}
		s := sighting{Span: g.Span, digits: g.Board().Clone()}
		if len(records) > 0 && g.End > int(records[0].Start) {
			s.record = &records[0]
		}
		if s.record != nil && s.record == last.record {
			last.digits = solver.Board{}
		}
		t.seen.Add(last.digits, s.digits)
		last = s
		switch {
		case !g.IsPlausible():
		case s.breaksRecord() && t.Kind != cutter.KindGrids && isDrawn(g.In(t.Text)):
			t.drawnLines += lines.Number(t.Text[g.Start:], g.End-g.Start)
		case g.IsPuzzle() && !read.has(g.Board()):
			t.unread = append(t.unread, s)
		}
	}
}

// breaksRecord reports whether the grid's record is malformed, or is one of its rows,
// which has passed for a small grid.
func (s *sighting) breaksRecord() bool {
	r := s.record
	return r != nil && (r.Blanks == cells.Bad || r.Board && s.End > int(r.End))
}

// A set holds grids by their digits.
type set map[string]bool

func setOf(grids []solver.Board) set {
	s := make(set, len(grids))
	for _, g := range grids {
		s.add(g)
	}
	return s
}

func (s set) add(g solver.Board) { s[string(g.Cells)] = true }

func (s set) has(g solver.Board) bool { return s[string(g.Cells)] }

func (s set) hasAll(grids []solver.Board) bool {
	return !slices.ContainsFunc(grids, func(g solver.Board) bool { return !s.has(g) })
}

// isBare reports whether each record is a grid, and no name says what that is.
func (t *trial) isBare() bool { return len(t.Columns) == 1 && roles.IsUnnamed(t.Columns[0]) }

func (t *trial) isMostlyDrawn() bool { return !t.Declared && t.drawnLines > len(t.puzzles) }

// isOtherKind reports whether records are malformed because the file is of another
// kind, rather than damaged.
func (t *trial) isOtherKind() bool {
	if t.Declared {
		return false
	}
	malformed := t.drawnLines // lines that hold sound grids
	for _, u := range t.unread {
		if u.record == nil {
			return true
		} else if u.record.Blanks == cells.Bad && t.Head == "" {
			malformed++
		}
	}
	return malformed > len(t.puzzles) || t.isProgram(malformed)
}

// fitsFreeText reports whether the finder sees every grid that the layout reads. JSON and
// a table with a header give way only if they take solutions for puzzles, have no columns
// that explain it, and the finder sees each beside its own puzzle.
func (t *trial) fitsFreeText(head *cutter.Head, objection error) bool {
	text := head.Text
	mayGiveWay := errors.Is(objection, errReplaced) || errors.Is(objection, errForms) && t.isBare()
	if t.Declared && !mayGiveWay {
		return false
	} else if t.Declared && !head.Final { // it may end between a puzzle and its solution
		text = t.Text[:t.Records[len(t.Records)-1].End]
	}
	seen := set{}
	var last solver.Board
	for g := range find.Uncommented(text) {
		if t.Declared && g.Fault != nil {
			return false
		}
		if !t.Declared || !g.IsFull() {
			seen.add(g.Board())
		}
		if roles.FormOf(last, g.Board()) == roles.Answered {
			seen.add(g.Board())
		} else if roles.FormOf(g.Board(), last) == roles.Answered {
			seen.add(last)
		}
		last.CopyFrom(g.Board())
	}
	return seen.hasAll(t.puzzles)
}
