package generate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A Request describes the puzzles to make. The zero value asks for minimal
// puzzles of any difficulty.
type Request struct {
	// Seed and the other fields fix the puzzles, and requests that differ in any of them
	// share no solution grid. A Seed of 0 is drawn at random for each run, so that two
	// sets are never the same by default, unless ZeroSeed says that 0 is meant.
	Seed     uint64
	ZeroSeed bool
	// Clues, unless nil, bounds the number of clues. Each attempt draws a
	// number from the range and stops digging there, so the puzzles need not
	// be minimal.
	Clues *Range
	// Guesses, unless nil, bounds the guesses that the solver needs.
	Guesses *Range
	// Rating, unless nil, bounds the rating of package rating, in tenths.
	Rating *Range
	// Level, unless "", is "easy", "medium", "hard" or "diabolical". It stands for a
	// range of ratings.
	Level string
	// Technique, unless "", is that of the hardest step, such as "x-wing".
	Technique string
	// Symmetry is that of the pattern of clues. They are dug in pairs, so a
	// symmetric puzzle has no pair to spare, but may have a single clue.
	Symmetry Symmetry
	// Shape is 9×9 by default. No other has ratings, levels or techniques. A 4×4 has
	// only 288 solutions, so its sets do share them.
	Shape solver.Shape
}

// The scale of ratings, in tenths.
const lowestRating, highestRating = 10, 119

// RandomSeed draws a seed, which survives a program that takes numbers for floats.
func RandomSeed() uint64 { return 1 + rand.Uint64N(1<<53-1) }

// settle draws the seed if there is none, and turns the level and the technique into a
// range of ratings. It reports a request that no puzzle can meet.
func (r *Request) settle() error {
	if r.Seed == 0 && !r.ZeroSeed {
		r.Seed = RandomSeed()
	}
	if err := r.validate(); err != nil || !r.asksForRating() {
		return err
	}
	bounds := *cmp.Or(r.Rating, &Range{0, math.MaxInt64})
	if r.Level != "" {
		levels := column.Lookup("level").Words
		level := slices.Index(levels, r.Level)
		if level < 0 {
			return advice.Unknown("level", r.Level, levels)
		}
		if !bounds.narrow(ladder.Level(level).Range()) {
			return fmt.Errorf("no %s puzzle has a rating in that range", r.Level)
		}
	}
	if r.Technique != "" {
		t := ladder.TechniqueNamed(r.Technique)
		if t == ladder.NoTechnique {
			return advice.Unknown("technique", r.Technique, Techniques())
		}
		if !bounds.narrow(t.Base(), t.Ceiling()) {
			return fmt.Errorf("%s, which starts at %s, is never the hardest step at that level or rating",
				t, t.Base())
		}
	}
	if bounds.Max < lowestRating || bounds.Min > highestRating {
		return errors.New("no puzzle has a rating in that range: the scale goes from 1.0 to 11.9")
	}
	r.Rating = &Range{max(bounds.Min, lowestRating), min(bounds.Max, int64(ladder.Everything))}
	return nil
}

func (r *Request) asksForRating() bool {
	return r.Rating != nil || r.Level != "" || r.Technique != ""
}

// Techniques lists the names that [Request.Technique] takes, from the easiest.
func Techniques() []string {
	names := slices.Clone(column.Lookup("technique").Words)
	return slices.DeleteFunc(names, func(name string) bool { return name == column.LowerBound })
}

// takesRounds reports whether the first dig of an attempt is likely to miss a settled
// request for 9×9.
func (r *Request) takesRounds() bool { return r.isGrid() && (r.Rating != nil || r.isFarFetched()) }

// drawFloor returns the number of clues at which an attempt stops digging.
func (r *Request) drawFloor(stream *random.Stream) int {
	if r.Clues == nil {
		return 0
	}
	least, step, count := r.clueChoices()
	return least + step*stream.Below(count)
}

// isFarFetched reports whether a settled request asks for more than fresh grids often give.
func (r *Request) isFarFetched() bool {
	const usualClues = 25 // most minimal puzzles have no more
	fewClues := r.Clues != nil && r.Clues.Max < usualClues
	veryHard := r.Rating != nil && r.Rating.Min >= int64(ladder.DynamicChain.Base())
	return r.Guesses != nil || fewClues || veryHard
}

// maxRounds returns how often an attempt digs before it fails. Many short attempts keep
// the solver fuller than a few long ones, but only a long one gets far. Changing this
// changes the puzzles of a seed.
func (r *Request) maxRounds() int {
	if !r.isGrid() {
		return r.limits().rounds
	}
	if r.Technique != "" && !r.isFarFetched() {
		return 16
	}
	return 400
}

// refills returns how many random cells an attempt fills between two digs. Changing this
// changes the puzzles of a seed.
func (r *Request) refills() int {
	if !r.isGrid() {
		return r.Shape.Size()
	}
	return 5
}

// maxFailures returns how many attempts in a row may fail before a run gives up.
func (r *Request) maxFailures() uint64 {
	if !r.isGrid() {
		return r.limits().failures
	}
	const rounds = 400_000
	return uint64(rounds / r.maxRounds())
}

// streamSeed returns the seed of the attempts. All that a settled request asks for is
// mixed into it. Users record seeds, so a new field may be mixed in only where it is set.
func (r *Request) streamSeed() uint64 {
	if *r == (Request{Seed: r.Seed, ZeroSeed: r.ZeroSeed}) {
		return r.Seed
	}
	asked := []int64{int64(r.Symmetry)}
	for _, bounds := range []*Range{r.Rating, r.Clues, r.Guesses} {
		bounds = cmp.Or(bounds, &Range{-1, -1})
		asked = append(asked, bounds.Min, bounds.Max)
	}
	if r.Technique != "" {
		asked = append(asked, int64(ladder.TechniqueNamed(r.Technique)))
	}
	if !r.isGrid() {
		asked = append(asked, int64(r.Shape.BoxRows()), int64(r.Shape.BoxColumns()))
	}
	seed := r.Seed
	for _, n := range asked {
		stream := random.New(seed, uint64(n))
		seed = stream.Uint64()
	}
	return seed
}

func (r *Request) validate() error {
	for _, bounds := range []*Range{r.Clues, r.Guesses, r.Rating} {
		if bounds != nil && (bounds.Min < 0 || bounds.Min > bounds.Max) {
			return fmt.Errorf("the range %s is empty or negative", bounds)
		}
	}
	if int(r.Symmetry) >= len(symmetryNames) {
		return fmt.Errorf("unknown symmetry %d", r.Symmetry)
	}
	return r.validateSize()
}
