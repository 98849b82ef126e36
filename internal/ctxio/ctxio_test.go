package ctxio

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
)

func TestReaderPassesDataThrough(t *testing.T) {
	const text = "some puzzles"
	if err := iotest.TestReader(NewReader(t.Context(), strings.NewReader(text)), []byte(text)); err != nil {
		t.Error(err)
	}
}

func TestContextEndsAWait(t *testing.T) {
	for name, wait := range map[string]func(context.Context, *io.PipeReader, *io.PipeWriter) (int, error){
		"read": func(ctx context.Context, r *io.PipeReader, _ *io.PipeWriter) (int, error) {
			return NewReader(ctx, r).Read(make([]byte, 1))
		},
		"write": func(ctx context.Context, _ *io.PipeReader, w *io.PipeWriter) (int, error) {
			return NewWriter(ctx, w).Write(make([]byte, 1))
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			r, w := io.Pipe()
			defer r.Close()
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				synctest.Wait()
				cancel()
			}()
			if _, err := wait(ctx, r, w); !errors.Is(err, context.Canceled) {
				t.Errorf("%s ended with %v", name, err)
			}
		})
	}
}
