package stored

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/zeebo/xxh3"
)

// A Sum is a checksum, and as text 16 hexadecimal digits. It is XXH3, which costs a
// few nanoseconds a row, and is no defence against forgery.
type Sum uint64

// SumOf returns the checksum of data.
func SumOf(data []byte) Sum { return Sum(xxh3.Hash(data)) }

// MarshalText implements [encoding.TextMarshaler].
func (s Sum) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%016x", uint64(s)), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Sum) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	*s = Sum(n)
	return err
}

// A Digest sums bytes as they pass. The zero value has seen none.
type Digest struct {
	hasher xxh3.Hasher
	size   int64
}

// Write implements [io.Writer], and never fails.
func (d *Digest) Write(p []byte) (int, error) {
	d.size += int64(len(p))
	return d.hasher.Write(p)
}

// Add sums the bytes of r from start to end, or to its own end if that comes first.
func (d *Digest) Add(ctx context.Context, r io.ReaderAt, start, end int64) error {
	const chunk = 256 << 10
	section := io.NewSectionReader(r, start, end-start)
	buf := make([]byte, min(max(end-start, 1), chunk))
	for ctx.Err() == nil {
		n, err := section.Read(buf)
		_, _ = d.Write(buf[:n])
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Size returns the number of bytes summed.
func (d *Digest) Size() int64 { return d.size }

// Sum returns their checksum.
func (d *Digest) Sum() Sum { return Sum(d.hasher.Sum64()) }
