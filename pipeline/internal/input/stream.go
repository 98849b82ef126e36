// Package input reads a job's files as one stream of blocks, and gives the
// warnings and the progress that every job gives.
package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/results"
)

// A Stream reads the files of a [datasets.Source] in turn. Read belongs to the
// pool's reader, and Done and WarnMalformed to its writer.
type Stream struct {
	Files []*File
	// FullBlocks is as in [datasets.Reader].
	FullBlocks bool

	source datasets.Source
	ctx    context.Context // ends a wait on a pipe
	stop   context.CancelFunc
	unread []*File // the first is being read
	size   int64   // of all that is to be read, or negative if unknown

	records   int64
	origin    int64 // the position from which progress is measured; negative until it is known
	malformed Malformed
}

// A Block is some records of one file.
type Block struct {
	datasets.Block
	File *File

	position int64 // in all the stream's bytes
}

// Open detects the layout of every file, so that a bad one is refused before
// any work is done. The stream must be closed.
func Open(ctx context.Context, source datasets.Source) (*Stream, error) {
	if err := checkShard(source); err != nil {
		return nil, err
	}
	s := &Stream{source: source}
	s.ctx, s.stop = context.WithCancel(ctx)
	err := s.detect()
	if err == nil && s.isShard() {
		err = s.takeShard()
	}
	if err != nil {
		err = s.cause(err)
		s.Close()
		return nil, err
	}
	return s, nil
}

// A Visit reads one file. If that is optional, as metadata or a sheet is, it need
// not be what the reader is after.
type Visit func(name string, content io.Reader, optional bool) error

// Each visits the files that [Open] would, for a job that reads something other than puzzles.
func Each(ctx context.Context, source datasets.Source, visit Visit) error {
	named, err := files.Named(source.Files, source.Reader)
	if err != nil {
		return err
	}
	walker := files.Walker{Warn: source.Warn, Visit: func(f *files.File, content *decode.Stream) error {
		return visit(f.Name, content, f.Optional())
	}}
	if err := walker.Walk(ctx, named...); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}

// Read refills b with about that many records, for the worker to parse. It
// returns io.EOF after the last file.
func (s *Stream) Read(ctx context.Context, b *Block, records int) error {
	defer context.AfterFunc(ctx, s.stop)()
	for ; len(s.unread) > 0; s.unread = s.unread[1:] {
		f := s.unread[0]
		if err := f.ready(s.ctx, s.source.Options); err != nil {
			return s.cause(err)
		}
		f.reader.FullBlocks = s.FullBlocks
		err := f.reader.Read(&b.Block, records)
		if err == nil {
			b.File, b.position = f, f.before+f.position(b.End)
			return nil
		}
		if !errors.Is(err, io.EOF) {
			return s.cause(fmt.Errorf("%w%s", err, s.LineNote(f)))
		}
		if f.part != nil {
			f.part.stop = f.reader.Position()
		}
		if len(s.unread) > 1 {
			f.finish(s.unread[1])
		} else {
			f.finish(nil)
		}
	}
	return io.EOF
}

// Blocks yields each block, parsed, for a job that needs no workers. It counts one as
// done after that. An error comes last. Parse is [datasets.Block.Parse] or ParseAny.
func (s *Stream) Blocks(parse func(*datasets.Block)) iter.Seq2[*Block, error] {
	return func(yield func(*Block, error) bool) {
		const records = 1024
		for b := new(Block); ; s.Done(b) {
			switch err := cmp.Or(s.ctx.Err(), s.Read(s.ctx, b, records)); {
			case errors.Is(err, io.EOF):
				s.Finish()
				return
			case err != nil:
				yield(nil, err)
				return
			}
			parse(&b.Block)
			if !yield(b, nil) {
				return
			}
		}
	}
}

// cause returns the interruption in place of the failure that it caused.
func (s *Stream) cause(err error) error {
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	return err
}

// Done counts a parsed block as finished, and reports progress.
func (s *Stream) Done(b *Block) {
	b.File.Records += int64(len(b.Records))
	b.File.Skipped += int64(b.Skipped)
	b.File.done = b.End
	if b.Layout() != b.File.Layout && s.source.OnlyPuzzles {
		b.File.Input.Layout = b.Layout().String()
	}
	s.records += int64(len(b.Records))
	if s.origin < 0 {
		s.origin = b.position
	}
	if s.source.Progress != nil {
		share := -1.0
		if s.size > 0 {
			share = min(float64(b.position-s.origin)/float64(max(s.size-s.origin, 1)), 1)
		}
		s.source.Progress(s.records, share)
	}
}

// Inputs returns what has been read so far.
func (s *Stream) Inputs() []results.Input {
	inputs := make([]results.Input, len(s.Files))
	for i, f := range s.Files {
		inputs[i] = f.Input
		inputs[i].Layout += s.shardNote(f)
	}
	return inputs
}

// Close closes the files that are still open.
func (s *Stream) Close() {
	s.stop()
	for _, f := range s.Files {
		f.finish(nil)
	}
}
