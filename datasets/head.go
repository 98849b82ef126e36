package datasets

import (
	"bytes"
	"errors"
	"io"
	"time"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/cutter/jsons"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// A chunk is the result of a read.
type chunk struct {
	text []byte
	err  error
}

// readHead reads until r.layout is known. The text stays in r.ahead, unless it is
// JSON by column, for which it returns another source.
func (r *textSource) readHead() (byColumn cutter.Source, err error) {
	d := r.detector
	mayBeByColumn := !d.EveryLine && (!d.namesFormat() || d.format.name == "json")
	for size := limits.Head; ; {
		paused := r.fillHead(size)
		if mayBeByColumn && jsons.MayBeByColumn(r.buffer) {
			byColumn, err = r.readByColumn()
			if byColumn != nil || err != nil {
				return byColumn, err
			}
			mayBeByColumn = false
			continue
		}
		if r.err != nil && !errors.Is(r.err, io.EOF) {
			return nil, r.err
		}
		r.ahead = r.buffer
		head := d.abridge(r.buffer[:min(len(r.buffer), size)])
		foreign := refuseForeign(head)
		if foreign != nil && !paused {
			return nil, foreign
		}
		final := r.err != nil && len(r.buffer) < size
		// One long reply may take up any head.
		isLongest := size >= limits.LongestHead && len(head) >= limits.Head
		last := final || isLongest || size >= limits.ColumnDocument
		r.layout, err = d.detect(head, final, paused)
		switch {
		case paused && foreign == nil && err == nil && r.startsEarly(head):
			return nil, nil
		case paused:
			r.buffer = r.receive(r.buffer, <-r.late)
		case err == nil && (last || !r.layout.Unsure):
			return nil, nil
		case err != nil && !errors.Is(err, ErrNoPuzzle):
			return nil, err
		case err != nil && last:
			return nil, explain(err, head, final)
		default:
			size *= 4
		}
	}
}

// readByColumn reads on while the text may be JSON by column, and returns its source
// if it is that.
func (r *textSource) readByColumn() (source cutter.Source, err error) {
	for size := limits.Head; r.err == nil; {
		if size > limits.ColumnDocument || !jsons.MayBeByColumn(r.buffer) {
			return nil, nil
		}
		if r.late != nil {
			r.buffer = r.receive(r.buffer, <-r.late)
		}
		if paused := r.fillHead(size); !paused {
			size *= 4
		}
	}
	if !errors.Is(r.err, io.EOF) {
		return nil, r.err
	}
	head := r.detector.head()
	head.Text, head.Final = r.buffer, true
	source, r.layout, err = jsons.ByColumn(&head)
	return source, err
}

// abridge returns a head without the replies that are over the limit.
func (d *detector) abridge(head []byte) []byte {
	if d.grades() {
		return cutter.Abridge(head)
	}
	return head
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
			timeout = time.After(r.patience())
		}
		if r.late == nil {
			late := make(chan chunk, 1)
			r.late = late
			go func() {
				text := make([]byte, min(n, limits.Read))
				got, err := r.stream.Read(text)
				late <- chunk{text[:got], err}
			}()
		}
		select {
		case c := <-r.late:
			r.buffer = r.receive(r.buffer, c)
		case <-timeout:
			return true
		}
	}
	return false
}

func (r *textSource) receive(text []byte, c chunk) []byte {
	r.late, r.err = nil, c.err
	r.keepEarly(c.text)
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
	end := start + len(model)*(fewest+forEachOther*lines.Count(text[:start]))
	endsUnlike := final && len(text) < len(head) && !isLike(head[len(text):], lines.Content(model))
	if end >= len(text) || endsUnlike {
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
	if len(line) != len(model) || !bytes.Equal(line[size:], model[size:]) {
		return false
	}
	isPair := size == 2*n+1 && line[n] == model[n]
	isSolved := isPair && cells.Decode(&g, (*[n]byte)(line[n+1:])) == cells.Full
	return (size == n || isSolved) && cells.Decode(&g, (*[n]byte)(line)) > cells.Full
}
