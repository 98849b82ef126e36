package datasets

import (
	"errors"
	"io"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// A program may write a line and wait for the answer, so a pipe that pauses before
// it has filled the head cannot always be waited for. If its first lines leave little
// room for doubt, the reader settles on their layout. It holds that against the whole
// head once that has come, so a pipe never gives other records than a file in silence.

// settlesEarly reports whether a layout is clear from the first lines of a pipe.
func (d *detector) settlesEarly(l *cutter.Layout, text []byte) bool {
	t := sample(l, &cutter.Head{Text: text})
	switch {
	case len(t.Records) == 0:
		return false
	case d.namesFormat() || l.Kind == KindJSONLines || l.Kind == KindJSON && l.Keyed:
		return true
	case l.Unsplittable != "": // a record is not a line
		return false
	case d.grades() || l.Head != "" && !slices.ContainsFunc(l.Columns, roles.IsCode):
		return true
	}
	// A puzzle by itself, or with its solution. Beside words, it may start a log.
	grids := max(l.GridColumns, 1)
	if l.Solution >= 0 {
		grids *= 2
	}
	return len(l.Columns) == grids && l.Formats.Of(l.Puzzle).Text == 0 && t.Skipped+len(t.Faults) == 0
}

// confirm fails if the reader has settled early, and the head, now that it has come,
// would have been read in another way.
func (r *textSource) confirm() error {
	if r.early == nil || !errors.Is(r.err, io.EOF) && len(r.early) < limits.Head {
		return nil
	}
	head := &cutter.Head{
		Text: r.early[:min(len(r.early), limits.Head)], Final: len(r.early) < limits.Head,
	}
	r.early = nil
	l, err := r.detector.detect(head.Text, head.Final, false)
	switch {
	case errors.Is(err, ErrNoPuzzle): // its records are malformed
		return nil
	case err != nil:
		if at, ok := errors.AsType[*cutter.LineError](err); ok {
			return &cutter.LineError{Line: at.Line - int(r.at.Line), Err: at.Err}
		}
		return err
	case sameRecords(sample(l, head), sample(r.layout, head)):
		return nil
	}
	return advice.Errorf("the pipe paused after lines that read as %q, but with the rest it is %q; "+
		"name the layout with %s and %s, or save it to a file",
		r.layout.Description, l.Description, cutter.FormatOption, roles.PuzzleOption)
}

func sample(l *cutter.Layout, head *cutter.Head) *cutter.Batch {
	b := l.Sample(head)
	audit.Batch(l, b)
	return b
}

func sameRecords(a, b *cutter.Batch) bool {
	return slices.EqualFunc(a.All(), b.All(), solver.Board.Equal) &&
		slices.EqualFunc(a.Records, b.Records, func(x, y cutter.Record) bool {
			return x.Line == y.Line && (x.Blanks == cells.Bad) == (y.Blanks == cells.Bad)
		})
}

// keepEarly keeps what has just been read, while the head is yet to be confirmed.
func (r *textSource) keepEarly(text []byte) {
	if r.early != nil && len(r.early) < limits.Head {
		r.early = append(r.early, text...)
	}
}
