package pool

import (
	"context"
	"errors"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridmill/gridmill/solver"
)

// hoarder takes every batch that is ready, then finishes the newest first.
type hoarder struct{}

func (hoarder) Solve(ctx context.Context, feed solver.Feed) error {
	var held []*solver.Batch
	for ctx.Err() == nil {
		for batch := feed.Next(); batch != nil; batch = feed.Next() {
			held = append(held, batch)
		}
		if len(held) == 0 {
			return nil
		}
		batch := held[len(held)-1]
		held = held[:len(held)-1]
		time.Sleep(time.Millisecond)
		feed.Done(batch)
	}
	return ctx.Err()
}

type block struct {
	number int
	batch  solver.Batch
}

// numbers returns a job of n blocks, each of which needs number%3 batches solved.
func numbers(n, workers int, written *[]int) Job[block] {
	next := 0
	return Job[block]{
		Workers: workers,
		Read: func(_ context.Context, b *block, _ int) error {
			if b.number = next; next == n {
				return io.EOF
			}
			next++
			return nil
		},
		NewWorker: func(context.Context) Worker[block] {
			return Worker[block]{Solver: hoarder{}, Advance: func(b *block, step int) (*solver.Batch, error) {
				if step < b.number%3 {
					return &b.batch, nil
				}
				return nil, nil
			}}
		},
		Write: func(b *block) (int, error) {
			*written = append(*written, b.number)
			return 1, nil
		},
	}
}

func wantFirst(t *testing.T, n int, written []int) {
	t.Helper()
	want := make([]int, n)
	for i := range want {
		want[i] = i
	}
	if !slices.Equal(written, want) {
		t.Errorf("wrote %v, want the first %d blocks", written, n)
	}
}

func TestBlocksAreWrittenInOrderFromBoundedMemory(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		synctest.Test(t, func(t *testing.T) {
			var written []int
			job := numbers(500, workers, &written)
			read, seen := job.Read, map[*block]bool{}
			job.Read = func(ctx context.Context, b *block, records int) error {
				seen[b] = true
				return read(ctx, b, records)
			}
			if err := Run(t.Context(), job); err != nil || len(seen) > workers*blocksPerWorker {
				t.Errorf("%d workers used %d blocks: %v", workers, len(seen), err)
			}
			wantFirst(t, 500, written)
		})
	}
}

var errBroken = errors.New("broken")

func TestReadErrorComesAfterTheBlocksBeforeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var written []int
		job := numbers(40, 3, &written)
		read := job.Read
		job.Read = func(ctx context.Context, b *block, records int) error {
			if read(ctx, b, records) != nil {
				return errBroken
			}
			return nil
		}
		if err := Run(t.Context(), job); !errors.Is(err, errBroken) {
			t.Errorf("got %v", err)
		}
		wantFirst(t, 40, written)
	})
}

func TestWriteEndsAnEndlessJob(t *testing.T) {
	for _, c := range []struct{ cause, want error }{{ErrStop, nil}, {errBroken, errBroken}} {
		synctest.Test(t, func(t *testing.T) {
			var written []int
			job := numbers(-1, 3, &written)
			write := job.Write
			job.Write = func(b *block) (int, error) {
				if b.number == 25 {
					return 0, c.cause
				}
				return write(b)
			}
			if err := Run(t.Context(), job); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			wantFirst(t, 25, written)
		})
	}
}

func TestAdvanceErrorEndsTheJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := numbers(-1, 3, new([]int))
		job.NewWorker = func(context.Context) Worker[block] {
			return Worker[block]{Solver: hoarder{}, Advance: func(b *block, step int) (*solver.Batch, error) {
				if step == 0 {
					return &b.batch, nil
				}
				return nil, errBroken
			}}
		}
		if err := Run(t.Context(), job); !errors.Is(err, errBroken) {
			t.Errorf("got %v", err)
		}
	})
}

func TestInterruptionSalvagesTheNextBlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var written []int
		job := numbers(12, 2, &written)
		job.NewWorker = func(context.Context) Worker[block] {
			return Worker[block]{Solver: hoarder{}, Advance: func(b *block, _ int) (*solver.Batch, error) {
				if b.number == 10 {
					return &b.batch, nil // for ever
				}
				return nil, nil
			}}
		}
		salvaged := -1
		job.Salvage = func(b *block) error {
			salvaged = b.number
			return nil
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := Run(ctx, job); !errors.Is(err, context.DeadlineExceeded) || salvaged != 10 {
			t.Errorf("got %v, and salvaged block %d", err, salvaged)
		}
		wantFirst(t, 10, written)
	})
}

func TestSlowUnevenRecordsComeOneByOne(t *testing.T) {
	for cost, want := range map[time.Duration]int{time.Millisecond: minBlock, time.Second: 1} {
		synctest.Test(t, func(t *testing.T) {
			p, size := pace{uneven: true}, 0
			for range minBlock {
				time.Sleep(time.Duration(size) * cost)
				p.written.Add(int64(size))
				size = p.blockSize(1)
			}
			if size != want {
				t.Errorf("at %v a record, a block holds %d, want %d", cost, size, want)
			}
		})
	}
}

func TestBlockSizeFollowsTheCost(t *testing.T) {
	for cost, want := range map[time.Duration][2]int{
		100 * time.Nanosecond: {maxBlock, maxBlock},
		20 * time.Microsecond: {240, 260},
		time.Second:           {minBlock, minBlock},
	} {
		synctest.Test(t, func(t *testing.T) {
			var p pace
			size := p.blockSize(1)
			if size != 1 {
				t.Errorf("the first block holds %d records", size)
			}
			for range 2 * minBlock {
				time.Sleep(time.Duration(size) * cost)
				p.written.Add(int64(size))
				size = p.blockSize(1)
			}
			if size < want[0] || size > want[1] {
				t.Errorf("at %v a record, a block holds %d, want %v", cost, size, want)
			}
		})
	}
}
