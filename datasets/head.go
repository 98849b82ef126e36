package datasets

import (
	"bytes"
	"errors"
	"io"
	"time"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/solver"
)

const (
	// The head is minHead bytes, and grows fourfold while it leaves doubt.
	minHead = format.MinHead
	maxHead = 4 << 20
	// pipeWait is how long a pipe has to fill the head.
	pipeWait = 250 * time.Millisecond
)

// A chunk is the result of a read.
type chunk struct {
	text []byte
	err  error
}

// readHead reads until the layout is known. The text stays in r.ahead.
func (r *textSource) readHead(detect detector) error {
	for size := minHead; ; {
		paused := r.fillHead(size)
		if r.err != nil && !errors.Is(r.err, io.EOF) {
			return r.err
		}
		r.ahead = r.buffer
		head, final := r.buffer[:min(len(r.buffer), size)], r.err != nil && len(r.buffer) < size
		if err := decode.Refuse(head); err != nil {
			return err
		}
		found, err := detect(head, final)
		last := final || !paused && size == maxHead
		switch {
		case err == nil && (last || paused || !found.Unsure):
			r.layout = found
			return nil
		case paused:
			r.buffer = r.receive(r.buffer, <-r.late)
		case err != nil && !errors.Is(err, format.ErrNoPuzzle):
			return err
		case err != nil && (last || otherSize(lines.Whole(head, false)) != nil):
			return explain(err, head, final)
		default:
			size *= 4
		}
	}
}

// fillHead reads until r.buffer has size bytes or the stream ends. It gives up
// on a pipe that is slow about it, and leaves the read under way in r.late.
func (r *textSource) fillHead(size int) (paused bool) {
	var timeout <-chan time.Time
	for r.err == nil && len(r.buffer) < size {
		n := min(size-len(r.buffer), max(len(r.buffer)*16, 4<<10))
		if !r.stream.Pipe {
			r.buffer = r.readMore(r.buffer, n)
			continue
		}
		if timeout == nil {
			timeout = time.After(pipeWait)
		}
		late := make(chan chunk, 1)
		r.late = late
		go func() {
			text := make([]byte, min(n, minRead))
			got, err := r.stream.Read(text)
			late <- chunk{text[:got], err}
		}()
		select {
		case c := <-late:
			r.buffer = r.receive(r.buffer, c)
		case <-timeout:
			return true
		}
	}
	return false
}

func (r *textSource) receive(text []byte, c chunk) []byte {
	r.late, r.err = nil, c.err
	return append(text, c.text...)
}

// shorten returns no more of a head than detection needs. Most files are a title
// or two, and then lines that each have a puzzle, perhaps its solution, and nothing
// else. Once those far outnumber the others, more of them can change nothing.
func shorten(head []byte, final bool) ([]byte, bool) {
	const fewest, forEachOther = 64, 8
	text := lines.Whole(head, false)
	model := text[len(lines.Whole(lines.Content(text), false)):]
	start := len(text)
	for start >= len(model) && isLike(text[start-len(model):start], model) {
		start -= len(model)
	}
	end := start + len(model)*(fewest+forEachOther*linesIn(text[:start]))
	if end >= len(text) || final && len(text) < len(head) && !isLike(head[len(text):], lines.Content(model)) {
		return head, final
	}
	return text[:end], true
}

// isLike reports whether a line is a puzzle, perhaps with a full grid after it,
// and has the size, the separator and the line end of a model.
func isLike(line, model []byte) bool {
	const n = solver.NumCells
	var g solver.Grid
	size := len(lines.Content(model))
	return len(line) == len(model) && bytes.Equal(line[size:], model[size:]) &&
		(size == n || size == 2*n+1 && line[n] == model[n] && cells.Decode(&g, (*[n]byte)(line[n+1:])) == cells.Full) &&
		cells.Decode(&g, (*[n]byte)(line)) > cells.Full
}
