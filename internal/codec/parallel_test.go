package codec

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"testing"
	"testing/iotest"
)

func eachCodec(t *testing.T, test func(*testing.T, Codec)) {
	for _, c := range []Codec{Gzip, Zstd} {
		t.Run(c.String(), func(t *testing.T) { test(t, c) })
	}
}

func TestOurFramesNeedNoStreamDecoder(t *testing.T) {
	eachCodec(t, func(t *testing.T, c Codec) {
		packed, want := allBlocks(t, c)
		packed, want = bytes.Repeat(packed, 10), bytes.Repeat(want, 10) // more than any buffer
		for _, source := range []io.Reader{bytes.NewReader(packed), iotest.HalfReader(bytes.NewReader(packed))} {
			r, err := c.Unpack(source)
			if err != nil {
				t.Fatal(err)
			}
			got := make([]byte, len(want))
			if _, err := io.ReadFull(r, got); err != nil || !bytes.Equal(got, want) {
				t.Errorf("the text differs, with %v", err)
			}
			if p, ok := r.(*unpacker).ReadCloser.(*parallel); !ok || p.stream != nil {
				t.Error("the stream decoder took over")
			}
			if n, err := r.Read(got); n != 0 || err != io.EOF || r.Close() != nil {
				t.Errorf("%d more bytes, and %v", n, err)
			}
		}
	})
}

// asStream decodes with no short cut.
func asStream(c Codec, packed []byte) ([]byte, error) {
	r, err := c.newStream(bufio.NewReader(bytes.NewReader(packed)))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

func TestDamageIsFoundAsInAStream(t *testing.T) {
	eachCodec(t, func(t *testing.T, c Codec) {
		texts := [][]byte{[]byte("line,puzzle\n"), rows(46, noNote), nil, rows(2, prose)}
		packed, want := pack(t, c, texts...), slices.Concat(texts...)
		ends, nearEnd := map[int]bool{}, map[int]bool{}
		for i := range texts {
			end := len(pack(t, c, texts[:i+1]...))
			ends[end] = true
			for at := end - gzipTailSize; at <= end+gzipHeadSize; at++ {
				nearEnd[at] = true
			}
		}
		for at := MagicSize; at < len(packed); at++ {
			if !nearEnd[at] && at%199 != 0 {
				continue
			}
			if got, err := unpackAll(bytes.NewReader(packed[:at])); !bytes.HasPrefix(want, got) || ends[at] != (err == nil) {
				t.Fatalf("the first %d of %d bytes give %d and %v", at, len(packed), len(got), err)
			}
			damaged := slices.Clone(packed)
			damaged[at] ^= 1 << (at % 8)
			_, streamErr := asStream(c, damaged)
			if got, err := unpackAll(bytes.NewReader(damaged)); (err == nil) != (streamErr == nil) || err == nil && !bytes.Equal(got, want) {
				t.Fatalf("damage to byte %d gives %d bytes and %v, and in a stream %v", at, len(got), err, streamErr)
			}
		}
	})
}

func TestOtherFramesMayStandAmongOurs(t *testing.T) {
	eachCodec(t, func(t *testing.T, c Codec) {
		text, large := rows(50, noNote), make([]byte, maxFrameText+1)
		ours := pack(t, c, text)
		filler := map[Codec]string{Gzip: "\x00\x00\x00", Zstd: "\x50\x2A\x4D\x18\x01\x00\x00\x00x"}[c]
		for name, other := range map[string][2][]byte{
			"another program's": {sample(t, map[Codec]string{Gzip: ".gz", Zstd: ".zst"}[c]), sample(t, "")},
			"too large":         {pack(t, c, large), large},
			"filler":            {[]byte(filler), nil},
		} {
			got, err := unpackAll(bytes.NewReader(slices.Concat(ours, ours, other[0], ours)))
			if want := slices.Concat(text, text, other[1], text); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s: %d of %d bytes, and %v", name, len(got), len(want), err)
			}
		}
		if _, err := unpackAll(bytes.NewReader(append(ours, "trailing text"...))); err == nil {
			t.Error("trailing text passes")
		}
	})
}

func TestWrongGzipLengthLosesNothing(t *testing.T) {
	text := rows(3, noNote)
	member := pack(t, Gzip, text)
	for _, length := range []int{0, len(member) - 1, len(member) + 1, 2 * len(member), 1 << 20, -1} {
		packed := bytes.Repeat(member, 3)
		binary.LittleEndian.PutUint32(packed[lengthAt:], uint32(length))
		if got, err := unpackAll(bytes.NewReader(packed)); err != nil || !bytes.Equal(got, bytes.Repeat(text, 3)) {
			t.Errorf("a length of %d gives %d bytes and %v", length, len(got), err)
		}
	}
}

// A failsOnce reader fails, and would then seem to have ended.
type failsOnce struct{ asked bool }

func (f *failsOnce) Read([]byte) (int, error) {
	if f.asked {
		return 0, io.EOF
	}
	f.asked = true
	return 0, context.Canceled
}

func TestWholeFramesComeOutBeforeMoreIsRead(t *testing.T) {
	eachCodec(t, func(t *testing.T, c Codec) {
		text := rows(50, noNote)
		packed, want := pack(t, c, text, text, text), bytes.Repeat(text, 3)
		for _, extra := range []int{0, 1, 30} {
			for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader} {
				rest := new(failsOnce)
				r, err := c.Unpack(io.MultiReader(wrap(bytes.NewReader(slices.Concat(packed, packed[:extra]))), rest))
				if err != nil {
					t.Fatal(err)
				}
				got := make([]byte, len(want))
				if _, err := io.ReadFull(r, got); err != nil || !bytes.Equal(got, want) || rest.asked {
					t.Errorf("got %v, having asked for more: %v", err, rest.asked)
				}
				if _, err := io.ReadAll(r); !errors.Is(err, context.Canceled) || r.Close() != nil {
					t.Errorf("a failure %d bytes into a frame comes out as %v", extra, err)
				}
			}
		}
	})
}

func BenchmarkUnpack(b *testing.B) {
	text := rows(1024, noNote)
	for _, c := range []Codec{Gzip, Zstd} {
		b.Run(c.String(), func(b *testing.B) {
			const frames = 200
			packed := bytes.Repeat(pack(b, c, text), frames)
			b.SetBytes(int64(frames * len(text)))
			for b.Loop() {
				r, err := c.Unpack(bytes.NewReader(packed))
				if err != nil {
					b.Fatal(err)
				}
				if _, err := io.Copy(io.Discard, r); err != nil || r.Close() != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
