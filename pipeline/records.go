package pipeline

import (
	"cmp"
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
// A record that is no puzzle of 9×9 givens comes with a [*datasets.Error], and the next
// one follows. After any other error, which comes with a zero Record, there are no more.
func Records(ctx context.Context, source datasets.Source) iter.Seq2[Record, error] {
	return eachRecord(ctx, source, (*datasets.Block).Parse, func(b *input.Block, i int) Record {
		r := &b.Records[i]
		record := Record{File: b.File.Name, Line: r.Line}
		if r.Err != nil {
			return record
		}
		record.Puzzle = b.Puzzles[r.Index]
		if b.Stored(i, &record.Solution) != nil {
			record.Solution = solver.Grid{}
		}
		return record
	})
}

// A BoardRecord is a [Record] of any size. It owns its cells.
type BoardRecord struct {
	File string
	Line int64
	// Solution has no cells if the file stores none, or a damaged one.
	Puzzle, Solution solver.Board
	// Symbols are the file's characters for the digits, for [solver.Board.Append].
	Symbols string
}

// Boards is [Records] for puzzles of every size, and pencilmarks.
func Boards(ctx context.Context, source datasets.Source) iter.Seq2[BoardRecord, error] {
	return eachRecord(ctx, source, (*datasets.Block).ParseAny, func(b *input.Block, i int) BoardRecord {
		record := BoardRecord{File: b.File.Name, Line: b.Records[i].Line}
		if b.Records[i].Err != nil {
			return record
		}
		record.Puzzle = b.Puzzle(i).Clone()
		record.Symbols = cmp.Or(b.Symbols(i), solver.Symbols)
		if b.StoredBoard(i, &record.Solution) != nil {
			record.Solution = solver.Board{}
		}
		return record
	})
}

func eachRecord[R any](
	ctx context.Context, source datasets.Source,
	parse func(*datasets.Block), recordOf func(*input.Block, int) R,
) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		var none R
		stream, err := input.Open(ctx, source)
		if err != nil {
			yield(none, err)
			return
		}
		defer stream.Close()
		for _, f := range stream.Files {
			f.Narrow(f.Layout.SolutionColumn())
		}
		for b, err := range stream.Blocks(parse) {
			if err != nil {
				yield(none, err)
				return
			}
			for i, r := range b.Records {
				var fault error
				if r.Err != nil {
					fault = &datasets.Error{File: b.File.Name, Line: r.Line, Err: r.Err}
				}
				if !yield(recordOf(b, i), fault) {
					return
				}
			}
		}
	}
}
