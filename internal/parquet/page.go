package parquet

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/bits"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gridmill/gridmill/internal/codec"
)

// A pageBuffer collects a page.
type pageBuffer struct {
	rep, def, data []byte
	levels, nulls  int
}

type packedPage struct {
	head, body    []byte
	size          int // of both before compression
	levels, nulls int
}

// A packer compresses a page, which it holds meanwhile.
type packer struct {
	pageBuffer
	codec          codec.PagePacker
	coded, scratch []byte // the levels as the page has them, and one kind of them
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
	data = def
	if leaf.def > 0 {
		data += levels
		if data > len(row) {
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
		value, _, ok := cutSized(row[end:])
		if !ok {
			return 0, 0, 0, 0
		}
		end += 4 + len(value)
	}
	if end > len(row) {
		return 0, 0, 0, 0
	}
	return def, data, end, nulls
}

// take adds a leaf's part of a row, and returns its size, which is 0 if the row is bad.
func (p *pageBuffer) take(leaf *node, row []byte) int {
	def, data, end, nulls := measurePart(leaf, row)
	if leaf.rep > 0 {
		levels := data - def
		p.rep = append(p.rep, row[def-levels:def]...)
		p.levels += levels
	} else {
		p.levels++
	}
	p.def = append(p.def, row[def:data]...)
	p.data = append(p.data, row[data:end]...)
	p.nulls += nulls
	return end
}

// takeUsual is a quicker take for the usual part, which is a number of eight bytes or a
// string that could be null but is not. For any other it adds nothing and returns 0.
func (p *pageBuffer) takeUsual(leaf *node, row []byte) (end int) {
	if len(row) < 1+8 || leaf.rep > 0 || leaf.def == 0 || row[0] != leaf.def {
		return 0
	}
	switch word := binary.LittleEndian.Uint64(row[1:]); {
	case leaf.width == 8:
		end = 1 + 8
		p.data = binary.LittleEndian.AppendUint64(p.data, word)
	case leaf.width == 0 && uint64(uint32(word)) <= uint64(len(row)-5):
		end = 5 + int(uint32(word))
		p.data = append(p.data, row[1:end]...)
	default:
		return 0
	}
	p.def = append(p.def, leaf.def)
	p.levels++
	return end
}

func (p *pageBuffer) reset() { *p = pageBuffer{rep: p.rep[:0], def: p.def[:0], data: p.data[:0]} }

func (p *packer) pack(page *packedPage, leaf *node) error {
	p.coded = p.coded[:0]
	if err := errors.Join(p.addLevels(p.rep, leaf.rep), p.addLevels(p.def, leaf.def)); err != nil {
		return err
	}
	values := p.data
	if leaf.element.Type.V == format.Boolean {
		p.scratch = appendBits(p.scratch[:0], p.data)
		values = p.scratch
	}
	header := format.DataPageHeader{
		NumValues: int32(p.levels), Encoding: format.Plain,
		DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
		Statistics: format.Statistics{NullCount: int64(p.nulls)},
	}
	if leaf.categories != nil {
		header.Encoding = format.RLEDictionary
	}
	page.levels, page.nulls = p.levels, p.nulls
	whole := format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(header)}
	return p.packBody(page, whole, p.coded, values)
}

// packBody compresses a page's levels and values, and completes its header.
func (p *packer) packBody(page *packedPage, header format.PageHeader, levels, values []byte) error {
	body, err := p.codec.Pack(levels, values)
	if err != nil {
		return err
	}
	size := len(levels) + len(values)
	header.UncompressedPageSize = int32(size)
	header.CompressedPageSize = int32(len(body))
	header.CRC = int32(crc32.ChecksumIEEE(body))
	page.head, err = encodeThrift(&header)
	page.body = append(page.body[:0], body...)
	page.size = len(page.head) + size
	return err
}

func (p *packer) addLevels(levels []byte, highest uint8) (err error) {
	if highest > 0 {
		p.scratch, err = (&rle.Encoding{BitWidth: bits.Len8(highest)}).EncodeLevels(p.scratch, levels)
		p.coded = appendSized(p.coded, p.scratch)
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

// cutSized cuts bytes from the start of data, after their number.
func cutSized(data []byte) (sized, rest []byte, ok bool) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return nil, nil, false
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return data[4:end], data[end:], true
}

func appendSized(dst, data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(dst, uint32(len(data))), data...)
}
