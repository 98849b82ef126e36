package lanes

import (
	"math"
	"testing"
	"time"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// varied returns a batch with searches that end in every way: at once, with the
// whole tree seen, at the limit while other lanes work ahead, and over the budget.
func varied() *solver.Batch {
	maker, batch := specimen.NewMaker(1), new(solver.Batch)
	for range 20 {
		batch.Puzzles = append(batch.Puzzles, maker.Full(), maker.Any(), maker.Shuffle(specimen.Hard), loosened(maker))
	}
	batch.Results = make([]solver.Result, len(batch.Puzzles))
	return batch
}

func TestTimeFollowsWork(t *testing.T) {
	batch := varied()
	if err := solver.SolveBatch(t.Context(), New(solver.Options{MaxGuesses: shortBudget}), batch); err != nil {
		t.Fatal(err)
	}
	full := batch.Results[0]
	if full.Work != 1 || full.Time <= 0 {
		t.Fatalf("a full grid gave %+v", full)
	}
	for _, r := range batch.Results {
		if rate := r.Time / time.Duration(r.Work); rate != full.Time {
			t.Errorf("%d rounds took %v, but one took %v", r.Work, r.Time, full.Time)
		}
	}
}

func TestLastBatchPaysAllThatIsLeft(t *testing.T) {
	for _, maxGuesses := range []int64{shortBudget, math.MaxInt64} {
		e := withShortBudget(fastest(), solver.Options{MaxGuesses: maxGuesses})
		if err := solver.SolveBatch(t.Context(), e, varied()); err != nil || e.ledger.work != 0 {
			t.Errorf("%d rounds are unpaid, and the error is %v", e.ledger.work, err)
		}
	}
}

func TestLedgerSharesTimeAndOmitsAStall(t *testing.T) {
	l := ledger{shortest: time.Microsecond}
	l.start()
	l.booked -= time.Second
	l.tick(6)
	first, second := []solver.Result{{Status: solver.Unique, Work: 2}, {}}, []solver.Result{{Status: solver.Unique, Work: 4}}
	l.charge(first, 2)
	l.charge(second, 4)
	const third = longestRound * time.Microsecond / 3
	if first[0].Time != third || first[1].Time != 0 || second[0].Time != 2*third {
		t.Errorf("got %+v and %+v, want %v, nothing and %v", first, second, third, 2*third)
	}
}
