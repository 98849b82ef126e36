// Package delimited reads files with a record to a line, split into fields. A grid
// takes one field, or one for each row, or for each cell.
package delimited

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/solver"
)

// A table is the [cutter.Cutter] of such a file. The note of a record is how
// many columns its puzzle has drifted to the right.
type table struct {
	sep              separator
	puzzle, solution int
	// gridColumns are those two, and any other that mostly holds grids.
	gridColumns []int
	// width is the number of columns, and usualWidth that of most records.
	width, usualWidth int
	// validWidth is that of a [validTable], or 0.
	validWidth int
	formats    notation.Formats
	spread     spread
	preamble

	// drifts lets the puzzle stand in any column, as it does after a name
	// with spaces in it.
	drifts bool
	// hashIDs makes records of lines like "#12,…", which would be comments.
	hashIDs bool
	// everyLine makes records of empty lines and titles.
	everyLine bool
	// replies says that those lines are a model's prose, of which none is a comment.
	replies bool
	// grades says that a reply may run beyond the limit on a record.
	grades bool
	// long is a length at which a line has room for a second puzzle.
	long  int
	blank byte
}

func (t *table) size(text []byte, final bool) int { return t.sep.size(text, final, t.validWidth) }

// sizeOrTooLong is size, but takes a quote that does not close within the limit for
// the start of a long reply, if the table holds replies.
func (t *table) sizeOrTooLong(text []byte, final bool) int {
	size := t.size(text, final)
	if t.grades && t.validWidth > 0 && size > 0 && len(text) > limits.QuotedRecord {
		open, _ := t.sep.firstUnclosed(text[:size], 0, 0)
		if open >= 0 && quoted.CellEnd(text[:limits.QuotedRecord], open) < 0 {
			return limits.Line + 1
		}
	}
	return size
}

func (t *table) Cut(b *cutter.Batch, w cutter.Window) (int, error) {
	size, err := cutter.CutLines(b, w)
	text := w.Text[:size]
	b.Quoted = !t.sep.quotesHideNothing(text) || !b.Plain && bytes.IndexByte(text, '"') >= 0
	if b.Quoted {
		return cutter.CutRecords(b, w, t.sizeOrTooLong)
	}
	return size, err
}

func (t *table) Parse(b *cutter.Batch) {
	text, at, line := b.Text, 0, 0
	if b.Offset < int64(t.body) {
		at = min(t.body-int(b.Offset), len(text))
		line = lines.Count(text[:at])
		if b.Offset == 0 {
			b.Skipped = t.titleLines
		}
	}
	if b.Plain && !b.Quoted && t.hasPlainPuzzles() && b.Style.KeepsDigits() {
		t.parsePlain(b, at, line)
		return
	}
	for at < len(text) {
		var size int
		n := 1
		if b.Plain {
			size = lineSize(text[at:])
		} else {
			size = t.size(text[at:], true)
			n = lines.Count(text[at : at+size])
		}
		t.parseRecord(b, at, at+size, line)
		at, line = at+size, line+n
	}
}

// A row is a record without its line end, in fields.
type row struct {
	text     []byte
	fields   []cells.Span
	unclosed bool
}

func (r *row) split(sep separator, raw []byte) {
	r.text = lines.Content(raw)
	r.fields, r.unclosed = sep.split(r.fields[:0], r.text)
}

// field returns a field as written, or nil.
func (r *row) field(column int) []byte {
	if column < 0 || column >= len(r.fields) {
		return nil
	}
	return r.fields[column].In(r.text)
}

// filled returns the number of fields up to the last that is not empty.
func (r *row) filled() int {
	n := len(r.fields)
	for n > 0 && cells.IsEmptyField(r.field(n-1)) {
		n--
	}
	return n
}

// row returns record i of b, which it splits unless that was the last asked for.
func (t *table) row(b *cutter.Batch, i int) row {
	r := row{text: lines.Content(b.Raw(i)), fields: b.Fields}
	if b.Split != i+1 {
		r.split(t.sep, r.text)
		b.Fields, b.Split = r.fields, i+1
	}
	return r
}

// locate returns where a column stands in a row whose puzzle has drifted. The
// column before the grids takes in the fields that pushed them aside, and among
// words the last column takes the rest of the line.
func (t *table) locate(r *row, drift, column int) (at cells.Span, ok bool) {
	first, last := column, column
	switch grids := t.gridColumns[0]; {
	case column >= grids:
		first, last = column+drift, column+drift
	case column >= grids+drift:
		return at, false
	case column == grids-1:
		last += drift
	}
	if column < 0 || first < 0 || last >= len(r.fields) {
		return at, false
	}
	if t.takesRest(column) {
		last = len(r.fields) - 1
	}
	return cells.Span{Start: r.fields[first].Start, End: r.fields[last].End}, true
}

func (t *table) takesRest(column int) bool {
	isLastWord := t.sep == ' ' && column == t.width-1
	return isLastWord && t.spread.Count == 0 && !slices.Contains(t.gridColumns, column)
}

func (t *table) written(b *cutter.Batch, i, column int) []byte {
	r := t.row(b, i)
	at, ok := t.locate(&r, int(b.Records[i].Note), column)
	if !ok {
		return nil
	}
	return at.In(r.text)
}

// Field gives the column after the last only if the row has more than its columns hold.
func (t *table) Field(b *cutter.Batch, i, column int) []byte {
	if column == t.width {
		if r := t.row(b, i); r.filled() <= t.width+int(b.Records[i].Note) || t.takesRest(column-1) {
			return nil
		}
	}
	if b.Split != i+1 && slices.Contains(t.gridColumns, column) {
		if chars := t.quickGrid(new(solver.Grid), b, i, column); chars != nil {
			return chars[:]
		}
	}
	return unquote(t.written(b, i, column), &b.Scratch)
}

func (t *table) Grid(b *cutter.Batch, i, column int, g *cells.Grid) error {
	f := t.formats.Of(column)
	if t.spread.starts(column) {
		r := t.row(b, i)
		return t.readSpread(g, &r, column)
	}
	if f.Offset == 0 {
		rest := t.quickRest(b, i, column)
		if chars := t.gridAt(rest); chars != nil && g.Decode(chars) != cells.Bad {
			return nil
		}
		if t.readBare(g, rest) != cells.Bad {
			return nil
		}
	}
	field := t.written(b, i, column)
	if t.sep == ' ' && lines.IsComment(field) {
		return cells.ErrEmpty
	}
	_, err := f.Read(g, field)
	return err
}
