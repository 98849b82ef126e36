package npy

import (
	"archive/zip"
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/tabular"
)

func (t *table) Read(old tabular.Rows, first int64, n int) (tabular.Rows, error) {
	r, ok := old.(*rows)
	if !ok {
		r = new(rows)
	}
	r.columns, r.sizes, r.n = t.columns, t.sizes, min(n, max(tabular.BatchSize/t.rowSize, 1))
	r.data = resize(r.data, len(t.arrays))
	for i, a := range t.arrays {
		r.data[i] = resize(r.data[i], r.n*t.sizes[i])
		var err error
		if a.fortran && len(a.shape) > 1 {
			t.scratch = resize(t.scratch, r.n*a.itemSize)
			err = a.readTransposed(r.data[i], t.scratch, first)
		} else {
			err = a.readAt(r.data[i], first*int64(t.sizes[i]))
		}
		if err != nil && a.layout.Name != "" {
			return nil, fmt.Errorf("array %.40q: %w", a.layout.Name, err)
		} else if err != nil {
			return nil, err
		}
	}
	return r, nil
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (a *array) readAt(p []byte, offset int64) error {
	n, err := a.data.ReadAt(p, a.size+offset)
	switch {
	case err != io.EOF:
		return err
	case n < len(p):
		return errTruncated
	}
	return nil
}

// readTransposed reads rows of an array in Fortran's order, in which the first
// axis runs fastest. Run has room for one element of each row.
func (a *array) readTransposed(dst, run []byte, first int64) error {
	size, rowSize, dims := a.itemSize, a.layout.rowSize(), a.layout.shape
	for element := range dims.count() {
		// The element's place in C's order has the same digits, in reverse.
		place, rest := int64(0), element
		for _, length := range dims {
			place, rest = place*length+rest%length, rest/length
		}
		if err := a.readAt(run, (element*a.rows+first)*int64(size)); err != nil {
			return err
		}
		for from, to := 0, int(place)*size; from < len(run); from, to = from+size, to+rowSize {
			if size == 1 {
				dst[to] = run[from]
			} else {
				copy(dst[to:], run[from:from+size])
			}
		}
	}
	return nil
}

// A memberReader reads a member of a zip archive at offsets that mostly rise.
// It reads every byte on the way, so that the checksum is compared at the end.
type memberReader struct {
	stream *decode.Stream
	member *zip.File
	jumps  bool // the offsets do not rise, so it reads from a copy

	r      io.ReadCloser
	offset int64
	copied io.ReaderAt
}

func (m *memberReader) ReadAt(p []byte, offset int64) (n int, err error) {
	if m.copied != nil {
		return m.copied.ReadAt(p, offset)
	}
	if m.r == nil || offset < m.offset {
		m.close()
		if m.r, err = decode.OpenZipped(m.member); err != nil {
			return 0, err
		}
	}
	if m.jumps {
		copied, err := m.stream.Spool(m.r)
		if err != nil {
			return 0, err
		}
		m.copied = copied
		return copied.ReadAt(p, offset)
	}
	if _, err := io.CopyN(io.Discard, m.r, offset-m.offset); err != nil {
		return 0, err
	}
	if err := readFull(m.r, p); err != nil {
		return 0, err
	}
	if m.offset = offset + int64(len(p)); uint64(m.offset) == m.member.UncompressedSize64 {
		_, err = io.Copy(io.Discard, m.r)
	}
	return len(p), err
}

func (m *memberReader) close() {
	if m.r != nil {
		m.r.Close()
	}
	m.r, m.offset = nil, 0
}
