package delimited

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// A likeness is how a row among the records compares with the header.
type likeness int

const (
	notHeader likeness = iota
	repeated
	reordered
)

func (t *table) asHeader(r *row) likeness {
	if len(r.fields) > limits.Columns {
		return notHeader
	}
	names := r.names()
	is := func(c int, name string) bool {
		return c < len(t.header) && strings.EqualFold(t.header[c], name)
	}
	same, moved, named := t.header != nil, false, -1
	for c, name := range names {
		same = same && (is(c, name) || name == "")
		if name == "" {
			continue
		}
		if named != t.puzzle && (is(t.puzzle, name) || roles.NamesPuzzle(name)) {
			named = c
		}
		if !moved && !is(c, name) {
			isName := func(known string) bool { return strings.EqualFold(known, name) }
			replacesSolution := c == t.solution && !roles.NamesSolution(name)
			moved = replacesSolution || slices.ContainsFunc(t.header, isName)
		}
	}
	switch {
	case same && named == t.puzzle:
		return repeated
	case named < 0 || r.holdsGrid() || slices.ContainsFunc(names, isNumber):
		return notHeader
	case named == t.puzzle && !moved:
		return repeated
	}
	return reordered
}

// names returns the fields as the names of a header, which may be commented out.
func (r *row) names() []string {
	var names []string
	for c := range min(len(r.fields), limits.Columns) {
		names = append(names, string(bare(r.field(c))))
	}
	if len(names) > 0 && len(names[0]) > 1 && names[0][0] == '#' {
		names[0] = strings.TrimSpace(names[0][1:])
	}
	return names
}

var number = lines.Pattern(`^[-+]?\d+([.,]\d+)?$`)

func isNumber(text string) bool { return number().MatchString(text) }

// A claim is how much a row before the first grid looks like the header.
type claim int

const (
	noClaim claim = iota
	byShape
	byName // and by its shape
)

// headerClaim returns that of a row. Last says that no other text follows it.
func (d *detector) headerClaim(r *row, last bool) claim {
	names, sample := r.names(), &d.records[0]
	known, blank := false, false
	for c, name := range names {
		if sample.isGridField(c) {
			known = known || d.namesGrids(name)
			blank = blank || name == ""
		}
	}
	filled := len(names) - count(names, "")
	wide := r.filled() >= min(d.filledWidth, 2) && r.filled()*2 >= d.filledWidth
	prose := d.sep == ' ' || d.sep == ':' || d.usualWidth == 1
	isAlone := len(names) == 1 && d.validWidth == 1 && last
	isLowerCase := bytes.Equal(r.text, bytes.ToLower(r.text))
	switch {
	case d.sep == '\n' && roles.NamesPrediction(string(r.text)):
		return byName
	case d.sep == '\n':
		return noClaim
	case isAlone && !cells.IsGrid(sample.text) && !cells.HoldsStump(r.text):
		return byName // above a column of texts
	case countsUp(names) && r.filled() >= d.filledWidth && len(names) > 1:
		return byName
	case !wide || lines.IsComment(r.text) && !known:
		return noClaim
	case known && !prose:
		return byName
	case prose && (len(names) > d.width || slices.ContainsFunc(names, isNumber)):
		return noClaim
	case known && last && len(names) == d.usualWidth:
		return byName
	case prose && isLowerCase && (known || slices.Contains(names, "puzzle")):
		return byName // a title would have a capital
	case blank || filled < 2 || d.isRule(r) || d.likeRecord(r):
		return noClaim
	case !prose || sample.parts.Count > 0 && len(names) == d.usualWidth:
		return byShape
	}
	return noClaim
}

// namesGrids reports whether a name is a usual one for a column of grids, or the user's.
func (d *detector) namesGrids(name string) bool {
	return roles.NamesPuzzle(name) || roles.NamesSolution(name) ||
		roles.NamesPrediction(name) || d.namedByUser(name)
}

func (d *detector) namedByUser(name string) bool {
	given := append([]string{d.head.PuzzleColumn, d.head.SolutionColumn}, d.head.NotSolution...)
	isName := func(given string) bool { return strings.EqualFold(given, name) }
	return name != "" && !isNumber(name) && slices.ContainsFunc(given, isName)
}

// countsUp knows the header that pandas gives to columns without names.
func countsUp(names []string) bool {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	for c, name := range names {
		if name != strconv.Itoa(c) {
			return false
		}
	}
	return len(names) > 0
}

// findHeader picks the header among the rows before the first grid.
func (d *detector) findHeader() {
	top, lastText := noClaim, 0
	for at, r := range d.preambleRows() {
		if r.filled() > 0 && !lines.IsComment(r.text) && !d.isRule(r) {
			lastText = at.Start
		}
	}
	for at, r := range d.preambleRows() {
		claim := d.headerClaim(r, at.Start >= lastText)
		isBest := claim > top || claim == byShape && top == byShape
		if isBest && !d.looksLikeGrid(at) {
			top, d.headerAt, d.header = claim, at, r.names()
		}
	}
}

func (d *detector) looksLikeGrid(at cells.Span) bool {
	return at.End > d.titlesEnd && audit.TitlesEnd(at.In(d.text)) == 0
}
