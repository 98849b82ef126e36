package explain

import (
	"context"
	"strconv"
	"sync"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A Trace is the way to a puzzle's first solution, or the proof that it has none. Both
// its forms are nil if the method does not apply to the puzzle, or a bound was reached.
type Trace struct {
	// Events is a cell of the type [EventsType].
	Events []byte
	// Text has the steps' sentences, and no line end after the last.
	Text []byte
	// TooLong says that a bound was reached.
	TooLong bool
}

// A Tracer makes the trace of one puzzle at a time, and reuses its memory.
type Tracer struct {
	config *Config
	trace  Trace
	steps  int64

	rater ladder.Rater
	// singles remembers the words of each, since they are most of the steps.
	singles map[ladder.Single][]byte
}

var tracers = sync.Pool{New: func() any { return &Tracer{singles: map[ladder.Single][]byte{}} }}

// NewTracer returns a tracer for the config's method and bounds. It must be closed.
func NewTracer(config *Config) *Tracer {
	t := tracers.Get().(*Tracer)
	t.config = config
	return t
}

// Close leaves the tracer's memory to another.
func (t *Tracer) Close() {
	t.config = nil
	tracers.Put(t)
}

// Trace traces a puzzle, given its result under [Config.Solver]. The trace is valid until
// the next call.
func (t *Tracer) Trace(ctx context.Context, puzzle *solver.Grid, result *solver.Result) (Trace, error) {
	t.trace, t.steps = Trace{Events: t.trace.Events[:0], Text: t.trace.Text[:0]}, 0
	var err error
	switch status, human := result.Status, t.config.isHuman(); {
	case human && status == solver.Unique:
		err = t.rate(ctx, puzzle, &result.Solution)
	case !human && (status.HasSolution() || status == solver.Unsolvable):
		err = t.search(ctx, puzzle)
	default:
		return Trace{}, nil
	}
	if err != nil || t.trace.TooLong {
		return Trace{TooLong: t.trace.TooLong}, err
	}
	return Trace{Events: t.trace.Events, Text: t.trace.Text[:len(t.trace.Text)-1]}, nil
}

// nextStep counts a step, and reports whether the trace has room for it.
func (t *Tracer) nextStep() bool {
	t.steps++
	t.trace.TooLong = t.steps > t.config.maxSteps()
	return !t.trace.TooLong
}

func (t *Tracer) search(ctx context.Context, puzzle *solver.Grid) error {
	var last move
	events := scribe{trace: &t.trace}
	observe := func(s *matching.Step) {
		if s.Kind != matching.Start && !t.nextStep() {
			return
		}
		last.advance(s)
		events.follow(puzzle, &last)
		t.trace.Text = last.step(puzzle).appendNumbered(t.trace.Text, 0)
	}
	options := solver.Options{Limit: 1, MaxGuesses: t.config.Search.MaxGuesses}
	_, err := solver.Solve(ctx, matching.NewObserved(options, observe), *puzzle)
	return err
}

func (t *Tracer) rate(ctx context.Context, puzzle, solution *solver.Grid) error {
	t.trace.Text = append(t.trace.Text, "0  start: "+pencilIn+"\n"...)
	options := ladder.Options{Max: t.config.maxRating(), Trace: t.addDeduction, Single: t.addSingle}
	rated, err := t.rater.Rate(ctx, puzzle, solution, options)
	t.trace.TooLong = t.trace.TooLong || rated.Empty > 0
	t.trace.add(event{solved, none, none, none, none})
	return err
}

func (t *Tracer) addDeduction(taken ladder.Step) {
	if !t.nextStep() {
		return
	}
	technique := byte(taken.Technique)
	if placed := taken.Placed; placed.Digit != 0 {
		t.trace.add(event{place, byte(placed.Cell), placed.Digit, technique, none})
	}
	for _, c := range taken.Removed {
		t.trace.add(event{remove, byte(c.Cell), c.Digit, technique, none})
	}
	words := deduction{&taken}.words()
	t.trace.Text = words.appendText(t.trace.Text, strconv.FormatInt(t.steps, 10), 0)
}

func (t *Tracer) addSingle(single ladder.Single) {
	if !t.nextStep() {
		return
	}
	t.trace.add(event{place, byte(single.Cell), single.Digit, byte(single.Technique), none})
	text, known := t.singles[single]
	if !known {
		words := deduction{new(single.Step())}.words()
		text = words.appendText(nil, "", 0)
		t.singles[single] = text
	}
	t.trace.Text = append(strconv.AppendInt(t.trace.Text, t.steps, 10), text...)
}
