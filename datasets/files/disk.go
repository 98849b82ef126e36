package files

import (
	"context"
	"errors"
	"io"
	"os"
)

// ErrChanged is the cause of refusing a file that is not as it was when first opened.
var ErrChanged = errors.New("the file changed during the run")

// Unchanged returns [ErrChanged] unless file, which is f's root on the disk, is
// as it was when first opened.
func (f *File) Unchanged(file *os.File) error {
	was := f.Root().info
	now, err := file.Stat()
	if err == nil && (now.Size() != was.Size() || !now.ModTime().Equal(was.ModTime())) {
		return ErrChanged
	}
	return err
}

// Offset returns how far a regular file has been read, or false for any other.
func (f *File) Offset() (int64, bool) {
	if f.disk == nil {
		return 0, false
	}
	offset, err := f.disk.Seek(0, io.SeekCurrent)
	return offset, err == nil
}

// A diskReader reads a regular file until ctx ends or the file changes.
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
	if err := r.of.Unchanged(r.file); err != nil {
		return 0, err
	}
	if r.of.Watch != nil {
		if err := r.of.Watch(r.file, r.offset, buf[:n]); err != nil {
			return 0, err
		}
	}
	r.offset += int64(n)
	return n, err
}

func (r *diskReader) ReadAt(buf []byte, offset int64) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.file.ReadAt(buf, offset)
	if err := r.of.Unchanged(r.file); err != nil {
		return 0, err
	}
	return n, err
}

func (r *diskReader) Seek(offset int64, whence int) (_ int64, err error) {
	r.offset, err = r.file.Seek(offset, whence)
	return r.offset, err
}
