package generate

import (
	"cmp"
	"math"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// refills is how many random cells an attempt fills between two digs. Changing it changes
// the puzzles of a seed.
const refills = 5

// An attempt is the search for one puzzle. It is a [dig.Search].
type attempt struct {
	dig.Digger
	group  *attempts
	stream random.Stream

	roundsLeft  int
	nearest     dig.Clues // of the puzzle that missed by least
	nearestMiss miss
	result      solver.Result // of the puzzle that was found, if its status is Unique
}

// A miss is how far a puzzle is from the request. Clues count first.
type miss struct{ clues, rating, guesses int64 }

func (m miss) worseThan(n miss) bool {
	return cmp.Or(cmp.Compare(m.clues, n.clues), cmp.Compare(m.rating, n.rating),
		cmp.Compare(m.guesses, n.guesses)) > 0
}

func (a *attempt) start(group *attempts, number uint64) {
	memory := a.Memory
	*a = attempt{
		group: group, stream: random.New(group.seed, number), nearestMiss: miss{clues: math.MaxInt64},
	}
	a.roundsLeft = group.request.maxRounds()
	if group.Teach {
		if memory == nil {
			memory = new(dig.Memory)
		}
		*memory, a.Memory = dig.Memory{}, memory
	}
	solution := randomGrid(&a.stream)
	a.Floor = group.request.drawFloor(&a.stream)
	a.Partners = &group.partners
	a.Start(&solution, &solution, &a.stream)
}

// Resume implements [dig.Search].
func (a *attempt) Resume(result *solver.Result) (bool, error) {
	if !a.Hear(result) {
		if result.Status != solver.Unique {
			return false, nil
		}
		met, err := a.grade(result.Guesses)
		if met {
			a.result = *result
		}
		if met || err != nil {
			return false, err
		}
	}
	// A puzzle that misses needs no final proof, unless it is graded by its guesses.
	gradesEarly := a.group.Teach && a.group.request.Guesses == nil
	for gradesEarly && a.Finished() && a.roundsLeft > 0 {
		if met, err := a.grade(0); met || err != nil {
			return met, err
		}
	}
	return a.roundsLeft > 0, nil
}

// grade reports whether a finished puzzle meets the request. If not, it starts another round.
func (a *attempt) grade(guesses int64) (met bool, err error) {
	// A round often ends in the puzzle that it began with.
	if a.Clues() != a.nearest {
		m, err := a.measure(guesses)
		if err != nil {
			return false, err
		}
		if !m.worseThan(a.nearestMiss) {
			a.nearest, a.nearestMiss = a.Clues(), m
		}
	}
	if a.nearestMiss == (miss{}) {
		return true, nil
	}
	a.Refill(a.nearest, refills, &a.stream)
	a.roundsLeft--
	return false, nil
}

// measure returns by how much the puzzle misses the request.
func (a *attempt) measure(guesses int64) (miss, error) {
	request := &a.group.request
	m := miss{
		clues:   request.Clues.distance(int64(a.Puzzle().Clues())),
		guesses: request.Guesses.distance(guesses),
	}
	if m.clues > 0 || request.Rating == nil {
		return m, nil
	}
	// The rater can stop as soon as the puzzle is above the range, or in one with no top.
	stopAbove := request.Rating.Max
	if stopAbove >= int64(ladder.Everything) && request.Technique == "" {
		stopAbove = max(request.Rating.Min-1, 1)
	}
	rated, err := a.group.rate(a.Puzzle(), a.Solution(), ladder.Options{Max: ladder.Value(stopAbove)})
	m.rating = request.Rating.distance(int64(rated.Rating))
	switch {
	case m.rating > 0 && rated.LowerBound:
		m.rating += int64(rated.Empty) // the further the easier steps get, the nearer it is
	case m.rating == 0 && request.Technique != "" && rated.Technique.String() != request.Technique:
		m.rating = 1 + int64(rated.Rating) - request.Rating.Min // its simplest forms are the commonest
	}
	return m, err
}

func (a *attempt) find() find {
	return find{BoardPuzzle: BoardPuzzle{a.Puzzle().Board(), a.Solution().Board()}, result: &a.result}
}
