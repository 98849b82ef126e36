package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/ctxio"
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

	unnamed io.Reader // what to read if Name is no path
	size    int64     // negative if unknown
	before  int64     // the size of the files before this one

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
		file, taken := &File{Input: results.Input{Name: names[0]}, Index: len(files), size: -1}, 1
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
		case info.Mode().IsRegular():
			f.disk, f.size = file, info.Size()
		}
	}
	if f.disk == nil {
		raw = ctxio.NewReader(ctx, raw)
	}
	if f.reader, err = datasets.NewReader(raw, f.Name, options); err != nil {
		return err
	}
	if f.Layout == nil {
		f.Layout = f.reader.Layout()
		f.Input.Layout = f.Layout.String()
	} else if !slices.Equal(f.Layout.Columns(), f.reader.Layout().Columns()) {
		return fmt.Errorf("%s: the file changed during the run", f.Name)
	}
	return nil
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
	return f.disk != nil && f.unnamed == nil && !strings.HasPrefix(f.Name, "/dev/fd/")
}

// position returns roughly how many of the file's bytes lie before end. Text
// runs ahead of a compressed file, and a plain file ahead of the text read from it.
func (f *File) position(end datasets.Position) int64 {
	if f.disk == nil {
		return 0
	}
	offset, _ := f.disk.Seek(0, io.SeekCurrent)
	return min(offset, end.Offset)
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
