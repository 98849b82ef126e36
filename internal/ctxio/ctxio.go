// Package ctxio lets a context end a wait on a pipe or a terminal, which Go
// cannot interrupt in general. Each call runs in a goroutine, on a buffer of
// its own, so that it can be left behind.
package ctxio

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"time"
)

// Do returns the result of call, or ctx's error if call is still waiting a
// moment after ctx has ended. The moment lets a healthy pipe take the last rows.
func Do[T any](ctx context.Context, call func() (T, error)) (T, error) {
	return do(ctx, 200*time.Millisecond, call)
}

func do[T any](ctx context.Context, grace time.Duration, call func() (T, error)) (T, error) {
	var (
		value, zero T
		err         error
		done        = make(chan struct{})
	)
	go func() {
		defer close(done)
		value, err = call()
	}()
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
	}
	select {
	case <-done:
		return value, err
	case <-time.After(grace):
		return zero, ctx.Err()
	}
}

// NewReader returns a reader that fails once ctx ends, even while r waits. If r
// is a regular file, the reader can also seek and read at an offset.
func NewReader(ctx context.Context, r io.Reader) io.Reader {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return fileReader{ctx, file, file}
		}
	}
	return &reader{ctx: ctx, r: r}
}

// A fileReader reads a file that never waits for a writer.
type fileReader struct {
	ctx  context.Context
	file *os.File
	io.Seeker
}

func (r fileReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.file.Read(p)
}

func (r fileReader) ReadAt(p []byte, offset int64) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.file.ReadAt(p, offset)
}

type reader struct {
	ctx context.Context
	r   io.Reader
	buf []byte
}

func (r *reader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	r.buf = slices.Grow(r.buf[:0], len(p))[:len(p)]
	n, err := do(r.ctx, 0, func() (int, error) { return r.r.Read(r.buf) })
	if err != nil {
		// Ctrl-C also ends the writer of a pipe, which is then no truncated file.
		err = cmp.Or(r.ctx.Err(), err)
	}
	return copy(p, r.buf[:n]), err
}

// NewWriter returns a writer that gives up on w, as [Do] does, once ctx ends.
func NewWriter(ctx context.Context, w io.Writer) io.Writer { return &writer{ctx: ctx, w: w} }

type writer struct {
	ctx context.Context
	w   io.Writer
	buf []byte
	err error // once set, an abandoned write may still own buf
}

func (w *writer) Write(p []byte) (n int, err error) {
	if w.err == nil {
		w.buf = append(w.buf[:0], p...)
		n, w.err = Do(w.ctx, func() (int, error) { return w.w.Write(w.buf) })
	}
	return n, w.err
}
