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
	header := format.DataPageHeader{
		NumValues: int32(p.levels), Encoding: format.Plain, DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
		Statistics: format.Statistics{NullCount: int64(p.nulls)},
	}
	if leaf.categories != nil {
		header.Encoding = format.RLEDictionary
	}
	*page, err = p.packBody(format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(header)})
	page.levels, page.nulls = p.levels, p.nulls
	return err
}

// packBody compresses the body, and completes its header.
func (p *packer) packBody(header format.PageHeader) (_ packedPage, err error) {
	size := len(p.body)
	if p.body, err = p.codec.Pack(p.body); err != nil {
		return packedPage{}, err
	}
	header.UncompressedPageSize, header.CompressedPageSize = int32(size), int32(len(p.body))
	header.CRC = int32(crc32.ChecksumIEEE(p.body))
	head, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	return packedPage{data: append(head, p.body...), size: len(head) + size}, err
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
