package pipeline

import (
	"context"
	"errors"
	"io"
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
		if err == nil {
			defer stream.Close()
		}
		for b := new(input.Block); err == nil; {
			const blockRecords = 1024
			if err = stream.Read(ctx, b, blockRecords); err == nil && !yieldRecords(b, yield) {
				return
			} else if err == nil {
				stream.Done(b)
			}
		}
		if stream != nil && errors.Is(err, io.EOF) {
			stream.Finish()
		} else {
			yield(Record{}, err)
		}
	}
}

func yieldRecords(b *input.Block, yield func(Record, error) bool) bool {
	b.Parse()
	var record Record
	for i, r := range b.Records {
		record = Record{File: b.File.Name, Line: r.Line}
		var err error
		if r.Err != nil {
			err = &datasets.Error{File: record.File, Line: r.Line, Err: r.Err}
		} else if record.Puzzle = b.Puzzles[r.Index]; b.Stored(i, &record.Solution) != nil {
			record.Solution = solver.Grid{}
		}
		if !yield(record, err) {
			return false
		}
	}
	return true
}
