package cutter

import (
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/solver"
)

// ErrLongLine refuses a line over the limit.
var ErrLongLine = fmt.Errorf("the line is longer than the limit of %d MiB", limits.Line>>20)

// ErrLongRecord is its like in a JSON document.
var ErrLongRecord = fmt.Errorf(
	"a JSON record is longer than the limit of %d MiB, or a bracket is never closed", limits.Line>>20)

// CutLines is [Cutter.Cut] for records that are one line each. This is the
// only work on every byte that workers cannot share, so it leaves single lines
// alone unless it has come by far too many.
func CutLines(b *Batch, w Window) (int, error) {
	text := lines.Whole(w.Text, w.Final)
	if w.Before < len(text) {
		text = text[:w.Before-1+lines.Size(text[w.Before-1:], true)]
	}
	if len(text) == 0 || len(text) > limits.Line {
		return CutRecords(b, w, lines.Size)
	}
	n, loneCR := lines.Ends(text)
	if n > w.Records+w.Records/4 || !lines.IsEnd(text[len(text)-1]) {
		return CutRecords(b, w, lines.Size)
	}
	b.Lines, b.Plain = n, !loneCR
	return len(text), nil
}

// CutRecords is [Cutter.Cut] for records whose size a function like
// [lines.Size] can tell.
func CutRecords(b *Batch, w Window, size func(text []byte, final bool) int) (int, error) {
	at, spanning := 0, false
	for n := 0; n < w.Records && at < w.Before; n++ {
		rest := w.Text[at:]
		next := size(rest, w.Final)
		if next > limits.Line || next == 0 && len(rest) > limits.Line {
			if at == 0 {
				return 0, &LineError{1, ErrLongLine}
			}
			break
		}
		if next == 0 {
			break
		}
		spanning = spanning || next > lines.Size(rest, true)
		at += next
	}
	n, loneCR := lines.Ends(w.Text[:at])
	b.Lines, b.Plain = n, !loneCR && !spanning
	return at, nil
}

// Count reads a line that declares how many puzzles follow. A longer number is
// the stump of a puzzle, unless it is round.
func Count(line []byte) (int64, bool) {
	hasLeadingZero := len(line) > 1 && line[0] == '0'
	if len(line) == 0 || len(line) > 12 || line[0] < '0' || hasLeadingZero {
		return 0, false
	}
	n, err := strconv.ParseInt(string(line), 10, 64)
	return n, err == nil && (len(line) <= 8 || n%1e6 == 0)
}

// Try reads the first records of a head as the file will be read. If they cannot
// all be cut, the batch has those that can.
func Try(s Cutter, style *notation.Style, text []byte, final bool) (*Batch, error) {
	expected := min(len(text)/limits.ShortRecord, limits.Samples)
	b := &Batch{
		Style: style, Records: make([]Record, 0, expected), Puzzles: make([]solver.Grid, 0, expected),
	}
	size, err := s.Cut(b, Window{Text: text, Final: final, Records: limits.Samples, Before: len(text)})
	b.Text = text[:size]
	s.Parse(b)
	return b, err
}

// Sample is [Try] for a head whose layout is known.
func (l *Layout) Sample(head *Head) *Batch {
	text := head.Text
	if l.LineEnd != "" {
		text = lines.Whole(text, head.Final)
	}
	// JSON that is cut short gives its whole records, and the error when it is read.
	b, _ := Try(l, l.Style, text, head.Final || !l.Declared)
	return b
}
