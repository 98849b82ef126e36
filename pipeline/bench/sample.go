package bench

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A sample is the puzzles that every solver gets from one file.
type sample struct {
	file     benchmark.File
	puzzles  []solver.Board
	lines    []int64 // where each came from
	random   *rand.Rand
	variants []registry.Variant // those that take all its puzzles
}

// load draws a sample from each file.
func (c *Config) load(ctx context.Context) ([]*sample, error) {
	source := c.Source
	bundled := len(source.Files) == 0 && source.Reader == nil
	if bundled {
		source.Reader = samples.Open()
	}
	stream, err := input.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	var all []*sample
	for _, f := range stream.Files {
		f.Narrow()
		all = append(all, &sample{
			file: benchmark.File{Name: f.Name}, random: rand.New(rand.NewPCG(c.Seed, 0)),
		})
	}
	if bundled {
		all[0].file.Name = "sample"
	}
	if err := c.read(stream, all); err != nil {
		return nil, err
	}
	for _, s := range all {
		if err := c.finish(ctx, s); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (c *Config) read(stream *input.Stream, all []*sample) error {
	for block, err := range stream.Blocks((*datasets.Block).ParseAny) {
		if err != nil {
			return err
		}
		s := all[block.File.Index]
		for i, record := range block.Records {
			if record.Err != nil {
				s.file.Malformed++
			} else {
				c.offer(s, block.Puzzle(i), record.Line)
			}
		}
		stream.WarnMalformed(block)
	}
	return nil
}

// offer keeps the first puzzles of a file if there is to be no shuffling, and
// otherwise any with equal chance, by reservoir sampling.
func (c *Config) offer(s *sample, puzzle solver.Board, line int64) {
	s.file.Puzzles++
	if len(s.puzzles) < c.Sample {
		s.puzzles = append(s.puzzles, puzzle.Clone())
		s.lines = append(s.lines, line)
	} else if place := s.random.Int64N(s.file.Puzzles); place < int64(c.Sample) && !c.NoShuffle {
		s.puzzles[place].CopyFrom(puzzle)
		s.lines[place] = line
	}
}

func (c *Config) finish(ctx context.Context, s *sample) error {
	if len(s.puzzles) == 0 {
		return fmt.Errorf("%s: no puzzles to measure", s.file.Name)
	}
	if !c.NoShuffle {
		s.deal(ctx, c.Sample, c.Seed)
	}
	digest := xxh3.New()
	for _, puzzle := range s.puzzles {
		identity := puzzle.Cells
		if puzzle.Grid() == nil {
			identity, _ = puzzle.MarshalText() // with its boxes and marks
		}
		_, _ = digest.Write(identity) // a hash never fails
	}
	s.file.Sample, s.file.Digest = len(s.puzzles), fmt.Sprintf("%016x", digest.Sum64())
	return cmp.Or(c.chooseSolvers(s), ctx.Err())
}

// chooseSolvers leaves out those that cannot take the whole sample. For one that was
// named, that is an error.
func (c *Config) chooseSolvers(s *sample) error {
	for _, v := range c.variants {
		i := slices.IndexFunc(s.puzzles, func(p solver.Board) bool { return v.Check(p) != nil })
		switch {
		case i < 0:
			s.variants = append(s.variants, v)
		case c.Solvers == nil:
			s.file.LeftOut = append(s.file.LeftOut, v.Name)
		default:
			return &datasets.Error{File: s.file.Name, Line: s.lines[i], Err: v.Check(s.puzzles[i])}
		}
	}
	return nil
}

// deal replaces the puzzles by n shuffled ones in random order, so that any
// prefix is a fair sample too. A small file is dealt again and again, each
// time under other symmetries, so that no solver and no CPU learns it by heart.
func (s *sample) deal(ctx context.Context, n int, seed uint64) {
	puzzles, lines := s.puzzles, s.lines
	s.puzzles, s.lines = make([]solver.Board, 0, n), make([]int64, 0, n)
	for len(s.puzzles) < n && ctx.Err() == nil {
		for _, i := range s.random.Perm(len(puzzles)) {
			if len(s.puzzles) == n || ctx.Err() != nil {
				break
			}
			var image solver.Board
			transform := symmetry.RandomFor(puzzles[i].Shape, seed, uint64(len(s.puzzles)))
			transform.Apply(&image, puzzles[i])
			s.puzzles = append(s.puzzles, image)
			s.lines = append(s.lines, lines[i])
		}
	}
}
