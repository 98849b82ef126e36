package roles

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// texts counts the fields of a column that have grids within text.
type texts struct {
	puzzles int
	sound   bool
	// answers have a full grid, and onlyAnswers no puzzle beside it.
	answers, onlyAnswers int
	// fitting have one after the puzzle that keeps its givens.
	fitting int
	// several have more than one puzzle; see [find.Prompt].
	several int
	// unread have what may be a puzzle that cannot be read, after any that can.
	unread int

	first, last, reply series
}

func (t *texts) endsWithExample() bool { return t.last.repeats() && t.first.varies }

// hasExample reports whether the texts start with the same puzzle, and go on to their own.
func (t *texts) hasExample() bool { return t.several > 0 && t.first.repeats() }

// follows reports whether the last puzzle is that of other texts, with more cells filled in.
func (t *texts) follows(other *texts) bool {
	state, puzzle := t.last.grid, other.last.grid
	return state.Clues() > puzzle.Clues() && find.Related(puzzle, state)
}

// A series tells a grid that is the record's own from an example that all repeat.
type series struct {
	grid   solver.Board
	n      int
	varies bool
	// sum is the same for the same grids in the same order.
	sum uint32
}

func (s *series) add(g solver.Board) {
	s.varies = s.varies || s.n > 0 && !s.grid.Equal(g)
	s.grid.CopyFrom(g)
	s.n++
	s.sum = crc32.Update(s.sum, crc32.IEEETable, s.grid.Cells)
}

func (s *series) equals(other *series) bool {
	return s.n == other.n && s.sum == other.sum && s.grid.Equal(other.grid)
}

func (s *series) repeats() bool { return s.n > 1 && !s.varies }

// AddText counts the grids within a field that is not itself one.
func (c *Column) AddText(field []byte) {
	c.AddNumbers(field)
	if c.Plain || len(field) < cells.Fewest || cells.Stump(field) {
		return
	}
	t := &c.texts
	var p find.Prompt
	var answer cells.Grid
	field = cells.Unescape(field)
	hasPuzzle := p.Read(field) == nil
	hasAnswer := find.Reply(&answer, field, &p) == nil && answer.IsFull()
	t.answers += oneIf(hasAnswer)
	// A hash has digits enough too, but nothing between them.
	rest := field[p.End:]
	hasDigits := cells.Givens(rest)-answer.Len()*oneIf(hasAnswer) >= cells.FewestGivens
	lacksGrid := !hasPuzzle && !hasAnswer && len(field) >= cells.UsualCells
	isAsked := NamesPrompt(c.Name) || NamesPuzzle(c.Name)
	hasDigits = hasDigits && len(field) >= cells.Half && bytes.ContainsAny(rest, " ,?\n\\")
	t.unread += oneIf(hasDigits || lacksGrid && isAsked)
	if !hasPuzzle {
		t.onlyAnswers += oneIf(hasAnswer)
		return
	}
	t.puzzles++
	t.sound = t.sound || cells.IsPlausible(p.Last.Board())
	c.size = max(c.size, p.Last.Size())
	c.plausible++
	t.several += oneIf(p.Several)
	t.first.add(p.First.Board())
	t.last.add(p.Last.Board())
	if hasAnswer {
		t.reply.add(answer.Board())
		t.fitting += oneIf(find.Related(p.Last.Board(), answer.Board()))
	}
}

// AddNumbers keeps a field of numbers, which may turn out to have an offset.
func (c *Column) AddNumbers(field []byte) {
	const enough = 32 // strings of digits, which seldom have one
	if len(field) < cells.Fewest || c.joined && len(c.values) == enough {
		return
	}
	var n notation.Numbers
	if n.Find(field) {
		c.values = append(c.values, slices.Clone(n.Values()))
		c.joined = n.Joined
	}
}

// settle decides how a column holds its grids, and counts them accordingly.
func (c *Column) settle(head *cutter.Head) (f notation.Format) {
	f.Offset = notation.Offset(c.values, c.joined, head.CellOffset)
	if f.Offset != 0 {
		*c = Column{Name: c.Name, values: c.values}
		var g cells.Grid
		for _, stored := range c.values {
			bad := g.SetNumbers(stored, f.Offset)
			f.Size = g.Size()
			if bad < 0 {
				c.AddGrid(g.Board())
			} else {
				c.damaged, c.size = c.damaged+1, max(c.size, f.Size)
			}
		}
		return f
	}
	if _, symbols := head.Style.Of(cmp.Or(c.size, cells.Usual)); strings.Contains(symbols, "0") {
		c.puzzles, c.full = c.puzzles-c.fullFromZero, c.full+c.fullFromZero
	}
	t := &c.texts
	c.inText = t.puzzles+t.onlyAnswers > c.Grids()
	if !c.inText {
		return f
	}
	c.plainFull = c.full
	c.damaged, c.damagedPuzzles = 0, 0
	c.puzzles += t.puzzles
	c.full += t.onlyAnswers
	c.sound = c.sound || t.sound
	switch {
	case c.full > c.puzzles:
		f.Text = notation.Answer
	case t.endsWithExample():
		f.Text = notation.FirstPuzzle
	default:
		f.Text = notation.LastPuzzle
	}
	return f
}

// HoldsTexts reports whether the column has grids within text, or as numbers with an offset.
func (c *Column) HoldsTexts() bool { return c.texts.puzzles+c.texts.answers+len(c.values) > 0 }

// holdsReplies reports whether the texts answer their own puzzles.
func (c *Column) holdsReplies() bool {
	t := &c.texts
	return c.inText && (t.reply.varies || t.fitting > 0 && !t.endsWithExample())
}

// checkTexts refuses a choice that would leave puzzles within text unseen.
func checkTexts(columns []Column, puzzle *Column, f notation.Format) error {
	t := &puzzle.texts
	if f.Text == notation.LastPuzzle && 2*t.several > t.puzzles && !t.first.repeats() {
		return advice.Errorf("column %q holds several puzzles in one text; "+
			"to read only the last of each, name it with %s", puzzle.Name, PuzzleOption)
	}
	if puzzle.inText && t.first.repeats() && t.last.repeats() && 2*t.unread > t.puzzles {
		return advice.Errorf("column %q has the same puzzle in each record, "+
			"which may be an example before one that cannot be read; "+
			"to take it, name the column with %s", puzzle.Name, PuzzleOption)
	}
	namedAsAnswer := rank(puzzle.Name, slices.Concat(solutionWords, predictionWords, referenceWords)) > 0
	if puzzle.puzzles > 0 || !puzzle.inText && !namedAsAnswer {
		return nil
	}
	for i := range columns {
		if c := &columns[i]; 2*c.texts.unread > puzzle.full {
			return advice.Errorf("column %q seems to hold puzzles in a notation that cannot be "+
				"read, and only their solutions were found; "+
				"to take those for the puzzles, give %s %q", c.Name, PuzzleOption, puzzle.Name)
		}
	}
	return nil
}
