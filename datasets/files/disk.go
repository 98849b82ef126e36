package input

import (
	"context"
	"errors"
	"io/fs"
	"os"
)

var errChanged = errors.New("the file changed during the run")

// unchanged returns errChanged unless file is as it was when first opened.
func unchanged(file *os.File, was fs.FileInfo) error {
	now, err := file.Stat()
	if err == nil && (now.Size() != was.Size() || !now.ModTime().Equal(was.ModTime())) {
		return errChanged
	}
	return err
}

// A diskReader reads a regular file until ctx ends, and sums its part on the way.
type diskReader struct {
	ctx    context.Context
	file   *os.File
	of     *File
	offset int64
}

func (r *diskReader) Read(buf []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.file.Read(buf)
	// Asking after each read keeps any row of the changed file from the output.
	if err := unchanged(r.file, r.of.info); err != nil {
		return 0, err
	}
	start := r.offset
	r.offset += int64(n)
	p := r.of.part
	if p == nil {
		return n, err
	}
	if err := p.sumUpTo(r.ctx, r.file, start); err != nil {
		return 0, err
	}
	if from, to := p.Start+p.digest.Size(), min(p.End, r.offset); start <= from && from < to {
		_, _ = p.digest.Write(buf[from-start : to-start])
	}
	return n, err
}

// ReadAt leaves the sum to [Stream.Seal].
func (r *diskReader) ReadAt(buf []byte, offset int64) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.file.ReadAt(buf, offset)
	if err := unchanged(r.file, r.of.info); err != nil {
		return 0, err
	}
	return n, err
}

func (r *diskReader) Seek(offset int64, whence int) (_ int64, err error) {
	r.offset, err = r.file.Seek(offset, whence)
	return r.offset, err
}

// sumUpTo reads and sums what the reader has sought past or had read ahead.
func (p *part) sumUpTo(ctx context.Context, file *os.File, offset int64) error {
	if next, end := p.Start+p.digest.Size(), min(offset, p.End); next < end {
		return p.digest.Add(ctx, file, next, end)
	}
	return nil
}
