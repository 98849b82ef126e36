package typed

import (
	"fmt"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/limits"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// verify refuses a choice of columns that would leave solutions unseen.
func (d *detector) verify(l *cutter.Layout) error {
	for _, name := range d.schema.OtherLengths {
		if l.Solution < 0 && !l.NoSolutions && (roles.NamesSolution(name) || strings.EqualFold(name, "y")) {
			return fmt.Errorf("%q has another number of rows than %q, so they cannot be paired", name, l.Columns[l.Puzzle])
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
		case err == nil:
			return advice.Errorf("%w: the 81 numbers in %s are not digits; if they are digits plus some number, give that as %s",
				cutter.ErrNoPuzzle, d.place(c), advice.Option("CellOffset"))
		case len(b.Scratch) > solver.NumCells:
			return fmt.Errorf("%w: a row has %d numbers in %s, want 81", cutter.ErrNoPuzzle, len(b.Scratch), d.place(c))
		}
	}
	return fmt.Errorf("%w in %s", cutter.ErrNoPuzzle, roles.List(d.names()))
}

// excerpt returns the first values as text.
func (d *detector) excerpt() (text []byte) {
	for b, i := range d.rows() {
		for c := range d.columns {
			if d.columns[c].holdsNumbers() {
				if _, err := d.numbers(b, i, c); err == nil {
					continue // of the right size, whatever they look like
				}
			}
			if text = append(append(text, d.Field(b, i, c)...), '\n'); len(text) > limits.Head {
				return text
			}
		}
	}
	return text
}
