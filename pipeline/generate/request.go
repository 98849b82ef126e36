package generate

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/suggest"
	"github.com/gridmill/gridmill/solver"
)

// A Request describes the puzzles to make. The zero value asks for minimal
// puzzles of any difficulty.
type Request struct {
	Seed uint64
	// Clues, unless nil, bounds the number of clues. Each attempt draws a
	// number from the range and stops digging there, so the puzzles need not
	// be minimal.
	Clues *Range
	// Guesses, unless nil, bounds the guesses that the solver needs.
	Guesses *Range
	// Symmetry is that of the pattern of clues. They are dug in pairs, so a
	// symmetric puzzle has no pair to spare, but may have a single clue.
	Symmetry Symmetry
}

// fewestClues is the least that a unique puzzle can have, as McGuire, Tugemann
// and Civario proved in 2012.
const fewestClues = 17

// validate reports a request that no puzzle can meet.
func (r *Request) validate() error {
	for _, bounds := range []*Range{r.Clues, r.Guesses} {
		if bounds != nil && (bounds.Min < 0 || bounds.Min > bounds.Max) {
			return fmt.Errorf("the range %s is empty or negative", bounds)
		}
	}
	switch {
	case int(r.Symmetry) >= len(symmetryNames):
		return fmt.Errorf("unknown symmetry %d", r.Symmetry)
	case r.Clues == nil:
		return nil
	case r.Clues.Max < fewestClues:
		return fmt.Errorf("no puzzle with %s clues is unique: it takes at least %d", r.Clues, fewestClues)
	case r.Clues.Min > solver.NumCells:
		return fmt.Errorf("no puzzle has %s clues: a grid has %d cells", r.Clues, solver.NumCells)
	}
	return nil
}

// A Range is the whole numbers from Min to Max, both included.
type Range struct{ Min, Max int64 }

// ParseRange reads "MIN-MAX" or a single number. Either end may be left out,
// as in "5-" for at least 5.
func ParseRange(text string) (Range, error) {
	low, high, dash := strings.Cut(text, "-")
	if !dash {
		high = low
	}
	bound := func(text string, open int64) (int64, error) {
		if text == "" {
			return open, nil
		}
		n, err := strconv.ParseUint(text, 10, 63)
		return int64(n), err
	}
	least, errLow := bound(low, 0)
	most, errHigh := bound(high, math.MaxInt64)
	switch {
	case errors.Join(errLow, errHigh) != nil || low+high == "":
		return Range{}, fmt.Errorf("%q is not a range (want MIN-MAX, MIN-, -MAX or one number)", text)
	case least > most:
		return Range{}, fmt.Errorf("%q is an empty range (try %d-%d)", text, most, least)
	}
	return Range{least, most}, nil
}

// String returns the range as [ParseRange] reads it.
func (r Range) String() string {
	switch r.Max {
	case r.Min:
		return strconv.FormatInt(r.Min, 10)
	case math.MaxInt64:
		return fmt.Sprintf("%d-", r.Min)
	}
	return fmt.Sprintf("%d-%d", r.Min, r.Max)
}

// distance returns how far n lies outside the range. A nil range holds all.
func (r *Range) distance(n int64) int64 {
	if r == nil {
		return 0
	}
	return max(0, r.Min-n, n-r.Max)
}

// A Symmetry maps the cells that hold clues onto each other.
type Symmetry uint8

// The symmetries.
const (
	None       Symmetry = iota
	Rotational          // a half turn
	Mirror              // left to right
	Diagonal            // about the diagonal from r1c1 to r9c9
)

var symmetryNames = []string{"none", "rotational", "mirror", "diagonal"}

// ParseSymmetry finds a symmetry by its name in lower case.
func ParseSymmetry(name string) (Symmetry, error) {
	i := slices.Index(symmetryNames, name)
	if i < 0 {
		return None, suggest.Unknown("symmetry", name, symmetryNames)
	}
	return Symmetry(i), nil
}

// partner returns the image of a cell, which may be that cell.
func (s Symmetry) partner(c uint8) uint8 {
	switch s {
	case Rotational:
		return solver.NumCells - 1 - c
	case Mirror:
		return c/9*9 + 8 - c%9
	case Diagonal:
		return c%9*9 + c/9
	default:
		return c
	}
}
