package input

import (
	"context"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/results"
)

// A File is one input of a stream.
type File struct {
	// Input holds the name, and the counts of the blocks that are done.
	results.Input
	// Index is the file's place in [Stream.Files].
	Index int
	// Arg is the place, among the source's files, of the name that stands for it.
	// A folder, a pattern or an archive stands for many.
	Arg    int
	Layout *datasets.Layout
	// Rows is for the job to count the rows that it has written for this file.
	Rows int64

	key      string
	identity Identity
	part     *part             // what a shard reads of the file, if anything
	done     datasets.Position // the end of the last block that is done
	resumeAt datasets.Position // where reading starts
	before   int64             // the weight of what the stream reads before this file

	// narrowed says that the reader is yet to be told that only these columns are wanted.
	narrowed bool
	wanted   []int

	folders []tabular.Constant // the columns that its folders give it
	source  *files.File
	reader  *datasets.Reader // nil while it is closed
}

// startReader detects the file's layout, and makes it ready to read.
func (f *File) startReader(content *decode.Stream, options datasets.Options) (err error) {
	if f.reader, err = datasets.NewReader(content, f.Name, options); err != nil {
		return err
	}
	switch layout := f.reader.Layout(); {
	case f.Layout == nil:
		f.Layout, f.Input.Layout = layout, layout.String()
		f.findFolders()
	case !slices.Equal(f.Layout.Columns(), layout.Columns()):
		return &datasets.Error{File: f.Name, Err: files.ErrChanged}
	}
	return nil
}

// Narrow says, before the file is read, that the job asks only for the puzzle and those columns.
func (f *File) Narrow(columns ...int) { f.narrowed, f.wanted = true, columns }

// ready opens the file, if it is closed, and goes to the first record to read.
func (f *File) ready(ctx context.Context, options datasets.Options) error {
	if f.reader == nil {
		content, err := f.source.Open(ctx)
		if err != nil {
			return err
		}
		if err := f.startReader(content, options); err != nil {
			return err
		}
	}
	if f.narrowed {
		f.narrowed = false
		f.reader.Narrow(f.wanted)
	}
	if p := f.part; p != nil && !p.entered && p.End-p.Start < f.source.Size {
		p.entered = true
		if err := f.reader.Range(p.Start, p.End); err != nil {
			return err
		}
	}
	if at := f.resumeAt; at.Offset > 0 {
		f.resumeAt = datasets.Position{}
		return f.reader.Skip(at)
	}
	return nil
}

// position returns roughly how many of the bytes to read lie before end. Text
// runs ahead of a compressed file, and a plain file ahead of the text read from it.
func (f *File) position(end datasets.Position) int64 {
	offset := min(end.Offset, f.source.Weight)
	if rows, _ := f.Layout.DeclaredCount(); f.Layout.Kind().Binary() {
		offset = scale(max(f.source.Weight, 0), end.Offset, rows)
	} else if read, ok := f.source.Offset(); ok {
		offset = min(read, end.Offset)
	}
	if f.part != nil {
		offset -= f.part.Start
	}
	return max(offset, 0)
}

func (f *File) closeReader() {
	if f.reader != nil {
		f.reader.Close()
		f.reader = nil
	}
}

// finish closes the file, and those of its archives that next is not in.
func (f *File) finish(next *File) {
	f.closeReader()
	if next == nil {
		f.source.Close(nil)
	} else {
		f.source.Close(next.source)
	}
}
