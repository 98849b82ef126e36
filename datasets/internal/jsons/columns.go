package jsons

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/columns"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/solver"
)

// choose finds the shape and the columns of records.
func (s *records) choose(samples [][]byte, head *format.Head, kind string) (*format.Layout, error) {
	votes := map[shape]int{}
	for _, sample := range samples {
		if resembles(sample) {
			votes[bare]++
		} else if holdsGrid(sample) {
			votes[shape(sample[0])]++
		}
	}
	s.shape = slices.MaxFunc([]shape{object, tuple, bare}, func(a, b shape) int { return votes[a] - votes[b] })
	s.index, s.blank = map[string]int{}, '0'
	t := tally{records: s, byName: map[string]int{}}
	for _, sample := range samples {
		t.addRecord(sample)
	}
	l, err := columns.Choose(t.columns, head)
	if err != nil {
		return nil, err
	}
	s.puzzle, s.solution = l.Puzzle, l.Solution
	for _, sample := range samples {
		if puzzle, _ := s.lookUp(sample, s.puzzle); resembles(puzzle) && isQuote(puzzle[0]) {
			s.blank = cells.Blank(puzzle)
			break
		}
	}
	l.Description, l.Notation, l.Keyed = kind, s.shape, s.shape == object
	if s.shape != bare {
		l.Description += ", puzzle in " + s.place(l, l.Puzzle)
	}
	if l.Solution >= 0 {
		l.Description += ", solution in " + s.place(l, l.Solution)
	}
	return l, nil
}

func (s *records) place(l *format.Layout, column int) string {
	if s.shape == tuple {
		return fmt.Sprint("element ", column+1)
	}
	return fmt.Sprintf("%.40q", l.Columns[column])
}

// A tally finds the columns of records, and counts what they hold.
type tally struct {
	*records
	columns []columns.Column
	byName  map[string]int
}

func (t *tally) addRecord(record []byte) {
	switch {
	case t.shape == bare:
		t.add([]string{columns.Unnamed(0)}, record)
	case shape(record[0]) != t.shape || resembles(record):
	case t.shape == object:
		t.addMembers(nil, record)
	default:
		for c, i := newCursor(record), 0; c.next() && c.err == nil; i++ {
			t.add([]string{columns.Unnamed(i)}, c.value)
		}
	}
}

// addMembers gives a column to each member of an object. An object within it
// is one column too, unless it holds a grid.
func (t *tally) addMembers(path []string, object []byte) {
	for c := newCursor(object); c.next() && c.err == nil; {
		inner := append(slices.Clip(path), string(unescape(c.key)))
		if c.value[0] == '{' && holdsGrid(c.value) {
			t.addMembers(inner, c.value)
		} else {
			t.add(inner, c.value)
		}
	}
}

func (t *tally) add(path []string, value []byte) {
	name := strings.Join(path, ".")
	i, known := t.byName[name]
	if !known {
		if i = len(t.columns); i == columns.Max {
			return
		}
		t.byName[name], t.paths, t.columns = i, append(t.paths, path), append(t.columns, columns.Column{Name: name})
		if len(path) == 1 {
			t.index[name] = i
		}
	}
	var g solver.Grid
	switch {
	case !isOpener(value[0]):
		t.columns[i].Add(unquoted(value))
	case !resembles(value):
	default:
		if _, err := readGrid(&g, value); err != nil {
			t.columns[i].AddDamaged(value)
		} else {
			t.columns[i].AddGrid(&g)
		}
	}
}
