package lanes

import (
	"sync/atomic"
	"time"

	"github.com/gridmill/gridmill/internal/host"
)

// A ledger measures the engine's time, and charges it to puzzles by their work.
//
// The unit of work is one round in one lane, and its rate is kept steady, so
// that the order of the puzzles' times is that of their work. The rate rests on
// the kernel's quickest round, which start-up, idle lanes and other programs do
// not change. What that leaves unpaid is a debt, which raises the rate slowly.
type ledger struct {
	lanes, rounds int
	rate          int64 // in 256ths of a nanosecond

	time time.Duration // unpaid
	work int64         // unpaid
	done int64         // all work so far

	booked   time.Duration // the clock's reading, up to which time is counted
	quickest time.Duration // of the kernel's rounds, or 0 before the first
}

const (
	// fullRound is the cost of a round with all lanes busy, in quickest rounds of
	// the kernel alone. It is on the low side, since a debt is repaid smoothly,
	// and a rate that the unpaid time cannot afford jumps about.
	fullRound = 1.25
	// longestStep is the most that the time between two readings counts for, in
	// the same unit. It is longer only if the thread was off its core.
	longestStep = 12
	// repayment is the work over which a debt is spread: some tens of milliseconds.
	repayment = 1 << 19
	// opening is the work, about 15 milliseconds', that pays the opening rate.
	opening = 1 << 18
	// warmUp is the number of rounds after which the quickest is not a cold one.
	warmUp = 3
)

// openingRound has, for each width of kernel, the quickest round of the first
// ledger to warm up. All ledgers open at its rate, so that the workers on a small
// file charge alike, even if their cores differ.
var openingRound [maxLanes/64 + 1]atomic.Int64

// resume begins time that is the lanes' own.
func (l *ledger) resume() { l.booked = host.Now() }

// book counts the time since the last reading, and returns it.
func (l *ledger) book() (took time.Duration) {
	now := host.Now()
	took, l.booked = now-l.booked, now
	if l.quickest > 0 {
		took = min(took, longestStep*l.quickest)
	}
	l.time += took
	return took
}

// endRound follows a round of the kernel, before which the time was booked.
func (l *ledger) endRound(busyLanes int) {
	if took := l.book(); l.quickest == 0 || took < l.quickest {
		l.quickest = took
	}
	if l.rounds++; l.rounds == warmUp {
		l.time = min(l.time, warmUp*longestStep*l.quickest) // a stall could not be told until now
		openingRound[l.lanes/64].CompareAndSwap(0, int64(l.quickest))
	}
	l.addWork(int64(busyLanes))
}

// addWork also sets the rate, to no more than the unpaid time allows.
func (l *ledger) addWork(work int64) {
	l.work, l.done = l.work+work, l.done+work
	steady := fullRound*float64(l.quickest)/float64(l.lanes) + float64(l.time)/repayment
	if round := openingRound[l.lanes/64].Load(); l.done < opening && round > 0 {
		steady = fullRound * float64(round) / float64(l.lanes)
	}
	affordable := float64(l.time) / float64(max(l.work, 1))
	l.rate = int64(256 * max(min(steady, affordable), 1)) // never zero, even where the clock is coarse
}

func (l *ledger) price(work int64) time.Duration { return time.Duration(l.rate * work >> 8) }

// charge takes work off the ledger, and returns its price.
func (l *ledger) charge(work int64) time.Duration {
	price := l.price(work)
	l.time, l.work = l.time-price, l.work-work
	return price
}
