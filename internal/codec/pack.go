package codec

import (
	"encoding/binary"
	"fmt"
)

// A Packer compresses blocks. It serves one goroutine at a time.
//
// Most of the time of compression goes into looking for repeats, and rows of
// digits have next to none. So a block of those gets Huffman coding alone. That is
// several times as fast, and makes Kaggle's results 4% larger as gzip and 9% as
// zstd. The choice depends only on the block.
type Packer struct {
	Codec Codec

	frames framer // made on first use
	out    []byte
}

// A framer appends a block to dst as a whole frame.
type framer interface {
	huffman(dst, block []byte) ([]byte, error)
	full(dst, block []byte) ([]byte, error)
}

// Pack compresses block, and returns the result in the same buffer.
func (p *Packer) Pack(block []byte) ([]byte, error) {
	switch {
	case p.Codec == None:
		return block, nil
	case p.frames != nil:
	case p.Codec == Gzip:
		p.frames = new(gzipFramer)
	case p.Codec == Zstd:
		p.frames = new(zstdFramer)
	default:
		return nil, fmt.Errorf("cannot write %s", p.Codec)
	}

	var err error
	done := false
	if seldomRepeats(block) {
		p.out, err = p.frames.huffman(p.out[:0], block)
		done = err == nil && isDigits(p.out, block)
	}
	if !done {
		p.out, err = p.frames.full(p.out[:0], block)
	}
	return append(block[:0], p.out...), err
}

// A PagePacker is a [Packer] of zstd for the pages of a Parquet file. Those have checksums
// of their own, and start with levels that are nothing like their values.
type PagePacker struct {
	frames      zstdFramer
	joined, out []byte
}

// Pack returns the levels and the values as one frame, which is valid until the next call.
func (p *PagePacker) Pack(levels, values []byte) (_ []byte, err error) {
	if seldomRepeats(values) {
		p.out = appendFrameHead(p.out[:0], 0, len(levels)+len(values))
		p.out, err = p.frames.appendBlocks(appendRaw(p.out, levels), values)
		if err == nil && isDigits(p.out, values) {
			return p.out, nil
		}
	}
	p.joined = append(append(p.joined[:0], levels...), values...)
	p.out, err = p.frames.full(p.out[:0], p.joined)
	return p.out, err
}

// isDigits reports whether Huffman coding has left as little as it does of a block that is
// nearly all digits, which is 40 to 44%. One that takes more holds words too, and they
// repeat at longer range than a sample shows.
func isDigits(coded, block []byte) bool { return len(coded) <= len(block)/100*47 }

// sampleSize is about 20 rows of results.
const sampleSize = 4 << 10

func sampleOf(block []byte) []byte { return block[len(block)/2-sampleSize/2:][:sampleSize] }

// seldomRepeats reports whether, in a sample from the middle of the block, under
// an eighth of the runs of eight bytes have stood before. A block that is too
// small for that to save time gets false.
func seldomRepeats(block []byte) bool {
	if len(block) < 2*sampleSize {
		return false
	}
	const hashBits = 12
	var seen [1 << hashBits]uint16 // more bits of the hash of the last run in each slot
	sample, repeats := sampleOf(block), 0
	for i := range sampleSize - 7 {
		hash := binary.LittleEndian.Uint64(sample[i:]) * 0x9e3779b97f4a7c15 >> (64 - hashBits - 16)
		slot := &seen[hash>>16]
		if *slot == uint16(hash) {
			repeats++
		}
		*slot = uint16(hash)
	}
	return repeats < sampleSize/8
}
