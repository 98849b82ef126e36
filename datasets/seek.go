package datasets

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
)

func (r *textSource) Skip(to cutter.Position) error {
	// The end of the file shows only in reading up to it.
	if err := cutter.CheckSkip(r.at.Offset, to.Offset, math.MaxInt64, "byte"); err != nil {
		return err
	}
	if to.Offset > r.at.Offset+int64(len(r.ahead)) && r.stream.CanSeek() {
		// Reading the last byte before the position proves that the file has it.
		if err := r.seek(to.Offset - 1); err != nil {
			return err
		}
	}
	if err := r.discard(to.Offset); err != nil {
		return err
	}
	r.at = to
	return nil
}

func (r *textSource) seek(offset int64) error {
	if err := r.stream.SeekTo(offset); err != nil {
		return err
	}
	r.at, r.ahead, r.err = cutter.Position{Offset: offset}, nil, nil
	return nil
}

func (r *textSource) discard(to int64) error {
	for {
		n := min(to-r.at.Offset, int64(len(r.ahead)))
		r.at.Offset, r.ahead = r.at.Offset+n, r.ahead[n:]
		switch {
		case r.at.Offset == to:
			return nil
		case errors.Is(r.err, io.EOF):
			return cutter.CheckSkip(r.at.Offset, to, r.at.Offset, "byte")
		case r.err != nil:
			return r.err
		}
		r.buffer = r.readMore(r.buffer[:0], limits.Read)
		r.ahead = r.buffer
	}
}

func (r *textSource) Range(start, end int64) error {
	if !r.stream.CanSeek() {
		return errors.New("a pipe cannot be split")
	}
	if err := r.seekRecord(start); err != nil {
		return err
	}
	if err := r.passRecordsBefore(start); err != nil {
		return err
	}
	r.at.Line, r.end = 0, end
	return nil
}

// passRecordsBefore reads and discards the records that start before an offset.
func (r *textSource) passRecordsBefore(offset int64) error {
	defer func(end int64) { r.end = end }(r.end)
	r.end = offset
	for b := new(cutter.Batch); ; {
		b.Reset(r.at.Offset, r.at.Nesting)
		if err := r.Read(b, 1<<10); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// seekRecord goes to the start of a record at or a little before an offset.
func (r *textSource) seekRecord(offset int64) error {
	size, err := r.stream.Size()
	if err != nil {
		return err
	}
	offset = min(offset, size)
	reach := int64(r.layout.Reach)
	for back := reach + 4<<10; back < 16*limits.Line; back *= 4 {
		if back >= offset {
			return r.seek(0)
		}
		if err := r.seek(offset - back); err != nil {
			return err
		}
		r.buffer = r.buffer[:0]
		for r.err == nil && int64(len(r.buffer)) < back {
			r.buffer = r.readMore(r.buffer, int(back)-len(r.buffer))
		}
		if r.err != nil && !errors.Is(r.err, io.EOF) {
			return r.err
		}
		if at, ok := r.sureStart(r.buffer); ok {
			r.at.Offset, r.ahead = r.at.Offset+int64(at), r.buffer[at:]
			return nil
		}
	}
	return fmt.Errorf("cannot tell where a record starts before byte %d: a line is too long, "+
		"or quotes are unbalanced", offset)
}

// sureStart returns a line of text that starts a record whatever came before
// text: it is out of reach from there, and no line above would take it in.
func (r *textSource) sureStart(text []byte) (int, bool) {
	found := r.layout
	var scratch cutter.Batch
	covered := max(found.Reach, 1)
	for at := range lines.All(lines.Whole(text, false)) {
		if at >= covered {
			return at, true
		}
		if at > 0 {
			size, _ := found.Cut(&scratch, cutter.Window{Text: text[at:], Records: 1, Before: 1})
			if size == 0 {
				break
			}
			covered = max(covered, at+size)
		}
	}
	return 0, false
}
