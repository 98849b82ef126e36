// Package freetext reads the grids that package find sees in a file of no known
// format, such as XML, YAML, SQL, source code or a log.
//
// The text around them cannot be kept when records are written again, so a
// record is given as a line of CSV: its puzzle, and its solution if the file has those.
package freetext

import (
	"bytes"
	"math"
	"slices"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// syntax is the [cutter.Cutter] of such a file.
type syntax struct {
	// solved says that full grids are solutions, and solutionFirst that each
	// stands before its puzzle.
	solved, solutionFirst bool
	// states says that a puzzle with more givens is a state of the one before it.
	states bool
	// apart says that the solutions have a list of their own, so that each is a record.
	apart bool
	// reach is how much text is searched for a record, which must start in its first
	// half. Each search starts afresh, so that the size of blocks does not matter.
	reach int
}

// A record is a puzzle and its other forms.
type record struct {
	cells.Span
	puzzle, solution find.Grid // each absent if its End is 0
	// gaps has the text between its grids.
	gaps []cells.Span
	// unpaired is its solution, in a file whose head has none.
	unpaired cells.Span
}

// add adds a grid to a record, unless it starts the next.
func (s *syntax) add(r *record, g *find.Grid, text []byte) bool {
	isSolution := s.solved && g.WasSolution(text)
	switch {
	case isSolution && r.solution.End == 0 && (r.End == 0 || !s.solutionFirst):
		r.solution = *g
	case !isSolution && r.puzzle.End == 0 && (r.End == 0 || s.solutionFirst):
		r.puzzle = *g
	case g.Fault != nil || !r.puzzle.IsPuzzle() || s.solutionFirst && isSolution:
		return false
	default:
		form := roles.FormOf(r.puzzle.Board(), g.Board())
		writtenAlike := r.puzzle.End-r.puzzle.Start == g.End-g.Start
		// In a list of like records, it is the next one.
		isState := s.states && !bytes.Equal(lastWord(text[:r.puzzle.Start]), lastWord(text[:g.Start]))
		isNext := form == roles.Repeated && writtenAlike || form == roles.Advanced && !isState
		if form == roles.Unrelated || isNext {
			return false
		}
		if form == roles.Answered && !s.solved {
			r.unpaired = g.Span
		}
	}
	if r.End == 0 {
		r.Start = g.Start
	} else if g.Start > r.End {
		r.gaps = append(r.gaps, cells.Span{Start: r.End, End: g.Start})
	}
	r.End = g.End
	return true
}

// lastWord returns the last run of letters in a text, such as a grid's tag or label.
func lastWord(text []byte) []byte {
	text = bytes.TrimRightFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return text[len(bytes.TrimRightFunc(text, unicode.IsLetter)):]
}

// next finds the first record of a text, if it is near, and returns how much
// text that has dealt with.
func (s *syntax) next(r *record, style *notation.Style, text []byte, final bool) int {
	*r = record{gaps: r.gaps[:0]}
	limit := len(text)
	if !final || len(text) > s.reach {
		text, limit = text[:s.reach], s.reach/2
	}
	following := len(text)
	for g := range find.Uncommented(text) {
		if g.Fault == nil {
			g.Fault = style.Apply(&g.Grid)
		}
		if g.Start >= limit || !s.add(r, g, text) {
			following = g.Start
			break
		}
	}
	switch rest := r.End + lines.Size(text[r.End:following], following == limit); {
	case r.End > 0:
		return rest // with the rest of its line, unless the next starts there
	case limit == len(text):
		return limit
	}
	if i := bytes.LastIndexByte(text[:limit], '\n'); i > 0 {
		return i + 1
	}
	return max(bytes.LastIndexAny(text[:limit], " ,>"), limit/2)
}

// Cut finds the records and writes them to b.Scratch, which Parse adds to the text.
func (s *syntax) Cut(b *cutter.Batch, w cutter.Window) (int, error) {
	var r record
	at := 0
	b.Scratch = b.Scratch[:0]
	for len(b.Records) < min(w.Records, math.MaxInt16) && at < min(w.Before, len(w.Text)) {
		text := w.Text[at:]
		if len(text) <= s.reach && !w.Final {
			break
		}
		size := s.next(&r, b.Style, text, w.Final)
		if left := w.Before - at; w.Stops && (r.End == 0 || r.Start >= left) {
			r.End, size = 0, min(size, left) // what lies beyond is for the next reader
		}
		if r.End == 0 {
			s.passOver(b, text, at, cells.Span{End: size}).EndsFile = size == len(text)
		} else {
			s.passOver(b, text, at, cells.Span{End: r.Start})
			s.keep(b, &r, text, b.Lines+lines.Number(text, r.Start)-1)
			for _, gap := range append(r.gaps, cells.Span{Start: r.End, End: size}) {
				s.passOver(b, text, at, gap).Count = 0
			}
			if r.unpaired.End > 0 {
				solution := s.passOver(b, text, at, r.unpaired)
				solution.Count, solution.Solutions = 0, true
			}
		}
		n := lines.Count(text[:size])
		at, b.Lines = at+size, b.Lines+n
	}
	return at, nil
}

// passOver passes over a part of a text, which starts at an offset in the batch. It counts
// the whole lines in it that say something.
func (s *syntax) passOver(b *cutter.Batch, text []byte, offset int, part cells.Span) *cutter.Passed {
	count := 0
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	whole := lines.Whole(text[part.Start:min(part.End+1, len(text))], part.End == len(text))
	for _, line := range lines.All(whole) {
		if !find.IsComment(line) && bytes.ContainsFunc(line, isWord) {
			count++
		}
	}
	line := b.Lines + lines.Number(text, part.Start) - 1
	return b.PassOver(cells.Span{Start: offset + part.Start, End: offset + part.End}, line, count)
}

func (s *syntax) keep(b *cutter.Batch, r *record, text []byte, line int) {
	start := len(b.Scratch)
	blanks := cells.BlanksOf(&r.puzzle.Grid)
	blank := byte('.')
	fault := r.puzzle.Fault
	if written := r.puzzle.In(text); len(written) == 0 {
		fault = errNoPuzzle
	} else if len(written) == r.puzzle.Len() && bytes.IndexByte(written, '0') >= 0 {
		blanks, blank = cells.Zeros, '0'
	}
	b.Scratch = appendField(b.Scratch, &r.puzzle, text, blank)
	if s.solved {
		b.Scratch = appendField(append(b.Scratch, ','), &r.solution, text, blank)
	}
	b.Scratch = append(b.Scratch, '\n')
	added := b.Add(start, len(b.Scratch), line)
	if r.solution.Fault != nil {
		b.SolutionFaults = append(b.SolutionFaults, r.solution.Fault)
		added.Note = int16(len(b.SolutionFaults))
	}
	b.Grid = r.puzzle.Grid
	b.Settle(added, blanks, cutter.Puzzle(fault))
}

// appendField appends a grid. A damaged one stays as written, but on one line,
// and stays damaged.
func appendField(dst []byte, g *find.Grid, text []byte, blank byte) []byte {
	if g.End > 0 && g.Fault == nil {
		return g.AppendTo(dst, blank)
	}
	words := bytes.FieldsFunc(g.In(text), func(r rune) bool { return r <= ' ' || r == ',' || r == '"' })
	field := bytes.Join(words, []byte(" "))
	if cells.IsGrid(field) {
		dst = append(dst, '?')
	}
	return append(dst, field...)
}

func (s *syntax) Parse(b *cutter.Batch) {
	for i := range b.Records {
		b.Records[i].Start += int32(len(b.Text))
		b.Records[i].End += int32(len(b.Text))
	}
	b.Text = append(slices.Clip(b.Text), b.Scratch...)
}

func (s *syntax) Field(b *cutter.Batch, i, column int) []byte {
	puzzle, solution, _ := bytes.Cut(lines.Content(b.Raw(i)), []byte(","))
	switch column {
	case 0:
		return puzzle
	case 1:
		return solution
	}
	return nil
}

func (s *syntax) Grid(b *cutter.Batch, i, column int, g *cells.Grid) error {
	if n := b.Records[i].Note; column == 1 && n > 0 {
		return b.SolutionFaults[n-1]
	}
	_, err := notation.Format{}.Read(g, s.Field(b, i, column))
	return err
}

func (s *syntax) Rewrite(dst []byte, b *cutter.Batch, i int, e *notation.Edit) []byte {
	e.Begin(dst, b.Raw(i), '.')
	end := len(s.Field(b, i, 0))
	e.Field(0, cells.Span{End: end}, nil, "")
	if s.solved {
		e.Field(1, cells.Span{Start: end + 1, End: len(b.Raw(i)) - 1}, nil, "")
	}
	return e.End()
}
