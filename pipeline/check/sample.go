package check

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// A sample is the puzzles with the lowest ranks, which are hashes. It is thus
// exact and repeatable without knowing how many puzzles will come, and is
// complete only once they all have. It takes about a kilobyte for each puzzle in it.
type sample struct {
	size  int64
	seed  uint64
	picks []*pick       // up to a quarter more than size; only the writer touches them
	bar   atomic.Uint64 // a rank above it cannot make the sample
}

// A pick is a candidate for the sample, with the first solver's answer.
type pick struct {
	rank        uint64
	file        *input.File
	line, limit int64
	answer
}

func newSample(size int64, seed uint64) *sample {
	s := &sample{size: size, seed: seed}
	s.bar.Store(math.MaxUint64)
	return s
}

// pick finds the block's candidates among its decided puzzles.
func (s *sample) pick(b *block, by string) {
	b.picks = b.picks[:0]
	bar := s.bar.Load()
	a := answer{by: by}
	for i, record := range b.Records {
		if record.Index < 0 {
			continue
		}
		// The place is hashed too, so that copies of a puzzle are drawn one by one.
		a.load(&b.Batch, record.Index)
		place := uint64(b.File.Index)<<40 + uint64(record.Line)
		rank := xxh3.HashSeed(a.puzzle.Cells, s.seed*0x9e3779b97f4a7c15+place)
		if rank <= bar && a.Status != solver.Undecided && a.disprove() == nil {
			a.symbols = findings.Symbols(b.Symbols(i))
			b.picks = append(b.picks, &pick{rank, b.File, record.Line, b.limits[record.Index], a.clone()})
		}
	}
}

func (s *sample) offer(picks []*pick) {
	s.picks = append(s.picks, picks...)
	if int64(len(s.picks))-s.size > s.size/4 {
		s.trim()
	}
}

func (s *sample) trim() {
	if int64(len(s.picks)) > s.size {
		slices.SortFunc(s.picks, func(a, b *pick) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), byPlace(a, b))
		})
		s.picks = slices.Delete(s.picks, int(s.size), len(s.picks))
		s.bar.Store(s.picks[s.size-1].rank)
	}
}

func byPlace(a, b *pick) int {
	return cmp.Or(cmp.Compare(a.file.Index, b.file.Index), cmp.Compare(a.line, b.line))
}

// A sampleBlock is a part of the sample on its way to findings.
type sampleBlock struct {
	picks  []*pick
	limits []int64
	second mixed.List
	part   subBatch
	report
}

// checkSample gives the sample to the second solver, in the order of the input.
func (j *job) checkSample(r *run.Run) error {
	j.sample.trim()
	rest := j.sample.picks
	slices.SortFunc(rest, byPlace)
	var done int64
	return run.Pool(r, pool.Job[sampleBlock]{
		Read: func(_ context.Context, b *sampleBlock, n int) error {
			n = min(n, len(rest))
			if n == 0 {
				return io.EOF
			}
			b.picks, rest = rest[:n], rest[n:]
			return nil
		},
		Write: func(b *sampleBlock) (int, error) {
			done += int64(len(b.picks))
			if j.Source.Progress != nil {
				j.Source.Progress(j.summary.Run.Records, float64(done)/float64(len(j.sample.picks)))
			}
			return len(b.picks), j.publish(&b.report)
		},
	}, j.judgeSample)
}

func (j *job) judgeSample(w *run.Worker, b *sampleBlock, _ int) (*solver.Batch, error) {
	b.second.Reset()
	for _, p := range b.picks {
		b.second.Add(p.puzzle)
	}
	b.limits = run.Resize(b.limits, len(b.picks))
	for i, p := range b.picks {
		b.limits[b.second.Index(i)] = p.limit
	}
	batch := b.second.Batch(true)
	if err := b.part.solve(w, j.second, batch, b.limits, 0); err != nil {
		return nil, err
	}
	b.reset()
	for i, p := range b.picks {
		b.tally.CrossCheck.Puzzles++
		other := answer{by: j.second.Name, symbols: p.symbols}
		other.load(batch, b.second.Index(i))
		if f := compare(&p.answer, &other); f != nil {
			f.File, f.Line = p.file.Name, p.line
			b.add(f)
			if j.FailFast {
				break
			}
		}
	}
	j.seal(&b.report)
	return nil, nil
}
