package datasets

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/decode"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
)

// Options override detection. The zero value detects everything.
type Options struct {
	// Format is one of [Formats].
	Format string
	// PuzzleColumn and SolutionColumn are each a name or a number from 1.
	PuzzleColumn, SolutionColumn string
	// NotSolution lists columns that are never taken for the puzzle or the
	// stored solution, such as a model's predictions.
	NotSolution []string
	// EveryLine is for a file that is paired with another row by row. Where
	// records are lines, it makes a malformed record of an empty line, a title
	// or a count, so that only the header and comments are passed over.
	EveryLine bool
}

// A Position is a place between records in the decoded text of a file.
type Position struct {
	// Offset and Line count the bytes and the lines before it.
	Offset int64 `json:"offset"`
	Line   int64 `json:"line"`
	// Nesting records the open brackets of a JSON document.
	Nesting string `json:"nesting,omitempty"`
}

const (
	// maxBlock is about the most text that a block holds.
	maxBlock = 1 << 20
	// minRead is the least that is asked of the input at a time.
	minRead = 32 << 10
)

// A Reader cuts a file into blocks of whole records. It serves one goroutine
// at a time. Its errors are each an [Error].
type Reader struct {
	name   string
	layout *Layout
	stream *decode.Stream
	// seeker is nil for a pipe. The file starts at origin in it.
	seeker io.Seeker
	origin int64

	at  Position
	end int64 // the offset before which records must start
	// ahead is the text after at that has been read. It lies in buffer.
	ahead, buffer []byte
	// late delivers a read that detection did not wait for.
	late chan chunk
	// err is how the stream ended, once it has.
	err error
	// recordSize is a running estimate.
	recordSize int
}

// NewReader detects the layout of r, or refuses it. Name is for messages.
//
// The layout depends only on the bytes of the head, with one exception: if r
// cannot seek and pauses after a first puzzle, the head is what has come so far.
func NewReader(r io.Reader, name string, opts Options) (*Reader, error) {
	reader := &Reader{name: name, end: math.MaxInt64, recordSize: 128}
	if seeker, ok := r.(io.Seeker); ok {
		if origin, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			reader.seeker, reader.origin = seeker, origin
		}
	}
	detect, err := detectorFor(opts)
	if err != nil {
		return nil, err
	}
	if reader.stream, err = decode.Open(r); err != nil {
		return nil, reader.wrap(err)
	}
	if err := reader.readHead(detect); err != nil {
		_ = reader.Close()
		return nil, reader.wrap(err)
	}
	return reader, nil
}

// Layout returns what was detected.
func (r *Reader) Layout() *Layout { return r.layout }

// Position returns where the next block starts.
func (r *Reader) Position() Position { return r.at }

// Close releases the decompressor. It never closes the underlying reader.
func (r *Reader) Close() error {
	if late := r.late; late != nil {
		r.late = nil
		go func() { <-late; r.stream.Close() }()
	} else {
		r.stream.Close()
	}
	return nil
}

// wrap puts the file's name before an error, and its line if it has one.
func (r *Reader) wrap(err error) error {
	if at, ok := errors.AsType[*format.LineError](err); ok {
		return &Error{r.name, r.at.Line + int64(at.Line), at.Err}
	}
	return &Error{File: r.name, Err: err}
}

// Read refills b, reusing its buffers, with about the given number of whole
// records, in about 1 MiB at most. There may be none, if comments take their
// place. From a pipe it returns the records that have come, and waits only if
// there are none.
//
// At the end it returns [io.EOF] and leaves b empty. If the input fails, the
// records before the failure come first, and then the error.
func (r *Reader) Read(b *Block, records int) error {
	b.reset(r.layout, r.at)
	if r.at.Offset >= r.end {
		return io.EOF
	}
	size, err := r.cut(&b.batch, max(records, 1))
	switch {
	case err != nil:
		b.reset(r.layout, r.at)
		return r.wrap(err)
	case size == 0:
		return io.EOF
	}
	batch := &b.batch
	r.recordSize = size/max(len(batch.Records), min(batch.Lines, records), 1) + 1
	if r.layout.found.LineEnd != "" && !lines.IsEnd(batch.Text[size-1]) {
		batch.EndLine(r.layout.found.LineEnd)
	}
	r.at = Position{r.at.Offset + int64(size), r.at.Line + int64(batch.Lines), batch.Nesting}
	b.End = r.at
	return nil
}

// cut fills the batch's text and returns its size. Text that is read for it goes
// straight into its buffer, and only what is left over is copied, to r.ahead.
func (r *Reader) cut(batch *format.Batch, records int) (size int, err error) {
	want := int(min(int64(records)*int64(r.recordSize), maxBlock))
	w := format.Window{Text: r.ahead, Records: records, Before: int(min(r.end-r.at.Offset, int64(want)))}
	own := false // whether w.Text is in the batch's buffer
	need := want
	if r.seeker == nil {
		need = 0 // a pipe is read only if no record is whole
	}
	for ; ; need = len(w.Text) + 1 {
		for r.err == nil && len(w.Text) < need {
			if !own {
				w.Text, own = append(batch.Text[:0], w.Text...), true
			}
			w.Text = r.readMore(w.Text, max(want-len(w.Text), len(w.Text)-want, minRead))
		}
		w.Final = errors.Is(r.err, io.EOF)
		size, err = r.layout.found.Cut(batch, w)
		if size > 0 || err != nil || r.err != nil {
			break
		}
	}
	if own {
		r.buffer = append(r.buffer[:0], w.Text[size:]...)
		batch.Text, r.ahead = w.Text[:size], r.buffer
	} else {
		batch.Text, r.ahead = append(batch.Text[:0], w.Text[:size]...), w.Text[size:]
	}
	if size == 0 && err == nil && !w.Final {
		err = r.err
	}
	return size, err
}

// readMore appends to text what one read of up to n bytes gives.
func (r *Reader) readMore(text []byte, n int) []byte {
	if r.late != nil {
		return r.receive(text, <-r.late)
	}
	text = slices.Grow(text, n)
	got, err := r.stream.Read(text[len(text) : len(text)+n])
	r.err = err
	return text[:len(text)+got]
}
