package cutter

import (
	"bytes"
	"testing"

	"github.com/gridmill/gridmill/datasets/internal/limits"
)

// A record stays as it is while it is short, and within the limit however long its value grows.
func FuzzAbridger(f *testing.F) {
	f.Add([]byte(`{"a":"b\"`), []byte(`c\\`), []byte("\",\"d\":1}\n"))
	f.Add([]byte(`a,"`), []byte("b\"\"\n"), []byte("\",c\n"))
	f.Add([]byte("a\t"), []byte("\t"), []byte("\r\n"))
	f.Fuzz(func(t *testing.T, before, repeated, after []byte) {
		short := bytes.Join([][]byte{before, repeated, after}, nil)
		a := NewAbridger(short)
		if n, _ := a.Feed(short); len(short) < shortValue && !bytes.Equal(a.Out, short[:n]) {
			t.Fatalf("%q became %q", short, a.Out)
		}
		a = NewAbridger(short)
		for _, part := range [][]byte{before, bytes.Repeat(repeated, 2*limits.Line/(len(repeated)+1)), after} {
			if _, whole := a.Feed(part); whole {
				break
			}
		}
		if len(a.Out) > limits.Line {
			t.Fatalf("%d bytes are left", len(a.Out))
		}
	})
}
