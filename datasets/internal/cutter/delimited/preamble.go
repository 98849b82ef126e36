package delimited

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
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
		// A list in a program ends so.
	closesList := len(text) > 0 && len(t.titles) > 0 && len(bytes.Trim(text, "]});")) == 0
	return closesList || drawn && (cells.Run(text) != len(text) || text[0] != t.blank)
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
			if model.Holds(r.field(c)) && !cells.IsEmptyField(r.field(c)) {
				parts++
			}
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
	mayBePart := r.parts.Count > 0 && c >= len(r.fields)/4
	isPart := mayBePart && r.parts.Holds(field) && !cells.IsEmptyField(field)
	return isPart || cells.Resembles(field) || cells.IsGrid(field)
}

func (r *row) holdsGrid() bool { return r.parts().Count > 0 || r.anyResembles(r.fields) }

// anyResembles reports whether any of some fields was meant for a grid.
func (r *row) anyResembles(fields []cells.Span) bool {
	return slices.ContainsFunc(fields, func(at cells.Span) bool {
		return cells.Resembles(at.In(r.text))
	})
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
		belowHeader := at.Start >= d.headerAt.End
		switch {
		case at == d.headerAt || d.isComment(r):
		case at == d.hintAt:
			d.addTitle(r.text)
		case d.everyLine && belowHeader, at.End > d.titlesEnd:
			d.body = at.Start
			return
		case d.isEmpty(r):
		case d.isRule(r):
			d.titleLines++
		case isCount && !d.counted && (d.header == nil || at.Start < d.headerAt.Start):
			d.counted, d.count, d.countLine = true, n, int64(lines.Number(d.text, at.Start))
		case belowHeader && (d.header != nil || r.filled() == 0),
			belowHeader && (d.likeRecord(r) || shapes[shape(r.text)] > 2):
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
