// Package npy reads and writes NumPy's .npy and .npz files as tables. It is our
// own since npyio holds a whole array in memory.
package npy

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/tabular"
)

const (
	extension = ".npy"
	// firstDay is 1 January 1980, the date that NumPy gives every array in an archive.
	firstDay = 1<<5 | 1
)

// IsArray reports whether a stream holds an .npy file.
func IsArray(s *decode.Stream) bool { return strings.HasPrefix(string(s.Start), magic) }

// IsArchive reports whether a stream holds an .npz file: a zip archive of nothing
// but arrays. One that cannot be listed may be, and [OpenArchive] says what is
// wrong with it.
func IsArchive(s *decode.Stream) bool {
	if !s.IsZip() {
		return false
	}
	members, err := s.Zip()
	return err != nil || len(members) > 0 && !slices.ContainsFunc(members, isOtherFile)
}

// isOtherFile tells a file in a zipped folder, which has a date of its own, from
// an array with a name such as "train/x".
func isOtherFile(m *zip.File) bool {
	inFolder := strings.Contains(m.Name, "/") && m.ModifiedDate != firstDay
	return inFolder || !strings.HasSuffix(m.Name, extension)
}

// Open opens an .npy file.
func Open(s *decode.Stream) (*Array, error) {
	file, err := s.Random()
	if err != nil {
		return nil, err
	}
	h, err := readHeader(io.NewSectionReader(file, 0, file.Size()), file.Size())
	if err != nil {
		return nil, err
	}
	return &Array{header: h, data: file}, nil
}

// OpenArchive opens the arrays of an .npz file. Some may be [Array.Unreadable].
func OpenArchive(s *decode.Stream) (arrays []*Array, err error) {
	members, err := s.Zip()
	if err != nil {
		return nil, err
	}
	if len(members) > tabular.MaxColumns {
		return nil, tabular.ErrManyColumns
	}
	var headers int64
	for _, member := range members {
		name := strings.TrimSuffix(member.Name, extension)
		a, err := openMember(s, member)
		if err != nil {
			return nil, fmt.Errorf("array %.40q: %w", name, err)
		}
		headers += a.size
		if headers > maxHeaders {
			return nil, fmt.Errorf("the arrays' headers are over the limit of %d MiB", maxHeaders>>20)
		}
		a.layout.name, a.member = name, member
		arrays = append(arrays, a)
	}
	return arrays, nil
}

func openMember(s *decode.Stream, member *zip.File) (*Array, error) {
	r, err := decode.OpenZipped(member)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	h, err := readHeader(r, int64(member.UncompressedSize64))
	if unreadable, ok := errors.AsType[*typeError](err); ok {
		return &Array{Unreadable: err, header: &header{shape: unreadable.shape}}, nil
	} else if err != nil {
		return nil, err
	}
	data := &memberReader{stream: s, member: member, jumps: h.isTransposed()}
	return &Array{header: h, data: data}, nil
}
