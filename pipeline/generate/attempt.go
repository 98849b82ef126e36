package generate

import (
	"cmp"
	"iter"
	"math"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/pipeline/internal/run"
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
	return cmp.Or(cmp.Compare(m.clues, n.clues), cmp.Compare(m.rating, n.rating), cmp.Compare(m.guesses, n.guesses)) > 0
}

func (a *attempt) start(group *attempts, number uint64) {
	memory := a.Memory
	*a = attempt{group: group, stream: random.New(group.seed, number), nearestMiss: miss{clues: math.MaxInt64}}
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

// A find is a view of the outcome of an attempt, which has met the request if the
// status is Unique.
type find struct {
	BoardPuzzle
	attempt uint64
	result  *solver.Result
}

type rateFunc func(puzzle, solution *solver.Grid, opts ladder.Options) (ladder.Result, error)

// attempts are some that run side by side. The zero
// value is ready for start.
type attempts struct {
	dig.Rounds
	request Request
	seed    uint64
	rate    rateFunc
	numbers []uint64

	// These serve 9×9,
	each     []attempt
	partners [solver.NumCells]uint8
	// and these any other size.
	boards        []boardAttempt
	boardPartners []int
}

// start begins count attempts, numbered from first, and drops any earlier ones. The
// request must have been settled.
func (g *attempts) start(request Request, rate rateFunc, first uint64, count int) {
	g.numbers = g.numbers[:0]
	for i := range uint64(count) {
		g.numbers = append(g.numbers, first+i)
	}
	g.request, g.seed, g.rate, g.Teach = request, request.streamSeed(), rate, request.takesRounds()
	g.Reset()
	if !request.isGrid() {
		g.startBoards()
		return
	}
	for c := range g.partners {
		g.partners[c] = uint8(request.Symmetry.partner(c, 9))
	}
	g.each = run.Resize(g.each, len(g.numbers))
	for i, number := range g.numbers {
		g.each[i].start(g, number)
		g.Add(&g.each[i])
	}
}

func (g *attempts) startBoards() {
	shape := g.request.Shape
	g.boardPartners = run.Resize(g.boardPartners, shape.NumCells())
	for c := range g.boardPartners {
		g.boardPartners[c] = g.request.Symmetry.partner(c, shape.Size())
	}
	g.boards = run.Resize(g.boards, len(g.numbers))
	for i, number := range g.numbers {
		g.boards[i].start(g, number)
		g.AddBoard(&g.boards[i])
	}
}

// outcome returns that of the attempt in place i, and whether it has found a puzzle.
func (g *attempts) outcome(i int) (f find, found bool) {
	if g.request.isGrid() {
		f = g.each[i].find()
	} else {
		f = g.boards[i].find()
	}
	f.attempt = g.numbers[i]
	return f, f.result.Status == solver.Unique
}

// finds yields the puzzles found so far, in the order of their attempts.
func (g *attempts) finds() iter.Seq[find] {
	return func(yield func(find) bool) {
		for i := range g.numbers {
			if f, found := g.outcome(i); found && !yield(f) {
				return
			}
		}
	}
}
