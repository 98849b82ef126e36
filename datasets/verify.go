package datasets

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/columns"
	"github.com/gridmill/gridmill/datasets/internal/find"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/freetext"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// A trial is a head as a layout reads it.
type trial struct {
	*format.Layout
	*format.Batch
}

func try(l *format.Layout, head *format.Head) *trial {
	text := head.Text
	if l.LineEnd != "" {
		text = lines.Whole(text, head.Final)
	}
	// JSON that is cut short gives its whole records, and the error when it is read.
	b, _ := format.Try(l, text, head.Final || !l.Declared)
	return &trial{l, b}
}

// verify checks a layout that was detected against its own head. If that shows
// a fault, it returns the layout of free text where that reads the head right,
// and otherwise an error.
func verify(l *format.Layout, head *format.Head) (*format.Layout, error) {
	t := try(l, head)
	if err := t.checkKinds(); err != nil {
		return nil, err
	}
	if t.endsWithSolutions() {
		return nil, advice.Errorf("the second half of the grids are the solutions of the first; cut the file there, or give %s grid to read every grid as a puzzle", formatOption)
	}
	malformed, fault := t.findMissed()
	if fault != nil && t.Declared && t.isMostlyFull() {
		if free, err := freetext.Detect(head); err == nil && t.isPairedBy(free, *head) {
			return free, nil
		}
	}
	if fault == nil {
		fault = cmp.Or(t.findCrowded(), t.findForms())
	}
	// A malformed record loses nothing, so for those the layout may also stand.
	doubtful := !l.Declared && (l.Head == "" && malformed > len(t.Puzzles) || t.isCode(malformed))
	if fault != nil && !l.Declared || doubtful {
		if free, err := freetext.Guess(head); err == nil && t.isKeptBy(head) {
			return free, nil
		} else if errors.Is(err, freetext.ErrApart) {
			return nil, errApart
		}
	}
	if fault != nil {
		return nil, fault
	}
	l.Unsure = l.Unsure || t.startsAsCode() // and may go on as code below its puzzles
	return l, nil
}

// checkKinds refuses a head that is mostly puzzles of another kind, or that has
// such among the lines that would be skipped.
func (t *trial) checkKinds() error {
	deleting, at := 0, int32(0)
	var skipped []byte
	for i, r := range t.Records {
		if cells.DeletesCandidates(t.Raw(i)) {
			deleting++
		}
		if t.Skipped > 0 && t.Kind == format.KindGrids {
			skipped, at = append(skipped, t.Text[at:r.Start]...), r.End
		}
	}
	if 2*deleting > len(t.Records) {
		return errDeleted
	}
	if at == 0 {
		return nil
	}
	skipped = append(skipped, t.Text[at:]...)
	kind, marked := cells.OtherKind(skipped), 0
	for _, line := range lines.All(skipped) {
		if kind == cells.Pencilmarks && cells.OtherKind(bytes.Repeat(line, 9)) == kind {
			marked++
		}
	}
	// Some programs print each puzzle's own pencilmarks below it.
	if kind != 0 && (marked > 9*len(t.Records) || 2*marked < 9*len(t.Records)) {
		return advice.Errorf("there are %v among the grids; to pass over them, give %s grid", kind, formatOption)
	}
	return nil
}

var errApart = advice.Errorf("%w; cut the file between them, or give %s text to read every grid as a puzzle", freetext.ErrApart, formatOption)

var errDeleted = errors.New("these are pencilmarks (HoDoKu's deleted candidates), and the givens alone are other puzzles")

var (
	// codeLine matches a line of a program, or of markup such as YAML, that has a puzzle.
	codeLine = lines.Pattern(`^[ \t"'-]|[=<(\[{]`)
	// statement matches a line that sets a name, which it captures, or is only a keyword.
	statement = lines.Pattern(`^[ \t]*(?:([A-Za-z_][\w. ]*?) *=[^=]|[A-Za-z ]+;\s*$)`)
	// codeStart matches what a program has before its puzzles.
	codeStart = lines.Pattern(`(?m)^[^#\n]*\w.*([\[({]|\);)\r?$|^[^#\n]*[\w\]] *=\s*[\[({]`)
)

// findMissed looks for puzzles that the layout does not yield. It counts those in
// malformed records, and fails for any that would go unseen.
func (t *trial) findMissed() (malformed int, _ error) {
	if t.Skipped == 0 && len(t.Faults) == 0 && t.Full == 0 {
		return 0, nil
	}
	yielded := map[solver.Grid]bool{}
	for _, p := range t.Puzzles {
		yielded[p] = true
	}
	i, first, skipped, solved := 0, 0, 0, false
	for g := range freetext.Uncommented(t.Text) {
		for i < len(t.Records) && int(t.Records[i].End) <= g.Start {
			i++
		}
		switch {
		case !g.IsPuzzle() || !find.IsPlausible(&g.Digits) || yielded[g.Digits]:
		case i < len(t.Records) && g.End > int(t.Records[i].Start) && t.Records[i].Blanks == cells.Bad:
			malformed++
		case i == len(t.Records) || g.End <= int(t.Records[i].Start),
			t.Records[i].Blanks == cells.Full && (!t.Declared || t.isMostlyFull()) && !bytes.ContainsRune(t.Raw(i), '#'): // its solution was read in its place
			if skipped++; skipped == 1 {
				first = g.Start
				solved = slices.ContainsFunc(t.Puzzles, func(p solver.Grid) bool { return find.Related(&g.Digits, &p) })
			}
		}
	}
	if t.Declared && t.isMostlyFull() && (solved || 2*skipped > t.Full) {
		return 0, &format.LineError{Line: lines.Number(t.Text, first), Err: advice.Errorf(
			"this puzzle would be passed over, and full grids taken for the puzzles; write each puzzle and its solution as one record, "+
				"or name the format with %s to read the full grids", formatOption)}
	}
	// A valid file may have an example in its description.
	if skipped > 0 && (!t.Declared || skipped > len(t.Puzzles)) {
		return 0, &format.LineError{Line: lines.Number(t.Text, first), Err: advice.Errorf(
			"this puzzle is written unlike the others, and would be passed over in %s; say how to read the file with %s", t.Description, formatOption)}
	}
	return malformed, nil
}

func (t *trial) isMostlyFull() bool { return len(t.Puzzles) > 0 && 2*t.Full > len(t.Puzzles) }

// isPairedBy reports whether another layout gives each grid of this one as a
// puzzle, or as the solution of a puzzle whose givens it keeps.
func (t *trial) isPairedBy(l *format.Layout, head format.Head) bool {
	if !head.Final { // it may end between a puzzle and its solution
		head.Text, head.Final = t.Text[:t.Records[len(t.Records)-1].End], true
	}
	other := try(l, &head)
	if len(other.Faults) > 0 || other.Solution < 0 {
		return false
	}
	given := map[solver.Grid]bool{}
	for i, puzzle := range other.Puzzles {
		var solution solver.Grid
		if given[puzzle] = true; other.Grid(other.Batch, i, other.Solution, &solution) == nil && find.Related(&puzzle, &solution) {
			given[solution] = true
		}
	}
	return !slices.ContainsFunc(t.Puzzles, func(g solver.Grid) bool { return !given[g] })
}

// findCrowded fails if records hold other puzzles beside their own: any record of a
// program, or most of a table whose header does not say what those are.
func (t *trial) findCrowded() error {
	isProgram := t.startsAsCode()
	if t.Declared || t.Kind == format.KindGrids || !isProgram && t.Head != "" && !slices.ContainsFunc(t.Columns, columns.IsNoName) {
		return nil
	}
	hasNotes := !isProgram && t.Head == "" && t.Formats.Of(t.Puzzle).Text == 0 // after a bare puzzle, and they may say anything
	crowded, first, next := 0, 0, 0
	for i, r := range t.Records {
		if r.Blanks == cells.Bad {
			continue
		}
		raw, _, _ := bytes.Cut(t.Raw(i), []byte(" #"))
		if hasNotes {
			raw = raw[:max(bytes.Index(raw, t.Field(t.Batch, i, t.Puzzle)), 0)]
		}
		if next++; len(raw) >= solver.NumCells && find.HoldsAnother(raw, &t.Puzzles[next-1]) {
			if crowded++; crowded == 1 {
				first = int(r.Start)
			}
		}
	}
	if crowded == 0 || 2*crowded < len(t.Records) && !isProgram {
		return nil
	}
	return &format.LineError{Line: lines.Number(t.Text, first), Err: advice.Errorf(
		"this line holds several puzzles; to read them all give %s text, or choose a column with %s", formatOption, columns.PuzzleOption)}
}

// isCode reports whether records are malformed only by being in a program or in
// markup: they are its other lines, or some that hold sound puzzles.
func (t *trial) isCode(sound int) bool {
	if len(t.Faults) == 0 {
		return false
	}
	other, code, statements, quoted, listed := 0, 0, 0, 0, true
	var puzzleName []byte
	if i := slices.IndexFunc(t.Records, func(r format.Record) bool { return r.Blanks != cells.Bad }); i >= 0 {
		puzzleName, _, _ = bytes.Cut(t.Raw(i), []byte("="))
	}
	for i, r := range t.Records {
		switch raw := t.Raw(i); {
		case r.Blanks != cells.Bad:
			listed = listed && codeLine().Match(raw)
		case t.Kind == format.KindGrids && bytes.HasPrefix(raw, []byte(">")) && find.Holds(raw): // as a forum quotes
			quoted++
		case !cells.HoldsStump(raw) && linesIn(raw) <= 1:
			if other++; bytes.ContainsAny(raw, ":;=<>()[]{}") {
				code++
			}
			// What is named like the puzzles was meant for one.
			if m := statement().FindSubmatch(raw); m != nil && !bytes.Equal(letters(m[1]), letters(puzzleName)) {
				statements++
			}
		}
	}
	return sound+other > 0 && t.startsAsCode() || quoted == len(t.Faults) || listed && statements == len(t.Faults) ||
		listed && 2*code > len(t.Faults) && code >= 2 && (t.Records[0].Line > 0 || 2*code >= len(t.Puzzles))
}

func (t *trial) startsAsCode() bool {
	if len(t.Records) == 0 || t.Declared {
		return false
	}
	start := t.Text[:t.Records[0].Start]
	if t.Records[0].Blanks == cells.Bad { // a declaration may share its line
		start = t.Text[:t.Records[0].End]
	}
	return bytes.Contains(start, []byte("#define ")) || bytes.ContainsAny(start, "[({") && codeStart().Match(start)
}

// findForms returns an error if most puzzles are followed by other forms of
// themselves, which the layout takes for more puzzles.
func (t *trial) findForms() error {
	const enough = 60
	grids := t.Puzzles[:min(len(t.Puzzles), enough)]
	var raws, titles [][]byte
	end := int32(0)
	for i, r := range t.Records {
		if r.Blanks != cells.Bad && len(raws) < enough {
			raws, titles = append(raws, t.Raw(i)), append(titles, t.Text[end:r.Start])
		}
		end = r.End
	}
	drawn := t.Kind == format.KindGrids
	puzzles, followed := freetext.Forms(grids, func(puzzle, i int, same bool) bool {
		if drawn {
			return !same && !bytes.Equal(letters(titles[puzzle]), letters(titles[i])) || (linesIn(raws[puzzle]) > 1) != (linesIn(raws[i]) > 1)
		}
		// In a list, a puzzle may well be followed by itself or by an easier one.
		return !same && !t.Declared && !bytes.Equal(letters(raws[puzzle]), letters(raws[i]))
	})
	if !t.Declared && 2*followed <= puzzles { // or each solution stands first
		backwards := slices.Clone(grids)
		slices.Reverse(backwards)
		puzzles, followed = freetext.Forms(backwards, func(int, int, bool) bool { return false })
	}
	// One puzzle and its solution may be chance, unless they are drawn or labelled.
	if 2*followed <= puzzles || followed < 2 && !drawn && (t.Kind != format.KindTable || puzzles > 1) {
		return nil
	}
	return advice.Errorf("most puzzles are followed by more than one form of themselves, such as a solution or a half-solved state; "+
		"give %s text to read each puzzle once, or name the format or the puzzle's column to read every grid as a puzzle", formatOption)
}

// endsWithSolutions reports whether the grids are drawn as in a book, with the
// solutions at the back.
func (t *trial) endsWithSolutions() bool {
	n := len(t.Puzzles) / 2
	for i := range n {
		if puzzle, back := &t.Puzzles[i], &t.Puzzles[n+i]; puzzle.Clues() == solver.NumCells || back.Clues() < solver.NumCells || !find.Related(puzzle, back) {
			return false
		}
	}
	return n > 1 && t.Kind == format.KindGrids
}

func letters(text []byte) []byte {
	return bytes.Join(bytes.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), nil)
}

// isKeptBy reports whether the finder sees every puzzle that the layout yields.
func (t *trial) isKeptBy(head *format.Head) bool {
	found := map[solver.Grid]bool{}
	for g := range freetext.Uncommented(head.Text) {
		found[g.Digits] = true
	}
	for _, p := range t.Puzzles {
		if !found[p] {
			return false
		}
	}
	return true
}
