package codec

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

const (
	// MagicSize is how many bytes [ByContent] needs.
	MagicSize = 8
	// maxWindow bounds the memory of the zstd decoder, as the zstd command does,
	// and that of the xz decoder.
	maxWindow  = 128 << 20
	bufferSize = 64 << 10
)

// ByContent returns the codec of a file, given its first [MagicSize] bytes or
// all that it has.
func ByContent(start []byte) Codec {
	has := func(at int, magic string) bool {
		return len(start) > at && bytes.HasPrefix(start[at:], []byte(magic))
	}
	switch {
	case has(0, "\x1F\x8B"):
		return Gzip
	case has(0, zstdMagic):
		return Zstd
	case has(1, "\x2A\x4D\x18") && start[0]>>4 == 5: // the skippable frame with which pzstd starts
		return Zstd
	case has(0, "\xFD7zXZ\x00"):
		return Xz
	case has(0, "BZh") && (has(4, "1AY&") || has(4, "\x17\x72\x45\x38")): // a block, or the end
		return Bzip2
	}
	return None
}

// NewReader is [Codec.Unpack] with the codec that r's first bytes name.
func NewReader(r io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(MagicSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return ByContent(start).Unpack(buffered)
}

// Unpack decompresses r. Its errors, and those of the result, are r's own if r
// has failed, and otherwise say whether the stream is truncated or corrupt.
// Closing the result leaves r open.
func (c Codec) Unpack(r io.Reader) (io.ReadCloser, error) {
	if c == None {
		return io.NopCloser(r), nil
	}
	u := &unpacker{codec: c, packed: watched{r: r}}
	packed := bufio.NewReaderSize(&u.packed, bufferSize)
	_, err := packed.Peek(1)
	if err != nil {
		return nil, u.explain(err)
	}
	if p := c.newParallel(packed); p != nil {
		u.ReadCloser = p
	} else if u.ReadCloser, err = c.newStream(packed); err != nil {
		return nil, u.explain(err)
	}
	return u, nil
}

// newStream returns a decoder that takes any stream, in one goroutine.
func (c Codec) newStream(r *bufio.Reader) (io.ReadCloser, error) {
	switch c {
	case Gzip:
		return io.NopCloser(&gzipMembers{packed: r}), nil
	case Zstd:
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(maxWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	case Xz:
		// Not ulikunitz/xz, which takes a stream cut between blocks for a whole one.
		decoder, err := xz.NewReader(r, maxWindow)
		return io.NopCloser(decoder), err
	default:
		return io.NopCloser(bzip2.NewReader(r)), nil
	}
}

// A watched reader remembers how it ended, which a decoder may reword, and
// says the same to each that asks again.
type watched struct {
	r     io.Reader
	ended error
}

func (w *watched) Read(p []byte) (n int, _ error) {
	if w.ended == nil {
		n, w.ended = w.r.Read(p)
	}
	return n, w.ended
}

// failed reports whether the error of a Read is other than a clean end.
func failed(err error) bool {
	return err != nil && err != io.EOF //nolint:errorlint // an EOF that is wrapped is a failure
}

// An unpacker names its codec in its errors.
type unpacker struct {
	io.ReadCloser
	codec  Codec
	packed watched
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if failed(err) {
		err = u.explain(err)
	}
	return n, err
}

func (u *unpacker) explain(err error) error {
	switch {
	case failed(u.packed.ended):
		return u.packed.ended
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, xz.ErrBuf):
		return fmt.Errorf("the %s stream is truncated (%w)", u.codec, io.ErrUnexpectedEOF)
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the zstd stream needs a window over %d MiB, which is the limit; "+
			"pipe it through zstd -dc --long=31", maxWindow>>20)
	case errors.Is(err, xz.ErrMemlimit):
		return fmt.Errorf("the xz stream needs a dictionary over %d MiB; pipe it through xz -dc",
			maxWindow>>20)
	}
	return fmt.Errorf("the %s stream is corrupt or unreadable: %w", u.codec, err)
}
