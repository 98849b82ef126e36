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
)

// A pace sizes blocks by the cost of their records.
type pace struct {
	written atomic.Int64 // records since the last block was sized

	recent float64 // records written in about the last blockTime
	sized  time.Time
	blocks int // before the least size reached minBlock
}

// blockSize returns how many records the next block should hold.
func (p *pace) blockSize(workers int) int {
	now := time.Now()
	// A moving average of the rate, with the new records spread over the time they took.
	elapsed := float64(max(now.Sub(p.sized), 1)) / float64(blockTime)
	weight := -math.Expm1(-elapsed)
	p.recent += weight * (float64(p.written.Swap(0))/elapsed - p.recent)
	p.sized = now
	least := 1 << (p.blocks / workers) // doubles once each worker has had a block
	if least < minBlock {
		p.blocks++
	}
	return min(max(int(p.recent)/workers, least), maxBlock)
}
