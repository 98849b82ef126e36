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
	if b.Quoted = !t.sep.quotesHideNothing(text) || !b.Plain && bytes.IndexByte(text, '"') >= 0; b.Quoted {
		return cutter.CutRecords(b, w, t.sizeOrTooLong)
	}
	return size, err
}

func (t *table) Parse(b *cutter.Batch) {
	text, at, line := b.Text, 0, 0
	if b.Offset < int64(t.body) {
		at = min(t.body-int(b.Offset), len(text))
		line, _ = lines.Count(text[:at])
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
			n, _ = lines.Count(text[at : at+size])
		}
		t.parseRecord(b, at, at+size, line)
		at, line = at+size, line+n
	}
}

// hasPlainPuzzles reports whether a puzzle is the characters of one field, and no more.
func (t *table) hasPlainPuzzles() bool {
	isBare := t.formats.Of(t.puzzle) == notation.Format{}
	return isBare && !t.spread.starts(t.puzzle) && !t.mayDeleteCandidates()
}

// parsePlain is the loop that nearly every row goes through. It takes a line
// only if parseRecord would surely make the same of it.
func (t *table) parsePlain(b *cutter.Batch, at, line int) {
	text := b.Text
	stride := commonSize(text[at:], b.Lines-line)
	for ; at < len(text); line++ {
		size, blanks := stride, cells.Bad
		if size == 0 {
			size = lineSize(text[at:])
		}
		field := text[at : at+size]
		if t.puzzle > 0 {
			field = t.skipTo(field, t.puzzle)
		}
		if chars := t.gridAt(field); size < t.long && chars != nil {
			blanks = cells.Decode(b.Next(), chars)
		}
		if blanks > cells.Full {
			b.Keep(b.Add(at, at+size, line), blanks)
		} else {
			t.parseOther(b, field, cells.Span{Start: at, End: at + size}, line)
		}
		at += size
	}
}

// parseOther is the rest of parsePlain, for a line whose puzzle starts a field.
func (t *table) parseOther(b *cutter.Batch, field []byte, at cells.Span, line int) {
	if at.End-at.Start < t.long {
		if blanks := t.readBare(&b.Grid, field); blanks > cells.Full {
			b.Settle(b.Add(at.Start, at.End, line), blanks, nil)
			return
		}
	}
	t.parseRecord(b, at.Start, at.End, line)
}

// readBare reads the first field of the rest of a row, if it is a grid of any size and
// no more.
func (t *table) readBare(g *cells.Grid, rest []byte) cells.Blanks {
	n := cells.Word(rest)
	if n == len(rest) || rest[n] != byte(t.sep) && !lines.IsEnd(rest[n]) {
		return cells.Bad
	}
	return g.ReadWord(rest[:n])
}

// commonSize returns the size of the n lines of a plain batch if they are all
// alike, as in most large sets, and otherwise 0.
func commonSize(text []byte, n int) int {
	if n <= 0 || len(text)%n != 0 {
		return 0
	}
	size := len(text) / n
	for end := size; end <= len(text); end += size {
		if text[end-1] != '\n' {
			return 0
		}
	}
	return size
}

// lineSize returns the size of the first line of a plain batch.
func lineSize(text []byte) int {
	if i := bytes.IndexByte(text, '\n'); i >= 0 {
		return i + 1
	}
	return len(text)
}

// gridAt returns the first field of the rest of a row without its quotes, if it
// ends after 81 characters.
func (t *table) gridAt(rest []byte) *[solver.NumCells]byte {
	const n = solver.NumCells
	switch {
	case len(rest) <= n:
	case rest[n] == byte(t.sep) || rest[n] == '\n' || rest[n] == '\r':
		return (*[n]byte)(rest)
	case rest[0] == '"' && len(rest) > n+1 && rest[n+1] == '"':
		return (*[n]byte)(rest[1:])
	}
	return nil
}

// skipTo returns a row that is not [cutter.Batch.Quoted] from a column on, or nil
// if that is not easy.
func (t *table) skipTo(row []byte, column int) []byte {
	if (row[0] <= '#' || row[0] >= 0x80) && (lines.IsComment(row) || lines.Mark(row) > 0) {
		return nil
	}
	for range column {
		i := bytes.IndexByte(row, byte(t.sep))
		if i < 0 || t.sep == ' ' && (lines.Space(row) > 0 || bytes.IndexByte(row[:i], '\t') >= 0) {
			return nil
		}
		row = row[i+1:]
	}
	return row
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
	for n > 0 && isEmpty(r.field(n-1)) {
		n--
	}
	return n
}

func isEmpty(field []byte) bool {
	field = lines.Trim(field)
	return len(field) == 0 || string(field) == `""`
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
	return t.sep == ' ' && column == t.width-1 && t.spread.Count == 0 && !slices.Contains(t.gridColumns, column)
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
		if chars := t.quickGrid(&b.Grid, b, i, column); chars != nil {
			return chars[:]
		}
	}
	return unquote(t.written(b, i, column), &b.Scratch)
}

// quickGrid reads a column that is 81 cells without splitting the row, if that is easy.
func (t *table) quickGrid(g *cells.Grid, b *cutter.Batch, i, column int) *[solver.NumCells]byte {
	if !b.Quoted && b.Records[i].Note == 0 && column >= 0 {
		if chars := t.gridAt(t.skipTo(b.Raw(i), column)); chars != nil && g.Decode(chars) != cells.Bad {
			return chars
		}
	}
	return nil
}

func (t *table) Grid(b *cutter.Batch, i, column int, g *cells.Grid) error {
	f := t.formats.Of(column)
	if t.spread.starts(column) {
		r := t.row(b, i)
		return t.readSpread(g, &r, column)
	}
	if f.Offset == 0 && t.quickGrid(g, b, i, column) != nil {
		return nil
	}
	isEasy := f.Offset == 0 && !b.Quoted && b.Records[i].Note == 0 && column >= 0
	if isEasy && t.readBare(g, t.skipTo(b.Raw(i), column)) != cells.Bad {
		return nil
	}
	field := t.written(b, i, column)
	if t.sep == ' ' && lines.IsComment(field) {
		return cells.ErrEmpty
	}
	_, err := f.Read(g, field)
	return err
}
