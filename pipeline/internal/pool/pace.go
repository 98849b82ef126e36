package pool

import (
	"math"
	"sync/atomic"
	"time"
)

const (
	// blockTime is how long a worker should need for a block: long enough to
	// dwarf its handling, and short enough that all workers finish together.
	blockTime = 5 * time.Millisecond
	// maxBlock keeps a block of easy puzzles near the size of a core's cache.
	maxBlock = 1024
	// minBlock lets a worker's blocks fill the 512 lanes of the widest kernel,
	// however slow the puzzles are. Only the first blocks are smaller, so that
	// a handful of slow puzzles still reaches every core.
	minBlock = 512 / blocksPerWorker
	// unevenTime caps the least block of an uneven job, whose records may take seconds
	// each. Progress and checkpoints wait for whole blocks.
	unevenTime = 250 * time.Millisecond
)

// A pace sizes blocks by the cost of their records.
type pace struct {
	uneven  bool
	written atomic.Int64 // records since the last block was sized

	recent float64 // records written in about the last blockTime
	lately float64 // and in about the last unevenTime
	sized  time.Time
	blocks int // before the least size reached minBlock
}

// blockSize returns how many records the next block should hold.
func (p *pace) blockSize(workers int) int {
	now := time.Now()
	written, elapsed := float64(p.written.Swap(0)), max(now.Sub(p.sized), 1)
	p.recent = movingCount(p.recent, written, elapsed, blockTime)
	p.lately = movingCount(p.lately, written, elapsed, unevenTime)
	p.sized = now
	least := 1 << (p.blocks / workers) // doubles once each worker has had a block
	if least < minBlock {
		p.blocks++
	}
	if p.uneven {
		least = min(least, 1+int(p.lately)/workers)
	}
	return min(max(int(p.recent)/workers, least), maxBlock)
}

// movingCount updates the average number of records in a span of time, with the new ones
// spread over the time that they took.
func movingCount(average, records float64, took, span time.Duration) float64 {
	spans := float64(took) / float64(span)
	weight := -math.Expm1(-spans)
	return average + weight*(records/spans-average)
}
