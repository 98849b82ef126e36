package datasets

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/cutter/typed"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/decode"
)

// Options override detection. The zero value detects everything.
type Options struct {
	// Format is one of [Formats].
	Format string
	// PuzzleColumn and SolutionColumn are each a name or a number from 1. The
	// SolutionColumn "none" says that the file stores no solutions.
	PuzzleColumn, SolutionColumn string
	// NotSolution lists columns that are never taken for the puzzle or the
	// stored solution, such as a model's predictions.
	NotSolution []string
	// EveryLine is for a file that is paired with another row by row. Where
	// records are lines, it makes a malformed record of an empty line, a title
	// or a count, so that only the header and comments are passed over. A line
	// with words before a full grid is no comment, nor is any in a file of such lines.
	EveryLine bool
	// CellOffset, if not nil, is what has been added to each cell of the grids
	// that are stored as numbers: 1 if a blank is 1 and a nine is 10.
	CellOffset *int
	// Box gives the rows and columns of a box, as in "3x2", for the puzzles of that
	// size. Other boxes are square or wide.
	Box string
	// Symbols lists the characters for the digits from 1 up, as in "0123456789ABCDEF",
	// for the puzzles of that size.
	Symbols string
	// OnlyPuzzles is for a caller that answers each puzzle, and asks for nothing else of
	// a record. A pipe of bare puzzles is then read as they come, and if their solutions
	// or a log turn out to follow, later blocks have another [Layout].
	OnlyPuzzles bool
}

// A Position is a place between records.
type Position = cutter.Position

// A Reader cuts a file into blocks of whole records. It serves one goroutine
// at a time. Its errors are each an [Error].
type Reader struct {
	// FullBlocks is for a caller to whom each block costs much. It makes a read wait
	// on a pipe for all the records that it asks for, and lets a block hold 16 MiB.
	FullBlocks bool

	name   string
	layout *Layout
	source cutter.Source
}

// ErrText is the cause with which [NewTableReader] refuses text.
var ErrText = errors.New("the file is not Parquet or NumPy")

// NewTableReader reads a binary file of results, which may have no puzzle column.
// Every row is a record, and the blocks have no puzzles.
func NewTableReader(r io.Reader, name string) (*Reader, error) { return open(r, name, nil) }

// NewReader detects the layout of r, or refuses it. Name is for messages.
//
// The layout depends only on the bytes of the head, so NewReader waits for those. It does
// not if a pipe pauses after JSON records or rows under a header, or if the format is
// named. A later read then fails if the rest of the head shows other records.
//
// A binary file goes to a temporary one unless r is an [io.ReaderAt] that can
// seek. An archive or a workbook is several inputs, so only a [Source] takes it.
func NewReader(r io.Reader, name string, opts Options) (*Reader, error) {
	d, err := newDetector(opts)
	if err == nil && opts.CellOffset != nil {
		err = tokens.Check(*opts.CellOffset, "CellOffset")
	}
	if err != nil {
		if stream, ok := r.(*decode.Stream); ok {
			stream.Close() // a reader takes it over, whatever comes of that
		}
		return nil, err
	}
	return open(r, name, d)
}

// open opens r as a binary file or as text. The detector is nil for a table of results.
func open(r io.Reader, name string, d *detector) (*Reader, error) {
	stream, err := decode.Open(r)
	if err != nil {
		return nil, positioned(name, 0, err)
	}
	var source cutter.Source
	var found *cutter.Layout
	binary := slices.IndexFunc(binaryFormats, func(f binaryFormat) bool { return f.is(stream) })
	switch {
	case binary >= 0:
		source, found, err = binaryFormats[binary].openRows(stream, d)
	case d == nil:
		err = ErrText // and the stream is still unread
	default:
		source, found, err = openText(stream, d)
	}
	if err != nil {
		return nil, positioned(name, 0, err)
	}
	return &Reader{name: name, layout: newLayout(found, stream.Layers), source: source}, nil
}

// Layout returns what was detected.
func (r *Reader) Layout() *Layout { return r.layout }

// Position returns where the next block starts.
func (r *Reader) Position() Position { return r.source.Position() }

// Close releases the decompressor and any temporary file. It never closes the underlying reader.
func (r *Reader) Close() error {
	r.source.Close()
	return nil
}

// positioned returns err, if it is not nil, as an [Error]. Its line, if it has
// one, counts from the end of the lines before.
func positioned(name string, before int64, err error) error {
	if at, ok := errors.AsType[*cutter.LineError](err); ok {
		return &Error{name, before + int64(at.Line), at.Err}
	} else if err != nil {
		return &Error{File: name, Err: err}
	}
	return nil
}

func (r *Reader) wrap(err error) error { return positioned(r.name, r.Position().Line, err) }

// Read refills b, reusing its buffers, with about the given number of whole
// records, in about 1 MiB at most. There may be none, if comments take their
// place. From a pipe it returns the records that have come, and waits only if
// there are none.
//
// At the end it returns [io.EOF] and leaves b empty. If the input fails, the
// records before the failure come first, and then the error.
func (r *Reader) Read(b *Block, records int) error {
	b.reset(r)
	b.batch.Fill = r.FullBlocks
	err := r.source.Read(&b.batch, max(records, 1))
	if err == nil {
		b.End = r.Position()
		return nil
	}
	if text, ok := r.source.(*textSource); ok && errors.Is(err, errDetectedAfresh) {
		r.layout = newLayout(text.layout, r.layout.layers)
		return r.Read(b, records)
	}
	b.reset(r)
	if errors.Is(err, io.EOF) {
		return io.EOF
	}
	return r.wrap(err)
}

// Skip goes on to a position that an earlier pass over the same file reported.
// It seeks where it can, and otherwise reads and discards. The end of a
// [Reader.Range] stays in force.
func (r *Reader) Skip(to Position) error { return r.wrap(r.source.Skip(to)) }

// Range limits the reader to the records, and the other lines, that start from
// one byte of the file up to another. Lines are numbered from 1 at the first of
// them. Ranges that adjoin give each record once, even one whose quoted fields
// span lines, and the lines of their last positions add up. The rows of a
// binary file count as spread evenly over its bytes.
//
// It needs a reader that can seek, and a layout that is [Layout.Splittable].
func (r *Reader) Range(start, end int64) error {
	if err := r.layout.Splittable(); err != nil {
		return r.wrap(err)
	}
	if start < 0 || end < start {
		return r.wrap(fmt.Errorf("there is no range from byte %d to byte %d", start, end))
	}
	return r.wrap(r.source.Range(start, end))
}

// Narrow says that later blocks need only their puzzles and the columns of those indexes.
// The others of a Parquet file are then neither unpacked nor checked. A block panics if
// it is asked for one, and its [Block.Raw] is no copy of the record.
func (r *Reader) Narrow(columns []int) { typed.Narrow(r.source, r.layout.found, columns) }
