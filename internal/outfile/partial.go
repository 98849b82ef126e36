package outfile

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// Written returns what the temporary file holds now. Before the first Write or
// Cut, that is what an earlier run left.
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
	if !f.begun {
		f.begun = true
		f.takeOver()
	}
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
	err := f.file.Sync()
	unsupported := errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL)
	if err != nil && !unsupported {
		return f.fault(err)
	}
	if folder, err := os.Open(folderOf(f.target)); err == nil {
		_ = folder.Sync() // not every system can
		folder.Close()
	}
	return nil
}

// openPartial opens and locks the temporary file. It changes nothing in one that
// exists, which may yet turn out to be an input of the job.
func (f *File) openPartial() (err error) {
	f.target = resolve(f.name)
	mode := os.FileMode(0o666)
	f.old = identify(f.target, nil)
	if f.old != nil {
		// A rename asks only the folder, and would replace a file that is read-only.
		if err := checkWritable(f.target); err != nil {
			return err
		}
		mode = 0o600
	}
	f.inherited = identify(f.target+PartialSuffix, nil) != nil
	f.file, err = openLocked(f.target+PartialSuffix, mode)
	f.w = f.file
	return err
}

// takeOver readies the temporary file for this run's bytes.
func (f *File) takeOver() {
	if f.old != nil {
		f.mode = copyAccess(f.file, f.target, f.old)
		return
	}
	// Not over an earlier result: ext4 guards a replacement against a power cut
	// only if its room is not yet allocated.
	f.reserve = newReserve(f.file)
}
