// Package sink is where a job's records go, a chunk at a time: into a file that
// is framed as its format wants and compressed as its name asks.
package sink

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"sync"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
)

// A Chunk is some encoded rows on their way to a [Sink].
type Chunk struct {
	Text   []byte
	Rows   int
	packed bool
}

// ChunkSize is where a job that can make any number of rows from a record ends a chunk.
const ChunkSize = 1 << 20

// Reset empties the chunk and keeps its memory.
func (c *Chunk) Reset() { *c = Chunk{Text: c.Text[:0]} }

// A Sink takes a job's output, in order. Any goroutine may call Begin and Pack,
// and one at a time the rest. It must be closed.
type Sink struct {
	file      *outfile.File
	frame     output.Frame
	assembler io.WriteCloser // nil unless the frame has one
	codec     codec.Codec
	packers   sync.Pool
	rows      int64
	digest    *stored.Digest // of the file so far; nil unless it was continued
	// begun says that the file has bytes, and ended that its frame is complete.
	begun, ended bool

	// start is the first rows as they were written, and grows while keeping holds.
	start     []byte
	startRows int64
	keeping   bool
}

// Open starts the output that out's Path and Writer name.
func Open(ctx context.Context, out results.Output, frame output.Frame) (*Sink, error) {
	file, err := outfile.Create(ctx, out.Path, out.Writer)
	if err != nil {
		return nil, err
	}
	s := &Sink{file: file, frame: frame}
	s.codec, _ = codec.ByExtension(out.Path)
	switch {
	case frame.Assemble == nil:
		err = s.WriteText(frame.Head, 0)
	case outfile.IsFile(out.Path):
		s.assembler, err = frame.Assemble(file)
	default:
		s.assembler, err = frame.Assemble(struct{ io.Writer }{file}) // a pipe has no WriteAt
	}
	if err != nil {
		file.Discard()
		return nil, err
	}
	return s, nil
}

// Begin starts a row, which the caller then appends to the chunk's text.
func (s *Sink) Begin(c *Chunk) {
	c.Rows++
	if len(s.frame.Between) > 0 && c.Rows > 1 {
		c.Text = append(c.Text, s.frame.Between...)
	}
}

// Pack compresses a chunk that is complete, and so spares the writer that.
func (s *Sink) Pack(c *Chunk) (err error) {
	if len(c.Text) > 0 && !c.packed {
		c.packed = true
		c.Text, err = s.pack(c.Text)
	}
	return err
}

// pack compresses text in its own buffer.
func (s *Sink) pack(text []byte) ([]byte, error) {
	if s.codec == codec.None {
		return text, nil
	}
	packer, ok := s.packers.Get().(*codec.Packer)
	if !ok {
		packer = &codec.Packer{Codec: s.codec}
	}
	defer s.packers.Put(packer)
	return packer.Pack(text)
}

// Write writes a chunk, and empties it.
func (s *Sink) Write(c *Chunk) error {
	if len(c.Text) == 0 && c.Rows == 0 {
		return nil
	}
	defer c.Reset()
	if s.rows > 0 && len(s.frame.Between) > 0 {
		if err := s.WriteText(s.frame.Between, 0); err != nil {
			return err
		}
	}
	if err := s.Pack(c); err != nil {
		return err
	}
	return s.write(c.Text, c.Rows)
}

// WriteText packs and writes text that holds that many rows. If the frame has something
// between its rows, each must be a line, and that takes the place of its line end.
func (s *Sink) WriteText(text []byte, rows int) (err error) {
	if len(text) == 0 {
		return nil // some readers stop at an empty frame
	}
	if between := s.frame.Between; rows > 0 && len(between) > 0 {
		lineEnd := []byte("\n")
		text = bytes.ReplaceAll(bytes.TrimSuffix(text, lineEnd), lineEnd, between)
		return s.Write(&Chunk{Text: text, Rows: rows})
	}
	if s.codec != codec.None {
		if text, err = s.pack(append([]byte(nil), text...)); err != nil {
			return err
		}
	}
	return s.write(text, rows)
}

func (s *Sink) write(packed []byte, rows int) error {
	if _, err := cmp.Or[io.Writer](s.assembler, s.file).Write(packed); err != nil {
		return err
	}
	s.begun = s.begun || len(packed) > 0
	if s.keeping {
		s.start = append(s.start, packed...)
		s.startRows += int64(rows)
		s.keeping = rows == 0 || len(s.start) < startSize
	}
	s.rows += int64(rows)
	if s.digest != nil {
		_, _ = s.digest.Write(packed)
	}
	return nil
}

// startSize is more of a file than decides how it is read.
const startSize = 128 << 10

// KeepStart makes a sink whose frame has no head and no tail keep its [Sink.Start]. It
// must come before any row.
func (s *Sink) KeepStart() { s.keeping = true }

// Start returns the first rows as a file of their own, and their number.
func (s *Sink) Start() (file []byte, rows int64) { return s.start, s.startRows }

// Rows returns how many rows have been written.
func (s *Sink) Rows() int64 { return s.rows }

// End completes the frame, unless it has done so. [Close] calls it too.
func (s *Sink) End() error {
	ended := s.ended
	s.ended = true
	switch {
	case ended:
	case s.assembler != nil:
		return s.assembler.Close()
	case len(s.frame.Tail) > 0:
		return s.WriteText(s.frame.Tail, 0)
	case s.codec != codec.None && !s.begun:
		empty, err := s.pack(nil) // a file of no bytes is not valid gzip
		if err != nil {
			return err
		}
		return s.write(empty, 0)
	}
	return nil
}
