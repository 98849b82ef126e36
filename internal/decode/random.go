package decode

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/gridmill/gridmill/internal/outfile"
)

// A temporary copy may have freeSpool bytes, or maxRatio times as many as the
// file that it comes from. Digits as 64-bit integers shrink to about a thirtieth.
const maxRatio = 200

var freeSpool int64 = 1 << 30

var errTooLarge = fmt.Errorf("it unpacks to over 1 GiB and to over %d times its size, "+
	"which is the limit; unpack it first", maxRatio)

// Random gives random access to the content of a stream that has not been read.
// Content that does not lie in a file as it is goes to a temporary one.
func (s *Stream) Random() (*io.SectionReader, error) {
	if s.random == nil {
		s.random = sync.OnceValues(func() (*io.SectionReader, error) {
			at, ok := s.seeker.(io.ReaderAt)
			if !ok {
				return s.Spool(s)
			}
			size, err := s.Size()
			return io.NewSectionReader(at, s.origin, size), err
		})
	}
	return s.random()
}

// Spool copies some of the stream's content, which r unpacks, to a temporary
// file that lasts until the stream is closed.
func (s *Stream) Spool(r io.Reader) (*io.SectionReader, error) {
	file, err := outfile.Scratch()
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, file)
	for size := int64(0); size <= max(freeSpool, maxRatio**s.stored); {
		n, err := io.CopyN(file, r, 1<<20)
		size += n
		if errors.Is(err, io.EOF) {
			return io.NewSectionReader(file, 0, size), nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, errTooLarge
}

// A counter adds up the bytes that are read.
type counter struct {
	r io.Reader
	n *int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	*c.n += int64(n)
	return n, err
}
