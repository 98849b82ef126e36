package audit

import (
	"bytes"
	"cmp"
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

// objection returns why the layout would give wrong records without a word, or nil.
func (t *trial) objection() error {
	return cmp.Or(t.findApart(), t.findReplaced(), t.findSeveral(), t.findForms())
}

func (t *trial) at(offset int, err error) error {
	return &cutter.LineError{Line: lines.Number(t.Text, offset), Err: err}
}

// findApart objects to grids that are drawn as in a book, with the solutions at the back.
func (t *trial) findApart() error {
	if t.Kind == cutter.KindGrids && roles.AreApart(t.puzzles) {
		return roles.ErrApart
	}
	return nil
}

// findReplaced objects to full grids that are read in place of their puzzles.
func (t *trial) findReplaced() error {
	if t.Declared && 2*t.Full <= len(t.puzzles) {
		return nil
	}
	var replaced []sighting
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
func (t *trial) findSeveral() error {
	isProgram := t.startsAsCode()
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
func (t *trial) findForms() error {
	if t.isStacked() {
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
	byChance := t.Declared && !t.isBare() || t.Solution >= 0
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

// isStacked reports whether most puzzles have their solutions below them, in other records.
func (t *trial) isStacked() bool {
	return !t.Declared && (t.seen.Stacked() || t.Solution < 0 && roles.CountPairs(t.puzzles).Stacked())
}

func isDrawn(raw []byte) bool { return lines.Size(raw, true) < len(raw) }

// sameWords reports whether two texts have the same letters.
func sameWords(a, b []byte) bool {
	letters := func(text []byte) []byte {
		return bytes.Join(bytes.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), nil)
	}
	return bytes.Equal(letters(a), letters(b))
}
