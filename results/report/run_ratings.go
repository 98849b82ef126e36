package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/page"
	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

type ratingSection struct {
	Levels     []share
	Spread     *chart
	Techniques []meter
	Hardest    []drawing
}

var levelClasses = [ladder.NumLevels]string{"c2", "c0", "c1", "c3"}

// boundClass is the colour of ratings that are only lower bounds.
const boundClass = "c8"

func newRatingSection(s *results.Summary, has func(string) bool) *ratingSection {
	r := &s.Ratings
	section := &ratingSection{Spread: ratingChart(r), Techniques: techniqueMeters(r)}
	open := r.Puzzles
	for level := range ladder.Level(ladder.NumLevels) {
		if n := r.Levels[level.String()]; n > 0 {
			part := newShare(level.String(), levelClasses[level], n, r.Puzzles)
			section.Levels = append(section.Levels, part)
			open -= n
		}
	}
	if open > 0 {
		section.Levels = append(section.Levels, newShare("not known", boundClass, open, r.Puzzles))
	}
	for _, p := range r.Hardest {
		section.Hardest = append(section.Hardest, drawing{
			Grid: page.Grid{Puzzle: p.Puzzle.Board()}, Title: ratingText(p.Rating, p.LowerBound),
			Subtitle: p.Technique, Place: rowPlace(s, has, p.File, p.Line),
		})
	}
	return section
}

func ratingText(value rating.Tenths, lowerBound bool) string {
	if lowerBound {
		return "≥ " + value.String()
	}
	return value.String()
}

func ratingHeadlines(r *results.Ratings) []fact {
	return []fact{
		{"rated", human.Count(r.Puzzles)},
		{"median rating", ratingText(r.Percentile(50))},
		{"highest rating", ratingText(r.Percentile(100))},
	}
}

// ratingChart has a bar for each tenth, in the colour of its level.
func ratingChart(r *results.Ratings) *chart {
	seen := r.Values()
	if len(seen) == 0 {
		return nil
	}
	first, last := seen[0]/10*10, seen[len(seen)-1]/10*10+10
	c := &chart{Title: "Ratings", Caption: "On Sudoku Explainer's scale, in the colours of the levels.",
		X: axis{Title: "rating", low: float64(first) - .5, high: float64(last) + .5}}
	if len(r.LowerBounds) > 0 {
		c.Caption += " Grey bars are lower bounds."
	}
	for value := first; value <= last; value += 10 * ((last-first)/130 + 1) {
		c.X.addTick(float64(value), fmt.Sprint(int(value/10)))
	}
	var most int64
	for _, value := range seen {
		most = max(most, r.Exact[value], r.LowerBounds[value])
	}
	c.Y = countAxis(most)
	for _, value := range seen {
		exact, bounds := r.Exact[value], r.LowerBounds[value]
		from, split, to := float64(value)-.5, float64(value), float64(value)+.5
		if bounds == 0 {
			split = to
		} else if exact == 0 {
			split = from
		}
		if exact > 0 {
			tip := value.String() + ": " + human.Plural(exact, "puzzle")
			c.addBar(from, split, float64(exact), tip).Class = levelClass(value)
		}
		if bounds > 0 {
			tip := ratingText(value, true) + ": " + human.Plural(bounds, "puzzle")
			c.addBar(split, to, float64(bounds), tip).Class = boundClass
		}
	}
	return c
}

func levelClass(value rating.Tenths) string {
	return levelClasses[ladder.Value(min(value, rating.Tenths(ladder.Unsolved))).Level()]
}

// techniqueMeters lists the techniques from the easiest. Any that a later release
// adds come last.
func techniqueMeters(r *results.Ratings) (meters []meter) {
	ranks := map[string]ladder.Technique{}
	for t := range ladder.Technique(ladder.NumTechniques) {
		ranks[t.String()] = ladder.NumTechniques - t
	}
	easier := func(a, b string) int { return cmp.Or(cmp.Compare(ranks[b], ranks[a]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(r.Techniques), easier) {
		n := r.Techniques[name]
		length := percent(100 * float64(n) / float64(max(r.Puzzles, 1)))
		meters = append(meters, meter{name, length, human.Count(n), percentOf(n, r.Puzzles)})
	}
	return meters
}
