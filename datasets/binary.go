package datasets

import (
	"errors"
	"io"

	"github.com/gridmill/gridmill/datasets/internal/arrays"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/cutter/typed"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/npy"
	"github.com/gridmill/gridmill/internal/parquet"
	"github.com/gridmill/gridmill/internal/tabular"
)

// A binaryFormat is a kind of file that is known by its content, and holds a table.
type binaryFormat struct {
	kind cutter.Kind
	is   func(*decode.Stream) bool
	// open is told which column the user has named as the puzzle's, if any.
	open func(s *decode.Stream, puzzle string) (tabular.Table, error)
}

var binaryFormats = []binaryFormat{
	{cutter.KindParquet, parquet.Is, parquet.Open},
	{cutter.KindNPY, npy.IsArray, arrays.Open},
	{cutter.KindNPZ, npy.IsArchive, arrays.OpenArchive},
}

// openRows takes the stream over, and closes it if it fails. Without a detector,
// the table need hold no puzzle.
func (f *binaryFormat) openRows(
	stream *decode.Stream, d *detector,
) (cutter.Source, *cutter.Layout, error) {
	var head cutter.Head
	if d != nil {
		head = d.head()
	}
	file, err := stream.Random()
	var table tabular.Table
	if err == nil {
		table, err = f.open(stream, head.PuzzleColumn)
	}
	if err != nil {
		stream.Close()
		return nil, nil, err
	}
	source := typed.NewSource(table, file.Size(), stream.Close)
	var found *cutter.Layout
	if d == nil {
		found = typed.Plain(table)
	} else if found, err = typed.Detect(table, &head); err != nil {
		source.Close()
		return nil, nil, err
	}
	found.Kind = f.kind
	return source, found, nil
}

// NewWriter starts a file of a binary [Kind] with the layout's own schema. Each
// write to it is some whole records, as from [Block.Raw], of layouts that match
// this one. Close completes the file and leaves w open. After a failure there is
// no need to call it.
//
// A NumPy file counts its rows first, so they wait in a temporary file unless w
// is an [io.WriterAt], which must then be empty. For text, see [Layout.Frame].
func (l *Layout) NewWriter(w io.Writer) (io.WriteCloser, error) {
	if l.found.NewWriter == nil {
		return nil, errors.New("records of text need only their frame")
	}
	return l.found.NewWriter(w), nil
}
