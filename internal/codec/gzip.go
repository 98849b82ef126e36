package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/gzip"
)

// Nothing in a gzip member says where it ends, short of decompressing it. So
// ours have an extra field, which other readers skip (RFC 1952, 2.3.1.1):
//
//	byte  0 ... 3      4 ... 9     10 11   12 13   14 15   16 ... 19
//	     gzipStart   time and so     8      "GM"     4     the member's length
//
// Numbers are little-endian. A member of 4 GiB or more gives its length as 0.
const (
	gzipStart    = "\x1F\x8B\x08\x04" // deflate, with an extra field and no other
	lengthField  = "GM\x04\x00"
	lengthAt     = 16
	gzipHeadSize = lengthAt + 4
	gzipTailSize = 8 // the checksum, and then the size of the text
)

// gzipLevel is about 1.5 times as fast as the default, for at most 4% more bytes.
const gzipLevel = 4

type gzipFramer struct {
	huffmanWriter, fullWriter *gzip.Writer // made on first use
	member                    bytes.Buffer
}

var blankLength = []byte(lengthField + "\x00\x00\x00\x00")

func (f *gzipFramer) huffman(dst, block []byte) ([]byte, error) {
	return f.write(&f.huffmanWriter, gzip.HuffmanOnly, dst, block)
}

func (f *gzipFramer) full(dst, block []byte) ([]byte, error) {
	return f.write(&f.fullWriter, gzipLevel, dst, block)
}

func (f *gzipFramer) write(writer **gzip.Writer, level int, dst, block []byte) (_ []byte, err error) {
	if *writer == nil {
		if *writer, err = gzip.NewWriterLevel(nil, level); err != nil {
			return nil, err
		}
	}
	w := *writer
	f.member = *bytes.NewBuffer(dst)
	w.Reset(&f.member)
	w.Extra = blankLength
	if _, err := w.Write(block); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	if member := f.member.Bytes()[len(dst):]; uint64(len(member)) <= math.MaxUint32 {
		binary.LittleEndian.PutUint32(member[lengthAt:], uint32(len(member)))
	}
	return f.member.Bytes(), nil
}

// measureGzip is the [measurer] of members that give their length.
func measureGzip(packed []byte) int {
	switch n := min(len(packed), len(gzipStart)); {
	case string(packed[:n]) != gzipStart[:n]:
		return unknownLength
	case len(packed) < gzipHeadSize:
		return gzipHeadSize
	case string(packed[10:lengthAt]) != "\x08\x00"+lengthField:
		return unknownLength
	}
	length := binary.LittleEndian.Uint32(packed[lengthAt:])
	if length < gzipHeadSize+gzipTailSize || length > maxFrameText {
		return unknownLength
	}
	return int(length)
}

// newGzipFrameDecoder returns a decoder of the members that measureGzip finds.
func newGzipFrameDecoder() frameDecoder {
	var packed bytes.Reader
	var r gzip.Reader
	return func(text, member []byte) ([]byte, bool) {
		size := binary.LittleEndian.Uint32(member[len(member)-4:])
		packed.Reset(member)
		if size > maxFrameText || r.Reset(&packed) != nil {
			return text, false
		}
		r.Multistream(false)
		text = slices.Grow(text[:0], int(size)+1)[:size+1] // with room to meet the end
		for n := 0; n < len(text); {
			more, err := r.Read(text[n:])
			n += more
			if err != nil {
				return text[:n], errors.Is(err, io.EOF) && packed.Len() == 0
			}
		}
		return text, false
	}
}

// gzipMembers reads members in turn, and passes over the zeros with which tapes
// and block devices pad them.
type gzipMembers struct {
	packed *bufio.Reader
	member gzip.Reader
	inside bool // a member has been started, and not finished
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	for {
		if !g.inside {
			if err := g.start(); err != nil {
				return 0, err
			}
		}
		n, err := g.member.Read(p)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		g.inside = false
		if n > 0 {
			return n, nil // the next member may be slow to come
		}
	}
}

// start reads the header of the next member.
func (g *gzipMembers) start() (err error) {
	for next := byte(0); next == 0; {
		if next, err = g.packed.ReadByte(); err != nil {
			return err
		}
	}
	_ = g.packed.UnreadByte() // cannot fail after a read
	if err := g.member.Reset(g.packed); errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF // inside the header
	} else if err != nil {
		return err
	}
	g.member.Multistream(false)
	g.inside = true
	return nil
}
