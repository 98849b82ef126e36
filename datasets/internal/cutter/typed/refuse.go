package typed

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
)

// verify refuses a choice of columns that would leave solutions unseen.
func (d *detector) verify(l *cutter.Layout) error {
	for _, name := range d.schema.OtherLengths {
		if l.Solution < 0 && !l.NoSolutions && roles.NamesSolutionList(name) {
			return fmt.Errorf("%q has another number of rows than %q, so they cannot be paired",
				name, l.Columns[l.Puzzle])
		}
	}
	return nil
}

// noPuzzle says what the table holds, going by its first list of many numbers.
func (d *detector) noPuzzle() error {
	b := &d.sample[0]
	for c := range d.columns {
		if !d.columns[c].holdsNumbers() {
			continue
		}
		b.Scratch = b.Scratch[:0]
		switch _, err := d.numbers(b, 0, c); {
		case err == nil && slices.Max(b.Scratch) == 0:
			return fmt.Errorf("%w: the %d numbers in %s are all 0",
				cutter.ErrNoPuzzle, len(b.Scratch), d.place(c))
		case err == nil && cells.SizeOf(len(b.Scratch)) > 0:
			return advice.Errorf("%w: the %d numbers in %s are not digits; "+
				"if they are digits plus some number, give that as %s",
				cutter.ErrNoPuzzle, len(b.Scratch), d.place(c), advice.Option("CellOffset"))
		case len(b.Scratch) > cells.Half:
			return fmt.Errorf("%w: a row has %d numbers in %s, want %d",
				cutter.ErrNoPuzzle, len(b.Scratch), d.place(c), cells.UsualCells)
		}
	}
	return fmt.Errorf("%w in %s", cutter.ErrNoPuzzle, roles.List(d.names()))
}
