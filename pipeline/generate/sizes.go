package generate

import (
	"fmt"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// A sizeLimits is what digging can do on one size. Changing it changes the puzzles of a seed.
type sizeLimits struct {
	// fewest is the least number of clues that can be asked for.
	fewest int
	// proven says that no unique puzzle has fewer. Otherwise they take too long to find.
	proven bool
	// stopsEarly says that even to dig until the puzzle is minimal takes too long.
	stopsEarly bool
	// rounds is how often an attempt digs, and failures how many may fail in a row.
	rounds   int
	failures uint64
}

// The bound of 9×9 was proved by McGuire, Tugemann and Civario in 2012. That size has its
// own rule for rounds and failures. At an unproven bound a puzzle takes up to some seconds,
// and each clue fewer multiplies that.
var limitsBySize = map[int]sizeLimits{
	4:  {fewest: 4, proven: true, rounds: 50, failures: 1000},
	6:  {fewest: 8, proven: true, rounds: 200, failures: 500},
	8:  {fewest: 15, rounds: 200, failures: 200},
	9:  {fewest: 17, proven: true},
	12: {fewest: 40, rounds: 50, failures: 50},
	16: {fewest: 85, rounds: 10, failures: 50},
	25: {fewest: 300, stopsEarly: true, rounds: 1, failures: 50},
}

const cluesOption advice.Option = "Clues"

// ParseShape returns the shape with so many digits and such boxes, as in "3x2". Either
// may be left out, as 0 or "". Boxes are then square or wide, and the size 9.
func ParseShape(size int, box string) (solver.Shape, error) {
	const sizeOption, boxOption advice.Option = "Size", "Box"
	shape, ok := solver.ShapeOfSize(size)
	if !ok && size != 0 {
		return shape, advice.Errorf("%s takes 4, 6, 8, 9, 12, 16 or 25, not %d", sizeOption, size)
	}
	if box == "" {
		return shape, nil
	}
	shape, err := solver.ParseBox(box)
	switch {
	case err != nil:
		return shape, advice.Errorf("%s %w", boxOption, err)
	case size != 0 && size != shape.Size():
		return shape, advice.Errorf("%s %s is for size %d, but %s is %d",
			boxOption, box, shape.Size(), sizeOption, size)
	}
	return shape, nil
}

func (r *Request) limits() sizeLimits { return limitsBySize[r.Shape.Size()] }

// isGrid reports whether the request is for 9×9.
func (r *Request) isGrid() bool { return r.Shape == solver.Shape{} }

// clueChoices returns the numbers at which digging may stop: count of them, from least,
// a step apart.
func (r *Request) clueChoices() (least, step, count int) {
	cells := int64(r.Shape.NumCells())
	least, step = int(min(max(r.Clues.Min, int64(r.limits().fewest)), cells+1)), 1
	most := int(min(r.Clues.Max, cells))
	// With an even side, these symmetries leave no cell in its place.
	if r.Shape.Size()%2 == 0 && (r.Symmetry == Rotational || r.Symmetry == Mirror) {
		least, step = least+least%2, 2
	}
	return least, step, (most - least + step) / step
}

// validateSize refuses what cannot be made in the request's size, or not in reasonable time.
func (r *Request) validateSize() error {
	limits := r.limits()
	switch {
	case !r.isGrid() && r.asksForRating():
		return advice.Errorf("ratings, levels and techniques are for 9×9, not for %s; "+
			"%s sets how hard those are",
			r.Shape, cluesOption)
	case r.Clues == nil && limits.stopsEarly:
		return advice.Errorf("a minimal %s puzzle takes too long to make; give %s, with %d or more",
			r.Shape, cluesOption, limits.fewest)
	case r.Clues == nil:
		return nil
	case r.Clues.Max < int64(limits.fewest) && limits.proven:
		return fmt.Errorf("no puzzle with %s clues is unique: it takes at least %d",
			r.Clues, limits.fewest)
	case r.Clues.Max < int64(limits.fewest):
		return advice.Errorf("a %s puzzle with %s clues takes too long to make; give %s %d or more",
			r.Shape, r.Clues, cluesOption, limits.fewest)
	case r.Clues.Min > int64(r.Shape.NumCells()):
		return fmt.Errorf("no puzzle has %s clues: a grid has %d cells", r.Clues, r.Shape.NumCells())
	}
	if _, _, count := r.clueChoices(); count == 0 {
		return advice.Errorf("with that symmetry, the clues of %s come in pairs; give %s an even number",
			r.Shape, cluesOption)
	}
	return nil
}
