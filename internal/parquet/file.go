package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

const maxFooter = 64 << 20

// A file hands its row groups to the library, after the checks that this lacks.
type file struct {
	data   *io.SectionReader
	footer format.FileMetaData
	failed error // a failure to read data, which is no damage
	pages  int64 // the memory that the columns' pages take

	// The chunks are those of the last row group that was asked for.
	group  int
	chunks []pq.ColumnChunk
}

// ReadAt remembers a failure, which the library would reword.
func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.data.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		f.failed = err
	}
	return n, err
}

// guard calls a function that uses the library, which may panic on a damaged file.
func (f *file) guard(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged("it cannot be decoded (%.100q)", fmt.Sprint(cause))
		}
		if f.failed != nil {
			err = f.failed
		}
	}()
	return do()
}

// brief returns the cause of one of the library's errors, without the long path
// to it. It is quoted, since it may hold text of the file.
func brief(err error) string {
	if strings.Contains(err.Error(), "checksum mismatch") {
		return "its checksum does not match"
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Sprintf("%.100q", err)
}

// open reads the footer.
func (f *file) open() error {
	var tail [8]byte
	end := f.data.Size() - int64(len(tail))
	_, _ = f.ReadAt(tail[:], max(end, 0)) // guard reports a failure
	size := int64(binary.LittleEndian.Uint32(tail[:]))
	switch {
	case string(tail[4:]) != magic:
		return errors.New("the Parquet file is cut short or damaged: it does not end with a footer")
	case size > end-int64(len(magic)):
		return damaged("its footer claims more bytes than the file has")
	case size > maxFooter:
		return fmt.Errorf("the Parquet file's footer is over the limit of %d MiB", maxFooter>>20)
	}
	footer := make([]byte, size)
	_, _ = f.ReadAt(footer, end-size)
	if err := decodeThrift(bytes.NewReader(footer), &f.footer); err != nil {
		return damaged("its footer cannot be read (%s)", brief(err))
	}
	if f.footer.EncryptionAlgorithm.Value != nil {
		return errors.New("this is an encrypted Parquet file")
	}
	return f.checkAlone(end - size)
}

// chunk returns a leaf's part of a row group. The library is shown each group as a file
// of its own, since it would unpack all with the codecs of the first.
func (f *file) chunk(group int, leaf *node) (pq.ColumnChunk, error) {
	if f.chunks == nil || f.group != group {
		only := f.footer.RowGroups[group]
		only.Ordinal = 0
		tail, err := encodeTail(&format.FileMetaData{
			Schema: f.footer.Schema, NumRows: only.NumRows, RowGroups: []format.RowGroup{only},
		})
		if err != nil {
			return nil, damaged("its footer cannot be read (%s)", brief(err))
		}
		size := f.data.Size() + int64(len(tail))
		opened, err := pq.OpenFile(withTail{f, tail}, size, pq.SkipPageIndex(true),
			pq.SkipBloomFilters(true))
		if err != nil {
			return nil, damaged("its footer cannot be read (%s)", brief(err))
		}
		f.group, f.chunks = group, opened.RowGroups()[0].ColumnChunks()
	}
	return f.chunks[leaf.first], nil
}

// withTail is a file with another footer behind its own. No read spans the two.
type withTail struct {
	*file
	tail []byte
}

func (w withTail) ReadAt(p []byte, offset int64) (int, error) {
	if end := w.data.Size(); offset >= end {
		return bytes.NewReader(w.tail).ReadAt(p, offset-end)
	}
	return w.file.ReadAt(p, offset)
}

// checkAlone refuses files that have been joined. The last one's footer would be
// taken for that of the first, and leave as many bytes unaccounted for as stand
// before the last one. Indexes are all that leaves any in a sound file.
func (f *file) checkAlone(footerAt int64) error {
	const joint, step = magic + magic + "\x15", 1 << 20
	spare := footerAt - int64(len(magic))
	for _, group := range f.footer.RowGroups {
		for i := range group.Columns {
			spare -= min(max(group.Columns[i].MetaData.TotalCompressedSize, 0), spare)
		}
	}
	buffer := make([]byte, min(spare, step)+int64(len(joint)))
	for at := int64(0); at < spare && f.failed == nil; at += step {
		n, _ := f.ReadAt(buffer, at)
		if bytes.Contains(buffer[:n], []byte(joint)) {
			return errors.New("this is several Parquet files joined, " +
				"which makes no Parquet file; name each, or their folder")
		}
	}
	return nil
}

// check holds the row groups against the stored leaves and the size of the file.
func (f *file) check(leaves []*node) error {
	footer := &f.footer
	left := footer.NumRows
	for _, group := range footer.RowGroups {
		if group.NumRows < 0 || group.NumRows > left || len(group.Columns) != len(leaves) {
			return damaged("a row group does not agree with the footer")
		}
		left -= group.NumRows
		for i, leaf := range leaves {
			if err := f.checkChunk(&group.Columns[i], leaf, group.NumRows); err != nil {
				return err
			}
		}
	}
	if left != 0 {
		return damaged("it claims %d rows, but its row groups have %d",
			footer.NumRows, footer.NumRows-left)
	}
	return nil
}

func (f *file) checkChunk(chunk *format.ColumnChunk, leaf *node, rows int64) error {
	m, name := &chunk.MetaData, leaf.path[0]
	hasRows := m.NumValues == rows || leaf.rep > 0 && m.NumValues > rows
	switch start := chunkStart(m); {
	case chunk.FilePath != "":
		return errors.New("this Parquet file only lists others; name those")
	case rows == 0:
	case m.Type != leaf.element.Type.V || !hasRows:
		return damaged("column %.40q does not agree with its row group", name)
	case start < int64(len(magic)) || m.TotalCompressedSize < 0 ||
		m.TotalCompressedSize > f.data.Size()-start:
		return damaged("column %.40q claims more bytes than the file has", name)
	case m.Codec == format.LZO:
		return fmt.Errorf("column %.40q is compressed with LZO, which cannot be read", name)
	}
	return nil
}

func chunkStart(m *format.ColumnMetaData) int64 {
	if m.DictionaryPageOffset != 0 {
		return m.DictionaryPageOffset
	}
	return m.DataPageOffset
}
