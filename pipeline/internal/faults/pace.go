package faults

import (
	"sync"
	"time"
)

const (
	// A batch should be this much work, or this many start-ups if that is more.
	batchWork     = 500 * time.Millisecond
	batchStartUps = 30
	// growth is how many times larger than any before it a batch may be.
	growth = 10
	// A batch has stalled when it takes this many times as long as expected,
	// and the allowance for a busy machine on top.
	stallFactor    = 4
	stallAllowance = 200 * time.Millisecond
	// memory is the share of its weight that a run keeps at each later one.
	memory = 0.75
)

// A pace predicts a run's time as a start-up and a time for each puzzle.
type pace struct {
	mu            sync.Mutex
	startUp       time.Duration // the shortest run
	work, puzzles float64       // weighted sums over the runs, without their start-ups
	largest       int           // batch, or 0 before the first run has ended
}

// learn takes in a run that ended by itself, and returns its time without the start-up.
func (p *pace) learn(puzzles int, took time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.largest == 0 || took < p.startUp {
		p.startUp = took
	}
	p.largest = max(p.largest, puzzles)
	p.work = memory*p.work + float64(took-p.startUp)
	p.puzzles = memory*p.puzzles + float64(puzzles)
	return took - p.startUp
}

// wellWithin reports whether a start-up and some work fill less than half of limit.
func (p *pace) wellWithin(work, limit time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.startUp+work <= limit/2
}

func (p *pace) perPuzzle() float64 { return max(p.work/p.puzzles, 1) }

// batchSize returns the size of the next batch, which should end well within
// timeout, and within the time left.
func (p *pace) batchSize(timeout, left time.Duration) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.largest < 2 {
		return p.largest + 1 // it takes two sizes to tell a slow start from slow solving
	}
	work := min(max(batchWork, batchStartUps*p.startUp), (timeout-p.startUp)/3, left)
	return int(max(min(float64(work)/p.perPuzzle(), growth*float64(p.largest)), 1))
}

// limit returns the time after which a batch is stopped.
func (p *pace) limit(puzzles int, timeout time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if puzzles == 1 || p.largest == 0 {
		return timeout
	}
	expected := float64(p.startUp) + float64(puzzles)*p.perPuzzle()
	return time.Duration(min(stallFactor*expected+float64(stallAllowance), float64(timeout)))
}
