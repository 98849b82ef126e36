package lanes

import (
	"math"
	"testing"
	"time"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// An unpaidWork is a feed of one batch, that notes the ledger's work at its end.
type unpaidWork struct {
	batch  *solver.Batch
	ledger *ledger
	work   int64
}

func (f *unpaidWork) Next() (batch *solver.Batch) {
	batch, f.batch = f.batch, nil
	return batch
}

func (f *unpaidWork) Done(*solver.Batch) { f.work = f.ledger.work }

// The searches end in every way: at once, with the whole tree seen, at the limit
// while other lanes work ahead, over the budget, and handed over.
func TestEveryRoundIsChargedOrWrittenOff(t *testing.T) {
	maker, puzzles := specimen.NewMaker(1), []solver.Grid{}
	for range 20 {
		puzzles = append(puzzles, maker.Full(), maker.Any(), maker.Shuffle(specimen.Hard), loosened(maker))
	}
	for _, maxGuesses := range []int64{shortBudget, math.MaxInt64} {
		e, results := withShortBudget(fastest().new(), solver.Options{MaxGuesses: maxGuesses}), make([]solver.Result, len(puzzles))
		feed := &unpaidWork{&solver.Batch{Puzzles: puzzles, Results: results}, &e.ledger, -1}
		if err := e.Solve(t.Context(), feed); err != nil || feed.work != 0 {
			t.Errorf("%d rounds are unpaid, and the error is %v", feed.work, err)
		}
		for _, r := range results {
			if r.Work <= 0 || r.Time <= 0 {
				t.Errorf("got %+v", r)
			}
		}
	}
}

// The ledger of these tests has 100 lanes, and a quickest round of 10µs.
const usualRate = fullRound * 100 * time.Nanosecond

// pretend books a round, and charges each of its lanes.
func pretend(l *ledger, took time.Duration, busyLanes int) (price time.Duration) {
	l.time += took
	l.addWork(int64(busyLanes))
	for range busyLanes {
		price = l.charge(1)
	}
	return price
}

func TestIdleLanesHardlyMoveTheRate(t *testing.T) {
	l := &ledger{lanes: 100, quickest: 10 * time.Microsecond, done: opening}
	for range 100 {
		if price := pretend(l, 10*time.Microsecond, 1); price < usualRate || price > usualRate*102/100 {
			t.Fatalf("a round costs %v, want about %v", price, usualRate)
		}
	}
}

func TestWorkersOpenAtOneRate(t *testing.T) {
	var prices [2]time.Duration
	for i := range prices {
		e := newEngine(new(plain), solver.Options{})
		solve(t, e, specimen.Hard)
		e.ledger.quickest *= time.Duration(1 + i)
		prices[i] = pretend(&e.ledger, time.Duration(1+i)*time.Second, 1)
	}
	if prices[0] != prices[1] {
		t.Errorf("a round costs %v with one worker, and %v with a slower one", prices[0], prices[1])
	}
}

func TestSharesOfALongRunAddUp(t *testing.T) {
	const rounds = 200_000
	for _, took := range []time.Duration{11 * time.Microsecond, 30 * time.Microsecond} {
		l := &ledger{lanes: 100, quickest: 10 * time.Microsecond, done: opening}
		for range rounds {
			pretend(l, took, 100)
		}
		if l.time < 0 || l.time > rounds*took/50 {
			t.Errorf("%v of %v is unpaid", l.time, rounds*took)
		}
	}
}

func TestAStallIsNotBooked(t *testing.T) {
	l := ledger{quickest: time.Microsecond}
	l.resume()
	l.booked -= time.Second
	if l.book(); l.time != longestStep*time.Microsecond {
		t.Errorf("booked %v", l.time)
	}
}
