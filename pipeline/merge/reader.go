package merge

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
)

// maxBlockSize bounds a block whose rows keep long cells.
const maxBlockSize = 256 << 10

// A rowReader reads the parts in turn, and checks each against its manifest.
type rowReader struct {
	syntax
	run      *run
	unread   []*part // the first is being read
	room     int64   // for more rows
	terminal bool
	out      *sink.Sink
	toArray  bool // its frame has the line ends

	file   *os.File // nil between parts
	digest stored.Digest
	raw    io.Reader // file, through digest
	codec  io.Closer
	rows   quoted.Rows

	input  int   // the one whose rows are being read
	left   int64 // of its rows
	rebase rebase
	row    []byte
}

// read refills b, for the pool.
func (r *rowReader) read(_ context.Context, b *sink.Chunk, rows int) error {
	b.Reset()
	for b.Rows < rows && len(b.Text) < maxBlockSize && len(r.unread) > 0 {
		p := r.unread[0]
		if err := r.step(b, p); err != nil {
			// Whatever damage leads to, the checksum names it best.
			return cmp.Or(r.verify(p), fmt.Errorf("%s: %w", p.path, err))
		}
		if r.input == len(p.Inputs) {
			if err := r.verify(p); err != nil {
				return err
			}
			r.close()
			r.unread = r.unread[1:]
		}
	}
	if len(b.Text) == 0 {
		return io.EOF
	}
	return nil
}

// step opens p, moves on to its next input, or appends its next row to b.
func (r *rowReader) step(b *sink.Chunk, p *part) (err error) {
	switch {
	case r.file == nil:
		return r.open(b, p)
	case r.left > 0:
		r.left--
		err = r.nextRow()
		if err == nil && r.room > 0 {
			r.room--
			r.out.Begin(b)
			b.Text, err = r.appendRebased(b.Text, r.row, &r.rebase)
			if r.toArray {
				b.Text = bytes.TrimSuffix(b.Text, []byte("\n"))
			}
		}
		return err
	}
	r.input++
	if r.input < len(p.Inputs) {
		in := &p.Inputs[r.input]
		r.left = in.Rows
		r.rebase = r.newRebase(p.bases[r.input], in.Name, r.run.state.Inputs[r.input].Name)
		return nil
	}
	return r.checkEnd(p)
}

// checkEnd fails if anything but the end of its frame follows the last row of p.
func (r *rowReader) checkEnd(p *part) error {
	const longestTail = len("\n]\n")
	rest, err := r.rows.Text.Peek(longestTail + 1)
	if p.isArray() {
		rest = bytes.Trim(rest, "\n]")
	}
	switch {
	case !errors.Is(err, io.EOF):
		return cmp.Or(err, errBadRow)
	case len(rest) > 0:
		return errBadRow
	}
	return nil
}

func (r *rowReader) nextRow() (err error) {
	r.row, err = r.rows.Next()
	if bytes.HasSuffix(r.row, []byte(",\n")) && r.unread[0].isArray() {
		r.row = append(r.row[:len(r.row)-2], '\n')
	}
	switch {
	case errors.Is(err, io.EOF):
		return errBadRow
	case err == nil && r.terminal:
		r.row = r.forTerminal(r.row)
	}
	return err
}

// open starts on p. Every part has the header, and the first gives it to b.
func (r *rowReader) open(b *sink.Chunk, p *part) (err error) {
	if r.file, err = os.Open(p.path); err != nil {
		return err
	}
	r.digest, r.input = stored.Digest{}, -1
	r.raw = io.TeeReader(r.file, &r.digest)
	decoded, err := codec.NewReader(r.raw)
	if err != nil {
		return err
	}
	r.codec = decoded
	r.rows = quoted.Rows{Text: bufio.NewReaderSize(decoded, 64<<10), Cells: r.isTable()}
	if p.isArray() {
		return r.nextRow() // the opening bracket
	}
	if !r.header {
		return nil
	}
	err = r.nextRow()
	if p.shard.Index == 0 {
		b.Text = append(b.Text, r.row...)
	}
	return err
}

// verify reads the rest of the open part, if there is one, and checks it all.
func (r *rowReader) verify(p *part) error {
	if r.file == nil {
		return nil
	}
	if _, err := io.Copy(io.Discard, r.raw); err != nil {
		return err
	}
	return p.Output.Match(p.path, &r.digest)
}

func (r *rowReader) close() {
	if r.codec != nil {
		r.codec.Close()
	}
	if r.file != nil {
		r.file.Close()
	}
	r.file, r.codec = nil, nil
}
