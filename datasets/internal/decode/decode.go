// Package decode turns a file into text. It undoes gzip, zstd, UTF-16 and
// UTF-32, which it knows by content, and refuses binary files by name.
package decode

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/gridmill/gridmill/internal/codec"
)

const (
	// maxLayers allows for a compressed file that a download compressed again.
	maxLayers  = 3
	magicSize  = 8
	bufferSize = 64 << 10
)

// A Stream is the text of a file. Text that is not UTF-16 or UTF-32 comes
// through byte for byte.
type Stream struct {
	// Layers names what is undone, outermost first.
	Layers []string
	// Pipe says that a read may wait for a writer.
	Pipe bool

	seeker  io.Seeker // nil for a pipe. The file starts at origin in it.
	origin  int64
	peeked  []byte
	r       io.Reader
	err     error // what r has returned
	closers []io.Closer
}

// Open reads the first bytes of r to find out how it is packed.
func Open(r io.Reader) (*Stream, error) {
	s := &Stream{r: r, Pipe: true}
	if seeker, ok := r.(io.Seeker); ok {
		if origin, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			s.seeker, s.origin, s.Pipe = seeker, origin, false
		}
	}
	for {
		done, err := s.unwrap()
		if err != nil {
			s.Close()
			return nil, err
		}
		if done {
			return s, nil
		}
	}
}

// unwrap undoes one layer, and reports whether text is what remains.
func (s *Stream) unwrap() (done bool, err error) {
	magic := make([]byte, 0, magicSize)
	for len(magic) < magicSize && s.err == nil {
		var n int
		n, s.err = s.r.Read(magic[len(magic):magicSize])
		magic = magic[:len(magic)+n]
	}
	if s.err != nil && !errors.Is(s.err, io.EOF) {
		return false, s.err
	}
	s.peeked = magic
	if c := codec.ByContent(magic); c != codec.None {
		return false, s.unpack(c)
	}
	if name, wide := wideEncoding(magic); wide != nil {
		s.r = transform.NewReader(s.push(name), wide.NewDecoder())
	}
	return true, nil
}

// push adds a layer, and returns the stream beneath it.
func (s *Stream) push(layer string) io.Reader {
	beneath := &Stream{peeked: s.peeked, r: s.r, err: s.err}
	s.Layers, s.peeked, s.err = append(s.Layers, layer), nil, nil
	return bufio.NewReaderSize(beneath, bufferSize)
}

func (s *Stream) unpack(c codec.Codec) error {
	if len(s.Layers) == maxLayers {
		return errors.New("the file is compressed many times over; decompress it first")
	}
	r, err := c.Unpack(s.push(c.String()))
	if err == nil {
		s.r, s.closers = r, append(s.closers, r)
	}
	return err
}

// wideEncoding goes by the byte order mark, or by the zero bytes of ASCII
// characters. The mark comes through, as one in UTF-8 does.
func wideEncoding(magic []byte) (string, encoding.Encoding) {
	zeros := bytes.Clone(magic)
	for i, c := range zeros {
		zeros[i] = '0' + min(c, 1)
	}
	switch {
	case bytes.HasPrefix(magic, []byte("\xFF\xFE\x00\x00")):
		return "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(magic, []byte("\x00\x00\xFE\xFF")):
		return "UTF-32", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(magic, []byte("\xFF\xFE")) || string(zeros) == "10101010":
		return "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(magic, []byte("\xFE\xFF")) || string(zeros) == "01010101":
		return "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return "", nil
}

// Read implements [io.Reader]. Once it has failed or ended, it stays so.
func (s *Stream) Read(p []byte) (n int, err error) {
	if len(s.peeked) > 0 {
		n = copy(p, s.peeked)
		s.peeked = s.peeked[n:]
		return n, nil
	}
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

// CanSeek reports whether [Stream.SeekTo] and [Stream.Size] work.
func (s *Stream) CanSeek() bool { return s.seeker != nil && len(s.Layers) == 0 }

// SeekTo goes to an offset.
func (s *Stream) SeekTo(offset int64) error {
	_, err := s.seeker.Seek(s.origin+offset, io.SeekStart)
	s.peeked, s.err = nil, nil
	return err
}

// Size returns the size of the stream, and goes to its end.
func (s *Stream) Size() (int64, error) {
	end, err := s.seeker.Seek(0, io.SeekEnd)
	return end - s.origin, err
}

// Close releases the decompressors.
func (s *Stream) Close() {
	for _, c := range s.closers {
		_ = c.Close() // any fault has come from Read
	}
	s.closers = nil
}
