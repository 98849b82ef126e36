package datasets

import (
	"errors"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/cutter/delimited"
	"github.com/gridmill/gridmill/datasets/internal/cutter/freetext"
	"github.com/gridmill/gridmill/datasets/internal/cutter/jsons"
	"github.com/gridmill/gridmill/datasets/internal/cutter/ninelines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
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

// awaitsAnswers reports whether a pipe that pauses must be answered, even if all that it
// has given is malformed.
func (d *detector) awaitsAnswers() bool { return d.grades() || d.namesFormat() }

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
	awaitsAnswer := paused && d.awaitsAnswers()
	if takesDamaged || err != nil && awaitsAnswer {
		head.Forced, head.Paused = true, awaitsAnswer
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
	return l, l.LearnSizes(l.Sample(&head), &head)
}
