package delimited

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/internal/human"
)

var (
	errUnclosed  = errors.New("a quote is never closed")
	errReordered = errors.New("this header orders its columns differently from the first; " +
		"give each of the joined files by itself")
	errDeleted = errors.New("puzzle has pencilmarks (HoDoKu's deleted candidates), " +
		"and its givens alone are another puzzle")
)

// parseRecord reads any line of the body.
func (t *table) parseRecord(b *cutter.Batch, start, end, line int) {
	start += lines.Mark(b.Text[start:end])
	r := row{fields: b.Fields}
	r.split(t.sep, b.Text[start:end])
	b.Fields = r.fields
	if t.isComment(&r) {
		if isHashID(&r) && t.puzzle > 0 && cells.Resembles(r.field(t.puzzle)) {
			b.Skipped++
		}
		return
	}
	if t.isEmpty(&r) && !t.everyLine {
		if t.spread.emptyCells && len(r.fields) == t.usualWidth {
			b.Skipped++ // it may be the empty puzzle
		}
		return
	}
	blanks, drift, fault := t.readPuzzle(&b.Grid, &r)
	mayBeRule := b.Grid.Size() != cells.Usual && b.Grid.Clues() == 0 // as 16 dashes are
	if fault != nil || mayBeRule {
		switch header := t.asHeader(&r); {
		case header == repeated:
			return
		case t.isTitle(&r) && !t.everyLine:
			b.PassOver(cells.Span{Start: start, End: end}, line, 1)
			return
		case header == reordered:
			fault = errReordered
		}
	}
	record := b.Add(start, end, line)
	record.Note = int16(drift)
	b.Settle(record, blanks, fault)
	if record.Blanks != cells.Bad && (len(r.text) >= t.long || len(r.fields)-drift > t.expectedWidth()) {
		if surplus := t.surplus(&r, drift, b.Grid.Len()); len(surplus) > 0 {
			b.NoteSurplus(len(b.Records)-1, cells.Of(b.Text, surplus))
		}
	}
}

func (t *table) isComment(r *row) bool {
	if !lines.IsComment(r.text) || t.replies {
		return false
	}
	isRecord := t.hashIDs && isHashID(r)
	return !isRecord && !t.isReply(r)
}

// isReply reports whether a line of predictions has words, or ##, and then a full
// grid. If it starts with #, that is a heading in Markdown.
func (t *table) isReply(r *row) bool {
	if t.everyLine {
		for g := range find.All(r.text) {
			words := r.text[:g.Start]
			isProse := bytes.ContainsFunc(words, unicode.IsLetter) || bytes.HasPrefix(words, []byte("##"))
			return g.IsFull() && isProse && bytes.Contains(words, []byte(" "))
		}
	}
	return false
}

// isHashID reports whether a row starts like "#12" and not like "# a remark",
// or like a puzzle that has been commented out.
func isHashID(r *row) bool {
	id := lines.Trim(r.field(0))
	isID := len(id) > 1 && lines.IsComment(id) && lines.Space(id[1:]) == 0
	return isID && len(r.fields) > 1 && !cells.Resembles(id)
}

// isEmpty takes a row of separators for empty, as spreadsheets write one, unless
// it has the spaces that the file writes for blanks.
func (t *table) isEmpty(r *row) bool {
	hasBlanks := t.spread.emptyCells && len(r.fields) == t.usualWidth && len(r.text) >= len(r.fields)
	return r.filled() == 0 && !hasBlanks
}

// mayDeleteCandidates reports whether the table may be in HoDoKu's library format.
func (t *table) mayDeleteCandidates() bool { return t.sep == ':' && t.puzzle == 3 }

func (t *table) readPuzzle(g *cells.Grid, r *row) (blanks cells.Blanks, drift int, fault error) {
	if r.unclosed {
		return cells.Bad, 0, errUnclosed
	}
	if t.everyLine && t.isEmpty(r) {
		return cells.Bad, 0, cutter.Puzzle(cells.ErrEmpty)
	}
	if t.spread.starts(t.puzzle) {
		return cells.Marks, 0, cutter.Puzzle(t.readSpread(g, r, t.puzzle))
	}
	if t.mayDeleteCandidates() && cells.DeletesCandidates(r.text) {
		return cells.Bad, 0, errDeleted
	}
	field := r.field(t.puzzle)
	if f := t.formats.Of(t.puzzle); f != (notation.Format{}) {
		blanks, fault = f.Read(g, field)
		return blanks, 0, cutter.Puzzle(fault)
	}
	form, blanks := cells.Read(g, field)
	if blanks <= cells.Full {
		other, drifted, fault := t.findMovedPuzzle(r, form != cells.None)
		if fault != nil {
			return cells.Bad, 0, fault
		}
		if drifted {
			_, blanks = cells.Read(g, r.field(other))
			drift = other - t.puzzle
		}
	}
	return blanks, drift, nil
}

// findMovedPuzzle decides about a row whose puzzle column holds a full grid or no
// grid. The puzzle may stand in another column, and then a full grid is its
// solution and must not pass for it.
func (t *table) findMovedPuzzle(r *row, full bool) (other int, drifted bool, fault error) {
	field := r.field(t.puzzle)
	other = -1
	if full || !cells.Resembles(field) {
		other = t.strayPuzzle(r)
	}
	pushed := len(r.fields) != t.usualWidth || t.header != nil && len(r.fields) > len(t.header)
	switch {
	case other >= 0 && t.drifts && (pushed || !slices.Contains(t.gridColumns, other)):
		return other, true, nil
	case other >= 0:
		return 0, false, fmt.Errorf("puzzle is in column %d, want column %d (joined files may "+
			"order their columns differently)", other+1, t.puzzle+1)
	case full:
		return 0, false, nil
	case field == nil:
		return 0, false, fmt.Errorf("puzzle is missing: the row has %s, and it should be in column %d",
			human.Plural(len(r.fields), "field"), t.puzzle+1)
	}
	return 0, false, cutter.Puzzle(cells.Fault(field))
}

// strayPuzzle returns the first column that holds a grid with blanks and has no
// business to, or -1. A column of predictions, say, has.
func (t *table) strayPuzzle(r *row) int {
	var g cells.Grid
	for c := range min(len(r.fields), limits.Columns) {
		if lines.IsComment(r.field(c)) && c > 0 {
			break
		}
		if c != t.solution && slices.Contains(t.gridColumns, c) {
			continue
		}
		// A stored solution with a blank or two is only a damaged one.
		_, blanks := cells.Read(&g, r.field(c))
		isSolution := c == t.solution && cells.IsNearlyFull(g.Board())
		if blanks > cells.Full && g.Clues() > 0 && g.IsMeant() && !isSolution {
			return c
		}
	}
	return -1
}

func (t *table) expectedWidth() int { return cmp.Or(len(t.header), t.usualWidth) }

// surplus returns the end of a row that its columns do not account for. That takes in
// the last column if more follow it, since a second record would have run into that.
func (t *table) surplus(r *row, drift, gridLength int) []byte {
	width := max(t.expectedWidth(), t.puzzle+1)
	last := min(len(r.fields)-drift, width) - 1
	at := r.fields[last+drift]
	run := cells.LongestRun(at.In(r.text))
	isBare := slices.Contains(t.gridColumns, last) && t.formats.Of(last).Text == 0
	switch {
	case r.remark() <= last+drift:
		return nil
	case isBare && cells.IsCount(len(run)) && len(run) >= gridLength:
		return r.text[cells.Of(r.text, run).End:]
	case isBare && len(run) >= gridLength:
		return r.text[cells.Of(r.text, run).Start+gridLength:]
	case len(r.fields)-drift <= width || last == t.puzzle:
		return r.text[at.End:]
	}
	return r.text[at.Start:]
}
