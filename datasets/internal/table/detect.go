package table

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/columns"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// Separators lists them all. Where two fit a file equally, the earlier is taken.
const Separators = ",;\t|: "

// A detector builds a table from the head of a file.
type detector struct {
	table
	head *format.Head
	text []byte // the whole lines of the head

	firstGrid        int // the offset of the first row that holds a grid
	sample           row // that row
	hintAt, headerAt cells.Span
	count, countLine int64
	widths           map[int]int // how many records have each number of fields
	extraLines       int         // in records that span lines
}

// Detect returns the layout of a table with one of the given separators.
func Detect(head *format.Head, separators string) (*format.Layout, error) {
	d := &detector{head: head, text: lines.Whole(head.Text, head.Final)}
	d.everyLine = head.EveryLine
	for at, line := range lines.All(d.text) {
		if len(line) > lines.Max { // reading will stop there
			d.text = d.text[:at]
			break
		}
	}
	if !d.detectSeparator(separators) || !d.measure() {
		return nil, format.ErrNoPuzzle
	}
	if d.findHeader(); d.widths[len(d.header)] == d.widths[d.usualWidth] {
		d.usualWidth = len(d.header) // it settles a tie
	}
	if err := d.detectSpread(); err != nil {
		return nil, err
	}
	d.findBody()
	d.findSections()
	tallies := d.tally()
	l, err := columns.Choose(tallies, head)
	if err != nil {
		return nil, d.causeInHeader(err)
	}
	d.puzzle, d.solution, d.formats = l.Puzzle, l.Solution, l.Formats
	// Where a quote takes up most of the head, it is not known yet whether it closes.
	l.Unsure = l.Unsure || !head.Final && 2*len(d.text) < len(head.Text)
	for c := range tallies {
		if c == l.Puzzle || c == l.Solution || tallies[c].Grids()*2 > l.Evidence {
			d.gridColumns = append(d.gridColumns, c)
		}
	}
	d.drifts = d.drifts && d.onlyPuzzles(tallies)
	if err := d.verify(l); err != nil {
		return nil, err
	}
	d.describe(l)
	return l, nil
}

// rows yields the records and other lines between two offsets. The row is reused.
func (d *detector) rows(from, to int) iter.Seq2[cells.Span, *row] {
	return func(yield func(cells.Span, *row) bool) {
		var r row
		for at := from; at < to; {
			span := cells.Span{Start: at, End: at + d.size(d.text[at:], true)}
			r.split(d.sep, bytes.TrimPrefix(span.In(d.text), []byte(lines.BOM)))
			if !yield(span, &r) {
				return
			}
			at = span.End
		}
	}
}

// body yields the rows that hold grids, or damaged ones.
func (d *detector) body() iter.Seq[*row] {
	return func(yield func(*row) bool) {
		for _, r := range d.rows(d.firstGrid, len(d.text)) {
			if d.isRecord(r) && !yield(r) {
				return
			}
		}
	}
}

// usualRows yields those of the usual width.
func (d *detector) usualRows() iter.Seq[*row] {
	return func(yield func(*row) bool) {
		for r := range d.body() {
			if len(r.fields) == d.usualWidth && !yield(r) {
				return
			}
		}
	}
}

// isRecord reports whether a row holds a grid. 81 dashes are the empty puzzle,
// but not as the rule under the header of a Markdown table.
func (d *detector) isRecord(r *row) bool {
	if d.isComment(r) {
		return false
	}
	var g solver.Grid
	text := lines.Trim(r.text)
	if len(text) >= solver.NumCells && !bytes.ContainsAny(text, ".0123456789") {
		form, _ := cells.Read(&g, text)
		return form == cells.Spread || form == cells.Compact && len(text) <= solver.NumCells+2 && text[0] != '|'
	}
	return r.holdsGrid() || d.holdsText(r) || slices.ContainsFunc(r.fields, func(at cells.Span) bool { return cells.IsGrid(at.In(r.text)) })
}

var hint = regexp.MustCompile(`^(?:\x{FEFF})?"?(?i:sep)=(.)"?[,;\t ]*(?:\r\n|\r|\n)`)

// detectSeparator takes Excel's "sep=;" line at its word, then a valid table,
// and otherwise the separator that cuts the most grids out cleanly.
func (d *detector) detectSeparator(separators string) bool {
	if m := hint.FindSubmatch(d.text[:min(len(d.text), 256)]); m != nil {
		d.hintAt.End = len(m[0])
		if c := m[1][0]; strings.IndexByte(separators, c) >= 0 || separators == Separators && strings.IndexByte("^~!$%&@", c) >= 0 {
			separators = string(m[1])
		}
	}
	type fit struct {
		sep separator
		validTable
		score int
	}
	var best, bestValid fit
	text := d.text
	for i, sep := range []byte(separators) {
		if i > 0 && bytes.IndexByte(text, sep) < 0 && (sep != ' ' || bytes.IndexByte(text, '\t') < 0) {
			continue
		}
		f := fit{sep: separator(sep), validTable: separator(sep).validate(text, d.head.Final)}
		d.sep, d.validWidth = f.sep, f.width
		if f.score = d.fit(); f.score > best.score {
			best = f
		}
		if f.width > 0 && f.score > bestValid.score {
			bestValid = f
		}
	}
	if bestValid.overrules(best.sep) {
		best = bestValid
	}
	if d.sep, d.validWidth = best.sep, best.width; best.width > 0 {
		d.text = text[:best.end]
	}
	return best.score > 0
}

func (d *detector) fit() (total int) {
	points := [...]int{cells.Trailed: 2, cells.Spread: 4, cells.Compact: 8}
	var g solver.Grid
	for _, r := range d.rows(0, len(d.text)) {
		if lines.IsComment(r.text) && !isHashID(r) {
			continue
		}
		score := 0
		for c := range r.fields {
			form, _ := cells.Read(&g, r.field(c))
			score += points[form]
		}
		if parts := r.parts(); parts > 0 && len(r.fields) >= parts && !slices.ContainsFunc(r.fields, func(at cells.Span) bool {
			return d.sep == ' ' && bytes.ContainsAny(at.In(r.text), "|[")
		}) {
			score += 6
		}
		if score == 0 && (r.holdsGrid() || d.holdsText(r)) {
			score = 1
		}
		total += score
	}
	return total
}

// measure finds the first record with a grid, and the sizes of records.
func (d *detector) measure() bool {
	ids, others := 0, 0
	d.hashIDs = true
	for r := range d.body() {
		if isHashID(r) {
			ids++
		} else {
			others++
		}
	}
	d.hashIDs = ids > others

	widths, filledWidths := map[int]int{}, map[int]int{}
	var lengths []int
	for at, r := range d.rows(0, len(d.text)) {
		if !d.isRecord(r) {
			continue
		}
		if len(widths) == 0 {
			d.firstGrid, d.sample = at.Start, row{text: r.text, fields: slices.Clone(r.fields)}
		}
		widths[len(r.fields)]++
		filledWidths[r.filled()]++
		d.width = max(d.width, min(len(r.fields), columns.Max))
		lengths = append(lengths, len(r.text))
		n, _ := lines.Count(r.text)
		d.extraLines += n
	}
	if len(lengths) == 0 {
		return false
	}
	slices.Sort(lengths)
	d.widths, d.usualWidth, d.filledWidth = widths, mode(widths), mode(filledWidths)
	d.long = max(lengths[len(lengths)/8], solver.NumCells) + cells.NearlyFull // a few damaged rows may be shorter
	d.blank = cells.Blank(cells.LongestRun(d.sample.text))
	return true
}

// mode returns the commonest value. Of several it prefers a whole number of
// grids, and then the greatest.
func mode(votes map[int]int) (best int) {
	rank := func(value int) []int {
		return []int{votes[value], oneIf(value > 0 && value%solver.NumCells == 0), value}
	}
	for value := range votes {
		if slices.Compare(rank(value), rank(best)) > 0 {
			best = value
		}
	}
	return best
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// names returns the names of the columns. A header's decide how many there
// are, but for grids beyond its end.
func (d *detector) names() []string {
	names := make([]string, max(len(d.header), d.width))
	copy(names, d.header)
	for c, name := range names {
		if name == "" {
			names[c] = columns.Unnamed(c)
		}
	}
	return names
}
