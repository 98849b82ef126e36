// Package decode turns a file into text. It undoes gzip, zstd, UTF-16 and
// UTF-32, which it knows by content, and refuses binary files by name.
package decode

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const (
	// maxWindow bounds the memory of the zstd decoder, as the zstd command does.
	maxWindow = 128 << 20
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

	peeked  []byte
	r       io.Reader
	err     error // what r has returned
	closers []func()
}

// Open reads the first bytes of r to find out how it is packed.
func Open(r io.Reader) (*Stream, error) {
	s := &Stream{r: r}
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
	isGzip := bytes.HasPrefix(magic, []byte("\x1F\x8B"))
	if isGzip || isZstd(magic) {
		if len(s.Layers) == maxLayers {
			return false, errors.New("the file is compressed many times over; decompress it first")
		}
		if isGzip {
			return false, s.gunzip()
		}
		return false, s.unzstd()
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

func (s *Stream) gunzip() error {
	r, err := gzip.NewReader(s.push("gzip"))
	if err != nil {
		return damaged("gzip", err)
	}
	s.r = decompressor{r, "gzip"}
	return nil
}

func (s *Stream) unzstd() error {
	r, err := zstd.NewReader(s.push("zstd"), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return damaged("zstd", err)
	}
	s.r, s.closers = decompressor{r, "zstd"}, append(s.closers, r.Close)
	return nil
}

// isZstd also knows the skippable frame with which pzstd starts a file.
func isZstd(magic []byte) bool {
	return len(magic) >= 4 && (string(magic[:4]) == "\x28\xB5\x2F\xFD" || magic[0]>>4 == 5 && string(magic[1:4]) == "\x2A\x4D\x18")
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

// Reset forgets what was read ahead, after a seek in a file that has no layers.
func (s *Stream) Reset() { s.peeked, s.err = nil, nil }

// Close releases the decompressors.
func (s *Stream) Close() {
	for _, release := range s.closers {
		release()
	}
	s.closers = nil
}

// A decompressor names itself in its errors.
type decompressor struct {
	r    io.Reader
	name string
}

func (d decompressor) Read(p []byte) (int, error) {
	n, err := d.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(d.name, err)
	}
	return n, err
}

func damaged(name string, err error) error {
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s stream is truncated (%w)", name, io.ErrUnexpectedEOF)
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the zstd stream is corrupt or needs a window over %d MiB; pipe it through zstd -dc --long=31", maxWindow>>20)
	}
	return fmt.Errorf("the %s stream is corrupt or unreadable: %w", name, err)
}
