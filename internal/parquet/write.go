package parquet

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"golang.org/x/sync/errgroup"

	"github.com/gridmill/gridmill/internal/host"
)

// Pages and row groups end at these sizes before compression, so the file
// depends on the rows alone. A row group waits in memory until it is whole.
const (
	pageSize  = 256 << 10
	groupSize = 32 << 20
	// maxPackers bounds the pages that are being compressed.
	maxPackers = 8
)

var errBadRow = errors.New("a row is not of the Parquet file's schema")

// A writer writes plain pages, which it compresses with zstd on other goroutines.
// Only [categories] get a dictionary, which would not shrink values that hardly repeat.
type writer struct {
	w       io.Writer
	offset  int64
	err     error
	schema  *schema
	columns []columnWriter
	footer  format.FileMetaData
	// rows and size are those of the open row group.
	rows, size int

	packing errgroup.Group
	packers chan *packer // that are idle
}

type columnWriter struct {
	leaf       *node
	open       pageBuffer
	dictionary *dictionary // of the open row group, if the leaf has categories
	// pages are those of the open row group. Beyond its length are those of the one
	// before, whose memory serves again.
	pages []*packedPage
}

func (c *columnWriter) addPage() *packedPage {
	c.pages = slices.Grow(c.pages, 1)[:len(c.pages)+1]
	last := &c.pages[len(c.pages)-1]
	if *last == nil {
		*last = new(packedPage)
	}
	return *last
}

func newWriter(w io.Writer, s *schema) *writer {
	out := &writer{w: w, schema: s, packers: make(chan *packer, min(runtime.GOMAXPROCS(0), maxPackers))}
	out.footer = format.FileMetaData{
		Version: 1, Schema: s.elements, RowGroups: []format.RowGroup{}, KeyValueMetadata: s.metadata,
		// Readers parse this form, to know the faults of each writer's versions.
		CreatedBy: fmt.Sprintf("gridmill version %s (build %s)",
			strings.TrimPrefix(host.Version(), "v"), host.Commit()),
	}
	for _, leaf := range s.leaves {
		out.columns = append(out.columns, columnWriter{leaf: leaf})
	}
	for range cap(out.packers) {
		out.packers <- new(packer)
	}
	return out
}

// Write takes whole rows. A row has a part for each leaf in turn:
//
//	in a list:          the number of levels as a varint, and the repetition levels
//	if it can be null:  the definition levels
//	the values that are not null, as in a plain page, but a byte for each boolean
func (w *writer) Write(rows []byte) (int, error) {
	for rest := rows; len(rest) > 0 && w.err == nil; {
		w.size += len(rest)
		for i := range w.columns {
			c := &w.columns[i]
			size := c.open.takeUsual(c.leaf, rest)
			if size == 0 {
				size = c.open.take(c.leaf, rest)
			}
			if size == 0 {
				w.err = errBadRow
				return 0, w.err
			}
			rest = rest[size:]
			if len(c.open.data)+len(c.open.def) >= pageSize {
				w.endPage(c)
			}
		}
		w.rows++
		w.size -= len(rest)
		if w.size >= groupSize {
			w.endGroup()
		}
	}
	return len(rows), w.err
}

func (w *writer) endPage(c *columnWriter) {
	if c.open.levels == 0 {
		return
	}
	if c.leaf.categories != nil && w.err == nil {
		if c.dictionary == nil {
			c.dictionary = newDictionary(c.leaf.categories)
		}
		c.open.data, w.err = c.dictionary.index(c.open.data)
	}
	p, page := <-w.packers, c.addPage()
	p.pageBuffer, c.open = c.open, p.pageBuffer
	c.open.reset()
	w.packing.Go(func() error {
		defer func() { w.packers <- p }()
		return p.pack(page, c.leaf)
	})
}

func (w *writer) write(data []byte) {
	if w.err == nil {
		_, w.err = w.w.Write(data)
		w.offset += int64(len(data))
	}
}

func (w *writer) endGroup() {
	for i := range w.columns {
		w.endPage(&w.columns[i])
	}
	if err := w.packing.Wait(); w.err == nil {
		w.err = err
	}
	if w.offset == 0 {
		w.write([]byte(magic))
	}
	if w.rows == 0 {
		return
	}
	group := format.RowGroup{
		NumRows: int64(w.rows), FileOffset: w.offset, Ordinal: int16(len(w.footer.RowGroups)),
	}
	for i := range w.columns {
		meta := w.writeChunk(&w.columns[i])
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: meta})
		group.TotalByteSize += meta.TotalUncompressedSize
		group.TotalCompressedSize += meta.TotalCompressedSize
	}
	w.footer.RowGroups = append(w.footer.RowGroups, group)
	w.footer.NumRows += group.NumRows
	w.rows, w.size = 0, 0
}

func (w *writer) writeChunk(c *columnWriter) format.ColumnMetaData {
	meta := format.ColumnMetaData{
		Type: c.leaf.element.Type.V, Encoding: []format.Encoding{format.Plain, format.RLE},
		PathInSchema: c.leaf.path, Codec: format.Zstd, DataPageOffset: w.offset,
	}
	if c.dictionary != nil {
		meta.Encoding = append(meta.Encoding, format.RLEDictionary)
		meta.DictionaryPageOffset = w.offset
		w.writePage(w.packDictionary(c.dictionary), &meta)
		meta.DataPageOffset, c.dictionary = w.offset, nil
	}
	for _, page := range c.pages {
		w.writePage(page, &meta)
	}
	c.pages = c.pages[:0]
	return meta
}

func (w *writer) writePage(page *packedPage, chunk *format.ColumnMetaData) {
	w.write(page.head)
	w.write(page.body)
	chunk.NumValues += int64(page.levels)
	chunk.Statistics.NullCount += int64(page.nulls)
	chunk.TotalUncompressedSize += int64(page.size)
	chunk.TotalCompressedSize += int64(len(page.head) + len(page.body))
}

func (w *writer) packDictionary(d *dictionary) *packedPage {
	p, page := <-w.packers, new(packedPage)
	defer func() { w.packers <- p }()
	header := format.DictionaryPageHeader{NumValues: int32(len(d.numbers)), Encoding: format.Plain}
	whole := format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(header)}
	w.err = cmp.Or(w.err, p.packBody(page, whole, nil, d.page))
	return page
}

// Close writes the last row group and the footer.
func (w *writer) Close() error {
	w.endGroup()
	tail, err := encodeTail(&w.footer)
	if err != nil {
		return err
	}
	w.write(tail)
	return w.err
}

// encodeTail returns the end of a file: its footer, the size of that, and the magic.
func encodeTail(footer *format.FileMetaData) ([]byte, error) {
	tail, err := encodeThrift(footer)
	return append(binary.LittleEndian.AppendUint32(tail, uint32(len(tail))), magic...), err
}
