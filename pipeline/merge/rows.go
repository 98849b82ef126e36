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
	"slices"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// maxBlockSize bounds a block whose rows keep long cells.
const maxBlockSize = 256 << 10

// writeRows writes the rows of all parts, up to room of them, and then last.
func (r *run) writeRows(ctx context.Context, config *Config, room int64, last []byte) error {
	rows := &rowReader{run: r, syntax: newSyntax(r.parts[0]), unread: r.parts, room: room, terminal: terminal.IsOutput(config.Path, config.Writer)}
	defer rows.close()
	format, err := r.chooseFormat(config.Path, &rows.syntax)
	if err != nil {
		return err
	}
	out, err := r.openSink(ctx, config, format)
	if err != nil {
		return err
	}
	rows.out, rows.toArray = out, format == "json"
	var written, total int64
	for _, p := range r.parts {
		total += p.Output.Rows
	}
	err = pool.Run(ctx, pool.Job[sink.Chunk]{
		Workers: config.Workers,
		Read:    rows.read,
		NewWorker: func(context.Context) pool.Worker[sink.Chunk] {
			return pool.Worker[sink.Chunk]{Advance: func(b *sink.Chunk, _ int) (*solver.Batch, error) { return nil, out.Pack(b) }}
		},
		Write: func(b *sink.Chunk) (int, error) {
			rows := b.Rows
			if written += int64(rows); config.Progress != nil {
				config.Progress(written, float64(written)/float64(max(total, 1)))
			}
			return rows, out.Write(b)
		},
	})
	if err == nil && len(last) > 0 {
		err = out.WriteText(last, bytes.Count(last, []byte("\n")))
	}
	return sink.Close(err, out)
}

// chooseFormat returns that of the shards. Only JSON changes its frame to fit the name.
func (r *run) chooseFormat(path string, s *syntax) (string, error) {
	format := r.parts[0].Flags["format"]
	if output.Lookup(format).Fits(path) {
		return format, nil
	}
	for _, frame := range []string{"json", "jsonl"} {
		if s.format == "jsonl" && output.Lookup(frame).Fits(path) {
			return frame, nil
		}
	}
	// The shards' own extension is as true of the whole as of its parts.
	_, asked := codec.ByExtension(path)
	if _, ofParts := codec.ByExtension(r.parts[0].path); asked != ofParts {
		return "", fmt.Errorf("%s: the shards wrote %s, and merge does not convert it to %s; "+
			"gridmill select does", path, format, asked[1:])
	}
	return format, nil
}

func (r *run) openSink(ctx context.Context, config *Config, format string) (*sink.Sink, error) {
	// A file can be dropped if a part turns out to be damaged, but a pipe cannot.
	if !outfile.IsFile(config.Path) {
		for _, p := range r.parts {
			if err := p.Output.Verify(ctx, p.path); err != nil {
				return nil, err
			}
		}
	}
	var frame output.Frame
	if format == "json" {
		frame = output.JSONArray()
	}
	return sink.Open(ctx, results.Output{Path: config.Path, Writer: config.Writer}, frame)
}

// protect keeps the outputs off the parts, their manifests and their inputs.
func (r *run) protect(ctx context.Context) error {
	var paths []string
	for _, p := range r.parts {
		paths = append(paths, p.path, journal.Manifest.Path(p.path))
		for _, in := range p.Inputs {
			paths = append(paths, in.Path)
		}
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if err := outfile.Protect(ctx, path, nil); err != nil {
			return err
		}
	}
	return nil
}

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
		if err = r.nextRow(); err == nil && r.room > 0 {
			r.room--
			r.out.Begin(b)
			b.Text, err = r.appendRebased(b.Text, r.row, &r.rebase)
			if r.toArray {
				b.Text = bytes.TrimSuffix(b.Text, []byte("\n"))
			}
		}
		return err
	}
	if r.input++; r.input < len(p.Inputs) {
		in := &p.Inputs[r.input]
		r.left, r.rebase = in.Rows, r.newRebase(p.bases[r.input], in.Name, r.run.state.Inputs[r.input].Name)
		return nil
	}
	const longestTail = len("\n]\n")
	rest, err := r.rows.Text.Peek(longestTail + 1)
	if p.isArray() {
		rest = bytes.Trim(rest, "\n]")
	}
	if !errors.Is(err, io.EOF) {
		return cmp.Or(err, errBadRow)
	} else if len(rest) > 0 {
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
	r.codec, r.rows = decoded, quoted.Rows{Text: bufio.NewReaderSize(decoded, 64<<10), Cells: r.isTable()}
	if p.isArray() {
		return r.nextRow() // the opening bracket
	}
	if !r.header {
		return nil
	}
	if err = r.nextRow(); p.shard.Index == 0 {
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
