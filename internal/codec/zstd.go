package codec

import (
	"encoding/binary"
	"errors"
	"io"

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
	repeatedByte   = 1 // the type of block that holds one byte, whatever its size
	compressedType = 2
	checksumSize   = 4
)

type zstdFramer struct {
	encoder *zstd.Encoder // made on first use
	scratch huff0.Scratch
}

func (f *zstdFramer) full(dst, block []byte) (_ []byte, err error) {
	if f.encoder == nil {
		// Digits hardly repeat, so a harder search or a longer window gains nothing.
		f.encoder, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest),
			zstd.WithWindowSize(1<<18), zstd.WithAllLitEntropyCompression(true), zstd.WithZeroFrames(true))
		if err != nil {
			return nil, err
		}
	}
	return f.encoder.EncodeAll(block, dst), nil
}

// huffman writes the frame itself, since the library's encoder always looks for
// repeats. It fails on text that Huffman coding does not shrink.
func (f *zstdFramer) huffman(dst, text []byte) ([]byte, error) {
	const (
		descriptor = 3<<6 | 1<<2    // the text's size in eight bytes, and a checksum
		window     = (17 - 10) << 3 // 2¹⁷ bytes, which is one block
	)
	dst = append(append(dst, zstdMagic...), descriptor, window)
	dst = binary.LittleEndian.AppendUint64(dst, uint64(len(text)))
	checksum := uint32(xxhash.Sum64(text))

	// The blocks are of one size, so that none is too small to shrink.
	for left := (len(text) + maxBlockText - 1) / maxBlockText; left > 0; left-- {
		size := (len(text) + left - 1) / left
		f.scratch.Reuse, f.scratch.WantLogLess = huff0.ReusePolicyNone, 4 // save a sixteenth or fail
		coded, _, err := huff0.Compress4X(text[:size], &f.scratch)
		if err != nil {
			return dst, err
		}
		dst, text = appendLiterals(dst, coded, size, left == 1), text[size:]
	}
	return binary.LittleEndian.AppendUint32(dst, checksum), nil
}

// appendLiterals appends a block that has only literals, of which there are size.
func appendLiterals(dst, coded []byte, size int, last bool) []byte {
	const (
		literalsHeadSize = 5
		fourLongStreams  = 3<<2 | 2 // Huffman-coded, with the two sizes in 18 bits each
		noSequences      = 0
	)
	heads := uint64(literalsHeadSize+len(coded)+1)<<3 | compressedType<<1
	if last {
		heads |= 1
	}
	heads |= (fourLongStreams | uint64(size)<<4 | uint64(len(coded))<<22) << (8 * blockHeadSize)
	return append(append(binary.LittleEndian.AppendUint64(dst, heads), coded...), noSequences)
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
		if last = head&1 != 0; !last && !h.HasFCS {
			return unknownLength // a stream, which may go on for ever
		}
		if end += blockHeadSize; head>>1&3 == repeatedByte {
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
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxFrameText))
	return func(text, frame []byte) ([]byte, bool) {
		if err != nil {
			return text, false
		}
		text, err := decoder.DecodeAll(frame, text[:0])
		return text, err == nil
	}
}
