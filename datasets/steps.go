package datasets

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/cutter/delimited"
	"github.com/gridmill/gridmill/datasets/internal/cutter/freetext"
	"github.com/gridmill/gridmill/datasets/internal/cutter/jsons"
	"github.com/gridmill/gridmill/datasets/internal/cutter/ninelines"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
)

// detectAny is steps 2 to 5 of detection, as the package's comment tells them.
func detectAny(head *cutter.Head) (*cutter.Layout, error) {
	refusal := ErrNoPuzzle
	for _, step := range []func(*cutter.Head) (*cutter.Layout, bool, error){asJSON, asTable, asDrawn} {
		l, isDeclared, err := step(head)
		if err == nil {
			err = audit.Account(l, head)
		}
		if err == nil {
			return l, nil
		}
		refusal = weightier(refusal, err)
		if isDeclared { // no guess overrules it
			break
		}
	}
	return asFreeText(head, refusal)
}

// asJSON also says whether the file is surely JSON, even if it cannot be read. A table of
// damaged JSON would be its lines taken apart at the commas.
func asJSON(head *cutter.Head) (_ *cutter.Layout, isDeclared bool, _ error) {
	l, err := jsons.Detect(head, jsons.Either)
	if hasNoCause(err) || delimited.QuotesJSON(head) {
		return nil, false, ErrNoPuzzle
	}
	return l, !errors.Is(err, ErrNoPuzzle) || hasLine(err), err
}

func asTable(head *cutter.Head) (_ *cutter.Layout, isDeclared bool, _ error) {
	l, err := delimited.Detect(head, delimited.Separators)
	if isList(head, err) {
		return nil, false, audit.Misfit{Err: err}
	}
	return l, err == nil && l.Declared, err
}

// isList reports whether an error is about columns that could each be the puzzle, and
// are rather several puzzles to a line: they have no names, and are many or stand in code.
func isList(head *cutter.Head, err error) bool {
	ambiguous, ok := errors.AsType[*roles.AmbiguousError](err)
	hasName := func(name string) bool { return !roles.IsUnnamed(name) }
	if !ok || slices.ContainsFunc(ambiguous.Names, hasName) {
		return false
	}
	return len(ambiguous.Names) > 2 || bytes.ContainsAny(head.Text, "(=<")
}

func asDrawn(head *cutter.Head) (_ *cutter.Layout, isDeclared bool, _ error) {
	l, err := ninelines.Detect(head)
	return l, false, err
}

// asFreeText is the last step. Free text would read nearly anything, so it is tried only
// if the other steps have found no puzzle, or a layout that misfits.
func asFreeText(head *cutter.Head, refusal error) (*cutter.Layout, error) {
	hasPuzzles := isMisfit(refusal)
	hasNone := errors.Is(refusal, ErrNoPuzzle) && !isWebPage(head.Text)
	if !hasPuzzles && !hasNone || head.NamesColumns() {
		return nil, refusal
	}
	vouched := *head
	vouched.Forced = head.Forced || hasPuzzles
	l, err := freetext.Guess(&vouched)
	switch {
	case errors.Is(err, roles.ErrApart):
		return nil, err
	case err != nil:
		return nil, refusal
	case hasPuzzles || l.Full < l.Evidence:
		return l, nil
	}
	// They may solve puzzles in a notation that cannot be read.
	return nil, weightier(refusal, advice.Errorf("%w, only full grids within text; "+
		"to take those for the puzzles, give %s text", ErrNoPuzzle, cutter.FormatOption))
}

// weightier returns the better reason to refuse a file, of an earlier step's and a later one's.
func weightier(earlier, later error) error {
	foundNone := func(err error) bool { return errors.Is(err, ErrNoPuzzle) }
	switch {
	case hasNoCause(earlier) || isMisfit(later):
		return later
	case foundNone(later):
		return earlier
	case foundNone(earlier) || isMisfit(earlier):
		return later
	}
	return earlier
}

func isMisfit(err error) bool {
	_, ok := errors.AsType[audit.Misfit](err)
	return ok
}

// hasNoCause reports whether an error is [ErrNoPuzzle] with nothing added.
func hasNoCause(err error) bool {
	return err == ErrNoPuzzle //nolint:errorlint // one that wraps it has more to say
}

func hasLine(err error) bool {
	_, ok := errors.AsType[*cutter.LineError](err)
	return ok
}
