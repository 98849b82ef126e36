package datasets

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
)

// A program may write a line and wait for the answer, so a pipe that pauses before it
// has filled the head cannot always be waited for. The reader starts early in two cases,
// and holds what it has given against the whole head once that has come:
//
//   - The layout declares itself, as JSON objects and a table under a header do. It stands.
//   - The lines are bare puzzles, and the caller wants nothing but those. Their solutions
//     may yet follow, so any other line makes the reader detect the layout afresh.

// An earlyStart is a layout that was detected from less than a head.
type earlyStart struct {
	// text has all that has been read.
	text []byte
	// isBare says that the lines are bare puzzles, so that the layout may yet change.
	isBare bool
	// judged is how much of the text detection has seen.
	judged int
}

// errDetectedAfresh asks the [Reader] to take the layout of its source, and read again.
var errDetectedAfresh = errors.New("the layout has been detected afresh")

// startsEarly reports whether the layout will do for the first lines of a pipe.
func (r *textSource) startsEarly(text []byte) bool {
	d, l := r.detector, r.layout
	b := sample(l, &cutter.Head{Text: text})
	isBare := false
	switch {
	case len(b.Records) == 0, len(b.Faults) == len(b.Records) && !d.awaitsAnswers():
		return false
	case d.namesFormat() || l.Keyed || l.Kind == KindJSONLines && len(l.Columns) > 1:
	case l.Unsplittable != "": // a record is not a line
		return false
	case d.grades() || l.Head != "" && !slices.ContainsFunc(l.Columns, roles.IsCode):
	case !d.OnlyPuzzles || !hasOnlyGrids(l) || mayBeStacked(b):
		return false
	case r.starts > 0 || b.Skipped+len(b.Faults) == 0:
		isBare = len(r.buffer) < limits.Head
	default:
		return false
	}
	r.starts++
	r.early = &earlyStart{slices.Clone(r.buffer), isBare, len(lines.Whole(r.buffer, false))}
	return true
}

// patience returns how long a pipe has to fill the head. One that has let that time pass
// twice is a program that awaits each answer.
func (r *textSource) patience() time.Duration {
	if r.starts >= 2 {
		return 0
	}
	return limits.PipeWait
}

// hasOnlyGrids reports whether a record is a puzzle by itself, or with its solution.
// Beside words, it may start a log.
func hasOnlyGrids(l *cutter.Layout) bool {
	columns := max(l.GridColumns, 1)
	if l.Solution >= 0 {
		columns *= 2
	}
	return len(l.Columns) == columns && l.Formats.Of(l.Puzzle).Text == 0
}

// mayBeStacked reports whether one more solution would put most puzzles above their own.
func mayBeStacked(b *cutter.Batch) bool {
	pairs := roles.CountPairs(b.All())
	return pairs.After > 0 && 2*pairs.After >= pairs.Puzzles
}

// keepEarly keeps what has just been read, while the layout is yet to be confirmed.
func (r *textSource) keepEarly(text []byte) {
	if r.early != nil {
		r.early.text = append(r.early.text, text...)
	}
}

// review runs before a batch is given, if the reader has started early.
func (r *textSource) review(batch *cutter.Batch) error {
	e := r.early
	hasHead := errors.Is(r.err, io.EOF) || len(e.text) >= limits.Head
	isNew := int(r.at.Offset)+len(batch.Text) > e.judged
	switch {
	case e.isBare && (hasHead || isNew && !hasOnlyPuzzles(r.layout, batch)):
		return r.detectAfresh()
	case hasHead:
		return r.confirm()
	}
	return nil
}

func hasOnlyPuzzles(l *cutter.Layout, batch *cutter.Batch) bool {
	b := cutter.Batch{Text: batch.Text, Offset: batch.Offset, Quoted: batch.Quoted, Style: l.Style}
	l.Parse(&b)
	return len(b.Faults)+len(b.Passed) == 0 && !slices.ContainsFunc(b.All(), cells.IsFull)
}

// detectAfresh reads the pipe again from its start, up to the records that are new.
func (r *textSource) detectAfresh() error {
	first, given := r.layout, r.at
	r.buffer, r.early, r.at = r.early.text, nil, cutter.Position{}
	if _, err := r.readHead(); err != nil {
		return err
	}
	head := &cutter.Head{Text: r.buffer, Final: errors.Is(r.err, io.EOF)}
	if err := checkSame(first, r.layout, head, given.Line); err != nil {
		return err
	}
	return cmp.Or(r.passRecordsBefore(given.Offset), errDetectedAfresh)
}

// confirm fails if the head, now that it has come, would have been read in another way.
func (r *textSource) confirm() error {
	text := r.early.text
	head := &cutter.Head{Text: text[:min(len(text), limits.Head)], Final: len(text) < limits.Head}
	r.early = nil
	if err := refuseForeign(head.Text); err != nil {
		return err
	}
	l, err := r.detector.detect(head.Text, head.Final, false)
	at, hasLine := errors.AsType[*cutter.LineError](err)
	switch {
	case errors.Is(err, ErrNoPuzzle) && (!head.Final || len(sample(r.layout, head).All()) == 0):
		return nil // a longer head may have puzzles, or each record has been called malformed
	case hasLine:
		return &cutter.LineError{Line: at.Line - int(r.at.Line), Err: at.Err}
	case err != nil:
		return err
	}
	return checkSame(r.layout, l, head, math.MaxInt64)
}

// checkSame fails unless two layouts make the same records of so many lines of a head.
func checkSame(first, later *cutter.Layout, head *cutter.Head, numLines int64) error {
	if slices.Equal(digest(first, head, numLines), digest(later, head, numLines)) {
		return nil
	}
	return advice.Errorf("the pipe paused after lines that read as %q, "+
		"but with the rest they give other records; name the layout with %s, %s or %s, "+
		"or save it to a file",
		first.Description, cutter.FormatOption, roles.PuzzleOption, notation.BoxOption)
}

// A recordDigest is the line of a record, and its cells unless it is malformed.
type recordDigest struct {
	line  int64
	cells string
}

func digest(l *cutter.Layout, head *cutter.Head, numLines int64) []recordDigest {
	b := sample(l, head)
	all := make([]recordDigest, len(b.Records))
	for i, record := range b.Records {
		all[i].line = int64(record.Line)
	}
	for i, puzzle := range b.Sound() {
		all[i].cells = puzzle.String()
	}
	return slices.DeleteFunc(all, func(d recordDigest) bool { return d.line >= numLines })
}

func sample(l *cutter.Layout, head *cutter.Head) *cutter.Batch {
	b := l.Sample(head)
	audit.Batch(l, b)
	return b
}
