package npy

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
)

// A Layout describes an array that is to be written, but for its length.
type Layout struct {
	name     string // of an array in an archive
	descr    any
	shape    Shape  // of a row
	itemSize int    // 0 for text, whose size is that of the longest
	notes    []note // that go with it into an archive
}

// NewLayout returns the layout of an array of a type such as "|u1", whose rows have a shape.
func NewLayout(name, descr string, row ...int64) Layout {
	s, _ := parseScalar(descr)
	return Layout{name: name, descr: descr, shape: row, itemSize: s.size}
}

// NewTextLayout returns the layout of an array of strings, for [AppendText].
func NewTextLayout(name string) Layout { return Layout{name: name} }

// TextHead is how many bytes [AppendText] puts before the text.
const TextHead = 4

// AppendText appends UTF-8 to a row.
func AppendText(row, text []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(row, uint32(len(text))), text...)
}

func (l *Layout) rowSize() int { return int(l.shape.Count()) * l.itemSize }

// Cut parts an array's share of a row from the rest. For text, that takes in its head.
func (l *Layout) Cut(row []byte) (value, rest []byte) {
	size := l.rowSize()
	if l.itemSize == 0 {
		size = TextHead + int(binary.LittleEndian.Uint32(row))
	}
	return row[:size], row[size:]
}

// header returns the header for so many rows. Its size does not depend on them.
func (l *Layout) header(rows int64) []byte {
	const align = 64
	dict := func(rows int64) []byte {
		return fmt.Appendf(nil, "{'descr': %s, 'fortran_order': False, 'shape': %v, }",
			appendLiteral(nil, l.descr), append(Shape{rows}, l.shape...))
	}
	start := len(magic) + 4
	size := (start + 2 + len(dict(math.MaxInt64)) + align) &^ (align - 1)
	header := binary.LittleEndian.AppendUint16([]byte(magic+"\x01\x00"), uint16(size-start))
	if size > math.MaxUint16 {
		header = binary.LittleEndian.AppendUint32([]byte(magic+"\x02\x00"), uint32(size-start-2))
	}
	header = append(header, dict(rows)...)
	return append(append(header, bytes.Repeat([]byte(" "), size-len(header)-1)...), '\n')
}

// NewWriter returns a writer of an .npy file, which takes rows. The header comes
// first and counts them, so unless w is an [io.WriterAt] that starts at 0, they
// wait in a temporary file until Close.
func NewWriter(w io.Writer, layout Layout) io.WriteCloser {
	if at, ok := w.(io.WriterAt); ok && layout.itemSize > 0 {
		return &inPlaceWriter{w: w, at: at, layout: layout}
	}
	return &spoolWriter{layouts: []Layout{layout}, finish: func(arrays []opener) error {
		_, err := io.Copy(w, arrays[0]())
		return err
	}}
}

// NewArchiveWriter returns a writer of an .npz file. A row is that of each array
// in turn. They wait in temporary files until Close.
func NewArchiveWriter(w io.Writer, layouts []Layout, compress bool) io.WriteCloser {
	notes := slices.DeleteFunc(slices.Clone(layouts[0].notes), func(n note) bool {
		return slices.ContainsFunc(layouts, func(l Layout) bool { return l.name == n.name })
	})
	return newArchiveWriter(w, layouts, notes, compress)
}

func newArchiveWriter(w io.Writer, layouts []Layout, notes []note, compress bool) *spoolWriter {
	return &spoolWriter{layouts: layouts, notes: notes, finish: func(arrays []opener) error {
		archive := zip.NewWriter(w)
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
			return flate.NewWriter(w, flate.BestSpeed)
		})
		for i, open := range arrays {
			if err := addMember(archive, layouts[i].name, open, compress); err != nil {
				return err
			}
		}
		for _, n := range notes {
			if err := addMember(archive, n.name, n.open, compress); err != nil {
				return err
			}
		}
		return archive.Close()
	}}
}

func addMember(archive *zip.Writer, name string, open opener, compress bool) (err error) {
	header := &zip.FileHeader{Name: memberName(name), ModifiedDate: firstDay}
	var member io.Writer
	if compress {
		header.Method = zip.Deflate
		member, err = archive.CreateHeader(header)
	} else {
		member, err = createStored(archive, header, open())
	}
	if err == nil {
		_, err = copyArray(member, open())
	}
	return err
}

// createStored starts a member whose size and checksum stand before it. A reader
// of a stream, such as Java's, has no other way to find where it ends.
func createStored(archive *zip.Writer, header *zip.FileHeader, array io.Reader) (io.Writer, error) {
	const version, version64, utf8Name = 20, 45, 1 << 11
	checksum := crc32.NewIEEE()
	n, err := copyArray(checksum, array)
	if err != nil {
		return nil, err
	}
	size := uint64(n)
	header.CRC32 = checksum.Sum32()
	header.CompressedSize64 = size
	header.UncompressedSize64 = size
	header.CreatorVersion = version
	header.ReaderVersion = version
	header.Flags = utf8Name
	if size >= math.MaxUint32 {
		// Package zip gives 64-bit sizes only in the directory, to which it adds them itself.
		header.ReaderVersion = version64
		header.Extra = binary.LittleEndian.AppendUint64([]byte{1, 0, 16, 0}, size)
		header.Extra = binary.LittleEndian.AppendUint64(header.Extra, size)
		defer func() { header.Extra = nil }()
	}
	return archive.CreateRaw(header)
}

func copyArray(w io.Writer, array io.Reader) (int64, error) {
	return io.CopyBuffer(w, struct{ io.Reader }{array}, make([]byte, 256<<10))
}

// memberName keeps the name of a column from being a path that leaves the archive.
func memberName(name string) string {
	name += extension
	if fs.ValidPath(name) && !strings.ContainsAny(name, `\:`) {
		return name
	}
	return strings.NewReplacer("/", "_", `\`, "_").Replace(name)
}

// An inPlaceWriter writes the header twice, the second time with the right length.
type inPlaceWriter struct {
	w       io.Writer
	at      io.WriterAt
	layout  Layout
	started bool
	size    int64
}

func (w *inPlaceWriter) Write(rows []byte) (int, error) {
	if !w.started {
		if _, err := w.w.Write(w.layout.header(0)); err != nil {
			return 0, err
		}
		w.started = true
	}
	n, err := w.w.Write(rows)
	w.size += int64(n)
	return n, err
}

func (w *inPlaceWriter) Close() error {
	_, err := w.Write(nil)
	if err == nil {
		_, err = w.at.WriteAt(w.layout.header(w.size/int64(w.layout.rowSize())), 0)
	}
	return err
}
