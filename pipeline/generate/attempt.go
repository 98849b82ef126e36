package generate

import (
	"math"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
)

// Changing either of these changes the puzzles of a seed.
const (
	maxRounds = 400 // how often an attempt digs before it fails
	refills   = 5   // how many random cells it fills in between
)

// An attempt is the search for one puzzle. It runs until it needs a solver's
// verdict on its puzzle, and goes on when [attempt.resume] brings that.
type attempt struct {
	partialGrid
	request *Request
	stream  random.Stream
	state   state
	floor   int // digging goes no lower than this many clues

	// queue[tried:queued] holds a cell of each pair that is still to be tried.
	queue         [solver.NumCells]uint8
	tried, queued int

	rounds      int
	nearest     cellSet // the clues of the puzzle that missed by least
	nearestMiss miss
	result      solver.Result // of the puzzle that was found
}

type state uint8

const (
	digging state = iota // is the puzzle unique without the pair last taken?
	grading              // how many guesses does the finished puzzle need?
	found
	failed
)

// A miss is how far a puzzle is from the request. Clues count first.
type miss struct{ clues, guesses int64 }

func (m miss) worseThan(n miss) bool {
	return m.clues > n.clues || m.clues == n.clues && m.guesses > n.guesses
}

func (a *attempt) start(request *Request, number uint64) {
	*a = attempt{request: request, stream: random.New(request.Seed, number), nearestMiss: miss{clues: math.MaxInt64}}
	solution := randomGrid(&a.stream)
	a.partialGrid = newPartialGrid(&solution)
	if clues := request.Clues; clues != nil {
		least, most := int(max(clues.Min, fewestClues)), int(min(clues.Max, solver.NumCells))
		a.floor = least + a.stream.Below(most-least+1)
	}
	a.enqueue(a.clues)
	a.dig()
}

// enqueue adds the pairs of the given cells to the queue, in random order.
func (a *attempt) enqueue(cells cellSet) {
	first := a.queued
	for c := range uint8(solver.NumCells) {
		if !cells.and(only(c)).empty() && c <= a.request.Symmetry.partner(c) {
			a.queue[a.queued] = c
			a.queued++
		}
	}
	a.stream.Shuffle(a.queue[first:a.queued])
}

// dig takes clues until it has a question for the solver.
func (a *attempt) dig() {
	for a.tried < a.queued {
		c := a.queue[a.tried]
		partner := a.request.Symmetry.partner(c)
		a.tried++
		a.take(c)
		a.take(partner)
		switch {
		case a.clues.len() < a.floor:
			a.putPair(c)
		case a.forced(c) && (partner == c || a.forced(partner)):
		case a.swappable(c) || partner != c && a.swappable(partner):
			a.putPair(c)
		default:
			a.state = digging
			return
		}
	}
	// The solver sees every finished puzzle, so its uniqueness never rests on
	// the shortcuts above.
	a.state = grading
}

func (a *attempt) putPair(c uint8) {
	a.put(c)
	a.put(a.request.Symmetry.partner(c))
}

// resume takes the solver's result for the attempt's puzzle.
func (a *attempt) resume(result *solver.Result) {
	switch {
	case a.state == digging && result.Status == solver.Multiple:
		a.putPair(a.queue[a.tried-1])
		a.dig()
	case result.Status != solver.Unique:
		a.state = failed // undecided: neither keeping nor taking the clue is proven right
	case a.state == digging:
		a.dig()
	default:
		a.grade(result)
	}
}

// grade ends a round, and starts another if the puzzle misses the request.
func (a *attempt) grade(result *solver.Result) {
	m := miss{a.request.Clues.distance(int64(a.clues.len())), a.request.Guesses.distance(result.Guesses)}
	a.rounds++
	switch {
	case m == miss{}:
		a.state, a.result = found, *result
	case a.rounds == maxRounds:
		a.state = failed
	default:
		if !m.worseThan(a.nearestMiss) {
			a.nearest, a.nearestMiss = a.clues, m
		}
		a.refill()
		a.dig()
	}
}

// refill goes back to the nearest puzzle and adds clues to it. They join the
// queue last, or digging would just take them away again.
func (a *attempt) refill() {
	for c := range uint8(solver.NumCells) {
		if a.take(c); !a.nearest.and(only(c)).empty() {
			a.put(c)
		}
	}
	for range refills {
		a.putPair(uint8(a.stream.Below(solver.NumCells)))
	}
	a.tried, a.queued = 0, 0
	a.enqueue(a.nearest)
	a.enqueue(a.clues.without(a.nearest))
}
