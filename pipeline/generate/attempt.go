package generate

import (
	"cmp"
	"math"

	"github.com/gridmill/gridmill/internal/ladder"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/solver"
)

// Changing either of these changes the puzzles of a seed.
const (
	maxRounds = 400 // how often an attempt digs before it fails
	refills   = 5   // how many random cells it fills in between
)

// An attempt is the search for one puzzle. It is a [dig.Search].
type attempt struct {
	dig.Digger
	group  *attempts
	stream random.Stream
	// digging says that the solver is asked about a clue, and not about a finished
	// puzzle. It sees every one of those, so that uniqueness never rests on a shortcut.
	digging bool

	rounds      int
	nearest     dig.Clues // of the puzzle that missed by least
	nearestMiss miss
	result      solver.Result // of the puzzle that was found, if its status is Unique
}

// A miss is how far a puzzle is from the request. Clues count first.
type miss struct{ clues, rating, guesses int64 }

func (m miss) worseThan(n miss) bool {
	return cmp.Or(cmp.Compare(m.clues, n.clues), cmp.Compare(m.rating, n.rating), cmp.Compare(m.guesses, n.guesses)) > 0
}

func (a *attempt) start(group *attempts, number uint64) {
	*a = attempt{group: group, stream: random.New(group.seed, number), nearestMiss: miss{clues: math.MaxInt64}}
	solution := randomGrid(&a.stream)
	if clues := group.request.Clues; clues != nil {
		least, most := int(max(clues.Min, fewestClues)), int(min(clues.Max, solver.NumCells))
		a.Floor = least + a.stream.Below(most-least+1)
	}
	a.Partners = &group.partners
	a.Start(&solution, &solution, &a.stream)
	a.digging = a.Dig()
}

// Resume implements [dig.Search].
func (a *attempt) Resume(result *solver.Result) (bool, error) {
	switch {
	case a.digging && result.Status == solver.Multiple:
		a.PutBack()
	case result.Status != solver.Unique:
		return false, nil // undecided: neither keeping nor taking the clue is proven right
	case !a.digging:
		if again, err := a.grade(result); !again {
			return false, err
		}
	}
	a.digging = a.Dig()
	return true, nil
}

// grade ends a round, and starts another if the puzzle misses the request.
func (a *attempt) grade(result *solver.Result) (again bool, err error) {
	request := &a.group.request
	m := miss{clues: request.Clues.distance(int64(a.Puzzle().Clues())), guesses: request.Guesses.distance(result.Guesses)}
	if m.clues == 0 && request.Rating != nil {
		// The rater can stop as soon as the puzzle is above the range, or in one with no top.
		stopAbove := request.Rating.Max
		if stopAbove >= int64(ladder.Everything) {
			stopAbove = max(request.Rating.Min-1, 1)
		}
		rated, err := a.group.rate(a.Puzzle(), &result.Solution, ladder.Options{Max: ladder.Value(stopAbove)})
		if err != nil {
			return false, err
		}
		if m.rating = request.Rating.distance(int64(rated.Rating)); m.rating > 0 && rated.LowerBound {
			m.rating += int64(rated.Empty) // the further the easier steps get, the nearer it is
		}
	}
	if m == (miss{}) {
		a.result = *result
		return false, nil
	}
	if !m.worseThan(a.nearestMiss) {
		a.nearest, a.nearestMiss = a.Clues(), m
	}
	a.Refill(a.nearest, refills, &a.stream)
	a.rounds++
	return a.rounds < maxRounds, nil
}
