package check

import (
	"math"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A subBatch is the puzzles of a batch that share a limit, since a solver's is fixed.
type subBatch struct {
	mixed.List
	from []int // their places in the whole batch
}

// solve solves each puzzle of batch at its limit, if that is above floor.
func (s *subBatch) solve(
	w *run.Worker, variant registry.Variant, batch *solver.Batch, limits []int64, floor int64,
) error {
	for {
		next := int64(math.MaxInt64)
		for _, limit := range limits {
			if limit > floor {
				next = min(next, limit)
			}
		}
		if next == math.MaxInt64 {
			return nil
		}
		if slices.Min(limits) == slices.Max(limits) {
			return w.SolveNow(variant, next, batch)
		}
		s.Reset()
		s.from = s.from[:0]
		for k := range limits {
			if limits[k] == next {
				s.Add(mixed.At(batch, k).Puzzle)
				s.from = append(s.from, k)
			}
		}
		if err := w.SolveNow(variant, next, s.Batch(true)); err != nil {
			return err
		}
		for i, k := range s.from {
			store(batch, k, s.At(i))
		}
		floor = next
	}
}

// store copies an answer to place k of a batch.
func store(batch *solver.Batch, k int, a mixed.Answer) {
	if k < len(batch.Puzzles) {
		batch.Results[k] = *a.Result
		copy(batch.Seconds[k][:], a.Second.Cells)
		return
	}
	e := &batch.Boards[k-len(batch.Puzzles)]
	e.Result = *a.Result
	e.Solution.CopyFrom(a.Solution)
	e.Second.CopyFrom(a.Second)
}
