package roles

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/advice"
)

// maxSlack is how many columns beside the grids may happen to look like cells.
const maxSlack = 8

// A Part says whether a column could be one of the several that a grid takes.
type Part uint8

// What most rows of a column hold.
const (
	noPart Part = iota
	Cells
	Empty // nothing, in every row
)

// PlaceSpread returns the first column of each grid that takes several, so many
// to a grid. Chosen is the user's name for the puzzle's first column, or "".
func PlaceSpread(names []string, parts []Part, width int, chosen string) (firsts []int, _ error) {
	for start := 0; start < len(parts); start++ {
		end := start
		for end < len(parts) && parts[end] != noPart {
			end++
		}
		placed, err := run{names, parts, start, end, width}.place(chosen)
		if err != nil {
			return nil, err
		}
		firsts = append(firsts, placed...)
		start = end
	}
	return firsts, nil
}

// A run is some columns side by side that could all be parts of grids.
type run struct {
	names             []string
	parts             []Part
	start, end, width int
}

// place places the grids of a run. Where that is a little too long, as when a level
// from 1 to 5 stands beside them, the names decide. Failing those, the user must.
func (r run) place(chosen string) ([]int, error) {
	named := r.named(lettersOf)
	c, err := Find(r.names, chosen)
	isChosen := err == nil && r.start <= c && c+r.width <= r.end
	switch {
	case isChosen && slices.Contains(named, c):
		return named, nil
	case isChosen:
		return r.from(r.start+(c-r.start)%r.width, r.end), nil
	case named != nil:
		return named, r.checkOrder(named)
	}
	if squares := r.named(numbering); squares != nil { // "id", and then "A1" to "I9"
		return squares, nil
	}
	grids, slack := (r.end-r.start)/r.width, (r.end-r.start)%r.width
	if grids == 0 || grids > cells.MostSideBySide {
		return nil, nil
	}
	var fitting []int // the places that leave out only empty columns
	for first := r.start; first <= r.start+slack; first++ {
		leftOut := slices.Concat(r.parts[r.start:first], r.parts[first+grids*r.width:r.end])
		if !slices.Contains(leftOut, Cells) {
			fitting = append(fitting, first)
		}
	}
	switch {
	case len(fitting) == 1:
		return r.from(fitting[0], r.end), nil
	case fitting == nil && slack > maxSlack:
		return nil, nil
	case fitting == nil:
		fitting = []int{r.start, r.start + 1}
	}
	return nil, advice.Errorf(
		"the puzzle's %d columns could start at column %d or %d; name the first with %s",
		r.width, fitting[0]+1, fitting[1]+1, PuzzleOption)
}

// named returns the grids whose columns have names of one kind.
func (r run) named(kindOf func(name string) string) (firsts []int) {
	for from, to := r.start, r.start; from < r.end; from = to {
		for to < r.end && kindOf(r.names[to]) == kindOf(r.names[from]) {
			to++
		}
		if (to-from)%r.width == 0 {
			firsts = append(firsts, r.from(from, to)...)
		}
	}
	return firsts
}

func lettersOf(name string) string {
	return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "")
}

// numbering gives one kind to the names that have a number, and leaves each other its own.
func numbering(name string) string {
	if lettersOf(name) != name && !IsUnnamed(name) {
		return "1"
	}
	return name
}

// checkOrder refuses a grid whose columns are numbered out of order, as sorting their
// names leaves them: "c0", "c1", "c10", "c11".
func (r run) checkOrder(firsts []int) error {
	isNoDigit := func(r rune) bool { return !unicode.IsDigit(r) }
	number := func(c int) (int, error) { return strconv.Atoi(strings.TrimFunc(r.names[c], isNoDigit)) }
	for _, first := range firsts {
		for c := first + 1; c < first+r.width; c++ {
			before, _ := number(c - 1)
			if n, err := number(c); err == nil && n < before {
				return advice.Errorf("the cells are out of order: column %q stands after %q; "+
					"sort them by number, or name the first with %s to take them as they stand",
					r.names[c], r.names[c-1], PuzzleOption)
			}
		}
	}
	return nil
}

// from returns the grids that stand one after another from a column up to another.
func (r run) from(first, end int) (firsts []int) {
	if (end-first)/r.width > cells.MostSideBySide {
		return nil
	}
	for ; first+r.width <= end; first += r.width {
		firsts = append(firsts, first)
	}
	return firsts
}
