package codec

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	magicSize = 4
	// maxWindow bounds the memory of the zstd decoder, as the zstd command does.
	maxWindow = 128 << 20
)

// ByContent returns the codec of a file, given at least its first four bytes or
// all that it has.
func ByContent(start []byte) Codec {
	switch {
	case bytes.HasPrefix(start, []byte("\x1F\x8B")):
		return Gzip
	case len(start) < magicSize:
	case string(start[:magicSize]) == "\x28\xB5\x2F\xFD":
		return Zstd
	case start[0]>>4 == 5 && string(start[1:magicSize]) == "\x2A\x4D\x18": // the skippable frame with which pzstd starts
		return Zstd
	}
	return None
}

// NewReader is [Codec.Unpack] with the codec that r's first bytes name.
func NewReader(r io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(magicSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return ByContent(start).Unpack(buffered)
}

// Unpack decompresses r. Its errors, and those of the result, say whether the
// stream is truncated or corrupt. Closing the result leaves r open.
func (c Codec) Unpack(r io.Reader) (io.ReadCloser, error) {
	switch c {
	case Gzip:
		decoder, err := gzip.NewReader(r)
		if err != nil {
			return nil, c.damaged(err)
		}
		return unpacker{decoder, c}, nil
	case Zstd:
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		if err != nil {
			return nil, c.damaged(err)
		}
		return unpacker{decoder.IOReadCloser(), c}, nil
	default:
		return io.NopCloser(r), nil
	}
}

// An unpacker names its codec in its errors.
type unpacker struct {
	io.ReadCloser
	codec Codec
}

func (u unpacker) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = u.codec.damaged(err)
	}
	return n, err
}

func (c Codec) damaged(err error) error {
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s stream is truncated (%w)", c, io.ErrUnexpectedEOF)
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the zstd stream is corrupt or needs a window over %d MiB; pipe it through zstd -dc --long=31", maxWindow>>20)
	}
	return fmt.Errorf("the %s stream is corrupt or unreadable: %w", c, err)
}
