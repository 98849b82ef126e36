package decode

import (
	"bytes"
	"errors"
	"io"
	"os"
	"testing"

	"github.com/gridmill/gridmill/internal/codec"
)

func TestSpoolIsLimitedAndUnseen(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	defer func(was int64) { freeSpool = was }(freeSpool)
	freeSpool = 2 << 20
	for size, want := range map[int]error{1<<20 + 5: nil, 8 << 20: errTooLarge} {
		packed, err := (&codec.Packer{Codec: codec.Zstd}).Pack(make([]byte, size))
		if err != nil {
			t.Fatal(err)
		}
		s, err := Open(struct{ io.Reader }{bytes.NewReader(packed)})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		for range 2 {
			if file, err := s.Random(); !errors.Is(err, want) || err == nil && file.Size() != int64(size) {
				t.Errorf("%d bytes give %v, want %v", size, err, want)
			}
		}
		if seen, _ := os.ReadDir(folder); len(seen) > 0 {
			t.Errorf("%v can be seen, and so left behind", seen)
		}
	}
}
