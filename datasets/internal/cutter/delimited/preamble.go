package delimited

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// A preamble is what stands before the first record. Where files are joined,
// lines like its own come again among the records.
type preamble struct {
	body       int      // the offset of the first record
	header     []string // nil if there is none
	titles     map[string]bool
	titleLines int
	counted    bool // there is a count line
	// filledWidth is the usual number of fields without trailing empty ones.
	filledWidth int
}

// maxTitles bounds the shapes of titles that are remembered.
const maxTitles = 256

// shape returns what "Puzzle 9" and "Puzzle 10" have in common.
func shape(text []byte) string {
	var kept []byte
	for _, c := range lines.Trim(text) {
		if '0' <= c && c <= '9' {
			c = '0'
		}
		if c != '0' || !bytes.HasSuffix(kept, []byte("0")) {
			kept = append(kept, c)
		}
	}
	return string(kept)
}

func (p *preamble) addTitle(text []byte) {
	if len(p.titles) < maxTitles && bytes.ContainsFunc(text, unicode.IsLetter) {
		p.titles[shape(text)] = true
	}
}

func (t *table) isTitle(r *row) bool {
	_, count := countLine(r)
	return t.counted && count || t.isRule(r) || t.titles[shape(r.text)]
}

func countLine(r *row) (int64, bool) {
	n, ok := cutter.Count(bare(r.field(0)))
	return n, ok && n > 0 && r.filled() == 1
}

// isRule reports whether a row is a line drawn with dashes or the like, and
// cannot be a damaged empty puzzle.
func (t *table) isRule(r *row) bool {
	text := lines.Trim(r.text)
	drawn := len(text) >= 3 && len(bytes.Trim(text, "-=+|*_~`: ,;\t")) == 0 ||
		bytes.HasPrefix(text, []byte("```"))
	closesList := len(text) > 0 && len(t.titles) > 0 && len(bytes.Trim(text, "]});")) == 0 // as in a program
	return closesList || drawn && (cells.Run(text) != len(text) || text[0] != t.blank)
}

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
		moved = moved || !is(c, name) && (c == t.solution && !roles.NamesSolution(name) ||
			slices.ContainsFunc(t.header, func(known string) bool {
				return strings.EqualFold(known, name)
			}))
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

// headerClaim says how much a row before the first grid looks like the header:
// 0 not at all, 1 in its shape, 2 by a name too. Last says that no other text
// follows it.
func (d *detector) headerClaim(r *row, last bool) int {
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
	switch {
	case d.sep == '\n':
		return 2 * oneIf(roles.NamesPrediction(string(r.text)))
	case len(names) == 1 && d.validWidth == 1 && last && !cells.IsGrid(sample.text) &&
		!cells.HoldsStump(r.text):
		return 2 // above a column of texts
	case countsUp(names) && r.filled() >= d.filledWidth && len(names) > 1:
		return 2
	case !wide || lines.IsComment(r.text) && !known:
		return 0
	case known && !prose:
		return 2
	case prose && (len(names) > d.width || slices.ContainsFunc(names, isNumber)):
		return 0
	case known && last && len(names) == d.usualWidth:
		return 2
	case prose && bytes.Equal(r.text, bytes.ToLower(r.text)) &&
		(known || slices.Contains(names, "puzzle")):
		return 2 // a title would have a capital
	case blank || filled < 2 || d.isRule(r) || d.likeRecord(r):
		return 0
	}
	return oneIf(!prose || sample.parts.Count > 0 && len(names) == d.usualWidth)
}

// namesGrids reports whether a name is a usual one for a column of grids, or the user's.
func (d *detector) namesGrids(name string) bool {
	return roles.NamesPuzzle(name) || roles.NamesSolution(name) ||
		roles.NamesPrediction(name) || d.namedByUser(name)
}

func (d *detector) namedByUser(name string) bool {
	return name != "" && !isNumber(name) && slices.ContainsFunc(
		append([]string{d.head.PuzzleColumn, d.head.SolutionColumn}, d.head.NotSolution...),
		func(given string) bool { return strings.EqualFold(given, name) })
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

var date = lines.Pattern(`^(\d{4}[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4}|\d+\.)$`)

// likeRecord reports whether a row before the first grid is a bad record
// rather than a title. It is if it has the stump of a grid where the first
// good one has a grid, or beside that what the first good one has.
func (d *detector) likeRecord(r *row) bool {
	if cells.HoldsStump(r.text) {
		return true
	}
	sample := &d.records[0]
	if model := sample.parts; model.Count > 0 {
		parts := 0
		for c := range r.filled() {
			parts += oneIf(model.Holds(r.field(c)) && !isEmpty(r.field(c)))
		}
		return parts >= 3 && parts*2 > r.filled()
	}
	for c := range r.fields {
		field, model := bare(r.field(c)), bare(sample.field(c))
		asWide := len(r.fields) == len(sample.fields)
		switch {
		case len(field) == 0:
		case sample.isGridField(c):
			if d.isRemnant(field, len(r.fields)) {
				return true
			}
		case d.sep == ' ' && !asWide:
		case bytes.Equal(field, model), asWide && isNumberLike(field, model):
			return true
		}
	}
	return false
}

// isRemnant reports whether a field in a grid's place, in a row of so many, is what is left
// of one, as "53..7" is. A date is not, nor a short number among the words of a title.
func (d *detector) isRemnant(field []byte, fields int) bool {
	if len(field) > cells.Half && cells.IsCount(len(field)) && !bytes.Contains(field, []byte(" ")) {
		return true
	}
	if date().Match(field) || d.sep == ' ' && len(field) <= 8 && fields > 1 {
		return false
	}
	return cells.Stump(field) && (hasDigit(field) || field[0] == '.')
}

// isNumberLike reports whether a field is to a model as "no7" is to "no12".
func isNumberLike(field, model []byte) bool {
	return hasDigit(field) && (shape(field) == shape(model) || len(field) == len(model))
}

func hasDigit(text []byte) bool { return bytes.ContainsAny(text, "0123456789") }

// isGridField reports whether a field of a record is a grid or part of one.
func (r *record) isGridField(c int) bool {
	field := r.field(c)
	isPart := r.parts.Count > 0 && c >= len(r.fields)/4 && r.parts.Holds(field) && !isEmpty(field)
	return isPart || cells.Resembles(field) || cells.IsGrid(field)
}

func (r *row) holdsGrid() bool {
	return r.parts().Count > 0 ||
		slices.ContainsFunc(r.fields, func(at cells.Span) bool { return cells.Resembles(at.In(r.text)) })
}

// findHeader picks the header among the rows before the first grid.
func (d *detector) findHeader() {
	top, lastText := 0, 0
	for at, r := range d.preambleRows() {
		if r.filled() > 0 && !lines.IsComment(r.text) && !d.isRule(r) {
			lastText = at.Start
		}
	}
	for at, r := range d.preambleRows() {
		if claim := d.headerClaim(r, at.Start >= lastText); (claim > top || claim == 1 && top == 1) &&
			!d.looksLikeGrid(at) {
			top, d.headerAt, d.header = claim, at, r.names()
		}
	}
}

func (d *detector) looksLikeGrid(at cells.Span) bool {
	return at.End > d.titlesEnd && audit.TitlesEnd(at.In(d.text)) == 0
}

// findBody sorts the other rows before the first grid into titles, the count
// line and bad records.
func (d *detector) findBody() {
	d.body, d.titles = d.records[0].Start, map[string]bool{}
	shapes := map[string]int{}
	for _, r := range d.preambleRows() {
		if len(shapes) < maxTitles {
			shapes[shape(r.text)]++
		}
	}
	for at, r := range d.preambleRows() {
		n, isCount := countLine(r)
		switch {
		case at == d.headerAt || d.isComment(r):
		case at == d.hintAt:
			d.addTitle(r.text)
		case d.everyLine && at.Start >= d.headerAt.End, at.End > d.titlesEnd:
			d.body = at.Start
			return
		case d.isEmpty(r):
		case d.isRule(r):
			d.titleLines++
		case isCount && !d.counted && (d.header == nil || at.Start < d.headerAt.Start):
			d.counted, d.count, d.countLine = true, n, int64(lines.Number(d.text, at.Start))
		case at.Start >= d.headerAt.End &&
			(d.header != nil || r.filled() == 0 || d.likeRecord(r) || shapes[shape(r.text)] > 2):
			d.body = at.Start
			return
		default:
			d.titleLines++
			d.addTitle(r.text)
		}
	}
}

// findSections learns the titles of a file in sections, such as "Easy" and
// "Hard": it starts with one, and the others follow an empty line.
func (d *detector) findSections() {
	if d.header != nil || len(d.titles) == 0 {
		return
	}
	emptyEnd := 0
	for at, r := range d.otherRows(d.records[0].Start) {
		if at.Start == emptyEnd && !r.holdsGrid() && !d.likeRecord(r) {
			d.addTitle(r.text)
		}
		if r.filled() == 0 {
			emptyEnd = at.End
		}
	}
}
