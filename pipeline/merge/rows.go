package merge

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// writeRows writes the rows of all parts, up to room of them, and then last.
func (r *run) writeRows(ctx context.Context, config *Config, room int64, last []byte) error {
	rows := &rowReader{
		run: r, syntax: newSyntax(r.parts[0]), unread: r.parts, room: room,
		terminal: terminal.IsOutput(config.Path, config.Writer),
	}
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
			pack := func(b *sink.Chunk, _ int) (*solver.Batch, error) { return nil, out.Pack(b) }
			return pool.Worker[sink.Chunk]{Advance: pack}
		},
		Write: func(b *sink.Chunk) (int, error) {
			rows := b.Rows
			written += int64(rows)
			if config.Progress != nil {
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
