package outfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// Reopen is like [Create] for a path that [IsFile], but leaves what an earlier
// run wrote. [File.Cut] must come before the first Write.
func Reopen(path string) (*File, error) {
	f := &File{name: path}
	if err := f.openPartial(); err != nil {
		return nil, f.fault(err)
	}
	return f, nil
}

// Written returns what the temporary file holds now.
func (f *File) Written() (*io.SectionReader, error) {
	info, err := f.file.Stat()
	if err != nil {
		return nil, f.fault(err)
	}
	return io.NewSectionReader(f.file, 0, info.Size()), nil
}

// Cut drops all but the first size bytes, and goes on writing there.
func (f *File) Cut(size int64) error { return f.fault(f.cut(size)) }

func (f *File) cut(size int64) error {
	// A needless truncation is not free: ext4 then writes the whole file out when it is closed.
	if info, err := f.file.Stat(); err != nil || info.Size() != size {
		if err := f.file.Truncate(size); err != nil {
			return err
		}
	}
	_, err := f.file.Seek(size, io.SeekStart)
	return err
}

// Sync waits until the disk holds what has been written, and the names in the
// file's folder. It may run beside Write.
func (f *File) Sync() error {
	if err := f.file.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return f.fault(err)
	}
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		_ = folder.Sync() // not every system can
		folder.Close()
	}
	return nil
}
