package parquet

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
	"runtime"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"golang.org/x/sync/errgroup"

	"github.com/gridmill/gridmill/internal/codec"
)

// Pages and row groups end at these sizes before compression, so the file
// depends on the rows alone. A row group waits in memory until it is whole.
const (
	pageSize  = 512 << 10
	groupSize = 32 << 20
	// maxPackers bounds the pages that are being compressed.
	maxPackers = 8
)

var errBadRow = errors.New("a row is not of the Parquet file's schema")

// A writer writes plain pages, which it compresses with zstd on other goroutines.
// Grids hardly repeat, so a dictionary would not shrink them, and neither does snappy.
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
	leaf *node
	open pageBuffer
	// pages are those of the open row group.
	pages []*packedPage
}

// A pageBuffer collects a page.
type pageBuffer struct {
	rep, def, data []byte
	levels, nulls  int
}

type packedPage struct {
	data          []byte // with its header
	size          int    // the same before compression
	levels, nulls int
}

// A packer compresses a page, which it holds meanwhile.
type packer struct {
	pageBuffer
	codec         codec.Packer
	body, scratch []byte
}

func newWriter(w io.Writer, s *schema) *writer {
	out := &writer{w: w, schema: s, packers: make(chan *packer, min(runtime.GOMAXPROCS(0), maxPackers))}
	out.footer = format.FileMetaData{Version: 1, Schema: s.elements, RowGroups: []format.RowGroup{}, KeyValueMetadata: s.metadata, CreatedBy: "gridmill"}
	for _, leaf := range s.leaves {
		out.columns = append(out.columns, columnWriter{leaf: leaf})
	}
	for range cap(out.packers) {
		out.packers <- &packer{codec: codec.Packer{Codec: codec.Zstd}}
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
			if rest, w.err = c.open.take(c.leaf, rest); w.err != nil {
				return 0, w.err
			}
			if len(c.open.data)+len(c.open.def) >= pageSize {
				w.endPage(c)
			}
		}
		if w.rows, w.size = w.rows+1, w.size-len(rest); w.size >= groupSize {
			w.endGroup()
		}
	}
	return len(rows), w.err
}

// measurePart returns where a leaf's definition levels start in its part of a
// row, where its values do, and where it ends, which is at 0 if the row is bad.
func measurePart(leaf *node, row []byte) (def, data, end, nulls int) {
	levels := 1
	if leaf.rep > 0 {
		count, n := binary.Uvarint(row)
		if n <= 0 || count > uint64(len(row)-n) {
			return 0, 0, 0, 0
		}
		levels, def = int(count), n+int(count)
	}
	if data = def; leaf.def > 0 {
		if data += levels; data > len(row) {
			return 0, 0, 0, 0
		}
		for _, level := range row[def:data] {
			if level != leaf.def {
				nulls++
			}
		}
	}
	end = data + (levels-nulls)*leaf.width
	for values := levels - nulls; leaf.width == 0 && values > 0; values-- {
		value, _, err := cutSized(row[end:])
		if end += 4 + len(value); err != nil {
			return 0, 0, 0, 0
		}
	}
	if end > len(row) {
		return 0, 0, 0, 0
	}
	return def, data, end, nulls
}

// take adds a leaf's part of a row, and returns the rest of that.
func (p *pageBuffer) take(leaf *node, row []byte) ([]byte, error) {
	def, data, end, nulls := measurePart(leaf, row)
	switch levels := data - def; {
	case end == 0:
		return nil, errBadRow
	case leaf.rep > 0:
		p.rep, p.def, p.levels = append(p.rep, row[def-levels:def]...), append(p.def, row[def:data]...), p.levels+levels
	case leaf.def > 0:
		p.def = append(p.def, row[0])
		fallthrough
	default:
		p.levels++
	}
	p.data = append(p.data, row[data:end]...)
	p.nulls += nulls
	return row[end:], nil
}

func (p *pageBuffer) reset() { *p = pageBuffer{rep: p.rep[:0], def: p.def[:0], data: p.data[:0]} }

func (w *writer) endPage(c *columnWriter) {
	if c.open.levels == 0 {
		return
	}
	p, page := <-w.packers, new(packedPage)
	p.pageBuffer, c.open = c.open, p.pageBuffer
	c.open.reset()
	c.pages = append(c.pages, page)
	w.packing.Go(func() error {
		defer func() { w.packers <- p }()
		return p.pack(page, c.leaf)
	})
}

func (p *packer) pack(page *packedPage, leaf *node) (err error) {
	p.body = p.body[:0]
	if err := errors.Join(p.addLevels(p.rep, leaf.rep), p.addLevels(p.def, leaf.def)); err != nil {
		return err
	}
	if leaf.element.Type.V == format.Boolean {
		p.body = appendBits(p.body, p.data)
	} else {
		p.body = append(p.body, p.data...)
	}
	size := len(p.body)
	if p.body, err = p.codec.Pack(p.body); err != nil {
		return err
	}
	header, err := thrift.Marshal(new(thrift.CompactProtocol), &format.PageHeader{
		Type: format.DataPage, UncompressedPageSize: int32(size), CompressedPageSize: int32(len(p.body)), CRC: int32(crc32.ChecksumIEEE(p.body)),
		DataPageHeader: thrift.New(format.DataPageHeader{
			NumValues: int32(p.levels), Encoding: format.Plain, DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
			Statistics: format.Statistics{NullCount: int64(p.nulls)},
		}),
	})
	*page = packedPage{append(header, p.body...), len(header) + size, p.levels, p.nulls}
	return err
}

func (p *packer) addLevels(levels []byte, highest uint8) (err error) {
	if highest > 0 {
		p.scratch, err = (&rle.Encoding{BitWidth: bits.Len8(highest)}).EncodeLevels(p.scratch, levels)
		p.body = appendSized(p.body, p.scratch)
	}
	return err
}

func appendBits(dst, booleans []byte) []byte {
	for i, b := range booleans {
		if i%8 == 0 {
			dst = append(dst, 0)
		}
		dst[len(dst)-1] |= b << (i % 8)
	}
	return dst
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
	group := format.RowGroup{NumRows: int64(w.rows), FileOffset: w.offset, Ordinal: int16(len(w.footer.RowGroups))}
	for i := range w.columns {
		meta := w.writeChunk(&w.columns[i])
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: meta})
		group.TotalByteSize += meta.TotalUncompressedSize
		group.TotalCompressedSize += meta.TotalCompressedSize
	}
	w.footer.RowGroups, w.footer.NumRows = append(w.footer.RowGroups, group), w.footer.NumRows+group.NumRows
	w.rows, w.size = 0, 0
}

func (w *writer) writeChunk(c *columnWriter) format.ColumnMetaData {
	meta := format.ColumnMetaData{
		Type: c.leaf.element.Type.V, Encoding: []format.Encoding{format.Plain, format.RLE}, PathInSchema: c.leaf.path,
		Codec: format.Zstd, DataPageOffset: w.offset,
	}
	for _, page := range c.pages {
		w.write(page.data)
		meta.NumValues += int64(page.levels)
		meta.Statistics.NullCount += int64(page.nulls)
		meta.TotalUncompressedSize += int64(page.size)
		meta.TotalCompressedSize += int64(len(page.data))
	}
	c.pages = nil
	return meta
}

// Close writes the last row group and the footer.
func (w *writer) Close() error {
	w.endGroup()
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), &w.footer)
	if err != nil {
		return err
	}
	w.write(append(binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), magic...))
	return w.err
}
