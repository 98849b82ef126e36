// Package input reads a job's files as one stream of blocks, and gives the
// warnings and the progress that every job gives.
package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// maxWarnings is how many malformed records are named. The rest are counted.
const maxWarnings = 20

// A Stream reads the files of a [datasets.Source] in turn. Read belongs to the
// pool's reader, and Done and WarnMalformed to its writer.
type Stream struct {
	Files []*File

	source datasets.Source
	ctx    context.Context // ends a wait on a pipe
	stop   context.CancelFunc
	next   int   // the file being read
	size   int64 // of all files, or negative if unknown

	records, malformed int64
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
	files, err := listFiles(&source)
	if err != nil {
		return nil, err
	}
	s := &Stream{Files: files, source: source}
	s.ctx, s.stop = context.WithCancel(ctx)
	for _, f := range files {
		if err := f.open(s.ctx, source.Options); err != nil {
			defer s.Close()
			return nil, s.cause(err)
		}
		if f.Index > 0 && f.canReopen() {
			f.close() // there may be thousands
		}
		f.before = s.size
		if s.size += f.size; f.size < 0 || f.before < 0 {
			s.size = -1
		}
	}
	return s, nil
}

// Read refills b with about that many records, for the worker to parse. It
// returns io.EOF after the last file.
func (s *Stream) Read(ctx context.Context, b *Block, records int) error {
	defer context.AfterFunc(ctx, s.stop)()
	for ; s.next < len(s.Files); s.next++ {
		f := s.Files[s.next]
		if f.reader == nil {
			if err := f.open(s.ctx, s.source.Options); err != nil {
				return s.cause(err)
			}
		}
		err := f.reader.Read(&b.Block, records)
		if err == nil {
			b.File, b.position = f, f.before+f.position(b.End)
			return nil
		}
		if !errors.Is(err, io.EOF) {
			return s.cause(err)
		}
		f.close()
	}
	return io.EOF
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
	s.records += int64(len(b.Records))
	if s.source.Progress != nil {
		share := -1.0
		if s.size > 0 {
			share = min(float64(b.position)/float64(s.size), 1)
		}
		s.source.Progress(s.records, share)
	}
}

// WarnMalformed names the block's malformed records, up to the first 20 of the stream.
func (s *Stream) WarnMalformed(b *Block) {
	if len(b.Records) == len(b.Puzzles) {
		return
	}
	for i := range b.Records {
		if record := &b.Records[i]; record.Err != nil {
			if s.malformed++; s.malformed <= maxWarnings {
				s.warn("%s:%d: %v", b.File.Name, record.Line, record.Err)
			}
		}
	}
}

// Finish gives the warnings that need the whole input to have been read, and
// returns what was read.
func (s *Stream) Finish() []results.Input {
	if s.malformed > maxWarnings {
		s.warn("and %s (%s in all)", human.Plural(s.malformed-maxWarnings, "more malformed record"), human.Count(s.malformed))
	}
	for _, f := range s.Files {
		if count, line := f.Layout.DeclaredCount(); line > 0 && count != f.Records {
			s.warn("%s:%d: the count line says %d, but the file holds %s", f.Name, line, count, human.Plural(f.Records, "record"))
		}
	}
	return s.Inputs()
}

// Inputs returns what has been read so far.
func (s *Stream) Inputs() []results.Input {
	inputs := make([]results.Input, len(s.Files))
	for i, f := range s.Files {
		inputs[i] = f.Input
	}
	return inputs
}

func (s *Stream) warn(format string, args ...any) {
	if s.source.Warn != nil {
		s.source.Warn(fmt.Sprintf(format, args...))
	}
}

// Close closes the files that are still open.
func (s *Stream) Close() {
	s.stop()
	for _, f := range s.Files {
		f.close()
	}
}

var malformed = solver.Result{Status: solver.Malformed}

// Row returns the row of record i, given the results of the block's puzzles.
func (b *Block) Row(i int, solved []solver.Result) results.Row {
	record := &b.Records[i]
	row := results.Row{File: b.File.Name, Line: record.Line, Result: &malformed}
	if record.Index >= 0 {
		row.Puzzle, row.Zeros, row.Result = &b.Puzzles[record.Index], record.Zeros, &solved[record.Index]
	}
	return row
}

// Fill makes batch hold the block's puzzles, reusing its results' memory.
func (b *Block) Fill(batch *solver.Batch) *solver.Batch {
	batch.Puzzles = b.Puzzles
	batch.Results = slices.Grow(batch.Results[:0], len(b.Puzzles))[:len(b.Puzzles)]
	return batch
}
