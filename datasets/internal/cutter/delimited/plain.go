package delimited

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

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
	// To grow by append would leave four times as much garbage.
	b.Records = slices.Grow(b.Records, b.Lines)
	b.Puzzles = slices.Grow(b.Puzzles, min(b.Lines, len(text)/solver.NumCells))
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
		if blanks := t.readBare(&b.Grid, field); blanks > cells.Full && b.Grid.Clues() > 0 {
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

// quickGrid reads a column that is 81 cells without splitting the row, if that is easy.
func (t *table) quickGrid(g *solver.Grid, b *cutter.Batch, i, column int) *[solver.NumCells]byte {
	if chars := t.gridAt(t.quickRest(b, i, column)); chars != nil && cells.Decode(g, chars) != cells.Bad {
		return chars
	}
	return nil
}

// quickRest returns record i from a column on, or nil if that takes splitting it.
func (t *table) quickRest(b *cutter.Batch, i, column int) []byte {
	if b.Quoted || b.Records[i].Note != 0 || column < 0 {
		return nil
	}
	return t.skipTo(b.Raw(i), column)
}

func (t *table) quickSolution(b *cutter.Batch, i int, g *solver.Grid) bool {
	return t.quickGrid(g, b, i, t.solution) != nil
}
