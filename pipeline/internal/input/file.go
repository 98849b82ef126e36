package input

import (
	"context"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/archive"
	"github.com/gridmill/gridmill/internal/ctxio"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/parquet"
	"github.com/gridmill/gridmill/results"
)

// A File is one input of a stream, or an archive that holds some.
type File struct {
	// Input holds the name, and the counts of the blocks that are done.
	results.Input
	// Index is the file's place in [Stream.Files].
	Index int
	// Arg is the place, among the source's files, of the name that stands for it.
	// A folder, a pattern or an archive stands for many.
	Arg    int
	Layout *datasets.Layout
	// Stored has the columns of a Parquet file, by name.
	Stored map[string]*parquet.Stored
	// Rows is for the job to count the rows that it has written for this file.
	Rows int64

	key      string
	identity Identity
	part     *part             // what a shard reads of the file, if anything
	done     datasets.Position // the end of the last block that is done
	resumeAt datasets.Position // where reading starts

	found  bool // in a folder, a pattern or an archive, and not named by itself
	role   archive.Role
	parent *File // the archive that it is in, if any
	member int   // its place there

	info    fs.FileInfo // of a regular file, when it was first opened
	unnamed io.Reader   // what to read if Name is no path
	// size is that of the file on the disk, which is the archive of a member.
	// Weight is the bytes that it counts for. Both are negative if unknown.
	size, weight int64
	before       int64 // the weight of what the stream reads before this file

	// An open file has either a reader, or an archive with its members.
	reader  *datasets.Reader
	archive *decode.Stream
	members []archive.Member
	disk    *os.File // what they read, if that is a regular file
	owned   *os.File // what to close
}

// root returns the outermost archive that the file is in, or else the file.
func (f *File) root() *File {
	for f.parent != nil {
		f = f.parent
	}
	return f
}

func (f *File) isIn(archive *File) bool {
	return f != nil && (f.parent == archive || f.parent.isIn(archive))
}

// protect keeps the outputs of the job off the file.
func (f *File) protect(ctx context.Context) error {
	switch {
	case f.role == archive.Ignored: // such as the unfinished output of a run that is resumed
		return nil
	case f.unnamed != nil:
		return outfile.Protect(ctx, "-", f.unnamed)
	}
	return outfile.Protect(ctx, f.Name, nil)
}

// unpack opens the file's content. If that is an archive, it lists the members and returns nil.
func (f *File) unpack(ctx context.Context) (*decode.Stream, error) {
	if err := ctx.Err(); err != nil {
		return nil, openError(f.Name, err)
	}
	if f.parent != nil && f.parent.archive == nil {
		if content, err := f.parent.unpack(ctx); err != nil {
			return nil, err
		} else if content != nil {
			content.Close() // it is no archive now, and so has no such member
		}
	}
	content, err := f.content(ctx)
	if err != nil {
		return nil, openError(f.Name, err)
	}
	switch members, isArchive, err := archive.Members(content); {
	case err != nil:
		content.Close()
		return nil, &datasets.Error{File: f.Name, Err: err}
	case isArchive && f.Layout == nil:
		f.archive, f.members = content, members
		return nil, nil
	}
	return content, nil
}

// startReader detects the file's layout, and makes it ready to read.
func (f *File) startReader(content *decode.Stream, options datasets.Options) (err error) {
	if f.reader, err = datasets.NewReader(content, f.Name, options); err != nil {
		return err
	}
	switch layout := f.reader.Layout(); {
	case f.Layout == nil:
		if f.Layout, f.Input.Layout = layout, layout.String(); layout.Kind() == datasets.KindParquet {
			f.Stored, err = parquet.StoredColumns(content)
		}
	case !slices.Equal(f.Layout.Columns(), layout.Columns()):
		err = errChanged
	}
	if err != nil {
		return &datasets.Error{File: f.Name, Err: err}
	}
	return nil
}

// content opens the file's bytes.
func (f *File) content(ctx context.Context) (_ *decode.Stream, err error) {
	if f.parent != nil {
		if f.member >= len(f.parent.members) {
			return nil, errChanged
		}
		return f.parent.members[f.member].Open()
	}
	raw := f.unnamed
	if raw == nil {
		// Opening a named pipe waits for its writer.
		if f.owned, err = ctxio.Do(ctx, func() (*os.File, error) { return os.Open(f.Name) }); err != nil {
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
			f.disk, f.info, f.size = file, info, info.Size()
		}
	}
	if f.weight = f.size; f.disk == nil {
		return decode.Open(ctxio.NewReader(ctx, raw))
	}
	return decode.Open(&diskReader{ctx: ctx, file: f.disk, of: f})
}

// ready opens the file, if it is closed, and goes to the first record to read.
func (f *File) ready(ctx context.Context, options datasets.Options) (err error) {
	if f.reader == nil {
		var content *decode.Stream
		if content, err = f.unpack(ctx); err == nil {
			err = f.startReader(content, options)
		}
	}
	if p := f.part; err == nil && p != nil && !p.entered && p.End-p.Start < f.size {
		err, p.entered = f.reader.Range(p.Start, p.End), true
	}
	if at := f.resumeAt; err == nil && at.Offset > 0 {
		err, f.resumeAt = f.reader.Skip(at), datasets.Position{}
	}
	return err
}

// canReopen reports whether the file can be closed now and read from its start later.
func (f *File) canReopen() bool {
	return f.parent != nil || f.disk != nil && f.unnamed == nil && !isDescriptor(f.Name)
}

func isDescriptor(name string) bool {
	return name == "/dev/stdin" || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/")
}

// position returns roughly how many of the bytes to read lie before end. Text
// runs ahead of a compressed file, and a plain file ahead of the text read from it.
func (f *File) position(end datasets.Position) int64 {
	offset := min(end.Offset, f.weight)
	if rows, _ := f.Layout.DeclaredCount(); f.Layout.Kind().Binary() {
		offset = scale(max(f.weight, 0), end.Offset, rows)
	} else if f.disk != nil {
		read, _ := f.disk.Seek(0, io.SeekCurrent)
		offset = min(read, end.Offset)
	}
	if f.part != nil {
		offset -= f.part.Start
	}
	return max(offset, 0)
}

func (f *File) close() {
	if f.reader != nil {
		f.reader.Close()
	}
	if f.archive != nil {
		f.archive.Close()
	}
	if f.owned != nil {
		f.owned.Close()
	}
	f.reader, f.archive, f.members, f.disk, f.owned = nil, nil, nil, nil, nil
}

// finish closes the file, and those of its archives that next is not in.
func (f *File) finish(next *File) {
	for ; f != nil && !next.isIn(f); f = f.parent {
		f.close()
	}
}
