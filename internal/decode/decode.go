// Package decode gets at the content of a file. It undoes one layer of compression,
// and UTF-16 that has a byte order mark, and gives random access to what needs it.
package decode

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/tabular"
)

const (
	// startSize is enough to tell a tar archive by.
	startSize  = 264
	bufferSize = 64 << 10
)

// A Stream is the content of a file. Text that is not UTF-16 comes through byte for byte.
type Stream struct {
	// Layers names what is undone, outermost first.
	Layers []string
	// Pipe says that a read may wait for a writer.
	Pipe bool
	// Start is the first bytes of the content, enough to tell its kind by.
	Start []byte
	// Partition has the columns that the names of the file's folders give it.
	Partition []tabular.Constant

	seeker io.Seeker // nil unless the content lies in it as it is, from origin
	origin int64
	// stored counts the bytes of the outermost file, as far as they are known.
	stored *int64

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
	s.findSeeker()
	if s.seeker == nil {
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
	member := &Stream{r: r, Layers: append(slices.Clip(s.Layers), layer), stored: s.stored}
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
	if err := s.unwrap(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// isKnown reports whether the start of a file tells its kind. A pipe may pause
// after one short record, so what looks like a line or like JSON is enough.
func isKnown(start []byte) bool {
	if len(start) < codec.MagicSize {
		return bytes.HasSuffix(start, []byte("\n")) && utf8.Valid(start) // as no magic number is
	}
	return len(start) == startSize || bytes.ContainsAny(start, "\r\n[{") ||
		codec.ByContent(start) != codec.None
}

// unwrap undoes the compression and then the encoding.
func (s *Stream) unwrap() error {
	if err := s.peek(); err != nil {
		return err
	}
	if c := codec.ByContent(s.Start); c != codec.None {
		if err := s.unpack(c); err != nil {
			return err
		}
	}
	// Only UTF-16 goes through the decoder, since other text must be able to seek.
	// The mark is put back, as stored positions count it.
	if bytes.HasPrefix(s.Start, []byte("\xFF\xFE")) || bytes.HasPrefix(s.Start, []byte("\xFE\xFF")) {
		text := transform.NewReader(s.push("UTF-16"), unicode.BOMOverride(transform.Nop))
		s.r = io.MultiReader(strings.NewReader("\uFEFF"), text)
	}
	return nil
}

// peek sets Start.
func (s *Stream) peek() error {
	start := make([]byte, 0, startSize)
	for !isKnown(start) && s.err == nil {
		var n int
		n, s.err = s.r.Read(start[len(start):startSize])
		start = start[:len(start)+n]
	}
	if s.err != nil && !errors.Is(s.err, io.EOF) {
		return s.err
	}
	s.peeked, s.Start = start, start
	return nil
}

// push adds a layer, and returns the stream beneath it.
func (s *Stream) push(layer string) io.Reader {
	beneath := &Stream{peeked: s.peeked, r: s.r, err: s.err}
	s.Layers = append(s.Layers, layer)
	s.seeker = nil
	s.peeked = nil
	s.err = nil
	return bufio.NewReaderSize(beneath, bufferSize)
}

func (s *Stream) unpack(c codec.Codec) error {
	r, err := c.Unpack(s.push(c.String()))
	if err != nil {
		return err
	}
	s.r = r
	s.closers = append(s.closers, r)
	if err := s.peek(); err != nil {
		return err
	}
	if inner := codec.ByContent(s.Start); inner != codec.None {
		return fmt.Errorf("it is compressed twice, with %s and then %s; decompress it first", inner, c)
	}
	return nil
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
