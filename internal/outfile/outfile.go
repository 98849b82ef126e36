// Package outfile writes files so that nothing is lost. A file grows under a
// temporary name and takes its own once it is complete, so a failed run leaves
// an earlier result whole. Devices and pipes are written directly.
package outfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gridmill/gridmill/internal/ctxio"
)

// PartialSuffix makes the temporary name. It is the same in every run, so that
// a run finds what a killed one left, and a lock on it keeps two runs apart.
const PartialSuffix = ".partial"

// ErrClosedPipe means that the program reading our output has seen enough.
var ErrClosedPipe = errors.New("output closed")

// ErrBusy means that another run holds the lock on the file.
var ErrBusy = errors.New("another run is writing it")

// A File is an output being written. Every File needs a Commit, a Keep or a
// Discard; whichever comes first counts, so Discard can be deferred.
type File struct {
	name   string    // as the user gave it
	w      io.Writer // where the bytes go
	file   *os.File  // nil if it is not ours to close, or closed
	target string    // what file is renamed to, or "" if it is written directly

	reserve reserve
}

// Create starts the file at path. If path is "" or "-", the File writes to
// stdout. Ending ctx ends a wait on a pipe.
func Create(ctx context.Context, path string, stdout io.Writer) (*File, error) {
	f := &File{name: path}
	var err error
	switch {
	case isStandard(path):
		f.name, f.w = "standard output", interruptible(ctx, stdout)
	case isDirect(path):
		// Opening a named pipe waits for its reader.
		f.file, err = ctxio.Do(ctx, func() (*os.File, error) { return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0) })
		f.w = interruptible(ctx, f.file)
	default:
		if err = f.openPartial(); err == nil {
			err = f.cut(0)
		}
	}
	if err != nil {
		f.Discard()
		return nil, f.fault(err)
	}
	return f, nil
}

// interruptible guards w if it is a pipe or a terminal, which can block for ever.
func interruptible(ctx context.Context, w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok && regularFile(file) == nil {
		return ctxio.NewWriter(ctx, w)
	}
	return w
}

// openPartial opens and locks the temporary file, with the permissions of the
// file that it will replace.
func (f *File) openPartial() error {
	target := resolve(f.name)
	file, err := openLocked(target + PartialSuffix)
	if err != nil {
		return err
	}
	f.file, f.w, f.target = file, file, target
	if old, err := os.Stat(target); err == nil {
		// Some file systems have no permissions to set, and are no worse for it.
		_ = file.Chmod(old.Mode().Perm() | 0o200)
	} else {
		// Not over an earlier result: ext4 guards a replacement against a power cut
		// only if its room is not yet allocated.
		f.reserve = newReserve(file)
	}
	return nil
}

// Write implements [io.Writer]. Its errors name the file.
func (f *File) Write(p []byte) (int, error) {
	f.reserve.before(f.file, len(p))
	n, err := f.w.Write(p)
	return n, f.fault(err)
}

// Commit closes the file and gives it its name.
func (f *File) Commit() error {
	return f.fault(f.close(func(partial string) error { return os.Rename(partial, f.target) }))
}

// Keep closes an unfinished file, and returns where its content is.
func (f *File) Keep() (string, error) {
	where := f.name
	if f.target != "" {
		where = f.target + PartialSuffix
	}
	return where, f.fault(f.close(func(string) error { return nil }))
}

// Discard closes an unfinished file and removes it.
func (f *File) Discard() { _ = f.close(os.Remove) }

// close closes the file, and lets settle dispose of the temporary name.
func (f *File) close(settle func(partial string) error) error {
	file := f.file
	f.file = nil
	switch {
	case file == nil:
		return nil
	case f.target == "":
		return file.Close()
	}
	f.reserve.release(file)
	return closeLocked(file, settle)
}

// fault names the user's file in err, in place of the temporary one.
func (f *File) fault(err error) error {
	if err == nil {
		return nil
	}
	if f.file == nil && isClosedPipe(err) {
		return ErrClosedPipe
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.name, err)
}
