package report

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// Each of these returns nil if there is nothing to draw.

func timeChart(s *results.Summary) *chart {
	const bins = 36
	h := &s.Time
	if h.Count() == 0 {
		return nil
	}
	c := &chart{Title: "Time per puzzle", X: timeAxis(float64(h.Quantile(0)), float64(h.Max()))}
	c.Caption = fmt.Sprintf("Mean %s, longest %s.",
		human.Nanoseconds(h.Mean()), human.Nanoseconds(h.Max()))
	c.X.Title = "time"
	if s.Setup.Timing == "share" {
		c.X.Title = "share of the measured time"
	}
	counts := make([]int64, bins)
	for time, n := range h.Buckets() {
		counts[min(int(c.X.place(float64(time))*bins/100), bins-1)] += n
	}
	c.Y = countAxis(slices.Max(counts))
	edge := func(bin int) float64 { return c.X.low * math.Pow(c.X.high/c.X.low, float64(bin)/bins) }
	for bin, n := range counts {
		if from, to := edge(bin), edge(bin+1); n > 0 {
			span := human.Nanoseconds(from) + " to " + human.Nanoseconds(to)
			c.addBar(from, to, float64(n), span+": "+human.Plural(n, "puzzle"))
		}
	}
	return c
}

// guessChart has a bar for no guess, then one for each doubling: 1, 2 to 3, 4 to 7.
func guessChart(s *results.Summary, hasStatus bool) *chart {
	const leastBins = 8
	h := &s.Guesses
	if h.Count() == 0 {
		return nil
	}
	var counts [64]int64
	bins := leastBins
	for guesses, n := range h.Buckets() {
		bin := bits.Len64(uint64(guesses))
		counts[bin] += n
		bins = max(bins, bin+1)
	}
	c := &chart{
		Title:   "Guesses per puzzle",
		Caption: fmt.Sprintf("Median %s, most %s.", human.Count(h.Quantile(.5)), human.Count(h.Max())),
		X:       axis{Title: "guesses, doubling with each bar", low: -.5, high: float64(bins) - .5},
		Y:       countAxis(slices.Max(counts[:])),
	}
	if unsolved := counts[0] - s.NoGuess; hasStatus && unsolved > 0 {
		c.Caption += fmt.Sprintf(" Of the %s with no guess, %s had no solution to find.",
			human.Count(counts[0]), human.Count(unsolved))
	}
	for bin, n := range counts[:bins] {
		least, most := int64(uint64(1)<<bin>>1), int64(uint64(1)<<bin-1)
		if bin%((bins-1)/leastBins+1) == 0 {
			c.X.addTick(float64(bin), brief(float64(least)))
		}
		span := human.Plural(most, "guess")
		if least < most {
			span = human.Count(least) + " to " + span
		}
		if n > 0 {
			c.addBar(float64(bin)-.5, float64(bin)+.5, float64(n), span+": "+human.Plural(n, "puzzle"))
		}
	}
	return c
}

func clueTimeChart(byClues *results.ClueTallies) *chart {
	var bars []clueBar
	low, high := math.Inf(1), 0.0
	for clues, t := range byClues {
		if t.Puzzles > 0 {
			mean := float64(t.Time) / float64(t.Puzzles)
			tip := human.Nanoseconds(mean) + ", the mean of " + human.Plural(t.Puzzles, "puzzle")
			bars = append(bars, clueBar{clues, mean, tip})
			low, high = min(low, mean), max(high, mean)
		}
	}
	c := &chart{
		Title: "Time by clue count", Caption: "The mean of the puzzles with that many clues.",
		Y: linearAxis(high, human.Nanoseconds),
	}
	const widestLinear = 50 // beyond which the short bars would vanish
	if high > widestLinear*low {
		c.Y = timeAxis(low/2, high)
	}
	return c.withClueBars(bars)
}

func clueCountChart(byClues *results.ClueTallies) *chart {
	var bars []clueBar
	var most, puzzles, total int64
	for clues, t := range byClues {
		if t.Puzzles > 0 {
			bars = append(bars, clueBar{clues, float64(t.Puzzles), human.Plural(t.Puzzles, "puzzle")})
			most = max(most, t.Puzzles)
			puzzles += t.Puzzles
			total += int64(clues) * t.Puzzles
		}
	}
	mean := float64(total) / float64(max(puzzles, 1))
	c := &chart{
		Title: "Clues per puzzle", Caption: "Mean " + human.Number(mean) + ".", Y: countAxis(most),
	}
	return c.withClueBars(bars)
}

type clueBar struct {
	clues  int
	height float64
	tip    string
}

// withClueBars gives c an axis of clue counts, and bars, which must be in order.
func (c *chart) withClueBars(bars []clueBar) *chart {
	const leastBars = 7
	if len(bars) == 0 {
		return nil
	}
	const most = solver.MaxSize * solver.MaxSize
	first, last := max(bars[0].clues, 0), min(bars[len(bars)-1].clues, most)
	if spare := leastBars - (last - first + 1); spare > 0 {
		first = max(first-spare/2, 0)
		last = first + leastBars - 1
	}
	c.X = axis{Title: "clues", low: float64(first) - .5, high: float64(last) + .5}
	mostTicks := 12.0
	if last >= 100 {
		mostTicks = 7 // or their labels would touch on a phone
	}
	step := int(max(roundUp(float64(last-first+1)/mostTicks), 1))
	for clues := (first + step - 1) / step * step; clues <= last; clues += step {
		c.X.addTick(float64(clues), strconv.Itoa(clues))
	}
	for _, b := range bars {
		c.addBar(float64(b.clues)-.5, float64(b.clues)+.5, b.height,
			human.Plural(b.clues, "clue")+": "+b.tip)
	}
	return c
}
