package generate

import (
	"context"
	"errors"

	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// maxSkipped is hours of work for a narrow request.
const maxSkipped = 10_000_000

var errFarStart = errors.New("start is too far for so narrow a request, " +
	"which must make every earlier puzzle; give each part its own seed instead")

// Slice returns the puzzles from start up to start+count of the endless list that [Run]
// writes for a request. Workers is as in [Config].
//
// Those before start cost nothing if the request is so wide that every attempt meets it,
// so that many processes can share the list. Otherwise they must be made, to be counted.
func Slice(
	ctx context.Context, request Request, start uint64, count, workers int,
) ([]BoardPuzzle, error) {
	if err := request.settle(); err != nil || count == 0 {
		return nil, err
	}
	j := &job{Config: Config{Request: request}, maxFailures: request.maxFailures()}
	var skipped int64
	switch {
	case request.isWide():
		j.firstAttempt = start
	case start > maxSkipped:
		return nil, errFarStart
	default:
		skipped = int64(start)
	}
	j.Count = skipped + int64(count)
	puzzles := make([]BoardPuzzle, 0, count)
	j.collect = func(f *find) {
		if j.summary.Puzzles >= skipped {
			puzzles = append(puzzles, f.clone())
		}
	}
	if _, err := run.Do(ctx, run.Config{Workers: workers}, j.run); err != nil {
		return nil, err
	}
	return puzzles, nil
}

// isWide reports whether puzzle i of a settled request is that of attempt i. For these
// requests an attempt takes a few rounds, and the odds that it takes one more fall so
// fast that none runs out of them. For easy puzzles one in some thousands does.
func (r *Request) isWide() bool {
	switch {
	case r.Guesses != nil, r.Technique != "", r.Shape.Size() > 9:
		return false
	case r.Clues != nil:
		return r.isGrid() && r.Symmetry == None && !r.takesRounds()
	case r.Rating == nil:
		return true
	case r.Symmetry != None:
		return false
	}
	for _, level := range []ladder.Level{ladder.Medium, ladder.Hard, ladder.Diabolical} {
		lowest, highest := level.Range()
		if r.Rating.Min <= int64(lowest) && r.Rating.Max >= int64(min(highest, ladder.Everything)) {
			return true
		}
	}
	return false
}
