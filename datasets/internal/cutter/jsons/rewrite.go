package jsons

import (
	"encoding/json"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// A place is where a record has a column.
type place struct {
	cells.Span
	column int
}

func (s *records) Rewrite(dst []byte, b *cutter.Batch, i int, e *notation.Edit) []byte {
	raw := b.Raw(i)
	places := make([]place, 0, 16)
	for column := range s.paths {
		if e.Others != nil || column == s.puzzle || column == s.solution {
			if value := unlisted(s.written(b, i, column)); len(value) > 0 {
				places = append(places, place{cells.Of(raw, value), column})
			}
		}
	}
	slices.SortFunc(places, func(a, b place) int { return a.Start - b.Start })

	model := s.written(b, i, s.puzzle)
	e.Begin(dst, raw, s.blank)
	for n, at := range places {
		b.Places = b.Places[:0]
		a := array{places: &b.Places}
		value, format := at.In(raw), s.formats.Of(at.column)
		isArray := value[0] == '[' && format == (notation.Format{})
		switch {
		case n+1 < len(places) && places[n+1].Start < at.End: // an object around other columns
		case isArray && a.read(&b.Grid, value) == nil && e.Match(&b.Grid):
			cells.Shift(*a.places, at.Start)
			e.Spread(at.column, *a.places)
		case at.column == s.solution && e.Fill && (format.Text == 0 || !isQuote(value[0])):
			e.Field(at.column, at.Span, model, `"`)
		default:
			e.Field(at.column, cells.Of(raw, unquoted(value)), nil, "")
		}
	}
	if e.Fill && !slices.ContainsFunc(places, func(at place) bool { return at.column == s.solution }) {
		s.addSolution(e, value(raw), model)
	}
	return e.End()
}

// addSolution gives an object the key of the solution, which it lacks.
func (s *records) addSolution(e *notation.Edit, record, model []byte) {
	path := s.paths[s.solution]
	if s.shape != object || record[0] != '{' || len(path) > 1 {
		e.Leave(s.solution)
		return
	}
	key, _ := json.Marshal(path[0])
	end := cells.Of(e.Text, lines.Trim(record[:len(record)-1])).End
	e.Insert(cells.Span{Start: end, End: end}, ", "+string(key)+": ", model, `"`)
}
