package audit

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// formsSampled is how many grids are enough to tell whether most are forms of others.
const formsSampled = 60

var (
	errDeleted = errors.New("these are pencilmarks (HoDoKu's deleted candidates), " +
		"and the givens alone are other puzzles")
	errForms = advice.Errorf("most puzzles are followed by more than one form of themselves, "+
		"such as a solution or a half-solved state; give %s text to read each puzzle once, "+
		"or name the format or the puzzle's column to read every grid as a puzzle",
		cutter.FormatOption)
	errSeveral = advice.Errorf("this line holds several puzzles; to read them all give %s text, "+
		"or choose a column with %s", cutter.FormatOption, roles.PuzzleOption)
	errReplaced = advice.Errorf("this puzzle would be passed over, and full grids taken for the "+
		"puzzles; write each puzzle and its solution as one record, "+
		"or name the format with %s to read the full grids", cutter.FormatOption)
)

// A Trial is a head as a layout reads it.
type Trial struct {
	*cutter.Layout
	*cutter.Batch
	// puzzles are those of the batch, of every size.
	puzzles []solver.Board
	// unread has the sound puzzles of the head that are no record's.
	unread []unreadPuzzle
	// drawnLines counts the malformed rows of a table that are those of drawn grids.
	drawnLines int
}

type unreadPuzzle struct {
	cells.Span
	digits solver.Board
	// record is the one in which it stands, or nil.
	record *cutter.Record
}

// Head parses a head, and no more.
func Head(l *cutter.Layout, head *cutter.Head) *cutter.Batch {
	text := head.Text
	if l.LineEnd != "" {
		text = lines.Whole(text, head.Final)
	}
	// JSON that is cut short gives its whole records, and the error when it is read.
	b, _ := cutter.Try(l, l.Style, text, head.Final || !l.Declared)
	return b
}

// Try reads a head as the file will be read.
func Try(l *cutter.Layout, head *cutter.Head) *Trial {
	b := Head(l, head)
	t := &Trial{Layout: l, Batch: b}
	mayBeRows := len(b.Boards) > 0 && l.Solution < 0 && !l.Declared // of larger grids
	if len(b.Passed)+len(b.Faults)+l.Full > 0 || mayBeRows {
		t.findUnread()
	}
	Batch(l, b)
	t.puzzles = b.All()
	return t
}

func (t *Trial) findUnread() {
	if t.FreeText {
		return // the finder has read it
	}
	read := setOf(t.All())
	records := slices.Clone(t.Records)
	for g := range find.Uncommented(t.Text) {
		for len(records) > 0 && int(records[0].End) <= g.Start {
			records = records[1:]
		}
		if !g.IsPlausible() {
			continue
		}
		u := unreadPuzzle{Span: g.Span, digits: g.Board().Clone()}
		if len(records) > 0 && g.End > int(records[0].Start) {
			u.record = &records[0]
		}
		// A row of a large grid may pass for a small one.
		isBroken := u.record != nil &&
			(u.record.Blanks == cells.Bad || u.record.Board && g.End > int(u.record.End))
		switch {
		case isBroken && t.Kind != cutter.KindGrids && isDrawn(g.In(t.Text)):
			t.drawnLines += lines.Number(t.Text[g.Start:], g.End-g.Start)
		case g.IsPuzzle() && !read.has(g.Board()):
			t.unread = append(t.unread, u)
		}
	}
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

// Objection returns why the layout would give wrong records without a word, or nil.
func (t *Trial) Objection() error {
	if t.FreeText {
		return nil
	}
	return cmp.Or(t.findDeleted(), t.findApart(), t.findReplaced(), t.findSeveral(), t.findForms())
}

// Misfits reports whether records are malformed because the file is of another
// kind, rather than damaged. That loses nothing in silence, so the layout can stand
// if no other fits.
func (t *Trial) Misfits() bool {
	if t.Declared || t.FreeText {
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

// Covers reports whether free text, in a layout, has every grid that the trial has
// read. To overrule JSON or a table with a header, it must also pair them all.
func (t *Trial) Covers(free *cutter.Layout, head cutter.Head) bool {
	found := set{}
	if !t.Declared && t.findDeleted() == nil {
		for g := range find.Uncommented(head.Text) {
			found.add(g.Board())
		}
		return found.hasAll(t.puzzles)
	}
	if !errors.Is(t.Objection(), errReplaced) || free.Solution < 0 {
		return false
	}
	if !head.Final { // it may end between a puzzle and its solution
		head.Text, head.Final = t.Text[:t.Records[len(t.Records)-1].End], true
	}
	other := Try(free, &head)
	if len(other.Faults) > 0 {
		return false
	}
	for i, puzzle := range other.Sound() {
		var solution cells.Grid
		found.add(puzzle)
		err := free.Grid(other.Batch, i, other.Solution, &solution)
		if err == nil && find.Related(puzzle, solution.Board()) {
			found.add(solution.Board())
		}
	}
	return found.hasAll(t.puzzles)
}

func (t *Trial) at(offset int, err error) error {
	return &cutter.LineError{Line: lines.Number(t.Text, offset), Err: err}
}

func (t *Trial) findDeleted() error {
	deleting := 0
	for i := range t.Records {
		if cells.DeletesCandidates(t.Raw(i)) {
			deleting++
		}
	}
	if 2*deleting > len(t.Records) {
		return errDeleted
	}
	return nil
}

// findApart objects to grids that are drawn as in a book, with the solutions at the back.
func (t *Trial) findApart() error {
	if t.Kind == cutter.KindGrids && roles.AreApart(t.puzzles) {
		return roles.ErrApart
	}
	return nil
}

// findReplaced objects to full grids that are read in place of their puzzles.
func (t *Trial) findReplaced() error {
	if t.Declared && 2*t.Full <= len(t.puzzles) {
		return nil
	}
	var replaced []unreadPuzzle
	for _, u := range t.unread {
		r := u.record
		inFull := r != nil && r.Blanks == cells.Full && !bytes.ContainsRune(t.Text[r.Start:r.End], '#')
		if inFull || r == nil && t.Declared {
			replaced = append(replaced, u)
		}
	}
	if len(replaced) == 0 {
		return nil
	}
	first := replaced[0]
	solves := func(g solver.Board) bool { return find.Related(first.digits, g) }
	if !t.Declared || 2*len(replaced) > t.Full || slices.ContainsFunc(t.puzzles, solves) {
		return t.at(first.Start, errReplaced)
	}
	return nil
}

// findSeveral objects if records hold other puzzles beside their own: any record of a
// program, or most of a table whose header does not say what those are.
func (t *Trial) findSeveral() error {
	isProgram := t.StartsAsCode()
	namesAll := t.Head != "" && !slices.ContainsFunc(t.Columns, roles.IsNoName)
	if t.Declared || t.Kind == cutter.KindGrids || namesAll && !isProgram {
		return nil
	}
	// After a bare puzzle, notes may say anything.
	hasNotes := !isProgram && t.Head == "" && t.Formats.Of(t.Puzzle).Text == 0
	var starts []int
	for i, puzzle := range t.Sound() {
		raw, _, _ := bytes.Cut(t.Raw(i), []byte(" #"))
		if hasNotes {
			raw = raw[:max(bytes.Index(raw, t.Field(t.Batch, i, t.Puzzle)), 0)]
		}
		if find.HoldsAnother(raw, puzzle) {
			starts = append(starts, int(t.Records[i].Start))
		}
	}
	if len(starts) == 0 || 2*len(starts) < len(t.Records) && !isProgram {
		return nil
	}
	return t.at(starts[0], errSeveral)
}

// findForms objects if most puzzles are followed by other forms of themselves,
// which the layout takes for more puzzles.
func (t *Trial) findForms() error {
	if !t.Declared && t.Solution < 0 && roles.CountPairs(t.puzzles).Stacked() {
		return errForms
	}
	grids := t.puzzles[:min(len(t.puzzles), formsSampled)]
	var raws, titles [][]byte
	end := int32(0)
	for i, r := range t.Records {
		if r.Blanks != cells.Bad && len(raws) < len(grids) {
			raws = append(raws, t.Raw(i))
			titles = append(titles, t.Text[end:r.Start])
		}
		if !r.Stray {
			end = r.End
		}
	}
	drawn := t.Kind == cutter.KindGrids
	puzzles, followed := roles.CountForms(grids, func(puzzle, i int, same bool) bool {
		if drawn { // under another title, such as "[State]", or once on a line and once drawn
			return !same && !sameWords(titles[puzzle], titles[i]) ||
				isDrawn(raws[puzzle]) != isDrawn(raws[i])
		}
		// In a list, a puzzle may well be followed by itself or by an easier one.
		return !same && !t.Declared && !sameWords(raws[puzzle], raws[i])
	})
	// One puzzle and its solution may be chance in a file that has a place for solutions.
	byChance := t.Declared || t.Solution >= 0
	if !t.Declared && 2*followed <= puzzles { // or each solution stands first
		backwards := slices.Clone(grids)
		slices.Reverse(backwards)
		puzzles, followed = roles.CountForms(backwards, func(int, int, bool) bool { return false })
		byChance = !drawn && t.Kind != cutter.KindTable
	}
	if 2*followed <= puzzles || followed == 1 && byChance {
		return nil
	}
	return errForms
}

func isDrawn(raw []byte) bool { return lines.Size(raw, true) < len(raw) }

// sameWords reports whether two texts have the same letters.
func sameWords(a, b []byte) bool {
	letters := func(text []byte) []byte {
		return bytes.Join(bytes.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), nil)
	}
	return bytes.Equal(letters(a), letters(b))
}
