package parquet

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gridmill/gridmill/internal/tabular"
)

// A column reads the chunks of one leaf.
type column struct {
	leaf   *node
	memory *pageMemory

	chunk chunkReader
	in    *bufio.Reader // of chunk
	codec format.CompressionCodec
	// inChunk counts the levels in the pages that are still to be read, and
	// inPage those of this one that are still to be taken.
	inChunk int64
	inPage  int

	page       []byte
	dictionary dictionary
	rep, def   hybrid
	values     valueDecoder
	// ahead has the next repetition levels of the page. It lies in buffer.
	ahead, buffer []byte
}

// A chunkReader remembers a failure of the file, which is not damage.
type chunkReader struct {
	*io.SectionReader
	left   int64
	failed error
}

func (r *chunkReader) Read(p []byte) (int, error) {
	n, err := r.SectionReader.Read(p)
	if r.left -= int64(n); err != nil && err != io.EOF {
		r.failed = err
	}
	return n, err
}

func (c *column) start(file io.ReaderAt, meta *chunkMeta) {
	c.chunk = chunkReader{SectionReader: io.NewSectionReader(file, meta.offset(), meta.Size), left: meta.Size}
	if c.in == nil {
		c.in = bufio.NewReader(nil)
	}
	c.in.Reset(&c.chunk)
	c.codec, c.inChunk, c.inPage, c.ahead, c.dictionary.n = meta.Codec, meta.Levels, 0, nil, 0
}

func (c *column) isDone() bool { return c.inChunk == 0 && c.inPage == 0 }

// read appends so many rows to v.
func (c *column) read(v *vector, rows int) error {
	for started := 0; started < rows || c.leaf.rep > 0 && !c.isDone(); {
		for c.inPage == 0 {
			if err := c.nextPage(); err != nil {
				return err
			}
		}
		n := min(rows-started, c.inPage)
		if c.leaf.rep == 0 {
			started += n
		} else {
			var err error
			if n, started, err = c.takeRepetitions(v, started, rows); err != nil || n == 0 {
				return err
			}
		}
		if err := c.take(v, n); err != nil {
			return err
		}
	}
	return nil
}

// takeRepetitions appends repetition levels to v, and stops before a row that
// would be one too many. It returns their number, and that of the rows started.
func (c *column) takeRepetitions(v *vector, started, rows int) (n, _ int, err error) {
	if len(c.ahead) == 0 {
		if c.buffer, err = appendLevels(c.buffer[:0], &c.rep, min(c.inPage, 4096), c.leaf.rep); err != nil {
			return 0, 0, err
		}
		c.ahead = c.buffer
	}
	if started == 0 && c.ahead[0] != 0 {
		return 0, 0, damaged("its first value is in no row")
	}
	for {
		next := bytes.IndexByte(c.ahead[n:], 0)
		if next < 0 {
			n = len(c.ahead)
			break
		}
		if n += next; started == rows {
			break
		}
		n, started = n+1, started+1
	}
	v.rep, c.ahead = append(v.rep, c.ahead[:n]...), c.ahead[n:]
	return n, started, nil
}

// take appends n definition levels to v, and the values that go with them.
func (c *column) take(v *vector, n int) (err error) {
	if c.inPage -= n; c.leaf.def > 0 {
		if v.def, err = appendLevels(v.def, &c.def, n, c.leaf.def); err != nil {
			return err
		}
		n = bytes.Count(v.def[len(v.def)-n:], []byte{c.leaf.def})
	}
	if v.size()+n*c.leaf.width > maxVector {
		return tabular.ErrLargeRow
	}
	return c.values(v, n)
}

// nextPage reads a page, which may be one without levels.
func (c *column) nextPage() error {
	if c.inChunk == 0 {
		return damaged("it has fewer values than its row group has rows")
	}
	var header format.PageHeader
	packed, err := c.readPage(&header)
	if err := cmp.Or(c.chunk.failed, err); err != nil {
		return err
	}
	size := int(header.UncompressedPageSize)
	switch v1, v2 := &header.DataPageHeader.V, &header.DataPageHeaderV2.V; {
	case header.Type == format.DataPage && header.DataPageHeader.Valid:
		if c.page, err = c.memory.unpack(c.page, c.codec, nil, packed, size); err != nil {
			return err
		}
		rep, rest, errRep := cutLevels(c.page, c.leaf.rep, v1.RepetitionLevelEncoding)
		def, rest, errDef := cutLevels(rest, c.leaf.def, v1.DefinitionLevelEncoding)
		if err := cmp.Or(errRep, errDef); err != nil {
			return err
		}
		return c.startPage(v1.NumValues, rep, def, v1.Encoding, rest)
	case header.Type == format.DataPageV2 && header.DataPageHeaderV2.Valid:
		return c.startPageV2(v2, packed, size)
	case header.Type == format.DictionaryPage && header.DictionaryPageHeader.Valid:
		return c.dictionary.load(c, packed, size, int(header.DictionaryPageHeader.V.NumValues))
	case header.Type == format.IndexPage:
		return nil
	}
	return damaged("a page is of no known kind")
}

// readPage returns the bytes of a page, which are valid until any column reads another.
func (c *column) readPage(header *format.PageHeader) (packed []byte, err error) {
	if err := decodeThrift(new(thrift.CompactProtocol).NewReader(c.in), header); err != nil {
		return nil, damaged("the header of a page cannot be read (%v)", err)
	}
	size := header.CompressedPageSize
	if size < 0 || int64(size) > c.chunk.left+int64(c.in.Buffered()) || header.UncompressedPageSize < 0 {
		return nil, damaged("a page claims more bytes than its column has")
	}
	if c.memory.packed, err = c.memory.resize(c.memory.packed, int(size)); err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(c.in, c.memory.packed); err != nil {
		return nil, damaged("a page is cut short")
	}
	if header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(c.memory.packed) {
		return nil, damaged("the checksum of a page does not match")
	}
	return c.memory.packed, nil
}

// cutLevels cuts the levels of one kind, if there are any, from the start of a page.
func cutLevels(page []byte, highest uint8, encoding format.Encoding) (levels, rest []byte, err error) {
	switch {
	case highest == 0:
		return nil, page, nil
	case encoding != format.RLE:
		return nil, nil, fmt.Errorf("its levels have the encoding %v, which cannot be read", encoding)
	}
	return cutSized(page)
}

// cutSized cuts bytes from the start of data, after their number.
func cutSized(data []byte) (sized, rest []byte, err error) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return nil, nil, errShortPage
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return data[4:end], data[end:], nil
}

func appendSized(dst, data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(dst, uint32(len(data))), data...)
}

// startPageV2 takes a page whose levels are not compressed.
func (c *column) startPageV2(header *format.DataPageHeaderV2, packed []byte, size int) (err error) {
	rep, def := int(header.RepetitionLevelsByteLength), int(header.DefinitionLevelsByteLength)
	if room := min(len(packed), size); rep < 0 || def < 0 || rep > room || def > room-rep {
		return errShortPage
	}
	codec := c.codec
	if compressed, said := header.IsCompressed.Get(); said && !compressed {
		codec = format.Uncompressed
	}
	if c.page, err = c.memory.unpack(c.page, codec, packed[:rep+def], packed[rep+def:], size); err != nil {
		return err
	}
	return c.startPage(header.NumValues, c.page[:rep], c.page[rep:rep+def], header.Encoding, c.page[rep+def:])
}

func (c *column) startPage(levels int32, rep, def []byte, encoding format.Encoding, values []byte) (err error) {
	if levels < 0 || int64(levels) > c.inChunk {
		return damaged("a page claims more values than its column has")
	}
	c.inPage, c.inChunk = int(levels), c.inChunk-int64(levels)
	c.rep = hybrid{data: rep, width: bits.Len8(c.leaf.rep)}
	c.def = hybrid{data: def, width: bits.Len8(c.leaf.def)}
	c.values, err = c.newDecoder(encoding, values)
	return err
}
