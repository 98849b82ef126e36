package codec

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/zstd"
)

// A zstd frame is a header, some blocks and perhaps a checksum (RFC 8878, 3.1.1).
// The header of a block has a bit for being the last, two for its type, and 21
// for its size.
const (
	zstdMagic      = "\x28\xB5\x2F\xFD"
	maxBlockText   = 128 << 10
	blockHeadSize  = 3
	rawType        = 0
	repeatedByte   = 1 // the type of block that holds one byte, whatever its size
	compressedType = 2
	checksumSize   = 4
)

type zstdFramer struct {
	encoder *zstd.Encoder // made on first use
	digits  digitCoder
	scratch huff0.Scratch
}

func (f *zstdFramer) full(dst, block []byte) (_ []byte, err error) {
	if f.encoder == nil {
		// Digits hardly repeat, so a harder search or a longer window gains nothing.
		f.encoder, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<18),
			zstd.WithAllLitEntropyCompression(true), zstd.WithZeroFrames(true))
		if err != nil {
			return nil, err
		}
	}
	return f.encoder.EncodeAll(block, dst), nil
}

// huffman writes the frame itself, since the library's encoder always looks for
// repeats. It fails on text that Huffman coding does not shrink.
func (f *zstdFramer) huffman(dst, text []byte) ([]byte, error) {
	const withChecksum = 1 << 2
	dst, err := f.appendBlocks(appendFrameHead(dst, withChecksum, len(text)), text)
	return binary.LittleEndian.AppendUint32(dst, uint32(xxhash.Sum64(text))), err
}

func appendFrameHead(dst []byte, flags byte, textSize int) []byte {
	const (
		longSize = 3 << 6         // the text's size takes eight bytes
		window   = (17 - 10) << 3 // 2¹⁷ bytes, which is one block
	)
	dst = append(append(dst, zstdMagic...), longSize|flags, window)
	return binary.LittleEndian.AppendUint64(dst, uint64(textSize))
}

// appendRaw appends blocks that hold text as it is. More must follow.
func appendRaw(dst, text []byte) []byte {
	for block := range slices.Chunk(text, maxBlockText) {
		head := len(block)<<3 | rawType<<1
		dst = append(dst, byte(head), byte(head>>8), byte(head>>16))
		dst = append(dst, block...)
	}
	return dst
}

// appendBlocks appends text, which is large enough to sample, as the last blocks of a frame.
func (f *zstdFramer) appendBlocks(dst, text []byte) (_ []byte, err error) {
	f.digits.learn(sampleOf(text))
	// The blocks are of one size, so that none is too small to shrink.
	for left := (len(text) + maxBlockText - 1) / maxBlockText; left > 0 && err == nil; left-- {
		size := (len(text) + left - 1) / left
		dst, err = f.appendLiterals(dst, text[:size], left == 1)
		text = text[size:]
	}
	return dst, err
}

// appendLiterals appends a block that has only literals.
func (f *zstdFramer) appendLiterals(dst, text []byte, last bool) ([]byte, error) {
	const (
		literalsHeadSize = 5
		headsSize        = blockHeadSize + literalsHeadSize
		fourLongStreams  = 3<<2 | 2 // Huffman-coded, with the two sizes in 18 bits each
		noSequences      = 0
	)
	start := len(dst)
	dst, ok := f.digits.appendCoded(append(dst, make([]byte, headsSize)...), text)
	if !ok {
		f.scratch.Reuse, f.scratch.WantLogLess = huff0.ReusePolicyNone, 4 // save a sixteenth or fail
		coded, _, err := huff0.Compress4X(text, &f.scratch)
		if err != nil {
			return dst, err
		}
		dst = append(dst[:start+headsSize], coded...)
	}
	codedSize := uint64(len(dst) - start - headsSize)
	heads := (literalsHeadSize+codedSize+1)<<3 | compressedType<<1
	if last {
		heads |= 1
	}
	heads |= (fourLongStreams | uint64(len(text))<<4 | codedSize<<22) << (8 * blockHeadSize)
	binary.LittleEndian.PutUint64(dst[start:], heads)
	return append(dst, noSequences), nil
}

// measureZstd is the [measurer] of frames whose header shows them to be small.
// They need no mark, since each block gives its length.
func measureZstd(packed []byte) int {
	var h zstd.Header
	switch err := h.Decode(packed); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return len(packed) + 1
	case err != nil || h.Skippable || h.FrameContentSize > maxFrameText:
		return unknownLength
	}
	end := h.HeaderSize
	for last := false; !last; {
		if end+blockHeadSize > len(packed) {
			return end + blockHeadSize
		}
		head := int(packed[end]) | int(packed[end+1])<<8 | int(packed[end+2])<<16
		last = head&1 != 0
		if !last && !h.HasFCS {
			return unknownLength // a stream, which may go on for ever
		}
		end += blockHeadSize
		if head>>1&3 == repeatedByte {
			end++
		} else {
			end += head >> 3
		}
	}
	if h.HasCheckSum {
		end += checksumSize
	}
	return end
}

// newZstdFrameDecoder returns a decoder of the frames that measureZstd finds.
func newZstdFrameDecoder() frameDecoder {
	// With no stream to read, the decoder starts no goroutine and needs no closing.
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxMemory(maxFrameText))
	return func(text, frame []byte) ([]byte, bool) {
		if err != nil {
			return text, false
		}
		text, err := decoder.DecodeAll(frame, text[:0])
		return text, err == nil
	}
}
