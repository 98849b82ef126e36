package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/ctxio"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A File is one input of a stream.
type File struct {
	// Input holds the name, and the counts of the blocks that are done.
	results.Input
	// Index is the file's place in [Stream.Files].
	Index  int
	Layout *datasets.Layout
	// Rows is for the job to count the rows that it has written for this file.
	Rows int64

	key      string
	identity Identity
	part     *part             // what a shard reads of the file, if anything
	done     datasets.Position // the end of the last block that is done
	resumeAt datasets.Position // where reading starts

	info    fs.FileInfo // of a regular file, when it was first opened
	unnamed io.Reader   // what to read if Name is no path
	size    int64       // negative if unknown
	before  int64       // the bytes that the stream reads before this file

	reader *datasets.Reader // nil unless open
	disk   *os.File         // what reader reads, if that is a regular file
	owned  *os.File         // what to close
}

// listFiles returns a File for each name. Puzzles that stand together among the
// names make one file, a puzzle a line.
func listFiles(source *datasets.Source) ([]*File, error) {
	names := source.Files
	if len(names) == 0 {
		names = []string{"-"}
	}
	var files []*File
	for len(names) > 0 {
		file, taken := &File{Input: results.Input{Name: names[0]}, Index: len(files), key: strconv.Itoa(len(files)), size: -1}, 1
		switch {
		case names[0] == "-":
			if slices.Contains(names[1:], "-") {
				return nil, errors.New("standard input is named twice, but can be read only once")
			}
			if file.Name, file.unnamed = "stdin", source.Reader; source.Reader == nil {
				file.unnamed = os.Stdin
			}
		case isPuzzle(names[0]):
			for taken < len(names) && isPuzzle(names[taken]) {
				taken++
			}
			file.Name, file.unnamed = "argument", strings.NewReader(strings.Join(names[:taken], "\n"))
		}
		files, names = append(files, file), names[taken:]
	}
	return files, nil
}

func isPuzzle(name string) bool {
	if _, err := solver.ParseGrid(name); err != nil {
		return false
	}
	_, err := os.Stat(name)
	return err != nil
}

// protect keeps the outputs of the job off the file.
func (f *File) protect(ctx context.Context) error {
	if f.unnamed != nil {
		return outfile.Protect(ctx, "-", f.unnamed)
	}
	return outfile.Protect(ctx, f.Name, nil)
}

// open detects the file's layout and makes it ready to read.
func (f *File) open(ctx context.Context, options datasets.Options) (err error) {
	raw := f.unnamed
	if raw == nil {
		// Opening a named pipe waits for its writer.
		if f.owned, err = ctxio.Do(ctx, func() (*os.File, error) { return os.Open(f.Name) }); err != nil {
			return openError(f.Name, err)
		}
		raw = f.owned
	}
	if file, ok := raw.(*os.File); ok {
		info, err := file.Stat()
		switch {
		case err != nil:
			return openError(f.Name, err)
		case info.IsDir():
			return fmt.Errorf("%s: is a folder; name the files in it", f.Name)
		case f.info != nil:
			f.disk = file
		case info.Mode().IsRegular():
			f.disk, f.info, f.size = file, info, info.Size()
		}
	}
	if f.disk == nil {
		raw = ctxio.NewReader(ctx, raw)
	} else {
		raw = &diskReader{ctx: ctx, file: f.disk, of: f}
	}
	if f.reader, err = datasets.NewReader(raw, f.Name, options); err != nil {
		return err
	}
	if f.Layout == nil {
		f.Layout = f.reader.Layout()
		f.Input.Layout = f.Layout.String()
	} else if !slices.Equal(f.Layout.Columns(), f.reader.Layout().Columns()) {
		return &datasets.Error{File: f.Name, Err: errChanged}
	}
	return nil
}

// ready opens the file, if it is closed, and goes to the first record to read.
func (f *File) ready(ctx context.Context, options datasets.Options) (err error) {
	if f.reader == nil {
		err = f.open(ctx, options)
	}
	if p := f.part; err == nil && p != nil && !p.entered && p.End-p.Start < f.size {
		err, p.entered = f.reader.Range(p.Start, p.End), true
	}
	if at := f.resumeAt; err == nil && at.Offset > 0 {
		err, f.resumeAt = f.reader.Skip(at), datasets.Position{}
	}
	return err
}

func openError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	const nearlyAPuzzle = 60 // cells
	if _, cause := solver.ParseGrid(name); errors.Is(err, fs.ErrNotExist) && cellsIn(name) >= nearlyAPuzzle {
		return fmt.Errorf("%s: neither a file nor a puzzle (%w)", name, cause)
	}
	return fmt.Errorf("%s: %w", name, err)
}

func cellsIn(name string) (n int) {
	for _, r := range name {
		if strings.ContainsRune(".0123456789_-*", r) {
			n++
		}
	}
	return n
}

// canReopen reports whether the file can be closed now and read from its start later.
func (f *File) canReopen() bool {
	return f.disk != nil && f.unnamed == nil && !isDescriptor(f.Name)
}

func isDescriptor(name string) bool {
	return name == "/dev/stdin" || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/")
}

// position returns roughly how many of the bytes to read lie before end. Text
// runs ahead of a compressed file, and a plain file ahead of the text read from it.
func (f *File) position(end datasets.Position) int64 {
	if f.disk == nil {
		return 0
	}
	offset, _ := f.disk.Seek(0, io.SeekCurrent)
	if offset = min(offset, end.Offset); f.part != nil {
		offset -= f.part.Start
	}
	return offset
}

func (f *File) close() {
	if f.reader != nil {
		f.reader.Close()
	}
	if f.owned != nil {
		f.owned.Close()
	}
	f.reader, f.disk, f.owned = nil, nil, nil
}
