package datasets

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/decode"
)

// A textSource is the [cutter.Source] of every kind of text.
type textSource struct {
	layout   *cutter.Layout
	stream   *decode.Stream
	detector *detector
	early    *earlyStart // nil once the layout is from a whole head
	starts   int         // how often it has started early
	// abridger is ready for a record that is over the limit. Its zero value is for JSON.
	abridger cutter.Abridger

	at  cutter.Position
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

// openText takes the stream over, and closes it if it fails.
func openText(stream *decode.Stream, d *detector) (cutter.Source, *cutter.Layout, error) {
	r := &textSource{stream: stream, detector: d, end: math.MaxInt64, recordSize: 128}
	byColumn, err := r.readHead()
	switch {
	case err != nil:
		r.Close()
		return nil, nil, err
	case byColumn != nil:
		r.Close()
		return byColumn, r.layout, nil
	}
	if kind := r.layout.Kind; kind != KindJSON && kind != KindJSONLines {
		r.abridger = cutter.NewAbridger(r.buffer)
	}
	return r, r.layout, nil
}

func (r *textSource) Position() cutter.Position { return r.at }

func (r *textSource) Close() {
	if late := r.late; late != nil {
		r.late = nil
		go func() { <-late; r.stream.Close() }()
	} else {
		r.stream.Close()
	}
}

func (r *textSource) Read(batch *cutter.Batch, records int) error {
	if r.at.Offset >= r.end {
		return io.EOF
	}
	size, err := r.cut(batch, records)
	if r.early != nil {
		if err := r.review(batch); err != nil {
			return err
		}
	}
	isLongLine := errors.Is(err, cutter.ErrLongLine) && r.layout.Unsplittable == ""
	if (isLongLine || errors.Is(err, cutter.ErrLongRecord)) && r.detector.grades() {
		return r.readAbridged(batch)
	}
	switch {
	case err != nil:
		return err
	case size == 0:
		return io.EOF
	}
	if batch.Plain {
		// It may have more than were asked for, and the next block must not grow by that.
		records = batch.Lines
	}
	r.recordSize = size/max(len(batch.Records), min(batch.Lines, records), 1) + 1
	if r.layout.LineEnd != "" && !lines.IsEnd(batch.Text[size-1]) {
		batch.EndLine(r.layout.LineEnd)
	}
	r.at = cutter.Position{
		Offset: r.at.Offset + int64(size), Line: r.at.Line + int64(batch.Lines), Nesting: batch.Nesting,
	}
	return nil
}

// readAbridged makes a batch of the next record, which is over the limit.
func (r *textSource) readAbridged(batch *cutter.Batch) error {
	a, end := r.abridger, r.at
	a.InDocument = r.layout.Kind == KindJSON
	for {
		n, whole := a.Feed(r.ahead)
		end.Offset += int64(n)
		end.Line += int64(bytes.Count(r.ahead[:n], []byte("\n")))
		r.ahead = r.ahead[n:]
		if whole {
			break
		}
		if r.err == nil {
			r.buffer = r.readMore(r.buffer[:0], limits.Read)
			r.ahead = r.buffer
			continue
		}
		if !errors.Is(r.err, io.EOF) {
			return r.err
		}
		if a.InQuotes() {
			return cutter.Errorf(1, "a quote is never closed")
		}
		a.Feed([]byte("\n"))
		end.Line++
		break
	}
	whole := cutter.Window{Text: a.Out, Final: true, Records: 1, Before: len(a.Out)}
	_, err := r.layout.Cut(batch, whole)
	batch.Text, r.at = a.Out, end
	return err
}

// cut fills the batch's text and returns its size. Text that is read for it goes
// straight into its buffer, and only what is left over is copied, to r.ahead.
func (r *textSource) cut(batch *cutter.Batch, records int) (size int, err error) {
	most := int64(limits.Block)
	if batch.Fill {
		most = limits.FullBlock
	}
	want := int(min(int64(records)*int64(r.recordSize), most))
	w := cutter.Window{Text: r.ahead, Records: records, Before: int(min(r.end-r.at.Offset, int64(want)))}
	w.Stops = r.at.Offset+int64(w.Before) == r.end
	own := false // whether w.Text is in the batch's buffer
	need := want
	if r.stream.Pipe && !batch.Fill {
		need = 0 // a pipe is read only if no record is whole
	}
	for ; ; need = len(w.Text) + 1 {
		for r.err == nil && len(w.Text) < need {
			if !own {
				w.Text = append(batch.Text[:0], w.Text...)
				own = true
			}
			w.Text = r.readMore(w.Text, max(want-len(w.Text), len(w.Text)-want, limits.Read))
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
		batch.Text = append(batch.Text[:0], w.Text[:size]...)
		r.ahead = w.Text[size:]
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
	r.keepEarly(text[len(text) : len(text)+got])
	return text[:len(text)+got]
}
