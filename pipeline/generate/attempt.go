package generate

import (
	"cmp"
	"math"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// An attempt is the search for one puzzle. It is a [dig.Search].
type attempt struct {
	dig.Digger
	group  *attempts
	stream random.Stream

	roundsLeft  int
	nearest     solver.Board // the puzzle that missed by least
	nearestMiss miss
	result      solver.Result // of the puzzle that was found, if its status is Unique
}

// A miss is how far a puzzle is from the request. Clues count first.
type miss struct{ clues, rating, guesses int64 }

func (m miss) worseThan(n miss) bool {
	return cmp.Or(cmp.Compare(m.clues, n.clues), cmp.Compare(m.rating, n.rating),
		cmp.Compare(m.guesses, n.guesses)) > 0
}

// start reuses the memory of an earlier attempt.
func (a *attempt) start(group *attempts, number uint64) {
	request := &group.request
	a.group, a.stream, a.result = group, random.New(group.seed, number), solver.Result{}
	a.roundsLeft = request.maxRounds()
	a.nearest.Cells, a.nearestMiss = a.nearest.Cells[:0], miss{clues: math.MaxInt64}
	switch {
	case !group.Teach:
		a.Memory = nil
	case a.Memory == nil:
		a.Memory = new(dig.Memory)
	default:
		*a.Memory = dig.Memory{}
	}
	solution := &group.solution
	if request.isGrid() {
		grid := randomGrid(&a.stream)
		solution.CopyFrom(grid.Board())
	} else {
		randomBoard(solution, request.Shape, &a.stream)
	}
	a.Floor, a.Partners = request.drawFloor(&a.stream), group.partners
	a.Start(*solution, *solution, &a.stream)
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
	if !a.Puzzle().Equal(a.nearest) {
		m, err := a.measure(guesses)
		if err != nil {
			return false, err
		}
		if !m.worseThan(a.nearestMiss) {
			a.nearest.CopyFrom(a.Puzzle())
			a.nearestMiss = m
		}
	}
	if a.nearestMiss == (miss{}) {
		return true, nil
	}
	a.Refill(a.nearest, a.group.request.refills(), &a.stream)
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
	opts := ladder.Options{Max: ladder.Value(stopAbove)}
	rated, err := a.group.rate(a.Puzzle().Grid(), a.Solution().Grid(), opts)
	m.rating = request.Rating.distance(int64(rated.Rating))
	switch {
	case m.rating > 0 && rated.LowerBound:
		m.rating += int64(rated.Empty) // the further the easier steps get, the nearer it is
	case m.rating == 0 && request.Technique != "" && rated.Technique.String() != request.Technique:
		m.rating = 1 + int64(rated.Rating) - request.Rating.Min // its simplest forms are the commonest
	}
	return m, err
}
