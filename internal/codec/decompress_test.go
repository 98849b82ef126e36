package codec

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"testing"
	"testing/iotest"
)

func unpackAll(r io.Reader) ([]byte, error) {
	unpacked, err := NewReader(r)
	if err != nil {
		return nil, err
	}
	defer unpacked.Close()
	return io.ReadAll(unpacked)
}

func sample(t *testing.T, extension string) []byte {
	data, err := os.ReadFile("testdata/rows.csv" + extension)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestUnpack(t *testing.T) {
	want := sample(t, "")
	for _, extension := range []string{".gz", ".zst", ".xz", ".bz2"} {
		t.Run(extension, func(t *testing.T) {
			packed := sample(t, extension)
			if got, err := unpackAll(bytes.NewReader(slices.Concat(packed, packed))); err != nil || !bytes.Equal(got, slices.Concat(want, want)) {
				t.Errorf("two streams joined give %d bytes and %v", len(got), err)
			}
			for size := MagicSize; size < len(packed); size++ {
				if 40 < size && size < len(packed)-40 && size%50 != 0 {
					continue
				}
				if _, err := unpackAll(bytes.NewReader(packed[:size])); err == nil {
					t.Errorf("the first %d of %d bytes pass for the whole", size, len(packed))
				}
			}
			interrupted := io.MultiReader(bytes.NewReader(packed[:len(packed)/2]), iotest.ErrReader(context.Canceled))
			if _, err := unpackAll(interrupted); err == nil || err.Error() != context.Canceled.Error() {
				t.Errorf("an interruption comes out as %v", err)
			}
		})
	}
}

func TestGzipPadding(t *testing.T) {
	packed, want, zeros := sample(t, ".gz"), sample(t, ""), make([]byte, 513)
	if got, err := unpackAll(bytes.NewReader(slices.Concat(packed, zeros, packed, zeros))); err != nil || !bytes.Equal(got, slices.Concat(want, want)) {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
	for _, rest := range []string{"x", "more than a header"} {
		if _, err := unpackAll(bytes.NewReader(slices.Concat(packed, zeros, []byte(rest)))); err == nil || errors.Is(err, io.EOF) {
			t.Errorf("%q after the padding gives %v", rest, err)
		}
	}
}
