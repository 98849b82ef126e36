package datasets

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/columns"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/freetext"
	"github.com/gridmill/gridmill/datasets/internal/grids"
	"github.com/gridmill/gridmill/datasets/internal/jsons"
	"github.com/gridmill/gridmill/datasets/internal/table"
	"github.com/gridmill/gridmill/internal/advice"
)

const formatOption advice.Option = "Source.Format"

type detectFunc = func(*format.Head) (*format.Layout, error)

func tableWith(separators string) detectFunc {
	return func(head *format.Head) (*format.Layout, error) { return table.Detect(head, separators) }
}

func jsonAs(kind jsons.Kind) detectFunc {
	return func(head *format.Head) (*format.Layout, error) { return jsons.Detect(head, kind) }
}

type namedFormat struct {
	name   string
	detect detectFunc
}

var formats = []namedFormat{
	{"auto", detectAny},
	{"lines", tableWith(table.Separators)},
	{"csv", tableWith(",;")},
	{"tsv", tableWith("\t")},
	{"comma", tableWith(",")},
	{"semicolon", tableWith(";")},
	{"colon", tableWith(":")},
	{"bar", tableWith("|")},
	{"spaces", tableWith(" ")},
	{"grid", grids.Detect},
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

// A detector finds the layout of a head. Final says that it is the whole file.
type detector func(head []byte, final bool) (*format.Layout, error)

func detectorFor(opts Options) (detector, error) {
	i := slices.IndexFunc(formats, func(f namedFormat) bool { return opts.Format == "" || strings.EqualFold(f.name, opts.Format) })
	if i < 0 {
		return nil, advice.Unknown("input format", opts.Format, Formats())
	}
	return func(text []byte, final bool) (*format.Layout, error) {
		head := opts.head()
		head.Text, head.Final = shorten(text, final)
		l, err := formats[i].detect(&head)
		// Damaged puzzles are enough only on the user's word, and as a last resort.
		vouched := i > 0 || opts.PuzzleColumn != "" || opts.EveryLine
		if errors.Is(err, format.ErrNoPuzzle) && vouched && otherSize(text) == nil {
			head.Forced = true
			if l, err = formats[i].detect(&head); err == nil {
				l.Unsure = true
			}
		}
		if hasNoCause(err) && i > 0 {
			err = advice.Errorf("%w with %s %s", err, formatOption, formats[i].name)
		}
		return l, err
	}, nil
}

// detectAny verifies what the known formats make of a head, and takes it for free
// text if they find no puzzle.
func detectAny(head *format.Head) (*format.Layout, error) {
	l, err := detectKnown(head)
	// The head of a pipe that has paused may be too short to know its format.
	if head.PuzzleColumn != "" || head.SolutionColumn != "" || head.EveryLine || !head.Final && len(head.Text) < minHead {
		return l, err
	}
	if err == nil {
		return verify(l, head)
	}
	if ambiguous, ok := errors.AsType[*columns.AmbiguousError](err); ok && !isList(ambiguous.Names, head) ||
		!ok && (!errors.Is(err, format.ErrNoPuzzle) || isWebPage(head.Text) || otherSize(head.Text) != nil) {
		return nil, err
	}
	switch free, freeErr := freetext.Guess(head); {
	case errors.Is(freeErr, freetext.ErrApart):
		return nil, errApart
	case freeErr == nil && free.Full < free.Evidence:
		return free, nil
	case freeErr == nil && hasNoCause(err):
		// They may be the solutions of puzzles in a notation that cannot be read.
		return nil, advice.Errorf("%w, only full grids within text; to take those for the puzzles, give %s text", err, formatOption)
	}
	return nil, err
}

// isList reports whether columns that could each be the puzzle are rather several
// puzzles to a line: they have no names, and are many or stand in code.
func isList(names []string, head *format.Head) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !columns.IsUnnamed(name) }) &&
		(len(names) > 2 || bytes.ContainsAny(head.Text, "(=<"))
}

// detectKnown tries each known format. JSON and valid CSV are known by their syntax;
// between the others, it takes that in which more lines hold puzzles.
func detectKnown(head *format.Head) (*format.Layout, error) {
	asJSON, jsonErr := jsons.Detect(head, jsons.Either)
	if !hasNoCause(jsonErr) && table.QuotesJSON(head) {
		jsonErr = format.ErrNoPuzzle
	}
	if !errors.Is(jsonErr, format.ErrNoPuzzle) {
		return asJSON, jsonErr
	}
	asTable, tableErr := table.Detect(head, table.Separators)
	if tableErr == nil && asTable.Mixed && asTable.Solution < 0 && (asTable.Head == "" || len(asTable.Columns) == 1) {
		// The full grids may be the solutions of the lines above them.
		if stacked, err := grids.Detect(head); err == nil && stacked.Solution >= 0 {
			return stacked, nil
		}
	}
	if tableErr == nil && !hasLine(jsonErr) && (asTable.Declared && asTable.Formats.Of(asTable.Puzzle).Text != 0 || asTable.Evidence*2 > linesIn(head.Text)) {
		return asTable, nil
	}
	asGrids, gridsErr := grids.Detect(head)
	switch {
	case gridsErr == nil && (tableErr != nil || asGrids.Evidence > asTable.Evidence):
		return asGrids, nil
	case hasLine(jsonErr) || tableErr != nil && !hasNoCause(jsonErr):
		return nil, jsonErr // a table would be its lines taken apart at the commas
	case tableErr == nil:
		return asTable, nil
	case hasNoCause(tableErr):
		return nil, gridsErr
	}
	return nil, tableErr
}

// hasNoCause reports whether an error is [format.ErrNoPuzzle] with nothing added.
func hasNoCause(err error) bool {
	return err == format.ErrNoPuzzle //nolint:errorlint // one that wraps it has more to say
}

func hasLine(err error) bool {
	_, ok := errors.AsType[*format.LineError](err)
	return ok
}
