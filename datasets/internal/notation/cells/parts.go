package cells

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/lines"
)

const (
	// MostSideBySide is how many grids a row may spread over its fields. More are
	// something else, such as pencilmarks.
	MostSideBySide = 3
	// maxAside is how many fields beside grids of another size may look like theirs.
	maxAside = 3
)

// Parts says how a grid is spread over several fields: a cell to each, or a row. It is
// zero for a grid that is not.
type Parts struct{ Size, Count int }

// AreCells reports whether each part is one cell.
func (p Parts) AreCells() bool { return p.Count == p.Size*p.Size }

// Holds reports whether a field can be one of the parts.
func (p Parts) Holds(field []byte) bool {
	if p.AreCells() {
		_, ok := Token(field, p.Size)
		return ok || string(field) == strconv.Itoa(p.Size+1) // with an offset
	}
	row := bytes.Trim(field, `"'= `)
	return len(row) == p.Size && RunOf(row, p.Size) == p.Size
}

// Locate returns the cells of the fields that make one grid.
func (p Parts) Locate(text []byte, fields []Span) (Map, error) {
	if p.AreCells() {
		isBad := func(at Span) bool { return !p.Holds(at.In(text)) }
		if bad := slices.IndexFunc(fields, isBad); bad >= 0 {
			return nil, BadToken(fields[bad].In(text), p.Size, bad)
		}
		return fields, nil
	}
	m := make(Map, 0, p.Size*p.Size)
	for i, at := range fields {
		field := at.In(text)
		if !p.Holds(field) {
			return nil, fmt.Errorf("has %.20q for row %d, want %d cells", field, i+1, p.Size)
		}
		m = m.AddRun(at.Start+slices.IndexFunc(field, isSymbol), p.Size)
	}
	return m, nil
}

// Write returns the fields of a full grid. Cells above 9 are numbers, unless it has
// symbols of its own.
func (p Parts) Write(g *Grid) (fields []string) {
	if p.AreCells() && g.Symbols == "" {
		for _, digit := range g.Board().Cells {
			fields = append(fields, strconv.Itoa(int(digit)))
		}
		return fields
	}
	for part := range slices.Chunk(g.AppendTo(nil, '.'), g.n/p.Count) {
		fields = append(fields, string(part))
	}
	return fields
}

// aside returns how many of a run of fields are left over from whole grids, or -1 if
// those are too many.
func (p Parts) aside(fields int) int {
	if grids := fields / p.Count; grids == 0 || grids > MostSideBySide || fields%p.Count > maxAside {
		return -1
	}
	return fields % p.Count
}

// IsEmptyField reports whether a field has nothing but padding, or a pair of quotes.
func IsEmptyField(field []byte) bool {
	field = lines.Trim(field)
	return len(field) == 0 || string(field) == `""`
}

// MayBeSpread reports whether so many fields may well be the cells of a grid.
func MayBeSpread(fields int) bool { return fields >= UsualCells || SizeOf(fields) > 0 }

// PartsOf returns how a row seems to spread a grid over its fields. One of the usual
// size may be damaged.
func PartsOf(text []byte, fields []Span) Parts {
	if len(fields)*len(fields) < Fewest {
		return Parts{}
	}
	for _, size := range OtherSizes {
		for _, p := range [...]Parts{{size, size * size}, {size, size}} {
			if len(fields) >= p.Count && p.makeGrid(text, fields) {
				return p
			}
		}
	}
	byCell, byRow := Parts{Usual, UsualCells}, Parts{Usual, Usual}
	single, rows, filled := 0, 0, 0
	for i, at := range fields {
		field := at.In(text)
		if byCell.Holds(field) {
			single++
		}
		if byRow.Holds(field) {
			rows++
		}
		if !IsEmptyField(field) {
			filled = i + 1
		}
	}
	areMost := single*4 > len(fields)*3 || single*2 > len(fields) && filled > Half
	switch {
	case single >= Half && filled > 0 && areMost:
		return byCell
	case rows >= Usual-2:
		return byRow
	}
	return Parts{}
}

// makeGrid reports whether a run of the fields holds a grid, and no other has one by itself.
func (p Parts) makeGrid(text []byte, fields []Span) bool {
	for rest := fields; len(rest) >= p.Count; {
		n := slices.IndexFunc(rest, func(at Span) bool { return !p.Holds(at.In(text)) })
		if n < 0 {
			n = len(rest)
		}
		for first := range p.aside(n) + 1 {
			var g Grid
			m, _ := p.Locate(text, rest[first:first+p.Count])
			if m.Read(&g, text) == nil && g.IsMeant() || isOffset(m, text) {
				return !slices.ContainsFunc(fields, func(at Span) bool {
					return at.End-at.Start > Half && Resembles(at.In(text))
				})
			}
		}
		rest = rest[min(n+1, len(rest)):]
	}
	return false
}

// isOffset reports whether cells are a grid once 1 is taken from each.
func isOffset(m Map, text []byte) bool {
	stored := make([]byte, len(m))
	for c, at := range m {
		n, _ := strconv.Atoi(string(at.In(text)))
		stored[c] = byte(n)
	}
	var g Grid
	return g.SetNumbers(stored, 1) < 0 && IsPlausible(g.Board())
}
