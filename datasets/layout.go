package datasets

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/tabular"
)

// A Layout says how a file holds its puzzles. Columns are indexed from 0. It
// never changes, so any goroutine may use it.
type Layout struct {
	// GridColumns is how many columns the puzzle takes, and the stored solution: one, or
	// one for each row or cell.
	GridColumns int

	// Texts says which columns have their grids within text, such as a prompt.
	Texts map[int]bool
	// Inner names the members of JSON objects that are one column each. A block
	// gives them as fields too, by these indexes, which lie beyond the columns.
	Inner map[int]string

	found  *cutter.Layout // which has much that is only for the cutters
	layers []string       // compression and encoding
	moves  []int          // the columns that give a cell of the puzzle, or its digit
}

func newLayout(found *cutter.Layout, layers []string) *Layout {
	l := &Layout{
		GridColumns: max(found.GridColumns, 1), Texts: map[int]bool{}, Inner: found.Inner,
		found: found, layers: layers,
	}
	hasRole := func(column int) bool { return column == found.Puzzle || column == found.Solution }
	l.moves = slices.DeleteFunc(notation.MoveColumns(found.Columns), hasRole)
	for column, f := range found.Formats {
		l.Texts[column] = f.Text != 0
	}
	return l
}

// String describes the layout, as in "CSV with header, puzzle in column 2,
// solution in column 3".
func (l *Layout) String() string {
	if len(l.layers) == 0 {
		return l.found.Description
	}
	return fmt.Sprintf("%s (%s)", l.found.Description, strings.Join(l.layers, ", "))
}

// Type returns the type of a column.
func (l *Layout) Type(column int) tabular.Type {
	if column < 0 || column >= len(l.found.Types) {
		return tabular.Text
	}
	return l.found.Types[column]
}

// Kind returns the kind of file.
func (l *Layout) Kind() Kind { return l.found.Kind }

// Columns returns the names in the header, or the keys of JSON objects. A column
// without a name is "column1" and so on.
func (l *Layout) Columns() []string { return slices.Clone(l.found.Columns) }

// Column returns the index of a column given by its number from 1, or by its
// name in any letter case.
func (l *Layout) Column(nameOrNumber string) (int, error) {
	return roles.Find(l.found.Columns, nameOrNumber)
}

// PuzzleColumn returns the index of the puzzle's column, or of the first if
// it takes several.
func (l *Layout) PuzzleColumn() int { return l.found.Puzzle }

// SolutionColumn returns the index of the stored solution's column, or -1. It is
// the puzzle's own if a conversation holds both, and only [Block.Stored] reads it then.
func (l *Layout) SolutionColumn() int { return l.found.Solution }

// HasSolution reports whether the file stores solutions, for some records at least.
func (l *Layout) HasSolution() bool { return l.found.Solution >= 0 }

// PuzzleOffset returns what the file adds to each cell of its puzzles; see [Options.CellOffset].
func (l *Layout) PuzzleOffset() int { return l.found.Formats.Of(l.found.Puzzle).Offset }

// Symbols returns the characters in which the file has the digits from 1 up: a set for
// each size of which the options or the head of the file tell them.
func (l *Layout) Symbols() []string { return l.found.Style.Known() }

// DeclaredCount returns the number of puzzles that a count line gives, and that
// line's number, which is 0 if there is none. For a binary file, n counts its rows.
func (l *Layout) DeclaredCount() (n, line int64) { return l.found.Count, l.found.CountLine }

// Frame returns what stands before, between and after the [Block.Raw] records in
// a file of this layout: the header, JSON's brackets and commas, or an empty line
// between grids. Titles, comments and the count line are no part of it.
func (l *Layout) Frame() (head, between, tail []byte) {
	return []byte(l.found.Head), []byte(l.found.Between), []byte(l.found.Tail)
}

// Matches reports whether the records of two layouts can stand in one file, in
// the frame of either, and be read back as they are.
func (l *Layout) Matches(other *Layout) bool {
	a, b := l.found, other.found
	if a.Kind != b.Kind || a.Notation != b.Notation || !a.Style.Agrees(b.Style) {
		return false
	}
	if a.Keyed && b.Keyed {
		return l.SameGrids(other)
	}
	switch {
	case a.Puzzle != b.Puzzle || a.Solution != b.Solution:
		return false
	case a.Formats.Of(a.Puzzle) != b.Formats.Of(b.Puzzle):
		return false
	case a.Formats.Of(a.Solution) != b.Formats.Of(b.Solution):
		return false
	case a.Kind.Binary() && !slices.Equal(a.Types, b.Types):
		return false
	}
	return slices.EqualFunc(a.Columns, b.Columns, strings.EqualFold)
}

// SameGrids reports whether two layouts write the puzzle and the solution alike, under
// the same names, in whatever order.
func (l *Layout) SameGrids(other *Layout) bool {
	a, b := l.found, other.found
	same := func(inA, inB int) bool {
		if inA < 0 || inB < 0 {
			return inA == inB
		}
		return a.Columns[inA] == b.Columns[inB] && a.Formats.Of(inA) == b.Formats.Of(inB)
	}
	return a.Kind == b.Kind && a.GridColumns == b.GridColumns &&
		same(a.Puzzle, b.Puzzle) && same(a.Solution, b.Solution)
}

// Splittable returns why [Reader.Range] cannot work on the file, or nil.
func (l *Layout) Splittable() error {
	switch {
	case len(l.layers) > 0 && strings.HasPrefix(l.layers[0], "UTF"):
		return fmt.Errorf("it is in %s", l.layers[0])
	case len(l.layers) > 0 && slices.Contains([]string{"zip", "tar", "xlsx"}, l.layers[0]):
		return fmt.Errorf("it is inside a file of type %s", l.layers[0])
	case len(l.layers) > 0:
		return fmt.Errorf("it is compressed with %s", l.layers[0])
	case l.found.Unsplittable != "":
		return errors.New(l.found.Unsplittable)
	}
	return nil
}
