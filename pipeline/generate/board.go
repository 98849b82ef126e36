package generate

import (
	"math"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/solver"
)

// A boardAttempt is an [attempt] for any other size than 9×9. It is a [dig.BoardSearch].
type boardAttempt struct {
	dig.BoardDigger
	group    *attempts
	stream   random.Stream
	solution solver.Board

	roundsLeft  int
	nearest     solver.Board // the puzzle that missed by least
	nearestMiss miss
	refilled    solver.Board
	result      solver.Result // of the puzzle that was found, if its status is Unique
}

func (a *boardAttempt) start(group *attempts, number uint64) {
	request := &group.request
	a.group, a.stream, a.result = group, random.New(group.seed, number), solver.Result{}
	a.roundsLeft, a.nearestMiss = request.maxRounds(), miss{clues: math.MaxInt64}
	randomBoard(&a.solution, request.Shape, &a.stream)
	a.Floor, a.Partners = request.drawFloor(&a.stream), group.boardPartners
	a.Start(a.solution, a.solution, &a.stream)
}

// Resume implements [dig.BoardSearch].
func (a *boardAttempt) Resume(result *solver.Result) (bool, error) {
	if more := a.Hear(result); more || result.Status != solver.Unique {
		return more, nil
	}
	request := &a.group.request
	m := miss{
		clues:   request.Clues.distance(int64(a.Board().Clues())),
		guesses: request.Guesses.distance(result.Guesses),
	}
	if m == (miss{}) {
		a.result = *result
		return false, nil
	}
	if !m.worseThan(a.nearestMiss) {
		a.nearest.CopyFrom(a.Board())
		a.nearestMiss = m
	}
	a.roundsLeft--
	a.refill()
	return a.roundsLeft > 0, nil
}

// refill digs again, from the nearest puzzle with some more clues.
func (a *boardAttempt) refill() {
	a.refilled.CopyFrom(a.nearest)
	for range a.solution.Shape.Size() {
		c := a.stream.Below(len(a.solution.Cells))
		partner := a.Partners[c]
		a.refilled.Cells[c] = a.solution.Cells[c]
		a.refilled.Cells[partner] = a.solution.Cells[partner]
	}
	a.Start(a.refilled, a.solution, &a.stream)
}

func (a *boardAttempt) find() find {
	return find{BoardPuzzle: BoardPuzzle{a.Board(), a.solution}, result: &a.result}
}
