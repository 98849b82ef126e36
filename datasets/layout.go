package datasets

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/solver"
)

// A Layout says how a file holds its puzzles.
type Layout struct {
	separator        []byte
	header           []byte
	columns          []string
	puzzle, solution int
	count, countLine int64
	countEnd         int64
}

func detect(head []byte, opts Options) (*Layout, error) {
	l := &Layout{puzzle: -1, solution: -1, separator: []byte(",")}
	var number, offset int64
	for raw := range bytes.Lines(head) {
		number, offset = number+1, offset+int64(len(raw))
		line := bytes.TrimSpace(raw)
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		if n, err := strconv.ParseInt(string(line), 10, 64); err == nil && l.countLine == 0 {
			l.count, l.countLine, l.countEnd = n, number, offset
			continue
		}
		if i := bytes.IndexAny(line, ",;\t: "); i >= 0 {
			l.separator = []byte{line[i]}
		}
		fields := bytes.Split(line, l.separator)
		if !slices.ContainsFunc(fields, func(f []byte) bool { return len(f) == solver.NumCells }) {
			if l.columns == nil && bytes.Contains(line, []byte("z")) {
				l.header, l.columns = slices.Clone(raw), strings.Split(string(line), string(l.separator))
			}
			continue
		}
		return l, l.choose(fields, opts)
	}
	return nil, errors.New("no puzzle found")
}

func (l *Layout) choose(fields [][]byte, opts Options) (err error) {
	for i := len(l.columns); i < len(fields); i++ {
		l.columns = append(l.columns, fmt.Sprint("column", i+1))
	}
	for i, f := range fields {
		g, err := solver.ParseGrid(string(f))
		switch {
		case err != nil || slices.Contains(opts.NotSolution, l.columns[i]):
		case l.puzzle < 0:
			l.puzzle = i
		case l.solution < 0 && g.Clues() == solver.NumCells:
			l.solution = i
		}
	}
	if opts.PuzzleColumn != "" {
		l.puzzle, err = l.Column(opts.PuzzleColumn)
	}
	if opts.SolutionColumn != "" && err == nil {
		l.solution, err = l.Column(opts.SolutionColumn)
	}
	return err
}

// Splittable returns why [Reader.Range] cannot work, or nil.
func (l *Layout) Splittable() error { return nil }

// String describes the layout.
func (l *Layout) String() string { return fmt.Sprintf("puzzle in column %d", l.puzzle+1) }

// Columns returns the names of the columns.
func (l *Layout) Columns() []string { return slices.Clone(l.columns) }

// Column returns the index, from 0, of a column given by name or by number from 1.
func (l *Layout) Column(nameOrNumber string) (int, error) {
	if i := slices.Index(l.columns, nameOrNumber); i >= 0 {
		return i, nil
	}
	if n, err := strconv.Atoi(nameOrNumber); err == nil && 1 <= n && n <= len(l.columns) {
		return n - 1, nil
	}
	return 0, fmt.Errorf("no column %q (there are %s)", nameOrNumber, strings.Join(l.columns, ", "))
}

// HasSolution reports whether the file stores solutions.
func (l *Layout) HasSolution() bool { return l.solution >= 0 }

// DeclaredCount returns the count line's number of puzzles and its line, or line 0.
func (l *Layout) DeclaredCount() (n, line int64) { return l.count, l.countLine }

// Frame returns what stands before, between and after raw records.
func (l *Layout) Frame() (head, between, tail []byte) { return l.header, nil, nil }
