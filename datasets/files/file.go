// Package files turns the names of a job's inputs into streams of bytes. A name
// may be a folder, a pattern, an archive or a workbook, each of which stands for
// the files in it, and any of those may be compressed.
//
// [Named] makes a [File] of each name, and a [Walker] visits all that they stand
// for. Nothing is ever unpacked under a member's own name.
package files

import (
	"context"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/ctxio"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/tabular"
)

// A File is one input, or an archive that holds some. It serves one goroutine at a time.
type File struct {
	// Name is a path, or an archive's name and then the member's, as in "a.zip/b.csv".
	Name string
	// Arg is the place, among the names, of the one that stands for the file.
	Arg int
	// Found says that it is in a folder, a pattern or an archive, and not named by itself.
	Found bool
	// Size is that of the file on the disk, which for a member is its archive.
	// Weight is the bytes that it counts for. Both are negative if unknown.
	Size, Weight int64
	// Watch, if not nil, sees what is read in order from a regular file.
	Watch func(file *os.File, offset int64, data []byte) error

	role      role
	partition []tabular.Constant
	parent    *File     // the archive that it is in, if any
	index     int       // its place there
	unnamed   io.Reader // what to read if Name is no path
	info      fs.FileInfo
	held      bool

	// These are set while it is open.
	content *decode.Stream
	members []member
	disk    *os.File // what is read, if that is a regular file
	owned   *os.File // what to close
}

func newFile(name string, arg int) *File { return &File{Name: name, Arg: arg, Size: -1} }

// FromReader returns a file that is read from r. Name is for messages.
func FromReader(r io.Reader, name string) *File {
	f := newFile(name, 0)
	f.unnamed = r
	return f
}

// Optional reports whether the file need not be what its reader is after, as
// with metadata or a sheet of a workbook.
func (f *File) Optional() bool { return f.role == optional }

// Root returns the outermost archive that the file is in, or else the file.
func (f *File) Root() *File {
	for f.parent != nil {
		f = f.parent
	}
	return f
}

// Open returns the file's content from its start. It lasts until the file is closed.
func (f *File) Open(ctx context.Context) (*decode.Stream, error) {
	if err := ctx.Err(); err != nil {
		return nil, OpenError(f.Name, err)
	}
	if f.parent != nil && f.parent.content == nil {
		if _, err := f.parent.openArchive(ctx); err != nil {
			return nil, err
		}
	}
	content, err := f.decode(ctx)
	if err != nil {
		return nil, OpenError(f.Name, err)
	}
	content.Partition = f.partition
	f.content = content
	return content, nil
}

// openArchive opens the file, and lists its members if it is an archive.
func (f *File) openArchive(ctx context.Context) (isArchive bool, err error) {
	content, err := f.Open(ctx)
	if err != nil {
		return false, err
	}
	f.members, isArchive, err = listMembers(content)
	if err != nil {
		return false, &datasets.Error{File: f.Name, Err: err}
	}
	return isArchive, nil
}

func (f *File) decode(ctx context.Context) (_ *decode.Stream, err error) {
	if f.parent != nil {
		if f.index >= len(f.parent.members) {
			return nil, ErrChanged
		}
		return f.parent.members[f.index].open()
	}
	raw := f.unnamed
	if raw == nil {
		// Opening a named pipe waits for its writer.
		f.owned, err = ctxio.Do(ctx, func() (*os.File, error) { return os.Open(f.Name) })
		if err != nil {
			return nil, err
		}
		raw = f.owned
	}
	if file, ok := raw.(*os.File); ok {
		switch info, err := file.Stat(); {
		case err != nil:
			return nil, err
		case f.info != nil:
			f.disk = file
		case info.Mode().IsRegular():
			f.disk, f.info, f.Size = file, info, info.Size()
		}
	}
	f.Weight = f.Size
	switch {
	case f.disk != nil:
		raw = &diskReader{ctx: ctx, file: f.disk, of: f}
	case ctx.Done() != nil:
		raw = ctxio.NewReader(ctx, raw)
	}
	return decode.Open(raw)
}

// CanReopen reports whether the file can be closed now and read from its start
// later. A member can, as long as its root can or stays open.
func (f *File) CanReopen() bool {
	hasPath := f.unnamed == nil && !IsDescriptor(f.Name)
	return f.parent != nil || f.disk != nil && hasPath
}

// IsDescriptor reports whether a name stands for a file that the process has open, as
// a shell gives one for <(command).
func IsDescriptor(name string) bool {
	return name == "/dev/stdin" ||
		strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/")
}

// Hold keeps the file and its archives open after the walk, until [File.Close].
func (f *File) Hold() {
	for ; f != nil; f = f.parent {
		f.held = true
	}
}

// Close closes the file, and those of its archives that the next one to be read
// is not in. Next may be nil.
func (f *File) Close(next *File) {
	for ; f != nil && !next.isIn(f); f = f.parent {
		f.close()
	}
}

func (f *File) isIn(archive *File) bool {
	return f != nil && (f.parent == archive || f.parent.isIn(archive))
}

func (f *File) close() {
	if f.content != nil {
		f.content.Close()
	}
	if f.owned != nil {
		f.owned.Close()
	}
	f.content = nil
	f.members = nil
	f.disk = nil
	f.owned = nil
}
