package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// Ratings is the part of a [Tally] that counts the puzzles that were rated.
type Ratings struct {
	Puzzles int64 `json:"puzzles"`
	// Exact counts the puzzles of each rating, and LowerBounds those that the
	// maximum stopped there. Only the exact ones have a technique, and only some of
	// the others a level.
	Exact       map[rating.Tenths]int64 `json:"exact,omitempty"`
	LowerBounds map[rating.Tenths]int64 `json:"lower_bounds,omitempty"`
	Techniques  map[string]int64        `json:"techniques,omitempty"`
	Levels      map[string]int64        `json:"levels,omitempty"`
	// Hardest holds the ten hardest puzzles, hardest first.
	Hardest []HardPuzzle `json:"hardest"`
}

// A HardPuzzle is a row with a high rating.
type HardPuzzle struct {
	File       string        `json:"file"`
	Line       int64         `json:"line"`
	Puzzle     solver.Grid   `json:"puzzle"`
	Rating     rating.Tenths `json:"se_rating"`
	Technique  string        `json:"technique,omitempty"`
	LowerBound bool          `json:"lower_bound,omitempty"`
}

func (t *Ratings) add(row *Row) {
	r := row.Rating
	hard := HardPuzzle{File: row.File, Line: row.Line, Rating: r.Value, LowerBound: r.LowerBound}
	t.Puzzles++
	if r.LowerBound {
		count(&t.LowerBounds, r.Value, 1)
	} else {
		count(&t.Exact, r.Value, 1)
	}
	if !r.LowerBound && r.Technique != "" {
		hard.Technique = r.Technique
		count(&t.Techniques, r.Technique, 1)
	}
	if level := column.Level(r); level != "" {
		count(&t.Levels, level, 1)
	}
	if row.Puzzle != nil && row.Puzzle.Grid() != nil {
		hard.Puzzle = *row.Puzzle.Grid()
		t.addHard(&hard)
	}
}

// addHard ranks a puzzle behind all those that are at least as hard.
func (t *Ratings) addHard(p *HardPuzzle) {
	at := len(t.Hardest)
	for at > 0 && p.Rating > t.Hardest[at-1].Rating {
		at--
	}
	if at < topKept {
		t.Hardest = slices.Insert(t.Hardest[:min(len(t.Hardest), topKept-1)], at, *p)
	}
}

func count[K comparable](counts *map[K]int64, key K, n int64) {
	if *counts == nil {
		*counts = map[K]int64{}
	}
	(*counts)[key] += n
}

func addCounts[K comparable](counts *map[K]int64, other map[K]int64) {
	for key, n := range other {
		count(counts, key, n)
	}
}

func (t *Ratings) merge(other *Ratings) {
	t.Puzzles += other.Puzzles
	addCounts(&t.Exact, other.Exact)
	addCounts(&t.LowerBounds, other.LowerBounds)
	addCounts(&t.Techniques, other.Techniques)
	addCounts(&t.Levels, other.Levels)
	for i := range other.Hardest {
		t.addHard(&other.Hardest[i])
	}
}

// Stopped returns how many of the ratings are only lower bounds.
func (t *Ratings) Stopped() (n int64) {
	for _, puzzles := range t.LowerBounds {
		n += puzzles
	}
	return n
}

// Values returns the ratings that occur, exact or as lower bounds, in rising order.
func (t *Ratings) Values() []rating.Tenths {
	values := slices.AppendSeq(slices.Collect(maps.Keys(t.Exact)), maps.Keys(t.LowerBounds))
	slices.Sort(values)
	return slices.Compact(values)
}

// Percentile returns the rating that some percent of the puzzles do not exceed: the
// least for 0, and the greatest for 100. It is only a lower bound if rating the
// stopped puzzles in full could raise it.
func (t *Ratings) Percentile(percent int) (value rating.Tenths, lowerBound bool) {
	rank := max((int64(percent)*t.Puzzles+99)/100, 1)
	var exact, bounds int64
	for _, value = range t.Values() {
		exact += t.Exact[value]
		bounds += t.LowerBounds[value]
		if exact+bounds >= rank {
			break
		}
	}
	return value, exact < rank
}

// spread gives the least rating, the greatest, and some between them.
func (t *Ratings) spread() string {
	at := func(percent int) string { return atLeast(t.Percentile(percent)) }
	return fmt.Sprintf("min %s, p50 %s, p90 %s, p99 %s, max %s", at(0), at(50), at(90), at(99), at(100))
}

func atLeast(value rating.Tenths, lowerBound bool) string {
	if lowerBound {
		return value.String() + " or more"
	}
	return value.String()
}

// shares words the counts of some names, in their order.
func (t *Ratings) shares(counts map[string]int64, names []string) (entries []string) {
	for _, name := range names {
		if n := counts[name]; n > 0 {
			share := human.Percent(float64(n) / float64(t.Puzzles))
			entries = append(entries, fmt.Sprintf("%s %s (%s)", human.Count(n), name, share))
		}
	}
	return entries
}

// commonest words the techniques that are most often the hardest, and counts the rest.
func (t *Ratings) commonest() []string {
	const shown = 8
	names := slices.SortedFunc(maps.Keys(t.Techniques), func(a, b string) int {
		return cmp.Or(cmp.Compare(t.Techniques[b], t.Techniques[a]), cmp.Compare(a, b))
	})
	if len(names) <= shown {
		return t.shares(t.Techniques, names)
	}
	return append(t.shares(t.Techniques, names[:shown]),
		"and "+human.Plural(len(names)-shown, "rarer technique"))
}
