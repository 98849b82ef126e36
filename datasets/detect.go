package datasets

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/cutter/delimited"
	"github.com/gridmill/gridmill/datasets/internal/cutter/freetext"
	"github.com/gridmill/gridmill/datasets/internal/cutter/jsons"
	"github.com/gridmill/gridmill/datasets/internal/cutter/ninelines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
)

// A detectFunc finds the layout of a head, or says why there is none.
type detectFunc = func(*cutter.Head) (*cutter.Layout, error)

func tableWith(separators string) detectFunc {
	return func(head *cutter.Head) (*cutter.Layout, error) { return delimited.Detect(head, separators) }
}

func jsonAs(kind jsons.Kind) detectFunc {
	return func(head *cutter.Head) (*cutter.Layout, error) { return jsons.Detect(head, kind) }
}

// A format is a value of [Options.Format].
type format struct {
	name   string
	detect detectFunc
}

var formats = []format{
	{"auto", detectAny},
	{"lines", tableWith(delimited.Separators)},
	{"csv", tableWith(",;")},
	{"tsv", tableWith("\t")},
	{"comma", tableWith(",")},
	{"semicolon", tableWith(";")},
	{"colon", tableWith(":")},
	{"bar", tableWith("|")},
	{"spaces", tableWith(" ")},
	{"grid", ninelines.Detect},
	{"json", jsonAs(jsons.Document)},
	{"jsonl", jsonAs(jsons.Lines)},
	{"text", freetext.Detect},
}

// Formats returns the values of [Options.Format]. The first is the default.
func Formats() []string {
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// A detector finds the layout of a text file, as the options ask.
type detector struct {
	Options
	format format
	style  notation.Style
}

func newDetector(opts Options) (*detector, error) {
	style, err := notation.ParseStyle(opts.Box, opts.Symbols)
	if err != nil {
		return nil, err
	}
	for _, f := range formats {
		if opts.Format == "" || strings.EqualFold(f.name, opts.Format) {
			return &detector{opts, f, style}, nil
		}
	}
	return nil, advice.Unknown("input format", opts.Format, Formats())
}

// head returns the options as the cutters take them.
func (d *detector) head() cutter.Head {
	return cutter.Head{
		EveryLine: d.EveryLine, CellOffset: d.CellOffset, Style: d.style,
		PuzzleColumn: d.PuzzleColumn, SolutionColumn: d.SolutionColumn, NotSolution: d.NotSolution,
	}
}

// grades reports whether the file holds a model's answers.
func (d *detector) grades() bool {
	head := d.head()
	return head.Grades()
}

func (d *detector) namesFormat() bool { return d.format.name != "auto" }

// detect finds the layout of a head. Final says that it is the whole file, and paused
// that it is all that a pipe has for now.
func (d *detector) detect(text []byte, final, paused bool) (*cutter.Layout, error) {
	head := d.head()
	head.Text, head.Final = shorten(text, final)
	head.More = !final
	l, err := d.format.detect(&head)
	// Damaged puzzles are enough only on the user's word, or where a reply is awaited.
	vouched := d.namesFormat() || d.PuzzleColumn != "" || d.EveryLine
	takesDamaged := errors.Is(err, ErrNoPuzzle) && vouched && refuseCandidates(text) == nil
	if takesDamaged || err != nil && paused {
		head.Forced, head.Paused = true, paused
		if l, err = d.format.detect(&head); err == nil {
			l.Unsure = true
		}
	}
	if hasNoCause(err) && d.namesFormat() {
		err = advice.Errorf("%w with %s %s", err, cutter.FormatOption, d.format.name)
	}
	if err != nil {
		return nil, err
	}
	return l, audit.LearnSizes(l, audit.Head(l, &head), &head)
}

// A search is steps 2 to 5 of detection, as the package's comment tells them.
type search struct {
	head *cutter.Head
	// last is the last layout that was tried, and misfit the one to fall back on.
	last, misfit *audit.Trial
	// refusal is the best reason so far to refuse the file, and final says that
	// it leaves no room for free text.
	refusal error
	final   bool
}

func detectAny(head *cutter.Head) (*cutter.Layout, error) {
	s := &search{head: head, refusal: ErrNoPuzzle}
	l, err := jsons.Detect(head, jsons.Either)
	if !hasNoCause(err) && delimited.QuotesJSON(head) {
		err = ErrNoPuzzle
	}
	if s.accepts(l, err) {
		return l, nil
	}
	if err != nil && !errors.Is(err, ErrNoPuzzle) {
		return nil, err
	}
	// A table of damaged JSON would be its lines taken apart at the commas.
	if err != nil && !hasLine(err) {
		l, err = delimited.Detect(head, delimited.Separators)
		if s.accepts(l, err) {
			return l, nil
		}
	}
	if s.last == nil || !s.last.Declared {
		l, err = ninelines.Detect(head)
		if s.accepts(l, err) {
			return l, nil
		}
	}
	if l := s.asFreeText(); l != nil {
		return l, nil
	}
	if s.misfit != nil && !errors.Is(s.refusal, roles.ErrApart) {
		return s.misfit.Layout, nil
	}
	return nil, s.refusal
}

// accepts reports whether what a cutter has found accounts for the head.
func (s *search) accepts(l *cutter.Layout, err error) bool {
	if err != nil {
		if s.last == nil && !s.final && (hasNoCause(s.refusal) || !errors.Is(err, ErrNoPuzzle)) {
			s.refusal = err
		}
		s.final = s.final || !errors.Is(err, ErrNoPuzzle) && !s.isList(err)
		return false
	}
	t := audit.Try(l, s.head)
	s.last = t
	objection := t.Objection()
	if objection == nil && !t.Misfits() || s.namesColumns() && l.Declared {
		l.Unsure = l.Unsure || t.StartsAsCode() // and may go on as code below its puzzles
		return true
	}
	if objection != nil && !s.namesColumns() {
		s.refusal = objection
	} else if s.misfit == nil || len(t.Faults) < len(s.misfit.Faults) {
		s.misfit = t
	}
	return false
}

// namesColumns reports whether the user has spoken of columns, which free text has not.
func (s *search) namesColumns() bool {
	return s.head.PuzzleColumn != "" || s.head.NamesSolution() || s.head.EveryLine
}

// asFreeText returns the layout of free text, if that accounts for the head.
func (s *search) asFreeText() *cutter.Layout {
	isApart := errors.Is(s.refusal, roles.ErrApart)
	if s.final || isApart || s.namesColumns() {
		return nil
	}
	if s.last == nil && isWebPage(s.head.Text) {
		return nil
	}
	l, err := freetext.Guess(s.head)
	switch {
	case errors.Is(err, roles.ErrApart) && (s.last == nil || !s.last.Declared):
		s.refusal = err
	case err != nil:
	case s.last != nil:
		if s.last.Covers(l, *s.head) {
			return l
		}
	case l.Full < l.Evidence:
		return l
	case hasNoCause(s.refusal): // they may solve puzzles in a notation that cannot be read
		s.refusal = advice.Errorf("%w, only full grids within text; "+
			"to take those for the puzzles, give %s text",
			ErrNoPuzzle, cutter.FormatOption)
	}
	return nil
}

// isList reports whether an error is about columns that could each be the puzzle, and
// are rather several puzzles to a line: they have no names, and are many or stand in code.
func (s *search) isList(err error) bool {
	ambiguous, ok := errors.AsType[*roles.AmbiguousError](err)
	hasName := func(name string) bool { return !roles.IsUnnamed(name) }
	if !ok || slices.ContainsFunc(ambiguous.Names, hasName) {
		return false
	}
	return len(ambiguous.Names) > 2 || bytes.ContainsAny(s.head.Text, "(=<")
}

// hasNoCause reports whether an error is [ErrNoPuzzle] with nothing added.
func hasNoCause(err error) bool {
	return err == ErrNoPuzzle //nolint:errorlint // one that wraps it has more to say
}

func hasLine(err error) bool {
	_, ok := errors.AsType[*cutter.LineError](err)
	return ok
}
