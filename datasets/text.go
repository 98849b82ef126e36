package datasets

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/decode"
)

const (
	// maxBlock is about the most text that a block holds.
	maxBlock = 1 << 20
	// maxFullBlock takes its place under [format.Batch.Fill].
	maxFullBlock = 16 << 20
	// minRead is the least that is asked of the input at a time.
	minRead = 32 << 10
)

// A textSource is the [format.Source] of every kind of text.
type textSource struct {
	layout *format.Layout
	stream *decode.Stream

	at  format.Position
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

// openText takes the stream over, and closes it if it fails. Detect is nil for a
// table that need hold no puzzle.
func openText(stream *decode.Stream, detect detector) (format.Source, *format.Layout, error) {
	r := &textSource{stream: stream, end: math.MaxInt64, recordSize: 128}
	var err error
	if detect != nil {
		err = r.readHead(detect)
	} else {
		err = r.readFirstRow()
	}
	if err != nil {
		r.Close()
		return nil, nil, err
	}
	return r, r.layout, nil
}

func (r *textSource) Position() format.Position { return r.at }

func (r *textSource) Close() {
	if late := r.late; late != nil {
		r.late = nil
		go func() { <-late; r.stream.Close() }()
	} else {
		r.stream.Close()
	}
}

func (r *textSource) Read(batch *format.Batch, records int) error {
	if r.at.Offset >= r.end {
		return io.EOF
	}
	size, err := r.cut(batch, records)
	switch {
	case err != nil:
		return err
	case size == 0:
		return io.EOF
	}
	r.recordSize = size/max(len(batch.Records), min(batch.Lines, records), 1) + 1
	if r.layout.LineEnd != "" && !lines.IsEnd(batch.Text[size-1]) {
		batch.EndLine(r.layout.LineEnd)
	}
	r.at = format.Position{Offset: r.at.Offset + int64(size), Line: r.at.Line + int64(batch.Lines), Nesting: batch.Nesting}
	return nil
}

// cut fills the batch's text and returns its size. Text that is read for it goes
// straight into its buffer, and only what is left over is copied, to r.ahead.
func (r *textSource) cut(batch *format.Batch, records int) (size int, err error) {
	most := int64(maxBlock)
	if batch.Fill {
		most = maxFullBlock
	}
	want := int(min(int64(records)*int64(r.recordSize), most))
	w := format.Window{Text: r.ahead, Records: records, Before: int(min(r.end-r.at.Offset, int64(want)))}
	own := false // whether w.Text is in the batch's buffer
	need := want
	if r.stream.Pipe && !batch.Fill {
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
		size, err = r.layout.Cut(batch, w)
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
func (r *textSource) readMore(text []byte, n int) []byte {
	if r.late != nil {
		return r.receive(text, <-r.late)
	}
	text = slices.Grow(text, n)
	got, err := r.stream.Read(text[len(text) : len(text)+n])
	r.err = err
	return text[:len(text)+got]
}
