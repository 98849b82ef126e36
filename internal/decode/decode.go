// Package decode gets at the content of a file. It undoes compression, UTF-16
// and UTF-32, which it knows by content, and gives random access to what needs it.
package decode

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/gridmill/gridmill/internal/codec"
)

const (
	// maxLayers allows for a compressed file that a download compressed again.
	maxLayers = 3
	// startSize is enough to tell a tar archive by.
	startSize  = 264
	bufferSize = 64 << 10
)

// A Stream is the content of a file. Text that is not UTF-16 or UTF-32 comes
// through byte for byte.
type Stream struct {
	// Layers names what is undone, outermost first.
	Layers []string
	// Pipe says that a read may wait for a writer.
	Pipe bool
	// Start is the first bytes of the content, enough to tell its kind by.
	Start []byte

	seeker io.Seeker // nil unless the content lies in it as it is, from origin
	origin int64
	// stored counts the bytes of the outermost file, as far as they are known.
	stored *int64
	depth  int // the layers that are not the stream's own

	peeked  []byte
	r       io.Reader
	err     error // what r has returned
	random  func() (*io.SectionReader, error)
	zipped  func() ([]*zip.File, error)
	closers []io.Closer
}

// Open reads the first bytes of r to find out how it is packed. If r is a
// Stream that has not been read, it returns that.
func Open(r io.Reader) (*Stream, error) {
	if s, ok := r.(*Stream); ok {
		return s, nil
	}
	s := &Stream{r: r, stored: new(int64)}
	if s.findSeeker(); s.seeker == nil {
		s.Pipe, s.r = true, &counter{r, s.stored}
		return s.open()
	}
	*s.stored, _ = s.Size() // a file of no known size gets the least room to unpack
	if err := s.SeekTo(0); err != nil {
		return nil, err
	}
	return s.open()
}

// Member opens a member of the archive that s holds, and takes r over. Layer
// names the kind of archive.
func (s *Stream) Member(r io.Reader, layer string) (*Stream, error) {
	member := &Stream{r: r, Layers: append(slices.Clip(s.Layers), layer), stored: s.stored, depth: len(s.Layers) + 1}
	if closer, ok := r.(io.Closer); ok {
		member.closers = append(member.closers, closer)
	}
	member.findSeeker()
	return member.open()
}

func (s *Stream) findSeeker() {
	if seeker, ok := s.r.(io.Seeker); ok {
		if origin, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			s.seeker, s.origin = seeker, origin
		}
	}
}

func (s *Stream) open() (*Stream, error) {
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

// isKnown reports whether the start of a file tells its kind. A pipe may pause
// after one short record, so what looks like a line or like JSON is enough.
func isKnown(start []byte) bool {
	return len(start) == startSize || len(start) >= codec.MagicSize &&
		(bytes.ContainsAny(start, "\r\n[{") || codec.ByContent(start) != codec.None)
}

// unwrap undoes one layer, and reports whether text is what remains.
func (s *Stream) unwrap() (done bool, err error) {
	magic := make([]byte, 0, startSize)
	for !isKnown(magic) && s.err == nil {
		var n int
		n, s.err = s.r.Read(magic[len(magic):startSize])
		magic = magic[:len(magic)+n]
	}
	if s.err != nil && !errors.Is(s.err, io.EOF) {
		return false, s.err
	}
	s.peeked, s.Start = magic, magic
	if c := codec.ByContent(magic); c != codec.None {
		return false, s.unpack(c)
	}
	if name, wide := wideEncoding(magic[:min(len(magic), codec.MagicSize)]); wide != nil {
		s.r = transform.NewReader(s.push(name), wide.NewDecoder())
	}
	return true, nil
}

// push adds a layer, and returns the stream beneath it.
func (s *Stream) push(layer string) io.Reader {
	beneath := &Stream{peeked: s.peeked, r: s.r, err: s.err}
	s.Layers, s.seeker, s.peeked, s.err = append(s.Layers, layer), nil, nil, nil
	return bufio.NewReaderSize(beneath, bufferSize)
}

func (s *Stream) unpack(c codec.Codec) error {
	if len(s.Layers)-s.depth == maxLayers {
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
func (s *Stream) CanSeek() bool { return s.seeker != nil }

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

// Close releases the decompressors and any temporary file.
func (s *Stream) Close() {
	for _, c := range slices.Backward(s.closers) {
		_ = c.Close() // any fault has come from Read
	}
	s.closers = nil
}
