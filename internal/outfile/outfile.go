// Package outfile writes files so that nothing is lost. A file grows under a
// temporary name and takes its own once it is complete, so a failed run leaves
// an earlier result whole. Devices and pipes are written directly.
//
// The files of a job share an opener, which travels in the job's context, so that
// it covers what the command opens as well as what the library does.
package outfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/ctxio"
	"github.com/gridmill/gridmill/internal/human"
)

// PartialSuffix makes the temporary name. It is the same in every run, so that
// a run finds what a killed one left, and a lock on it keeps two runs apart.
const PartialSuffix = ".partial"

// ErrClosedPipe means that the program reading our output has seen enough, and
// that the job has no other output left to finish.
var ErrClosedPipe = errors.New("output closed")

// ErrBusy means that another run holds the lock on the file.
var ErrBusy = errors.New("another run is writing it")

// A File is an output being written. Every File needs a Commit, a Keep or a
// Discard; whichever comes first counts, so Discard can be deferred.
type File struct {
	name   string    // as the user gave it
	w      io.Writer // where the bytes go
	file   *os.File  // nil if it is not ours to close, or closed
	opener *opener
	claim  *claim

	// These are zero if the file is written directly.
	target    string      // what file is renamed to
	old       fs.FileInfo // what it will replace, if anything
	mode      fs.FileMode // that it takes from old
	inherited bool        // the temporary file was there before this run
	begun     bool        // this run has changed it
	reserve   reserve
}

// Create starts the file at path, unless the job of ctx reads or writes it under
// any name. If path is "" or "-", the File writes to stdout, for which nil is
// standard output. Ending ctx ends a wait on a pipe.
func Create(ctx context.Context, path string, stdout io.Writer) (f *File, err error) {
	f = &File{name: path, opener: openerOf(ctx)}
	stdout = cmp.Or[io.Writer](stdout, os.Stdout)
	if f.claim, err = f.opener.add(cmp.Or(path, "-"), stdout); err != nil {
		return nil, err
	}
	switch {
	case isStandard(path):
		f.name, f.w = "standard output", interruptible(ctx, stdout)
	case isDirect(path):
		// Opening a named pipe waits for its reader.
		f.file, err = ctxio.Do(ctx, func() (*os.File, error) {
			return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		})
		f.w = interruptible(ctx, f.file)
	default:
		err = f.openPartial()
	}
	if err != nil {
		f.opener.change(func() {
			f.opener.outputs = slices.DeleteFunc(f.opener.outputs, func(c *claim) bool {
				return c == f.claim
			})
		})
		return nil, f.fault(err)
	}
	f.opener.change(func() {
		f.claim.wanted = true
		f.claim.files = append(f.claim.files, regular(f.file.Stat()))
	})
	return f, nil
}

// interruptible guards w if it is a pipe or a terminal, which can block for ever.
func interruptible(ctx context.Context, w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok && regular(file.Stat()) == nil {
		return ctxio.NewWriter(ctx, w)
	}
	return w
}

// Write implements [io.Writer]. Its errors name the file. Once the reader of
// standard output has left, it drops the bytes for as long as the job has other
// outputs to finish.
func (f *File) Write(p []byte) (int, error) {
	if err := f.begin(); err != nil {
		return 0, err
	}
	f.reserve.before(f.file, len(p))
	n, err := f.w.Write(p)
	if !isClosedPipe(err) || !f.isStdout() {
		return n, f.fault(err)
	}
	if f.opener.change(func() { f.claim.wanted = false }) {
		return len(p), nil
	}
	return n, ErrClosedPipe
}

// WriteAt overwrites bytes that have been written, in an output that [IsFile].
func (f *File) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.file.WriteAt(p, offset)
	return n, f.fault(err)
}

// begin drops what an earlier run left, unless Cut has dealt with it.
func (f *File) begin() error {
	if f.target == "" || f.begun || f.file == nil {
		return nil
	}
	return f.Cut(0)
}

// isStdout reports whether f is standard output, under that name or another.
func (f *File) isStdout() bool {
	ours, _ := f.file.Stat()
	standard, _ := os.Stdout.Stat()
	return f.claim.name == "-" || os.SameFile(ours, standard)
}

// Fill writes a whole document, compressed as the file's name asks, and commits it.
func (f *File) Fill(content func(io.Writer) error) error {
	var text bytes.Buffer
	if err := content(&text); err != nil {
		return err
	}
	var packer codec.Packer
	packer.Codec, _ = codec.ByExtension(f.name)
	packed, err := packer.Pack(text.Bytes())
	if err == nil {
		_, err = f.Write(packed)
	}
	if err != nil {
		return err
	}
	return f.Commit()
}

// Keep closes an unfinished file, and returns where its content is.
func (f *File) Keep() (string, error) {
	where := f.name
	if f.target != "" {
		where = f.target + PartialSuffix
	}
	return where, f.fault(f.close(func(string) error { return nil }))
}

// Discard closes an unfinished file and removes it, unless it is all an earlier run's.
func (f *File) Discard() {
	if f.inherited && !f.begun {
		_, _ = f.Keep()
	}
	_ = f.close(os.Remove)
}

// close closes the file, and lets settle dispose of the temporary name.
func (f *File) close(settle func(partial string) error) error {
	f.opener.change(func() { f.claim.wanted = false })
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
	return fmt.Errorf("cannot write %s: %w", f.name, advice.WithoutPath(err))
}

// An Interrupted error says where the rows are that a job had finished when its context ended.
type Interrupted struct {
	Err  error // the context's
	Rows int64
	Path string
}

func (e *Interrupted) Error() string {
	return fmt.Sprintf("interrupted: %s finished and kept in %s", human.Plural(e.Rows, "row"), e.Path)
}

func (e *Interrupted) Unwrap() error { return e.Err }
