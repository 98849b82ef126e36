package delimited

import (
	"bytes"
	"iter"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// Separators lists them all. Where two fit a file equally, the earlier is taken.
const Separators = ",;\t|: "

// A detector builds a table from the head of a file.
type detector struct {
	table
	head *cutter.Head
	text []byte // the whole lines of the head

	// records are the rows that hold grids, or damaged ones. There is at least one.
	records []record
	// usual has those with the usual number of fields, if grids take several.
	usual []record

	hintAt, headerAt cells.Span
	// titlesEnd is the offset from which no line is a title or the header.
	titlesEnd        int
	count, countLine int64
}

// A record is a row of the head, and its place.
type record struct {
	row
	cells.Span
	parts cells.Parts
}

// Detect returns the layout of a table with one of the given separators.
func Detect(head *cutter.Head, separators string) (*cutter.Layout, error) {
	d := &detector{head: head, text: lines.Whole(head.Text, head.Final)}
	d.everyLine, d.grades = head.EveryLine, head.Grades()
	d.hashIDs = true // until the records are counted
	for at, line := range lines.All(d.text) {
		if len(line) > limits.Line { // reading will stop there
			d.text = d.text[:at]
			break
		}
	}
	if (!d.detectSeparator(separators) || !d.findRecords()) && !d.findFirstRow(separators) {
		return nil, cutter.ErrNoPuzzle
	}
	d.measure()
	if d.holdsReplies() { // whose words are no columns
		d.sep, d.validWidth = '\n', 1
		d.findRecords()
		d.measure()
	}
	if err := d.detectSpread(); err != nil {
		return nil, err
	}
	d.findBody()
	d.findSections()
	d.replies = d.sep == '\n'
	tallies := d.addLateColumn(d.tally())
	l, err := roles.Choose(tallies, head)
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

// addLateColumn widens a table up to the solution's column, if the user has given
// that a number beyond those of the head.
func (d *detector) addLateColumn(tallies []roles.Column) []roles.Column {
	n, err := strconv.Atoi(d.head.SolutionColumn)
	for err == nil && d.head.More && len(tallies) < min(n, limits.Columns) {
		tallies = append(tallies, roles.Column{Name: roles.Unnamed(len(tallies)), Late: true})
		d.width = len(tallies)
	}
	return tallies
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

// preambleRows yields the rows before the first record.
func (d *detector) preambleRows() iter.Seq2[cells.Span, *row] { return d.rows(0, d.records[0].Start) }

// otherRows yields the rows from an offset on that are no records.
func (d *detector) otherRows(from int) iter.Seq2[cells.Span, *row] {
	return func(yield func(cells.Span, *row) bool) {
		for i := 0; from < len(d.text); i++ {
			next := cells.Span{Start: len(d.text), End: len(d.text)}
			if i < len(d.records) {
				next = d.records[i].Span
			}
			for at, r := range d.rows(from, next.Start) {
				if !yield(at, r) {
					return
				}
			}
			from = next.End
		}
	}
}

// isRecord reports whether a row holds a grid.
func (d *detector) isRecord(r *row) bool {
	if d.isComment(r) {
		return false
	}
	if text := lines.Trim(r.text); cells.MayBeRule(text) {
		return cells.IsEmptyGrid(text)
	}
	isGrid := func(at cells.Span) bool { return cells.IsGrid(at.In(r.text)) }
	return r.holdsGrid() || d.holdsText(r) || slices.ContainsFunc(r.fields, isGrid)
}

// findRecords reports whether the head has any.
func (d *detector) findRecords() bool {
	expected := len(d.text) / limits.ShortRecord
	fields := make([]cells.Span, 0, expected)
	d.records = make([]record, 0, expected)
	for at, r := range d.rows(0, len(d.text)) {
		if d.isRecord(r) {
			fields = append(fields, r.fields...)
			kept := row{text: r.text, fields: fields[len(fields)-len(r.fields):]}
			d.records = append(d.records, record{kept, at, r.parts()})
		}
	}
	ids := countFunc(d.records, func(r record) bool { return isHashID(&r.row) })
	d.hashIDs = 2*ids > len(d.records)
	if !d.hashIDs && ids > 0 {
		d.records = slices.DeleteFunc(d.records, func(r record) bool { return d.isComment(&r.row) })
	}
	return len(d.records) > 0
}

// findFirstRow takes the second line of a paused pipe for a record, whatever it holds,
// if the first is a header that names the puzzle.
func (d *detector) findFirstRow(separators string) bool {
	second := cells.Span{Start: lines.Size(d.text, true)}
	if !d.head.Paused || second.Start == len(d.text) {
		return false
	}
	for _, sep := range []byte(separators) {
		var header, first row
		d.sep, d.validWidth = separator(sep), 0
		header.split(d.sep, d.text[:second.Start])
		hasColumns := sep != ' ' && len(header.fields) > 1
		if hasColumns && slices.ContainsFunc(header.names(), roles.MayHoldPuzzle) {
			second.End = second.Start + d.size(d.text[second.Start:], true)
			first.split(d.sep, second.In(d.text))
			d.records, d.validWidth = []record{{row: first, Span: second}}, len(header.fields)
			d.headerAt, d.header = cells.Span{End: second.Start}, header.names()
			return true
		}
	}
	return false
}

// measure finds the sizes of records, and the header.
func (d *detector) measure() {
	widths := d.each(func(r *row) int { return len(r.fields) })
	lengths := d.each(func(r *row) int { return len(r.text) })
	slices.Sort(lengths)
	d.width = min(slices.Max(widths), limits.Columns)
	d.usualWidth = mode(widths)
	d.filledWidth = mode(d.each((*row).filled))
	short := lengths[len(lengths)/8] // a few damaged rows may be shorter
	d.long = short + min(short*3/4, cells.NearlyFull(cells.Usual))
	d.blank = cells.Blank(cells.LongestRun(d.records[0].text))
	d.titlesEnd = audit.TitlesEnd(d.text[:d.records[0].Start])
	if d.header == nil {
		d.findHeader()
	}
	if count(widths, len(d.header)) == count(widths, d.usualWidth) {
		d.usualWidth = len(d.header) // it settles a tie
	}
}

// holdsReplies reports whether a file of predictions is no table, but a line of prose for each.
func (d *detector) holdsReplies() bool {
	if !d.everyLine || d.header != nil || d.head.PuzzleColumn != "" {
		return false
	}
	if d.validWidth > 0 && !d.sep.quotesHideNothing(d.text) {
		return false // it quotes its fields
	}
	isReply := func(r record) bool { return d.isReply(&r.row) }
	return slices.Min(d.each((*row).onlyPuzzle)) < 0 && slices.ContainsFunc(d.records, isReply)
}

// each returns a measure of each record.
func (d *detector) each(measure func(*row) int) []int {
	values := make([]int, len(d.records))
	for i := range values {
		values[i] = measure(&d.records[i].row)
	}
	return values
}

func count[T comparable](values []T, wanted T) int {
	return countFunc(values, func(value T) bool { return value == wanted })
}

func countFunc[T any](values []T, counts func(T) bool) (n int) {
	for _, value := range values {
		if counts(value) {
			n++
		}
	}
	return n
}

// mode returns the commonest value, or 0. Of several it prefers a whole number of
// grids, and then the greatest. It sorts the values.
func mode(values []int) (best int) {
	most := 0
	slices.Sort(values)
	for rest := values; len(rest) > 0; {
		value := rest[0]
		n, _ := slices.BinarySearch(rest, value+1)
		winsTie := cells.MayBeGrids(value) || !cells.MayBeGrids(best)
		if n > most || n == most && winsTie {
			best, most = value, n
		}
		rest = rest[n:]
	}
	return best
}

// names returns the names of the columns. A header's decide how many there
// are, but for grids beyond its end.
func (d *detector) names() []string {
	names := make([]string, max(len(d.header), d.width))
	copy(names, d.header)
	for c, name := range names {
		if name == "" {
			names[c] = roles.Unnamed(c)
		}
	}
	return names
}
