package delimited

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

var errAllDeleted = errors.New("these are pencilmarks (HoDoKu's deleted candidates), " +
	"and the givens alone are other puzzles")

// onlyPuzzle returns the column of a row's only grid with blanks, or -1.
func (r *row) onlyPuzzle() int {
	var g cells.Grid
	found := -1
	for c := range min(len(r.fields), limits.Columns) {
		if c > 0 && lines.IsComment(r.field(c)) {
			break
		}
		_, blanks := cells.Read(&g, r.field(c))
		if blanks > cells.Full && !g.IsMeant() {
			continue
		}
		if blanks > cells.Full && found < 0 {
			found = c
		} else if blanks > cells.Full || blanks == cells.Bad && cells.Resembles(r.field(c)) {
			return -1
		}
	}
	return found
}

// remark returns the column of a lone # after a grid, or the number of fields.
// Grids that are mentioned from there on are not the row's own.
func (r *row) remark() int {
	isMark := func(at cells.Span) bool { return string(at.In(r.text)) == "#" }
	if c := slices.IndexFunc(r.fields, isMark); c > 0 && r.anyResembles(r.fields[:c]) {
		return c
	}
	return len(r.fields)
}

// tally counts what each column holds, with rows whose puzzle has drifted
// moved back into line.
func (d *detector) tally() []roles.Column {
	d.drifts = d.spread.Count == 0 && d.head.PuzzleColumn == "" && (d.header == nil || d.sep == ' ')
	places := slices.Repeat([]int{-1}, len(d.records))
	if d.drifts {
		places = d.each((*row).onlyPuzzle)
	}
	usual := mode(slices.DeleteFunc(slices.Clone(places), func(c int) bool { return c < 0 }))
	if named := slices.IndexFunc(d.header, roles.NamesPuzzle); named >= 0 && d.width > len(d.header) {
		usual = named
	}

	var tallies []roles.Column
	for _, name := range d.names() {
		tallies = append(tallies, roles.Column{Name: name, Plain: d.validWidth == 0})
	}
	d.width = len(d.header)
	for i, place := range places {
		drift := 0
		if place >= 0 {
			drift = place - usual
		}
		d.tallyRow(tallies, &d.records[i].row, drift)
	}
	for _, r := range d.otherRows(d.body) {
		if len(r.fields) == d.usualWidth && !d.isComment(r) && !d.isEmpty(r) {
			d.tallyRow(tallies, r, 0)
		}
	}
	return tallies[:d.width]
}

func (d *detector) tallyRow(tallies []roles.Column, r *row, drift int) {
	remark := r.remark()
	for c := max(0, -drift); c < len(tallies) && c+drift < len(r.fields); c++ {
		if c+drift < remark {
			d.tallyField(&tallies[c], r, c+drift)
		}
		if d.header == nil || tallies[c].HoldsGrids() || d.spread.covers(c) {
			d.width = max(d.width, c+1)
		}
	}
}

func (d *detector) tallyField(tally *roles.Column, r *row, column int) {
	var g cells.Grid
	d.puzzle = column
	if !d.spread.covers(column) {
		tally.Add(r.field(column))
		return
	} else if !d.spread.starts(column) {
		return
	}
	at, _ := d.spreadSpan(r, column)
	tally.AddNumbers(at.In(r.text))
	if d.readSpread(&g, r, column) == nil {
		tally.AddGrid(g.Board())
	} else if r.parts().Count > 0 {
		tally.AddDamaged(at.In(r.text))
	}
}

// onlyPuzzles reports whether no other column could be taken for the puzzle.
func (d *detector) onlyPuzzles(tallies []roles.Column) bool {
	return !slices.ContainsFunc(d.gridColumns, func(c int) bool {
		return c != d.puzzle && c != d.solution && tallies[c].HoldsPuzzles()
	})
}

// causeInHeader returns the cause of ambiguous columns, if that is a second header.
func (d *detector) causeInHeader(err error) error {
	d.puzzle, d.solution = slices.IndexFunc(d.header, roles.NamesPuzzle), -1
	if d.puzzle >= 0 && !errors.Is(err, cutter.ErrNoPuzzle) {
		if refusal := d.refuseReordered(); refusal != nil {
			return refusal
		}
	}
	return err
}

func (d *detector) refuseReordered() error {
	for at, r := range d.otherRows(d.records[0].Start) {
		if d.header != nil && !d.isComment(r) && len(r.fields) > 1 && d.asHeader(r) == reordered {
			return &cutter.LineError{Line: lines.Number(d.text, at.Start), Err: errReordered}
		}
	}
	return nil
}

// verify reads the head as the rest will be read.
func (d *detector) verify(l *cutter.Layout) error {
	if err := d.refuseReordered(); err != nil {
		return err
	}
	deletes := func(r record) bool { return cells.DeletesCandidates(r.text) }
	if 2*countFunc(d.records, deletes) > len(d.records) && !d.head.Forced {
		return errAllDeleted
	}
	if l.Evidence > 0 || d.head.Forced {
		return nil
	}
	b := cutter.Batch{Text: d.text[:d.records[0].End]}
	d.Parse(&b)
	return b.NoPuzzle(len(b.Faults) - 1)
}

var separatorNames = map[separator]string{
	',': "CSV", '\t': "TSV", ';': "semicolon-separated", ':': "colon-separated",
	'|': "bar-separated", ' ': "space-separated",
	'\n': "one reply a line",
}

// A style is a table's [cutter.Layout.Notation].
type style struct {
	sep                         separator
	fieldsToGrid                int
	header, hashIDs, emptyCells bool
}

func (d *detector) describe(l *cutter.Layout) {
	l.Notation = style{d.sep, d.spread.Count, d.header != nil, d.hashIDs, d.spread.emptyCells}
	t := d.table
	l.Cutter, l.Count, l.CountLine = &t, d.count, d.countLine
	l.GridColumns = d.spread.Count
	if d.solution != d.puzzle && d.formats.Of(d.solution).Offset == 0 && d.spread.Count == 0 {
		l.QuickSolution = t.quickSolution
	}
	hasValidHeader := d.validWidth > 0 && len(d.header) == d.validWidth
	l.Declared = hasValidHeader && !slices.ContainsFunc(d.header, roles.IsCode)
	l.LineEnd = lines.Ending(d.text)
	if d.sep != ' ' {
		l.Reach = limits.QuotedRecord
	}
	l.Head = string(bytes.TrimPrefix(d.hintAt.In(d.text), []byte(lines.BOM))) +
		string(bytes.TrimPrefix(d.headerAt.In(d.text), []byte(lines.BOM)))

	kind, known := separatorNames[d.sep]
	if !known {
		kind = fmt.Sprintf("%q-separated", rune(d.sep))
	}
	l.Kind = cutter.KindTable
	switch {
	case d.width == 1 && d.formats.Of(0).Text == 0:
		l.Kind, kind = cutter.KindLines, "one puzzle a line"
	case d.sep == ',' || d.sep == ';':
		l.Kind = cutter.KindCSV
	case d.sep == '\t':
		l.Kind = cutter.KindTSV
	}
	l.Description = kind
	if d.header != nil {
		l.Description += " with header"
	}
	if d.width > 1 || d.formats.Of(0) != (notation.Format{}) {
		l.Description += ", puzzle in " + d.place(d.puzzle)
	}
	if d.solution >= 0 {
		l.Description += ", solution in " + d.place(d.solution)
	}
}

func (d *detector) place(column int) string {
	if d.spread.starts(column) {
		return fmt.Sprintf("columns %d to %d%s",
			column+1, column+d.spread.Count, d.formats.Of(column).Describe())
	}
	return fmt.Sprintf("column %d%s", column+1, d.formats.Of(column).Describe())
}
