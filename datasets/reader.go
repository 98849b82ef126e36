// Package datasets reads puzzle files as people keep them.
package datasets

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Options override detection. The zero value detects everything.
type Options struct {
	// Format is the kind of file, or "" to detect it.
	Format string
	// PuzzleColumn and SolutionColumn are each a name, a number from 1, or "" to detect.
	PuzzleColumn, SolutionColumn string
	// NotSolution lists columns that are never taken for the puzzle or the stored solution.
	NotSolution []string
}

// A Position is a place between records, in the decoded text.
type Position struct {
	// Offset and Line count the bytes and the lines before it.
	Offset int64 `json:"offset"`
	Line   int64 `json:"line"`
}

const headSize = 64 << 10

// A Reader cuts a file into blocks of whole records.
type Reader struct {
	in     *bufio.Reader
	name   string
	layout *Layout
	at     Position
	end    int64
}

// NewReader detects the layout of r, or refuses it. Errors begin with name.
func NewReader(r io.Reader, name string, opts Options) (*Reader, error) {
	in := bufio.NewReaderSize(r, headSize)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	layout, err := detect(head, opts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Reader{in: in, name: name, layout: layout, end: 1 << 62}, nil
}

// Layout returns what was detected.
func (r *Reader) Layout() *Layout { return r.layout }

// Read refills b with about that many whole records. At the end it returns io.EOF.
func (r *Reader) Read(b *Block, records int) error {
	b.text, b.Records, b.Puzzles, b.Skipped = b.text[:0], b.Records[:0], b.Puzzles[:0], 0
	b.layout, b.start = r.layout, r.at
	for n := 0; n < max(records, 1) && r.at.Offset < r.end; n++ {
		size := len(b.text)
		err := r.readLine(b)
		if len(b.text) > size {
			r.at.Offset += int64(len(b.text) - size)
			r.at.Line++
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	b.End = r.at
	if len(b.text) == 0 {
		return io.EOF
	}
	if !bytes.HasSuffix(b.text, []byte("\n")) {
		b.text = append(b.text, '\n')
	}
	return nil
}

func (r *Reader) readLine(b *Block) error {
	line, err := r.in.ReadSlice('\n')
	b.text = append(b.text, line...)
	return err
}

// Close releases the decompressor. It never closes the underlying reader.
func (r *Reader) Close() error { return nil }

// Skip resumes at the End of a block of an earlier pass.
func (r *Reader) Skip(to Position) error {
	if _, err := io.CopyN(io.Discard, r.in, to.Offset-r.at.Offset); err != nil {
		return fmt.Errorf("%s: %w", r.name, err)
	}
	r.at = to
	return nil
}

// Range limits the reader to the records that start in a range of bytes.
func (r *Reader) Range(start, end int64) error {
	r.end = end
	if start == 0 {
		return nil
	}
	if err := r.Skip(Position{Offset: start - 1}); err != nil {
		return err
	}
	var partial Block
	if err := r.readLine(&partial); err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: %w", r.name, err)
	}
	r.at.Offset += int64(len(partial.text))
	return nil
}
