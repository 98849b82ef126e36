package delimited

import (
	"errors"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

func (t *table) Rewrite(dst []byte, b *cutter.Batch, i int, e *notation.Edit) []byte {
	r, drift := t.row(b, i), int(b.Records[i].Note)
	e.Begin(dst, b.Raw(i), t.blank)
	model, _ := t.locate(&r, drift, t.puzzle)
	for column := 0; column < t.width; column++ {
		at, ok := t.locate(&r, drift, column)
		fills := column == t.solution && e.Fill
		mayAppend := column > t.puzzle && (t.sep != ' ' || column+drift == len(r.fields))
		switch {
		case t.spread.starts(column):
			t.rewriteSpread(e, &r, column)
			column += t.spread.Count - 1
		case fills && !ok && mayAppend:
			missing := strings.Repeat(string(t.sep), column+drift+1-len(r.fields))
			e.Insert(cells.Span{Start: len(r.text), End: len(r.text)}, missing, model.In(r.text), "")
		case fills && (!ok || t.sep == ' ' && lines.IsComment(at.In(r.text))):
			e.Leave(column)
		case ok:
			e.Field(column, at, model.In(r.text), "")
		}
	}
	return e.End()
}

func (t *table) rewriteSpread(e *notation.Edit, r *row, first int) {
	var g cells.Grid
	at, whole := t.spreadSpan(r, first)
	err := t.readSpread(&g, r, first)
	fills, hasOffset := first == t.solution && e.Fill, t.formats.Of(first).Offset != 0
	switch {
	case err == nil && hasOffset:
		e.Field(first, at, nil, "")
	case err == nil:
		m, _ := t.findSpread(r, first)
		e.Spread(first, m)
	case fills && !hasOffset && (whole || len(r.fields) == first):
		parts := t.spread.Write(e.Solved())
		if !whole {
			at = cells.Span{Start: len(r.text), End: len(r.text)}
			parts = slices.Insert(parts, 0, "")
		}
		e.Put(at, strings.Join(parts, string(t.sep)))
	case fills || !errors.Is(err, cells.ErrEmpty):
		e.Leave(first)
	}
}
