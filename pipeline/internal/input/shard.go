package input

import (
	"context"
	"fmt"
	"math/bits"
	"os"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/stored"
)

// A Span is a shard's range of one file. Records do not end where ranges do:
//
//	       Start                    End
//	…──────┼───┬────────┬────────┬──┼─────┬──…
//	           First                      Stop
//
// Each span's Stop is the next one's First. In a binary file those two count
// rows. The span of a member is the whole of its archive.
type Span struct {
	Start int64 `json:"start"`
	End   int64 `json:"end"`
	First int64 `json:"first"`

	// Seal sets the rest. Stop and Lines, the number of lines before it, are
	// set only if the file goes on in another shard.
	Stop     int64      `json:"stop,omitempty"`
	Lines    int64      `json:"lines,omitempty"`
	Checksum stored.Sum `json:"checksum,omitempty"` // of the bytes from Start to End
}

// A part is a span being read. While the pool runs, Span does not change and the
// rest belongs to the pool's reader.
type part struct {
	Span
	entered bool // the reader is limited to it
	digest  stored.Digest
	stop    datasets.Position
}

// watcher returns a function that sums the part as its file is read. What is read
// out of order is left to [Stream.Seal].
func (p *part) watcher(ctx context.Context) func(*os.File, int64, []byte) error {
	return func(file *os.File, offset int64, data []byte) error {
		if err := p.sumUpTo(ctx, file, offset); err != nil {
			return err
		}
		from, to := p.Start+p.digest.Size(), min(p.End, offset+int64(len(data)))
		if offset <= from && from < to {
			_, _ = p.digest.Write(data[from-offset : to-offset])
		}
		return nil
	}
}

// sumUpTo reads and sums what the reader has sought past or had read ahead.
func (p *part) sumUpTo(ctx context.Context, file *os.File, offset int64) error {
	if next, end := p.Start+p.digest.Size(), min(offset, p.End); next < end {
		return p.digest.Add(ctx, file, next, end)
	}
	return nil
}

func (s *Stream) isShard() bool { return s.source.Shard != datasets.Shard{} }

func checkShard(source datasets.Source) error {
	if source.Shard == (datasets.Shard{}) {
		return nil
	}
	if _, err := datasets.ParseShard(source.Shard.String()); err != nil {
		return err
	}
	if err := files.Rereadable(source.Files); err != nil {
		return advice.Errorf("%s %w", advice.Option("Shard"), err)
	}
	return nil
}

// takeShard narrows the stream to its shard.
func (s *Stream) takeShard() error {
	index, count := int64(s.source.Shard.Index), int64(s.source.Shard.Count)
	if f := s.Files[0]; len(s.Files) == 1 && count > 1 && f.Layout.Splittable() != nil {
		return fmt.Errorf("%s: cannot be cut into shards: %w; give several such files, "+
			"which are shared out whole, or one plain file with a record on each line",
			f.Name, f.Layout.Splittable())
	}
	from, to := scale(s.size, index, count), scale(s.size, index+1, count)
	s.unread, s.size = nil, 0
	for _, f := range s.Files {
		start, end := max(from-f.before, 0), min(to-f.before, f.source.Weight)
		weight := end - start
		if f.Layout.Splittable() != nil {
			// Going by the middle gives each of N like files to one of N shards.
			if middle := f.source.Weight / 2; middle < start || middle >= end {
				continue
			}
			start, end, weight = 0, f.source.Size, f.source.Weight
		}
		if start < end {
			f.part, f.before = &part{Span: Span{Start: start, End: end}}, s.size
			f.source.Watch = f.part.watcher(s.ctx)
			s.unread = append(s.unread, f)
			s.size += weight
		}
	}
	if f := s.Files[0]; f.part == nil {
		f.finish(nil)
	}
	if len(s.unread) == 0 {
		return nil
	}
	// Only the first file can start in its middle.
	first := s.unread[0]
	if err := first.ready(s.ctx, s.source.Options); err != nil || first.part.Start == 0 {
		return err
	}
	first.part.First = first.reader.Position().Offset
	return nil
}

// scale returns size × i / n, for i ≤ n, without overflow.
func scale(size, i, n int64) int64 {
	high, low := bits.Mul64(uint64(size), uint64(i))
	quotient, _ := bits.Div64(high, low, uint64(n))
	return int64(quotient)
}

// Seal completes the spans of a shard that has been read to its end.
func (s *Stream) Seal() error {
	var last *File
	for _, f := range s.Files {
		if f.part == nil {
			continue
		}
		if last != nil && last.source.Root() == f.source.Root() {
			f.part.Span = last.part.Span
		} else if err := f.seal(s.ctx); err != nil {
			return s.cause(err)
		}
		last = f
	}
	return nil
}

func (f *File) seal(ctx context.Context) error {
	file, err := os.Open(f.source.Root().Name)
	if err != nil {
		return files.OpenError(f.Name, err)
	}
	defer file.Close()
	if err := f.source.Unchanged(file); err != nil {
		return files.OpenError(f.Name, err)
	}
	p := f.part
	if err := p.sumUpTo(ctx, file, p.End); err != nil {
		return files.OpenError(f.Name, err)
	}
	p.Checksum = p.digest.Sum()
	if p.End < f.source.Size {
		p.Stop, p.Lines = p.stop.Offset, p.stop.Line
	}
	return nil
}

// LineNote returns what must follow a message that names a line of f, if anything.
func (s *Stream) LineNote(f *File) string {
	if f.part == nil || f.part.Start == 0 {
		return ""
	}
	return fmt.Sprintf(" (lines count from the start of shard %s)", s.source.Shard)
}

// shardNote says, for the summary, how much of f is read.
func (s *Stream) shardNote(f *File) string {
	switch {
	case !s.isShard():
		return ""
	case f.part == nil:
		return fmt.Sprintf("; not in shard %s", s.source.Shard)
	case f.part.Start == 0:
		return fmt.Sprintf("; shard %s", s.source.Shard)
	case f.Layout.Kind().Binary():
		return fmt.Sprintf("; shard %s, whose lines count from row %s",
			s.source.Shard, human.Count(f.part.First+1))
	}
	return fmt.Sprintf("; shard %s, whose lines count from byte %s",
		s.source.Shard, human.Count(f.part.First))
}
