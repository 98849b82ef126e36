package jsons

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/tabular"
)

// choose finds the shape and the columns of records.
func (s *records) choose(samples [][]byte, head *cutter.Head, kind string) (*cutter.Layout, error) {
	votes := map[shape]int{}
	for _, sample := range samples {
		if s.search.isGrid(sample) {
			votes[bare]++
		} else if s.search.holdsGrid(sample) {
			votes[shape(sample[0])]++
		}
	}
	s.shape = slices.MaxFunc([]shape{object, tuple, bare}, func(a, b shape) int {
		return votes[a] - votes[b]
	})
	s.index, s.blank = map[string]int{}, '0'
	t := tally{
		records: s, byName: map[string]int{},
		within: &tally{records: new(records), byName: map[string]int{}},
	}
	for _, sample := range samples {
		t.addRecord(sample)
	}
	t.addNamed(head)
	l, err := roles.Choose(t.columns, head)
	if err != nil {
		return nil, err
	}
	s.puzzle, s.solution, s.formats = l.Puzzle, l.Solution, l.Formats
	s.anyKey = t.columns[l.Puzzle].Late && head.PuzzleColumn == ""
	l.Types = slices.Concat(t.types, []tabular.Type{tabular.Text}, t.within.types)
	l.Declared = true
	s.inner, l.Inner = t.within.paths, map[int]string{}
	for k := range s.inner {
		l.Inner[len(s.paths)+1+k] = t.within.columns[k].Name
	}
	for _, sample := range samples {
		puzzle, _ := s.lookUp(sample, s.puzzle)
		if resembles(puzzle) && isQuote(puzzle[0]) && s.formats.Of(s.puzzle).Text == 0 {
			s.blank = cells.Blank(puzzle)
			break
		}
	}
	l.Description, l.Notation, l.Keyed = kind, s.shape, s.shape == object
	if s.shape == bare {
		l.Description += l.Formats.Of(0).Describe()
		return l, nil
	}
	l.Description += ", puzzle in " + s.place(l, l.Puzzle)
	if l.Solution >= 0 {
		l.Description += ", solution in " + s.place(l, l.Solution)
	}
	return l, nil
}

func (s *records) place(l *cutter.Layout, column int) string {
	if s.shape == tuple {
		return fmt.Sprint("element ", column+1, l.Formats.Of(column).Describe())
	}
	return fmt.Sprintf("%q%s", l.Columns[column], l.Formats.Of(column).Describe())
}

// A tally finds the columns of records, and counts what they hold.
type tally struct {
	*records
	columns []roles.Column
	byName  map[string]int
	// types has the type on which the values of each column agree, nulls aside.
	types []tabular.Type
	typed []bool
	// within has the members of the objects that are one column each.
	within *tally
}

// addNamed adds the keys that the user has named and the head lacks, if they may yet come.
func (t *tally) addNamed(head *cutter.Head) {
	var names []string
	if head.NamesSolution() && head.More {
		names = append(names, head.SolutionColumn)
	}
	if head.Paused { // the first line may be cut short
		names = append(names, head.NotSolution...)
		if head.PuzzleColumn != "" || !slices.ContainsFunc(roles.Names(t.columns), roles.MayHoldPuzzle) {
			names = append(names, cmp.Or(head.PuzzleColumn, "puzzle"))
		}
	}
	for _, name := range names {
		if _, err := roles.Find(roles.Names(t.columns), name); err != nil && t.shape == object {
			if c := t.note(strings.Split(name, "."), []byte("null")); c != nil {
				c.Late = true
			}
		}
	}
}

func (t *tally) addRecord(record []byte) {
	switch {
	case t.shape == bare:
		t.add([]string{roles.Unnamed(0)}, record)
	case shape(record[0]) != t.shape || resembles(record):
	case t.shape == object:
		t.addMembers(nil, record)
	default:
		for c, i := newCursor(record), 0; c.next() && c.err == nil; i++ {
			t.add([]string{roles.Unnamed(i)}, c.value)
		}
	}
}

// addMembers gives a column to each member of an object. An object within it
// is one column too, unless it holds a grid.
func (t *tally) addMembers(path []string, object []byte) {
	for c := newCursor(object); c.next() && c.err == nil; {
		inner := append(slices.Clip(path), string(unescape(c.key)))
		if c.value[0] == '{' && (search{}).holdsGrid(c.value) {
			t.addMembers(inner, c.value)
		} else {
			t.add(inner, c.value)
			t.within.addWithin(inner, c.value)
		}
	}
}

// addWithin notes the members of a value at any depth, if it is an object.
func (t *tally) addWithin(path []string, value []byte) {
	for c := newCursor(value); value[0] == '{' && c.next() && c.err == nil; {
		inner := append(slices.Clip(path), string(unescape(c.key)))
		t.note(inner, c.value)
		t.addWithin(inner, c.value)
	}
}

// note counts the type of a value, and returns its column, or nil if there are too many.
func (t *tally) note(path []string, value []byte) *roles.Column {
	name := strings.Join(path, ".")
	i, known := t.byName[name]
	if !known {
		i = len(t.columns)
		if i == limits.Columns {
			return nil
		}
		t.byName[name] = i
		t.paths = append(t.paths, path)
		t.columns = append(t.columns, roles.Column{Name: name})
		t.types = append(t.types, tabular.Text)
		t.typed = append(t.typed, false)
		if len(path) == 1 {
			t.index[name] = i
		}
	}
	if string(value) != "null" {
		t.addType(i, typeOf(value))
	}
	return &t.columns[i]
}

func (t *tally) add(path []string, value []byte) {
	c := t.note(path, value)
	if only := unlisted(value); len(only) < len(value) && isFull(only) {
		value = only
	}
	var g cells.Grid
	switch {
	case c == nil:
	case !isOpener(value[0]):
		c.Add(unquoted(value))
	case isTokens(value):
		c.AddTokens()
	case !resembles(value):
		c.AddText(value)
	case new(array).read(&g, value) != nil:
		c.AddDamaged(value)
		c.AddText(value)
	default:
		c.AddGrid(g.Board())
		c.AddNumbers(value)
	}
}

func (t *tally) addType(column int, next tabular.Type) {
	isNumber := func(t tabular.Type) bool { return t == tabular.Integer || t == tabular.Float }
	switch known := &t.types[column]; {
	case !t.typed[column]:
		*known, t.typed[column] = next, true
	case *known != next && isNumber(*known) && isNumber(next):
		*known = tabular.Float
	case *known != next:
		*known = tabular.Text
	}
}

func typeOf(value []byte) tabular.Type {
	switch {
	case value[0] == '"' || !json.Valid(value):
		return tabular.Text
	case isOpener(value[0]):
		return tabular.JSON
	case value[0] == 't' || value[0] == 'f':
		return tabular.Boolean
	case bytes.ContainsAny(value, ".eE"):
		return tabular.Float
	case len(value) <= 18:
		return tabular.Integer
	}
	return tabular.Text // a whole number that no type holds, such as a grid
}
