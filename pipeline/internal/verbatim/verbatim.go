// Package verbatim writes records in the layout in which they were read, for
// the jobs whose output is a dataset like their input.
package verbatim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
)

// A Writer frames records as their files do: under the header, within a JSON
// array, or with an empty line between grids. It must be closed.
type Writer struct {
	sink          *sink.Sink
	between, tail []byte
	terminal      bool
	started       bool // a record has been written
}

// Open starts an output for the records of files, which are among source's and
// must share a layout.
func Open(ctx context.Context, out results.Output, source datasets.Source, files []*input.File) (*Writer, error) {
	if out.Format != "" || out.Columns != nil || out.NoHeader {
		return nil, errors.New("the records keep their layout, so the output takes no format, columns or header")
	}
	first := files[0]
	for _, f := range files[1:] {
		if !f.Layout.Matches(first.Layout) {
			return nil, fmt.Errorf("%s (%s) differs in layout or header from %s (%s), so their records cannot share a file; "+
				"take them one at a time, or join them with gridmill solve --columns puzzle", f.Name, f.Layout, first.Name, first.Layout)
		}
	}
	if misnamed(out.Path, first.Layout) && source.Warn != nil {
		source.Warn(fmt.Sprintf("%s: whatever its name, it gets the layout of %s (%s); gridmill solve can convert", out.Path, first.Name, first.Layout))
	}
	w := &Writer{terminal: terminal.IsOutput(out.Path, out.Writer)}
	var head []byte
	head, w.between, w.tail = first.Layout.Frame()
	var err error
	if w.sink, err = sink.Open(ctx, out, source, w.safe(head)); err != nil {
		return nil, err
	}
	return w, nil
}

// misnamed reports whether a path promises JSON and the layout is a table, or the reverse.
func misnamed(path string, layout *datasets.Layout) bool {
	_, extension := codec.ByExtension(path)
	if strings.Contains(layout.String(), "JSON") {
		return extension == ".csv" || extension == ".tsv"
	}
	return extension == ".json" || extension == ".jsonl" || extension == ".ndjson"
}

// A Chunk is a run of records on their way to a [Writer].
type Chunk struct {
	Text    []byte
	Records int
}

// Reset empties the chunk and keeps its memory.
func (c *Chunk) Reset() { c.Text, c.Records = c.Text[:0], 0 }

// Begin starts a record, which the caller then appends to the chunk's text.
// Any goroutine may call it.
func (w *Writer) Begin(c *Chunk) {
	if c.Records++; c.Records > 1 {
		c.Text = append(c.Text, w.between...)
	}
}

// NewPacker returns a packer for one goroutine.
func (w *Writer) NewPacker() *codec.Packer { return w.sink.NewPacker() }

// Pack makes a chunk ready to be written. Any goroutine may call it.
func (w *Writer) Pack(c *Chunk, packer *codec.Packer) (err error) {
	if c.Records > 0 {
		c.Text, err = packer.Pack(w.safe(c.Text))
	}
	return err
}

// Write writes a packed chunk.
func (w *Writer) Write(c *Chunk) error {
	if c.Records == 0 {
		return nil
	}
	if w.started && len(w.between) > 0 {
		if err := w.sink.WriteText(w.between, 0); err != nil {
			return err
		}
	}
	w.started = true
	return w.sink.Write(c.Text, c.Records)
}

// Close ends the output of a job that ended with err, as [sink.Sink.Close] does.
func (w *Writer) Close(err error) error {
	if err == nil && len(w.tail) > 0 {
		err = w.sink.WriteText(w.tail, 0)
	}
	return w.sink.Close(err)
}

// safe returns text as it is, unless it is bound for a terminal. Then it escapes
// the control characters, other than tabs and line ends.
func (w *Writer) safe(text []byte) []byte {
	if !w.terminal {
		return text
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	var escaped []byte
	for {
		end := bytes.IndexAny(text, "\t\n")
		if end < 0 {
			return append(escaped, safetext.Terminal(string(text))...)
		}
		escaped = append(append(escaped, safetext.Terminal(string(text[:end]))...), text[end])
		text = text[end+1:]
	}
}
