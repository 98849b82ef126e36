package pipeline

import (
	"context"
	"iter"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/solver"
)

// A Record is one puzzle of a dataset.
type Record struct {
	File string
	// Line is where the record starts in its file, from 1.
	Line   int64
	Puzzle solver.Grid
	// Solution is the one that the file stores, unchecked. It is the empty grid if
	// the file has none, or a damaged one.
	Solution solver.Grid
}

// Records yields the records of a source in order, in any format that a job can read.
//
// A record that is no puzzle comes with a [*datasets.Error], and the next one follows.
// After any other error, which comes with a zero Record, there are no more.
func Records(ctx context.Context, source datasets.Source) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		stream, err := input.Open(ctx, source)
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer stream.Close()
		for b, err := range stream.Blocks() {
			if err != nil {
				yield(Record{}, err)
				return
			}
			for i := range b.Records {
				if !yield(recordOf(b, i)) {
					return
				}
			}
		}
	}
}

func recordOf(b *input.Block, i int) (Record, error) {
	r := &b.Records[i]
	record := Record{File: b.File.Name, Line: r.Line}
	if r.Err != nil {
		return record, &datasets.Error{File: record.File, Line: r.Line, Err: r.Err}
	}
	if record.Puzzle = b.Puzzles[r.Index]; b.Stored(i, &record.Solution) != nil {
		record.Solution = solver.Grid{}
	}
	return record, nil
}
