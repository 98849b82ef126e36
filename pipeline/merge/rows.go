package merge

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/internal/digest"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// maxBlockSize bounds a block whose rows keep long cells.
const maxBlockSize = 256 << 10

// A block is some merged rows on their way to be packed and written.
type block struct {
	text []byte
	rows int
}

// writeRows writes the rows of all parts, up to room of them, and then last.
func (r *run) writeRows(ctx context.Context, config *Config, room int64, last []byte) error {
	rows := &rowReader{run: r, syntax: newSyntax(r.parts[0].Record), unread: r.parts, room: room, terminal: terminal.IsOutput(config.Path, config.Writer)}
	defer rows.close()
	out, err := r.openSink(ctx, config, rows.format)
	if err != nil {
		return err
	}
	var written, total int64
	for _, p := range r.parts {
		total += p.Output.Rows
	}
	err = pool.Run(ctx, pool.Job[block]{
		Workers: config.Workers,
		Read:    rows.read,
		NewWorker: func() pool.Worker[block] {
			packer := out.NewPacker()
			return pool.Worker[block]{Advance: func(b *block, _ int) (_ *solver.Batch, err error) {
				b.text, err = packer.Pack(b.text)
				return nil, err
			}}
		},
		Write: func(b *block) (int, error) {
			if written += int64(b.rows); config.Progress != nil {
				config.Progress(written, float64(written)/float64(max(total, 1)))
			}
			return b.rows, out.Write(b.text, b.rows)
		},
	})
	if err == nil && len(last) > 0 {
		err = out.WriteText(last, 0)
	}
	return out.Close(err)
}

// askedFormat returns the format of rows that a file's name asks for, or "".
func askedFormat(path string) string {
	encoder, err := results.NewEncoder(results.Output{Path: path, Columns: []string{"line"}}, nil)
	if _, extension := codec.ByExtension(path); err != nil || encoder.Format() == "csv" && extension != ".csv" {
		return ""
	}
	return encoder.Format()
}

func (r *run) openSink(ctx context.Context, config *Config, format string) (*sink.Sink, error) {
	if asked := askedFormat(config.Path); asked != "" && asked != format && asked != askedFormat(r.parts[0].path) {
		return nil, fmt.Errorf("%s: the shards wrote %s, and merge does not convert it to %s", config.Path, format, asked)
	}
	// A file can be dropped if a part turns out to be damaged, but a pipe cannot.
	if !outfile.IsFile(config.Path) {
		for _, p := range r.parts {
			if err := p.Output.Verify(ctx, p.path); err != nil {
				return nil, err
			}
		}
	}
	return sink.Open(ctx, results.Output{Path: config.Path, Writer: config.Writer}, r.sources(), nil)
}

// sources names the files that a merge must not overwrite.
func (r *run) sources() (all datasets.Source) {
	for _, p := range r.parts {
		all.Files = append(all.Files, p.path, journal.Manifest.Path(p.path))
		for _, in := range p.Inputs {
			all.Files = append(all.Files, in.Path)
		}
	}
	slices.Sort(all.Files)
	all.Files = slices.Compact(all.Files)
	return all
}

// A rowReader reads the parts in turn, and checks each against its manifest.
type rowReader struct {
	syntax
	run      *run
	unread   []*part // the first is being read
	room     int64   // for more rows
	terminal bool

	file   *os.File // nil between parts
	digest digest.Digest
	raw    io.Reader // file, through digest
	codec  io.Closer
	rows   quoted.Rows

	input  int   // the one whose rows are being read
	left   int64 // of its rows
	rebase rebase
	row    []byte
}

// read refills b, for the pool.
func (r *rowReader) read(_ context.Context, b *block, rows int) error {
	b.text, b.rows = b.text[:0], 0
	for b.rows < rows && len(b.text) < maxBlockSize && len(r.unread) > 0 {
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
	if len(b.text) == 0 {
		return io.EOF
	}
	return nil
}

// step opens p, moves on to its next input, or appends its next row to b.
func (r *rowReader) step(b *block, p *part) (err error) {
	switch {
	case r.file == nil:
		return r.open(b, p)
	case r.left > 0:
		r.left--
		if err = r.nextRow(); err == nil && r.room > 0 {
			r.room--
			b.rows++
			b.text, err = r.appendRebased(b.text, r.row, &r.rebase)
		}
		return err
	}
	if r.input++; r.input < len(p.Inputs) {
		in := &p.Inputs[r.input]
		r.left, r.rebase = in.Rows, r.newRebase(p.bases[r.input], in.Name, r.run.state.Inputs[r.input].Name)
	} else if _, err := r.rows.Text.Peek(1); err != io.EOF {
		return cmp.Or(err, errBadRow)
	}
	return nil
}

func (r *rowReader) nextRow() (err error) {
	switch r.row, err = r.rows.Next(); {
	case errors.Is(err, io.EOF):
		return errBadRow
	case err == nil && r.terminal:
		r.row = r.forTerminal(r.row)
	}
	return err
}

// open starts on p. Every part has the header, and the first gives it to b.
func (r *rowReader) open(b *block, p *part) (err error) {
	if r.file, err = os.Open(p.path); err != nil {
		return err
	}
	r.digest, r.input = digest.Digest{}, -1
	r.raw = io.TeeReader(r.file, &r.digest)
	decoded, err := codec.NewReader(r.raw)
	if err != nil {
		return err
	}
	r.codec, r.rows = decoded, quoted.Rows{Text: bufio.NewReaderSize(decoded, 64<<10), Cells: r.isTable()}
	if !r.header {
		return nil
	}
	if err = r.nextRow(); p.shard.Index == 0 {
		b.text = append(b.text, r.row...)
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
