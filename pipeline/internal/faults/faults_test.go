package faults

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
)

const (
	timeout = time.Minute
	forever = 1000 * time.Hour
)

// A model is a solver on a clock of its own. It never knows where a run failed.
type model struct {
	startUp time.Duration
	cost    func(puzzle int) time.Duration
	crashes func(from, to int) bool
	// hangsAbove, unless 0, is the largest batch that it can take.
	hangsAbove int

	spent time.Duration
}

func (m *model) run(_ context.Context, from, to int, limit time.Duration) (Outcome, error) {
	o := Outcome{Time: m.startUp}
	for i := from; i < to && o.Time <= limit; i++ {
		o.Time += m.cost(i)
	}
	switch {
	case o.Time > limit || m.hangsAbove > 0 && to-from > m.hangsAbove:
		o = Outcome{limit, []Fault{TimedOut(0, limit)}, true}
	case m.crashes != nil && m.crashes(from, to):
		o.Faults, o.Unsure = []Fault{{Kind: Crash}}, true
	}
	m.spent += o.Time
	return o, nil
}

func (m *model) find(t rapid.TB, task Task) ([]Fault, int) {
	task.Run = m.run
	found, end, err := (&Finder{Timeout: timeout}).Find(context.Background(), task)
	if err != nil {
		t.Fatal(err)
	}
	return found, end
}

func each(d time.Duration) func(int) time.Duration { return func(int) time.Duration { return d } }

func TestFindsExactlyTheFaults(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 3000).Draw(t, "puzzles")
		odd := rapid.MapOf(rapid.IntRange(0, n-1), rapid.SampledFrom([]string{"slow", "too slow", "hang", "crash"})).Draw(t, "odd")
		costs := map[string]time.Duration{"slow": timeout / 2, "too slow": timeout + 1, "hang": forever}
		m := &model{
			startUp: rapid.SampledFrom([]time.Duration{time.Millisecond, 2 * time.Second}).Draw(t, "start-up"),
			cost:    func(i int) time.Duration { return max(costs[odd[i]], 100*time.Microsecond) },
			crashes: func(from, to int) bool {
				for i, how := range odd {
					if how == "crash" && from <= i && i < to {
						return true
					}
				}
				return false
			},
		}
		var want []Fault
		for i := range n {
			switch odd[i] {
			case "too slow", "hang":
				want = append(want, TimedOut(i, timeout))
			case "crash":
				want = append(want, Fault{Puzzle: i, Kind: Crash})
			}
		}
		found, end := m.find(t, Task{To: n})
		if !slices.EqualFunc(found, want, func(a, b Fault) bool { return a.Puzzle == b.Puzzle && a.Kind == b.Kind && a.Detail == b.Detail }) || end != n {
			t.Errorf("got %v up to %d, want %v", found, end, want)
		}
	})
}

func TestSoundSolverCostsLittleMoreThanItsWork(t *testing.T) {
	for _, startUp := range []time.Duration{time.Millisecond, 30 * time.Millisecond, 500 * time.Millisecond} {
		m := &model{startUp: startUp, cost: each(time.Millisecond)}
		if found, _ := m.find(t, Task{To: 200_000}); found != nil || m.spent > 220*time.Second {
			t.Errorf("with a start-up of %v, 200 s of work took %v: %v", startUp, m.spent, found)
		}
	}
}

func TestHangCostsOneTimeout(t *testing.T) {
	m := &model{startUp: time.Millisecond, cost: func(i int) time.Duration {
		return map[bool]time.Duration{true: forever, false: 10 * time.Microsecond}[i%7000 == 6999]
	}}
	found, _ := m.find(t, Task{To: 100_000, StopAtFirst: true})
	if len(found) != 1 || found[0].Puzzle != 6999 || m.spent > timeout+3*time.Second {
		t.Errorf("found %v in %v", found, m.spent)
	}
}

func TestFailureOnlyInABatchIsAFault(t *testing.T) {
	for kind, m := range map[Kind]*model{
		Crash: {cost: each(time.Microsecond), crashes: func(from, to int) bool { return to-from > 50 }},
		Hang:  {cost: each(time.Microsecond), hangsAbove: 50},
	} {
		found, _ := m.find(t, Task{To: 1000, StopAtFirst: true})
		if len(found) != 1 || found[0].Kind != kind || !strings.Contains(found[0].Detail, "in a batch of 200 puzzles") {
			t.Errorf("got %v, want kind %v", found, kind)
		}
	}
}

func TestBudget(t *testing.T) {
	for name, cost := range map[string]func(int) time.Duration{
		"slow from the start": each(2 * time.Second),
		"slow later":          func(i int) time.Duration { return time.Duration(min(i/500, 1)) * time.Second },
	} {
		m := &model{cost: cost}
		found, end := m.find(t, Task{To: 10_000, Budget: 10 * time.Second})
		if found != nil || end < 3 || m.spent > 20*time.Second {
			t.Errorf("%s: got %v up to %d in %v", name, found, end, m.spent)
		}
	}
}
