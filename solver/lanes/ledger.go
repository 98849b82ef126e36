package lanes

import (
	"time"

	"github.com/gridmill/gridmill/internal/clock"
	"github.com/gridmill/gridmill/solver"
)

// A ledger measures the engine's time, and charges it to puzzles by their work.
//
// The unit of work is one round in one lane. All the puzzles of a batch pay the
// same rate: the time that is still unpaid when the batch ends, over the work
// that is still unpaid. So the last batch pays all that is left.
type ledger struct {
	time time.Duration // unpaid
	work int64         // unpaid

	booked   time.Duration // the clock's reading, up to which time is counted
	shortest time.Duration // of all rounds, or 0 before the first
}

// longestRound is the most that a round counts for, in shortest rounds. Rounds
// differ by less, so a longer one means that the thread was off its core.
const longestRound = 12

// start begins a call of Solve.
func (l *ledger) start() { *l = ledger{booked: clock.Now(), shortest: l.shortest} }

// tick ends a round.
func (l *ledger) tick(busyLanes int) {
	if took := l.book(); l.shortest == 0 || took < l.shortest {
		l.shortest = took
	}
	l.work += int64(busyLanes)
}

// pause and resume enclose time that is not the lanes' own.
func (l *ledger) pause()  { l.book() }
func (l *ledger) resume() { l.booked = clock.Now() }

func (l *ledger) book() (took time.Duration) {
	now := clock.Now()
	took, l.booked = now-l.booked, now
	if l.shortest > 0 {
		took = min(took, longestRound*l.shortest)
	}
	l.time += took
	return took
}

// pay takes work off the ledger, and returns its rate in nanoseconds.
func (l *ledger) pay(work int64) (rate float64) {
	rate = float64(l.time) / float64(max(l.work, work, 1))
	l.time -= time.Duration(rate * float64(work))
	l.work -= work
	return rate
}

// share is never zero, even where the system's clock is coarse.
func share(rate float64, work int64) time.Duration {
	return max(time.Duration(rate*float64(work)), 1)
}

// charge gives a time to the finished results that have none. Their work adds
// up to work.
func (l *ledger) charge(results []solver.Result, work int64) {
	rate := l.pay(work)
	for i := range results {
		if r := &results[i]; r.Time == 0 && r.Status != solver.Pending {
			r.Time = share(rate, r.Work)
		}
	}
}
