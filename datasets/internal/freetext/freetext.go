// Package freetext reads the grids that package find sees in a file of no known
// format, such as XML, YAML, SQL, source code or a log.
//
// The text around them cannot be kept when records are written again, so a
// record is given as a line of CSV: its puzzle, and its solution if the file has those.
package freetext

import (
	"bytes"
	"iter"
	"slices"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/find"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/gridfield"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// reach is how much text is searched for a record, which must start in its first
// half. Each search starts afresh, so that the size of blocks does not matter.
const reach = 64 << 10

// syntax is the [format.Syntax] of such a file.
type syntax struct {
	// solved says that full grids are solutions, and solutionFirst that each
	// stands before its puzzle.
	solved, solutionFirst bool
	// states says that a puzzle with more givens is a state of the one before it.
	states bool
	// apart says that the solutions have a list of their own, so that each is a record.
	apart bool
}

// A record is a puzzle and its other forms.
type record struct {
	cells.Span
	puzzle, solution find.Grid // each absent if its End is 0
}

// Uncommented yields the grids of a text, but for those on lines that are comments.
func Uncommented(text []byte) iter.Seq[*find.Grid] {
	return func(yield func(*find.Grid) bool) {
		line, seen := 0, 0
		for g := range find.All(text) {
			if i := bytes.LastIndexAny(text[seen:g.Start], "\r\n"); i >= 0 {
				line = seen + i + 1
			}
			if seen = g.Start; !isComment(text[line:g.Start]) && !yield(g) {
				return
			}
		}
	}
}

// isComment is [lines.IsComment], but for a macro in C.
func isComment(line []byte) bool {
	return lines.IsComment(line) && !bytes.HasPrefix(lines.TrimLeft(line), []byte("#define "))
}

// add adds a grid to a record, unless it starts the next.
func (s *syntax) add(r *record, g *find.Grid, text []byte) bool {
	isSolution := s.solved && (g.IsFull() || g.Fault != nil && cells.Givens(g.In(text)) >= cells.NearlyFull)
	switch {
	case isSolution && r.solution.End == 0 && (r.End == 0 || !s.solutionFirst):
		r.solution = *g
	case !isSolution && r.puzzle.End == 0 && (r.End == 0 || s.solutionFirst):
		r.puzzle = *g
	case g.Fault != nil || !r.puzzle.IsPuzzle() || s.solutionFirst && isSolution:
		return false
	default:
		form := formOf(&r.puzzle.Digits, &g.Digits)
		if isSame := r.puzzle.End-r.puzzle.Start == g.End-g.Start; form == unrelated || form == repeated && isSame || form == advanced && !s.states {
			return false
		}
	}
	if r.End == 0 {
		r.Start = g.Start
	}
	r.End = g.End
	return true
}

// next finds the first record of a text, if it is near, and returns how much
// text that has dealt with.
func (s *syntax) next(r *record, text []byte, final bool) int {
	*r = record{}
	limit := len(text)
	if !final || len(text) > reach {
		text, limit = text[:reach], reach/2
	}
	following := len(text)
	for g := range Uncommented(text) {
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
func (s *syntax) Cut(b *format.Batch, w format.Window) (int, error) {
	var r record
	at := 0
	for b.Scratch = b.Scratch[:0]; len(b.Records) < w.Records && at < min(w.Before, len(w.Text)); {
		text := w.Text[at:]
		if len(text) <= reach && !w.Final {
			break
		}
		size := s.next(&r, text, w.Final)
		before := text[:size]
		if r.End > 0 {
			before = lines.Whole(text[:r.Start+1], false)
		}
		s.passOver(b, before, size == len(text) && r.End == 0)
		if r.End > 0 {
			n, _ := lines.Count(before)
			s.keep(b, &r, text, b.Lines+n)
		}
		n, _ := lines.Count(text[:size])
		at, b.Lines = at+size, b.Lines+n
	}
	return at, nil
}

// passOver counts lines without a grid as skipped, but makes a malformed record of
// what was meant for one: a word that resembles a grid, or the last rows of the file.
func (s *syntax) passOver(b *format.Batch, text []byte, last bool) {
	number, cutShort := b.Lines, last && find.HasLooseRows(text)
	for _, line := range lines.All(text) {
		var damaged find.Grid
		if word := cells.Damaged(line); word != nil {
			damaged.Fault = cells.Fault(word)
		}
		if cutShort && damaged.Fault == nil && find.HasLooseRows(line) {
			damaged.Fault, cutShort = errCutShort, false
		}
		switch damaged.End = len(line); {
		case isComment(line):
		case damaged.Fault != nil:
			s.keep(b, &record{puzzle: damaged}, line, number)
		case bytes.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
			b.Skipped++
		}
		number++
	}
}

func (s *syntax) keep(b *format.Batch, r *record, text []byte, line int) {
	start, blanks, blank, fault := len(b.Scratch), cells.BlanksOf(&r.puzzle.Digits), byte('.'), r.puzzle.Fault
	if written := r.puzzle.In(text); len(written) == 0 {
		fault = errNoPuzzle
	} else if len(written) == solver.NumCells && bytes.IndexByte(written, '0') >= 0 {
		blanks, blank = cells.Zeros, '0'
	}
	if b.Scratch = appendField(b.Scratch, &r.puzzle, text, blank); s.solved {
		b.Scratch = appendField(append(b.Scratch, ','), &r.solution, text, blank)
	}
	if r.solution.Fault != nil {
		if b.SolutionFaults == nil {
			b.SolutionFaults = map[int]error{}
		}
		b.SolutionFaults[len(b.Records)] = r.solution.Fault
	}
	b.Scratch = append(b.Scratch, '\n')
	*b.Next() = r.puzzle.Digits
	b.Settle(b.Add(start, len(b.Scratch), line), blanks, format.Puzzle(fault))
}

// appendField appends a grid. A damaged one stays as written, but on one line,
// and stays damaged.
func appendField(dst []byte, g *find.Grid, text []byte, blank byte) []byte {
	if g.End > 0 && g.Fault == nil {
		return g.Digits.Append(dst, blank)
	}
	words := bytes.FieldsFunc(g.In(text), func(r rune) bool { return r <= ' ' || r == ',' || r == '"' })
	field := bytes.Join(words, []byte(" "))
	if cells.IsGrid(field) {
		dst = append(dst, '?')
	}
	return append(dst, field...)
}

func (s *syntax) Parse(b *format.Batch) {
	for i := range b.Records {
		b.Records[i].Start += int32(len(b.Text))
		b.Records[i].End += int32(len(b.Text))
	}
	b.Text = append(slices.Clip(b.Text), b.Scratch...)
}

func (s *syntax) Field(b *format.Batch, i, column int) []byte {
	puzzle, solution, _ := bytes.Cut(lines.Content(b.Raw(i)), []byte(","))
	switch column {
	case 0:
		return puzzle
	case 1:
		return solution
	}
	return nil
}

func (s *syntax) Grid(b *format.Batch, i, column int, g *solver.Grid) error {
	if fault := b.SolutionFaults[i]; column == 1 && fault != nil {
		return fault
	}
	_, err := gridfield.Format{}.Read(g, s.Field(b, i, column))
	return err
}

func (s *syntax) Rewrite(dst []byte, b *format.Batch, i int, e *gridfield.Edit) []byte {
	e.Begin(dst, b.Raw(i), '.')
	e.Field(0, cells.Span{End: solver.NumCells}, nil, "")
	if s.solved {
		e.Field(1, cells.Span{Start: solver.NumCells + 1, End: len(b.Raw(i)) - 1}, nil, "")
	}
	return e.End()
}
