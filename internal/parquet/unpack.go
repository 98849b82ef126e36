package parquet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

const (
	// maxPages bounds the pages and dictionaries of all columns that are in
	// memory at once. Most writers make pages of 1 MiB, and some of hundreds.
	maxPages = 1 << 30
	// A page may unpack to freePage bytes, and to maxRatio times its size more.
	freePage = 16 << 20
	maxRatio = 1024
)

var errLargePages = fmt.Errorf("its pages are damaged or take over %d GiB at once, which is the limit; write it with smaller pages", maxPages>>30)

// A pageMemory is what the columns of a file share to unpack their pages.
type pageMemory struct {
	used   int
	packed []byte
	zstd   *zstd.Decoder
	gzip   gzip.Reader
}

func (m *pageMemory) close() {
	if m.zstd != nil {
		m.zstd.Close()
	}
}

// reserve counts memory against the limit.
func (m *pageMemory) reserve(size int) error {
	if size > maxPages-m.used {
		return errLargePages
	}
	m.used += size
	return nil
}

// resize returns a buffer of that size in place of one that it returned before, or nil.
func (m *pageMemory) resize(buffer []byte, size int) ([]byte, error) {
	if size <= cap(buffer) {
		return buffer[:size], nil
	}
	room := min(size/8, 1<<20) // for the next page, which is about as large
	if size > maxPages {
		return buffer, errLargePages
	} else if err := m.reserve(size + room - cap(buffer)); err != nil {
		return buffer, err
	}
	return make([]byte, size, size+room), nil
}

// unpack returns plain and then what is packed, size bytes in all, in place of page.
func (m *pageMemory) unpack(page []byte, codec format.CompressionCodec, plain, packed []byte, size int) (_ []byte, err error) {
	if !canUnpack(codec, packed, size-len(plain)) {
		return page, damaged("a page of %d bytes claims to unpack to %d", len(plain)+len(packed), size)
	}
	if page, err = m.resize(page, size); err != nil {
		return page, err
	}
	dst := page[copy(page, plain):]
	n := len(dst)
	switch {
	case n == 0:
	case codec == format.Uncompressed:
		copy(dst, packed)
	case codec == format.Snappy:
		_, err = snappy.Decode(dst, packed)
	case codec == format.Zstd:
		n, err = m.unpackZstd(dst, packed)
	case codec == format.Gzip:
		if err = m.gzip.Reset(bytes.NewReader(packed)); err == nil {
			n, err = readAll(dst, &m.gzip)
		}
	case codec == format.Brotli:
		n, err = readAll(dst, brotli.NewReader(bytes.NewReader(packed)))
	case codec == format.Lz4 && unpackHadoopLz4(dst, packed):
	case codec == format.Lz4 || codec == format.Lz4Raw:
		n, err = lz4.UncompressBlock(packed, dst)
	default:
		return page, fmt.Errorf("it is compressed with %v, which cannot be read", codec)
	}
	if err != nil {
		return page, damaged("a page does not unpack (%v)", err)
	} else if n != len(dst) {
		return page, damaged("a page is not of the size that it claims")
	}
	return page, nil
}

// canUnpack reports whether a size is to be believed, before memory is spent on it.
func canUnpack(codec format.CompressionCodec, packed []byte, size int) bool {
	const maxSnappyRatio = 22 // a copy of 64 bytes takes 3
	switch {
	case size == 0:
		return true
	case codec == format.Uncompressed:
		return size == len(packed)
	case codec == format.Snappy:
		n, err := snappy.DecodedLen(packed)
		return err == nil && n == size && size/maxSnappyRatio <= len(packed)
	}
	return (size-freePage)/maxRatio <= len(packed)
}

// readAll fills dst, and counts a byte more if r has more.
func readAll(dst []byte, r io.Reader) (int, error) {
	n, err := io.ReadFull(r, dst)
	if err != nil {
		return n, err
	}
	more, err := io.Copy(io.Discard, io.LimitReader(r, 1))
	return n + int(more), err
}

func (m *pageMemory) unpackZstd(dst, packed []byte) (_ int, err error) {
	if m.zstd == nil {
		if m.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true)); err != nil {
			return 0, err
		}
	}
	out, err := m.zstd.DecodeAll(packed, dst[:0])
	if len(out) > 0 && &out[0] != &dst[0] {
		copy(dst, out)
	}
	return len(out), err
}

// unpackHadoopLz4 reports whether packed is blocks that each follow their two
// sizes, and fills dst if so. Other writers put one bare block under the same name.
func unpackHadoopLz4(dst, packed []byte) bool {
	for len(packed) >= 8 {
		size, stored := binary.BigEndian.Uint32(packed), binary.BigEndian.Uint32(packed[4:])
		if packed = packed[8:]; uint64(size) > uint64(len(dst)) || uint64(stored) > uint64(len(packed)) {
			return false
		}
		if n, err := lz4.UncompressBlock(packed[:stored], dst[:size]); err != nil || n != int(size) {
			return false
		}
		dst, packed = dst[size:], packed[stored:]
	}
	return len(dst) == 0 && len(packed) == 0
}
