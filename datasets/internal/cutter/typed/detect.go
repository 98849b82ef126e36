package typed

import (
	"bytes"
	"errors"
	"fmt"
	"iter"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/tabular"
)

// The sample is one batch of so many rows. While that leaves doubt it grows.
const batchRows = 512

// A detector finds the layout of a table from its first rows.
type detector struct {
	syntax
	schema *tabular.Schema
	head   *cutter.Head
	sample []cutter.Batch
}

// Detect returns the layout of a table. Head has the user's choices.
func Detect(table tabular.Table, head *cutter.Head) (*cutter.Layout, error) {
	if table.Len() == 0 {
		return nil, fmt.Errorf("%w: %w", cutter.ErrNoPuzzle, cutter.ErrNoRows)
	}
	d := detector{schema: table.Schema(), head: head}
	for read, size := int64(0), 0; ; {
		rows, err := table.Read(nil, read, int(min(batchRows, table.Len()-read)))
		if err != nil {
			return nil, err
		}
		d.sample = append(d.sample, cutter.Batch{Rows: rows})
		read += int64(rows.Len())
		size += rows.Size()
		last := read == table.Len() || read >= limits.Samples || size >= limits.TypedSample
		if !last && len(d.sample) > 1 {
			continue
		}
		l, err := d.detect()
		if !last && (errors.Is(err, cutter.ErrNoPuzzle) || err == nil && l.Unsure) {
			continue
		}
		if err != nil {
			return nil, err
		}
		l.Count = table.Len()
		return l, nil
	}
}

// Plain returns the layout of a table that need hold no puzzle.
func Plain(table tabular.Table) *cutter.Layout {
	d := detector{schema: table.Schema()}
	for _, c := range d.schema.Columns {
		d.columns = append(d.columns, column{Column: c})
	}
	l := &cutter.Layout{Columns: d.names(), Puzzle: -1, Solution: -1, Count: table.Len()}
	d.complete(l)
	return l
}

func (d *detector) rows() iter.Seq2[*cutter.Batch, int] {
	return func(yield func(*cutter.Batch, int) bool) {
		for n := range d.sample {
			for i := range d.sample[n].Rows.Len() {
				if !yield(&d.sample[n], i) {
					return
				}
			}
		}
	}
}

func (d *detector) names() (names []string) {
	for i := range d.columns {
		names = append(names, d.columns[i].Name)
	}
	return names
}

func (d *detector) detect() (*cutter.Layout, error) {
	d.columns = nil
	d.addColumns(d.schema.Columns)
	if err := d.findSpreads(); err != nil {
		return nil, err
	}
	var tallies []roles.Column
	for c := range d.columns {
		tallies = append(tallies, d.tally(c))
	}
	l, err := roles.Choose(tallies, d.head)
	if err == cutter.ErrNoPuzzle { //nolint:errorlint // one that is wrapped says more
		return nil, d.noPuzzle()
	} else if err != nil {
		return nil, err
	}
	if err := d.verify(l); err != nil {
		return nil, err
	}
	d.complete(l)
	first := cutter.Batch{Rows: d.sample[0].Rows}
	l.Parse(&first)
	if l.Evidence == 0 && d.head.PuzzleColumn == "" && !d.head.EveryLine {
		return nil, first.NoPuzzle(0)
	}
	return l, l.LearnSizes(&first, d.head)
}

// addColumns gives a column to each field. A struct is one column too, unless it holds a grid.
func (d *detector) addColumns(fields []tabular.Column) {
	for _, field := range fields {
		start := len(d.columns)
		d.addColumns(field.Fields)
		holdsGrid := cells.MayBeSpread(len(d.columns) - start)
		for c := start; c < len(d.columns) && !holdsGrid; c++ {
			tally := d.tally(c)
			holdsGrid = tally.HoldsGrids() || tally.HoldsTexts()
		}
		if !holdsGrid {
			d.columns = append(d.columns[:start], column{Column: field})
		}
	}
}

// findOffset settles how a column of numbers writes its digits and its blanks. A
// null is a blank only if most grids have many, and no other blank.
func (d *detector) findOffset(c int) {
	var votes tokens.Tally
	nulls := 0
	for b, i := range d.rows() {
		stored, err := d.numbers(b, i, c)
		size := cells.SizeOf(len(stored))
		if err != nil || size == 0 {
			continue
		}
		d.columns[c].size = size
		manyNull := bytes.Count(stored, []byte{tabular.NullCell}) >= size
		fromZero := bytes.IndexByte(stored, 0) >= 0 && bytes.IndexByte(stored, byte(size)) < 0
		if manyNull && fromZero { // 0 is a digit, as beside blanks of -1
			copy(stored, bytes.ReplaceAll(stored, []byte{tabular.NullCell}, []byte{tabular.IntCell(-1)}))
		}
		votes.Add(stored)
		if manyNull && (fromZero || bytes.IndexByte(stored, 0) < 0) {
			nulls++
		} else {
			nulls--
		}
	}
	d.columns[c].offset = votes.Offset(d.head.CellOffset)
	d.columns[c].nullBlanks = nulls > 0
}

// tally counts what a column holds.
func (d *detector) tally(c int) roles.Column {
	tally := roles.Column{Name: d.columns[c].Name}
	if !d.columns[c].holdsNumbers() {
		for b, i := range d.rows() {
			tally.Add(d.Field(b, i, c))
		}
		return tally
	}
	d.findOffset(c)
	var g cells.Grid
	for b, i := range d.rows() {
		switch err := d.Grid(b, i, c, &g); {
		case err == nil && g.MayBeMeant():
			tally.AddGrid(g.Board())
		case errors.Is(err, cells.ErrEmpty):
		case d.head.EveryLine && cells.MayBeGrids(len(b.Scratch)): // a list of answers
			tally.AddDamaged(nil)
		case errors.Is(err, tabular.ErrRagged) || cells.ResemblesNumbers(b.Scratch, d.columns[c].offset):
			tally.AddDamaged(nil)
		default:
			tally.Add([]byte("numbers"))
		}
	}
	return tally
}

// complete adds the rest to a layout whose columns are chosen.
func (d *detector) complete(l *cutter.Layout) {
	s := d.syntax
	s.puzzle, s.solution, s.formats = l.Puzzle, l.Solution, l.Formats
	l.Cutter, l.Description, l.NewWriter = &s, d.schema.Description, d.schema.NewWriter
	style := d.schema.Key
	for c := range s.columns {
		own := &s.columns[c]
		l.Types = append(l.Types, own.Type)
		if own.offset != 0 { // for those who read its text
			l.Formats[c].Offset, l.Formats[c].Size = own.offset, own.size
		}
	}
	for role, c := range []int{l.Puzzle, l.Solution} {
		if c < 0 {
			continue
		}
		if len(s.columns) > 1 || s.columns[c].Name != roles.Unnamed(0) {
			l.Description += [...]string{", puzzle in ", ", solution in "}[role] + s.place(c)
		}
		l.Description += l.Formats.Of(c).Describe()
		style += fmt.Sprint(" ", l.Formats.Of(c))
	}
	l.Notation = style
	if l.Puzzle >= 0 {
		l.GridColumns = s.columns[l.Puzzle].spread
	}
}

func (s *syntax) place(c int) string {
	if n := s.columns[c].spread; n > 0 {
		return fmt.Sprintf("columns %d to %d", c+1, c+n)
	}
	return fmt.Sprintf("%q", s.columns[c].Name)
}
