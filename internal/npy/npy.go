// Package npy reads and writes NumPy's .npy and .npz files as tables. The first
// axis of an array counts its rows.
package npy

import (
	"archive/zip"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/tabular"
)

const (
	extension  = ".npy"
	wantShapes = "want (N, 81), (N, 9, 9), strings of 81 cells, or one grid"
)

// IsArray reports whether a stream holds an .npy file.
func IsArray(s *decode.Stream) bool { return strings.HasPrefix(string(s.Start), magic) }

// IsArchive reports whether a stream holds an .npz file: a zip archive of
// nothing but arrays, in no folder. One that cannot be listed may be, and
// [OpenArchive] says what is wrong with it.
func IsArchive(s *decode.Stream) bool {
	if !s.IsZip() {
		return false
	}
	members, err := s.Zip()
	return err != nil || len(members) > 0 && !slices.ContainsFunc(members, func(m *zip.File) bool {
		return !strings.HasSuffix(m.Name, extension) || strings.Contains(m.Name, "/")
	})
}

// Open opens an .npy file.
func Open(s *decode.Stream, _ string) (tabular.Table, error) {
	file, err := s.Random()
	if err != nil {
		return nil, err
	}
	h, err := readHeader(io.NewSectionReader(file, 0, file.Size()), file.Size())
	if err != nil {
		return nil, err
	}
	a := &array{header: h, data: file}
	if a.split(a.isOneGrid()); !a.mayHoldGrids() {
		return nil, fmt.Errorf("the array has the shape %v and holds %v; %s", h.shape, h.fields[0].scalar, wantShapes)
	}
	description := "NumPy array of " + h.fields[0].scalar.String()
	if _, structured := h.descr.([]any); structured {
		description = "NumPy array of records"
	}
	return newTable([]*array{a}, tabular.Schema{Description: description, NewWriter: func(w io.Writer) io.WriteCloser { return NewWriter(w, a.layout) }})
}

// OpenArchive opens an .npz file. Its columns are the arrays that are as long as
// those which hold grids, or as the one that is named as the puzzle's. With
// x_test so named, y_train is none of them.
func OpenArchive(s *decode.Stream, puzzle string) (tabular.Table, error) {
	members, err := s.Zip()
	if err != nil {
		return nil, err
	}
	if len(members) > tabular.MaxColumns {
		return nil, tabular.ErrManyColumns
	}
	var arrays []*array
	var headers int64
	for _, member := range members {
		a, err := openMember(s, member)
		if err != nil {
			return nil, fmt.Errorf("array %.40q: %w", strings.TrimSuffix(member.Name, extension), err)
		}
		if headers += a.size; headers > maxHeaders {
			return nil, fmt.Errorf("the arrays' headers are over the limit of %d MiB", maxHeaders>>20)
		}
		arrays = append(arrays, a)
	}
	if !slices.ContainsFunc(arrays, (*array).mayHoldGrids) {
		for _, a := range arrays {
			a.split(a.isOneGrid() || len(a.shape) == 0)
		}
	}
	first, err := chooseFirst(arrays, puzzle)
	if err != nil {
		return nil, err
	}
	var columns []*array
	var layouts []Layout
	var others, otherLengths []string
	for _, a := range arrays {
		name := a.layout.Name
		switch {
		case strings.EqualFold(first.layout.Name, puzzle) && inOtherSubsets(name, puzzle):
		case a.rows == first.rows:
			columns, layouts = append(columns, a), append(layouts, a.layout)
			continue
		case a.mayHoldGrids():
			otherLengths = append(otherLengths, name)
		}
		others = append(others, fmt.Sprintf("%.40q", name))
	}
	description := "NumPy arrays"
	if others != nil {
		description += " but for " + strings.Join(others, " and ")
	}
	compress := members[0].Method != zip.Store
	return newTable(columns, tabular.Schema{
		Description: description, OtherLengths: otherLengths,
		NewWriter: func(w io.Writer) io.WriteCloser { return NewArchiveWriter(w, layouts, compress) },
	})
}

func inOtherSubsets(a, b string) bool {
	a, b = subsetOf(a), subsetOf(b)
	return a != b && a != "" && b != ""
}

// subsetOf returns the word in an array's name that says which part of a dataset it is, or "".
func subsetOf(name string) string {
	for _, word := range strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains([]string{"train", "test", "val", "valid", "validation", "dev", "eval"}, word) {
			return word
		}
	}
	return ""
}

func openMember(s *decode.Stream, member *zip.File) (*array, error) {
	r, err := decode.OpenZipped(member)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	h, err := readHeader(r, int64(member.UncompressedSize64))
	if err != nil {
		return nil, err
	}
	a := &array{header: h, data: &memberReader{stream: s, member: member, jumps: h.isTransposed()}}
	a.layout.Name = strings.TrimSuffix(member.Name, extension)
	a.split(false)
	return a, nil
}

// chooseFirst returns an array of grids, whose length is that of the table.
func chooseFirst(arrays []*array, puzzle string) (first *array, err error) {
	for _, a := range arrays {
		switch {
		case !a.mayHoldGrids():
		case strings.EqualFold(a.layout.Name, puzzle):
			return a, nil
		case first == nil:
			first = a
		case a.rows != first.rows && err == nil:
			err = advice.Errorf("the arrays %.40q and %.40q have %d and %d rows; if they are separate sets, choose one with %s",
				first.layout.Name, a.layout.Name, first.rows, a.rows, advice.Option("PuzzleColumn"))
		}
	}
	if first == nil {
		return nil, fmt.Errorf("no array has the shape of grids, and the first has %v; %s", arrays[0].shape, wantShapes)
	}
	return first, err
}
