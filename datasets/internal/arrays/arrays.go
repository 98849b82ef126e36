// Package arrays makes tables of NumPy's arrays. It knows which shapes hold
// grids, and which arrays of an archive belong together.
package arrays

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/npy"
	"github.com/gridmill/gridmill/internal/tabular"
)

const wantShapes = "want (N, 81), (N, 9, 9), strings of 81 cells, " +
	"or one grid, or the like for another size"

// Open opens an .npy file.
func Open(s *decode.Stream, _ string) (tabular.Table, error) {
	a, err := npy.Open(s)
	if err != nil {
		return nil, err
	}
	split(a, isOneGrid(a))
	kind := a.Fields()[0].Type
	if !mayHoldGrids(a) {
		return nil, fmt.Errorf("the array has the shape %v and holds %s; %s", a.Shape(), kind, wantShapes)
	}
	if a.HasRecords() {
		kind = "records"
	}
	return npy.NewTable([]*npy.Array{a}, nil, tabular.Schema{Description: "NumPy array of " + kind})
}

// OpenArchive opens an .npz file. Its columns are the arrays that are as long as
// those which hold grids, or as the one that is named as the puzzle's. With
// x_test so named, y_train is none of them.
func OpenArchive(s *decode.Stream, puzzle string) (tabular.Table, error) {
	arrays, err := npy.OpenArchive(s)
	if err != nil {
		return nil, err
	}
	splitAll(arrays)
	first, err := chooseFirst(arrays, puzzle)
	if err != nil {
		return nil, err
	}
	schema := tabular.Schema{Description: "NumPy arrays"}
	var columns, rest []*npy.Array
	var others []string
	for _, a := range arrays {
		isOtherSet := strings.EqualFold(first.Name(), puzzle) && inOtherSubsets(a.Name(), puzzle)
		switch {
		case isOtherSet:
		case a.Rows() == first.Rows() && a.Unreadable != nil:
			return nil, unreadable(a) // it may be the solutions, and no copy could keep it
		case a.Rows() == first.Rows():
			columns = append(columns, a)
			continue
		case mayHoldGrids(a) || a.Unreadable != nil:
			schema.OtherLengths = append(schema.OtherLengths, a.Name())
		}
		if !isOtherSet || len(a.Shape()) == 0 { // the user has chosen against another set
			rest = append(rest, a)
		}
		others = append(others, fmt.Sprintf("%.40q", a.Name()))
	}
	if others != nil {
		schema.Description += " but for " + strings.Join(others, " and ")
	}
	return npy.NewTable(columns, rest, schema)
}

// splitAll splits the arrays along their first axes or, if that shows no grids,
// takes them for the columns of one row.
func splitAll(arrays []*npy.Array) {
	for _, a := range arrays {
		split(a, false)
	}
	if slices.ContainsFunc(arrays, mayHoldGrids) {
		return
	}
	for _, a := range arrays {
		if a.Unreadable == nil {
			split(a, isOneGrid(a) || len(a.Shape()) == 0)
		}
	}
}

func unreadable(a *npy.Array) error { return fmt.Errorf("array %.40q: %w", a.Name(), a.Unreadable) }

// chooseFirst returns an array of grids, whose length is that of the table.
func chooseFirst(arrays []*npy.Array, puzzle string) (first *npy.Array, err error) {
	for _, a := range arrays {
		switch {
		case !mayHoldGrids(a):
		case strings.EqualFold(a.Name(), puzzle):
			return a, nil
		case first == nil:
			first = a
		case a.Rows() != first.Rows() && err == nil:
			err = advice.Errorf("the arrays %.40q and %.40q have %d and %d rows; "+
				"if they are separate sets, choose one with %s",
				first.Name(), a.Name(), first.Rows(), a.Rows(), advice.Option("PuzzleColumn"))
		}
	}
	if first != nil {
		return first, err
	}
	for _, a := range arrays {
		if a.Unreadable != nil {
			return nil, unreadable(a)
		}
	}
	return nil, fmt.Errorf("no array has the shape of grids, and the first has %v; %s",
		arrays[0].Shape(), wantShapes)
}

func inOtherSubsets(a, b string) bool {
	a, b = subsetOf(a), subsetOf(b)
	return a != b && a != "" && b != ""
}

var subsets = []string{"train", "test", "val", "valid", "validation", "dev", "eval"}

// subsetOf returns the word in an array's name that says which part of a dataset it is, or "".
func subsetOf(name string) string {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r)
	}) {
		if slices.Contains(subsets, word) {
			return word
		}
	}
	return ""
}
